"""A painted polygon mesh that can be moved, mirrored, skinned and joined to others."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..skeleton import INDEX, JOINTS, REST, opposite
from ..space import Array, Frame, Vector, turn
from .paint import Paint

Face = tuple[int, ...]
# From rest positions to each named joint's weight at those positions.
Weighting = Callable[[Array], dict[str, Array]]


@dataclass(frozen=True)
class Part:
    points: Array
    faces: list[Face]
    """Anticlockwise seen from outside."""
    paints: list[Paint]
    """One for each face."""
    weights: Array
    """One row for each point, one column for each joint."""

    @staticmethod
    def of(points: Array, faces: list[Face], paints: list[Paint]) -> "Part":
        return Part(points, faces, paints, np.zeros((len(points), len(JOINTS))))

    def moved(
        self, offset: Vector = (0, 0, 0), yaw: float = 0, pitch: float = 0, roll: float = 0
    ) -> "Part":
        """Turned about the origin, then offset."""
        frame = Frame(np.asarray(offset), turn(yaw, pitch, roll))
        return replace(self, points=frame.apply(self.points))

    def scaled(self, factor: float | Vector) -> "Part":
        return replace(self, points=self.points * np.asarray(factor))

    def mirrored(self) -> "Part":
        """The same part on the other side of the body, following the other side's joints."""
        return Part(
            self.points * (-1, 1, 1),
            [face[::-1] for face in self.faces],
            self.paints,
            self.weights[:, [INDEX[opposite(name)] for name in JOINTS]],
        )

    def paired(self) -> "Part":
        return join(self, self.mirrored())

    def placed_at(self, joint: str) -> "Part":
        """Carried from a joint's own frame into the rest pose."""
        return replace(self, points=REST[joint].apply(self.points))

    def weighted(self, weighting: Weighting) -> "Part":
        weights = np.zeros_like(self.weights)
        for joint, share in weighting(self.points).items():
            weights[:, INDEX[joint]] = share
        return replace(self, weights=weights)

    def following(self, **shares: float) -> "Part":
        """Every point takes the same share of each joint."""
        return self.weighted(lambda _: {joint: np.array(share) for joint, share in shares.items()})

    def fixed_to(self, joint: str) -> "Part":
        """For a rigid part modelled in a joint's own frame."""
        return self.placed_at(joint).following(**{joint: 1})

    def face_normals(self) -> Array:
        """Each as long as twice its face's area."""
        corners = (self.points[list(face)] for face in self.faces)
        return np.array([np.cross(loop, np.roll(loop, -1, 0)).sum(0) for loop in corners])


def join(*parts: Part) -> Part:
    faces: list[Face] = []
    start = 0
    for part in parts:
        faces += [tuple(start + index for index in face) for face in part.faces]
        start += len(part.points)
    return Part(
        np.concatenate([part.points for part in parts]),
        faces,
        [paint for part in parts for paint in part.paints],
        np.concatenate([part.weights for part in parts]),
    )
