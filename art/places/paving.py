"""Flagstones: plain courses, and the duelling ring with its star."""

import itertools
from collections.abc import Callable, Iterator

import numpy as np

from art.places import palette
from art.places.mesh import Array, Mesh, Random, mix, unit
from art.places.noise import noise
from art.places.slabs import area, clipped, divisions, inset, rectangle, slab

RING_RADIUS = 6.6
BED_DEPTH = 0.02
"""How far the earth between the stones lies below the walking surface."""

_STAR_RADIUS = 3.0
# Inner radius, outer radius, stones, colour.
_BANDS = (
    (_STAR_RADIUS, 3.3, 24, palette.INLAY),
    (3.3, 4.2, 21, palette.PAVING),
    (4.2, 5.1, 26, palette.PAVING),
    (5.1, 5.35, 36, palette.INLAY),
    (5.35, 6.15, 40, palette.SLATE),
    (6.15, RING_RADIUS, 36, palette.INLAY * 0.85),
)


def courses(
    rng: Random, x: tuple[float, float], z: tuple[float, float], size: float = 1.1
) -> Iterator[Array]:
    """Outlines in (x, z) that fill a rectangle in running bond."""
    for near, far in itertools.pairwise(divisions(rng, *z, size)):
        for left, right in itertools.pairwise(divisions(rng, *x, size * 1.35)):
            yield rectangle(left, near, right, far)


def flagstone(rng: Random, outline: Array, colour: Array, cracks: float = 0.14) -> Mesh:
    """One stone over an (x, z) outline, with its top at y=0."""
    outline = outline * (1, -1)
    outline = inset(outline if area(outline) > 0 else outline[::-1], 0.011)
    parts = [outline]
    if area(outline) > 0.6 and rng.random() < cracks:
        across = unit(rng.normal(size=2))
        offset = float(outline.mean(axis=0) @ across + rng.uniform(-0.15, 0.15))
        parts = [clipped(outline, across, offset), clipped(outline, -across, -offset)]
    mesh = Mesh()
    for part in parts:
        rise = BED_DEPTH + rng.uniform(0.001, 0.01)
        mesh.add(slab(rng, part, colour, rise, bevel=0.032, chips=0.36, tilt=0.007))
    return mesh.placed((0, -BED_DEPTH, 0), pitch=-90)


def earth(x: tuple[float, float], z: tuple[float, float], cell: float = 2.0) -> Mesh:
    """The mossy bed that shows in the joints and where stones are lost."""
    mesh = Mesh()
    columns, rows = (np.linspace(*span, 2 + int(np.ptp(span) / cell)) for span in (x, z))
    for left, right in itertools.pairwise(columns):
        for near, far in itertools.pairwise(rows):
            points = np.insert(rectangle(left, near, right, far)[::-1], 1, -BED_DEPTH, axis=1)
            growth = 0.45 + noise(points, 3.0, seed=3)
            mesh.face(points, mix(palette.EARTH, palette.MOSS, growth[:, None]))
    return mesh


def pavement(rng: Random, x: tuple[float, float], z: tuple[float, float]) -> Mesh:
    mesh = earth(x, z)
    for outline in courses(rng, x, z, 1.2):
        mesh.add(flagstone(rng, outline, palette.varied(rng, palette.PAVING)))
    return mesh


def duelling_floor(
    rng: Random,
    x: tuple[float, float],
    z: tuple[float, float],
    is_lost: Callable[[float, float], bool],
) -> tuple[Mesh, list[Array]]:
    """The floor, and the outlines of its stones, along which weeds can grow."""
    stones = [*_star(), *_bands(rng)]
    for outline in courses(rng, x, z):
        centre = outline.mean(axis=0)
        # Cut to a tangent of the ring; the earth fills what little is left over.
        if np.linalg.norm(outline, axis=1).min() < RING_RADIUS + 0.05:
            outline = clipped(outline, unit(centre), RING_RADIUS - 0.01)
        if area(outline) > 0.07 and not is_lost(*centre):
            stones.append((outline, palette.PAVING * 0.88))
    mesh = earth(x, z)
    for outline, colour in stones:
        mesh.add(flagstone(rng, outline, palette.varied(rng, colour, 0.11)))
    return mesh, [outline for outline, _ in stones]


def _polar(radius: float, turns: float) -> tuple[float, float]:
    return radius * np.sin(turns * 2 * np.pi), radius * np.cos(turns * 2 * np.pi)


def _star() -> Iterator[tuple[Array, Array]]:
    """Eight points, each pale on one side and dull on the other, on a field of slate."""
    hub, notch = 0.55, 1.35
    yield np.array([_polar(hub, i / 8) for i in range(8)]), palette.SLATE
    for i, side in itertools.product(range(8), (-1, 1)):
        tip, valley = _polar(_STAR_RADIUS, i / 8), _polar(notch, (i + side / 2) / 8)
        root = [_polar(hub, i / 8), _polar(hub * np.cos(np.pi / 8), (i + side / 2) / 8)]
        yield np.array([*root, valley, tip]), palette.INLAY * (1.05 if side > 0 else 0.68)
        rim = [_polar(_STAR_RADIUS, (i + side * share) / 8) for share in (0.5, 0.25)]
        yield np.array([tip, valley, *rim]), palette.SLATE


def _bands(rng: Random) -> Iterator[tuple[Array, Array]]:
    for inner, outer, count, colour in _BANDS:
        for start, end in itertools.pairwise(divisions(rng, 0, 1, 1 / count) + rng.random()):
            arc = np.linspace(start, end, 3)
            points = [_polar(inner, at) for at in arc] + [_polar(outer, at) for at in arc[::-1]]
            yield np.array(points), colour
