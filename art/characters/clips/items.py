"""Using what is carried. The left hand holds it, so these suit any weapon."""

from ..motion.clip import Clip
from ..motion.keyed import keyed
from ..motion.pose import Pose, hold, reach_out
from .stances import READY, body

_INWARD = (-1, 0, 0)


def _drink() -> Clip:
    lowered = hold((-0.31, -0.42, 0.1), -52, 14, -10)
    return keyed(
        "drink",
        {
            1: READY,
            5: body((0, -0.08, 0), -16, 4, 8)
            | reach_out((0.08, -0.46, 0.06), (0, -0.6, 0.8), _INWARD)
            | Pose(head=(10, 14, 0)),
            11: body((0, -0.07, 0), -18, -8, 3)
            | reach_out((0, -0.16, 0.36), (0, 0.1, 1), _INWARD)
            | lowered,
            17: body((0, -0.05, -0.01), -20, -12, -6)
            | reach_out((-0.13, 0.1, 0.37), (0, 1, 0.2), _INWARD)
            | Pose(head=(-4, -16, 0), elbow_l=(0.3, 0, 0)),
            22: body((0, -0.04, -0.02), -20, -12, -13)
            | reach_out((-0.13, 0.25, 0.35), (0, 0.85, -0.5), _INWARD)
            | Pose(head=(-4, -34, 0)),
            28: body((0, -0.04, -0.02), -20, -12, -15)
            | reach_out((-0.13, 0.3, 0.32), (0, 0.7, -0.7), _INWARD)
            | Pose(head=(-4, -39, 0)),
            34: body((0, -0.09, 0), -20, -8, 8)
            | reach_out((0.16, -0.26, 0.3), (0.2, -0.1, 1), _INWARD)
            | Pose(elbow_l=(0, 0, 0)),
            42: READY,
        },
    )


def clips() -> list[Clip]:
    return [_drink()]
