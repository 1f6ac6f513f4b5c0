"""The four sides of the courtyard, each with the solids that match it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from art.places import layout, masonry, palette, props
from art.places.layout import EAST, NORTH, SOUTH, TERRACE_HEIGHT, WALL_THICKNESS, WEST
from art.places.masonry import Arch
from art.places.mesh import Mesh, Point, Random
from art.places.plants import ivy
from art.places.shapes import box, lathe

_COURSE = 0.6


@dataclass
class Rampart:
    scenery: Mesh = field(default_factory=Mesh)
    solid: Mesh = field(default_factory=Mesh)

    def place(self, part: "Rampart", at: Point, yaw: float = 0) -> "Rampart":
        self.scenery.add(part.scenery.placed(at, yaw))
        self.solid.add(part.solid.placed(at, yaw))
        return self


def north(rng: Random) -> Rampart:
    """The gatehouse, between a whole wall and a breach that opens the view to the keep."""
    side = Rampart().place(_gatehouse(rng), (0, TERRACE_HEIGHT, layout.GATE_FRONT), 180)
    whole, ruined = layout.GATE_TOWERS
    radius = layout.TOWER_RADIUS
    tower = masonry.round_tower(rng, radius, TERRACE_HEIGHT, 8.0)
    side.place(Rampart(tower, _cylinder(radius, 8.4)), whole)
    tower = masonry.ruined_tower(rng, radius, TERRACE_HEIGHT, 5.2, 8.8)
    tower.add(masonry.rolled(ivy(rng, 1.7, 3.4).placed((radius * 3.85, 5.3, 0)), radius))
    side.place(Rampart(tower, _cylinder(radius, 5.4)), ruined)

    curtain = _curtain(rng, 7.5, layout.NORTH_WEST_HEIGHT - TERRACE_HEIGHT, [Arch(3.6, 0.8, 1.7)])
    curtain.scenery.add(ivy(rng, 2.2, 3).placed((1.5, 4.3, 0.1)))
    side.place(curtain, (WEST + 0.5, TERRACE_HEIGHT, NORTH), 180)
    mirrored = [(7 - x, y - TERRACE_HEIGHT) for x, y in reversed(layout.NORTH_EAST_SKYLINE)]
    return side.place(_broken_wall(rng, mirrored), (EAST + 7, TERRACE_HEIGHT, NORTH), 180)


def west(rng: Random) -> Rampart:
    """The tall wall, which takes the evening sun full on."""
    height = layout.WEST_HEIGHT
    doors = [Arch(2 - SOUTH, 1.1, 2.3)]
    curtain = _curtain(rng, NORTH - SOUTH + 0.5, height, doors)
    for x in np.subtract(layout.BUTTRESSES, SOUTH):
        for bottom, top, depth in ((0, 2.8, 0.7), (2.8, 5.2, 0.4)):
            curtain.scenery.add(masonry.pier(rng, (x - 0.5, x + 0.5), (bottom, top), (-0.1, depth)))
            curtain.solid.add(box((x - 0.5, bottom, 0), (x + 0.5, top, depth), palette.WALL))
    for z in (-4, 10.6):
        curtain.scenery.add(props.banner(rng, 1.4, 3.3).placed((z - SOUTH, height - 0.35, 0.2)))
    for z, width, drop in ((7.4, 1.8, 3.6), (-9.4, 1.9, 3.4)):
        curtain.scenery.add(ivy(rng, width, drop).placed((z - SOUTH, height, 0.05)))
    side = Rampart().place(curtain, (WEST, 0, SOUTH), -90)
    tower = masonry.round_tower(rng, layout.TOWER_RADIUS, 0, 8.2, roof=5)
    return side.place(Rampart(tower, _cylinder(layout.TOWER_RADIUS, 8.6)), layout.CORNER_TOWER, 135)


def east(rng: Random) -> Rampart:
    """Low, to let the sun in, with the last arch of a lost gallery against the sky."""
    length = NORTH - SOUTH
    ruin = _broken_wall(rng, [(length - x, y) for x, y in reversed(layout.EAST_SKYLINE)])
    for x in (5.0, 8.6, 12.2):
        ruin.scenery.add(masonry.pier(rng, (x - 0.45, x + 0.45), (1.7, 3.9), (-0.95, 0.05)))
        ruin.solid.add(box((x - 0.45, 1.7, -0.95), (x + 0.45, 3.9, 0.05), palette.WALL))
    for centre, standing in ((6.8, None), (10.4, (3, 1))):
        arch = Arch(centre, 1.38, 3.9)
        ring = Rampart(
            masonry.arch_ring(rng, arch, 0.7, standing), masonry.arch_solid(arch, 0.7, standing)
        )
        ruin.place(ring, (0, 0, -0.1))
    return Rampart().place(ruin, (EAST, 0, NORTH), 90)


def south(rng: Random) -> Rampart:
    return Rampart().place(_broken_wall(rng, layout.SOUTH_SKYLINE), (EAST, 0, SOUTH))


def _gatehouse(rng: Random) -> Rampart:
    half, height, depth = layout.GATE_HALF_WIDTH, 5.4, 1.6
    arch = Arch(half, 1.75, 2.1)
    mesh = masonry.wall(rng, 2 * half, lambda _: height, depth, [arch], is_capped=True)
    mesh.add(masonry.battlement(rng, 2 * half, height, depth, lost=0.3))
    mesh.add(props.portcullis(arch, 0.15).placed((half, 0, -0.56)))
    for x in (half - 3.0, half + 3.0):
        mesh.add(props.banner(rng, 1.15, 3.5).placed((x, height - 0.25, 0.3)))
    # A dark passage gives the enemy a plain background at the start of the duel.
    passage = box((1.2, 0, -5), (2 * half - 1.2, height - 0.2, -depth), palette.WALL * 0.3)
    lining = [face for face in passage.faces if face.normal()[2] < 0.5]
    mesh.add(Mesh(lining).two_sided())
    mesh.add(masonry.band(rng, (1, 7), (-1.8, 0), (-depth, -0.5), 3, palette.PAVING))
    solid = box((0, 0, -depth), (2 * half, height + 0.4, -0.5), palette.WALL)
    for x in (0, half + arch.half_width):
        solid.add(box((x, 0, -0.5), (x + half - arch.half_width, height + 0.4, 0), palette.WALL))
    return Rampart().place(Rampart(mesh, solid), (-half, 0, 0))


def _curtain(rng: Random, length: float, height: float, doors: Sequence[Arch]) -> Rampart:
    mesh = masonry.wall(rng, length, lambda _: height, arches=doors, stone=1.7, is_capped=True)
    mesh.add(masonry.battlement(rng, length, height, lost=0.35))
    for door in doors:
        mesh.add(props.door(rng, door).placed((door.centre, 0, -0.08)))
    return Rampart(mesh, box((0, 0, -WALL_THICKNESS), (length, height + 0.4, 0), palette.WALL))


def _broken_wall(rng: Random, heights: Sequence[tuple[float, float]]) -> Rampart:
    length, height = heights[-1][0], masonry.skyline(*heights)
    stones = masonry.wall(rng, length, height, course=_COURSE, stone=1.5)
    ruin = Rampart(Mesh().add(stones))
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


def _cylinder(radius: float, height: float) -> Mesh:
    return lathe([(radius, 0), (radius, height)], 16, palette.WALL)
