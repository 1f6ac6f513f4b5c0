"""Free-standing pieces of the kit. Each stands on the origin and faces +Z."""

import itertools

import numpy as np

from art.places import palette
from art.places.masonry import Arch
from art.places.mesh import Array, Material, Mesh, Random, unit
from art.places.shapes import EDGE_WEAR, block, boulder, box, circle, lathe, loft, tube
from art.places.slabs import divisions

PILLAR_RADIUS = 0.46
PLINTH_HALF_WIDTH = 0.62
PLINTH_HEIGHT = 0.42
BRAZIER_RADIUS = 0.57
COALS_HEIGHT = 1.14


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


def pillar(rng: Random, height: float, is_whole: bool) -> Mesh:
    half = PLINTH_HALF_WIDTH
    mesh = block(rng, (-half, 0, -half), (half, PLINTH_HEIGHT, half), palette.TRIM * 0.8, 0.06)
    collar = [(0.58, PLINTH_HEIGHT), (0.58, 0.53), (0.45, 0.66)]
    mesh.add(lathe(collar, 10, palette.TRIM, caps=False))
    shaft = height - 0.55 if is_whole else height
    for bottom, top in itertools.pairwise(divisions(rng, 0.6, shaft, 1.0)):
        stone = drum(rng, top - bottom, is_broken=not is_whole and top > shaft - 0.01)
        mesh.add(stone.placed((rng.normal(0, 0.012), bottom, 0), yaw=rng.uniform(0, 360)))
    if is_whole:
        capital = [(0.44, shaft - 0.06), (0.5, shaft), (0.62, shaft + 0.26)]
        mesh.add(lathe(capital, 10, palette.TRIM, caps=False))
        mesh.add(block(rng, (-half, shaft + 0.25, -half), (half, height, half), palette.TRIM))
    return mesh


def brazier(rng: Random) -> Mesh:
    """A clawed iron bowl on a stone foot."""
    foot = [(0.5, 0), (0.5, 0.14), (0.34, 0.26), (0.27, 0.58), (0.38, 0.68), (0.38, 0.74)]
    mesh = lathe(foot, 8, palette.TRIM * 0.75)
    bowl = [
        (0.2, 0.74),
        (0.44, 0.88),
        (0.5, 1.02),
        (0.56, 1.04),
        (0.56, 1.1),
        (0.46, 1.1),
        (0.44, 1.02),
    ]
    mesh.add(lathe(bowl, 8, palette.IRON, Material.METAL, caps=False))
    path = [(0, 0.72, 0.3), (0, 0.92, 0.54), (0, 1.18, 0.6), (0, 1.38, 0.52)]
    claw = tube(path, (0.045, 0.06, 0.055, 0), 3, palette.IRON, Material.METAL)
    mesh.add(*(claw.placed(yaw=45 + 90 * i) for i in range(4)))
    glow = [(0.46, 1.04), (0.28, 1.11), (0, COALS_HEIGHT)]
    mesh.add(lathe(glow, 8, palette.SOOT, Material.EMBER, caps=False))
    for i in range(11):
        reach = 0.125 * (i + 0.3) ** 0.5
        coal = boulder(rng, (0.1, 0.07, 0.1), palette.SOOT, 4)
        coal = coal.placed((0, COALS_HEIGHT - reach * 0.17, reach), rng.uniform(0, 90))
        mesh.add(coal.placed(yaw=i * 137.5))
    return mesh


def banner(rng: Random, width: float, length: float) -> Mesh:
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
        for upper, lower in itertools.pairwise(np.linspace(0, 1, 4)):
            corners = ((i, upper), (i, lower), (i + 1, lower), (i + 1, upper))
            grid = [(columns[j], share * hems[j]) for j, share in corners]
            colours = [colour * (1.1 - 0.5 * down) for _, down in grid]
            cloth.face(
                [drape(*at) for at in grid], colours, Material.MATTE, [shading(*at) for at in grid]
            )
    mesh = cloth.two_sided()
    for part in (
        [(-0.06, 0.27), (-0.05, 0.58), (0, 0.67), (0.05, 0.58), (0.06, 0.27)],
        [(0, 0.22), (-0.26, 0.245), (-0.28, 0.3), (0, 0.265), (0.28, 0.3), (0.26, 0.245)],
        [(-0.028, 0.13), (-0.028, 0.23), (0.028, 0.23), (0.028, 0.13)],
        [(0, 0.08), (-0.07, 0.11), (0, 0.14), (0.07, 0.11)],
    ):
        points = [(across * width, -down * length, 0.06) for across, down in part]
        mesh.face(points, palette.GOLD, Material.MATTE)
    pole = [(x * width, 0, 0) for x in (-0.72, -0.62, 0.62, 0.72)]
    return mesh.add(tube(pole, (0, 0.06, 0.06, 0), 5, palette.IRON, Material.METAL))


def portcullis(arch: Arch, bottom: float) -> Mesh:
    mesh = Mesh()
    heights = np.arange(bottom + 0.4, arch.spring + arch.half_width * 1.4, 0.55)
    for x in np.arange(-arch.half_width + 0.25, arch.half_width, 0.5):
        top = max(y for y in heights if arch.reach(y) >= abs(x)) + 0.6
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
        shape = size * rng.uniform((1, 0.7, 1), (1.8, 1, 1.4))
        rock = boulder(rng, shape, palette.varied(rng, palette.WALL * 1.1), 4)
        mesh.add(
            rock.placed((offset[0] * spread[0], 0, offset[1] * spread[1]), rng.uniform(0, 360))
        )
    return mesh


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
