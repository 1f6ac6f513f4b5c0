"""The hammer: a great bell on an iron haft. Its glowing mouth leads a blow."""

import numpy as np

from ...characters.modelling.hull import Hull, ball
from ...characters.modelling.part import join
from ...characters.modelling.shapes import block, sheet, spike, star, tube
from ...characters.models.weapons import Weapon, edge
from ...characters.space import Z
from . import paint as p
from .masonry import stud

BUTT = -0.75
HEAD = 2.1
# Height, radius, and the paint from there up.
_PROFILE = (
    (-0.6, 0.5, p.MORTAR),
    (-0.8, 0.6, p.BRIGHT_BRONZE),
    (-0.8, 0.72, p.BRIGHT_BRONZE),
    (-0.68, 0.72, p.BRONZE),
    (-0.54, 0.6, p.TARNISH),
    (-0.4, 0.53, p.BRIGHT_BRONZE),
    (-0.35, 0.55, p.BRONZE),
    (-0.28, 0.49, p.BRONZE),
    (0.0, 0.44, p.BRONZE),
    (0.24, 0.42, p.BRIGHT_BRONZE),
    (0.3, 0.45, p.TARNISH),
    (0.42, 0.39, p.BRONZE),
    (0.54, 0.26, p.BRONZE),
    (0.58, 0.05, p.BRONZE),
)


def build() -> Weapon:
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    grid = np.array([[(r * np.sin(a), y, r * np.cos(a)) for a in angles] for y, r, _ in _PROFILE])
    waist = Hull([(y, r, r, 0) for y, r, _ in _PROFILE[7:10]])
    sun = star(0.24, 0.07, 0.13, 0.07, repeat=4)
    rim = np.array([(np.sin(a), -0.72, np.cos(a)) for a in angles[::2]])
    half = [(0, y, r + 0.02) for y, r, _ in _PROFILE[3:13:2]]
    strap = [*half, (0, 0.6, 0), *((0, y, -z) for _, y, z in reversed(half))]
    bell = join(
        sheet(grid, [paint for _, _, paint in _PROFILE[:-1]], wrap=True),
        Hull([(-0.62, 0.52, 0.52, 0), (-0.58, 0.5, 0.5, 0)]).solid(p.MOLTEN, 12),
        ball(0.2, p.IRON).moved((0, -0.66, 0)),
        waist.emblem(sun, 90, -0.02, p.MOLTEN, 0.015, 0.02).paired(),
        *(stud(lip * (0.66, 1, 0.66), lip * (0.86, 1, 0.86), 0.075, p.IRON) for lip in rim),
        tube(strap, [0.045, 0.045], p.IRON, 4, 11, width=2.6),
        block((0.36, 0.2, 0.36), 0.05, p.IRON).moved((0, 0.62, 0)),
        spike((0, 0.66, 0), (0, 1.25, -0.2), 0.17, p.WORN_IRON, (0, 0, 0.06)),
        stud(Z * 0.5, Z * 1.0, 0.15),
    )
    collars = [
        block((size, size, 0.2), 0.05, p.BRONZE).moved(Z * z)
        for z, size in ((BUTT, 0.36), (0.6, 0.36), (HEAD - 0.52, 0.38), (HEAD + 0.48, 0.34))
    ]
    haft = tube([Z * BUTT, Z * HEAD], [0.14, 0.15], p.WORN_IRON, 8)
    wrap = tube([Z * 0.7, Z * 1.3], [0.155, 0.18] * 3 + [0.155], p.CRIMSON, 8, 7)
    return Weapon(join(bell.moved(Z * HEAD), haft, wrap, *collars), edge(BUTT, HEAD))
