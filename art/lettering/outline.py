"""Turns overlapping strokes into one TrueType outline of a few smooth curves."""

from itertools import pairwise

import numpy as np
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph as TrueTypeGlyph
from shapely import LineString, get_parts, orient_polygons, points, union_all

from art.lettering.pen import Points, Shape

_CORNER = np.radians(17)
_TOLERANCE = 0.7
# An edge this long is a real straight line, not a step along a curve.
_STRAIGHT = 45


def merged(strokes: list[Shape]) -> Shape:
    """One shape, without the hairline cracks and slivers that joining strokes leaves."""
    shape = union_all(strokes)
    for distance in (1, -2, 1):
        shape = shape.buffer(distance, join_style="mitre", mitre_limit=8)
    return shape.simplify(0.04)


def traced(shape: Shape) -> TrueTypeGlyph:
    pen = TTGlyphPen(None)
    for polygon in [] if shape.is_empty else get_parts(orient_polygons(shape, exterior_cw=True)):
        for ring in (polygon.exterior, *polygon.interiors):
            runs = _smooth_runs(np.array(ring.coords)[:-1])
            pen.moveTo(tuple(runs[0][0]))
            for run in runs:
                for *controls, end in _fitted(run):
                    if controls:
                        pen.qCurveTo(tuple(controls[0]), tuple(end))
                    else:
                        pen.lineTo(tuple(end))
            pen.closePath()
    return pen.glyph()


def _smooth_runs(ring: Points) -> list[Points]:
    """Cuts a ring at corners, at the ends of straights, and at the extremes, for hinting's sake."""
    leaving = np.roll(ring, -1, axis=0) - ring
    lengths = np.linalg.norm(leaving, axis=1)
    leaving /= lengths[:, None]
    arriving = np.roll(leaving, 1, axis=0)
    is_corner = (leaving * arriving).sum(axis=1) < np.cos(_CORNER)
    is_extreme = (leaving * arriving <= 0).any(axis=1)
    is_straight = np.maximum(lengths, np.roll(lengths, 1)) > _STRAIGHT
    cuts = np.flatnonzero(is_corner | is_extreme | is_straight)
    twice = np.vstack((ring, ring))
    return [twice[a : b + 1] for a, b in pairwise([*cuts, cuts[0] + len(ring)])]


def _fitted(run: Points) -> list[tuple[Points, ...]]:
    """Lines as (end,) and quadratic curves as (control, end), halving the run until they fit."""
    start, end = run[0], run[-1]
    if LineString([start, end]).distance(points(run)).max() < _TOLERANCE / 2:
        return [(end,)]
    distance = np.r_[0, np.cumsum(np.linalg.norm(np.diff(run, axis=0), axis=1))]
    t = (distance / distance[-1])[:, None]
    for _ in range(12):
        pull, rest = 2 * t * (1 - t), (1 - t) ** 2 * start + t**2 * end
        control = (pull * (run - rest)).sum(axis=0) / (pull**2).sum()
        miss = run - rest - pull * control
        way = 2 * (1 - t) * (control - start) + 2 * t * (end - control)
        t = np.clip(t + ((miss * way).sum(axis=1) / (way**2).sum(axis=1))[:, None], 0, 1)
    if len(run) == 3 or np.linalg.norm(miss, axis=1).max() < _TOLERANCE:
        return [(control, end)]
    half = int(np.clip(np.searchsorted(distance, distance[-1] / 2), 1, len(run) - 2))
    return _fitted(run[: half + 1]) + _fitted(run[half:])
