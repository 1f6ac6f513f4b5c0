"""Smooth value noise, for variation that carries across neighbouring pieces."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from art.places.mesh import Array

_SIDE = 32
_LATTICE = np.random.default_rng(7).uniform(-1, 1, (_SIDE,) * 3)


def noise(points: ArrayLike, size: float, seed: int = 0) -> Array:
    """A value in -1..1 at each 3D point, with features about `size` across."""
    position = np.asarray(points, dtype=float) / size + seed * 7.31
    cell = np.floor(position).astype(int)
    within = position - cell
    eased = within * within * (3 - 2 * within)
    total = np.zeros(position.shape[:-1])
    for corner in itertools.product((0, 1), repeat=3):
        index = (cell + corner) % _SIDE
        weight = np.where(corner, eased, 1 - eased).prod(axis=-1)
        total = total + weight * _LATTICE[index[..., 0], index[..., 1], index[..., 2]]
    return total
