"""A skeleton of any shape. At rest every joint has the model's own axes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..characters.modelling.part import Part
from ..characters.space import Array, Triple, smoothstep, unit


@dataclass(frozen=True)
class Limb:
    """Two bones that bend to put `end` where a pose asks."""

    upper: str
    lower: str
    end: str
    bulge: Triple
    """The way that the knee or elbow points."""
    toe: Triple | None = None
    """For a leg, the point on the ground that its foot rolls over, from `end`."""
    collar: str | None = None
    """A shoulder that turns a little with the limb."""
    cap: str | None = None
    """Armour on the collar, which lifts out of the limb's way."""
    hock: str | None = None
    """A third bone, between `lower` and `end`."""
    grip: str | None = None
    """A child of `end` that holds a weapon. A pose turns it, and the hand follows."""


@dataclass(frozen=True)
class Dangler:
    """A joint that trails behind the motion on a spring."""

    tip: Triple
    stiffness: float
    droop: float = 0
    """How far it hangs straight down instead of following its parent, from 0 to 1."""


@dataclass(frozen=True)
class Rig:
    joints: Mapping[str, tuple[str | None, Triple]]
    """Each one's parent, which comes before it, and its place in the model."""
    limbs: list[Limb]
    danglers: Mapping[str, Dangler]

    def parent(self, joint: str) -> str | None:
        return self.joints[joint][0]

    def rest(self, joint: str) -> Array:
        return np.array(self.joints[joint][1], dtype=float)

    def offset(self, joint: str) -> Array:
        parent = self.parent(joint)
        return self.rest(joint) - (self.rest(parent) if parent else 0)

    def bind(self, part: Part, *chain: str, blend: float = 0.1) -> Part:
        """Each joint of `chain` takes over from the one before, within `blend` of its pivot."""
        names = list(self.joints)
        weights = np.zeros((len(part.points), len(names)))
        weights[:, names.index(chain[0])] = 1
        for before, joint in pairwise(chain):
            onwards = unit(self.rest(joint) - self.rest(before))
            past = smoothstep(-blend, blend, (part.points - self.rest(joint)) @ onwards)
            weights[:, names.index(joint)] = weights[:, names.index(before)] * past
            weights[:, names.index(before)] *= 1 - past
        return replace(part, weights=weights)

    def fix(self, part: Part, joint: str) -> Part:
        """For a rigid part modelled about its joint."""
        return self.bind(part.moved(self.rest(joint)), joint)

    def mirror(self, part: Part) -> Part:
        """A bound part on the other side of the body, following the other side's joints."""
        names = list(self.joints)
        twins = [names.index(_twin(name) if self.rest(name)[0] else name) for name in names]
        shape = Part.of(part.points, part.faces, part.paints).mirrored()
        return replace(shape, weights=part.weights[:, twins])


def both_sides(joints: Mapping[str, tuple[str, Triple]]) -> dict[str, tuple[str, Triple]]:
    """Left joints, whose names end in `l`, and their twins on the right."""
    right = {
        _twin(name): (_twin(parent) if parent in joints else parent, (-x, y, z))
        for name, (parent, (x, y, z)) in joints.items()
    }
    return {**joints, **right}


def _twin(joint: str) -> str:
    return joint[:-1] + ("r" if joint.endswith("l") else "l")
