"""The timber frames that carry a lift and a swinging blade. What moves is in `art.props.movers`."""

import numpy as np

from art.places import palette
from art.places.assembly import Assembly, shared
from art.places.kit import fire, masonry, props
from art.places.mesh import Material, Mesh, Point, Random, frame
from art.places.shapes import Box, block, box, lathe, solids

LIFT_HALF_WIDTH = 1.5
AXLE_HEIGHT = 6.4

_LINK = 0.26
_WHEEL_RADIUS = 0.6
_HEADROOM = 3.7


def _timber(rng: Random, start: Point, end: Point, side: float) -> Mesh:
    x, y, z = np.subtract(end, start)
    yaw, roll = np.degrees([np.arctan2(-z, x), np.arctan2(y, np.hypot(x, z))])
    beam = props.beam(rng, float(np.linalg.norm((x, y, z))), side).placed((0, -side / 2, 0))
    return beam.placed(start, yaw, roll=roll)


def _strut(rng: Random, start: Point, end: Point) -> Mesh:
    """A light brace in the XY plane."""
    x, y, _ = np.subtract(end, start)
    colour = palette.varied(rng, palette.TIMBER)
    strut = block(rng, (0, -0.1, -0.1), (float(np.hypot(x, y)), 0.1, 0.1), colour, 0.025)
    return strut.placed(start, roll=np.degrees(np.arctan2(y, x)))


@shared(is_weathered=False)
def _chain(_: Random) -> Mesh:
    """Four links, which hang from the origin."""
    section = [(0.045, -0.02), (0.09, -0.02), (0.09, 0.02), (0.045, 0.02), (0.045, -0.02)]
    ring = lathe(section, 6, palette.IRON * 2.2, Material.METAL, caps=False).placed(pitch=90)
    link = ring.moved(frame((0, -_LINK / 2, 0), scale=(1, 2.1, 1)))
    return Mesh().add(*(link.placed((0, -i * _LINK, 0), 90 * i) for i in range(4)))


@shared(is_weathered=False)
def _wheel(_: Random) -> Mesh:
    """It turns about X."""
    inner, outer = _WHEEL_RADIUS - 0.14, _WHEEL_RADIUS + 0.04
    rim = [(inner, -0.1), (outer, -0.1), (outer - 0.08, 0), (outer, 0.1), (inner, 0.1)]
    mesh = lathe([*rim, rim[0]], 12, palette.GOLD * 0.8, Material.METAL, caps=False)
    mesh.add(lathe([(0.14, -0.16), (0.14, 0.5)], 6, palette.IRON, Material.METAL))
    spoke = box((-inner, -0.04, -0.05), (inner, 0.04, 0.05), palette.IRON, Material.METAL)
    return mesh.add(*(spoke.placed(yaw=60 * i) for i in range(3))).placed(roll=-90)


def headframe(rng: Random, rise: float) -> Assembly:
    """Posts and chains on each side of a lift, tied to a wall at +Z. The marker is the lift's."""
    post, top, wall = LIFT_HALF_WIDTH + 0.5, rise + _HEADROOM, LIFT_HALF_WIDTH + 0.5
    part = Assembly().put("lift")
    part.put(_timber(rng, (-post - 0.6, top + 0.2, 0), (post + 0.6, top + 0.2, 0), 0.44))
    half, axle = Assembly(), top - 1
    half.put(_timber(rng, (post, 0.3, 0), (post, top, 0), 0.4))
    half.solid.add(solids(Box((LIFT_HALF_WIDTH + 0.05, post + 0.3), (0, top), (-0.3, 0.3))))
    half.put(_wheel(rng), (post - 0.36, axle, 0))
    for z in (-_WHEEL_RADIUS, _WHEEL_RADIUS):
        for y in np.arange(axle, 0, -4 * _LINK):
            half.put(_chain(rng), (post - 0.36, y, z))
    part.put(half).put(half, yaw=180)
    along = (-LIFT_HALF_WIDTH, wall)
    for x in (-post, post):
        # A low wall on each side leaves the front as the only way on.
        across = (x - 0.22, x + 0.22)
        for y, grow in (((0, 0.62), 0), ((0.62, 0.82), 0.06)):
            depth = (-0.24 - grow, 0.24 + grow)
            part.put(masonry.band(rng, along, y, depth, 1.2, palette.TRIM * 0.8), (x, 0, 0), -90)
        part.solid.add(solids(Box(across, (0, 0.82), along)))
        part.barrier.add(solids(Box((x - 0.45, x + 0.45), (0, top), along)))
        for y in (rise / 2 + 0.3, rise - 0.6):
            part.put(_timber(rng, (x, y, 0), (x, y, wall + 0.2), 0.26))
        part.put(fire.torch(rng), (x, 2.4, -0.2), 180)
    return part


@shared(is_standing=False)
def gantry(rng: Random, width: float) -> Assembly:
    """Two frames over a way along Z. A blade swings between them, from the marker."""
    post, top = width / 2 + 0.6, AXLE_HEIGHT
    bent = Assembly().put(_timber(rng, (-post - 0.6, top, 0), (post + 0.6, top, 0), 0.42))
    for side in (-1, 1):
        x = side * post
        bent.put(_timber(rng, (x, -1.2, 0), (x, top, 0), 0.36))
        bent.put(_strut(rng, (x, top - 1.7, 0), (x - side * 1.6, top - 0.1, 0)))
        bent.solid.add(solids(Box((x - 0.18, x + 0.18), (-1.2, top), (-0.18, 0.18))))
    part = Assembly().put(bent, (0, 0, -0.6)).put(bent, (0, 0, 0.6), 180)
    for x in (-post, post):
        part.put(block(rng, (x - 0.6, -1.7, -1), (x + 0.6, -1, 1), palette.TRIM * 0.8, 0.08))
    axle = lathe([(0.13, -0.95), (0.13, 0.95)], 6, palette.GOLD, Material.METAL)
    return part.put(axle, (0, top, 0), pitch=90).put("blade_#", (0, top, 0))
