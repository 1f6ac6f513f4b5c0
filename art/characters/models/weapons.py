"""Weapons: the origin is the middle of the grip, the blade runs along +Z and -Y leads a cut."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..modelling import paint as p
from ..modelling.hull import ball
from ..modelling.part import Part, join
from ..modelling.shapes import block, facets, sheet, spike, star, tube
from ..space import Array, Triple

BLADE_BASE = 0.12
BLADE_TIP = 1.17


@dataclass(frozen=True)
class Weapon:
    shape: Part
    markers: dict[str, Triple] = field(default_factory=lambda: edge(BLADE_BASE, BLADE_TIP))
    turns: dict[str, Array] = field(default_factory=dict)
    """Rotations for markers whose +Z is not the weapon's."""


def edge(base: float, tip: float) -> dict[str, Triple]:
    """The markers between which a weapon wounds."""
    return {"melee": (0, 0, base), "tip": (0, 0, tip)}


def flats(
    stations: Sequence[tuple[float, float, float, float]],
    section: Sequence[tuple[float, float]],
    strips: Sequence[p.Paint],
) -> Part:
    """Stations are (z, leading edge, back edge, half thickness).

    `section` crosses one flat from the leading edge to the back as (share of the width, share
    of the thickness), and `strips` paints the bands between those points.
    """
    grid = [
        [(thickness * out, lead + (back - lead) * share, z) for share, out in section]
        for z, lead, back, thickness in stations
    ]
    flat = sheet(np.array(grid), strips[0])
    return replace(flat, paints=list(strips) * (len(stations) - 1)).paired()


def _handle(wrap: p.Paint) -> Part:
    return tube([(0, 0, -0.125), (0, 0, 0.1)], [0.02, 0.025] * 4 + [0.02], wrap, rings=9)


def jewel(z: float, size: float, stand: float, paint: p.Paint) -> Part:
    outline = np.array([(x, y, 0) for x, y in star(size, size * 1.3, repeat=2)])
    return facets(outline, np.array([0, 0, 0.014]), paint).moved((stand, 0, z), yaw=90).paired()


def longsword() -> Weapon:
    widths = [
        (BLADE_BASE, 0.044),
        (0.2, 0.042),
        (0.225, 0.064),
        (0.28, 0.054),
        (0.62, 0.052),
        (0.99, 0.058),
    ]
    stations = [(z, -half, half, 0.02) for z, half in widths]
    stations += [(1.09, -0.036, 0.036, 0.013), (BLADE_TIP, -0.0005, 0.0005, 0.0005)]
    section = [(0, 0), (0.26, 0.85), (0.4, 1), (0.6, 1), (0.74, 0.85), (1, 0)]
    blade = flats(stations, section, [p.BRIGHT_STEEL, p.STEEL, p.ENAMEL, p.STEEL, p.BRIGHT_STEEL])
    quillons = [(0, y, 0.108 + 1.7 * y * y) for y in (-0.18, -0.09, 0, 0.09, 0.18)]
    return Weapon(
        join(
            blade,
            tube(
                quillons,
                [0.004, 0.03, 0.018, 0.024, 0.028, 0.024, 0.018, 0.03, 0.004],
                p.GOLD,
                6,
                13,
            ),
            block((0.06, 0.07, 0.07), 0.014, p.GOLD).moved((0, 0, 0.125), pitch=45),
            jewel(0.125, 0.022, 0.03, p.ENAMEL),
            _handle(p.NAVY),
            ball(0.04, p.GOLD).moved((0, 0, -0.148), pitch=90),
        )
    )


def cleaver() -> Weapon:
    stations = [
        (BLADE_BASE, -0.036, 0.036, 0.018),
        (0.22, -0.04, 0.036, 0.018),
        (0.24, -0.1, 0.038, 0.018),
        (0.4, -0.076, 0.04, 0.018),
        (0.44, -0.052, 0.085, 0.018),
        (0.455, -0.108, 0.042, 0.018),
        (0.62, -0.096, 0.044, 0.018),
        (0.66, -0.066, 0.098, 0.018),
        (0.68, -0.128, 0.046, 0.018),
        (0.83, -0.122, 0.05, 0.018),
        (0.87, -0.092, 0.11, 0.018),
        (0.89, -0.152, 0.054, 0.018),
        (1.04, -0.156, 0.06, 0.016),
        (BLADE_TIP, -0.002, 0.07, 0.008),
        (1.2, 0.09, 0.092, 0.001),
    ]
    section = [(0, 0), (0.2, 0.8), (0.28, 1), (0.84, 1), (1, 0)]
    # A black blade shows a wind-up against sunlit stone, and its red edge against shadow.
    blade = flats(stations, section, [p.COALS, p.RED_LACQUER, p.BLACK_IRON, p.BLACK_IRON])
    tusks = [
        spike((0, 0, 0.11), (0, 0.15 * way, 0.17), 0.032, p.BONE, (0, 0.01 * way, -0.03))
        for way in (-1, 1)
    ]
    return Weapon(
        join(
            blade,
            *tusks,
            block((0.064, 0.09, 0.06), 0.014, p.IRON).moved((0, 0, 0.12)),
            jewel(0.12, 0.016, 0.032, p.FIRE),
            _handle(p.DRIED_BLOOD),
            spike((0, 0, -0.115), (0, 0, -0.22), 0.038, p.WORN_IRON),
        )
    )


def stave() -> Weapon:
    """A wooden practice sword, dented along its edges."""
    widths = [(BLADE_BASE, 0.048), (0.5, 0.052), (0.53, 0.04), (0.56, 0.053), (0.84, 0.056)]
    widths += [(0.86, 0.046), (0.89, 0.056), (1.09, 0.056), (1.15, 0.036)]
    stations = [(z, -half, half, 0.021) for z, half in widths] + [(BLADE_TIP, -0.01, 0.01, 0)]
    section = [(0, 0), (0.02, 0.45), (0.28, 1), (0.72, 1), (0.98, 0.45), (1, 0)]
    blade = flats(stations, section, [p.PALE_OAK, p.PALE_OAK, p.OAK, p.PALE_OAK, p.PALE_OAK])
    bands = [
        block((0.05, 0.12, 0.034), 0.01, paint).moved((0, 0, z))
        for z, paint in ((0.17, p.ROPE), (0.205, p.ROPE), (0.98, p.CRIMSON), (1.03, p.WHITEWASH))
    ]
    return Weapon(
        join(
            blade,
            *bands,
            block((0.066, 0.28, 0.056), 0.014, p.DARK_OAK).moved((0, 0, 0.12)),
            _handle(p.ROPE),
            ball(0.042, p.DARK_OAK).moved((0, 0, -0.148), pitch=90),
        )
    )
