"""What hovers in a pickup's effect. Each is centred on its origin, and about 0.6 m tall."""

import numpy as np

from art.places.mesh import Array, Material, Mesh, mix
from art.places.shapes import box, lathe, prism, tube
from art.props.palette import BRASS, DEAL, HEALTH, LEATHER, MANA, SLIP
from art.props.shapes import around, stud


def _potion(profile: list[tuple[float, float]], sides: int, colour: Array) -> Mesh:
    """It is unlit, so its facets and its gleam are painted."""
    mesh = lathe(profile, sides, colour, Material.GLASS)
    for number, face in enumerate(mesh.faces):
        depth = mix(colour * 0.12, colour, 0.65 + face.points[:, 1:2] * 3)
        gleam = 0.4 * (number % (sides // 2) == 0 and face.normal()[1] > 0.2)
        face.colours = mix(depth * (0.55 + 0.45 * (number % 2)), 1, gleam)
    radius, top = profile[-1]
    collar = [(radius + 0.02, top - 0.03), (radius + 0.035, top + 0.04)]
    mesh.add(lathe(collar, sides, BRASS, Material.MATTE))
    return mesh.add(lathe([(radius * 0.8, top), (radius, top + 0.11)], 6, DEAL, Material.MATTE))


def flask() -> Mesh:
    """Round, where the phial is sharp, so that they differ by more than colour."""
    ball = [(0.1, -0.27), (0.2, -0.2), (0.245, -0.08), (0.22, 0.04), (0.13, 0.13), (0.065, 0.16)]
    handle = [(0, 0.21, 0.06), (0, 0.24, 0.18), (0, 0.14, 0.26), (0, 0.02, 0.22)]
    mesh = _potion([*ball, (0.065, 0.24)], 10, HEALTH)
    return mesh.add(around(tube(handle, [0.022] * 4, 4, BRASS, Material.MATTE), 2))


def phial() -> Mesh:
    mesh = _potion([(0, -0.36), (0.19, 0.03), (0.19, 0.07), (0.055, 0.19), (0.055, 0.25)], 6, MANA)
    return mesh.add(lathe([(0.2, 0.03), (0.2, 0.07)], 6, BRASS, Material.MATTE, caps=False))


def tome() -> Mesh:
    board = box((-0.22, -0.29, 0.05), (0.22, 0.29, 0.08), LEATHER, Material.MATTE)
    board.add(stud(0.15, BRASS, Material.MATTE).placed((0, 0, 0.06)))
    board.add(stud(0.09, BRASS, Material.FLAME).placed((0, 0, 0.11)))
    corner = np.array([(0.23, 0.3), (0.09, 0.3), (0.23, 0.16)])
    for signs in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        board.add(prism(corner * signs, 2, (0.045, 0.09), BRASS, Material.MATTE))
    mesh = around(board, 2)
    mesh.add(box((-0.2, -0.265, -0.05), (0.195, 0.265, 0.05), SLIP, Material.MATTE))
    spine = [(-0.21, -0.08), (-0.26, -0.04), (-0.26, 0.04), (-0.21, 0.08)]
    mesh.add(prism(spine, 1, (-0.29, 0.29), LEATHER * 0.7, Material.MATTE))
    return mesh.add(box((0.17, -0.04, -0.09), (0.235, 0.04, 0.09), BRASS, Material.MATTE))
