"""Props that a blow destroys, and the pieces that fly from them."""

import itertools
from collections.abc import Callable

import numpy as np

from art.places.mesh import Material, Mesh, Random
from art.places.palette import IRON, SOOT, TIMBER, varied
from art.places.shapes import block, box, lathe, loft, prism, tube
from art.props.export import Swelling
from art.props.palette import CLAY, DEAL, GLAZE, POWDER_RED, SLIP, STEEL
from art.props.shapes import around, banded, stud, weathered


def urn(rng: Random) -> Mesh:
    """1.2 m tall, so that a level cut meets it."""
    foot = [(0.25, 0, CLAY * 0.7), (0.25, 0.06, CLAY), (0.18, 0.11, CLAY), (0.33, 0.36, CLAY)]
    belt = [(0.41, 0.56, SLIP), (0.42, 0.6, GLAZE), (0.42, 0.78, SLIP), (0.4, 0.82, CLAY)]
    neck = [(0.3, 0.94, CLAY), (0.17, 1, GLAZE), (0.17, 1.09, CLAY), (0.26, 1.16, SLIP)]
    mouth = [(0.25, 1.2, SLIP), (0.19, 1.2, CLAY * 0.3), (0.12, 1.08, SOOT), (0, 1.08, SOOT)]
    mesh = banded([*foot, *belt, *neck, *mouth], 12)
    for face in mesh.faces:
        face.colours = face.colours * rng.uniform(0.93, 1.07)
    lozenge = Mesh()
    lozenge.face([(0, -0.07, 0), (0.06, 0, 0), (0, 0.07, 0), (-0.06, 0, 0)], SLIP, Material.MATTE)
    mesh.add(around(lozenge.placed((0, 0.69, 0.41)), 12))
    path = [(0, 1.07, 0.15), (0, 1.12, 0.34), (0, 1.02, 0.45), (0, 0.84, 0.36)]
    return weathered(mesh.add(around(tube(path, [0.04] * 4, 5, CLAY, Material.MATTE), 2, 90)))


def crate(rng: Random) -> Mesh:
    """A metre each way."""
    side = Mesh()
    for low, high in itertools.pairwise(np.linspace(-0.4, 0.4, 5)):
        colour = varied(rng, DEAL * 0.7)
        side.add(box((-0.4, low + 0.008, 0.4), (0.4, high - 0.008, 0.45), colour))
    side.add(box((-0.52, -0.06, 0.44), (0.52, 0.06, 0.485), DEAL * 1.1).placed(roll=45))
    for roll in range(0, 360, 90):
        side.add(stud(0.035, STEEL * 2).placed((0.43, 0.43, 0.51)).placed(roll=roll))
    mesh = around(side, 4).add(side.placed(pitch=-90), box((-0.42,) * 3, (0.42,) * 3, SOOT))
    post = block(rng, (0.37, -0.5, 0.37), (0.5, 0.5, 0.5), DEAL, 0.018, 0.003)
    mesh.add(around(post, 4), around(post.placed(roll=90), 4), around(post.placed(roll=-90), 4))
    for y in (-0.51, 0.35):
        mesh.add(around(box((0.35, y, 0.35), (0.51, y + 0.16, 0.51), IRON, Material.METAL), 4))
    return weathered(mesh.placed((0, 0.5, 0)))


def keg(rng: Random) -> Mesh:
    """Red, with a flame painted on it and a fuse whose end is at (0.12, 1.3, 0)."""
    staves = [(0.35, 0), (0.43, 0.2), (0.46, 0.36), (0.46, 0.74), (0.43, 0.9), (0.35, 1.1)]
    mesh = lathe(staves, 12, POWDER_RED, Material.MATTE, caps=False)
    shades = np.tile((0.7, 1.05), 6) * rng.uniform(0.9, 1.1, 12)
    for face, shade in zip(mesh.faces, itertools.cycle(shades)):
        face.colours = face.colours * shade
    lid = [(0.35, 1.1, DEAL), (0.3, 1.1, TIMBER), (0.3, 1.05, DEAL * 0.6), (0.07, 1.05, IRON)]
    mesh.add(banded([*lid, (0.06, 1.12, IRON), (0, 1.12, IRON)], 12))
    for (near, low), (far, high) in (((0.37, 0.02), (0.4, 0.1)), ((0.45, 0.22), (0.468, 0.31))):
        hoop = [(near - 0.03, low), (near, low), (far, high), (far - 0.03, high)]
        ring = lathe(hoop, 12, IRON, Material.METAL, caps=False)
        mesh.add(ring, ring.placed((0, 1.1, 0), pitch=180))
    fuse = [(0, 1.1, 0), (0.01, 1.2, 0), (0.05, 1.27, 0), (0.12, 1.3, 0)]
    mesh.add(tube(fuse, [0.022] * 4, 4, SLIP, Material.MATTE))
    weathered(mesh)
    sign = prism([(0, -0.19), (0.17, 0), (0, 0.19), (-0.17, 0)], 2, (0.42, 0.465), SOOT)
    flame = [(0, -0.11), (0.06, -0.07), (0.075, 0), (0.01, 0.13), (-0.02, 0.02), (-0.06, 0.05)]
    outline = np.insert([*flame, (-0.07, -0.05)], 2, 0.47, axis=1)
    sign.face(outline, SOOT, Material.WINDOW)
    return mesh.add(around(sign.placed((0, 0.55, 0)), 4))


def sherd() -> Mesh:
    """A curved piece of an urn, about a metre across, which scripts scale."""
    outside = np.array([(-0.5, 0, -0.2), (-0.1, 0.12, 0.5), (0.45, 0, 0.15), (0.15, 0.12, -0.45)])
    mesh = loft([outside - (0, 0.13, 0), outside], SLIP * 0.7, Material.MATTE, caps=False)
    mesh.face(outside[::-1] - (0, 0.13, 0), CLAY * 0.35, Material.MATTE)
    mesh.face(outside[:3], CLAY * 0.8, Material.MATTE)
    mesh.face(outside[[0, 2, 3]], GLAZE, Material.MATTE)
    return mesh


def plank() -> Mesh:
    """A board with a torn end, a metre long."""
    outline = [(-0.11, -0.5), (0.11, -0.5), (0.11, 0.3), (0.02, 0.5), (-0.11, 0.22)]
    mesh = prism(outline, 1, (-0.035, 0.035), DEAL, Material.MATTE)
    for face in mesh.faces:
        # Pale at the break, and darker on its edges, so that a heap of them does not merge.
        face.colours = face.colours * (0.55 + 0.6 * face.points[:, 2:])
        face.colours *= 1 if abs(face.normal()[1]) > 0.5 else 0.5
    return mesh


# Not quite nothing, which has no inverse to turn normals by.
_GONE = (0.001, 0.001, 0.001)
_SHATTER: Swelling = {1: _GONE, 2: _GONE}
_SQUAT, _TALL = (1.12, 0.9, 1.12), (0.98, 1.08, 0.98)
_THROB: Swelling = {1: (1, 1, 1), 5: _SQUAT, 10: _TALL, 14: _SQUAT, 17: _TALL, 20: _SQUAT}

DEATHS: dict[Callable[[Random], Mesh], Swelling] = {
    urn: _SHATTER,
    crate: _SHATTER,
    keg: {**_THROB, 25: (1.3, 1.25, 1.3), 26: _GONE, 27: _GONE},
}
