"""A sentry who has heard something, and one who has seen it."""

from ..motion.clip import Clip
from ..motion.keyed import keyed
from ..motion.pose import Pose, hold, reach_out
from .stances import READY, body

_WARY = READY | body((0, -0.1, 0), -18, -8, 10)


def _look_around() -> Clip:
    """The head snaps round first, and the chest follows it."""
    return keyed(
        "look_around",
        {
            1: _WARY,
            4: Pose(head=(-2, 3, 0)),
            10: Pose(head=(56, 0, -4)),
            17: body((0.04, -0.12, 0.02), -6, 28, 14, -5)
            | hold((-0.12, -0.42, 0.28), -8, 28, -8)
            | Pose(head=(68, 2, -6), free_hand=(0.2, -0.42, -0.02)),
            32: body((0.05, -0.13, 0.03), -4, 32, 17, -6) | Pose(head=(54, 6, -2)),
            42: Pose(head=(-54, 0, 4)),
            50: body((-0.04, -0.12, 0), -30, -44, 12, 5)
            | hold((-0.28, -0.42, 0.06), -66, 26, -8)
            | Pose(head=(-78, 0, 6), free_hand=(0.04, -0.4, 0.24)),
            66: body((-0.05, -0.13, 0.01), -32, -48, 15, 6) | Pose(head=(-62, 5, 2)),
            75: Pose(head=(2, -4, 0)),
            81: _WARY,
        },
    )


def _call_out() -> Clip:
    """He starts, throws up his weapon with a shout, and points."""
    pointing = (0, 0.15, 1), (-0.5, -1, 0)
    return keyed(
        "call_out",
        {
            1: READY,
            3: body((0, -0.04, -0.05), -18, -10, -8) | Pose(free_hand=(0.24, -0.32, 0.16)),
            8: body((0, -0.19, -0.03), -20, -18, 22)
            | hold((-0.24, -0.24, 0.28), -30, 50, -8)
            | Pose(free_hand=(0.14, -0.26, 0.2), poise=0, tremor=0),
            12: body((0, -0.04, 0), -10, 14, -16, -8)
            | hold((-0.24, 0.52, 0.1), -30, 84, 0)
            | Pose(head=(44, -30, 0), free_hand=(0.36, -0.3, -0.1), poise=0, tremor=2),
            22: body((0, -0.06, 0), -12, 18, -12, -6)
            | hold((-0.26, 0.48, 0.1), -34, 80, 0)
            | Pose(head=(56, -22, 0), free_hand=(0.32, -0.2, 0.06), tremor=1),
            26: body((0, -0.16, 0.07), -28, -44, 16)
            | reach_out((-0.04, 0.08, 0.53), *pointing, 0.7)
            | Pose(tremor=0),
            33: body((0, -0.14, 0.05), -26, -38, 12)
            | hold((-0.34, -0.1, 0.14), -50, 52, -8)
            | reach_out((-0.02, 0.04, 0.52), *pointing, 0.7),
            44: READY,
        },
    )


def clips() -> list[Clip]:
    return [_look_around(), _call_out()]
