"""The four sides of the courtyard, each with the solids that match it."""

from collections.abc import Sequence

import numpy as np

from art.places import palette
from art.places.assembly import Assembly
from art.places.courtyard import layout
from art.places.courtyard.layout import EAST, NORTH, SOUTH, TERRACE_HEIGHT, WALL_THICKNESS, WEST
from art.places.kit import (
    cloth,
    fire,
    masonry,
    props,
    towers,
)
from art.places.kit.masonry import Arch
from art.places.kit.plants import ivy
from art.places.kit.towers import cylinder
from art.places.mesh import Mesh, Random
from art.places.shapes import box

_COURSE = 0.6


def north(rng: Random) -> Assembly:
    """The inner gate, between a whole wall and a breach that opens the view to the keep."""
    side = Assembly().put(_inner_gate(rng), (0, TERRACE_HEIGHT, layout.GATE_FRONT), 180)
    whole, ruined = layout.GATE_TOWERS
    radius = layout.TOWER_RADIUS
    tower = towers.round_tower(rng, radius, TERRACE_HEIGHT, 8.0)
    side.put(Assembly(tower, cylinder(radius, 8.4)), whole)
    tower = towers.ruined_tower(rng, radius, TERRACE_HEIGHT, 5.2, 8.8)
    side.put(Assembly().put(ivy(rng), (0, 5.3, radius - 0.1), scale=0.8), ruined, 220)
    side.put(Assembly(tower, cylinder(radius, 5.4)), ruined)

    curtain = _curtain(rng, 7.5, layout.NORTH_WEST_HEIGHT - TERRACE_HEIGHT, [Arch(3.6, 0.8, 1.7)])
    curtain.put(ivy(rng), (1.5, 4.3, 0.1)).put(fire.torch(rng), (5.2, 2.3, 0.05))
    side.put(curtain, (WEST + 0.5, TERRACE_HEIGHT, NORTH), 180)
    mirrored = [(7 - x, y - TERRACE_HEIGHT) for x, y in reversed(layout.NORTH_EAST_SKYLINE)]
    return side.put(_broken_wall(rng, mirrored), (EAST + 7, TERRACE_HEIGHT, NORTH), 180)


def west(rng: Random) -> Assembly:
    """The tall wall, which takes the evening sun full on."""
    height = layout.WEST_HEIGHT
    doors = [Arch(2 - SOUTH, 1.1, 2.3)]
    curtain = _curtain(rng, NORTH - SOUTH + 0.5, height, doors)
    for x in np.subtract(layout.BUTTRESSES, SOUTH):
        for bottom, top, depth in ((0, 2.8, 0.7), (2.8, 5.2, 0.4)):
            curtain.scenery.add(masonry.pier(rng, (x - 0.5, x + 0.5), (bottom, top), (-0.1, depth)))
            curtain.solid.add(box((x - 0.5, bottom, 0), (x + 0.5, top, depth), palette.WALL))
    for z in (-4, 10.6):
        curtain.put(cloth.banner(rng), (z - SOUTH, height - 0.35, 0.3))
    for z in (7.4, -9.4):
        curtain.put(ivy(rng), (z - SOUTH, height, 0.05))
    for z in (-1, 5):
        curtain.put(fire.torch(rng), (z - SOUTH, 2.5, 0.7))
    side = Assembly().put(curtain, (WEST, 0, SOUTH), -90)
    return side.put(towers.tower(rng, True), layout.CORNER_TOWER, 135, 0.8)


def east(rng: Random) -> Assembly:
    """Low, to let the sun in, with the last arch of a lost gallery against the sky."""
    length = NORTH - SOUTH
    ruin = _broken_wall(rng, [(length - x, y) for x, y in reversed(layout.EAST_SKYLINE)])
    for x in (5.0, 8.6, 12.2):
        ruin.scenery.add(masonry.pier(rng, (x - 0.45, x + 0.45), (1.7, 3.9), (-0.95, 0.05)))
        ruin.solid.add(box((x - 0.45, 1.7, -0.95), (x + 0.45, 3.9, 0.05), palette.WALL))
    for centre, standing in ((6.8, None), (10.4, (3, 1))):
        arch = Arch(centre, 1.38, 3.9)
        ring = Assembly(
            masonry.arch_ring(rng, arch, 0.7, standing), masonry.arch_solid(arch, 0.7, standing)
        )
        ruin.put(ring, (0, 0, -0.1))
    return Assembly().put(ruin, (EAST, 0, NORTH), 90)


def south(rng: Random) -> Assembly:
    """The outer gate, which stands open."""
    side = Assembly().put(towers.gatehouse(rng, True), (0, 0, SOUTH - towers.GATE_DEPTH), 180)
    side.put(_broken_wall(rng, layout.SOUTH_EAST_SKYLINE, True), (EAST, 0, SOUTH))
    return side.put(_broken_wall(rng, layout.SOUTH_WEST_SKYLINE, True), (4.4, 0, SOUTH))


def _inner_gate(rng: Random) -> Assembly:
    half, height, depth = layout.GATE_HALF_WIDTH, 5.4, 1.6
    arch = Arch(half, 1.75, 2.1)
    mesh = masonry.wall(rng, 2 * half, lambda _: height, depth, [arch], is_capped=True)
    mesh.add(masonry.battlement(rng, 2 * half, height, depth, lost=0.3))
    mesh.add(props.portcullis(arch, 0.15).placed((half, 0, -0.56)))
    # A dark passage gives the enemy a plain background at the start of the duel.
    passage = box((1.2, 0, -5), (2 * half - 1.2, height - 0.2, -depth), palette.WALL * 0.3)
    lining = [face for face in passage.faces if face.normal()[2] < 0.5]
    mesh.add(Mesh(lining).two_sided())
    mesh.add(masonry.band(rng, (1, 7), (-1.8, 0), (-depth, -0.5), 3, palette.PAVING))
    solid = box((0, 0, -depth), (2 * half, height + 0.4, -0.5), palette.WALL)
    for x in (0, half + arch.half_width):
        solid.add(box((x, 0, -0.5), (x + half - arch.half_width, height + 0.4, 0), palette.WALL))
    gate = Assembly().put(Assembly(mesh, solid), (-half, 0, 0))
    for x in (-3, 3):
        gate.put(fire.torch(rng), (x * 0.9, 2.2, -3.2), -30 * x)
        gate.put(cloth.banner(rng), (x, height - 0.25, 0.35), scale=(0.82, 1, 1))
    return gate


def _curtain(rng: Random, length: float, height: float, doors: Sequence[Arch]) -> Assembly:
    mesh = masonry.wall(rng, length, lambda _: height, arches=doors, stone=1.7, is_capped=True)
    mesh.add(masonry.battlement(rng, length, height, lost=0.35))
    for door in doors:
        mesh.add(props.door(rng, door).placed((door.centre, 0, -0.08)))
    return Assembly(mesh, box((0, 0, -WALL_THICKNESS), (length, height + 0.4, 0), palette.WALL))


def _broken_wall(
    rng: Random, heights: Sequence[tuple[float, float]], is_two_faced: bool = False
) -> Assembly:
    length, height = heights[-1][0], masonry.skyline(*heights)
    stones = masonry.wall(rng, length, height, course=_COURSE, stone=1.5, is_two_faced=is_two_faced)
    ruin = Assembly(Mesh().add(stones))
    ruin.scenery.add(box((0, -2.5, -WALL_THICKNESS), (length, 0, -0.02), palette.WALL))
    for row, spans in _standing_spans(stones).items():
        for left, right in spans:
            low, high = (left, row * _COURSE, -WALL_THICKNESS), (right, (row + 1) * _COURSE, 0)
            ruin.solid.add(box(low, high, palette.WALL))
    return ruin


def _standing_spans(stones: Mesh) -> dict[int, list[tuple[float, float]]]:
    """The unbroken runs of each course of a wall, read from its stones' faces."""
    rows: dict[int, list[tuple[float, float]]] = {}
    fronts = [
        f.points for f in stones.faces if f.normal()[2] > 0.95 and np.ptp(f.points[:, 1]) > 0.2
    ]
    for points in sorted(fronts, key=lambda points: points[:, 0].min()):
        spans = rows.setdefault(int(points[:, 1].mean() / _COURSE), [])
        left, right = float(points[:, 0].min()) - 0.05, float(points[:, 0].max()) + 0.05
        if spans and left < spans[-1][1] + 0.3:
            left, previous_right = spans.pop()
            right = max(right, previous_right)
        spans.append((left, right))
    return rows
