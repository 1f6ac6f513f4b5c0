"""The courtyard's invisible solids."""

import numpy as np

from art.places import layout, props
from art.places.layout import EAST, NORTH, SOUTH, WALL_THICKNESS, WEST, Box
from art.places.masonry import arch_solid
from art.places.mesh import Mesh
from art.places.palette import WALL
from art.places.shapes import box, lathe, loft

_CEILING = 12.0
_BRAZIER_PARTS = (((0.5, 0), (0.42, 0.2)), ((0.32, 0.1), (0.32, 0.8)), ((0.33, 0.75), (0.56, 1.1)))


def solids(walls: Mesh) -> dict[str, Mesh]:
    """Every solid by node name. `walls` holds those that follow the masonry stone by stone."""
    ramp = layout.RAMP
    wedge = [(0, ramp.z[0]), (ramp.y[1], ramp.z[1]), (0, ramp.z[1])]
    sleeve = lathe([(props.BRAZIER_RADIUS, y) for y in (0, props.COALS_HEIGHT)], 8, WALL)
    return {
        "collision_floor": _boxes(Box((EAST - 2, WEST + 2), (-1, 0), (SOUTH - 2, NORTH + 2))),
        "collision_terrace": _boxes(layout.TERRACE, *layout.STAIR_CHEEKS),
        "collision_stairs": _boxes(*layout.STEPS),
        "collision_ramp": loft([np.array([(x, y, z) for y, z in wedge]) for x in ramp.x], WALL),
        "collision_ledge": _boxes(layout.LEDGE),
        "collision_beam": _boxes(layout.BEAM, *layout.BEAM_PIERS),
        "collision_props": _props(),
        "collision_walls": walls,
        "barrier_walls": _barriers(),
        # Straight sides, so that nobody wedges under a bowl.
        "barrier_braziers": Mesh().add(*(sleeve.placed(at) for at in layout.BRAZIERS)),
    }


def _boxes(*boxes: Box) -> Mesh:
    return Mesh().add(*(box(each.low, each.high, WALL) for each in boxes))


def _props() -> Mesh:
    mesh = Mesh()
    half = props.PLINTH_HALF_WIDTH
    for at, standing in layout.ARCADE:
        ring = arch_solid(layout.ARCADE_ARCH, layout.ARCADE_THICKNESS, standing)
        mesh.add(ring.placed((0, 0, layout.ARCADE_THICKNESS / 2)).placed(at, -90))
    for at, height, is_whole in layout.PILLARS:
        if is_whole:
            mesh.add(box((-half, height - 0.3, -half), (half, height, half), WALL).placed(at))
        mesh.add(box((-half, 0, -half), (half, props.PLINTH_HEIGHT, half), WALL).placed(at))
        mesh.add(
            lathe([(props.PILLAR_RADIUS, 0), (props.PILLAR_RADIUS, height)], 10, WALL).placed(at)
        )
    for at in layout.BRAZIERS:
        for profile in _BRAZIER_PARTS:
            mesh.add(lathe(profile, 8, WALL).placed(at))
    for at, (x, y, z), yaw in layout.FALLEN_BLOCKS:
        mesh.add(box((-x / 2, 0, -z / 2), (x / 2, y, z / 2), WALL).placed(at, yaw))
    return mesh


def _barriers() -> Mesh:
    """A fence flush with the inner faces of all four walls."""
    x = (EAST - WALL_THICKNESS, WEST + WALL_THICKNESS)
    y = (0, _CEILING)
    z = (SOUTH - WALL_THICKNESS, NORTH + WALL_THICKNESS)
    return _boxes(
        Box((x[0], EAST), y, z),
        Box((WEST, x[1]), y, z),
        Box(x, y, (z[0], SOUTH)),
        Box(x, y, (NORTH, z[1])),
    )
