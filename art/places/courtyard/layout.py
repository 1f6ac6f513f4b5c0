"""Where things stand in the courtyard. The scenery and the collision both read these."""

from typing import NamedTuple

from art.places.kit.masonry import Arch, Standing
from art.places.mesh import Point
from art.places.shapes import Box


class Pillar(NamedTuple):
    at: Point
    height: float
    is_whole: bool


# Name, place and yaw.
MARKERS: tuple[tuple[str, Point, float], ...] = (
    ("hero_start", (0, 0, -4.5), 0),
    ("enemy_start", (0, 0, 4.5), 180),
    ("start", (0, -1.8, -58), 0),
    ("exit", (0, 1.2, 16), 0),
    ("ward", (0, 0, -26), 0),
    ("yard", (0, 0, 0), 0),
    *(("spawn_ward_#", (x, 0, z), 180) for x, z in ((0, -21), (-5, -24), (5, -24), (-7, -29))),
    *(("spawn_yard_#", (x, 0, z), 180) for x, z in ((-4, 6), (4, 6), (-7, -2), (7, -2), (0, 8))),
    *(("spawn_terrace_#", (x, 1.2, 14), 180) for x in (-8, 8)),
)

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

# Where the paving has suffered most: x, z, radius.
SCARS = ((-3.9, -3.4, 2.3), (4.6, -2.2, 2.2), (-4.6, 4.2, 2.4), (2.2, -5.9, 1.2), (4.4, 6, 2))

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
    ((4.6, 0, -12.1), (1.2, 0.6, 0.8), -12),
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
# From each corner to the gatehouse.
SOUTH_EAST_SKYLINE = ((0, 2.4), (2.5, 1.2), (6, 1.8), (9.6, 4.2))
SOUTH_WEST_SKYLINE = ((0, 4.8), (4, 3.0), (7, 4.2), (9.6, 5.4))
NORTH_EAST_SKYLINE = ((0, 2.4), (3.4, 1.8), (4.5, 2.6), (7, 4.8))
WEST_HEIGHT = 6.0
NORTH_WEST_HEIGHT = 5.4
