"""What is inside the walls: the floor, the terrace, and what stands on them."""

import numpy as np

from art.places import palette
from art.places.assembly import Assembly
from art.places.courtyard import layout
from art.places.courtyard.layout import EAST, NORTH, SOUTH, TERRACE_HEIGHT, WALL_THICKNESS, WEST
from art.places.kit import fire, masonry, paving, plants, props, towers
from art.places.mesh import Mesh, Random
from art.places.shapes import Box, block, box, loft, prism, solids
from art.places.slabs import rectangle

_COPING = 0.22
_CEILING = 12.0


def build(rng: Random) -> Assembly:
    outline = rectangle(EAST, SOUTH, WEST, layout.TERRACE.z[0])
    stones = paving.ringed(rng, paving.courses(rng, outline))
    floor = paving.floor(rng, outline, stones, paving.scarred(*layout.SCARS, neglect=0.6))
    yard = Assembly(floor.add(_terrace(rng)), _solids(), _barriers())
    return yard.put(_props(rng)).put(_plants(rng))


def _solids() -> Mesh:
    ramp = layout.RAMP
    wedge = [(0, ramp.z[0]), (ramp.y[1], ramp.z[1]), (0, ramp.z[1])]
    ground = Box((EAST - 1, WEST + 1), (-1, 0), (SOUTH - 1, NORTH + 1))
    raised = (layout.TERRACE, *layout.STAIR_CHEEKS, *layout.STEPS, layout.LEDGE)
    mesh = solids(ground, *raised, layout.BEAM, *layout.BEAM_PIERS)
    return mesh.add(prism(wedge, 0, ramp.x, palette.WALL))


def _barriers() -> Mesh:
    """A fence flush with the inner faces of all four walls, but for the gate."""
    x = (EAST - WALL_THICKNESS, WEST + WALL_THICKNESS)
    y = (0, _CEILING)
    z = (SOUTH - WALL_THICKNESS, NORTH + WALL_THICKNESS)
    gate = towers.GATE.half_width
    return solids(
        Box((x[0], EAST), y, z),
        Box((WEST, x[1]), y, z),
        Box((x[0], -gate), y, (z[0], SOUTH)),
        Box((gate, x[1]), y, (z[0], SOUTH)),
        Box(x, y, (NORTH, z[1])),
    )


def _pavement(rng: Random, x: tuple[float, float], z: tuple[float, float]) -> Mesh:
    return paving.floor(rng, rectangle(x[0], z[0], x[1], z[1]), decay=paving.scarred(neglect=0.4))


def _retaining_wall(rng: Random, length: float, height: float) -> Mesh:
    below = height - _COPING
    mesh = masonry.wall(
        rng, length, lambda _: below, 0, course=below / 2, stone=1.1, is_capped=True
    )
    return mesh.add(masonry.band(rng, (0, length), (below, height + 0.005), (-0.5, 0.05)))


def _terrace(rng: Random) -> Mesh:
    front, ramp, ledge = layout.TERRACE.z[0], layout.RAMP, layout.LEDGE
    mesh = _pavement(rng, (EAST, WEST), (front + 0.5, NORTH)).placed((0, TERRACE_HEIGHT, 0))
    right, left = layout.STAIR_CHEEKS
    for start, end in ((EAST, right.x[0]), (left.x[1], ramp.x[0])):
        mesh.add(_retaining_wall(rng, end - start, TERRACE_HEIGHT).placed((end, 0, front), 180))
    for x in ((right.x[0], left.x[1]), ramp.x):
        mesh.add(
            masonry.band(rng, x, (TERRACE_HEIGHT - _COPING, TERRACE_HEIGHT), (front, front + 0.5))
        )
    for step in layout.STEPS:
        mesh.add(
            masonry.band(
                rng, step.x, step.y, (step.z[0], step.z[0] + 0.46), 1.9, palette.PAVING * 0.62
            )
        )
    for cheek in layout.STAIR_CHEEKS:
        mesh.add(_pedestal(rng, cheek))

    run = ramp.z[1] - ramp.z[0]
    slope = _pavement(rng, ramp.x, (0, float(np.hypot(run, TERRACE_HEIGHT))))
    mesh.add(slope.placed((0, 0, ramp.z[0]), pitch=-np.degrees(np.arctan2(TERRACE_HEIGHT, run))))
    wedge = [(-0.03, ramp.z[0]), (TERRACE_HEIGHT - 0.03, ramp.z[1]), (-0.03, ramp.z[1])]
    sides = (ramp.x[0] + 0.03, ramp.x[1])
    mesh.add(loft([np.array([(x, y, z) for y, z in wedge]) for x in sides], palette.WALL))
    mesh.add(
        masonry.sloped_facing(rng, run, TERRACE_HEIGHT).placed(
            (ramp.x[0] + 0.03, -0.02, ramp.z[0]), -90
        )
    )

    width, depth, height = ledge.x[1] - ledge.x[0], ledge.z[1] - ledge.z[0], ledge.y[1]
    top = _pavement(rng, (ledge.x[0], ledge.x[1] - 0.5), (ledge.z[0] + 0.5, ledge.z[1] - 0.5))
    mesh.add(top.placed((0, height, 0)))
    mesh.add(_retaining_wall(rng, depth, height).placed((ledge.x[1], 0, ledge.z[1]), 90))
    mesh.add(
        _retaining_wall(rng, width - 0.02, height - 0.015).placed(
            (ledge.x[0], 0, ledge.z[1] - 0.02)
        )
    )
    return mesh.add(
        _retaining_wall(rng, width - 0.02, height - 0.015).placed(
            (ledge.x[1] - 0.02, 0, ledge.z[0] + 0.02), 180
        )
    )


def _pedestal(rng: Random, bounds: Box) -> Mesh:
    neck = bounds.y[1] - _COPING
    x, z = (bounds.x[0] + 0.04, bounds.x[1] - 0.04), (bounds.z[0] + 0.05, bounds.z[1])
    mesh = masonry.pier(rng, x, (0, neck / 2), z).add(masonry.pier(rng, x, (neck / 2, neck), z))
    return mesh.add(block(rng, (bounds.x[0], neck, bounds.z[0]), bounds.high, palette.TRIM))


def _props(rng: Random) -> Assembly:
    mesh, solid = Mesh(), Mesh()
    part = Assembly(mesh, solid)
    for at, height, is_whole in layout.PILLARS:
        part.put(props.pillar(rng, height, is_whole), at)
    for at, standing in layout.ARCADE:
        arch, thickness = layout.ARCADE_ARCH, layout.ARCADE_THICKNESS
        ring = masonry.arch_ring(rng, arch, thickness, standing)
        span = Assembly(ring, masonry.arch_solid(arch, thickness, standing))
        part.put(span, np.subtract(at, (thickness / 2, 0, 0)), -90)
    for at in layout.BRAZIERS:
        part.put(fire.brazier(rng), at)
    for at, (width, height, depth), yaw in layout.FALLEN_BLOCKS:
        low, high = (-width / 2, -0.02, -depth / 2), (width / 2, height, depth / 2)
        stone = block(rng, low, high, palette.varied(rng, palette.WALL), 0.08, 0.03)
        mesh.add(stone.add(props.rubble(rng, (1.8, 1.2), 5, 0.2)).placed(at, yaw))
        solid.add(box(low, high, palette.WALL).placed(at, yaw))
    for at, spread in (
        ((EAST + 0.5, 0, -3.5), (0.6, 3)),
        ((-6, 0, SOUTH + 0.5), (3, 0.6)),
        ((12.4, 0, -1), (1, 1.6)),
        ((-6.4, 0, 10.6), (1.6, 1)),
        ((-10.5, TERRACE_HEIGHT, 16), (2.4, 1)),
    ):
        mesh.add(props.rubble(rng, spread, 9, 0.24).placed(at))
    beam = layout.BEAM
    timber = props.beam(rng, beam.x[1] - beam.x[0], beam.y[1] - beam.y[0])
    mesh.add(timber.placed((beam.x[0], beam.y[0], sum(beam.z) / 2)))
    mesh.add(*(masonry.pier(rng, *pier) for pier in layout.BEAM_PIERS))
    return part


def _plants(rng: Random) -> Assembly:
    part = Assembly()
    front = layout.TERRACE.z[0] - 0.15
    for start, end, count in (
        ((5.5, 0, front), (10, 0, front), 4),
        ((EAST, 0, front), (-5.5, 0, front), 7),
        ((WEST - 0.3, 0, SOUTH), (WEST - 0.3, 0, 9), 10),
        ((EAST + 0.3, 0, SOUTH), (EAST + 0.3, 0, 0), 8),
        ((EAST, 0, SOUTH + 0.3), (-4, 0, SOUTH + 0.3), 6),
        ((4, 0, SOUTH + 0.3), (WEST, 0, SOUTH + 0.3), 5),
        ((-10.85, 0, 1), (-10.85, 0, 7), 3),
        ((EAST, TERRACE_HEIGHT, NORTH - 0.3), (-8, TERRACE_HEIGHT, NORTH - 0.3), 4),
    ):
        plants.overgrow(part, rng, start, end, count)
    for x in (-9.2, 8.8):
        part.put(plants.ivy(rng, 1.8, 1.1), (x, TERRACE_HEIGHT + 0.05, front + 0.15), 180)
    part.put(plants.fallen_leaves(rng, (5, 5), 70), (-7.5, 0, 6))
    return part.put(plants.fallen_leaves(rng, (9, 7), 50), (-1, 0, -1))
