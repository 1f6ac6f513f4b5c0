"""The revenant's attacks. Their wind-ups are tall, wide and crouched, to be told apart."""

from ..motion.clip import Clip
from ..motion.keyed import Step, keyed
from ..motion.pose import Cut, Pose, hold
from .stances import HUNCHED, LEFT, READY, RIGHT, ahead, body


def _chop(stance: Pose) -> Clip:
    cut, inward = Cut(tilt=6), (0.1, 0, 0)
    return keyed(
        "revenant_chop",
        {
            1: stance,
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
            48: stance,
        },
        [
            Step("l", 15, 22, ahead(LEFT, 0.7), 0.16),
            Step("r", 20, 25, ahead(RIGHT, 0.45), 0.05),
            Step("r", 35, 42, ahead(RIGHT, 0.7), 0.05),
        ],
    )


def _sweep(stance: Pose) -> Clip:
    cut = Cut(tilt=90)
    return keyed(
        "revenant_sweep",
        {
            1: stance,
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
            46: stance,
        },
        [
            Step("l", 13, 20, ahead(LEFT, 0.7), 0.1),
            Step("r", 18, 24, ahead(RIGHT, 0.5), 0.05),
            Step("r", 34, 40, ahead(RIGHT, 0.7), 0.05),
        ],
    )


def _pounce(stance: Pose) -> Clip:
    """It sinks onto its free hand with the cleaver cocked like a tail, quivers, and springs."""
    cut = Cut(tilt=58)
    coiled = (
        Pose(hips=(0, -0.47, -0.16), pelvis=(-20, 44, 0), chest=(-26, 68, 0), head=(0, -6, 0))
        | hold((-0.4, 0.2, -0.24), -140, 44, 120)
        | Pose(free_hand=(0.1, -0.5, 0.16))
    )
    return keyed(
        "revenant_pounce",
        {
            1: stance,
            4: body((0, -0.12, -0.08), -24, -28, 20)
            | hold((-0.46, -0.16, 0.04), -76, 22, 20)
            | Pose(free_hand=(0.24, -0.16, 0.36)),
            10: coiled | Pose(tremor=0),
            16: coiled | Pose(hips=(0, -0.52, -0.22), chest=(-30, 72, 0), travel=0, tremor=2),
            17: Pose(hips=(0, -0.46, -0.06), travel=0.06, tremor=0, free_hand=(0.1, -0.48, 0.14)),
            18: Pose(hips=(0, -0.24, 0.04), pelvis=(-18, 46, 0), travel=0.3),
            20: body((0, 0.2, 0), -20, -44, 14)
            | cut.at(112, 168, 0.56, (0, 0.08, 0))
            | Pose(pelvis=(-20, 34, 0), free_hand=(0.16, 0.04, 0.48)),
            21: body((0, 0.3, 0), -12, -40, 8) | cut.at(104, 152, 0.57) | Pose(travel=1.5),
            22: body((0, 0.28, -0.05), -4, -26, 12) | cut.at(78, 112, 0.59),
            23: body((0, 0.17, -0.12), 6, -8, 18) | cut.at(38, 56, 0.56),
            24: body((0, 0, -0.18), 14, 12, 24)
            | cut.at(-6, 6, 0.52)
            | Pose(travel=2.48, free_hand=(0.42, -0.12, 0)),
            25: body((0.01, -0.16, -0.16), 20, 34, 32) | cut.at(-32, -24, 0.54),
            26: body((0.02, -0.32, -0.08), 24, 52, 42)
            | Cut(tilt=64).at(-54, -50, 0.6)
            | Pose(travel=2.9),
            28: body((0.04, -0.44, 0.06), 28, 68, 52)
            | Cut(tilt=74).at(-84, -86, 0.56, (0, -0.06, 0))
            | Pose(travel=3, free_hand=(0.1, -0.08, -0.44)),
            34: body((0.03, -0.38, 0.03), 24, 58, 48)
            | Cut(tilt=70).at(-76, -76, 0.54, (0, -0.08, 0))
            | Pose(free_hand=(0.14, -0.28, -0.32)),
            39: body((0.01, -0.22, -0.01), 2, 20, 35) | hold((0.04, -0.42, 0.34), 22, -12, 24),
            44: stance,
        },
        [
            Step("r", 3, 9, ahead(RIGHT, -0.22), 0.06),
            Step("l", 17, 26, ahead(LEFT, 3), 0.62),
            Step("r", 17, 27, ahead(RIGHT, 2.8), 0.6),
            Step("r", 35, 41, ahead(RIGHT, 3), 0.05),
        ],
    )


def _roar() -> Clip:
    """It gathers itself in, rears with its arms flung wide, and drives the howl at its foe."""
    reared = (
        Pose(hips=(0, -0.07, 0.06), pelvis=(-8, -8, 0), chest=(0, -30, 0), head=(0, -54, 0))
        | hold((-0.56, 0.16, -0.14), -96, 44, 0)
        | Pose(free_hand=(0.48, 0.16, -0.12))
    )
    return keyed(
        "revenant_roar",
        {
            1: HUNCHED,
            6: Pose(hips=(0, -0.27, -0.09), pelvis=(-12, 22, 0), chest=(-4, 54, 0), head=(0, 56, 0))
            | hold((-0.04, -0.42, 0.16), -20, -8, 0)
            | Pose(free_hand=(-0.1, -0.26, 0.16)),
            8: Pose(hips=(0, -0.28, -0.08), head=(0, 60, 0), free_hand=(-0.08, -0.24, 0.18)),
            10: Pose(chest=(-2, 14, 0), free_hand=(0.26, -0.12, 0.3), tremor=0)
            | hold((-0.38, -0.2, 0.28), -52, 16, 0),
            13: reared | Pose(head=(0, -40, 0), tremor=2),
            16: reared | Pose(chest=(0, -35, 0), tremor=5),
            22: reared | Pose(chest=(7, -30, -4), head=(16, -50, -10)),
            28: Pose(
                hips=(0, -0.2, 0.02), pelvis=(-10, 8, 0), chest=(-6, 12, 3), head=(-14, -24, 8)
            )
            | hold((-0.56, -0.06, -0.18), -100, 24, 0)
            | Pose(free_hand=(0.46, -0.06, -0.18), tremor=6),
            33: Pose(hips=(0, -0.22, 0), chest=(-4, 26, 0), head=(8, -14, -6), tremor=3)
            | hold((-0.5, -0.22, -0.12), -88, 8, 0)
            | Pose(free_hand=(0.42, -0.2, -0.12)),
            38: Pose(chest=(-12, 36, 4), head=(0, 12, -6), tremor=1),
            44: HUNCHED | Pose(tremor=0),
        },
    )


def attacks(stance: Pose = READY) -> list[Clip]:
    """The training dummy makes the same ones, from the upright stance."""
    return [_chop(stance), _sweep(stance), _pounce(stance)]


def clips() -> list[Clip]:
    return [*attacks(HUNCHED), _roar()]
