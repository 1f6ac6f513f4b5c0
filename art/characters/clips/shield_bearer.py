"""The shield bearer: low and wide behind its shield, which it leaves only to swing the mace."""

from dataclasses import replace

from ..motion.clip import Clip
from ..motion.gait import breathing
from ..motion.keyed import Step, keyed
from ..motion.pose import Cut, Foot, Pose, hold, reach_out
from ..space import Triple, X, Z, turn
from .manner import SIDESTEPS, Manner, arms_of
from .stances import ahead, body

_LEFT, _RIGHT = Foot(0.31, 0.28, yaw=14), Foot(-0.36, -0.06, yaw=-36)


def _shield(wrist: Triple, yaw: float, tip: float = 0) -> Pose:
    """Facing `yaw` to the left, with its top leaning `tip` back."""
    facing = turn(yaw, -tip)
    held = reach_out(wrist, tuple(-facing @ X), tuple(-facing @ Z))
    return held | Pose(elbow_l=(0.9, -0.2, 0))


_BRACED = (
    body((0, -0.19, -0.02), -18, -16, 8)
    | _shield((0.06, -0.16, 0.36), 34, 3)
    | hold((-0.2, -0.3, 0.24), -36, 52, -6)
    | Pose(head=(0, -4, 0), foot_l=_LEFT, foot_r=_RIGHT)
)
_GUARDING = (
    _BRACED
    | body((0, -0.24, -0.02), -18, -28, 14)
    | _shield((-0.18, -0.1, 0.34), 0, 6)
    | hold((-0.24, -0.16, 0.16), -50, 68, 0)
    | Pose(head=(0, -2, 0))
)
_ASIDE = _shield((0.2, -0.14, 0.3), 66, 4)

_FALLEN = _shield((0.02, -0.16, 0.32), 26) | hold((-0.48, -0.24, 0), -90, 24)

_MANNER = Manner(
    _BRACED,
    loose=0.15,
    fallen=_FALLEN,
    ends=(("grip_l", (0.2, 0.08, -0.92)),),
    sink=0.09,
    straddle=0.09,
    chest=(-20, 2, 0),
)


def _guard_hit() -> Clip:
    return keyed(
        "guard_hit",
        {
            1: _GUARDING,
            2: body((0, -0.26, -0.07), -18, -24, 6) | _shield((-0.17, -0.08, 0.31), 4, 15),
            4: body((0, -0.29, -0.1), -18, -22, 5) | Pose(head=(0, 12, 0)),
            8: body((0, -0.26, 0), -18, -30, 17) | _shield((-0.18, -0.11, 0.36), -2, 3),
            12: _GUARDING,
        },
    )


def _guard_break() -> Clip:
    """The shield is beaten wide, and its weight holds the bearer open."""

    def open_wide(drop: float) -> Pose:
        return _shield((0.42, 0.1 - drop, 0.14), 104, 26 - 70 * drop) | hold(
            (-0.48, -drop - 0.08, 0), -90, 44 - 200 * drop, -20
        )

    return keyed(
        "guard_break",
        {
            1: _GUARDING,
            3: body((0, -0.16, -0.04), -10, -6, -12)
            | _shield((0.1, 0.08, 0.38), 44, 22)
            | Pose(travel=-0.14),
            7: body((0, -0.12, 0), 0, 14, -26)
            | open_wide(0)
            | Pose(travel=-0.36, head=(0, -32, 0)),
            15: body((0.05, -0.24, 0), 0, 18, -14, -8) | open_wide(0.2) | Pose(travel=-0.55),
            24: body((-0.03, -0.3, 0), -6, 8, -6, 4) | Pose(head=(-16, -10, 14)),
            34: body((0.03, -0.29, -0.02), -6, 10, 2, -4)
            | open_wide(0.24)
            | Pose(head=(12, 14, -8)),
            40: body((0, -0.24, -0.02), -14, -4, 14) | _ASIDE,
            46: _BRACED,
        },
        [
            Step("r", 1, 6, ahead(_RIGHT, -0.34)),
            Step("l", 4, 11, ahead(_LEFT, -0.55), 0.14),
            Step("r", 11, 17, ahead(_RIGHT, -0.55)),
        ],
    )


def _bash() -> Clip:
    """It coils back behind the shield, and throws all of its weight after it."""
    drawn_in = _shield((0.06, -0.02, 0.36), 40, 14)
    return keyed(
        "shield_bash",
        {
            1: _GUARDING,
            8: body((-0.05, -0.3, -0.2), 0, 20, 2) | drawn_in | Pose(tremor=0),
            14: body((-0.06, -0.36, -0.25), 4, 28, 4) | drawn_in | Pose(travel=0, tremor=1.5),
            16: body((-0.02, -0.3, -0.06), -24, -8, 18) | Pose(travel=0.2, tremor=0),
            18: body((0, -0.25, 0.08), -36, -42, 24)
            | _shield((-0.2, 0.02, 0.42), -2, 2)
            | hold((-0.32, -0.24, -0.08), -84, 36, 0)
            | Pose(travel=0.8),
            21: body((0, -0.3, 0.13), -40, -54, 28)
            | _shield((-0.22, 0.05, 0.45), -8, -5)
            | Pose(travel=1.1),
            27: body((0, -0.28, 0.08), -34, -44, 22) | _shield((-0.18, -0.04, 0.41), 0, 2),
            38: _BRACED,
        },
        [
            Step("l", 14, 20, ahead(_LEFT, 1.1), 0.14),
            Step("r", 15, 22, ahead(_RIGHT, 0.9), 0.08),
            Step("r", 27, 33, ahead(_RIGHT, 1.1), 0.06),
        ],
    )


def _overhead() -> Clip:
    """The shield swings aside to let the mace by, and stays there while it is prised free."""
    cut, outside, inward = Cut(tilt=10), (-0.14, 0, 0), (0.14, 0, 0)
    return keyed(
        "mace_overhead",
        {
            1: _BRACED,
            6: body((0, -0.24, -0.06), -26, -30, 8) | hold((-0.34, 0.06, 0.16), -50, 80, 0),
            13: body((0, -0.08, -0.1), -28, -36, -14, -8)
            | cut.at(84, 112, 0.58, outside)
            | _shield((0.06, -0.08, 0.38), 34, 6)
            | Pose(travel=0),
            19: body((0, -0.06, -0.1), -26, -40, -20, -10)
            | cut.at(96, 138, 0.58, outside)
            | Pose(travel=0.06),
            21: body((0, -0.1, -0.04), -10, -28, -12, -6)
            | cut.at(98, 156, 0.57, outside)
            | Pose(travel=0.24),
            22: body((0, -0.17, 0), 0, -8, 4) | cut.at(76, 116, 0.58, (-0.08, 0, 0)),
            23: body((0, -0.25, 0.02), 8, 12, 20) | cut.at(34, 54, 0.62) | _ASIDE,
            24: body((0, -0.33, 0.04), 12, 26, 32)
            | cut.at(-8, 0, 0.62, inward)
            | Pose(travel=0.58),
            25: body((0, -0.39, 0.05), 14, 32, 42) | cut.at(-38, -24, 0.6, inward) | Pose(tremor=0),
            27: body((0, -0.42, 0.06), 14, 34, 46)
            | cut.at(-38, -23, 0.58, inward)
            | _shield((0.3, 0.02, 0.08), 92, 0)
            | Pose(travel=0.65, tremor=1.5),
            38: body((0, -0.37, 0.02), 10, 28, 40)
            | cut.at(-42, -25, 0.58, inward)
            | _shield((0.3, -0.02, 0.12), 86, 0)
            | Pose(tremor=0),
            45: body((0, -0.2, -0.06), -12, -8, 6) | hold((-0.2, -0.36, 0.26), -30, 20, 0),
            54: _BRACED,
        },
        [
            Step("l", 17, 24, ahead(_LEFT, 0.65), 0.18),
            Step("r", 21, 27, ahead(_RIGHT, 0.45), 0.05),
            Step("r", 39, 46, ahead(_RIGHT, 0.65), 0.06),
        ],
    )


def _gaits() -> list[Clip]:
    """It stamps from side to side, and its shield stays up."""
    up = arms_of(_GUARDING)
    walk = replace(_MANNER.gait("walk", up), period=22, lift=(0.1, 0.13, 0.1), rock=(-8, 24, 20))
    run = replace(
        _MANNER.gait("run", up | Pose(chest=(-24, 18, 0))),
        period=16,
        velocity=(0, 3.2),
        stance=0.38,
        lift=(0.15, 0.18, 0.13),
        rock=(-8, 34, 44),
    )
    gaits = [replace(gait, bounce=0.028, twist=3, waddle=4) for gait in (walk, run)]
    gaits += [_MANNER.gait(name, up | Pose(chest=(-24, 10, 0))) for name in SIDESTEPS]
    return [replace(gait, arm_swing=0.015).clip() for gait in gaits]


def own() -> list[Clip]:
    return [
        breathing("idle", 90, _BRACED, depth=1.4),
        breathing("guard", 40, _GUARDING, depth=0.4),
        *_gaits(),
        _guard_hit(),
        _guard_break(),
        _bash(),
        _overhead(),
        *_MANNER.reactions(),
    ]
