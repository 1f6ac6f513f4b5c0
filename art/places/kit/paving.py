"""Flagstones: plain courses, and the duelling ring with its star."""

import itertools
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from art.places import palette
from art.places.kit.plants import tuft
from art.places.mesh import UP, Array, Material, Mesh, Point, Random, mix, unit
from art.places.noise import noise
from art.places.slabs import area, clipped, divisions, inset, rectangle, slab, within

RING_RADIUS = 6.6
BED_DEPTH = 0.02
"""How far the earth between the stones lies below the walking surface."""

Stone = tuple[Array, Array]
"""An outline in (x, z), and a colour."""
Decay = Callable[[Array], float]
"""How far gone the paving is at an (x, z): 0 is sound, 1 is shattered, and more is bare turf."""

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


def courses(rng: Random, outline: Array, size: float = 1.3) -> Iterator[Stone]:
    """Running bond that covers an outline."""
    x, z = np.sort(outline, axis=0)[[0, -1]].T
    for near, far in itertools.pairwise(divisions(rng, z[0], z[1], size)):
        for left, right in itertools.pairwise(divisions(rng, x[0], x[1], size * 1.35)):
            vein = 0.2 + 0.7 * noise((left, 0, near), 4.5, seed=4) + rng.normal(0, 0.25)
            colour = mix(palette.PAVING * 0.85, palette.SLATE, vein)
            is_relaid = rng.random() < 0.1
            yield rectangle(left, near, right, far), palette.INLAY * 0.72 if is_relaid else colour


def chequers(reach: int, size: float) -> Iterator[Stone]:
    """Pale and dark diamonds, `reach` of them each way from the origin."""
    diagonal = np.array([[1, 1], [-1, 1]]) * size / 2**0.5
    for i, j in itertools.product(range(-reach, reach), repeat=2):
        colour = palette.SLATE * 0.8 if (i + j) % 2 else palette.PAVING * 0.85
        yield rectangle(i, j, i + 1, j + 1) @ diagonal, colour


def ringed(rng: Random, stones: Iterable[Stone], scale: float = 1.0) -> Iterator[Stone]:
    """Sets the duelling ring into other stones, at the origin."""
    radius = RING_RADIUS * scale
    yield from ((outline * scale, colour) for outline, colour in (*_star(), *_bands(rng)))
    for outline, colour in stones:
        # Cut to a tangent of the ring; the earth fills what little is left over.
        if np.linalg.norm(outline, axis=1).min() < radius + 0.05:
            outline = clipped(outline, unit(outline.mean(axis=0)), radius - 0.01)
        yield outline, colour


def scarred(*scars: Point, neglect: float = 0.75) -> Decay:
    """Each scar is an x, a z and a radius. Elsewhere there are patches of `neglect`."""

    def decay(at: Array) -> float:
        worst = max((1 - float(np.hypot(*(at - (x, z)))) / r for x, z, r in scars), default=0)
        patch = neglect * float(noise((at[0], 0, at[1]), 2.2, seed=5))
        return float(np.clip(max(worst * 1.5, patch), 0, 1))

    return decay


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


def floor(
    rng: Random, outline: Array, stones: Iterable[Stone] | None = None, decay: Decay | None = None
) -> Mesh:
    """Paves a convex (x, z) outline, with weeds where it has decayed."""
    decay = decay or scarred()
    mesh = _earth(outline, decay)
    for whole, colour in stones or courses(rng, outline):
        stone = within(whole, outline)
        if abs(area(stone)) < 0.07:
            continue
        gone = decay(stone.mean(axis=0))
        if gone > 1:
            continue
        tint = palette.varied(rng, mix(colour, palette.MOSS, gone * 0.4), 0.13)
        if rng.random() < (gone - 0.45) * 2 and abs(area(stone)) > 0.3:
            mesh.add(_shattered(rng, stone, tint))
        else:
            mesh.add(flagstone(rng, stone, tint, 0.07 + gone * 0.7))
        if rng.random() < gone * 0.8:
            mesh.add(_weeds(rng, stone, gone))
    return mesh


def _earth(outline: Array, decay: Decay, size: float = 2.0) -> Mesh:
    """The mossy bed that shows in the joints and where stones are lost."""
    mesh = Mesh()
    spans = np.sort(outline, axis=0)[[0, -1]].T
    columns, rows = (np.linspace(low, high, 2 + int((high - low) / size)) for low, high in spans)
    for (left, right), (near, far) in itertools.product(*map(itertools.pairwise, (columns, rows))):
        cell = within(rectangle(left, near, right, far), outline)
        if area(cell) > 0:
            points = np.insert(cell[::-1], 1, -BED_DEPTH, axis=1)
            growth = 0.45 + noise(points, 3.0, seed=3)[:, None]
            bare = np.array([[decay(point) - 0.6] for point in cell[::-1]])
            colours = mix(
                mix(palette.EARTH, palette.MOSS, growth), palette.TURF, bare * (0.5 + growth)
            )
            # Given normals keep it from being darkened by the stones that lie over its corners.
            mesh.face(points, colours, Material.ROCK, UP)
    return mesh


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


def _star() -> Iterator[Stone]:
    """Eight points, each pale on one side and dull on the other, on a field of slate."""
    hub, notch = 0.55, 1.35
    yield np.array([_polar(hub, i / 8) for i in range(8)]), palette.SLATE
    for i, side in itertools.product(range(8), (-1, 1)):
        tip, valley = _polar(_STAR_RADIUS, i / 8), _polar(notch, (i + side / 2) / 8)
        root = [_polar(hub, i / 8), _polar(hub * np.cos(np.pi / 8), (i + side / 2) / 8)]
        yield np.array([*root, valley, tip]), palette.INLAY * (1.05 if side > 0 else 0.68)
        rim = [_polar(_STAR_RADIUS, (i + side * share) / 8) for share in (0.5, 0.25)]
        yield np.array([tip, valley, *rim]), palette.SLATE


def _bands(rng: Random) -> Iterator[Stone]:
    for inner, outer, count, colour in _BANDS:
        for start, end in itertools.pairwise(divisions(rng, 0, 1, 1 / count) + rng.random()):
            arc = np.linspace(start, end, 3)
            points = [_polar(inner, at) for at in arc] + [_polar(outer, at) for at in arc[::-1]]
            yield np.array(points), colour
