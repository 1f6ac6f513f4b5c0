"""The parts of a great hall. A bay runs along +X from the origin and faces +Z."""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from art.places import palette
from art.places.assembly import shared
from art.places.kit import masonry
from art.places.kit.masonry import Arch, Skyline
from art.places.mesh import Array, Material, Mesh, Point, Random
from art.places.shapes import box, tube
from art.places.slabs import divisions

BAY = 7.2
THICKNESS = 1.3
SPRING = 8.0
"""The height of the pillars."""
EAVES = 14.4
RIDGE = 25.0
HALF_SPAN = 16.0

_LANCET = Arch(BAY / 2, 1.6, 6.4, 2.4)


def wall(
    rng: Random,
    length: float,
    height: Skyline,
    arches: Sequence[Arch] = (),
    is_two_faced: bool = False,
) -> Mesh:
    return masonry.wall(rng, length, height, THICKNESS, arches, 0.8, 1.9, is_two_faced=is_two_faced)


def _bar(path: ArrayLike, radius: float) -> Mesh:
    """Tracery through (x, y) points."""
    points = np.insert(np.asarray(path, dtype=float), 2, -THICKNESS / 2, axis=1)
    return tube(points, [radius] * len(points), 4, palette.TRIM * 0.7, Material.STONE)


def _round(x: float, y: float, radius: float, count: int, turns: float = 1) -> Array:
    angles = np.linspace(0, 2 * np.pi * turns, count + 1)
    return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])


def _lights(rng: Random, arch: Arch, count: int, top: float) -> Mesh:
    """A sill, and mullions that part a window into round-headed lights."""
    left, right = arch.centre - arch.half_width, arch.centre + arch.half_width
    mesh = masonry.band(
        rng, (left - 0.5, right + 0.5), (arch.sill - 0.3, arch.sill + 0.05), (-1.5, 0.25)
    )
    radius = arch.half_width / count
    for i in range(count):
        x = left + radius * (2 * i + 1)
        mesh.add(_bar(_round(x, top, radius, 5, 0.5), 0.14))
        if i:
            mesh.add(_bar([(x - radius, arch.sill), (x - radius, top)], 0.16))
    return mesh


@shared()
def window_bay(rng: Random) -> Mesh:
    mesh = wall(rng, BAY, masonry.skyline((0, 12), (BAY / 2, 10.4), (BAY, 12)), [_LANCET])
    mesh.add(_lights(rng, _LANCET, 2, 6), _bar(_round(BAY / 2, 7.4, 0.72, 8), 0.13))
    return mesh.add(masonry.pier(rng, (-0.55, 0.55), (0, 9), (-0.2, 0.45)))


@shared(is_standing=False)
def arcade_bay(rng: Random) -> Mesh:
    """It stands on two pillars."""
    height, arch = EAVES - SPRING, Arch(BAY / 2, 2.65, 0)
    mesh = masonry.wall(
        rng, BAY, lambda _: height - 0.8, THICKNESS, [arch], 0.8, 1.9, 0, True, True
    )
    return mesh.add(
        masonry.band(rng, (0, BAY), (height - 0.8, height), (-THICKNESS - 0.2, 0.25), 2.4)
    )


def rose_window(rng: Random, arch: Arch) -> Mesh:
    """Tracery and what is left of the glass, for a great arch."""
    radius = arch.half_width * 0.88
    x, y = arch.centre, arch.spring + 0.7
    mesh = _lights(rng, arch, 4, y - radius - 0.9)
    rings = [_round(x, y, radius * share, 24) for share in (0.2, 0.52, 0.8, 1)]
    for ring, width in ((rings[0], 0.2), (rings[1], 0.14), (rings[2], 0.07), (rings[3], 0.28)):
        mesh.add(_bar(ring, width))

    def pane(points: list[Array], colour: Array) -> None:
        corners = np.insert(np.array(points), 2, -THICKNESS / 2, axis=1)
        # Each pane is brightest toward the middle of the window.
        glow = 1.5 - 1.2 * np.linalg.norm(corners[:, :2] - (x, y), axis=1, keepdims=True) / radius
        mesh.face(corners, colour * glow * rng.uniform(0.6, 1.1), Material.GLASS)

    red, amber, blue, white = palette.STAINED_GLASS
    pane(list(rings[0][:-1:2]), white)
    for i in range(0, 24, 2):
        hub, inner, outer, rim = (ring[i : i + 3] for ring in rings)
        mesh.add(_bar([hub[0], rim[0]], 0.12), _bar([outer[0], rim[1], outer[2]], 0.1))
        mesh.add(_bar([inner[0], outer[1], inner[2]], 0.06), _bar([hub[1], inner[1]], 0.05))
        for points, colour in (
            ([hub[0], *inner, hub[2]], amber),
            ([*inner, outer[1]], white),
            ([inner[0], outer[0], outer[1]], red),
            ([inner[2], outer[1], outer[2]], red),
            ([*outer, rim[1]], amber),
            ([outer[0], rim[0], rim[1]], blue),
            ([rim[1], rim[2], outer[2]], blue),
        ):
            if rng.random() < (0.4 if i in (8, 10) else 0.97):
                pane(points, colour)
    return mesh


def timber(start: Point, end: Point, radius: float) -> Mesh:
    return tube([start, end], (radius, radius), 4, palette.TIMBER, Material.MATTE)


@shared(is_standing=False)
def half_truss(rng: Random, is_whole: bool) -> Mesh:
    """A hammer beam and its rafter, from the eaves at -X up to the ridge over the origin."""

    def rafter(share: float) -> Point:
        return -HALF_SPAN * (1 - share), EAVES + (RIDGE - EAVES) * share, 0

    tip = (-HALF_SPAN * 0.68, EAVES, 0)
    mesh = timber(rafter(-0.05), rafter(1 if is_whole else rng.uniform(0.4, 0.5)), 0.48)
    mesh.add(timber(rafter(0), tip, 0.42), timber(tip, rafter(0.32), 0.34))
    mesh.add(timber((0.5 - HALF_SPAN, EAVES - 4.2, 0), tip, 0.32))
    if is_whole:
        collar = (0, rafter(0.6)[1], 0)
        mesh.add(timber(rafter(0.6), collar, 0.38), timber(tip, collar, 0.3))
        mesh.add(timber(collar, rafter(1), 0.3))
    return mesh


@shared(2, is_weathered=False)
def roof_bay(rng: Random, share: float) -> Mesh:
    """Boards and slates along +Z from a `half_truss`, for about `share` of the way to the ridge."""
    length = float(np.hypot(HALF_SPAN, RIDGE - EAVES))
    mesh = Mesh()
    for near, far in itertools.pairwise(divisions(rng, 0, BAY, 0.9)):
        end = length * min(share * rng.uniform(0.7, 1.25), 1)
        mesh.add(
            box(
                (-1.2, 0.5, near),
                (end, 0.62, far),
                palette.varied(rng, palette.TIMBER * 0.7, 0.25),
                Material.MATTE,
            )
        )
        mesh.add(box((-1.3, 0.62, near), (end * 0.85, 0.75, far), palette.ROOF, Material.SLATES))
    for x in np.arange(2, length * min(share + 0.35, 1), 3.2):
        mesh.add(timber((x, 0.3, 0), (x, 0.3, BAY), 0.22))
    return mesh.placed(
        (-HALF_SPAN, EAVES, 0), roll=np.degrees(np.arctan2(RIDGE - EAVES, HALF_SPAN))
    )
