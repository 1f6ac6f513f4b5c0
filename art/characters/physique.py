"""A humanoid's mesh, and how it departs from the shared skeleton and clips."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from .modelling.part import Part
from .motion.clip import Clip
from .skeleton import JOINTS, REST, rest_pose
from .space import Frame, Triple


@dataclass(frozen=True)
class Physique:
    body: Callable[[], Part]
    """Modelled on the shared skeleton."""
    clips: Callable[[], list[Clip]] = list
    """Saved in the model, where they take the place of the library's of the same names."""
    shifts: dict[str, Triple] = field(default_factory=dict)
    """Joints to move, with the mesh that follows them. Moving a leg's would make the feet slide."""

    def local(self, joint: str) -> Frame:
        shared = JOINTS[joint].local
        return Frame(shared.position + self.shifts.get(joint, 0), shared.rotation)

    def rest(self) -> dict[str, Frame]:
        return rest_pose(self.local)

    def mesh(self) -> Part:
        part, own = self.body(), self.rest()
        moves = np.array([own[name].position - REST[name].position for name in JOINTS])
        return replace(part, points=part.points + part.weights @ moves)
