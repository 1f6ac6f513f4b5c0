"""Free-standing shapes: sheets, tubes, bevelled blocks and rims."""

from collections.abc import Sequence

import numpy as np
from scipy.interpolate import CubicSpline, PchipInterpolator

from ..space import Array, Triple, Vector, X, across, unit
from .paint import Paint
from .part import Face, Part

# One paint, or one for each band between rows.
Bands = Paint | Sequence[Paint]


def sheet(grid: Array, paint: Bands, wrap: bool = False, capped: bool = False) -> Part:
    """Quads over rows of points. Seen from outside, rows run left to right and stack upwards."""
    rows, columns, _ = grid.shape
    bands = [paint] * (rows - 1) if isinstance(paint, Paint) else list(paint)
    faces: list[Face] = []
    paints = []
    for row, band in zip(range(rows - 1), bands, strict=True):
        for column in range(columns if wrap else columns - 1):
            here, beside = row * columns + column, row * columns + (column + 1) % columns
            faces.append((here, beside, beside + columns, here + columns))
            paints.append(band)
    if capped:
        faces += [tuple(range(columns))[::-1], tuple(range((rows - 1) * columns, rows * columns))]
        paints += [bands[0], bands[-1]]
    return Part.of(grid.reshape(-1, 3), faces, paints)


def tube(
    path: Sequence[Vector],
    radii: Sequence[float],
    paint: Bands,
    sides: int = 6,
    rings: int | None = None,
    width: float = 1,
    side: Array = X,
) -> Part:
    """A horn, feather or strap on a smooth curve through `path`, scaled by `width` along `side`."""
    knots = np.linspace(0, 1, len(path))
    curve = CubicSpline(knots, np.array(path))
    radius = PchipInterpolator(np.linspace(0, 1, len(radii)), radii)
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)[:, None]
    grid = []
    for along in np.linspace(0, 1, rings or len(path)):
        tangent = unit(curve(along, 1))
        side = across(side, tangent)
        section = np.cos(angles) * side * width + np.sin(angles) * np.cross(tangent, side)
        grid.append(curve(along) + section * radius(along))
    return sheet(np.array(grid), paint, wrap=True, capped=True)


def spike(base: Vector, tip: Vector, radius: float, paint: Paint, bend: Triple = (0, 0, 0)) -> Part:
    middle = (np.array(base) + tip) / 2 + bend
    side = unit(np.cross(np.array(tip) - base, (0.3, 0.2, 1)))
    return tube([base, middle, tip], [radius, radius * 0.66, 0.002], paint, sides=5, side=side)


def ring(radius: float, thickness: float, paint: Paint, sides: int = 12) -> Part:
    """A hoop about the Z axis, with a diamond section."""
    section = [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 1)]
    grid = [
        [(x, y, z * thickness) for x, y in star(radius - out * thickness, repeat=sides)]
        for out, z in section
    ]
    return sheet(np.array(grid), paint, wrap=True)


def block(size: Triple, bevel: float, paint: Paint) -> Part:
    """A box about the origin with every edge chamfered."""
    half_x, half_y, half_z = np.array(size) / 2

    def ring(y: float, inset: float) -> list[Triple]:
        x, z, cut = half_x - inset, half_z - inset, bevel - inset * 0.6
        half = [(x - cut, z), (x, z - cut), (x, cut - z), (x - cut, -z)]
        return [(a, y, b) for a, b in half] + [(-a, y, -b) for a, b in half]

    levels = [(-half_y, bevel), (bevel - half_y, 0), (half_y - bevel, 0), (half_y, bevel)]
    return sheet(np.array([ring(*level) for level in levels]), paint, wrap=True, capped=True)


def facets(outline: Array, apex: Array, paint: Paint) -> Part:
    """A low pyramid on an anticlockwise outline."""
    count = len(outline)
    faces: list[Face] = [(index, (index + 1) % count, count) for index in range(count)]
    return Part.of(np.vstack([outline, apex]), faces, [paint] * count)


def star(*radii: float, repeat: int = 1) -> list[tuple[float, float]]:
    """An outline through evenly spaced spokes, anticlockwise from the top."""
    spokes = radii * repeat
    angles = np.linspace(0, 2 * np.pi, len(spokes), endpoint=False)
    return [(-r * np.sin(a), r * np.cos(a)) for r, a in zip(spokes, angles, strict=True)]


def bordered(part: Part, paint: Paint, profile: Sequence[tuple[float, float]]) -> Part:
    """Grow every open edge through a profile of (outwards, above the surface) steps."""
    normals = np.zeros_like(part.points)
    edges: set[tuple[int, int]] = set()
    for face, normal in zip(part.faces, unit(part.face_normals()), strict=True):
        normals[list(face)] += normal
        edges.update(zip(face, face[1:] + face[:1], strict=True))
    normals = unit(normals)
    following = {start: end for start, end in sorted(edges) if (end, start) not in edges}
    preceding = {end: start for start, end in following.items()}

    points = list(part.points)
    chains = {}
    for index, after in following.items():
        here = part.points[index]
        arriving = unit(np.cross(here - part.points[preceding[index]], normals[index]))
        leaving = unit(np.cross(part.points[after] - here, normals[index]))
        mitre = (arriving + leaving) / max(1 + float(arriving @ leaving), 0.6)
        chains[index] = [index, *range(len(points), len(points) + len(profile))]
        points += [here + mitre * out + normals[index] * up for out, up in profile]
    border: list[Face] = [
        (chains[end][step], chains[start][step], chains[start][step + 1], chains[end][step + 1])
        for start, end in following.items()
        for step in range(len(profile))
    ]
    return Part.of(np.array(points), part.faces + border, part.paints + [paint] * len(border))


def rimmed(plate: Part, paint: Paint, width: float = 0.02) -> Part:
    """A raised edge that catches the light and gives a shell its thickness."""
    return bordered(plate, paint, [(width * 0.4, width * 0.42), (width * 1.1, -width * 0.5)])


def chamfered(plate: Part, paint: Paint, width: float = 0.01) -> Part:
    """A plain bevel, at half the cost of a rim."""
    return bordered(plate, paint, [(width, -width * 1.2)])


def hemmed(cloth: Part, paint: Paint, width: float = 0.022) -> Part:
    return bordered(cloth, paint, [(width, 0)])
