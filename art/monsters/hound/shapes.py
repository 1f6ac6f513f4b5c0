"""Hulls that lie along +Z, and the quills that stand on them."""

import numpy as np

from ...characters.modelling.hull import Hull
from ...characters.modelling.part import Part
from ...characters.modelling.shapes import tube
from ...characters.space import Array, Vector, unit
from . import paint as p


def lying(part: Part) -> Part:
    """A hull's rings become (z, half width, half height, y), and bearing 0 its back."""
    return part.moved(yaw=180, pitch=-90)


def on(hull: Hull, bearing: float, z: float, lift: float = 0) -> Array:
    """A point on the left side of a lying hull."""
    return hull.point(bearing, z, lift)[[0, 2, 1]]


def quill(base: Array, way: Vector, length: float, sweep: Vector = (0, 0, -0.22)) -> Part:
    """A blade of matted fur, dark at its root."""
    reach = unit(way) * length
    path = [base, base + reach / 2, base + reach + np.array(sweep) * length]
    radii = [length * 0.17, length * 0.15, length * 0.075, 0.002]
    side = unit(np.cross(reach, (0.02, 0, 1)))
    return tube(path, radii, [p.ROOT, p.BLOOD, p.CRIMSON, p.SCARLET], 4, 5, width=0.9, side=side)
