"""The hero's thrusts. The point stays on its line while the body coils and uncoils behind it."""

from ...motion.clip import Clip
from ...motion.keyed import Step, keyed
from ...motion.pose import Pose, hold
from ..stances import LEFT, READY, RIGHT, ahead, body
from .attacks import AFTER_FOREHAND

_COILED = (
    body((-0.03, -0.19, -0.1), -46, -68, 4)
    | hold((-0.22, -0.24, -0.1), 9, 5, -20, cant=20)
    | Pose(free_hand=(0.04, -0.16, 0.38))
)
_EXTENDED = (
    body((0.02, -0.27, 0.08), 26, 54, 20, 10)
    | hold((0.06, 0, 0.63), 2, 4, -20, cant=32)
    | Pose(free_hand=(0.24, -0.26, -0.3))
)
_WITHDRAWN = body((0, -0.14, 0), -4, 10, 10) | hold((-0.1, -0.34, 0.34), -12, 12, -10, cant=8)


def _thrust() -> Clip:
    return keyed(
        "thrust",
        {
            # It only ever follows the forehand cut, and draws back from where that ends.
            1: READY
            | AFTER_FOREHAND
            | body((0.02, -0.17, 0.01), 24, 60, 18)
            | hold((0.34, -0.3, 0.2), 67, -12, 50),
            4: body((0, -0.18, -0.04), -16, -8, 11)
            | hold((0.17, -0.28, 0.34), 52, -2, 14, cant=10),
            5: Pose(travel=0.02),
            7: _COILED | body((-0.02, -0.2, -0.07), -34, -72, 8) | Pose(travel=0.14),
            # The arm leads the shoulder, so that the elbow opens over three frames and not one.
            8: hold((-0.17, -0.29, 0.24), 8, 5, -20, cant=24),
            9: body((0, -0.23, -0.02), 6, -22, 14)
            | hold((-0.05, -0.2, 0.53), 6, 4, -20, cant=28)
            | Pose(travel=0.58, free_hand=(0.34, -0.28, 0)),
            10: _EXTENDED | Pose(travel=0.77),
            12: _EXTENDED | body((0.02, -0.3, 0.12), 30, 62, 24, 14) | Pose(travel=0.9),
            16: _EXTENDED,
            21: _WITHDRAWN,
            26: READY,
        },
        [
            Step("l", 5, 10, ahead(LEFT, 1.08), 0.13),
            Step("r", 7, 12, ahead(RIGHT, 0.56), 0.04),
            Step("r", 16, 21, ahead(RIGHT, 0.9), 0.06),
            Step("l", 21, 25, ahead(LEFT, 0.9), 0.04),
        ],
    )


def _lunge() -> Clip:
    """He flies behind the point and lands in a deep stride."""
    flying = _EXTENDED | body((0, -0.22, 0.14), 22, 44, 42, 8)
    return keyed(
        "lunge",
        {
            1: READY,
            5: _COILED | body((-0.03, -0.3, -0.1), -46, -70, 18),
            6: hold((-0.24, -0.28, -0.02), 9, 5, -20, cant=20),
            7: body((-0.02, -0.32, 0.02), -34, -66, 28)
            | hold((-0.19, -0.31, 0.25), 8, 5, -20, cant=24)
            | Pose(travel=0, free_hand=_COILED["free_hand"]),
            8: body((-0.01, -0.27, 0.04), -6, -20, 33, 4)
            | hold((-0.07, -0.18, 0.55), 5, 4, -20, cant=28)
            | Pose(free_hand=(0.34, -0.26, 0.04)),
            9: flying | Pose(travel=0.55),
            13: flying | Pose(travel=2.05),
            16: _EXTENDED | body((0.02, -0.33, 0.1), 30, 60, 26, 14) | Pose(travel=2.8),
            19: Pose(travel=3),
            21: _EXTENDED,
            27: _WITHDRAWN,
            32: READY,
        },
        [
            Step("l", 7, 16, ahead(LEFT, 3.24), 0.22),
            Step("r", 8, 17, ahead(RIGHT, 2.66), 0.2),
            Step("r", 21, 27, ahead(RIGHT, 3), 0.06),
            Step("l", 27, 32, ahead(LEFT, 3), 0.05),
        ],
    )


def _riposte() -> Clip:
    """Runs the foe through, twists the blade and tears it out sideways."""
    poised = (
        body((-0.03, -0.12, -0.1), -46, -72, -6, 6)
        | hold((-0.3, 0.22, -0.06), 12, -10, -130, cant=10)
        | Pose(free_hand=(0.02, -0.08, 0.42))
    )
    buried = _EXTENDED | hold((0.08, 0.02, 0.62), 2, 2, -90, cant=28)
    return keyed(
        "riposte",
        {
            1: READY,
            4: hold((-0.38, -0.08, 0.1), -8, 14, -75),
            7: poised | Pose(travel=0.02),
            9: poised | body((-0.02, -0.16, -0.07), -32, -76, 0, 6) | Pose(travel=0.12),
            10: hold((-0.28, 0.18, 0.24), 10, -9, -120, cant=15),
            11: body((0, -0.23, -0.02), 8, -12, 14)
            | hold((-0.11, 0.08, 0.53), 7, -7, -105, cant=22)
            | Pose(travel=0.48, free_hand=(0.34, -0.26, 0)),
            12: buried | Pose(travel=0.62, tremor=0),
            15: buried | body((0.02, -0.31, 0.14), 30, 62, 27, 14) | Pose(travel=0.7, tremor=1.5),
            21: buried | body((0.02, -0.29, 0.1), 22, 56, 20, 8) | Pose(tremor=0),
            23: body((0, -0.24, 0), -10, 0, 12) | hold((-0.3, -0.08, 0.48), -24, 2, -90),
            25: body((-0.03, -0.2, -0.05), -34, -52, 4)
            | hold((-0.58, -0.16, -0.04), -96, -12, -80)
            | Pose(free_hand=(0.3, -0.2, 0.26)),
            29: body((-0.03, -0.17, -0.04), -34, -48, 5)
            | hold((-0.54, -0.26, -0.06), -98, -18, -70),
            36: READY,
        },
        [
            Step("l", 7, 12, ahead(LEFT, 0.88), 0.13),
            Step("r", 10, 15, ahead(RIGHT, 0.4), 0.04),
            Step("r", 21, 26, ahead(RIGHT, 0.7), 0.06),
            Step("l", 29, 34, ahead(LEFT, 0.7), 0.04),
        ],
    )


def clips() -> list[Clip]:
    return [_thrust(), _lunge(), _riposte()]
