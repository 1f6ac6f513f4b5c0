"""The strokes that letters are drawn with, in thousandths of an em, with Y up from the baseline."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import PchipInterpolator
from shapely import LineString, MultiPoint, Point, Polygon, affinity, box, union_all
from shapely.geometry.base import BaseGeometry

Shape: TypeAlias = BaseGeometry
Drawings = dict[str, list[Shape]]
"""Each character's strokes, which may overlap."""
Points = NDArray[np.float64]
Node = tuple[float, float, float]
"""A point on a stroke's centre line, and its heading there in degrees."""

E, N, W, S = 0, 90, 180, 270
CAP = 700
OVERSHOOT = 12
"""How far a round or pointed stroke must pass a line to look level with a flat one."""
_FAR = 3000
_FLARE_REACH = 190
_SAMPLES = 40


def mirrored(strokes: list[Shape]) -> list[Shape]:
    return [affinity.scale(stroke, -1, 1, origin=(0, 0)) for stroke in strokes]


def turned(strokes: list[Shape], about_y: float) -> list[Shape]:
    return [affinity.rotate(stroke, 180, origin=(0, about_y)) for stroke in strokes]


def moved(strokes: list[Shape], x: float, y: float = 0) -> list[Shape]:
    return [affinity.translate(stroke, x, y) for stroke in strokes]


def _heading(degrees: float) -> Points:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _swell(distance: Points, reach: float, power: float = 3) -> Points:
    """1 at a stroke's end, easing to 0 within `reach` of it."""
    return np.clip(1 - distance / reach, 0, 1) ** power


def _beside(start: tuple[float, float], end: tuple[float, float], side: float) -> Shape:
    """Everything to the left (-1) or right (1) of a line."""
    a, b = np.array(start), np.array(end)
    a, b = 2 * a - b, 2 * b - a
    away = np.array([side * _FAR, 0])
    return Polygon([a, b, b + away, a + away])


@dataclass(frozen=True)
class Pen:
    thick: float
    thin: float
    flare: float = 0
    """How far each side of a stroke spreads at a free end. A pen with flare is a chisel."""
    stretch: float = 1
    """Widens letters without thickening them."""
    apex: float = 100
    """The width of the flat where two diagonals meet."""
    fullness: float = 1
    """Above 1, curves are squarer than ellipses."""

    @property
    def light(self) -> float:
        """The weight of a rising diagonal."""
        return self.thin + 0.2 * (self.thick - self.thin)

    @property
    def medium(self) -> float:
        return (self.thin + self.thick) / 2

    def levels(self, height: float) -> tuple[float, float, float, float]:
        """Centre lines of the bottom and top strokes of a letter: two flat, then two round."""
        low, high = self.thin / 2, height - self.thin / 2
        return low, high, low - OVERSHOOT, high + OVERSHOOT

    def stem(
        self, x: float, low: float = 0, high: float = CAP, free: str = "ab", weight: float = 0
    ) -> Shape:
        return self.slant((x, low), (x, high), weight or self.thick, free)

    def slant(
        self, a: tuple[float, float], b: tuple[float, float], weight: float, free: str = ""
    ) -> Shape:
        """A straight stroke, cut level at both ends. Those named in `free` flare."""
        a, b = (a[0] * self.stretch, a[1]), (b[0] * self.stretch, b[1])
        return self._blade(a, b, self._half_cut(a, b, weight), free)

    def zigzag(self, points: list[tuple[float, float]], *weights: float) -> Shape:
        """Diagonals from left to right, mitred where they meet. The points are on the outside."""
        points = [(x * self.stretch, y) for x, y in points]
        last = len(weights) - 1
        spans = []
        for i, ((a, b), weight) in enumerate(zip(pairwise(points), weights, strict=True)):
            half = weight / 2
            for _ in range(4):
                start = (a[0] + (half if i == 0 else self.apex / 2 - half), a[1])
                end = (b[0] + (-half if i == last else half - self.apex / 2), b[1])
                half = self._half_cut(start, end, weight)
            spans.append((start, end, half))
        strokes = []
        for i, (start, end, half) in enumerate(spans):
            stroke = self._blade(start, end, half, "a" * (i == 0) + "b" * (i == last))
            for neighbour, side in ((i - 1, 1), (i + 1, -1)):
                if 0 <= neighbour <= last:
                    a, b, reach = spans[neighbour]
                    stroke &= _beside(
                        (a[0] - side * reach, a[1]), (b[0] - side * reach, b[1]), side
                    )
            strokes.append(stroke)
        return union_all(strokes)

    def bar(self, left: float, right: float, y: float, weight: float = 0) -> Shape:
        half = (weight or self.thin) / 2
        return box(left * self.stretch, y - half, right * self.stretch, y + half)

    def arm(self, root: float, tip: float, y: float, up: float, down: float) -> Shape:
        """A bar whose tip flares `up` and `down`, as multiples of the pen's flare."""
        x = np.linspace(root, tip, _SAMPLES) * self.stretch
        swell = self.flare * _swell(np.abs(x - x[-1]), _FLARE_REACH, 2.6)
        # The longer horn of the flare leans outward, as a chisel leaves it.
        lean = np.sign(tip - root) * swell * 0.12 * (up - down)
        upper = np.column_stack((x + lean, y + self.thin / 2 + up * swell))
        lower = np.column_stack((x - lean, y - self.thin / 2 - down * swell))
        return Polygon(np.vstack((upper, lower[::-1])))

    def line(self, *points: tuple[float, float], weight: float = 0) -> Shape:
        """An even stroke with square ends and mitred corners, for signs."""
        path = LineString([(x * self.stretch, y) for x, y in points])
        half = (weight or self.light) / 2
        return path.buffer(half, cap_style="flat", join_style="mitre", mitre_limit=1.3)

    def dot(self, x: float, y: float) -> Shape:
        """Round from a pen, and a lozenge from a chisel."""
        centre = Point(x * self.stretch, y)
        return centre.buffer(self.dot_radius, quad_segs=1 if self.flare else 24)

    @property
    def dot_radius(self) -> float:
        return self.thick * (0.74 if self.flare else 0.72)

    def oval(self, x: float, half_width: float, low: float, high: float, scale: float = 1) -> Shape:
        y = (low + high) / 2
        left, right = (x - half_width, y, S), (x + half_width, y, N)
        return self.curve(left, (x, low, E), right, (x, high, W), left, scale=scale)

    def curve(
        self,
        *nodes: Node,
        free: str = "",
        joined: str = "",
        weights: tuple[float, ...] = (),
        scale: float = 1,
    ) -> Shape:
        """A stroke that is thickest where it falls to the right, as from a broad nib.

        Its start is `a` and its end `b`. A `free` end flares, and a `joined` one thins so as not to
        clot where it meets a stem. `weights` overrule the nib at each node, from thin 0 to thick 1.
        """
        spans = [self._span(a, b) for a, b in pairwise(nodes)]
        path = np.vstack([points[:-1] for points, _ in spans] + [spans[-1][0][-1:]])
        along = np.vstack([ways[:-1] for _, ways in spans] + [spans[-1][1][-1:]])
        angle = np.arctan2(along[:, 1], along[:, 0])
        share = np.sin(angle) * np.sin(angle - np.radians(20)) * 1.1
        distance = np.r_[0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))]
        if weights:
            share = PchipInterpolator(distance[::_SAMPLES], weights)(distance)
        half = (self.thin + (self.thick - self.thin) * share) * scale / 2
        across = np.column_stack((-along[:, 1], along[:, 0]))
        left, right = across * half[:, None], -across * half[:, None]
        for name, remaining, end in (("a", distance, 0), ("b", distance[-1] - distance, -1)):
            if name in joined:
                thinning = 1 - 0.42 * _swell(remaining, 230, 2)[:, None]
                left, right = left * thinning, right * thinning
            if name in free:
                self._flare_terminal(left, right, angle, _swell(remaining, 210, 2.6), end)
        edges = np.stack((path + left, path + right), axis=1)
        slices = [MultiPoint(np.vstack(pair)).convex_hull for pair in pairwise(edges)]
        return union_all(slices)

    def _flare_terminal(
        self, left: Points, right: Points, angle: Points, swell: Points, end: int
    ) -> None:
        """Spreads a curve's end, mostly to the inside, and stands its cut nearly upright."""
        if not self.flare:
            return
        cut = np.array([-np.sin(angle[end]) * 0.25, np.cos(angle[end])])
        cut /= np.linalg.norm(cut)
        turns_left = np.sin(np.diff(angle)[end]) > 0
        to_left, to_right = (1.8, 0.5) if turns_left else (0.5, 1.8)
        left += np.outer(swell, cut * (self.thin / 2 + self.flare * to_left) - left[end])
        right += np.outer(swell, -cut * (self.thin / 2 + self.flare * to_right) - right[end])

    def _span(self, a: Node, b: Node) -> tuple[Points, Points]:
        """Points and directions along the roundest cubic from one node to the next."""
        start, end = np.array([a[0] * self.stretch, a[1]]), np.array([b[0] * self.stretch, b[1]])
        leave, arrive = _heading(a[2]), _heading(b[2])
        handles = np.full(2, np.linalg.norm(end - start) * 0.36)
        turn = np.arccos(np.clip(leave @ arrive, -1, 1))
        if 0.1 < turn < 3:
            to_corner = np.linalg.solve(np.column_stack((leave, arrive)), end - start)
            if to_corner.min() > 0:
                handles = to_corner * 4 / 3 * np.tan(turn / 4) / np.tan(turn / 2) * self.fullness
        second, third = start + leave * handles[0], end - arrive * handles[1]
        t = np.linspace(0, 1, _SAMPLES + 1)[:, None]
        u = 1 - t
        points = u**3 * start + 3 * u * t * (u * second + t * third) + t**3 * end
        ways = u**2 * (second - start) + 2 * u * t * (third - second) + t**2 * (end - third)
        return points, ways / np.linalg.norm(ways, axis=1, keepdims=True)

    @staticmethod
    def _half_cut(a: tuple[float, float], b: tuple[float, float], weight: float) -> float:
        return float(weight / 2 * np.hypot(b[0] - a[0], b[1] - a[1]) / abs(b[1] - a[1]))

    def _blade(
        self, a: tuple[float, float], b: tuple[float, float], half: float, free: str
    ) -> Shape:
        x, y = np.linspace(a, b, 3 * _SAMPLES).T
        reach = np.full_like(y, half)
        for name, end in (("a", a), ("b", b)):
            if name in free:
                distance = np.abs(y - end[1])
                # A long, slight waist, and then a quick spread to a point.
                reach += self.flare * (0.3 * _swell(distance, 350, 2) + 0.9 * _swell(distance, 105))
        return Polygon(
            np.r_[np.column_stack((x - reach, y)), np.column_stack((x + reach, y))[::-1]]
        )
