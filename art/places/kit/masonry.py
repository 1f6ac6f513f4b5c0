"""Walls and arches. A wall runs along +X from the origin and faces +Z."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from art.places import palette
from art.places.mesh import Array, Mesh, Point, Random, unit
from art.places.shapes import block, box
from art.places.slabs import area, clipped, divisions, slab

Skyline = Callable[[float], float]
"""A wall's height at each distance along it."""

Standing = tuple[int, int] | None
"""How many stones of a fallen arch are left on its -X and +X sides; None if it is whole."""

_FACING = 0.05


@dataclass(frozen=True)
class Arch:
    """A pointed opening."""

    centre: float
    half_width: float
    spring: float
    """The height at which the curve starts."""
    sill: float = 0.0

    @property
    def point(self) -> float:
        """How far each curve's centre lies past the middle: zero would be a round arch."""
        return self.half_width * 0.35

    def reach(self, y: float, margin: float = 0.0) -> float:
        """Half the opening's width at a height."""
        radius = self.half_width + self.point + margin
        above = max(y - self.spring, 0)
        return max(max(radius**2 - above**2, 0) ** 0.5 - self.point, 0)


def skyline(*points: tuple[float, float]) -> Skyline:
    distances, heights = zip(*points, strict=True)
    return lambda x: float(np.interp(x, distances, heights))


def wall(
    rng: Random,
    length: float,
    height: Skyline,
    thickness: float = 0.9,
    arches: Sequence[Arch] = (),
    course: float = 0.6,
    stone: float = 1.25,
    base: float = 0.0,
    is_capped: bool = False,
    is_two_faced: bool = False,
) -> Mesh:
    """Coursed stone. Only stones open to the sky are whole blocks; the rest are a thin facing."""
    mesh = Mesh()
    tallest = max(height(x) for x in np.linspace(0, length, 64))
    laid = [(0.0, length)]
    for bottom in np.arange(base, tallest - course / 2, course).tolist():
        top = bottom + course
        bed, laid = (
            laid,
            [(a.centre - a.reach(top, 0.5), a.centre + a.reach(top, 0.5)) for a in arches],
        )
        laid = [span for span, arch in zip(laid, arches, strict=True) if top > arch.spring]
        for outline in _course(rng, length, bottom, top, stone, arches):
            left, right = float(outline[:, 0].min()), float(outline[:, 0].max())
            borne = sum(max(min(right, end) - max(left, start), 0) for start, end in bed)
            has_fallen = height((left + right) / 2) < bottom + course / 2
            if not is_capped and (has_fallen or borne < 0.7 * (right - left)):
                continue
            laid.append((left, right))
            colour = palette.varied(rng, palette.WALL)
            lowest_nearby = min(height(x) for x in np.linspace(left - 1.2, right + 1.2, 7))
            if not is_capped and lowest_nearby < top + course / 2:
                front = rng.uniform(-0.02, 0.03)
                mesh.add(block(rng, (left, bottom, -thickness), (right, top, front), colour, 0.055))
                continue
            rise = _FACING + rng.uniform(-0.015, 0.035)
            facing = slab(rng, outline, colour, rise, bevel=0.05, tilt=0.025)
            mesh.add(facing.placed((0, 0, -_FACING)))
            if is_two_faced:
                back = slab(rng, outline[::-1] * (-1, 1), colour, rise, bevel=0.05, tilt=0.025)
                mesh.add(back.placed((0, 0, _FACING - thickness), 180))
            elif thickness and not is_capped:
                mesh.face(np.insert(outline[::-1], 2, -thickness, axis=1), colour)
        if thickness and is_capped and not is_two_faced:
            for outline in _course(rng, length, bottom, top, length, arches):
                mesh.face(np.insert(outline[::-1], 2, -thickness, axis=1), palette.WALL)
    for arch in arches:
        mesh.add(arch_ring(rng, arch, thickness))
        if arch.spring > arch.sill:
            mesh.add(_jambs(rng, arch, thickness))
    return mesh


def _course(
    rng: Random, length: float, bottom: float, top: float, stone: float, arches: Sequence[Arch]
) -> list[Array]:
    """Outlines of one row of stones, which stop behind the dressed edge of each opening."""
    ends = [(0.0, 0.0)]
    for arch in arches:
        low, high = arch.reach(bottom, 0.25), arch.reach(top, 0.25)
        if low > 0 and top > arch.sill + 0.01:
            ends += [(arch.centre + side * low, arch.centre + side * high) for side in (-1, 1)]
    ends.append((length, length))
    outlines = []
    for start, end in zip(ends[::2], ends[1::2], strict=True):
        cuts = divisions(rng, start[0], end[0], stone)[1:-1]
        for left, right in itertools.pairwise([start, *zip(cuts, cuts, strict=True), end]):
            corners = [(left[0], bottom), (right[0], bottom), (right[1], top), (left[1], top)]
            outlines.append(np.array(corners))
    return outlines


def sloped_facing(rng: Random, run: float, rise: float) -> Mesh:
    """The stones on the side of a ramp that climbs along +X."""
    mesh = Mesh()
    for bottom, top in itertools.pairwise(np.linspace(0, rise, 4)):
        for outline in _course(rng, run, bottom, top, 1.0, ()):
            below = clipped(outline, unit((rise, -run)), 0)
            if area(below) > 0.06:
                mesh.add(slab(rng, below, palette.varied(rng, palette.WALL), 0.04, 0.03))
    return mesh


def arch_ring(rng: Random, arch: Arch, thickness: float, standing: Standing = None) -> Mesh:
    def dressed(low: Point, high: Point) -> Mesh:
        return block(rng, low, high, palette.varied(rng, palette.TRIM, 0.09))

    return _wedges(arch, thickness, standing, dressed)


def arch_solid(arch: Arch, thickness: float, standing: Standing = None) -> Mesh:
    """The same stones as `arch_ring`, unbevelled, to collide with."""
    return _wedges(arch, thickness, standing, lambda low, high: box(low, high, palette.TRIM))


def _wedges(
    arch: Arch, thickness: float, standing: Standing, cut: Callable[[Point, Point], Mesh]
) -> Mesh:
    radius = arch.half_width + arch.point
    depth = 0.36 + arch.half_width * 0.13
    sweep = float(np.arccos(arch.point / radius)) * radius
    count = max(2, round(sweep / max(0.6, depth)))

    def bend(points: Array) -> Array:
        reach, angle = radius + points[:, 0], points[:, 1] / radius
        across = np.maximum(reach * np.cos(angle) - arch.point, 0)
        return np.column_stack([across, arch.spring + reach * np.sin(angle), points[:, 2]])

    mesh = Mesh()
    half = thickness / 2 + 0.11
    for yaw, stones in zip((180, 0), standing or (count, count), strict=True):
        for i in range(stones):
            low = (0.0, sweep * i / count, -half)
            high = (depth + 0.09 * (i % 2), sweep * (i + 1) / count, half)
            mesh.add(cut(low, high).warped(bend).placed(yaw=yaw))
    if standing is None:
        apex = (radius**2 - arch.point**2) ** 0.5 + arch.spring
        low, high = (
            (-0.4 * depth, apex - 0.1, -half - 0.07),
            (0.4 * depth, apex + depth * 1.35, half + 0.07),
        )
        mesh.add(cut(low, high))
    return mesh.placed((arch.centre, 0, -thickness / 2))


def _jambs(rng: Random, arch: Arch, thickness: float) -> Mesh:
    mesh = Mesh()
    half = thickness / 2 + 0.09
    for yaw in (0, 180):
        rows = itertools.pairwise(divisions(rng, arch.sill, arch.spring, 0.75))
        for i, (bottom, top) in enumerate(rows):
            low, high = (
                (arch.half_width, bottom, -half),
                (arch.half_width + 0.42 + 0.2 * (i % 2), top, half),
            )
            mesh.add(block(rng, low, high, palette.varied(rng, palette.TRIM, 0.09)).placed(yaw=yaw))
    return mesh.placed((arch.centre, 0, -thickness / 2))


def band(
    rng: Random,
    x: tuple[float, float],
    y: tuple[float, float],
    z: tuple[float, float],
    stone: float = 1.6,
    colour: Array = palette.TRIM,
) -> Mesh:
    """A row of dressed blocks along X: a coping, a plinth or a step."""
    mesh = Mesh()
    for left, right in itertools.pairwise(divisions(rng, *x, stone)):
        tint = palette.varied(rng, colour, 0.09)
        mesh.add(block(rng, (left, y[0], z[0]), (right, y[1], z[1]), tint, 0.035, 0.008))
    return mesh


def pier(
    rng: Random, x: tuple[float, float], y: tuple[float, float], z: tuple[float, float]
) -> Mesh:
    """A stack of single blocks."""
    mesh = Mesh()
    for bottom, top in itertools.pairwise(divisions(rng, *y, 0.7)):
        colour = palette.varied(rng, palette.TRIM * 0.82)
        mesh.add(block(rng, (x[0], bottom, z[0]), (x[1], top, z[1]), colour, 0.05, 0.02))
    return mesh


def battlement(
    rng: Random, length: float, y: float, thickness: float = 0.9, lost: float = 0.15
) -> Mesh:
    """A projecting course with merlons on it, of which a share is `lost`."""
    mesh = band(rng, (0, length), (y, y + 0.4), (-thickness, 0.24))
    count = round(length / 1.7)
    for i in range(count):
        if rng.random() >= lost:
            x = (i + 0.5) * length / count
            low, high = (x - 0.52, y + 0.4, -0.4), (x + 0.52, y + rng.uniform(1.1, 1.3), 0.18)
            mesh.add(block(rng, low, high, palette.varied(rng, palette.WALL), 0.06, 0.03))
    return mesh
