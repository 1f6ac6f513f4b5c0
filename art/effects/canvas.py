"""Coordinates, noise and saving, for images painted as formulas."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from art.places.mesh import Array
from art.places.noise import noise
from art.png import save_png


def grid(side: int) -> tuple[Array, Array]:
    """Each pixel's x (rightwards) and y (upwards), from -1 to 1."""
    steps = np.linspace(-1, 1, side)
    x, y = np.meshgrid(steps, -steps)
    return x, y


def polar(side: int) -> tuple[Array, Array]:
    x, y = grid(side)
    return np.hypot(x, y), np.arctan2(y, x)


def ease(start: ArrayLike, end: ArrayLike, value: ArrayLike) -> Array:
    """From 0 at `start` smoothly to 1 at `end`, which may be the smaller."""
    share = np.clip(np.subtract(value, start) / np.subtract(end, start), 0, 1)
    return share * share * (3 - 2 * share)


def clouds(x: ArrayLike, y: ArrayLike, z: ArrayLike, seed: int, octaves: int = 4) -> Array:
    """Fractal noise in about -1..1, with its largest features one unit across."""
    points = np.stack(np.broadcast_arrays(x, y, z), axis=-1)
    layers = [noise(points, 0.5**n, seed + n) * 0.55**n for n in range(octaves)]
    return np.sum(layers, axis=0)


def mask(opacity: Array, grey: ArrayLike = 1.0) -> Array:
    """An image that a script tints."""
    return np.stack(np.broadcast_arrays(grey, opacity), axis=-1)


def coarse(values: Array, levels: int = 51) -> Array:
    """Fewer levels, which nobody can see in a moving particle, halve the file."""
    return np.rint(values * levels) / levels


def flipbook(cells: list[Array], columns: int) -> Array:
    rows = [cells[first : first + columns] for first in range(0, len(cells), columns)]
    return np.concatenate([np.concatenate(row, axis=1) for row in rows])


def save(image: Array, path: Path) -> None:
    pixels = np.rint(image.clip(0, 1) * 255).astype(np.uint8)
    save_png(Image.fromarray(pixels), path)
