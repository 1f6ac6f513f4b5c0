"""Props that stay whole: a gate, a checkpoint, a grate and a ladder."""

import itertools

import numpy as np

from art.places.assembly import Piece
from art.places.kit import fire
from art.places.mesh import Material, Mesh, Random, frame, mix
from art.places.palette import IRON, SOOT, TRIM, varied
from art.places.shapes import block, box, lathe, loft, prism, tube
from art.props.palette import BRASS, DEAL, RUST, SPIRIT, STEEL
from art.props.shapes import around, banded, stud, weathered


def portcullis(rng: Random) -> Mesh:
    """4 m square, and alike from both sides."""
    mesh = Mesh()
    bars, rails = np.linspace(-1.92, 1.92, 9), np.linspace(0.62, 3.9, 6)
    for x in bars:
        spear = [(0, 0), (0.095, 0.26), (0.055, 0.36), (0.055, 1.6), (0.055, 4)]
        bar = lathe(spear, 4, varied(rng, STEEL * 0.7), Material.METAL)
        mesh.add(bar.placed((x * 0.99, 0, 0), 45))
    section = np.array([(-1, -0.5), (-1, 0.5), (-0.6, 1), (0.6, 1), (1, 0.5), (1, -0.5)])
    section = np.vstack([section, [(0.6, -1), (-0.6, -1)]]) * (0.075, 0.07)
    for y in rails:
        rail = prism(section, 0, (-2, 2), varied(rng, STEEL * 0.8), Material.METAL)
        mesh.add(rail.placed((0, y, 0)))
    for x, y in itertools.product(bars[::2] * 0.99, rails):
        mesh.add(around(stud(0.075, STEEL * 1.8).placed((0, 0, 0.07)), 2).placed((x, y, 0)))
    for face in mesh.faces:
        face.colours = mix(face.colours, RUST, 0.8 - face.points[:, 1:2] / 2)
    boss = banded([(0.5, 0, BRASS), (0.44, 0.1, BRASS), (0.34, 0.1, IRON), (0, 0.07, IRON)], 4)
    boss = boss.placed(yaw=45).placed(pitch=90).add(stud(0.17, BRASS).placed((0, 0, 0.08)))
    return mesh.add(around(boss, 2).placed((0, rails[2:4].mean(), 0)))


def shrine(rng: Random) -> Mesh:
    """A font between two stone wings, 1.55 m tall. Its flame stands at 1 m."""
    stone = TRIM * 0.85
    steps = [(0.72, 0, stone * 0.7), (0.72, 0.1, stone), (0.68, 0.14, stone * 0.8)]
    steps += [(0.46, 0.14, stone * 0.7), (0.46, 0.24, stone), (0.42, 0.28, stone * 0.8)]
    shaft = [(0.3, 0.3, stone), (0.22, 0.42, stone), (0.2, 0.72, stone), (0.38, 0.9, stone)]
    mesh = banded([*steps, *shaft], 8, Material.STONE)
    rim = [(0.38, 0.9), (0.43, 0.91), (0.43, 0.99), (0.35, 1.01), (0.33, 0.96)]
    mesh.add(lathe(rim, 8, BRASS, Material.METAL, caps=False))
    mesh.add(lathe([(0.24, 0.39), (0.25, 0.42), (0.22, 0.45)], 8, BRASS, Material.METAL, False))
    mesh.add(lathe([(0.34, 0.97), (0, 0.97)], 8, SPIRIT, Material.GLASS, caps=False))
    mesh.add(around(stud(0.075, SPIRIT, Material.GLASS).placed((0, 0.59, 0.195)), 4))
    for root, elbow, tip, width in (
        ((0.2, 0.6), (0.56, 1.08), (0.36, 1.55), 0.085),
        ((0.2, 0.52), (0.6, 0.86), (0.7, 1.3), 0.07),
        ((0.2, 0.46), (0.54, 0.64), (0.76, 0.95), 0.055),
    ):
        share = np.linspace(0, 1, 5)[:, np.newaxis]
        bend = np.multiply(elbow, 2) - np.add(root, tip) / 2
        path = np.insert(mix(mix(root, bend, share), mix(bend, tip, share), share), 0, 0, axis=1)
        radii = [width * part for part in (0.8, 1.1, 1.15, 0.8, 0)]
        feather = tube(path[:, [0, 2, 1]], radii, 4, varied(rng, stone * 1.25), Material.STONE)
        mesh.add(around(feather, 2, 90))
    weathered(mesh, moss=1)
    for yaw in (35, 215):
        where = frame((0, 0, 0), yaw) @ frame((0, 0.14, 0.53), scale=(0.4, 0.5, 0.4))
        candles = (node.content for node in fire.candles(rng).nodes)
        mesh.add(*(each.mesh.moved(where) for each in candles if isinstance(each, Piece)))
    return mesh


def ladder(rng: Random) -> Mesh:
    """A section 3 m tall, which stacks. Its rungs are in the plane z = 0, with tops 0.3 m apart."""
    mesh = Mesh()
    for x in (-0.3, 0.3):
        timber = varied(rng, DEAL * 0.6)
        mesh.add(block(rng, (x - 0.04, 0, -0.05), (x + 0.04, 3, 0.05), timber, 0.014, 0.002))
        for y in (0.4, 1.3, 2.5):
            mesh.add(box((x - 0.05, y, -0.12), (x + 0.05, y + 0.08, 0.06), IRON, Material.METAL))
            mesh.add(stud(0.03, BRASS).placed((x, y + 0.04, 0.06)))
    for y in np.arange(1, 11) * 0.3 - 0.03:
        rung = lathe(
            [(0.03, -0.38), (0.034, 0), (0.03, 0.38)], 6, varied(rng, DEAL), Material.MATTE
        )
        mesh.add(rung.placed((0, y, 0), roll=90 + rng.uniform(-1, 1)))
    return weathered(mesh, is_standing=False)


def vent(rng: Random) -> Mesh:
    """2 m across, and low enough to walk over. Coals show between its bars."""
    rim = [(1, 0, RUST), (0.96, 0.06, STEEL * 0.6), (0.8, 0.06, IRON), (0.78, 0.02, IRON)]
    mesh = banded(rim, 16, Material.METAL)
    mesh.add(around(stud(0.05, BRASS).placed((0, 0.06, 0.87), pitch=-90), 8))
    pit = lathe([(0.8, 0.025), (0, 0.025)], 16, SOOT, Material.GLASS, caps=False)
    for face in pit.faces:
        heat = 1 - np.linalg.norm(face.points[:, ::2], axis=1, keepdims=True) / 0.8
        face.colours = mix((0.03, 0.003, 0.001), (0.9, 0.09, 0.005), heat)
    ridge = np.array([(-0.055, 0.02), (-0.035, 0.06), (0.035, 0.06), (0.055, 0.02)])
    for x in np.linspace(-0.63, 0.63, 7):
        reach = (0.81**2 - x**2) ** 0.5
        ends = [np.insert(ridge + np.array([x, 0]), 2, z, axis=1) for z in (reach, -reach)]
        mesh.add(loft(ends, varied(rng, IRON), Material.METAL, caps=False))
    for z in (-0.3, 0.3):
        mesh.add(box((-0.76, 0.02, z - 0.04), (0.76, 0.05, z + 0.04), IRON * 0.7, Material.METAL))
    return mesh.add(pit)
