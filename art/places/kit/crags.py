"""The rock that the fortress stands on."""

import numpy as np
from scipy.spatial import ConvexHull

from art.places import palette
from art.places.assembly import Assembly, shared
from art.places.kit.mountains import VALLEY
from art.places.kit.plants import grove
from art.places.mesh import Material, Mesh, Random, mix
from art.places.noise import noise
from art.places.shapes import circle, loft


def _tinted(faces: Mesh) -> Mesh:
    """Turf where it is level, and banded stone elsewhere."""
    mesh = Mesh()
    for face in faces.faces:
        points = face.points
        bands = 1 + 0.3 * noise(points * (0.3, 1, 0.3), 2.5)[:, None]
        colour = palette.TURF * 0.8 if face.normal()[1] > 0.9 else palette.CLIFF
        mesh.face(points, colour * bands * mix(1, 0.55, -points[:, 1:2] / 40), Material.ROCK)
    return mesh


def _column(rng: Random, radius: float, top: float, sides: int = 6) -> Mesh:
    plan = circle(radius, 0, sides) * rng.uniform(0.8, 1.15, (sides, 1))
    ledge = top - rng.uniform(4, 11)
    levels = (
        (VALLEY - 25, 1.7),
        (ledge - 22, 1.15),
        (ledge - 1, 1.2),
        (ledge, 1),
        (top - 0.9, 1.03),
    )
    rings = [plan * spread + (0, y, 0) + rng.normal(0, 0.22, plan.shape) for y, spread in levels]
    return loft([*rings, plan * 0.84 + (0, top, 0)], palette.CLIFF)


@shared(is_weathered=False)
def crag(rng: Random) -> Mesh:
    """A stack of rock columns that rises from the valley to a flat top, 10 m in radius, at y=0."""
    mesh = _column(rng, 11, 0, 9)
    for count, reach, radius, tops in ((9, 9.5, 3.4, (-9, -0.5)), (8, 14, 5, (-38, -13))):
        for at in circle(reach, 0, count):
            column = _column(rng, radius * rng.uniform(0.75, 1.2), rng.uniform(*tops))
            mesh.add(column.placed(at + rng.normal(0, 0.8, 3) * (1, 0, 1), rng.uniform(0, 360)))
    return _tinted(mesh)


def outcrop(rng: Random, radius: float, trees: int = 0) -> Assembly:
    """With trees, it has tors too. Without, it is level enough to build on."""
    land = Assembly().put(crag(rng), yaw=rng.uniform(0, 360), scale=(radius / 10, 1, radius / 10))
    for x, z in rng.uniform(-0.55, 0.55, (trees // 2, 2)) * radius:
        land.put(
            rock(rng),
            (x, -0.5, z),
            rng.uniform(0, 360),
            rng.uniform((1.5, 0.7, 1.5), (2.4, 2, 2.4)),
        )
    return land.put(grove(rng, radius, trees))


@shared(3, is_weathered=False)
def rock(rng: Random) -> Mesh:
    """About two metres in radius and three high."""
    points = np.concatenate(
        [
            circle(radius, y, sides) + rng.normal(0, 0.2, (sides, 3))
            for radius, y, sides in ((1.7, -1.5, 6), (2.1, 0.4, 7), (1.7, 2.2, 6), (1, 3, 5))
        ]
    )
    hull, mesh = ConvexHull(points), Mesh()
    for corners, plane in zip(points[hull.simplices], hull.equations, strict=True):
        is_outward = np.cross(corners[1] - corners[0], corners[2] - corners[0]) @ plane[:3] > 0
        mesh.face(corners if is_outward else corners[::-1], palette.CLIFF)
    return _tinted(mesh)
