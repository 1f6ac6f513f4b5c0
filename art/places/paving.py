"""Flagstones: plain courses, and the duelling ring with its star."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from art.places import palette
from art.places.layout import Box
from art.places.mesh import UP, Array, Mesh, Random, mix, unit
from art.places.noise import noise
from art.places.plants import tuft
from art.places.slabs import area, clipped, divisions, inset, rectangle, slab

RING_RADIUS = 6.6
BED_DEPTH = 0.02
"""How far the earth between the stones lies below the walking surface."""

# Where the ring has suffered most: x, z, radius.
_SCARS = ((-3.9, -3.4, 2.3), (4.6, -2.2, 2.2), (-4.6, 4.2, 2.4), (2.2, -5.9, 1.2), (4.4, 6, 2))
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
        parts = _halves(rng, outline)
    mesh = Mesh()
    for part in parts:
        rise = BED_DEPTH + rng.uniform(0.001, 0.01)
        mesh.add(slab(rng, part, colour, rise, bevel=0.032, chips=0.36, tilt=0.007))
    return mesh.placed((0, -BED_DEPTH, 0), pitch=-90)


def earth(x: tuple[float, float], z: tuple[float, float], cell: float = 2.8) -> Mesh:
    """The mossy bed that shows in the joints and where stones are lost."""
    mesh = Mesh()
    columns, rows = (np.linspace(*span, 2 + int(np.ptp(span) / cell)) for span in (x, z))
    for left, right in itertools.pairwise(columns):
        for near, far in itertools.pairwise(rows):
            points = np.insert(rectangle(left, near, right, far)[::-1], 1, -BED_DEPTH, axis=1)
            growth = 0.45 + noise(points, 3.0, seed=3)
            # Given normals keep it from being darkened by the stones that lie over its corners.
            mesh.face(points, mix(palette.EARTH, palette.MOSS, growth[:, None]), normals=UP)
    return mesh


def pavement(rng: Random, x: tuple[float, float], z: tuple[float, float]) -> Mesh:
    mesh = earth(x, z)
    for outline in courses(rng, x, z, 1.45):
        mesh.add(flagstone(rng, outline, palette.varied(rng, palette.PAVING)))
    return mesh


def duelling_floor(
    rng: Random, x: tuple[float, float], z: tuple[float, float], covered: Sequence[Box]
) -> Mesh:
    """The floor and its weeds, less the stones that would lie wholly under something `covered`."""
    stones = [*_star(), *_bands(rng)]
    for outline in courses(rng, x, z, 1.3):
        if any(((outline >= c.low[::2]) & (outline <= c.high[::2])).all() for c in covered):
            continue
        # Cut to a tangent of the ring; the earth fills what little is left over.
        if np.linalg.norm(outline, axis=1).min() < RING_RADIUS + 0.05:
            outline = clipped(outline, unit(outline.mean(axis=0)), RING_RADIUS - 0.01)
        if area(outline) > 0.07:
            stones.append((outline, palette.PAVING * 0.8))
    mesh = earth(x, z)
    for outline, colour in stones:
        decay = _decay(outline.mean(axis=0))
        tint = palette.varied(rng, mix(colour, palette.MOSS, decay * 0.4), 0.13)
        if rng.random() < (decay - 0.45) * 2 and abs(area(outline)) > 0.3:
            mesh.add(_shattered(rng, outline, tint))
        else:
            mesh.add(flagstone(rng, outline, tint, 0.07 + decay * 0.7))
        if rng.random() < decay * 0.9:
            mesh.add(_weeds(rng, outline, decay))
    return mesh


def _decay(at: Array) -> float:
    """How far gone the paving is, from 0 to 1."""
    scars = max(1 - float(np.linalg.norm(at - (x, z))) / radius for x, z, radius in _SCARS)
    neglect = np.clip((np.linalg.norm(at) - 6) / 6, 0, 1) * noise((at[0], 0, at[1]), 2.2, seed=5)
    return float(np.clip(max(scars * 1.5, neglect), 0, 1))


def _shattered(rng: Random, outline: Array, colour: Array) -> Mesh:
    """A stone in shards that have drifted apart, with some gone."""
    shards = [outline if area(outline) > 0 else outline[::-1]]
    for _ in range(2):
        shards = [half for shard in shards for half in _halves(rng, shard) if area(half) > 0.04]
    mesh = Mesh()
    for shard in shards:
        centre = shard.mean(axis=0)
        if rng.random() < 0.72:
            loose = mix(centre, shard, rng.uniform(0.84, 0.98))
            mesh.add(flagstone(rng, loose, palette.varied(rng, colour, 0.08), 0))
        else:
            mesh.add(tuft(rng, rng.uniform(0.12, 0.24)).placed((centre[0], 0, centre[1])))
    return mesh


def _halves(rng: Random, outline: Array) -> list[Array]:
    """Breaks a stone roughly across its length."""
    centre = outline.mean(axis=0)
    across = unit(np.linalg.svd(outline - centre)[2][0] + rng.normal(0, 0.45, 2))
    offset = float(centre @ across + rng.uniform(-0.1, 0.1))
    return [clipped(outline, across, offset), clipped(outline, -across, -offset)]


def _weeds(rng: Random, outline: Array, vigour: float) -> Mesh:
    """A few tufts along one joint, shrinking away from its corner."""
    corner = rng.integers(len(outline))
    along = unit(outline[corner - 1] - outline[corner])
    mesh = Mesh()
    for i in range(rng.integers(1, 4)):
        x, z = outline[corner] + along * i * 0.16
        mesh.add(tuft(rng, (0.12 + 0.14 * vigour) * 0.72**i, 6 - i).placed((x, 0, z)))
    return mesh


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
