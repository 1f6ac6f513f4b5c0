"""The ranges that close the horizon: a few peaks, turned and scaled many times."""

import numpy as np
from scipy.interpolate import LinearNDInterpolator
from scipy.spatial import Delaunay

from art.places import palette
from art.places.assembly import Assembly, shared
from art.places.mesh import Array, Material, Mesh, Random, kept_corners, mix, unit
from art.places.noise import noise
from art.places.shapes import circle, lathe

VALLEY = -95.0

_SAMPLES = 150
# Bearing in degrees from +Z toward +X, distance, and height above the valley. They are lowest
# toward -X, where the sun sets.
_PEAKS = (
    (14, 880, 330), (-14, 900, 320), (-36, 760, 235), (-58, 950, 215), (-80, 800, 170),
    (-100, 1000, 200), (-122, 780, 205), (-148, 850, 280), (-172, 680, 240), (160, 760, 300),
    (134, 760, 290), (108, 850, 360), (82, 760, 300), (58, 860, 360), (36, 1000, 370),
)  # fmt: skip


def mountains(rng: Random) -> Assembly:
    land = Assembly()
    land.put(_valley(rng))
    hills = [
        (turn + rng.uniform(-9, 9), rng.uniform(300, 430), rng.uniform(65, 115))
        for turn in range(0, 360, 30)
    ]
    rim = [(turn, 1400, rng.uniform(190, 250)) for turn in range(8, 360, 24)]
    for peaks, is_high, spread in ((_PEAKS, True, 1.25), (hills, False, 1.7), (rim, False, 2.6)):
        for bearing, distance, height in peaks:
            turn = np.radians(bearing)
            at = (np.sin(turn) * distance, VALLEY, np.cos(turn) * distance)
            scale = np.array([spread, 1, spread]) * height / 100
            land.put(_peak(rng, is_high), at, rng.uniform(0, 360), scale)
    return land


@shared(is_weathered=False)
def _valley(_: Random) -> Mesh:
    return lathe([(1700, VALLEY), (0, VALLEY)], 12, palette.PINE, Material.MATTE, caps=False)


@shared(2, is_weathered=False)
def _peak(rng: Random, is_high: bool) -> Mesh:
    """100 m high and 100 m in radius."""
    axis = np.linspace(-100, 100, _SAMPLES)
    ground = np.array([(x, 0, z) for x in axis for z in axis if np.hypot(x, z) <= 100])
    ground[:, 1] = _relief(ground, int(rng.integers(99)))
    kept, triangles = _facets(ground, 520 if is_high else 130)
    mesh = Mesh()
    for corners in kept[triangles]:
        is_upward = np.cross(corners[1] - corners[0], corners[2] - corners[0])[1] > 0
        mesh.add(_slope(corners if is_upward else corners[::-1], is_high))
    return mesh


def _relief(ground: Array, seed: int) -> Array:
    """Spurs run down from the summit, and lesser ridges branch from them."""
    bent = ground + 9 * np.column_stack([noise(ground, 34, seed + i) * (i != 1) for i in range(3)])
    distance = np.linalg.norm(bent, axis=1) / 100
    around = np.arctan2(bent[:, 0], bent[:, 2]) + seed
    spurs = 0.8 + 0.5 * np.abs(np.sin(around * 2.5 + 0.7 * np.sin(around * 2)))
    height = np.maximum(1 - (distance * spurs) ** 0.85, 0)
    for size, depth in ((38, 0.3), (17, 0.14), (8, 0.06)):
        height += (
            depth
            * (0.4 - np.abs(noise(bent, size, seed + size)))
            * np.minimum(distance * 3 + 0.3, 1)
        )
    height *= np.clip(4 - np.linalg.norm(ground, axis=1) / 25, 0, 1)
    return 102 * height / height.max() - 2


def _facets(ground: Array, count: int) -> tuple[Array, Array]:
    """About `count` of the points, those that matter most, and the triangles between them."""
    plan = ground[:, ::2]
    rim = [int(np.argmax(plan @ way[::2])) for way in circle(1, 0, 16)]
    chosen = [*rim, int(np.argmax(ground[:, 1]))]
    while True:
        net = Delaunay(plan[chosen])
        if len(chosen) >= count:
            return ground[chosen], net.simplices
        error = np.abs(LinearNDInterpolator(net, ground[chosen, 1], -2)(plan) - ground[:, 1])
        order = np.argsort(-error, kind="stable")
        _, worst = np.unique(net.find_simplex(plan[order]), return_index=True)
        chosen += order[np.sort(worst)[: 1 + len(chosen) // 6]].tolist()


def _slope(triangle: Array, has_snow: bool) -> Mesh:
    """Forest, then rock, then snow. Each facet has its own snow line, lower if it is gentler."""
    level = unit(np.cross(triangle[1] - triangle[0], triangle[2] - triangle[0]))[1]
    snow_line = 60 - 22 * (level - 0.62) + 9 * noise(triangle, 9)
    depth: Array = triangle[:, 1] - (np.maximum(snow_line, 42) if has_snow else 999)
    mesh = Mesh()
    for side in (-1, 1):
        points = np.array(list(kept_corners(triangle, depth * float(side))))
        if len(points):
            rock = mix(
                palette.PINE, palette.CRAG, (points[:, 1:2] - 10) / (30 if has_snow else 130)
            )
            mesh.face(points, palette.SNOW if side > 0 else rock, Material.MATTE)
    return mesh
