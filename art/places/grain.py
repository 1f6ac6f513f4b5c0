"""The one texture: a faint grey grain, of which every stone face takes a different patch."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from art.places.mesh import Array, Face, Material, Random

_PIXELS = 1024
_METRES = 6.0
_MEAN = 0.76
"""The texture's average, in linear light."""


def grain_jpeg(rng: Random) -> bytes:
    def clouds(size: float) -> Array:
        field = ndimage.gaussian_filter(rng.normal(size=(_PIXELS, _PIXELS)), size, mode="wrap")
        return field / field.std()

    value = 0.9 + 0.013 * clouds(22) + 0.008 * clouds(5) + 0.007 * clouds(1.2)
    for size, depth in ((42, 0.034), (26, 0.026), (13, 0.018)):
        # Flaked layers: a step in tone, with a pale lip on one side and a dark one on the other.
        flake = np.clip((clouds(size) + 0.2 * clouds(size / 5) - 0.6) * size * 0.6, 0, 1)
        value += depth * (1.6 * (flake - np.roll(flake, (2, 1), (0, 1))) - flake)
    value -= 0.13 * np.clip((clouds(2) + 0.5 * clouds(35) - 2.9) * 3, 0, 1)
    value -= 0.26 * _cracks(rng)
    encoded = io.BytesIO()
    Image.fromarray((np.clip(value, 0, 1) * 255).astype(np.uint8)).convert("RGB").save(
        encoded, "JPEG", quality=80
    )
    return encoded.getvalue()


def _cracks(rng: Random) -> Array:
    canvas = Image.new("L", (_PIXELS * 2,) * 2)
    pen = ImageDraw.Draw(canvas)
    for _ in range(16):
        point, heading = rng.uniform(0, _PIXELS * 2, 2), rng.uniform(0, 2 * np.pi)
        for width in (1, 2, 3, 4, 5, 4, 3, 3, 2, 1):
            turn = heading + rng.normal(0, 0.55)
            following = point + rng.uniform(12, 42) * np.array([np.cos(turn), np.sin(turn)])
            pen.line([*point, *following], fill=255, width=width)
            point = following
    return np.asarray(canvas.reduce(2)) / 255


def plain_if_narrow(face: Face) -> Face:
    """Bevels are too thin to show grain, and most of the file's vertices are theirs."""
    if face.material is not Material.STONE:
        return face
    width = np.linalg.svd(face.points - face.points.mean(axis=0), compute_uv=False)[1]
    if width > 0.15:
        return face
    return replace(face, colours=face.colours * _MEAN, material=Material.MATTE)


def grain_patch(rng: Random, face: Face) -> Array:
    """Texture coordinates for a face, all within 0..1."""
    flat = np.delete(face.points, int(np.argmax(np.abs(face.normal()))), axis=1)
    flat = flat - flat.min(axis=0)
    flat = flat / max(_METRES, float(flat.max()))
    return flat + rng.random(2) * (1 - flat.max(axis=0))
