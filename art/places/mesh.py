"""Flat-shaded, vertex-coloured polygons: the one form that every piece of the kit takes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]
Random = np.random.Generator
Point = tuple[float, float, float]
UP: Point = (0.0, 1.0, 0.0)


class Material(Enum):
    STONE = "stone"
    ROCK = "rock"
    ASHLAR = "ashlar"
    SLATES = "slates"
    MATTE = "matte"
    METAL = "metal"
    CLOTH = "cloth"
    LEAF = "leaf"
    EMBER = "ember"
    WINDOW = "window"
    FLAME = "flame"
    GLASS = "glass"


@dataclass
class Face:
    points: Array
    """Corners, anticlockwise from outside."""
    colours: Array
    """Linear RGB at each corner."""
    material: Material
    normals: Array | None = None
    """Shading normals at each corner, where the face should not look flat."""
    alphas: Array | float = 1.0
    """How freely each corner sways in the wind."""

    def normal(self) -> Array:
        spokes = self.points - self.points[0]
        products = spokes[:-1].T @ spokes[1:]
        return unit((products - products.T)[[1, 2, 0], [2, 0, 1]])

    def triangles(self) -> list[tuple[int, int, int]]:
        """A fan from the most reflex corner, which also covers outlines with one dent."""
        count = len(self.points)
        hub = 0
        if count > 4:
            edges = np.roll(self.points, -1, axis=0) - self.points
            hub = int(np.argmin(np.cross(np.roll(edges, 1, axis=0), edges) @ self.normal()))
        return [(hub, (hub + i) % count, (hub + i + 1) % count) for i in range(1, count - 1)]


@dataclass
class Mesh:
    faces: list[Face] = field(default_factory=list)

    def face(
        self,
        points: ArrayLike,
        colour: ArrayLike,
        material: Material = Material.STONE,
        normals: ArrayLike | None = None,
    ) -> None:
        """Adds a polygon. `colour` and `normals` hold one value, or one for each corner."""
        corners = np.array(points, dtype=float)
        shading = None if normals is None else np.zeros_like(corners) + np.asarray(normals)
        colours = np.zeros_like(corners) + np.asarray(colour)
        self.faces.append(Face(corners, colours, material, shading))

    def add(self, *others: "Mesh") -> Self:
        for other in others:
            self.faces += other.faces
        return self

    def placed(
        self, at: ArrayLike = (0, 0, 0), yaw: float = 0, pitch: float = 0, roll: float = 0
    ) -> "Mesh":
        """A copy turned by degrees about Z (roll), X (pitch) and Y (yaw), then moved."""
        return self.moved(frame(at, yaw, pitch, roll))

    def moved(self, where: Array) -> "Mesh":
        linear, offset = where[:3, :3].T, where[:3, 3]
        turn = unit(linear)
        return Mesh(
            [
                replace(
                    face,
                    points=face.points @ linear + offset,
                    normals=None if face.normals is None else face.normals @ turn,
                )
                for face in self.faces
            ]
        )

    def warped(self, warp: Callable[[Array], Array]) -> "Mesh":
        return Mesh([replace(face, points=warp(face.points)) for face in self.faces])

    def with_alphas(self, alpha: Callable[[Array], Array]) -> "Mesh":
        return Mesh([replace(face, alphas=alpha(face.points)) for face in self.faces])

    def triangles(self) -> NDArray[np.uint32]:
        """Rows of indices into the faces' corners laid end to end."""
        rows: list[list[int]] = []
        start = 0
        for face in self.faces:
            rows += [[start + corner for corner in triangle] for triangle in face.triangles()]
            start += len(face.points)
        return np.array(rows, dtype=np.uint32)

    def two_sided(self) -> "Mesh":
        """Adds back faces that keep the front's shading normals, so leaves look lit through."""
        backs = [
            Face(
                face.points[::-1],
                face.colours[::-1],
                face.material,
                None if face.normals is None else face.normals[::-1],
                np.flip(face.alphas),
            )
            for face in self.faces
        ]
        return Mesh(self.faces + backs)


def frame(
    at: ArrayLike, yaw: float = 0, pitch: float = 0, roll: float = 0, scale: ArrayLike = 1
) -> Array:
    """The 4x4 matrix that scales, turns as `Mesh.placed` does, and moves."""
    matrix = np.eye(4)
    turn = _rotation(2, 0, yaw) @ _rotation(1, 2, pitch) @ _rotation(0, 1, roll)
    matrix[:3, :3], matrix[:3, 3] = turn * np.asarray(scale), at
    return matrix


def unit(vectors: ArrayLike) -> Array:
    values = np.asarray(vectors, dtype=float)
    return values / np.maximum(np.linalg.norm(values, axis=-1, keepdims=True), 1e-12)


def mix(start: ArrayLike, end: ArrayLike, amount: ArrayLike) -> Array:
    share = np.clip(np.asarray(amount, dtype=float), 0, 1)
    return np.asarray(start) * (1 - share) + np.asarray(end) * share


def kept_corners(polygon: Array, values: Array) -> Iterator[Array]:
    """Outlines the part of a polygon where a value given at each corner is not negative."""
    for i in range(len(polygon)):
        before, after = values[i - 1], values[i]
        if before * after < 0:
            yield mix(polygon[i - 1], polygon[i], before / (before - after))
        if after >= 0:
            yield polygon[i]


def _rotation(source: int, target: int, degrees: float) -> Array:
    """Turns the `source` axis toward the `target` axis."""
    matrix = np.eye(3)
    matrix[source, source] = matrix[target, target] = np.cos(np.radians(degrees))
    matrix[target, source] = np.sin(np.radians(degrees))
    matrix[source, target] = -matrix[target, source]
    return matrix
