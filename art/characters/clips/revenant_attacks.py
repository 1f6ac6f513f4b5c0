"""The revenant's attacks. One wind-up is tall and the other low and wide, to be told apart."""

from ..motion.clip import Clip
from ..motion.keyed import Step, keyed
from ..motion.pose import Cut, Pose, hold
from .stances import HUNCHED, LEFT, RIGHT, ahead, body


def _chop() -> Clip:
    cut, inward = Cut(tilt=6), (0.1, 0, 0)
    return keyed(
        "revenant_chop",
        {
            1: HUNCHED,
            5: body((0, -0.15, -0.06), -24, -26, 18) | hold((-0.3, -0.08, 0.32), -30, 58, 0),
            11: body((0, -0.05, -0.1), -28, -32, -12)
            | cut.at(80, 102, 0.58, (-0.2, 0, 0))
            | Pose(travel=0, free_hand=(0.24, -0.02, 0.42)),
            17: body((0, -0.04, -0.1), -28, -38, -19)
            | cut.at(94, 124, 0.58, (-0.2, 0, 0))
            | Pose(travel=0.08),
            19: body((0, -0.08, -0.04), -14, -30, -12)
            | cut.at(98, 150, 0.57, (-0.18, 0, 0))
            | Pose(travel=0.26, free_hand=(0.26, 0, 0.4)),
            20: body((0, -0.13, 0), -4, -12, 4) | cut.at(78, 116, 0.58, (-0.12, 0, 0)),
            21: body((0, -0.19, 0), 4, 6, 20) | cut.at(38, 56, 0.62),
            22: body((0, -0.25, 0.02), 10, 18, 34)
            | cut.at(-4, 4, 0.62, inward)
            | Pose(travel=0.63),
            23: body((0, -0.3, 0.04), 12, 24, 44)
            | cut.at(-34, -19, 0.6, inward)
            | Pose(free_hand=(0.3, -0.16, -0.3)),
            25: body((0, -0.33, 0.05), 12, 27, 49)
            | cut.at(-40, -18, 0.58, inward)
            | Pose(travel=0.7),
            34: body((0, -0.29, 0.03), 8, 22, 45)
            | cut.at(-42, -20, 0.58, inward)
            | Pose(free_hand=(0.24, -0.38, -0.1)),
            41: body((0, -0.16, -0.05), -12, -6, 26) | hold((-0.14, -0.46, 0.2), -20, -12, 0),
            48: HUNCHED,
        },
        [
            Step("l", 15, 22, ahead(LEFT, 0.7), 0.16),
            Step("r", 20, 25, ahead(RIGHT, 0.45), 0.05),
            Step("r", 35, 42, ahead(RIGHT, 0.7), 0.05),
        ],
    )


def _sweep() -> Clip:
    cut = Cut(tilt=90)
    return keyed(
        "revenant_sweep",
        {
            1: HUNCHED,
            5: body((-0.04, -0.18, -0.05), -32, -42, 24) | hold((-0.48, -0.26, 0), -74, 4, 10),
            10: body((-0.08, -0.26, -0.08), -44, -72, 20)
            | hold((-0.58, -0.1, -0.14), -92, 16, 40)
            | Pose(travel=0, free_hand=(-0.06, -0.16, 0.44)),
            15: body((-0.09, -0.29, -0.08), -48, -86, 20)
            | hold((-0.52, -0.06, -0.28), -114, 20, 55)
            | Pose(travel=0.08),
            17: body((-0.05, -0.24, -0.03), -24, -76, 17)
            | cut.at(120, 156, 0.58)
            | Pose(travel=0.26, free_hand=(0.04, -0.16, 0.44)),
            18: body((-0.02, -0.21, 0), -4, -46, 15) | cut.at(88, 124, 0.59),
            19: body((0, -0.2, 0), 12, -12, 15) | cut.at(46, 70, 0.61),
            20: body((0.02, -0.2, 0.02), 22, 22, 16)
            | cut.at(-2, 10, 0.62)
            | Pose(travel=0.62, free_hand=(0.36, -0.26, -0.08)),
            21: body((0.03, -0.21, 0.03), 28, 50, 19) | cut.at(-46, -40, 0.61),
            22: body((0.04, -0.22, 0.04), 32, 68, 23) | cut.at(-78, -78, 0.58, (0, -0.05, 0)),
            25: body((0.06, -0.24, 0.05), 36, 84, 30)
            | Cut(74).at(-102, -106, 0.54, (0, -0.06, 0))
            | Pose(travel=0.7, free_hand=(-0.04, -0.3, -0.36)),
            32: body((0.05, -0.22, 0.03), 30, 72, 32) | Cut(66).at(-88, -86, 0.54, (0, -0.08, 0)),
            39: body((0.02, -0.16, -0.01), 4, 26, 29) | hold((0.08, -0.42, 0.36), 32, -14, 30),
            46: HUNCHED,
        },
        [
            Step("l", 13, 20, ahead(LEFT, 0.7), 0.1),
            Step("r", 18, 24, ahead(RIGHT, 0.5), 0.05),
            Step("r", 34, 40, ahead(RIGHT, 0.7), 0.05),
        ],
    )


def clips() -> list[Clip]:
    return [_chop(), _sweep()]
