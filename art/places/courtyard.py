"""Assembles the fortress courtyard from the kit."""

import numpy as np

from art.places import collision, layout, masonry, palette, paving, plants, props, ramparts
from art.places.glb import Glb
from art.places.landscape import landscape
from art.places.layout import EAST, NORTH, SOUTH, TERRACE_HEIGHT, WEST, Box
from art.places.mesh import Mesh, Random, mix
from art.places.shapes import block, loft
from art.places.weathering import weather

_COPING = 0.22


def build() -> bytes:
    # Each part has its own seed, so that changing one leaves the others as they were.
    seeded = np.random.default_rng
    sides = {
        "north_wall": ramparts.north(seeded(1)),
        "west_wall": ramparts.west(seeded(2)),
        "east_wall": ramparts.east(seeded(3)),
        "south_wall": ramparts.south(seeded(4)),
    }
    covered = (layout.LEDGE, layout.RAMP, layout.STEPS[0])
    floor = paving.duelling_floor(seeded(5), (EAST, WEST), (SOUTH, layout.TERRACE.z[0]), covered)
    scenery = {
        "floor": floor,
        "terrace": _terrace(seeded(6)),
        "props": _props(seeded(7)),
        "plants": _plants(seeded(8)),
        "tree": plants.autumn_tree(seeded(14), 7).placed((-19.3, -0.9, 19.0), yaw=30),
        **{name: side.scenery for name, side in sides.items()},
    }
    weather(Mesh().add(*scenery.values()))
    scenery["landscape"] = landscape(seeded(9))

    glb = Glb(seeded(10))
    for name, mesh in scenery.items():
        glb.scenery(name, mesh)
    walls = Mesh().add(*(side.solid for side in sides.values()))
    for name, mesh in collision.solids(walls).items():
        glb.solid(name, mesh)
    glb.marker("hero_start", layout.HERO_START)
    glb.marker("enemy_start", layout.ENEMY_START, is_turned=True)
    for number, (x, y, z) in enumerate(layout.BRAZIERS, start=1):
        glb.marker(f"brazier_{number}", (x, y + props.COALS_HEIGHT, z))
    return glb.encode()


def _retaining_wall(rng: Random, length: float, height: float) -> Mesh:
    below = height - _COPING
    mesh = masonry.wall(
        rng, length, lambda _: below, 0, course=below / 2, stone=1.1, is_capped=True
    )
    return mesh.add(masonry.band(rng, (0, length), (below, height + 0.005), (-0.5, 0.05)))


def _terrace(rng: Random) -> Mesh:
    front, ramp, ledge = layout.TERRACE.z[0], layout.RAMP, layout.LEDGE
    mesh = paving.pavement(rng, (EAST, WEST), (front + 0.5, NORTH)).placed((0, TERRACE_HEIGHT, 0))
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
    slope = paving.pavement(rng, ramp.x, (0, float(np.hypot(run, TERRACE_HEIGHT))))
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
    top = paving.pavement(rng, (ledge.x[0], ledge.x[1] - 0.5), (ledge.z[0] + 0.5, ledge.z[1] - 0.5))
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


def _props(rng: Random) -> Mesh:
    mesh = Mesh()
    for at, height, is_whole in layout.PILLARS:
        mesh.add(props.pillar(rng, height, is_whole).placed(at))
        if not is_whole:
            mesh.add(props.rubble(rng, (1.5, 1.5), 9).placed(at))
    for at, standing in layout.ARCADE:
        ring = masonry.arch_ring(rng, layout.ARCADE_ARCH, layout.ARCADE_THICKNESS, standing)
        mesh.add(ring.placed((0, 0, layout.ARCADE_THICKNESS / 2)).placed(at, -90))
    for at in layout.BRAZIERS:
        mesh.add(props.brazier(rng).placed(at))
    for at, (width, height, depth), yaw in layout.FALLEN_BLOCKS:
        low, high = (-width / 2, -0.02, -depth / 2), (width / 2, height, depth / 2)
        stone = block(rng, low, high, palette.varied(rng, palette.WALL), 0.08, 0.03)
        mesh.add(stone.add(props.rubble(rng, (1.8, 1.2), 5, 0.2)).placed(at, yaw))
    for at, spread in (
        ((EAST + 0.5, 0, -3.5), (0.6, 3)),
        ((-3, 0, SOUTH + 0.5), (3, 0.6)),
        ((12.4, 0, -1), (1, 1.6)),
        ((-6.4, 0, 10.6), (1.6, 1)),
        ((-10.5, TERRACE_HEIGHT, 16), (2.4, 1)),
    ):
        mesh.add(props.rubble(rng, spread, 9, 0.24).placed(at))
    beam = layout.BEAM
    timber = props.beam(rng, beam.x[1] - beam.x[0], beam.y[1] - beam.y[0])
    mesh.add(timber.placed((beam.x[0], beam.y[0], sum(beam.z) / 2)))
    return mesh.add(*(masonry.pier(rng, *pier) for pier in layout.BEAM_PIERS))


def _plants(rng: Random) -> Mesh:
    mesh = Mesh()
    front = layout.TERRACE.z[0] - 0.15
    for start, end, count in (
        ((5, 0, front), (11, 0, front), 12),
        ((EAST, 0, front), (-5, 0, front), 18),
        ((WEST - 0.2, 0, SOUTH), (WEST - 0.2, 0, 9), 18),
        ((EAST + 0.2, 0, SOUTH), (EAST + 0.2, 0, 1), 12),
        ((EAST, 0, SOUTH + 0.2), (WEST, 0, SOUTH + 0.2), 20),
        ((-10.85, 0, 1), (-10.85, 0, 7), 8),
        ((EAST, TERRACE_HEIGHT, NORTH - 0.3), (-8, TERRACE_HEIGHT, NORTH - 0.3), 8),
    ):
        for share in rng.random(count):
            mesh.add(plants.tuft(rng, rng.uniform(0.3, 0.6)).placed(mix(start, end, share)))
    for x, width in ((-9.2, 2.0), (8.8, 1.5)):
        mesh.add(plants.ivy(rng, width, 1.1).placed((x, TERRACE_HEIGHT + 0.05, front + 0.15), 180))

    mesh.add(plants.fallen_leaves(rng, (5, 5), 70).placed((-7.5, 0, 6)))
    return mesh.add(plants.fallen_leaves(rng, (9, 7), 50).placed((-1, 0, -1)))
