"""The tops of walls and towers, and the ways between them."""

import itertools
from collections.abc import Sequence

import numpy as np

from art.places import palette
from art.places.assembly import Assembly, shared
from art.places.kit import masonry, paving, plants, props
from art.places.mesh import UP, Array, Material, Mesh, Random
from art.places.shapes import Box, block, lathe, prism, solids
from art.places.slabs import divisions, rectangle

RISE, TREAD = 0.18, 0.42

_MODULE = 4.0
_FACED = 6.0
"""How far down a wall has real stones. Below that they are painted."""
_FOOTING = -48.0
_FENCE = 4.0
"""The height of the barrier over a parapet: more than anyone can jump or be thrown."""


def deck(
    rng: Random, corners: Sequence[tuple[float, float, str]], floor: Mesh | None = None
) -> Assembly:
    """A convex floor at y=0 on walls that go far down.

    Each corner is an x, a z, and the edge to the next as one sign for every four metres or so:
    `#` for a parapet, `_` for a broken one with nothing to stop a fall, and `.` for a way on.
    The edge on the -Z side runs toward -X.
    """
    outline = outline_of(corners)
    part = Assembly(floor or paving.floor(rng, outline), prism(outline, 1, (-1, 0), palette.WALL))
    part.put(prism(outline, 1, (_FOOTING, -_FACED), palette.WALL * 0.8, Material.ASHLAR))
    for i, (start, end) in enumerate(zip(outline, np.roll(outline, -1, axis=0), strict=True)):
        signs, (dx, dz) = corners[i][2], end - start
        yaw, length = np.degrees(np.arctan2(-dz, dx)), np.hypot(dx, dz) / len(signs)
        edge = Assembly()
        for n, sign in enumerate(signs):
            at, stretch = (n * length, 0, 0), (length / _MODULE, 1, 1)
            edge.put(_curtain(rng), at, scale=stretch)
            if sign != ".":
                edge.put((_parapet if sign == "#" else _breach)(rng), at, scale=stretch)
            if sign != "." and rng.random() < 0.55:
                plants.overgrow(edge, rng, (n * length, 0, -0.9), ((n + 1) * length, 0, -0.9), 1)
            if sign == "_" or (sign == "#" and rng.random() < 0.2):
                edge.put(props.debris(rng), ((n + 0.5) * length, 0, -1.3))
        if "#" in (signs[0], corners[i - 1][2][-1]):
            edge.put(_post(rng), (0, 0, -0.15))
        part.put(edge, (start[0], 0, start[1]), yaw)
    return part


def outline_of(corners: Sequence[tuple[float, float, str]]) -> Array:
    return np.array([corner[:2] for corner in corners], dtype=float)


@shared(2, is_standing=False)
def _curtain(rng: Random) -> Mesh:
    mesh = masonry.wall(rng, _MODULE, lambda _: _FACED - 0.4, 0, (), 0.8, 1.6, is_capped=True)
    mesh = mesh.placed((0, -_FACED, 0))
    mesh.add(masonry.band(rng, (0, _MODULE), (-0.42, -0.025), (-0.3, 0.4), 2))
    for x in (0.67, 2, 3.33):
        corbel = [(-1.5, -0.05), (-0.42, -0.05), (-0.42, 0.36), (-0.8, 0.36)]
        mesh.add(prism(corbel, 0, (x - 0.22, x + 0.22), palette.TRIM * 0.8))
    return mesh


def _stones(rng: Random, x: tuple[float, float], y: tuple[float, float]) -> Mesh:
    mesh = Mesh()
    for left, right in itertools.pairwise(divisions(rng, *x, 1.6)):
        colour = palette.varied(rng, palette.WALL * 1.1)
        mesh.add(block(rng, (left, y[0], -0.42), (right, y[1], 0.3), colour, 0.055, 0.02))
    return mesh


def _fence(length: float) -> Assembly:
    x, z = (0, length), (-0.42, 0.3)
    return Assembly(Mesh(), solids(Box(x, (0, 0.8), z)), solids(Box(x, (0.8, _FENCE), z)))


@shared(4)
def _parapet(rng: Random) -> Assembly:
    mesh = _stones(rng, (0, _MODULE), (-0.03, 0.6))
    mesh.add(masonry.band(rng, (0, _MODULE), (0.6, 0.8), (-0.48, 0.36), 2, palette.TRIM * 0.8))
    for x in (1, 3):
        if rng.random() < 0.8:
            top = rng.uniform(1.3, 1.42)
            mesh.add(_stones(rng, (x - 0.52, x + 0.52), (0.8, top)))
            if rng.random() < 0.7:
                cap = (x - 0.58, top, -0.48), (x + 0.58, top + 0.18, 0.36)
                mesh.add(block(rng, *cap, palette.TRIM * 0.85, 0.07))
    return _fence(_MODULE).put(mesh)


@shared(2)
def _breach(rng: Random) -> Mesh:
    mesh = Mesh()
    for x, yaw in ((0.35, 14), (_MODULE - 0.4, -20)):
        stump = _stones(rng, (-0.45, 0.45), (-0.03, rng.uniform(0.2, 0.32)))
        mesh.add(stump.placed((x, 0, 0), yaw, roll=yaw / 3))
    return mesh.add(props.rubble(rng, (1.6, 0.3), 6).placed((2, 0, -0.2)))


@shared()
def _post(rng: Random) -> Assembly:
    span = (-0.6, 0.6)
    mesh = masonry.pier(rng, span, (-0.45, 1.55), span)
    mesh.add(block(rng, (-0.7, 1.55, -0.7), (0.7, 1.78, 0.7), palette.TRIM))
    mesh.add(lathe([(0.8, 1.78), (0.15, 2.15)], 4, palette.TRIM))
    mesh.add(lathe([(0.1, -2), (0.85, -0.45)], 4, palette.TRIM * 0.7))
    return Assembly(mesh, solids(Box(span, (0, 1.8), span)))


@shared(3, is_standing=False)
def _step(rng: Random) -> Mesh:
    return masonry.band(rng, (-4, 4), (-0.05, RISE), (0, TREAD + 0.05), 2.1, palette.PAVING * 0.8)


def stairs(rng: Random, width: float, steps: int) -> Assembly:
    """A flight that climbs along +Z. Its solids are the very steps that are drawn."""
    x, run = (-width / 2, width / 2), steps * TREAD
    part = _flanks(rng, width, run, steps * RISE, "##")
    for i in range(steps):
        part.put(_step(rng), (0, i * RISE, i * TREAD), scale=(width / 8, 1, 1))
        part.solid.add(solids(Box(x, (-0.5, (i + 1) * RISE), (i * TREAD, (i + 1) * TREAD + 0.05))))
    return part


def slope(rng: Random, width: float, run: float, rise: float, sides: str) -> Assembly:
    """A paved way along +Z. `sides` has a sign, as for a deck, for -X and for +X."""
    part = _flanks(rng, width, run, rise, sides)
    paved = paving.floor(rng, rectangle(-width / 2, 0, width / 2, float(np.hypot(run, rise))))
    part.put(paved, pitch=-np.degrees(np.arctan2(rise, run)))
    wedge = [(-1, 0), (0, 0), (rise, run), (rise - 1, run)]
    part.solid.add(prism(wedge, 0, (-width / 2, width / 2), palette.WALL))
    return part


@shared(is_standing=False)
def _flanks(rng: Random, width: float, run: float, rise: float, sides: str) -> Assembly:
    """The low walls beside a way, and the arch that carries it."""

    def climb(points: Array) -> Array:
        return points + np.outer(points[:, 2], UP) * rise / run

    part = Assembly()
    for side, sign in zip((-1, 1), sides, strict=True):
        at = (side * width / 2, 0, run if side > 0 else 0)
        stones = masonry.band(rng, (0, run), (-0.7, -0.03), (-0.4, 0.36), 2.6, palette.WALL)
        if sign == "#":
            stones.add(_stones(rng, (0, run), (-0.03, 0.7)))
            stones.add(masonry.band(rng, (0, run), (0.7, 0.92), (-0.5, 0.38), 2.2))
            fence = Assembly().put(_fence(run), at, side * 90)
            part.solid.add(fence.solid.warped(climb))
            part.barrier.add(fence.barrier.warped(climb))
        else:
            for x in divisions(rng, 0, run - 1.2, 3.5):
                stones.add(_stones(rng, (x, x + 1.2), (-0.03, rng.uniform(0.15, 0.33))))
        part.put(stones.placed(at, side * 90).warped(climb))
    angles = np.linspace(0, np.pi, 11)
    curve = np.column_stack([run / 2 * (np.sin(angles) - 1) - 2, run / 2 * (1 - np.cos(angles))])
    for near, far in itertools.pairwise(curve):
        tops = [(z * rise / run - 0.2, z) for z in (far[1], near[1])]
        ends = (-width / 2 - 0.15, width / 2 + 0.15)
        part.put(prism([near, far, *tops], 0, ends, palette.WALL * 0.85, Material.ASHLAR))
    return part
