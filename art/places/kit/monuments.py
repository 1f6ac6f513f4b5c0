"""The statues and the throne. Each stands on the origin and faces +Z."""

from collections.abc import Sequence

import numpy as np

from art.places import palette
from art.places.assembly import Assembly, shared
from art.places.mesh import Array, Material, Mesh, Random
from art.places.shapes import Box, block, boulder, box, circle, lathe, loft, prism, solids, tube


def _carved(rings: Sequence[tuple[float, float, float, float]], sides: int, colour: Array) -> Mesh:
    """Each ring is a height, a half width, a half depth, and how far forward its middle is."""
    return loft([circle(1, y, sides) * (x, 1, z) + (0, 0, on) for y, x, z, on in rings], colour)


def _sword(length: float, colour: Array, material: Material = Material.STONE) -> Mesh:
    """Point down, with its guard `length` above the origin."""
    diamond = np.array([(0, 0, 0.3), (1, 0, 0), (0, 0, -0.3), (-1, 0, 0)]) * length
    blade = [diamond * r + (0, y * length, 0) for r, y in ((0, 0), (0.06, 0.13), (0.075, 1))]
    guard = np.array(
        [(-0.25, 0.95, 0), (-0.17, 1.01, 0), (0, 1.02, 0), (0.17, 1.01, 0), (0.25, 0.95, 0)]
    )
    radii = np.array([0.015, 0.04, 0.05, 0.04, 0.015]) * length
    hilt = [(0.025, 1), (0.025, 1.24), (0.06, 1.29), (0, 1.35)]
    return loft(blade, colour, material).add(
        tube((guard * length)[:, [2, 1, 0]], radii.tolist(), 4, colour, material).placed(yaw=90),
        lathe([(r * length, y * length) for r, y in hilt], 6, colour, material),
    )


@shared()
def sentinel(rng: Random) -> Assembly:
    """A cloaked knight who leans on a sword, 4.7 m tall with his plinth."""
    stone = palette.TRIM * 0.85
    body = _carved(
        [(0, 0.6, 0.42, 0), (1.45, 0.4, 0.3, 0), (1.5, 0.5, 0.37, 0), (1.8, 0.38, 0.3, 0),
         (1.92, 0.38, 0.3, 0), (2.4, 0.58, 0.42, 0.04), (2.75, 0.5, 0.3, 0), (2.85, 0.2, 0.2, 0)],
        8, stone,
    )  # fmt: skip
    cloak = [circle(1, y, 16) * (x, 1, z) for y, x, z in ((0, 0.92, 0.5), (2.7, 0.62, 0.22))]
    cloak[0][::2] *= 0.8
    body.add(loft(cloak, stone * 0.75).placed((0, 0, -0.24)))
    helm = [
        (2.78, 0.27, 0.3, 0.04),
        (3.05, 0.29, 0.33, 0.05),
        (3.3, 0.26, 0.29, 0.03),
        (3.5, 0.05, 0.08, 0),
    ]
    body.add(_carved(helm, 8, stone * 1.1))
    for low, high in (
        ((-0.2, 3.1, 0.2), (0.2, 3.17, 0.36)),
        ((-0.035, 2.86, 0.2), (0.035, 3.1, 0.365)),
    ):
        body.add(box(low, high, palette.SOOT, Material.MATTE))
    for side in (-1, 1):
        wing = np.array([(0.24, 3.1), (0.46, 3.3), (0.5, 3.85), (0.24, 3.35)]) * (side, 1)
        body.add(prism(wing, 2, (-0.06, 0.04), stone * 1.1))
        for drop, radius in ((0, 0.4), (0.2, 0.34)):
            plate = lathe(
                [(radius, 0), (radius * 0.85, 0.2), (radius * 0.35, 0.36)], 7, stone * 1.1
            )
            body.add(plate.placed((side * (0.64 + drop / 3), 2.5 - drop, 0), roll=-side * 24))
        arm = np.array(
            [
                (0.66, 2.5, 0),
                (0.72, 1.95, 0.2),
                (0.36, 1.95, 0.55),
                (0.04, 2.02 + side * 0.09, 0.68),
            ]
        )
        body.add(tube(arm * (side, 1, 1), (0.19, 0.2, 0.19, 0.13), 6, stone, Material.STONE))
    body.add(_sword(1.75, stone * 1.25).placed((0, -0.05, 0.68)))
    mesh = block(rng, (-1.05, 0, -1.05), (1.05, 0.3, 1.05), stone * 0.8, 0.06)
    mesh.add(block(rng, (-0.88, 0.3, -0.88), (0.88, 0.75, 0.88), stone * 0.8))
    mesh.add(block(rng, (-0.98, 0.75, -0.98), (0.98, 0.95, 0.98), stone), body.placed((0, 0.95, 0)))
    return Assembly(mesh, solids(Box((-1, 1), (0, 3.8), (-1, 1))))


@shared()
def grave(rng: Random) -> Mesh:
    """A sword driven into a cairn."""
    sword = _sword(1.0, palette.IRON * 2.5, Material.METAL).placed(pitch=7, roll=-9)
    return sword.add(boulder(rng, (0.3, 0.2, 0.26), palette.WALL))


def throne(rng: Random) -> Assembly:
    """Made for a giant, with a back of blades."""
    stone = palette.SLATE * 0.6
    mesh = block(rng, (-1.5, 0, -1), (1.5, 1.5, 1.1), stone, 0.1)
    mesh.add(block(rng, (-1.35, 1.5, -0.8), (1.35, 1.68, 1), palette.BANNER, 0.08))
    back = np.array([(-1.5, 0), (1.5, 0), (1.5, 4), (0, 5.6), (-1.5, 4)])
    mesh.add(prism(back, 2, (-1.4, -0.9), stone))
    mesh.add(prism(back * (0.78, 0.68) + (0, 1.4), 2, (-1, -0.86), palette.GOLD, Material.METAL))
    mesh.add(prism(back * (0.68, 0.64) + (0, 1.4), 2, (-1, -0.82), palette.BANNER, Material.MATTE))
    mesh.add(_sword(1.8, palette.GOLD, Material.METAL).placed((0, 2.1, -0.8)))
    for side in (-1, 1):
        arm = block(rng, (-0.35, 0, -1.4), (0.35, 2.3, 1.2), stone, 0.1)
        arm.add(block(rng, (-0.45, 2.3, -1.4), (0.45, 2.6, 1.4), palette.TRIM * 0.7, 0.08))
        arm.add(lathe([(0.45, 2.6), (0.45, 4.3), (0, 5.6)], 4, stone).placed((0, 0, -1.1)))
        mesh.add(arm.placed((side * 1.85, 0, 0)))
    for roll in np.linspace(-62, 62, 9):
        blade = _sword(4.6 - abs(roll) / 70, palette.IRON * 2, Material.METAL)
        blade = blade.warped(lambda points: points * (0.6, 1, 0.6))
        mesh.add(
            blade.placed((0, 4.9 - abs(roll) / 70, 0), roll=180).placed((0, 2.4, -1.55), roll=roll)
        )
    return Assembly(mesh, solids(Box((-2.3, 2.3), (0, 5), (-1.6, 1.2))))
