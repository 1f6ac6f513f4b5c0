"""Round towers, and the gatehouse that stands between two of them."""

from dataclasses import replace

import numpy as np

from art.places import palette
from art.places.assembly import Assembly, shared
from art.places.kit import cloth, fire, props
from art.places.kit.masonry import Arch, battlement, wall
from art.places.mesh import Array, Material, Mesh, Random
from art.places.shapes import Box, block, lathe, solids
from art.places.slabs import rectangle

GATE = Arch(0, 2.2, 3.0)
GATE_DEPTH = 2.6


def rolled(flat: Mesh, radius: float) -> Mesh:
    """Wraps a wall round the Y axis, starting at +Z and passing through +X."""

    def roll(points: Array) -> Array:
        reach, angle = radius + points[:, 2], points[:, 0] / radius
        return np.column_stack([reach * np.sin(angle), points[:, 1], reach * np.cos(angle)])

    return flat.warped(roll)


def round_tower(rng: Random, radius: float, base: float, height: float) -> Mesh:
    """A whole tower, with battlements."""
    girth = 2 * np.pi * radius
    course = (height - base) / round((height - base) / 0.68)
    flat = wall(rng, girth, lambda _: height, 0, (), course, 1.35, base, is_capped=True)
    for x in np.linspace(0, girth, round(girth / 1.35), endpoint=False):
        low, high = (x - 0.17, height - 0.5, -0.1), (x + 0.17, height, 0.33)
        flat.add(block(rng, low, high, palette.TRIM * 0.85))
    for share in (0, 0.25, 0.5, 0.75):
        flat.add(arrow_slit().placed((girth * share, height - 2.7, 0.03)))
    crown = radius + 0.2
    top = battlement(rng, 2 * np.pi * crown, height)
    mesh = rolled(flat, radius).add(rolled(top, crown))
    mesh.add(lathe([(radius - 0.14, base - 2), (radius - 0.14, height + 0.3)], 12, palette.WALL))
    return mesh


def ruined_tower(rng: Random, radius: float, base: float, low: float, high: float) -> Mesh:
    """A tower sheared off at a slant, tallest at +X."""

    def height(x: float) -> float:
        return low + (high - low) * (0.5 + 0.5 * np.sin(x / radius)) ** 1.4

    girth = 2 * np.pi * radius
    flat = wall(rng, girth, height, 0.7, course=0.68, stone=1.2, base=base)
    return rolled(flat.add(arrow_slit().placed((girth / 2, low - 1.7, 0))), radius)


def spire(radius: float, height: float, sides: int = 10) -> Mesh:
    flare = ((1.18, 0), (0.8, 0.17), (0.48, 0.42), (0.22, 0.7), (0.03, 1))
    mesh = lathe([(radius * r, height * y) for r, y in flare], sides, palette.ROOF, Material.SLATES)
    finial = [(0.03, -0.1), (0.09, 0.05), (0.025, 0.14), (0, 0.6)]
    profile = [(radius * r, height + radius * y) for r, y in finial]
    return mesh.add(lathe(profile, 4, palette.GOLD, Material.METAL))


def arrow_slit() -> Mesh:
    """A narrow window with firelight behind it."""
    mesh = Mesh()
    outline = np.insert(rectangle(-1, 0, 1, 0.8), 3, (0, 1), axis=0)
    for size, lift, depth, colour, material in (
        ((0.36, 1.65), -0.2, 0.07, palette.TRIM, Material.STONE),
        ((0.2, 1.28), -0.04, 0.08, palette.SOOT, Material.MATTE),
        ((0.11, 1.05), 0, 0.09, palette.SOOT, Material.WINDOW),
    ):
        mesh.face(np.insert(outline * size + (0, lift), 2, depth, axis=1), colour, material)
    return mesh


def cylinder(radius: float, height: float) -> Mesh:
    return lathe([(radius, 0), (radius, height)], 16, palette.WALL)


@shared()
def _shaft(rng: Random) -> Mesh:
    footing = [(4.2, -45), (3, -1), (2.9, 0.5), (2.5, 0.9)]
    mesh = lathe(footing, 12, palette.WALL * 0.85, Material.ASHLAR, caps=False)
    return mesh.add(round_tower(rng, 2.6, 0, 10.5))


@shared(is_weathered=False)
def _roof(_: Random) -> Mesh:
    return spire(3, 7)


def tower(rng: Random, has_roof: bool) -> Assembly:
    """2.6 m in radius, and 10.5 m to its crown, on a shaft that goes far down."""
    part = Assembly(solid=cylinder(2.75, 10.5)).put(_shaft(rng))
    if has_roof:
        return part.put(_roof(rng), (0, 11.6, 0))
    return part.put(cloth.flag(rng), (0, 10.5, 0), 25)


def gatehouse(rng: Random, is_open: bool) -> Assembly:
    """Its front is at z=0 and faces +Z. The marker is in the middle of the passage."""
    half, height, depth = 4.4, 8.4, GATE_DEPTH
    arch = replace(GATE, centre=half)
    front = wall(rng, 2 * half, lambda _: height, depth, [arch], 0.7, 1.4, 0, True, True)
    front.add(battlement(rng, 2 * half, height, depth, lost=0))
    front.add(battlement(rng, 2 * half, height, 0.1).placed((2 * half, 0.01, -depth), 180))
    front.add(props.portcullis(GATE, 3.9 if is_open else 0.15).placed((half, 0, -0.7)))
    house = Assembly().put(front, (-half, 0, 0)).put("gatehouse", (0, 0, -depth / 2))
    inside = (-depth, 0)
    house.solid.add(solids(Box((-half, half), (4.6 if is_open else 0, height), (-depth, -0.6))))
    for side in (-1, 1):
        near, far = sorted((side * GATE.half_width, side * half))
        house.solid.add(solids(Box((near, far), (0, height), inside)))
        house.put(tower(rng, side > 0), (side * 6.3, 0, 0.3))
        house.put(fire.torch(rng), (side * 3.1, 2.6, 0.1))
        house.put(fire.torch(rng), (side * 3.1, 2.6, -depth - 0.1), 180)
        house.put(cloth.banner(rng), (side * 6.3, 7.2, 3.15), scale=1.2)
        house.put(cloth.banner(rng), (side * 3.3, 8.1, -depth - 0.3), 180)
    return house
