"""The caster hangs a hand's breadth above the floor, with its staff upright."""

from ..motion.clip import Clip
from ..motion.gait import loop, plus, wave
from ..motion.keyed import keyed
from ..motion.pose import Foot, Pose, hold, reach_out
from ..space import Triple
from . import defence
from .manner import Manner
from .stances import body


def _afloat(hips: Triple, chest: float, lean: float, trail: tuple[float, float] = (0, 0)) -> Pose:
    """The feet dangle under the hips, swept back by `trail` along X and Z."""
    x, z, lift = hips[0] - trail[0], hips[2] - trail[1], max(hips[1] - 0.07, 0)
    return body(hips, chest * 0.5, chest, lean) | Pose(
        foot_l=Foot(x + 0.14, z + 0.05, 6, 55, lift),
        foot_r=Foot(x - 0.14, z - 0.04, -6, 60, lift + 0.04),
    )


def _beckoning(wrist: Triple, spread: float = 0.7) -> Pose:
    return reach_out(wrist, (0.5, 0.1, 1), (-0.4, 1, 0), spread)


HOVERING = (
    _afloat((0, 0.2, 0), 6, 3)
    | hold((-0.28, -0.26, 0.26), -70, 82, 70)
    | _beckoning((0.2, -0.3, 0.22))
    | Pose(head=(0, 8, 0))
)
_RAISED = (
    _afloat((0, 0.36, 0), 8, -14, (0, 0.08))
    | hold((-0.26, 0.48, 0.2), -20, 86, 20)
    | reach_out((0.42, 0.26, 0.12), (0.7, 1, 0), (-0.5, 0.5, 1), 1)
    | Pose(head=(0, -22, 0))
)


def _drifting(name: str, period: int, x: float = 0, z: float = 0) -> Clip:
    """It leans the way that it goes, (x, z), and its hem and hands lag behind its rise and fall."""

    def pose_at(phase: float) -> Pose:
        bob, late = wave(phase), wave(phase - 0.18)
        trail = (0.22 * x + 0.02 * wave(phase - 0.3), 0.3 * z + 0.03 * late)
        trunk = _afloat((0, 0.2 + 0.035 * bob, 0), 6 + 14 * x, 3 + 20 * z - 1.5 * late, trail)
        return (
            HOVERING
            | trunk
            | hold(
                (-0.28, -0.26 + 0.02 * late, 0.26),
                -70 + 40 * z,
                82 - 14 * z + 1.5 * late,
                70 - 40 * z,
            )
            | _beckoning((0.2 + 0.1 * z, -0.3 + 0.03 * late, 0.22 - 0.2 * z), 0.7 + 0.2 * late)
            | Pose(chest=plus(trunk["chest"], 0, 0, -10 * x), head=(0, 8 + 2 * late, 0))
        )

    return loop(name, period, pose_at)


def _chant(phase: float) -> Pose:
    around, across = wave(phase), wave(phase - 0.25)
    return (
        _RAISED
        | _afloat(
            (0, 0.36 + 0.02 * around, 0), 8 + 4 * across, -14 - 2 * around, (0.03 * across, 0.08)
        )
        | hold((-0.26 + 0.03 * across, 0.48, 0.2 + 0.03 * around), -20, 86 - 5 * around, 20)
        | Pose(head=(0, -22, 3 * across), spread=0.85 + 0.15 * around, tremor=0.8)
    )


def _thrust() -> Clip:
    def levelled(rise: float) -> Pose:
        return hold((-0.16, -0.02, 0.58), 8, rise, 0) | _beckoning((0.34, -0.26, -0.2), 1)

    return keyed(
        "caster_thrust",
        {
            1: _RAISED,
            5: _afloat((0, 0.34, -0.12), -34, -16, (0, -0.1))
            | hold((-0.36, 0.3, -0.06), -20, 104, 20)
            | Pose(free_hand=(0.14, 0.06, 0.46)),
            6: _afloat((0, 0.32, -0.06), -20, -8) | hold((-0.34, 0.3, 0.14), -12, 92, 12),
            8: _afloat((0, 0.22, 0.14), 18, 18, (0, 0.2)) | levelled(36),
            10: _afloat((0, 0.18, 0.2), 24, 24, (0, 0.26)) | levelled(28),
            16: _afloat((0, 0.2, 0.1), 18, 15, (0, 0.02)) | levelled(38),
            26: HOVERING,
        },
    )


def _slam() -> Clip:
    def grounded(hips: float, lean: float, hand: float) -> Pose:
        return (
            body((0, hips, -0.04), 0, 14, lean)
            | hold((-0.06, hand, 0.42), -20, 89, 20)
            | reach_out((0.44, -0.2, -0.06), (1, -0.3, 0), (0, -1, 0), 1)
            | Pose(foot_l=Foot(0.14, 0.14, 6, 30), foot_r=Foot(-0.14, 0, -6, 40))
        )

    return keyed(
        "caster_slam",
        {
            1: _RAISED,
            5: _afloat((0, 0.5, -0.03), 0, -18) | hold((-0.2, 0.52, 0.26), -20, 89, 20),
            7: _afloat((0, 0.36, -0.03), 6, -2) | hold((-0.14, 0.36, 0.4), -20, 89, 20),
            9: grounded(-0.1, 20, -0.28),
            11: grounded(-0.2, 28, -0.16),
            17: grounded(-0.15, 23, -0.225),
            25: _afloat((0, 0.22, 0), 8, 4),
            30: HOVERING,
        },
    )


def clips() -> list[Clip]:
    return [
        _drifting("caster_idle", 75),
        _drifting("caster_glide", 40, z=1),
        _drifting("caster_glide_back", 40, z=-0.5),
        _drifting("caster_glide_left", 40, x=1),
        _drifting("caster_glide_right", 40, x=-1),
        loop("caster_chant", 30, _chant),
        _thrust(),
        _slam(),
    ]


def own() -> list[Clip]:
    fallen = hold((-0.46, -0.26, -0.06), -90, 76, 90) | _beckoning((0.46, -0.1, -0.08))
    manner = Manner(HOVERING, loose=0.2, fallen=fallen, ends=(("grip_r", (0, 0, -0.92)),))
    return manner.reactions(defence.guard_break())
