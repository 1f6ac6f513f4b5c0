"""The fortress's colours: banners, flags and a carpet."""

import itertools
from collections.abc import Sequence

import numpy as np

from art.places import palette
from art.places.assembly import shared
from art.places.mesh import Array, Material, Mesh, Point, Random, unit
from art.places.noise import noise
from art.places.shapes import lathe, tube


@shared(2, is_weathered=False)
def banner(rng: Random, width: float = 1.4, length: float = 3.4) -> Mesh:
    """A torn standard bearing a sword, hanging from a pole at the origin."""
    phase = rng.uniform(0, 6)
    columns = np.array([-0.5, -0.43, -0.38, -0.19, 0, 0.19, 0.38, 0.43, 0.5])
    hems = 1 - 0.2 * (1 - np.abs(columns) * 2) + rng.uniform(-0.05, 0.02, len(columns))

    def drape(across: float, down: float, lift: float = 0.0) -> Array:
        fold = np.sin(across * 13 + down * 2.5 + phase) * (0.015 + 0.07 * down**2)
        return np.array([across * width + 0.1 * down**2, -down * length, fold + lift])

    def shading(across: float, down: float) -> Array:
        return unit((-np.cos(across * 13 + down * 2.5 + phase) * (0.25 + 0.5 * down), 0.1, 1))

    cloth = Mesh()
    for i in range(len(columns) - 1):
        colour = palette.GOLD if i in (1, 6) else palette.BANNER
        for upper, lower in itertools.pairwise(np.linspace(0, 1, 7)):
            corners = ((i, upper), (i, lower), (i + 1, lower), (i + 1, upper))
            grid = [(columns[j], share * hems[j]) for j, share in corners]
            colours = [colour * (1.1 - 0.5 * down) for _, down in grid]
            cloth.face(
                [drape(*at) for at in grid], colours, Material.CLOTH, [shading(*at) for at in grid]
            )
    for part in (
        [(-0.06, 0.27), (-0.05, 0.58), (0, 0.67), (0.05, 0.58), (0.06, 0.27)],
        [(0, 0.22), (-0.26, 0.245), (-0.28, 0.3), (0, 0.265), (0.28, 0.3), (0.26, 0.245)],
        [(-0.028, 0.13), (-0.028, 0.23), (0.028, 0.23), (0.028, 0.13)],
        [(0, 0.08), (-0.07, 0.11), (0, 0.14), (0.07, 0.11)],
    ):
        points = [(across * width, -down * length, 0.06) for across, down in part]
        cloth.face(points, palette.GOLD, Material.CLOTH)
    # It hangs near a wall, so only its tail is free, and that not wholly.
    mesh = cloth.with_alphas(lambda points: 0.55 * (points[:, 1] / length) ** 2)
    pole = [(x * width, 0, 0) for x in (-0.72, -0.62, 0.62, 0.72)]
    return mesh.add(tube(pole, (0, 0.06, 0.06, 0), 5, palette.IRON, Material.METAL))


@shared(is_weathered=False)
def flag(rng: Random, height: float = 5.5) -> Mesh:
    """A swallow-tailed flag that streams along +X from a pole."""
    pole = [(0.08, 0), (0.05, height), (0.13, height + 0.15), (0, height + 0.7)]
    length, phase = 3.4, rng.uniform(0, 6)
    stripes = (-0.5, -0.36, -0.26, 0, 0.26, 0.36, 0.5)

    def stream(along: float, across: float) -> Point:
        x = along * length * (0.7 + 0.6 * abs(across))
        y = height - 0.75 + across * 1.3 * (1 - 0.45 * along) - 0.06 * x * x
        return x, y, 0.09 * x * np.sin(x * 3.4 + across + phase)

    cloth = Mesh()
    for i, (low, high) in enumerate(itertools.pairwise(stripes)):
        for near, far in itertools.pairwise(np.linspace(0, 1, 10)):
            points = np.array(
                [stream(near, low), stream(far, low), stream(far, high), stream(near, high)]
            )
            slopes = -0.3 * points[:, 0] * np.cos(points[:, 0] * 3.4 + phase)
            normals = unit([(slope, 0.1, 1) for slope in slopes])
            cloth.face(
                points, palette.GOLD if i in (1, 4) else palette.BANNER, Material.CLOTH, normals
            )
    mesh = cloth.with_alphas(lambda points: points[:, 0] / length)
    return mesh.add(lathe(pole, 5, palette.IRON, Material.METAL))


def carpet(rng: Random, half_width: float, path: Sequence[tuple[float, float]]) -> Mesh:
    """A frayed runner along +Z, through points given as (y, z)."""
    stripes = np.array([-1, -0.86, -0.78, -0.4, 0, 0.4, 0.78, 0.86, 1]) * half_width
    rows = np.array([[(x, y + 0.03, z - 0.03) for x in stripes] for y, z in path])
    rows[0, :, 2] -= rng.uniform(0, 0.9, len(stripes))
    rows[..., 0] += 0.07 * noise(rows * (0.2, 0, 1), 1.3)
    mesh = Mesh()
    for near, far in itertools.pairwise(rows):
        for i in range(len(stripes) - 1):
            points = np.array([near[i], far[i], far[i + 1], near[i + 1]])
            colour = palette.GOLD * 0.7 if i in (1, 6) else palette.BANNER * 0.7
            mesh.face(points, colour * (1 + 0.35 * noise(points, 1.1))[:, None], Material.ROCK)
    return mesh
