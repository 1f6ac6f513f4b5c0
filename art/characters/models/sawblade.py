"""The saw-blade: a two-handed slab of black steel whose teeth ride on a molten track."""

import numpy as np

from ..modelling import paint as p
from ..modelling.hull import Hull
from ..modelling.part import Part, join
from ..modelling.shapes import block, facets, spike, star, tube
from ..space import Y, Z
from .weapons import Weapon, edge, flats, jewel

BASE = 0.16
TIP = BASE + 1.3
# The bar widens from the hilt to the centre of its round nose.
_NOSE, _NARROW, _WIDE = 1.26, 0.092, 0.128


def build() -> Weapon:
    return Weapon(join(_bar(), _teeth(), _housing(), _haft()), edge(BASE, TIP))


def _half_width(z: float) -> float:
    return float(np.interp(z, (BASE, _NOSE), (_NARROW, _WIDE)))


def _bar() -> Part:
    stations = [(z, -_half_width(z), _half_width(z), 0.026) for z in np.linspace(BASE, _NOSE, 6)]
    for angle in np.radians([25, 50, 72]):
        half = _WIDE * np.cos(angle)
        stations.append((_NOSE + _WIDE * np.sin(angle), -half, half, 0.026 * np.cos(angle)))
    stations.append((_NOSE + _WIDE, -0.001, 0.001, 0.001))
    half_section = [(0, 0), (0.02, 0.35), (0.13, 0.7), (0.145, 0.95), (0.21, 1)]
    section = [*half_section, *((1 - share, out) for share, out in reversed(half_section))]
    side = [p.FURNACE, p.FURNACE, p.BLACK_STEEL, p.BLACK_IRON]
    return join(
        flats(stations, section, [*side, p.BLACK_STEEL, *reversed(side)]),
        *(jewel(z, 0.022, 0.026, p.FURNACE) for z in (0.66, 0.82, 0.98)),
        _wheel(0.058, 0.032).moved(Z * (_NOSE - 0.04)),
    )


def _tooth() -> Part:
    """Stands along +Y and hooks towards -Z."""
    outline = [(0.058, -0.012), (0.03, 0.042), (-0.058, 0.088), (-0.034, 0.03), (-0.05, -0.012)]
    rim = np.array([(0, y, z) for z, y in reversed(outline)])
    return facets(rim, np.array([0.017, 0.008, 0]), p.GROUND_STEEL).paired()


def _teeth() -> Part:
    """They all hook the same way round the bar, like a chain."""
    teeth = [
        _tooth().moved((0, way * _half_width(z), z), pitch=90 - 90 * way)
        for z in np.linspace(0.42, _NOSE - 0.04, 7)
        for way in (1, -1)
    ]
    teeth += [_tooth().moved(Y * _WIDE).moved(Z * _NOSE, pitch=angle) for angle in (38, 90, 142)]
    return join(*teeth)


def _wheel(radius: float, stand: float) -> Part:
    """A gilded cog with a glowing hub, on both flats."""
    cog = np.array(
        [(x, y, 0) for x, y in star(radius, radius, radius * 0.74, radius * 0.74, repeat=7)]
    )
    hub = np.array([(x, y, 0.01) for x, y in star(radius * 0.42, repeat=8)])
    face = join(facets(cog, Z * 0.02, p.GOLD), facets(hub, Z * 0.028, p.FURNACE))
    return face.moved((stand - 0.004, 0, 0), yaw=90).paired()


def _housing() -> Part:
    rings = [(0.085, 0.036, 0.06, 0), (0.115, 0.056, 0.135, 0), (0.14, 0.056, 0.14, 0)]
    rings += [(0.3, 0.054, 0.125, 0), (0.33, 0.05, 0.118, 0), (0.46, 0.028, 0.02, 0)]
    case = Hull(rings, squareness=4).solid([p.GOLD, p.GOLD, p.ENAMEL, p.GOLD, p.STEEL], 16)
    horns = [
        spike((0, 0.1 * way, 0.14), (0, 0.26 * way, 0.27), 0.044, p.GOLD, (0, 0.025 * way, -0.04))
        for way in (1, -1)
    ]
    return join(case.moved(pitch=90), *horns, _wheel(0.088, 0.06).moved(Z * 0.22))


def _haft() -> Part:
    return join(
        tube([(0, 0, -0.3), (0, 0, 0.1)], [0.022, 0.028] * 7 + [0.022], p.DARK_LEATHER, rings=15),
        block((0.076, 0.076, 0.05), 0.016, p.GOLD).moved(Z * -0.3),
        spike((0, 0, -0.32), (0, 0, -0.38), 0.032, p.STEEL),
    )
