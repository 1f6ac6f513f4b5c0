"""Flipbooks of smoke and flame. Each plays once over a particle's life."""

import numpy as np
from scipy.ndimage import gaussian_filter

from art.effects.canvas import clouds, coarse, ease, flipbook, grid, mask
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
        return mask(coarse(opacity), coarse(np.where(opacity > 0, light, 0.8)))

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
        return mask(coarse((0.55 * ease(0.04, 0.2, heat) + 0.45 * ease(0.2, 0.75, heat)) * edge))

    return flipbook([cell(age) for age in _AGES], 8)


def billow() -> Array:
    """A ball of fire made of rolling lobes, which swell, darken in their folds and thin away."""
    x, y = grid(80)
    rng = np.random.default_rng(23)
    ways = rng.normal(size=(44, 3))
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    sizes = rng.uniform(0.2, 0.36, len(ways))

    def cell(age: float) -> Array:
        wisps = clouds(x * 3.5, y * 3.5 - age, age * 1.5, seed=23, octaves=2)
        front, light, density = np.full_like(x, -9), np.zeros_like(x), np.zeros_like(x)
        for (across, up, out), size in zip(ways * (0.42 + 0.2 * age), sizes, strict=True):
            depth = 1 - ((x - across) ** 2 + (y - up) ** 2) / size**2 + wisps * (0.25 + 0.4 * age)
            bulge = np.sqrt(depth.clip(0))
            is_nearest = (depth > 0) & (out + bulge * size > front)
            front[is_nearest] = (out + bulge * size)[is_nearest]
            light[is_nearest] = (bulge * (0.75 + out * 0.5))[is_nearest]
            density += depth.clip(0)
        opacity = ease(0, 0.5 + 2.2 * age**2, density - age**2 * (0.5 - wisps))
        heat = 0.4 + 0.6 * gaussian_filter(light, 0.8 + age).clip(0, 1)
        return mask(coarse(opacity * ease(1, 0.9, np.hypot(x, y)), 17), coarse(heat, 25))

    return flipbook([cell(age) for age in np.linspace(0, 1, 25)], 5)


IMAGES = {"puff": puff, "flame": flame, "billow": billow}
