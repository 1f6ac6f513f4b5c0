"""The picture of a magical barrier."""

import numpy as np

from art.effects.canvas import coarse, ease, grid, mask
from art.places.mesh import Array


def _line(distance: Array, width: float) -> Array:
    return ease(width + 0.008, width - 0.004, abs(distance)) + 0.12 * ease(0.05, 0, abs(distance))


def panel() -> Array:
    """A 3 m square whose middle 2 m tile side by side: an open lattice that thins upwards."""
    across, up = grid(384)
    x, y = across * 1.5, (up + 1) * 1.5
    rising, falling = ((y / 1.5 + x * way + 0.5) % 1 - 0.5 for way in (1, -1))
    nearest = np.minimum(abs(rising), abs(falling))
    seal = abs(x) + abs(y - 1.5) / 1.5
    lattice = _line(nearest * 0.83, 0.004) * (seal > 0.3) * (0.45 + 0.45 * ease(2.6, 0, y))
    emblem = _line((seal - 0.3) * 0.83, 0.01) + ease(0.11, 0.095, seal)
    knots = ease(0.06, 0.045, np.maximum(abs(rising), abs(falling)) * 1.4)
    foot = _line(y - 0.08, 0.025) + 0.25 * ease(0.6, 0, y) ** 2
    opacity = np.max([lattice, emblem * 0.8, knots * 0.9, foot], axis=0) + 0.015
    return mask(coarse(opacity.clip(0, 1) * ease(3, 2.5, y) * (abs(x) < 1.003)))
