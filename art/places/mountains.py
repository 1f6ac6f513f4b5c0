"""The ring of mountains that closes the horizon."""

import itertools

import numpy as np

from art.places import palette
from art.places.mesh import Array, Material, Mesh, Random, kept_corners, mix, unit
from art.places.noise import noise
from art.places.shapes import lathe

VALLEY = -42.0

_RINGS = (150, 195, 230, 258, 280, 300, 320, 345, 385)
# Bearing in degrees from +Z toward +X, distance, summit height.
_PEAKS = (
    (-16, 320, 76), (-31, 345, 22), (-44, 320, 52), (-58, 320, 40), (-74, 300, 56),
    (-95, 320, 38), (-115, 300, 48), (-138, 320, 32), (-160, 300, 50), (178, 320, 76),
    (156, 300, 52), (135, 300, 84), (112, 300, 100), (88, 300, 88), (66, 300, 108),
    (42, 300, 88), (22, 300, 84), (13, 280, 66), (3, 320, 62),
    (-174, 280, 44),
    (-50, 195, 6), (-86, 195, 10), (-128, 195, 4), (-172, 195, 14), (150, 195, 20), (-4, 195, 14),
)  # fmt: skip


def mountains(rng: Random) -> Mesh:
    # Columns crowd together toward +Z, where the duel's camera looks.
    even = np.linspace(-np.pi, np.pi, 140, endpoint=False)
    bearings = even - 0.35 * np.sin(even) + rng.uniform(-0.008, 0.008, (len(_RINGS), len(even)))
    distances = np.array(_RINGS)[:, None] + rng.uniform(-6, 6, bearings.shape)
    grid = _ground(bearings, distances)
    grid[..., 1] = _height(grid)
    grid[0, :, 1] = VALLEY - 1

    mesh = lathe([(170, VALLEY), (0, VALLEY)], 12, palette.PINE, Material.MATTE, caps=False)
    for (near, far), i in itertools.product(itertools.pairwise(grid), range(len(even))):
        quad = np.array([near[i - 1], far[i - 1], far[i], near[i]])
        # Split along the higher diagonal, which keeps ridges sharp.
        if quad[1::2, 1].sum() > quad[::2, 1].sum():
            quad = np.roll(quad, 1, axis=0)
        for points in (quad[:3], quad[[0, 2, 3]]):
            mesh.add(_slope(points))
    return mesh


def _ground(bearing: Array, distance: Array) -> Array:
    return np.stack([np.sin(bearing) * distance, 0 * distance, np.cos(bearing) * distance], -1)


def _height(points: Array) -> Array:
    # The land rises outward, so that no pass between peaks shows the end of the world.
    height = np.interp(np.linalg.norm(points, axis=-1), (230, 380), (VALLEY, 9))
    for bearing, distance, summit in _PEAKS:
        offset = points - _ground(np.radians(bearing), np.array(distance))
        around = np.arctan2(offset[..., 0], offset[..., 2]) + bearing
        spurs = 0.7 + 0.65 * np.abs(np.sin(around * 2.5))
        height = np.maximum(
            height, summit + 6 - 2.9 * (np.linalg.norm(offset, axis=-1) * spurs) ** 0.77
        )
    return height + 14 * (0.3 - np.abs(noise(points, 34))) + 4 * noise(points, 11)


def _slope(triangle: Array) -> Mesh:
    """Forest, then rock, then snow. Each facet has its own snow line, lower if it is gentler."""
    level = unit(np.cross(triangle[1] - triangle[0], triangle[2] - triangle[0]))[1]
    snow_line = max(45 - 60 * (level - 0.65), 22) + 16 * noise(triangle, 9)
    depth = triangle[:, 1] - snow_line
    mesh = Mesh()
    for side in (-1, 1):
        points = np.array(list(kept_corners(triangle, depth * side)))
        if len(points):
            rock = mix(palette.PINE, palette.CRAG, (points[:, 1:2] + 15) / 45)
            mesh.face(points, palette.SNOW if side > 0 else rock, Material.MATTE)
    return mesh
