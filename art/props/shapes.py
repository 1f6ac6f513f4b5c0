"""Small pieces that several props share."""

import itertools
from collections.abc import Sequence

import numpy as np

from art.places.mesh import Array, Material, Mesh
from art.places.shapes import lathe
from art.places.weathering import weather


def banded(
    profile: Sequence[tuple[float, float, Array]], sides: int, material: Material = Material.MATTE
) -> Mesh:
    """Spins (radius, height, colour) about Y. A colour holds as far as the next ring."""
    mesh = Mesh()
    for low, high in itertools.pairwise(profile):
        mesh.add(lathe([low[:2], high[:2]], sides, low[2], material, caps=False))
    return mesh


def stud(radius: float, colour: Array, material: Material = Material.METAL) -> Mesh:
    """A low pyramid on a diamond, which points along +Z."""
    pyramid = lathe([(radius, 0), (0, radius * 0.6)], 4, colour, material, caps=False)
    return pyramid.placed(yaw=45).placed(pitch=90)


def around(mesh: Mesh, count: int, first: float = 0) -> Mesh:
    """Copies at even turns about Y."""
    yaws = first + np.arange(count) * 360 / count
    return Mesh().add(*(mesh.placed(yaw=yaw) for yaw in yaws))


def weathered(mesh: Mesh, moss: float = 0, is_standing: bool = True) -> Mesh:
    weather(mesh, (), moss, is_standing)
    return mesh
