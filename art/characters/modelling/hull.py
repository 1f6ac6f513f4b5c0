"""A body of stacked rings, from which solids, armour plates and emblems are all cut."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import PchipInterpolator

from ..space import Array, unit
from .paint import Paint
from .part import Part
from .shapes import Bands, facets, sheet

# Height, half width, half depth, and how far forward the centre lies.
Ring = tuple[float, float, float, float]
# A height, or a height for each bearing.
Edge = float | Callable[[float], float]


def contour(*stations: tuple[float, float]) -> Callable[[float], float]:
    """An edge through (bearing, height) stations from 0 to 180, alike on both sides."""
    bearings, heights = zip(*stations, strict=True)
    return lambda bearing: float(np.interp(abs(_signed(bearing)), bearings, heights))


def arc(start: float, end: float, steps: int) -> list[float]:
    return np.linspace(start, end, steps + 1).tolist()


def _signed(bearing: float) -> float:
    return (bearing + 180) % 360 - 180


@dataclass(frozen=True)
class Hull:
    """Bearings go round the Y axis: 0 is the front, 90 the left, 180 the back."""

    rings: Sequence[Ring]
    """From the lowest up."""
    squareness: float = 2
    """2 is an ellipse; more tends to a box."""
    keel: float = 0
    """How far a ridge stands out down the front, as a share of the depth."""

    def _on_ring(self, ring: Ring | Array, bearing: float) -> Array:
        height, width, depth, forward = ring
        sine, cosine = np.sin(np.radians(bearing)), np.cos(np.radians(bearing))
        radius = (abs(sine) ** self.squareness + abs(cosine) ** self.squareness) ** (
            -1 / self.squareness
        )
        ridge = self.keel * max(0, 1 - abs(_signed(bearing)) / 50) ** 1.5
        return np.array(
            [width * radius * sine, height, forward + depth * (radius * cosine + ridge)]
        )

    def point(self, bearing: float, height: float, lift: float = 0) -> Array:
        """A point `lift` above the surface."""
        rings = np.array(self.rings)
        profile = PchipInterpolator(rings[:, 0], rings)
        here = self._on_ring(profile(height), bearing)
        sideways = self._on_ring(profile(height), bearing + 2) - self._on_ring(
            profile(height), bearing - 2
        )
        upwards = self._on_ring(profile(height + 1e-4), bearing) - here
        return here + unit(np.cross(sideways, upwards)) * lift

    def solid(self, paint: Bands, sides: int = 10, capped: bool = True) -> Part:
        bearings = arc(0, 360, sides)[:-1]
        grid = [[self._on_ring(ring, bearing) for bearing in bearings] for ring in self.rings]
        return sheet(np.array(grid), paint, wrap=True, capped=capped)

    def plate(
        self,
        bearings: Sequence[float],
        bottom: Edge,
        top: Edge,
        paint: Bands,
        rows: int | Sequence[float] = 2,
        lift: float = 0,
        pleat: float = 0,
    ) -> Part:
        """The surface between two edges, cut into `rows` even bands or at the given shares.

        `pleat` stands every other column out at the bottom, like hanging cloth.
        """
        wrap = bearings[-1] - bearings[0] == 360
        shares = np.array(arc(0, 1, rows) if isinstance(rows, int) else rows)
        columns = []
        for column, bearing in enumerate(bearings[:-1] if wrap else bearings):
            low, high = (edge(bearing) if callable(edge) else edge for edge in (bottom, top))
            heights, lifts = low + (high - low) * shares, lift + column % 2 * pleat * (1 - shares)
            columns.append([self.point(bearing, *at) for at in zip(heights, lifts, strict=True)])
        return sheet(np.array(columns).swapaxes(0, 1), paint, wrap)

    def emblem(
        self,
        outline: Sequence[tuple[float, float]],
        bearing: float,
        height: float,
        paint: Paint,
        lift: float = 0.004,
        relief: float = 0.016,
    ) -> Part:
        """A faceted boss; `outline` is in metres, anticlockwise about its centre."""
        span = self.point(bearing + 10, height) - self.point(bearing - 10, height)
        degrees_per_metre = 20 / float(np.linalg.norm(span))
        rim = [self.point(bearing + x * degrees_per_metre, height + y, lift) for x, y in outline]
        return facets(np.array(rim), self.point(bearing, height, lift + relief), paint)


def ball(radius: float, paint: Paint, sides: int = 8) -> Part:
    latitudes = np.radians([-65, -22, 22, 65])
    rings = [(radius * np.sin(a), radius * np.cos(a), radius * np.cos(a), 0) for a in latitudes]
    return Hull(rings).solid(paint, sides)
