"""Matches an attacker to a victim. Neither root moves until the attacker lets go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...motion.clip import Clip
from ...motion.contact import keyed_touching
from ...motion.keyed import Step
from ...motion.pose import Pose, hold, reach_out
from ...space import Frame, Triple, Z, turn
from ..stances import READY, body

# Twice a humanoid's radius, so that letting go does not push them apart.
SPACING = 0.96


@dataclass(frozen=True)
class Hook:
    offset: Triple
    """From the victim's `chest` to the middle of the fist that holds it."""
    yaw: float
    """The victim's, from the attacker's."""


COLLAR = Hook((0, 0.21, 0.22), yaw=180)
NAPE = Hook((0, 0.26, -0.2), yaw=0)

CLENCHED = reach_out((0, -0.04, 0.46), (-0.2, 0.2, 1), (-0.8, -0.6, 0))
HOLDING = READY | body((0, -0.11, 0.06), -26, -36, 10) | CLENCHED
# A victim's weapon hangs wide, clear of the arm that holds it.
DISARMED = hold((-0.36, -0.38, -0.06), -84, -6, -20)
# Its left hand claws at that arm.
CLAWING = reach_out((-0.13, -0.06, 0.32), (-0.7, 0.6, 0.3), (-0.4, -0.6, -0.2), 0.3)


def attacker(
    name: str,
    victim: Clip,
    hook: Hook,
    release: int,
    keys: Mapping[int, Pose],
    steps: Sequence[Step] = (),
) -> Clip:
    """The left grip is on the victim's hook up to and including the frame `release`."""
    if max(keys) != len(victim.frames):
        raise ValueError(f"{name} and {victim.name} differ in length")
    place = Frame(Z * SPACING, turn(hook.yaw))
    held = {
        frame: place.apply(joints["chest"].apply(np.array(hook.offset)))
        for frame, joints in enumerate(victim.frames[:release], start=1)
    }
    return keyed_touching(name, keys, {"grip_l": held}, steps)
