"""How the colossus stands and walks. In each gait the left foot lands at phase 0."""

from ...characters.motion.clip import Clip
from ..motion import Stride, loop, plus, wave
from ..posing import Pose, Reach, pose
from .skeleton import READY, RIG, STANDING, body

_FEET = {"foot_l": 0, "foot_r": 0.5}


def _idle(phase: float) -> Pose:
    breath, late, later = (wave(phase - lag) for lag in (0, 0.1, 0.2))
    return plus(
        READY,
        shift=(0.03 * wave(phase - 0.3), 0.04 * breath, 0),
        chest=(1.5 * wave(phase - 0.3), -2.5 * late, 0),
        head=(-5 * wave(phase - 0.4), -2 * later, 0),
        jaw=(0, 3 + 3 * later, 0),
        hand_l=(0.04 * late, 0.09 * later, 0),
        hand_r=(-0.04 * late, 0.08 * later, 0, 0, 1.2 * wave(phase - 0.3)),
    )


def _tread(name: str, stride: Stride, half_width: float) -> Clip:
    """It heaves its weight over each foot, and drops onto the next."""
    left = Reach(half_width, 0, 0.75, yaw=10)
    home = pose(foot_l=left, foot_r=left.mirrored())
    forward = stride.velocity[1] / 2

    def pose_at(phase: float) -> Pose:
        on_left, swing = wave(phase - 0.3), forward * wave(phase - 0.04)
        sink, late = (wave(2 * (phase - lag)) for lag in (0.08, 0.16))
        trunk = body((0.17 * on_left, -0.27 - 0.09 * sink, 0), 0, 12 + 3 * forward + 2.5 * late,
                     -5 * on_left, 3 * late)  # fmt: skip
        return plus(
            STANDING | trunk,
            hips=(-10 * swing, 0, 4 * on_left),
            chest=(19 * swing, 0, 0),
            head=(-7 * swing, 0, 0),
            hand_l=(0.17 * on_left, -0.1 * late - 0.12 * on_left, -0.2 - 0.7 * swing),
            hand_r=(0.17 * on_left, 0.12 * on_left - 0.1 * late, 0.4 * swing, 5 * swing,
                    3 * wave(2 * phase - 0.45) - 3),
        ) | stride.feet(home, phase)  # fmt: skip

    return loop(RIG, name, stride.period, pose_at)


def clips() -> list[Clip]:
    return [
        loop(RIG, "idle", 96, _idle),
        _tread("walk", Stride(44, (0, 2), _FEET, 0.56, 0.42, 16), 0.95),
        _tread("walk_back", Stride(44, (0, -1.2), _FEET, 0.6, 0.3, 8), 1),
        _tread("strafe_left", Stride(40, (1.1, 0), _FEET, 0.6, 0.32, 8), 1.15),
        _tread("strafe_right", Stride(40, (-1.1, 0), _FEET, 0.6, 0.32, 8), 1.15),
    ]
