"""How the colossus takes a blow, and falls."""

from ...characters.motion.clip import Clip
from ..motion import Step, keyed, plus
from ..posing import Reach, pose
from .skeleton import LEFT, READY, RIG, RIGHT, STANDING, body, fist, hammer

_KNEES = pose(
    foot_l=Reach(0.9, 0, -0.88, yaw=8, pitch=78), foot_r=Reach(-0.9, 0, -0.88, yaw=-8, pitch=78)
)
# The arms are spread and the head is up, which leaves the way to the core open.
_PROPPED = hammer((-2.5, 0.95, 0.1), -42, 8) | fist(2.6, 1.1, 0.2, -10)


def _flinch() -> Clip:
    jolted = plus(
        READY | body((0, -0.26, -0.14), -2, 4, 3, -10), hand_l=(0.15, 0.15), hand_r=(0, 0.1)
    )
    return keyed(RIG, "pain", {1: READY, 4: jolted | pose(jaw=(0, 12, 0)), 16: READY})


def _stagger() -> Clip:
    return keyed(
        RIG,
        "stagger",
        {
            1: READY,
            6: body((0, -0.26, -0.35), -20, -10, -5, -18)
            | hammer((-2.6, 2.5, 0.1), -44, 10)
            | fist(2.4, 2.7, 1.1)
            | pose(jaw=(0, 22, 0)),
            16: body((0, -0.44, -0.2), -10, 19, 4, 12) | fist(2.1, 1.6, 0.9),
            30: READY,
        },
    )


def _kneel() -> Clip:
    """The fall, the stupor and the rise are one clip, so that no blow can cut in between."""
    slumped = body((0, -1.06, -0.36), 0, 38, 0, 0) | _PROPPED | pose(jaw=(0, 14, 0))
    heaved = body((0, -1.02, -0.38), 2, 35, 2, -8) | pose(jaw=(0, 22, 0))
    return keyed(
        RIG,
        "kneel",
        {
            1: READY,
            7: body((-0.15, -0.26, -0.25), 10, -12, 7, -24)
            | hammer((-2.7, 2.7, 0.3), -46, 14)
            | fist(2.9, 3.2, 0.5)
            | pose(jaw=(0, 28, 0)),
            16: body((0.1, -0.62, -0.35), 12, 6, -12, -8),
            24: body((0, -1.06, -0.34), 2, 24, -3)
            | hammer((-2.4, 1.5, 0.6), -34, 10)
            | fist(2.4, 1.6, 0.9)
            | pose(tremor=0),
            29: body((0, -1.09, -0.34), 0, 42, 2, 18) | _PROPPED | pose(tremor=3),
            40: slumped | pose(tremor=0),
            62: heaved,
            84: slumped,
            106: heaved,
            126: slumped,
            138: body((-0.2, -0.96, -0.32), -8, 34, 6, -8) | _PROPPED | pose(tremor=2),
            152: body((0.15, -0.7, -0.05), -10, 30, -4, -6) | fist(1.7, 1.5, 1.4),
            166: body((0, -0.16, -0.05), -8, 4, 0, -6) | hammer((-2.2, 2.1, 0.5), -26, -12),
            178: STANDING,
        },
        [
            Step("foot_l", 5, 17, _KNEES["foot_l"], 0.35),
            Step("foot_r", 14, 24, _KNEES["foot_r"], 0.15),
            Step("foot_l", 130, 144, LEFT, 0.25),
            Step("foot_r", 148, 162, RIGHT, 0.25),
        ],
    )


def _death() -> Clip:
    """It drops to its knees at once, as it is most often there already, and falls away."""
    clutching = hammer((-2.9, 2.0, -0.2), -56, 4) | fist(2.9, 4.0, 1.2, -20) | pose(jaw=(0, 34, 0))
    fallen = hammer((-3.7, 0.85, -1.6), -70, 15, -86) | fist(3.9, 0.9, -2.2)
    return keyed(
        RIG,
        "death",
        {
            1: READY | body((0, -0.45, -0.2), 0, 6),
            10: body((0, -0.72, -0.3), 8, -14, 5, -26) | pose(tremor=2),
            18: body((0, -1.06, -0.3), 0, -8, -3, -16) | clutching | pose(tremor=3),
            44: body((0, -1.02, -0.25), -8, -22, 6, -38)
            | plus(clutching, hand_l=(-0.3, 0.7, -0.4))
            | pose(tremor=6),
            60: body((0, -1.06, -0.25), 0, 6, 0, 16)
            | _PROPPED
            | fist(2.2, 1.1, 0.4)
            | pose(jaw=(0, 16, 0), tremor=0),
            72: body((0, -1.06, -0.4), 3, -26, -2, 20)
            | hammer((-2.8, 1.7, -0.3), -60, 6, -20)
            | fist(2.8, 2.0, 0),
            80: body((0, -1.14, -0.6), 6, -92, -4, -30) | fallen,
            84: body((0, -1.1, -0.6), 6, -85, -3, -20),
            90: body((0, -1.15, -0.6), 6, -93, -4, -36) | pose(jaw=(0, 26, 0)),
            100: fallen,
        },
        [
            Step("foot_l", 2, 14, _KNEES["foot_l"], 0.2),
            Step("foot_r", 6, 18, _KNEES["foot_r"], 0.15),
        ],
    )


def clips() -> list[Clip]:
    return [_flinch(), _stagger(), _kneel(), _death()]
