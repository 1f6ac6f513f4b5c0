"""Stonework laid over a hull, and the ironwork that holds it together."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from ...characters.modelling.hull import Hull, arc
from ...characters.modelling.paint import Paint
from ...characters.modelling.part import Part, join
from ...characters.modelling.shapes import bordered, sheet, tube
from ...characters.space import Array, Vector, Y, unit
from . import paint as p


def pick(paints: Sequence[Paint], random: np.random.Generator) -> Paint:
    return paints[random.integers(len(paints))]


def coursed(
    hull: Hull,
    beds: Sequence[float],
    count: int,
    random: np.random.Generator,
    heat: Callable[[Array], float] = lambda _: 0,
) -> Part:
    """`count` stones between each two `beds`. Above a heat of 0 the joints glow and gape."""
    parts = [hull.solid(p.MORTAR, 10).scaled((0.9, 1, 0.9))]
    for course, (low, high) in enumerate(pairwise(beds)):
        joints = (np.arange(count) + course / 2 + random.uniform(-0.18, 0.18, count)) * 360 / count
        for left, right in pairwise([*joints, joints[0] + 360]):
            bed = np.array([[hull.point(a, y) for a in (left, right)] for y in (low, high)])
            middle = bed.mean((0, 1))
            hot = heat(middle)
            paint = pick(p.CHARRED if hot > 0 else p.BASALTS, random)
            normal = unit(np.cross(bed[0, 1] - bed[1, 0], bed[1, 1] - bed[0, 0]))
            proud, bevel = random.uniform(0.035, 0.085), 0.04
            inset = bevel + (0.03 * hot * random.uniform(0.4, 1.6, (2, 2, 1)) if hot > 0 else 0)
            face = bed + unit(middle - bed) * inset * 1.5
            face += normal * (proud + random.uniform(-0.012, 0.012, (2, 2, 1)))
            parts.append(bordered(sheet(face, paint), paint, [(bevel, -proud - 0.015)]))
            if hot > 0:
                parts.append(sheet(bed, p.MOLTEN))
    return join(*parts)


def hoop(
    hull: Hull, low: float, high: float, paint: Paint, studs: int = 0, out: float = 0.1
) -> Part:
    """A band that stands `out` from the hull."""
    bearings = arc(0, 360, 12)[:-1]
    levels = ((low - 0.02, 0), (low + 0.02, out), (high - 0.02, out), (high + 0.02, 0))
    grid = np.array([[hull.point(a, y, lift) for a in bearings] for y, lift in levels])
    middle = (low + high) / 2
    rivets = [
        stud(hull.point(a, middle, out - 0.02), hull.point(a, middle, out + 0.08), 0.075)
        for a in np.linspace(0, 360, studs, endpoint=False)
    ]
    return join(sheet(grid, paint, wrap=True), *rivets)


def stud(base: Array, tip: Array, radius: float, paint: Paint = p.WORN_IRON) -> Part:
    side = unit(np.cross(tip - base, (0.01, 1, 0.02)))
    return tube([base, tip], [radius, 0.01], paint, 4, side=side)


def bar(start: Vector, end: Vector, radius: float, paint: Paint = p.IRON) -> Part:
    side = unit(np.cross(np.subtract(end, start), (0.02, 0.01, 1)))
    return tube([start, end], [radius, radius], paint, 4, side=side)


def chain(path: Sequence[Array], size: float) -> Part:
    """One link between each two points, every other one turned edge on."""
    links = []
    for index, (start, end) in enumerate(pairwise(path)):
        along = (end - start) * 0.68
        wide = unit(np.cross(along, Y + 0.1))
        flat = unit(np.cross(along, wide))
        wide, flat = (flat, -wide) if index % 2 else (wide, flat)
        grid = [
            [
                (start + end) / 2
                + (along * np.cos(a) + wide * size * np.sin(a)) * (1 + 0.3 * np.cos(b))
                - flat * size * 0.42 * np.sin(b)
                for a in np.radians(arc(0, 360, 6)[:-1])
            ]
            for b in np.radians(arc(0, 360, 3))
        ]
        links.append(sheet(np.array(grid), p.WORN_IRON, wrap=True))
    return join(*links)
