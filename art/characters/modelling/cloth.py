"""Cloth that hangs on a hull."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from .hull import Edge, Hull, arc
from .paint import Paint
from .part import Part, join
from .shapes import bordered, sheet


def folded(cloth: Part) -> Part:
    """Shades every other column of a sheet that has an even number of them, to show its pleats."""
    paints = [paint.darker(0.16 * (face % 2)) for face, paint in enumerate(cloth.paints)]
    return replace(cloth, paints=paints)


def rags(
    hull: Hull,
    bearings: list[float],
    top: float,
    hem: tuple[float, float],
    lift: float,
    paint: Paint,
    random: np.random.Generator,
) -> Part:
    """Pleated strips, each torn to a point at a height within `hem`."""
    strips = []
    for left, right in pairwise(bearings):
        point = random.uniform(*hem)
        tears = point + (top - point) * random.uniform(0.14, 0.34, 2)
        middle = left + (right - left) * random.uniform(0.35, 0.65)
        columns = [(left - 1, tears[0], 0), (middle, point, 0.026), (right + 1, tears[1], 0)]
        grid = [
            [
                hull.point(bearing, low + (top - low) * up, lift + fold * (1 - up))
                for bearing, low, fold in columns
            ]
            for up in arc(0, 1, 4)
        ]
        strips.append(folded(sheet(np.array(grid), paint.darker(random.uniform(0, 0.12)))))
    return join(*strips)


def hood(hull: Hull, opening: Edge, cloth: Paint, hem: Paint) -> Part:
    """A shell over `hull` whose lower edge, `opening`, rises at the front to frame a dark face."""
    half = [0, 14, 30, 46, 60, 90, 120, 150]
    bearings = [*half, 180, *(360 - bearing for bearing in reversed(half))]
    top = hull.rings[-1][0]
    shell = hull.plate(bearings, opening, top, cloth, [0, 0.25, 0.5, 0.72, 0.9, 1])
    return bordered(shell, hem, [(0.012, 0.012), (0.026, 0), (0.012, -0.022)])
