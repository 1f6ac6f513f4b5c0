"""The kit's grey textures: a grain for carved stone, and courses for walls that stay distant."""

import io
import itertools

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from art.places.materials import TEXTURE_METRES
from art.places.mesh import UP, Array, Face, Material, Random, unit
from art.places.slabs import divisions

_PIXELS = 512
_MEAN = 0.76
"""The grain's average, in linear light."""


def images() -> list[bytes]:
    rng = np.random.default_rng(10)
    tone, height = _grain(rng)
    down, across = np.gradient(ndimage.gaussian_filter(height, 0.8, mode="wrap"))
    normals = unit(np.stack([-across, down, np.ones_like(height)], axis=-1))
    return [_jpeg(tone), _jpeg(normals / 2 + 0.5), _jpeg(_ashlar(rng) * tone / 0.9)]


def _jpeg(values: Array) -> bytes:
    encoded = io.BytesIO()
    image = Image.fromarray((np.clip(values, 0, 1) * 255).astype(np.uint8))
    image.convert("RGB").save(encoded, "JPEG", quality=78, optimize=True)
    return encoded.getvalue()


def _grain(rng: Random) -> tuple[Array, Array]:
    """A tone and a height in pixels."""

    def clouds(size: float) -> Array:
        field = ndimage.gaussian_filter(rng.normal(size=(_PIXELS, _PIXELS)), size, mode="wrap")
        return field / field.std()

    tone = 0.9 + 0.016 * clouds(17) + 0.008 * clouds(4) + 0.006 * clouds(1)
    height = 1.3 * clouds(15) + 0.12 * clouds(3)
    for size, depth in ((32, 1.0), (20, 0.8), (10, 0.5)):
        flake = np.clip((clouds(size) + 0.2 * clouds(size / 5) - 0.6) * size * 0.4, 0, 1)
        tone -= 0.036 * depth * flake
        height -= 1.7 * depth * flake
    scars = 0.5 * np.clip((clouds(1.6) + 0.5 * clouds(26) - 2.9) * 3, 0, 1) + _cracks(rng)
    return tone - 0.24 * scars, height - 2 * scars


def _cracks(rng: Random) -> Array:
    canvas = Image.new("L", (_PIXELS * 2,) * 2)
    pen = ImageDraw.Draw(canvas)
    for _ in range(7):
        point, heading = rng.uniform(0, _PIXELS * 2, 2), rng.uniform(0, 2 * np.pi)
        for width in (1, 2, 2, 3, 4, 3, 3, 2, 2, 1):
            turn = heading + rng.normal(0, 0.55)
            following = point + rng.uniform(9, 32) * np.array([np.cos(turn), np.sin(turn)])
            pen.line([*point, *following], fill=255, width=width)
            point = following
    return np.asarray(canvas.reduce(2)) / 255


def _ashlar(rng: Random) -> Array:
    rows = []
    for course in range(8):
        row = np.empty((_PIXELS // 8, _PIXELS))
        cuts = divisions(rng, 0, _PIXELS, _PIXELS / 4).round().astype(int)
        for left in cuts[:-1]:
            row[:, left:] = rng.uniform(0.8, 0.94)
            row[:, left : left + 4] = 0.56
        row[:4] *= 1.1
        row[-5:] = 0.52
        rows.append(np.roll(row, course * 75, axis=1))
    return ndimage.gaussian_filter(np.vstack(rows), 0.9, mode="wrap")


def with_plain_bevels(faces: list[Face]) -> list[Face]:
    """Bevels are too thin to show grain, and most of the file's vertices are theirs.

    So they go without it, and those that meet share their corners' colours and normals.
    """
    is_bevel = [face.material is Material.STONE and _width(face) < 0.15 for face in faces]
    bevels = list(itertools.compress(faces, is_bevel))
    if not bevels:
        return faces
    sizes = [len(face.points) for face in bevels]
    points = np.concatenate([face.points for face in bevels])
    corner = np.unique(points.round(4), axis=0, return_inverse=True)[1].ravel()

    def averaged(values: Array) -> Array:
        totals = np.zeros_like(points)
        np.add.at(totals, corner, values)
        return totals[corner] / np.bincount(corner)[corner, None]

    colours = averaged(np.concatenate([face.colours for face in bevels])) * _MEAN
    normals = averaged(np.repeat([face.normal() for face in bevels], sizes, axis=0))
    columns = (points, colours, unit(normals + np.array(UP) * 1e-3))
    split = (np.split(column, np.cumsum(sizes)[:-1]) for column in columns)
    plain = [Face(at, tint, Material.MATTE, way) for at, tint, way in zip(*split, strict=True)]
    return [face for face, skip in zip(faces, is_bevel, strict=True) if not skip] + plain


def _width(face: Face) -> float:
    return float(np.linalg.svd(face.points - face.points.mean(axis=0), compute_uv=False)[1])


def coordinates(rng: Random, face: Face) -> Array:
    """Lays a texture flat on a face with its rows level. Each stone takes a different patch."""
    normal = face.normal()
    across = unit(np.cross(UP if abs(normal[1]) < 0.95 else (0, 0, 1), normal))
    flat = face.points @ np.array([across, np.cross(across, normal)]).T
    flat /= TEXTURE_METRES[face.material]
    if face.material is Material.STONE:
        flat += rng.random(2)
    # Whole texels pack into fewer bits.
    return np.round((flat - np.floor(flat.min(axis=0))) * _PIXELS) / _PIXELS
