"""Flipbooks of smoke and flame. Each plays once over a particle's life."""

import numpy as np

from art.effects.canvas import clouds, ease, flipbook, grid, mask
from art.places.mesh import Array

_CELL = 64
_AGES = np.linspace(0, 1, 64)


def puff() -> Array:
    """A billow, lighter on top, that frays as it ages."""
    x, y = grid(_CELL)

    def cell(age: float) -> Array:
        def density(lift: float) -> Array:
            billows = clouds(x * 2.1, (y + lift) * 2.1, age * 1.3, seed=3, octaves=3)
            return 0.78 - np.hypot(x, y + lift) + billows * (0.17 + 0.22 * age) - 0.16 * age

        here = density(0)
        light = 0.8 + 0.2 * np.tanh((here - density(0.14)) * 7)
        opacity = ease(0, 0.35 + 0.5 * age, here) * ease(0.98, 0.8, np.hypot(x, y))
        return mask(_coarse(opacity), _coarse(np.where(opacity > 0, light, 0.8)))

    return flipbook([cell(age) for age in _AGES], 8)


def flame() -> Array:
    """A tongue of fire that stretches, splits and burns away."""
    x, y = grid(_CELL)

    def cell(age: float) -> Array:
        height = (y + 1) / 2
        bent = x + clouds(x * 1.3, y * 1.5 - age * 2.6, age, seed=11, octaves=2) * 0.42 * height
        body = 1 - np.hypot(bent / (0.78 - 0.5 * height), (y + 0.12) / 0.86)
        heat = body + clouds(bent * 3.2, y * 1.7 - age * 3.4, age, seed=17, octaves=3) * 0.3
        heat -= 0.55 * age * age
        edge = ease(0.98, 0.8, np.maximum(abs(x), abs(y)))
        return mask(_coarse((0.55 * ease(0.04, 0.2, heat) + 0.45 * ease(0.2, 0.75, heat)) * edge))

    return flipbook([cell(age) for age in _AGES], 8)


def _coarse(values: Array) -> Array:
    """Fewer levels, which nobody can see in a moving particle, halve the file."""
    return np.rint(values * 51) / 51


IMAGES = {"puff": puff, "flame": flame}
