"""Everything beyond the walls: the crag, the valley, the mountains and the far towers."""

import itertools

import numpy as np

from art.places import palette
from art.places.masonry import spire
from art.places.mesh import Material, Mesh, Random, mix
from art.places.mountains import VALLEY, mountains
from art.places.noise import noise
from art.places.plants import pine
from art.places.shapes import box, circle, lathe, loft

_KEEP = (-52.0, 2.0, 106.0)


def landscape(rng: Random) -> Mesh:
    mesh = mountains(rng)
    mesh.add(_crag(rng, 28, -0.5).placed((0, 0, 5)))
    for x, top, z, radius, trees in (
        (_KEEP[0], _KEEP[1], _KEEP[2], 17, 0),
        (2, 7, 84, 9, 0),
        (-46, -4, 44, 8, 6),
        (-58, -4, -8, 10, 6),
        (-24, -3, -52, 9, 6),
        (30, -2, -48, 10, 5),
        (33, 1, 52, 11, 0),
    ):
        mesh.add(_crag(rng, radius, top).placed((x, 0, z)))
        for east, north in rng.uniform(-0.62, 0.62, (trees, 2)) * radius:
            mesh.add(pine(rng, rng.uniform(5, 9.5)).placed((x + east, top - 0.5, z + north)))
    mesh.add(_keep(rng).placed(_KEEP, yaw=-20))
    mesh.add(_viaduct(6).placed((_KEEP[0] + 12, 6, _KEEP[2] - 3), yaw=22))
    for at, girth, height, roof in (
        ((35, 0, 52), 2.4, 14.5, 5.5),
        ((29.5, 0, 54), 1.7, 13, 4),
        ((-60, -7, -6), 2.8, 15, 0),
        ((28, -2, -47), 3, 14, 7),
    ):
        mesh.add(_far_tower(rng, girth, height, roof).placed(at))
    return mesh


def _crag(rng: Random, radius: float, top: float) -> Mesh:
    """A flat-topped stack of rock that rises from the valley."""
    rings = []
    for spread, level in ((2.1, 0), (1.55, 0.45), (1.3, 0.75), (1.17, 0.93), (1, 1)):
        ring = circle(radius * spread, VALLEY + level * (top - VALLEY), 12)
        ring += rng.normal(0, 0.08 * min(radius, 14), (12, 3)) * (1, 1.5 * (level < 1), 1)
        rings.append(ring)
    mesh = Mesh()
    for face in loft(rings, palette.CRAG, caps=False).faces:
        for corners in face.triangles():
            points = face.points[list(corners)]
            mesh.face(
                points, palette.CRAG * (0.55 + 0.25 * noise(points, 9)[:, None]), Material.MATTE
            )
    mesh.face(rings[-1], mix(palette.MOSS, palette.CRAG, 0.4) * 0.7, Material.MATTE)
    return mesh


def _far_tower(rng: Random, radius: float, height: float, roof: float) -> Mesh:
    colour = palette.varied(rng, palette.WALL * 0.42, 0.06)
    crown = radius * 1.22
    profile = [
        (radius * 1.2, -4),
        (radius, height * 0.3),
        (radius, height - 2.2),
        (crown, height - 1.4),
        (crown, height),
    ]
    mesh = lathe(profile, 8, colour, Material.MATTE)
    if roof:
        mesh.add(spire(crown, roof, 8).placed((0, height, 0)))
    for side in range(8):
        if not roof:
            low, high = (
                (-crown * 0.24, height, crown * 0.72),
                (crown * 0.24, height + 1, crown * 0.92),
            )
            mesh.add(box(low, high, colour, Material.MATTE).placed(yaw=side * 45))
        window = Mesh()
        outline = [(-0.22, 0, 0), (0.22, 0, 0), (0.22, 1, 0), (0, 1.3, 0), (-0.22, 1, 0)]
        window.face(
            outline, palette.SOOT, Material.WINDOW if rng.random() < 0.5 else Material.MATTE
        )
        y = height - (4 if side % 2 else 6.5)
        mesh.add(window.placed((0, y, radius * 0.93 + 0.1)).placed(yaw=side * 45))
    return mesh


def _keep(rng: Random) -> Mesh:
    colour = palette.WALL * 0.3
    mesh = box((-12, -3, -8), (12, 5, 8), colour, Material.MATTE)
    mesh.add(box((-7, 5, -4), (7, 11, 4), colour, Material.MATTE))
    gables = [np.array([(x, 11, -4.6), (x, 15.5, 0), (x, 11, 4.6)]) for x in (-7.4, 7.4)]
    mesh.add(loft(gables, palette.ROOF, Material.MATTE))
    for x in np.arange(-11, 11, 2.0):
        mesh.add(box((x, 5, -8), (x + 1.1, 6, -7.3), colour, Material.MATTE))
    for x, z, radius, height, roof in (
        (-12, -8, 2.4, 9, 0),
        (12, -8, 2.4, 9, 5),
        (2, -3, 3, 18, 8),
        (-6.5, -3, 2, 14, 6),
        (6, 1, 1.5, 16, 5),
    ):
        mesh.add(_far_tower(rng, radius, height, roof).placed((x, 0, z)))
    return mesh


def _viaduct(spans: int) -> Mesh:
    """Arches along +X, with the deck at y=0."""
    colour, span, radius = palette.WALL * 0.4, 6.5, 2.4
    bay = box((radius, VALLEY - 5, -1.5), (span - radius, 0, 1.5), colour, Material.MATTE)
    curve = [(radius * np.cos(a), radius * 1.2 * np.sin(a) - 4.2) for a in np.linspace(0, np.pi, 7)]
    for start, end in itertools.pairwise(curve):
        outline = np.array([start, (start[0], 0), (end[0], 0), end])
        bay.add(
            loft([np.insert(outline, 2, z, axis=1) for z in (-1.5, 1.5)], colour, Material.MATTE)
        )
    return Mesh().add(*(bay.placed((i * span, 0, 0)) for i in range(spans)))
