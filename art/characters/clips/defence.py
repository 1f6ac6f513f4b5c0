"""Guarding, parrying and changing weapons."""

from ..motion.clip import Clip
from ..motion.gait import breathing
from ..motion.keyed import Step, keyed
from ..motion.pose import Cut, Pose, hold
from .stances import LEFT, READY, RIGHT, ahead, body

# The left fist braces the back of the blade.
_GUARD = (
    READY
    | body((0, -0.14, -0.02), -10, -8, 10)
    | hold((-0.27, -0.1, 0.42), 84, 28, -66, grasp=1)
    | Pose(purchase=(0, 0.06, 0.56), head=(0, 10, 0), free_hand=(0.12, -0.2, 0.3))
)


def _guard_hit() -> Clip:
    return keyed(
        "guard_hit",
        {
            1: _GUARD,
            2: body((0, -0.17, -0.09), -12, -12, -4) | hold((-0.28, -0.05, 0.37), 88, 33, -70, 1),
            4: body((0, -0.22, -0.14), -14, -16, -8)
            | hold((-0.29, -0.04, 0.37), 90, 36, -76, 1)
            | Pose(head=(-8, 16, 0)),
            8: body((0, -0.17, -0.04), -10, -8, 13) | hold((-0.27, -0.12, 0.43), 83, 26, -68, 1),
            12: _GUARD,
        },
    )


def _parry() -> Clip:
    return keyed(
        "parry",
        {
            1: _GUARD,
            2: body((0.02, -0.18, 0), -4, 14, 14) | hold((0.12, -0.1, 0.44), 62, 34, -55, 0.5),
            4: body((-0.02, -0.13, 0.04), -26, -28, 0, 4)
            | hold((-0.26, 0.2, 0.48), -22, 54, -85)
            | Pose(free_hand=(0.3, -0.26, 0.06)),
            6: body((-0.03, -0.12, 0.02), -30, -42, -5, 6) | hold((-0.44, 0.22, 0.3), -62, 50, -70),
            9: body((-0.02, -0.12, 0.01), -28, -38, -2, 4) | hold((-0.42, 0.12, 0.3), -58, 50, -60),
            16: READY,
        },
    )


def guard_break() -> Clip:
    return keyed(
        "guard_break",
        {
            1: _GUARD,
            3: body((0, -0.1, -0.04), -10, -10, -18)
            | hold((-0.3, 0.24, 0.34), 10, 66, -70)
            | Pose(travel=-0.16, head=(0, 10, 0), free_hand=(0.3, 0.2, 0.3)),
            7: body((0, -0.08, 0), -8, -10, -34)
            | hold((-0.54, 0.26, -0.1), -104, 44, -40)
            | Pose(travel=-0.42, head=(0, -42, 0), free_hand=(0.48, 0.22, -0.1)),
            15: body((0.03, -0.2, 0), -4, 2, -24, -6)
            | hold((-0.58, -0.04, -0.14), -106, 12, -40)
            | Pose(travel=-0.7, head=(10, -30, -10), free_hand=(0.52, -0.04, -0.12)),
            24: body((-0.04, -0.27, 0), -12, -14, -14, 7)
            | hold((-0.52, -0.28, -0.06), -92, -18, -30)
            | Pose(head=(-14, -16, 14), free_hand=(0.46, -0.24, -0.06)),
            33: body((0.02, -0.28, -0.02), -10, -2, -4, -4)
            | hold((-0.48, -0.34, 0), -82, -22, -25)
            | Pose(head=(10, 18, -8), free_hand=(0.42, -0.3, 0)),
            39: body((0, -0.2, -0.02), -18, -12, 18) | Pose(head=(-8, 20, 0)),
            46: READY,
        },
        [
            Step("r", 1, 6, ahead(RIGHT, -0.4)),
            Step("l", 4, 11, ahead(LEFT, -0.7), 0.14),
            Step("r", 10, 16, ahead(RIGHT, -0.7)),
        ],
    )


def _switch_weapon() -> Clip:
    over = Cut(tilt=12)
    return keyed(
        "switch_weapon",
        {
            1: READY,
            4: Pose(chest=(-20, 0, -2)) | hold((-0.24, 0.1, 0.32), -30, 84, 0),
            7: Pose(chest=(-28, 2, -7), head=(-12, 10, -10))
            | over.at(104, 226, 0.36, (-0.08, 0, 0)),
            8: over.at(104, 228, 0.36, (-0.08, 0, 0)),
            11: Pose(chest=(-12, 6, -2)) | hold((-0.22, 0.12, 0.38), -26, 80, 0),
            14: Pose(chest=(-8, 8, 0)) | hold((-0.2, -0.42, 0.26), -34, 20, -8),
            16: READY,
        },
    )


def clips() -> list[Clip]:
    guard = breathing("guard", 40, _GUARD, depth=0.3)
    return [guard, _guard_hit(), _parry(), guard_break(), _switch_weapon()]
