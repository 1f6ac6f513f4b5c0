"""The game's icon: a sword's hilt, nearly all quillons, against a dusk sky.

It is drawn on a square from -1 to 1 with Y up, in flat facets lit from the upper left.
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from scipy.interpolate import BPoly
from shapely import Point, Polygon, box, get_parts, union_all

from art.lettering.pen import Shape, mirrored
from art.png import save_png

_SIDE = 256
_FINE = 4 * _SIDE
_INK = "#0d0b18"
_GOLD = ("#ffe9a3", "#f7c552", "#d9922b", "#96551c")
_BOSS = 0.2
Layer = tuple[Shape, str]


def _lozenge(y: float, radius: float) -> Shape:
    return Point(0, y).buffer(radius, quad_segs=1)


def _sweep(*controls: tuple[float, float]) -> list[tuple[float, float]]:
    return BPoly(np.array(controls)[:, np.newaxis], [0, 1])(np.linspace(0, 1, 32)).tolist()


def _faceted(y: float, radius: float, shades: tuple[str, ...]) -> list[Layer]:
    corners = ((-1, 1), (1, 1), (-1, -1), (1, -1))
    return [
        (Polygon([(0, y), (across * radius, y), (0, y + up * radius)]), shade)
        for (across, up), shade in zip(corners, shades, strict=True)
    ]


def _sword() -> list[Layer]:
    ridge = _sweep((0, _BOSS), (0.35, 0.2), (0.62, 0.2), (0.95, 0.06))
    upper = Polygon(_sweep((0, 0.33), (0.3, 0.24), (0.55, 0.24), (0.8, 0.35)) + ridge[::-1])
    lower = Polygon(_sweep((0, 0.07), (0.3, 0.17), (0.52, 0.13), (0.67, -0.08)) + ridge[::-1])
    edge = Polygon([(0, 0.15), (0.19, 0.15), (0.15, -0.02), (0.14, -0.66), (0, -0.95)])
    fuller = Polygon([(0, 0.1), (0.05, 0.1), (0.04, -0.42), (0, -0.56)])
    wraps = [
        Polygon([(-0.08, y), (0.08, y + 0.04), (0.08, y + 0.065), (-0.08, y + 0.025)])
        for y in (0.42, 0.5, 0.58)
    ]
    left_edge, left_fuller, left_upper, left_lower = mirrored([edge, fuller, upper, lower])
    return [
        *((left_edge, "#f4f8ff"), (edge, "#9db2d8"), (left_fuller, "#7c90bd"), (fuller, "#d5e0f5")),
        (box(-0.08, 0.3, 0.08, 0.72), "#c2343a"),
        (union_all(wraps), "#6b1626"),
        *zip((left_upper, upper, left_lower, lower), (*_GOLD[:3], "#b87122"), strict=True),
        *_faceted(0.78, 0.17, _GOLD),
        *_faceted(_BOSS, 0.26, _GOLD),
        (_lozenge(_BOSS, 0.165), _INK),
        *_faceted(_BOSS, 0.135, ("#ffc08a", "#ff6a35", "#ec3b2a", "#9e1822")),
    ]


def _mask(shape: Shape) -> Image.Image:
    mask = Image.new("L", (_FINE, _FINE))
    for polygon in get_parts(shape):
        corners = (np.array(polygon.exterior.coords) * (1, -1) + 1) * _FINE / 2
        ImageDraw.Draw(mask).polygon(corners.ravel().tolist(), fill=255)
    return mask


def _sky() -> Image.Image:
    heights = np.linspace(0, 1, _FINE)
    stops = np.array([(18, 24, 66), (34, 48, 122), (104, 56, 122), (226, 104, 66)])
    rows = [np.interp(heights, (0.1, 0.45, 0.66, 0.84), channel) for channel in stops.T]
    return Image.fromarray(np.dstack(rows).transpose(1, 0, 2).repeat(_FINE, 1).astype(np.uint8))


def write(path: Path) -> None:
    sky = Point(0, 0).buffer(0.8, quad_segs=48)
    peaks = [(-1, -0.3), (-0.72, -0.5), (-0.48, -0.34), (-0.1, -0.72), (0.3, -0.52), (0.38, -0.57)]
    mountains = Polygon([*peaks, (0.64, -0.34), (1, -0.6), (1, -1), (-1, -1)]) & sky
    sword = _sword()
    outline = union_all([shape.buffer(0.04) for shape, _ in sword])
    layers: list[tuple[Shape, str | Image.Image]] = [
        (sky.buffer(0.11), _INK),
        (sky.buffer(0.08), "#5f6c9c"),
        (sky.buffer(0.025), _INK),
        (sky, _sky()),
        (mountains, "#191531"),
        (outline, _INK),
        *sword,
    ]
    image = Image.new("RGBA", (_FINE, _FINE))
    for shape, paint in layers:
        image.paste(paint, (0, 0, _FINE, _FINE), _mask(shape))
    save_png(image.resize((_SIDE, _SIDE), Image.Resampling.BOX), path)
