"""Free-standing pieces of the kit. Each stands on the origin and faces +Z."""

import itertools

import numpy as np

from art.places import palette
from art.places.assembly import Assembly, shared
from art.places.kit.masonry import Arch
from art.places.mesh import Material, Mesh, Point, Random
from art.places.shapes import EDGE_WEAR, block, boulder, box, circle, lathe, loft, prism, tube
from art.places.slabs import divisions

PILLAR_RADIUS = 0.46
PLINTH_HALF_WIDTH = 0.62
PLINTH_HEIGHT = 0.42


def drum(rng: Random, height: float, is_broken: bool = False) -> Mesh:
    """One stone of a pillar's shaft."""
    colour = palette.varied(rng, palette.TRIM * 0.9, 0.09)
    foot, top = circle(PILLAR_RADIUS, 0, 10), circle(PILLAR_RADIUS, height - 0.04, 10)
    if is_broken:
        top[:, 1] += top[:, 0] * 0.4 + rng.uniform(-0.12, 0.08, 10)
    lip = top * (0.9, 1, 0.9) + (0, 0.04, 0)
    mesh = loft([foot, top], colour, caps=False)
    mesh.add(loft([top, lip], colour * (EDGE_WEAR if is_broken else 0.6), caps=False))
    mesh.face(foot[::-1], colour * 0.6)
    for i in range(10 if is_broken else 0):
        mesh.face([lip[i - 1], lip[i], (0, height, 0)], colour * 1.1)
    return mesh


@shared(2)
def pillar(rng: Random, height: float = 4.2, is_whole: bool = True) -> Assembly:
    half = PLINTH_HALF_WIDTH
    mesh = block(rng, (-half, 0, -half), (half, PLINTH_HEIGHT, half), palette.TRIM * 0.8, 0.06)
    collar = [(0.58, PLINTH_HEIGHT), (0.58, 0.53), (0.45, 0.66)]
    mesh.add(lathe(collar, 10, palette.TRIM, caps=False))
    shaft = height - 0.55 if is_whole else height
    for bottom, top in itertools.pairwise(divisions(rng, 0.6, shaft, 1.0)):
        stone = drum(rng, top - bottom, is_broken=not is_whole and top > shaft - 0.01)
        mesh.add(stone.placed((rng.normal(0, 0.012), bottom, 0), yaw=rng.uniform(0, 360)))
    solid = box((-half, 0, -half), (half, PLINTH_HEIGHT, half), palette.WALL)
    solid.add(lathe([(PILLAR_RADIUS, 0), (PILLAR_RADIUS, height)], 10, palette.WALL))
    if is_whole:
        solid.add(box((-half, height - 0.3, -half), (half, height, half), palette.WALL))
        capital = [(0.44, shaft - 0.06), (0.5, shaft), (0.62, shaft + 0.26)]
        mesh.add(lathe(capital, 10, palette.TRIM, caps=False))
        mesh.add(block(rng, (-half, shaft + 0.25, -half), (half, height, half), palette.TRIM))
    else:
        mesh.add(rubble(rng, (1.5, 1.5), 9))
    return Assembly(mesh, solid)


def portcullis(arch: Arch, bottom: float) -> Mesh:
    mesh = Mesh()
    heights = np.arange(bottom + 0.4, arch.spring + arch.half_width * 1.4, 0.55)
    for x in np.arange(-arch.half_width + 0.25, arch.half_width, 0.5):
        top = max((y for y in heights if arch.reach(y) >= abs(x)), default=bottom) + 0.6
        bar = lathe(
            [(0, bottom - 0.2), (0.065, bottom), (0.065, top)],
            4,
            palette.IRON,
            Material.METAL,
            False,
        )
        mesh.add(bar.placed((x, 0, 0)))
    for y in heights:
        reach = arch.reach(y) + 0.1
        mesh.add(
            box((-reach, y - 0.045, -0.06), (reach, y + 0.045, 0.06), palette.IRON, Material.METAL)
        )
    return mesh


def beam(rng: Random, length: float, side: float) -> Mesh:
    """An iron-strapped timber along +X."""
    half = side / 2
    mesh = Mesh()
    # Split along the grain into baulks of unequal length.
    for y, z in itertools.product((0, half), (-half, 0)):
        low, high = (rng.uniform(-0.06, 0.12), y, z), (length, y + half, z + half)
        mesh.add(block(rng, low, high, palette.varied(rng, palette.TIMBER, 0.2), 0.025))
    for x in np.array([0.12, 0.35, 0.8]) * length:
        low, high = (x, -0.01, -half - 0.02), (x + 0.12, side + 0.02, half + 0.02)
        mesh.add(box(low, high, palette.IRON, Material.METAL))
    return mesh


def rubble(rng: Random, spread: tuple[float, float], count: int, largest: float = 0.16) -> Mesh:
    """Fragments low enough to walk through, biggest in the middle."""
    mesh = Mesh()
    for _ in range(count):
        offset = rng.normal(0, 0.5, 2)
        size = largest * rng.uniform(0.45, 1) / (1 + offset @ offset)
        shape = size * rng.uniform((1, 0.45, 0.8), (2, 0.85, 1.3))
        rock = boulder(rng, shape, palette.varied(rng, palette.WALL * 1.1), 4)
        mesh.add(
            rock.placed((offset[0] * spread[0], 0, offset[1] * spread[1]), rng.uniform(0, 360))
        )
    return mesh


@shared(2)
def debris(rng: Random) -> Mesh:
    return rubble(rng, (1.6, 1.0), 11, 0.22)


@shared(2)
def heap(rng: Random) -> Assembly:
    """Tumbled blocks, about four metres across."""
    mesh = lathe([(1.9, -0.05), (1, 0.5), (0, 0.8)], 7, palette.WALL * 0.45, caps=False)
    for i in range(13):
        reach = 0.47 * (i + 0.2) ** 0.5
        x, y, z = rng.uniform((0.4, 0.22, 0.28), (0.68, 0.32, 0.4))
        stone = block(rng, (-x, -y, -z), (x, y, z), palette.varied(rng, palette.WALL * 1.1), 0.06)
        tumble = rng.uniform((0, -25, -25), (360, 25, 25))
        mesh.add(stone.placed((0, 0.95 - reach * 0.47, reach), *tumble).placed(yaw=i * 137.5))
    mesh.add(rubble(rng, (3, 3), 16, 0.26))
    sleeve = lathe([(1.7, 0), (1.7, 2.2), (0, 4.5)], 6, palette.WALL, caps=False)
    return Assembly(mesh, lathe([(1.7, 0), (0.6, 1.1)], 6, palette.WALL), sleeve)


@shared()
def stores(rng: Random) -> Assembly:
    """Barrels and crates, to stand against a wall."""
    staves = [(0.33, 0), (0.42, 0.3), (0.42, 0.7), (0.33, 1), (0.28, 1), (0.28, 0.95)]
    mesh = Mesh()
    for x, z in ((-1.1, 0.1), (-0.3, 0.4)):
        barrel = lathe(staves, 10, palette.TIMBER * 1.5, Material.MATTE)
        for face in barrel.faces:
            face.colours = face.colours * rng.uniform(0.75, 1.2)
        for y in (0.26, 0.66):
            barrel.add(lathe([(0.43, y), (0.43, y + 0.08)], 10, palette.IRON, Material.METAL))
        mesh.add(barrel.placed((x, 0, z), rng.uniform(0, 36)))
    for at, half, yaw in (((0.8, 0, 0), 0.52, 8), ((0.7, 1.04, -0.05), 0.36, 35)):
        inner = half - 0.04
        crate = box((-inner, 0, -inner), (inner, inner + half, inner), palette.TIMBER)
        for low, high in (
            ((inner - 0.1, 0, inner - 0.1), (half, 2 * half, half)),
            ((-inner, 2 * half - 0.14, inner - 0.1), (inner, 2 * half - 0.01, half - 0.01)),
            ((-inner, 0, inner - 0.1), (inner, 0.14, half - 0.01)),
        ):
            batten = box(low, high, palette.TIMBER * 1.9)
            crate.add(*(batten.placed(yaw=90 * side) for side in range(4)))
        mesh.add(crate.placed(at, yaw))
    return Assembly(
        mesh,
        box((-1.5, 0, -0.5), (1.35, 1, 0.7), palette.WALL),
        prism([(1, -0.5), (1, 0.7), (3.5, -0.5)], 0, (-1.5, 1.35), palette.WALL),
    )


@shared()
def ballista(rng: Random) -> Assembly:
    def timber(low: Point, high: Point) -> Mesh:
        return block(rng, low, high, palette.varied(rng, palette.TIMBER * 1.6), 0.03)

    foot = timber((-1.1, 0, -0.16), (1.1, 0.28, 0.16))
    mesh = foot.placed(yaw=45).add(foot.placed((0, 0.01, 0), -45))
    mesh.add(timber((-0.2, 0.2, -0.2), (0.2, 1.3, 0.2)))
    bow = timber((-0.18, -0.12, -1.7), (0.18, 0.14, 1.3)).add(
        timber((-0.55, -0.25, 0.8), (0.55, 0.4, 1.1))
    )
    for side in (-1, 1):
        arm = np.array([(0.4, 0.1, 1), (1.1, 0.1, 0.85), (1.7, 0.1, 0.35)]) * (side, 1, 1)
        bow.add(tube(arm, (0.13, 0.1, 0.06), 5, palette.TIMBER, Material.MATTE))
        bow.add(tube([arm[-1], (0, 0.2, -1)], (0.02, 0.02), 3, palette.WAX * 0.4, Material.MATTE))
    bolt = [(0, 0.22, z) for z in (-1, 1.6, 1.62, 2.2)]
    bow.add(tube(bolt, (0.04, 0.04, 0.14, 0), 4, palette.IRON * 2, Material.METAL))
    mesh.add(bow.placed((0, 1.4, 0), pitch=-14))
    return Assembly(mesh, barrier=lathe([(1.2, 0), (1.2, 2), (0, 4)], 6, palette.WALL, caps=False))


def door(rng: Random, arch: Arch) -> Mesh:
    """Strapped planks that fill an arch."""
    mesh = Mesh()
    half = arch.half_width + 0.05
    top = arch.spring + arch.half_width * 1.35
    for left, right in itertools.pairwise(divisions(rng, -half, half, 0.32)):
        colour = palette.varied(rng, palette.TIMBER, 0.2)
        low, high = (left + 0.012, 0, -0.1), (right - 0.012, top, rng.uniform(0, 0.02))
        mesh.add(box(low, high, colour, Material.MATTE))
    mesh.add(box((-half, 0, -0.2), (half, top, -0.05), palette.SOOT, Material.MATTE))
    for y in (0.5, arch.spring - 0.15):
        mesh.add(box((-half, y, 0), (half, y + 0.14, 0.04), palette.IRON, Material.METAL))
    return mesh
