"""Buildings that are only ever seen from afar, with their stones painted on."""

import itertools

import numpy as np

from art.places import palette
from art.places.assembly import Assembly, shared
from art.places.kit import crags
from art.places.kit.cloth import flag
from art.places.kit.towers import spire
from art.places.mesh import Material, Mesh, Point, Random
from art.places.shapes import box, lathe, prism

_STONE = palette.WALL * 0.9


def _window(rng: Random, size: float, lit: float = 0.55) -> Mesh:
    outline = np.array([(-0.3, 0), (0.3, 0), (0.3, 1.2), (0, 1.7), (-0.3, 1.2)])
    mesh = Mesh()
    surround = (outline * (1.6, 1.22) - (0, 0.12)) * size
    mesh.face(np.insert(surround, 2, 0.08, axis=1), palette.TRIM * 0.6, Material.MATTE)
    glass = Material.WINDOW if rng.random() < lit else Material.MATTE
    mesh.face(np.insert(outline * size, 2, 0.16, axis=1), palette.SOOT, glass)
    return mesh


@shared(2, is_weathered=False)
def far_tower(rng: Random, has_roof: bool) -> Mesh:
    """3 m in radius. Its crown is at y=0 and its shaft goes 50 m down."""
    shaft = [(4, -50), (3, -16), (3, -3.6), (3.7, -2.4), (3.7, 0)]
    mesh = lathe(shaft, 8, _STONE, Material.ASHLAR)
    for radius, y in ((3.25, -10.5), (3.9, -2.5)):
        mesh.add(lathe([(radius, y), (radius, y + 0.45)], 8, palette.TRIM * 0.6, Material.MATTE))
    if has_roof:
        mesh.add(spire(3.7, 11, 8))
    for side in range(8):
        if not has_roof:
            merlon = box((-0.8, 0, 2.8), (0.8, 1.2, 3.42), _STONE, Material.ASHLAR)
            mesh.add(merlon.placed(yaw=side * 45))
        window = _window(rng, 1.1).placed((0, -7 if side % 2 else -14, 2.77))
        mesh.add(window.placed(yaw=side * 45))
    return mesh


def _ward(rng: Random, half: float, depth: float, top: float) -> Mesh:
    """A battlemented block with buttresses."""
    mesh = box((-half, -30, -depth), (half, top, depth), _STONE, Material.ASHLAR)
    for yaw, length, out in (
        (0, half, depth),
        (90, depth, half),
        (180, half, depth),
        (270, depth, half),
    ):
        side = box(
            (-length, top - 1, out), (length, top, out + 0.5), palette.TRIM * 0.6, Material.MATTE
        )
        for x in np.arange(1 - length, length - 1, 2.6):
            side.add(
                box((x, top, out - 0.3), (x + 1.4, top + 1.2, out + 0.5), _STONE, Material.MATTE)
            )
        for x in np.arange(3 - length, length - 3, 5.2):
            buttress = [(-30, out), (top - 2, out), (top - 4, out + 0.9), (-30, out + 3)]
            side.add(prism(buttress, 0, (x - 0.6, x + 0.6), _STONE * 1.1, Material.ASHLAR))
            side.add(_window(rng, 1.4).placed((x + 2.6, top - 5.5, out)))
        mesh.add(side.placed(yaw=yaw))
    return mesh


@shared(is_weathered=False)
def keep(rng: Random) -> Assembly:
    """The great hall among its towers, 60 m wide and 62 m tall, facing -Z."""
    castle = Assembly(_ward(rng, 27, 17, 7)).put(_ward(rng, 18, 12, 16), (0, 0, 3))
    gable = [(-8, 0), (8, 0), (8, 25), (0, 36), (-8, 25)]
    castle.put(prism(gable, 2, (-12, 14), _STONE * 1.1, Material.ASHLAR))
    roof = [(-9, 24.3), (9, 24.3), (0, 36.9)]
    castle.put(prism(roof, 2, (-11.4, 15), palette.ROOF, Material.SLATES))
    for x, y, size in ((0, 17, 5.5), (-4.6, 15, 3.4), (4.6, 15, 3.4)):
        castle.put(_window(rng, size, 1), (x, y, -12), 180)
        castle.put(box((-0.2, 0, -0.3), (0.2, size * 1.7, 0), _STONE, Material.MATTE), (x, y, -12))
        for share in (0.55, 1.15):
            bar = box((-size * 0.3, 0, -0.3), (size * 0.3, 0.3, 0), _STONE, Material.MATTE)
            castle.put(bar, (x, y + size * share, -12))
    for x, crown, z, scale, has_roof in (
        (-27, 13, -17, 1.15, False), (27, 14, -17, 1.1, True), (-27, 16, 17, 1, True),
        (27, 12, 17, 1.1, False), (-9.5, 29, -11, 0.7, True), (9.5, 29, -11, 0.7, True),
        (-18, 24, -8, 0.95, True), (18, 22, -8, 1.05, False), (8, 45, 12, 1.5, True),
        (13.5, 39, 8, 0.6, True), (-11, 37, 13, 1.05, True),
    ):  # fmt: skip
        castle.put(far_tower(rng, has_roof), (x, crown, z), scale=scale)
        if not has_roof:
            castle.put(flag(rng), (x, crown, z), 25, 1.5)
    return castle.put(crags.outcrop(rng, 33), (0, -9, 0))


@shared(is_weathered=False)
def _span(_: Random) -> Mesh:
    radius, length = 4.0, 11.0
    pier = [
        (radius - 0.8, -100),
        (length - radius + 0.8, -100),
        (length - radius, -7),
        (radius, -7),
    ]
    mesh = prism(pier, 2, (-2.2, 2.2), _STONE, Material.ASHLAR)
    curve = [(radius * np.cos(a), radius * 1.2 * np.sin(a) - 7) for a in np.linspace(0, np.pi, 9)]
    for start, end in itertools.pairwise([(length - radius, -7), *curve]):
        outline = [start, (start[0], 0), (end[0], 0), end]
        mesh.add(prism(outline, 2, (-2, 2), _STONE, Material.ASHLAR))
    return mesh.add(
        box((-radius, 0, -2.4), (length - radius, 0.7, 2.4), palette.TRIM * 0.6, Material.MATTE)
    )


def viaduct(rng: Random, start: Point, end: Point) -> Assembly:
    """Level arches from one place to another."""
    dx, _, dz = np.subtract(end, start)
    arches = Assembly()
    for x in np.arange(4, np.hypot(dx, dz) + 4, 11.0):
        arches.put(_span(rng), (x, 0, 0))
    return Assembly().put(arches, start, np.degrees(np.arctan2(-dz, dx)))


def outposts(rng: Random, *sites: tuple[float, float, float, float, float]) -> Assembly:
    """Wooded crags. Each is an x, y and z, a radius, and the height of its tower or 0 for none."""
    land = Assembly()
    for x, y, z, radius, height in sites:
        land.put(crags.outcrop(rng, radius, round(radius * 0.7)), (x, y, z))
        if height:
            land.put(far_tower(rng, rng.random() < 0.75), (x, y + height, z), rng.uniform(0, 45))
    return land
