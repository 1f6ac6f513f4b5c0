"""The solids that the kit is carved from."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from art.places.mesh import Array, Material, Mesh, Point, Random, unit
from art.places.palette import WALL

# Worn edges are paler than faces, so bevels read even in shadow.
EDGE_WEAR = 1.28


class Box(NamedTuple):
    x: tuple[float, float]
    y: tuple[float, float]
    z: tuple[float, float]

    @property
    def low(self) -> Point:
        return self.x[0], self.y[0], self.z[0]

    @property
    def high(self) -> Point:
        return self.x[1], self.y[1], self.z[1]


def loft(
    rings: Sequence[Array], colour: Array, material: Material = Material.STONE, caps: bool = True
) -> Mesh:
    """Skins rings that run anticlockwise when seen from beyond the last one."""
    mesh = Mesh()
    for low, high in itertools.pairwise(rings):
        for i in range(len(low)):
            quad = np.array([low[i - 1], low[i], high[i], high[i - 1]])
            distinct = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1) > 1e-6
            mesh.face(quad[distinct], colour, material)
    for ring in (rings[0][::-1], rings[-1]) if caps else ():
        if np.ptp(ring, axis=0).max() > 1e-6:
            mesh.face(ring, colour, material)
    return mesh


def circle(radius: float, height: float, sides: int) -> Array:
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    return np.column_stack([radius * np.sin(angles), [height] * sides, radius * np.cos(angles)])


def lathe(
    profile: Sequence[tuple[float, float]],
    sides: int,
    colour: Array,
    material: Material = Material.STONE,
    caps: bool = True,
) -> Mesh:
    """Spins (radius, height) pairs about Y."""
    return loft([circle(radius, y, sides) for radius, y in profile], colour, material, caps)


def tube(
    path: ArrayLike, radii: Sequence[float], sides: int, colour: Array, material: Material
) -> Mesh:
    points = np.asarray(path, dtype=float)
    across = np.array([0.93, 0.02, 0.37])
    rings = []
    for point, along, radius in zip(points, unit(np.gradient(points, axis=0)), radii, strict=True):
        across = unit(across - along * (across @ along))
        frame = np.array([across, along, np.cross(across, along)])
        rings.append(point + circle(radius, 0, sides) @ frame)
    return loft(rings, colour, material)


def box(low: Point, high: Point, colour: Array, material: Material = Material.STONE) -> Mesh:
    plan = [(low[0], low[2]), (low[0], high[2]), (high[0], high[2]), (high[0], low[2])]
    rings = [np.array([(x, y, z) for x, z in plan]) for y in (low[1], high[1])]
    return loft(rings, colour, material)


def prism(
    outline: ArrayLike,
    axis: int,
    ends: tuple[float, float],
    colour: Array,
    material: Material = Material.STONE,
) -> Mesh:
    """Draws a convex 2D outline out along an axis, whichever way round it runs."""
    low, high = (np.insert(np.asarray(outline, float), axis, end, axis=1) for end in ends)
    spokes = low - low.mean(axis=0)
    way = 1 if np.cross(spokes[0], spokes[1]) @ (high[0] - low[0]) > 0 else -1
    return loft([low[::way], high[::way]], colour, material)


def solids(*boxes: Box) -> Mesh:
    return Mesh().add(*(box(each.low, each.high, WALL) for each in boxes))


def block(
    rng: Random, low: Point, high: Point, colour: Array, bevel: float = 0.045, wobble: float = 0.012
) -> Mesh:
    """A box with uneven bevels and the odd chipped corner. Its underside is left plain."""
    centre, half = np.add(low, high) / 2, np.subtract(high, low) / 2
    # Each corner splits in three: row k is the point that stays on the face across axis k.
    split = {}
    for signs in itertools.product((-1, 1), repeat=3):
        wear = bevel * (rng.uniform(1.8, 2.8) if rng.random() < 0.16 else rng.uniform(0.7, 1.2))
        pull = np.minimum(wear, half * 0.6) * (1 - np.eye(3))
        if signs[1] < 0:
            pull[:, 1] = 0
        split[signs] = (half - pull + rng.uniform(-wobble, wobble, 3)) * signs

    mesh = Mesh()

    def outward(points: list[Array], shade: float) -> None:
        corners = np.array(points)
        if np.cross(corners[1] - corners[0], corners[2] - corners[0]) @ corners.mean(axis=0) < 0:
            corners = corners[::-1]
        mesh.face(corners + centre, colour * shade)

    around = [(-1, -1), (-1, 1), (1, 1), (1, -1)]
    outward([split[x, 1, z][1] for x, z in around], 1.04)
    outward([split[x, -1, z][0] for x, z in around], 0.9)
    for x, z in around:
        top, foot = split[x, 1, z], split[x, -1, z]
        outward(list(top), EDGE_WEAR)
        outward([top[0], top[2], foot[2], foot[0]], EDGE_WEAR)
    for side in (-1, 1):
        outward([split[side, y, z][0] for y, z in around], 1)
        outward([split[x, y, side][2] for x, y in around], 1)
        near, far = split[side, 1, -1], split[side, 1, 1]
        outward([near[0], near[1], far[1], far[0]], EDGE_WEAR)
        near, far = split[-1, 1, side], split[1, 1, side]
        outward([near[2], near[1], far[1], far[2]], EDGE_WEAR)
    return mesh


def boulder(rng: Random, size: ArrayLike, colour: Array, sides: int = 5) -> Mesh:
    """An angular rock of the given half-extents, sunk a little below y=0."""
    rings = [
        (circle(radius, y, sides) + rng.uniform(-0.17, 0.17, (sides, 3))) * np.asarray(size)
        for radius, y in ((1.15, -0.25), (0.72, 0.95))
    ]
    mesh = loft(rings, colour, caps=False)
    mesh.face(rings[-1], colour * 1.12)
    return mesh
