"""The saw-blade's clips. It is too heavy to flick: the body heaves first and is dragged after."""

from ...motion.clip import Clip
from ...motion.gait import breathing
from ...motion.keyed import Step, keyed
from ...motion.pose import Cut, Pose, hold
from ..stances import AIRBORNE, ARCHED, JACKKNIFED, LEFT, READY, RIGHT, ahead, body

_CARRY = (
    READY
    | body((0, -0.1, 0), -14, -26, 6)
    | hold((-0.33, -0.24, 0.38), -20, 34, -14, grasp=1)
    | Pose(purchase=(0, 0, -0.18))
)
_AFTER_FOREHAND = body((0.04, -0.24, 0.02), 26, 62, 22, -5) | hold(
    (0.42, -0.3, 0.2), 84, -12, 60, 1
)
_OVERHEAD = Cut(tilt=8, grasp=1)
_PAST_THE_HELM = (-0.16, 0, 0)


def _saw_1() -> Clip:
    cut = Cut(tilt=68, grasp=1)
    return keyed(
        "saw_1",
        {
            1: _CARRY,
            7: body((-0.07, -0.17, -0.08), -42, -76, -2, 6)
            | cut.at(104, 146, 0.48)
            | Pose(travel=0.02),
            10: body((-0.04, -0.19, -0.05), -28, -82, 0, 6)
            | cut.at(110, 164, 0.48)
            | Pose(travel=0.12),
            12: body((-0.01, -0.22, 0), -2, -46, 8) | cut.at(66, 100, 0.52),
            13: body((0, -0.24, 0), 10, -18, 13) | cut.at(34, 54, 0.54) | Pose(travel=0.38),
            14: body((0.02, -0.26, 0.02), 20, 12, 17) | cut.at(-4, 6, 0.55, (0, -0.06, 0)),
            16: body((0.04, -0.27, 0.04), 30, 54, 23)
            | cut.at(-60, -66, 0.53, (0, -0.08, 0))
            | Pose(travel=0.5),
            19: body((0.07, -0.28, 0.04), 34, 78, 26, -8)
            | hold((0.46, -0.28, 0.04), 108, -14, 66, 1),
            23: _AFTER_FOREHAND,
            28: body((0.01, -0.15, 0), 0, 8, 12) | hold((0.06, -0.34, 0.42), 10, 16, 14, 1),
            32: _CARRY,
        },
        [Step("l", 8, 13, ahead(LEFT, 0.5), 0.12), Step("r", 14, 20, ahead(RIGHT, 0.5), 0.05)],
    )


def _saw_2() -> Clip:
    cut = Cut(tilt=-76, grasp=1)
    return keyed(
        "saw_2",
        {
            1: _CARRY | _AFTER_FOREHAND,
            4: body((0.06, -0.22, -0.03), 30, 74, 14) | hold((0.46, -0.16, 0.1), 110, 12, 0, 1),
            8: body((0.07, -0.17, -0.07), 32, 84, 2, -6)
            | cut.at(98, 146, 0.48)
            | Pose(travel=0.04),
            10: body((0.04, -0.19, -0.05), 18, 84, 2, -6)
            | cut.at(102, 158, 0.48)
            | Pose(travel=0.12),
            12: body((0.01, -0.22, 0), -6, 48, 8) | cut.at(64, 100, 0.52),
            13: body((0, -0.24, 0), -18, 20, 12) | cut.at(32, 54, 0.54) | Pose(travel=0.38),
            14: body((-0.02, -0.26, 0.02), -28, -10, 16) | cut.at(-4, 6, 0.55, (0, -0.06, 0)),
            16: body((-0.04, -0.27, 0.03), -38, -54, 20)
            | cut.at(-60, -66, 0.53, (0, -0.1, 0))
            | Pose(travel=0.5),
            19: body((-0.07, -0.28, 0.02), -44, -80, 22, 8)
            | hold((-0.46, -0.26, 0.02), -104, -12, -40, 1),
            24: body((-0.05, -0.23, 0.01), -38, -66, 18, 5)
            | hold((-0.42, -0.3, 0.14), -90, -8, -32, 1),
            32: _CARRY,
        },
        [Step("l", 8, 13, ahead(LEFT, 0.5), 0.12), Step("r", 14, 20, ahead(RIGHT, 0.5), 0.05)],
    )


def _grind() -> Clip:
    return keyed(
        "saw_grind",
        {
            1: _CARRY,
            4: hold((-0.3, -0.25, 0.3), -22, 30, -12, 1),
            7: body((-0.04, -0.18, -0.12), -42, -60, -2)
            | hold((-0.32, -0.22, 0.18), -4, 24, -10, 1)
            | Pose(travel=0),
            10: body((-0.02, -0.2, -0.06), -30, -54, 6)
            | hold((-0.28, -0.2, 0.24), 2, 20, -10, 1)
            | Pose(travel=0.14, tremor=0),
            12: body((0, -0.25, 0.05), -10, -6, 20)
            | hold((-0.02, -0.14, 0.56), 0, 10, 0, 1, 12)
            | Pose(travel=0.4, tremor=3),
            19: body((0, -0.24, 0.02), -14, -14, 14) | hold((-0.06, -0.16, 0.5), 3, 15, -8, 1, 12),
            26: body((0, -0.29, 0.08), -8, -2, 25) | hold((0, -0.12, 0.57), -2, 7, 6, 1, 12),
            35: body((0, -0.32, 0.1), -6, 0, 30)
            | hold((0, -0.18, 0.56), 0, 2, 0, 1, 12)
            | Pose(travel=0.8, tremor=3.5),
            39: body((-0.03, -0.14, -0.08), -28, -44, -10)
            | hold((-0.3, -0.02, 0.34), -42, 56, -20, 1)
            | Pose(tremor=0),
            43: body((-0.02, -0.16, -0.05), -24, -40, 0)
            | hold((-0.28, -0.18, 0.32), -52, 48, -18, 1),
            50: _CARRY,
        },
        [
            Step("l", 7, 12, ahead(LEFT, 0.56), 0.1),
            Step("r", 14, 20, ahead(RIGHT, 0.36), 0.04),
            Step("l", 22, 28, ahead(LEFT, 0.8), 0.05),
            Step("r", 36, 41, ahead(RIGHT, 0.8), 0.06),
        ],
    )


def _rip() -> Clip:
    """Dragged behind, heaved overhead in a leap, and buried so deep that it must be tugged out."""
    cut = _OVERHEAD
    return keyed(
        "saw_rip",
        {
            1: _CARRY,
            7: body((-0.06, -0.3, -0.08), -44, -78, 22)
            | hold((-0.44, -0.26, 0.02), -112, -4, 20, 1)
            | Pose(travel=0, tremor=0),
            12: body((-0.06, -0.36, -0.08), -46, -84, 20)
            | hold((-0.46, 0.02, 0), -138, 22, 80, 1)
            | Pose(travel=0.04, tremor=2),
            18: body((0, 0.14, -0.04), -20, -34, -18)
            | cut.at(78, 146, 0.58, (-0.2, 0, 0))
            | Pose(travel=0.36, tremor=1),
            22: body((0, 0.3, -0.02), -8, -18, -28)
            | cut.at(90, 168, 0.58, _PAST_THE_HELM)
            | Pose(tremor=0),
            24: body((0, 0.22, 0), -4, -8, -10) | cut.at(72, 122, 0.58, (-0.08, 0, 0)),
            25: body((0, 0.1, 0), 0, -2, 4) | cut.at(50, 86, 0.58),
            26: body((0, -0.05, 0.01), 0, 0, 18) | cut.at(22, 46, 0.58) | Pose(travel=0.9),
            27: body((0, -0.2, 0.02), 0, 2, 30) | cut.at(-4, 14, 0.58),
            28: body((0, -0.33, 0.04), 0, 4, 40) | cut.at(-24, -6, 0.57) | Pose(travel=1, tremor=0),
            30: body((0, -0.45, 0.05), 0, 4, 52) | cut.at(-42, -12, 0.55) | Pose(tremor=2.5),
            38: body((0, -0.42, 0.03), -2, 2, 48) | cut.at(-42, -13, 0.55) | Pose(tremor=1),
            43: body((0, -0.34, -0.12), -14, -10, 28) | cut.at(-40, -15, 0.58) | Pose(tremor=0),
            45: hold((-0.14, -0.3, 0.46), -14, 8, -6, 1),
            47: body((-0.02, -0.15, -0.1), -24, -36, -6)
            | hold((-0.28, -0.16, 0.4), -28, 38, -10, 1),
            50: body((-0.01, -0.14, -0.04), -20, -34, 2)
            | hold((-0.24, -0.24, 0.34), -48, 46, -14, 1),
            56: _CARRY,
        },
        [
            Step("l", 13, 27, ahead(LEFT, 1), 0.54),
            Step("r", 15, 28, ahead(RIGHT, 0.84), 0.46),
            Step("r", 45, 51, ahead(RIGHT, 1), 0.06),
        ],
    )


def _air() -> Clip:
    cut = Cut(tilt=34, grasp=1)
    aloft = _CARRY | Pose(hips=(0, 0, 0), foot_l=AIRBORNE["foot_l"], foot_r=AIRBORNE["foot_r"])
    return keyed(
        "saw_air",
        {
            1: aloft,
            5: body((0, 0, 0), -24, -48, -14) | cut.at(82, 138, 0.54, (-0.1, 0, 0)) | ARCHED,
            8: body((0, 0, 0), -14, -50, -18) | cut.at(88, 156, 0.54, (-0.1, 0, 0)) | ARCHED,
            9: body((0, 0, 0), -4, -30, -4) | cut.at(66, 110, 0.56),
            10: body((0, 0, 0), 4, -10, 12) | cut.at(32, 58, 0.56),
            11: body((0, 0, -0.02), 12, 10, 26) | cut.at(-6, 6, 0.56),
            13: body((0, 0, -0.06), 22, 40, 42)
            | hold((0.3, -0.38, 0.28), 46, -34, 40, 1)
            | JACKKNIFED,
            16: body((0, 0, -0.05), 22, 44, 38) | hold((0.32, -0.38, 0.24), 54, -32, 42, 1),
            19: hold((0.06, -0.32, 0.46), 4, 4, 14, 1),
            22: aloft,
        },
    )


def clips() -> list[Clip]:
    return [breathing("saw_carry", 60, _CARRY, 0.6), _saw_1(), _saw_2(), _grind(), _rip(), _air()]
