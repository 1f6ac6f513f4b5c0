"""Shapes painted in flat layers, on a square from -1 to 1 with y upwards."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy.interpolate import BPoly
from scipy.ndimage import gaussian_filter

from art.places.mesh import Array
from art.png import save_png

SIDE = 384
Colour = tuple[int, int, int]
Layer = tuple[Array, Colour | Array]
Spot = tuple[float, float]
Dab = tuple[float, float, float]


def _pixel(x: float, y: float) -> Spot:
    return (1 + x) * SIDE / 2, (1 - y) * SIDE / 2


def dabs(discs: Iterable[Dab]) -> Array:
    """Discs, each as (x, y, radius)."""
    image = Image.new("L", (SIDE, SIDE))
    pen = ImageDraw.Draw(image)
    for x, y, radius in discs:
        pen.ellipse([*_pixel(x - radius, y + radius), *_pixel(x + radius, y - radius)], fill=255)
    return np.asarray(image) / 255


def stroke(*controls: Dab) -> Array:
    """A Bezier curve whose radius swells and tapers with its control points'."""
    return dabs(BPoly(np.array(controls)[:, np.newaxis], [0, 1])(np.linspace(0, 1, 160)))


def polygon(*corners: Spot) -> Array:
    image = Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(image).polygon([_pixel(*corner) for corner in corners], fill=255)
    return np.asarray(image) / 255


def union(*shapes: Array) -> Array:
    return np.max(shapes, axis=0)


def blurred(shape: Array, reach: float) -> Array:
    return gaussian_filter(shape, reach * SIDE / 2, mode="constant")


def blend(start: Colour, end: Colour, share: Array) -> Array:
    return np.array(start) + np.subtract(end, start) * share.clip(0, 1)[..., np.newaxis]


def painted(layers: Iterable[Layer], side: int) -> Array:
    """Lays each (coverage, colour) over the last, and shrinks the result to `side` pixels."""
    canvas = np.zeros((SIDE, SIDE, 4))
    for coverage, colour in layers:
        paint = np.ones_like(canvas)
        paint[..., :3] = np.divide(colour, 255)
        canvas += (paint - canvas) * coverage.clip(0, 1)[..., np.newaxis]
    small = canvas.reshape(side, SIDE // side, side, SIDE // side, 4).mean(axis=(1, 3))
    small[..., :3] /= np.maximum(small[..., 3:], 1e-9)
    return small


def save_with_palette(image: Array, path: Path) -> None:
    pixels = Image.fromarray(np.rint(image.clip(0, 1) * 255).astype(np.uint8))
    save_png(pixels.quantize(256, Image.Quantize.FASTOCTREE), path)
