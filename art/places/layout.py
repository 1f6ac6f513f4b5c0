"""Where things stand in the courtyard. The scenery and the collision both read these."""

from typing import NamedTuple

from art.places.masonry import Arch, Standing
from art.places.mesh import Point


class Box(NamedTuple):
    x: tuple[float, float]
    y: tuple[float, float]
    z: tuple[float, float]

    @property
    def low(self) -> Point:
        return self.x[0], self.y[0], self.z[0]

    @property
    def high(self) -> Point:
        return self.x[1], self.y[1], self.z[1]


class Pillar(NamedTuple):
    at: Point
    height: float
    is_whole: bool


HERO_START: Point = (0, 0, -4.5)
ENEMY_START: Point = (0, 0, 4.5)

# The inner faces of the four walls.
EAST, WEST, SOUTH, NORTH = -14.0, 14.0, -13.0, 17.5
WALL_THICKNESS = 0.9

TERRACE_HEIGHT = 1.2
TERRACE = Box((EAST, WEST), (0, TERRACE_HEIGHT), (12.4, NORTH))
RAMP = Box((11.0, WEST), (0, TERRACE_HEIGHT), (9.1, 12.4))
LEDGE = Box((EAST, -11.0), (0, 0.8), (1.0, 7.0))

STEPS = tuple(
    Box((-3.6, 3.6), (TERRACE_HEIGHT * i / 7, TERRACE_HEIGHT * (i + 1) / 7), (10 + 0.4 * i, 12.4))
    for i in range(6)
)
STAIR_CHEEKS = tuple(Box(x, (0, TERRACE_HEIGHT), (10.9, 12.4)) for x in ((-4.9, -3.6), (3.6, 4.9)))

BEAM = Box((10.0, WEST), (1.4, 1.85), (-4.225, -3.775))
BEAM_PIERS = tuple(Box(x, (0, 1.4), (-4.5, -3.5)) for x in ((10.2, 11.0), (13.4, WEST)))

PILLARS = (
    Pillar((10.2, 0, 7.6), 4.2, True),
    Pillar((10.2, 0, 3.4), 4.2, True),
    Pillar((10.2, 0, -0.8), 2.3, False),
    Pillar((10.2, 0, -9.2), 4.2, True),
    Pillar((-10.2, 0, 9.2), 2.2, False),
    Pillar((-10.2, 0, -0.8), 1.7, False),
    Pillar((-10.2, 0, -5.0), 4.2, True),
    Pillar((-10.2, 0, -9.2), 4.2, True),
)

ARCADE_ARCH = Arch(0, 1.6, 4.2)
ARCADE_THICKNESS = 0.6
# Arches between pillars: the middle of the span, and the stones left on each side if it fell.
ARCADE: tuple[tuple[Point, Standing], ...] = (
    ((10.2, 0, 5.5), None),
    ((10.2, 0, 1.3), (0, 2)),
    ((-10.2, 0, -7.1), None),
)

BRAZIERS: tuple[Point, ...] = (
    (4.25, TERRACE_HEIGHT, 11.6),
    (-4.25, TERRACE_HEIGHT, 11.6),
    (7.9, 0, 3.0),
    (-7.9, 0, 3.0),
    (6.5, 0, -9.5),
    (-6.5, 0, -9.5),
)

# Fallen stones too big to walk through: position, size, yaw.
FALLEN_BLOCKS: tuple[tuple[Point, Point, float], ...] = (
    ((-7.4, 0, 11.3), (1.3, 0.62, 0.8), 20),
    ((-12.6, 0, 10.9), (1.2, 0.7, 0.9), -35),
    ((7.3, 0, 11.5), (1.1, 0.55, 0.75), -15),
    ((-9.6, TERRACE_HEIGHT, 16.4), (1.3, 0.6, 0.8), 30),
    ((-12.7, 0, -11.5), (1.3, 0.6, 0.9), 50),
    ((2.6, 0, -12.1), (1.2, 0.6, 0.8), -12),
)

GATE_HALF_WIDTH = 4.0
GATE_FRONT = NORTH - 0.5
TOWER_RADIUS = 2.2
GATE_TOWERS: tuple[Point, ...] = ((5.7, 0, 18.1), (-5.7, 0, 18.1))
CORNER_TOWER: Point = (WEST + 0.9, 0, SOUTH - 0.9)
BUTTRESSES = (-7.0, -1.0, 5.0)
"""Their z along the west wall."""

# Heights of the broken walls, as (distance along the wall, height).
EAST_SKYLINE = (
    (0, 2.4),
    (3, 1.2),
    (8, 1.2),
    (10, 2.4),
    (12, 1.2),
    (14, 1.8),
    (22, 1.8),
    (25, 2.4),
    (30.5, 2.4),
)
SOUTH_SKYLINE = (
    (0, 2.4),
    (3, 1.2),
    (9, 1.2),
    (11, 1.8),
    (13, 1.2),
    (19, 1.2),
    (23, 2.4),
    (28, 5.4),
)
NORTH_EAST_SKYLINE = ((0, 2.4), (3.4, 1.8), (4.5, 2.6), (7, 4.8))
WEST_HEIGHT = 6.0
NORTH_WEST_HEIGHT = 5.4
