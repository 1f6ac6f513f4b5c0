"""The hound's loops. In each gait the left forefoot lands at phase 0."""

from ...characters.motion.clip import Clip
from ..motion import Stride, loop, plus, wave
from ..posing import Pose
from .skeleton import FORE, HIND, PLANTED, RIG, gaze, paws, tail, trunk

_WALK = {"foot_fl": 0, "foot_br": 0.2, "foot_fr": 0.5, "foot_bl": 0.7}
_TROT = {"foot_fl": 0, "foot_br": 0.06, "foot_fr": 0.5, "foot_bl": 0.56}
_GALLOP = {"foot_fl": 0, "foot_fr": 0.11, "foot_br": 0.44, "foot_bl": 0.54}


def _idle(phase: float) -> Pose:
    """It pants three times while its weight and its gaze drift once from side to side."""
    breath, late, later = (wave(3 * phase - lag) for lag in (0, 0.12, 0.25))
    drift = wave(phase - 0.25)
    return (
        trunk(0.05 + 0.01 * breath, 0.012 * late, 0.8 * breath - 4, 3 + 1.5 * late, 4 * drift)
        | gaze(12 - 3 * late, -6 - 2.5 * later, 15 + 6 * later, -12 * drift, 7 * wave(phase - 0.4))
        | tail(-14, 20, 12 * wave(2 * phase))
        | PLANTED
    )


def _prowl(name: str, stride: Stride, home: Pose, drop: float) -> Clip:
    """The spine snakes with the legs and the head holds still on its prey."""
    side = stride.velocity[0] / 1.6

    def pose_at(phase: float) -> Pose:
        bob, late = wave(2 * phase - 0.25), wave(2 * phase - 0.45)
        snake = (4 if side else -9) * wave(phase)
        body = trunk(drop + 0.016 * bob, 0, late - 3, 3, snake - 12 * side, 7 * wave(phase - 0.3))
        head = gaze(17 - 3 * bob, -13 + 3 * late, 14 + 4 * late, 10 * side - snake, -8 * side)
        swish = tail(-8, 18, 12 * wave(phase - 0.2) + 8 * side)
        return body | head | swish | stride.feet(home, phase)

    return loop(RIG, name, stride.period, pose_at)


def _gallop() -> Clip:
    """It bunches as the hind feet pass the fore, and flies stretched out after they push."""
    stride = Stride(14, (0, 7), _GALLOP, stance=0.22, lift=0.24, curl=95, fling=0.05)
    home = paws(FORE.moved(-0.12, z=-0.03), HIND.moved(0.02, z=0.05))

    def pose_at(phase: float) -> Pose:
        bunch, dive = wave(phase - 0.36), wave(phase - 0.1)
        body = trunk(0.09 + 0.04 * wave(phase - 0.52) - 0.03 * dive, 0.06 * bunch, 7 * dive - 4,
                     4 + 15 * bunch)  # fmt: skip
        head = gaze(8 - 11 * bunch - 3 * dive, -8 - 6 * dive, 22 - 10 * bunch)
        bounding = body | head | tail(4 + 16 * bunch, 4) | stride.feet(home, phase)
        return plus(bounding, chest=(0, 0, 4 * wave(phase - 0.05)))

    return loop(RIG, "gallop", stride.period, pose_at)


def clips() -> list[Clip]:
    narrow, wide = paws(FORE.moved(-0.07), HIND.moved(-0.03)), paws(FORE, HIND.moved(0.04))
    return [
        loop(RIG, "idle", 72, _idle),
        _prowl("walk", Stride(22, (0, 1.5), _WALK, 0.6, 0.13, 60), narrow, 0.08),
        _prowl("walk_back", Stride(18, (0, -1.4), _TROT, 0.55, 0.1, 30), wide, 0.11),
        _prowl("strafe_left", Stride(16, (1.6, 0), _TROT, 0.5, 0.12, 35), wide, 0.11),
        _prowl("strafe_right", Stride(16, (-1.6, 0), _TROT, 0.5, 0.12, 35), wide, 0.11),
        _gallop(),
    ]
