"""The one skeleton that every humanoid shares. Limbs run down their joint's -Y."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .space import Frame, Triple, turn

UPPER_ARM = 0.28
FOREARM = 0.27
THIGH = 0.40
SHIN = 0.38
ANKLE_HEIGHT = 0.11
BALL_AHEAD = 0.14
HEEL_BEHIND = 0.09

SIDES = {"l": 1, "r": -1}


@dataclass(frozen=True)
class Joint:
    parent: str | None
    local: Frame


def _joint(parent: str | None, offset: Triple, pitch: float = 0, roll: float = 0) -> Joint:
    return Joint(parent, Frame(np.array(offset, dtype=float), turn(0, pitch, roll)))


def _arm(side: str) -> dict[str, Joint]:
    out = SIDES[side]
    return {
        f"shoulder_{side}": _joint("chest", (0.08 * out, 0.21, -0.01)),
        f"upper_arm_{side}": _joint(f"shoulder_{side}", (0.195 * out, -0.01, 0), roll=32 * out),
        f"forearm_{side}": _joint(f"upper_arm_{side}", (0, -UPPER_ARM, 0)),
        f"hand_{side}": _joint(f"forearm_{side}", (0, -FOREARM, 0)),
        # The hilt lies slantwise in the palm, so a cut can extend without breaking the wrist.
        f"grip_{side}": _joint(f"hand_{side}", (0, -0.095, 0.01), pitch=34),
    }


def _leg(side: str) -> dict[str, Joint]:
    return {
        f"thigh_{side}": _joint("hips", (0.125 * SIDES[side], -0.04, 0)),
        f"shin_{side}": _joint(f"thigh_{side}", (0, -THIGH, 0)),
        f"foot_{side}": _joint(f"shin_{side}", (0, -SHIN, 0)),
        f"toe_{side}": _joint(f"foot_{side}", (0, -ANKLE_HEIGHT, BALL_AHEAD)),
    }


_CASTING_HAND = {
    "fingers_l": _joint("grip_l", (0.037, -0.044, 0)),
    "fingertips_l": _joint("fingers_l", (-0.05, -0.013, 0)),
    "thumb_l": _joint("grip_l", (0, 0.05, 0.055)),
}
# No clip moves these. They are for spring bones.
PLUME = {
    "plume_1": _joint("head", (0, 0.32, -0.03)),
    "plume_2": _joint("plume_1", (0, 0.01, -0.13)),
    "plume_3": _joint("plume_2", (0, -0.09, -0.1)),
}
# A model has these only if its mesh follows them, so that a crowd does not pay for them.
EXTRAS = {
    "bowstring": _joint("grip_l", (-0.03, 0.22, 0.1)),
    # Its tail, where it stands in the quiver. It points along +Z.
    "arrow": Joint("chest", Frame(np.array([-0.27, 0.5, -0.24]), turn(90, 62))),
    **PLUME,
}
# Where an arrow crosses the bow, in the frame of `grip_l`.
ARROW_REST = (-0.03, 0, 0.1)

# Parents come before their children.
JOINTS = {
    "root": _joint(None, (0, 0, 0)),
    "hips": _joint("root", (0, ANKLE_HEIGHT + SHIN + THIGH + 0.04, 0)),
    "spine": _joint("hips", (0, 0.10, 0)),
    "chest": _joint("spine", (0, 0.14, 0)),
    "neck": _joint("chest", (0, 0.28, 0)),
    "head": _joint("neck", (0, 0.07, 0.01)),
    **_arm("l"),
    **_arm("r"),
    **_leg("l"),
    **_leg("r"),
    **_CASTING_HAND,
    **EXTRAS,
}
INDEX = {name: index for index, name in enumerate(JOINTS)}


def rest_pose(local: Callable[[str], Frame]) -> dict[str, Frame]:
    world: dict[str, Frame] = {}
    for name, joint in JOINTS.items():
        world[name] = world[joint.parent].then(local(name)) if joint.parent else local(name)
    return world


REST = rest_pose(lambda name: JOINTS[name].local)


def opposite(name: str) -> str:
    """The same joint on the other side of the body, or itself if it has no twin."""
    stem, _, side = name.rpartition("_")
    twin = f"{stem}_{'r' if side == 'l' else 'l'}"
    return twin if side in SIDES and twin in JOINTS else name
