"""Props that a level moves. Their frames are in `art.places.kit.machines`."""

import itertools

import numpy as np

from art.places.kit.machines import AXLE_HEIGHT, LIFT_HALF_WIDTH
from art.places.mesh import Array, Material, Mesh, Random, mix
from art.places.palette import IRON, TIMBER, varied
from art.places.shapes import Box, block, box, lathe, prism, solids
from art.props.palette import BRASS, DEAL, POWDER_RED, RUST, STEEL
from art.props.shapes import around, stud

_DECK, _RAIL = 0.18, 1.15
_BLADE_LENGTH = AXLE_HEIGHT - 0.4


def lift(rng: Random) -> tuple[Mesh, Mesh]:
    """A deck 3 m square, which is open towards -Z and +Z, and its collision."""
    half, mesh = LIFT_HALF_WIDTH, Mesh()
    for near, far in itertools.pairwise(np.linspace(-half, half, 9)):
        colour = varied(rng, mix(DEAL, TIMBER, 0.45), 0.18)
        mesh.add(block(rng, (-half, 0.02, near + 0.01), (half, _DECK - 0.02, far), colour, 0.02))
    side = box((-half, 0, half - 0.12), (half, _DECK, half + 0.01), STEEL * 0.8, Material.METAL)
    side.add(box((0.8, -0.16, -half), (1.05, 0.02, half), TIMBER))
    for z in (-half + 0.22, -0.6, 0.6, half - 0.22):
        low, high = (half - 0.18, 0.1, z - 0.09), (half, _RAIL + 0.1, z + 0.09)
        side.add(block(rng, low, high, varied(rng, TIMBER * 1.6), 0.02))
        side.add(stud(0.12, BRASS).placed((half - 0.09, _RAIL + 0.1, z), pitch=-90))
    for y in (0.6, _RAIL - 0.1):
        low, high = (half - 0.14, y, -half + 0.1), (half - 0.04, y + 0.11, half - 0.1)
        side.add(block(rng, low, high, varied(rng, DEAL * 0.7), 0.02))
        for z in (-0.6, 0.6):
            low, high = (half - 0.2, y - 0.03, z - 0.12), (half + 0.24, y + 0.14, z + 0.12)
            side.add(box(low, high, STEEL * 0.8, Material.METAL))
    span = (-half, half)
    rail = solids(Box((half - 0.18, half), (_DECK, _RAIL), span))
    return mesh.add(around(side, 2)), solids(Box(span, (0, _DECK), span)).add(around(rail, 2))


def pendulum(rng: Random) -> tuple[Mesh, Mesh]:
    """A crescent blade that hangs from the origin and swings about Z, and its collision."""
    foot, reach = -_BLADE_LENGTH, 1.3
    # Each row is a line from horn to horn: its height at the middle, and half its thickness.
    along = np.linspace(-1, 1, 13)
    horn = 1.25 * np.abs(along) ** 2.4

    def line(height: float, half: float) -> Array:
        body = 1 - along**2
        return np.column_stack([along * reach, foot + horn + height * body, half * body])

    edge, bevel, stripe, back = line(0, 0), line(0.3, 0.06), line(0.72, 0.09), line(0.92, 0.11)
    face = Mesh()
    for low, high, colour, material in (
        (edge, bevel, STEEL * 4.5, Material.MATTE),
        (bevel, stripe, STEEL * 1.1, Material.METAL),
        (stripe, back, POWDER_RED * 0.8, Material.MATTE),
        (back, line(0.98, 0), IRON, Material.METAL),
    ):
        for i in range(len(along) - 1):
            quad = np.array([low[i], low[i + 1], high[i + 1], high[i]])
            distinct = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1) > 1e-6
            face.face(quad[distinct], varied(rng, colour, 0.05), material)
    face.add(stud(0.3, BRASS).placed((0, foot + 0.85, 0.12)))
    mesh = around(face, 2)
    socket = [(0.2, foot + 0.6), (0.2, foot + 1.2), (0.26, foot + 1.3), (0.1, foot + 1.7)]
    mesh.add(lathe(socket, 6, STEEL * 0.7, Material.METAL).warped(lambda at: at * (1, 1, 0.6)))
    mesh.add(lathe([(0.085, foot + 1.5), (0.085, 0)], 6, mix(RUST, STEEL, 0.4), Material.METAL))
    for y in np.linspace(foot + 1.8, -0.7, 4):
        collar = [(0.085, y - 0.1), (0.14, y - 0.05), (0.14, y + 0.05), (0.085, y + 0.1)]
        mesh.add(lathe(collar, 6, BRASS * 0.8, Material.METAL, caps=False))
    mesh.add(lathe([(0.32, -0.2), (0.32, 0.2)], 8, STEEL * 0.7, Material.METAL).placed(pitch=90))
    return mesh, prism(edge[::2, :2], 2, (-0.1, 0.1), STEEL)
