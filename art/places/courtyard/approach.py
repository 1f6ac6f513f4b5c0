"""Outside the gate: the end of the mountain road, the bridge and the outer ward."""

import itertools

import numpy as np

from art.places import palette
from art.places.assembly import Assembly
from art.places.kit import (
    cloth,
    crags,
    decks,
    fire,
    monuments,
    paving,
    plants,
    props,
    towers,
)
from art.places.mesh import Array, Random, mix, unit
from art.places.noise import noise
from art.places.shapes import prism

_WARD = (
    (3, -36, ".."), (-3, -36, "#"), (-7, -36, "##"), (-12.5, -30.5, "####"),
    (-12.5, -13, "......"), (12.5, -13, "####"), (12.5, -30.5, "##"), (7, -36, "#"),
)  # fmt: skip
_ROAD_HEIGHT = -1.8
_ROAD_END = np.array(
    [(3, -52), (8, -55), (8, -63), (3, -67), (-3, -67), (-8, -63), (-8, -55), (-3, -52)]
)


def build(rng: Random) -> Assembly:
    part = _ward(rng).put(_road(rng), (0, _ROAD_HEIGHT, 0))
    return part.put(decks.slope(rng, 6, 16, -_ROAD_HEIGHT, "##"), (0, _ROAD_HEIGHT, -52))


def _off_the_road(half_width: float) -> paving.Decay:
    def decay(at: Array) -> float:
        wander = 1.6 * float(noise((at[0], 0, at[1]), 2.6, seed=6))
        return max((abs(at[0]) + wander - half_width) / 2.2, 0.1)

    return decay


def _ward(rng: Random) -> Assembly:
    ward = decks.deck(
        rng, _WARD, paving.floor(rng, decks.outline_of(_WARD), None, _off_the_road(3.4))
    )
    for side in (-1, 1):
        ward.put(monuments.sentinel(rng), (side * 4.9, 0, -34.3), 180, 1.15)
        ward.put(fire.brazier(rng), (side * 3.6, 0, -20.2))
        ward.put(cloth.flag(rng), (side * 12.4, 1.5, -30.4), 25)
        for x in (6.5, 8.3, 10, 11.3):
            plants.overgrow(ward, rng, (side * x, 0, -31), (side * x, 0, -19), 6)
    ward.put(plants.autumn_tree(rng), (-10.2, 0, -22), -20, 0.95).put("tree", (-9, 5, -22))
    ward.solid.add(towers.cylinder(0.45, 3).placed((-10.1, 0, -22)))
    ward.put(plants.fallen_leaves(rng, (6, 6), 110), (-6, 0, -23))
    ward.put(props.stores(rng), (11.2, 0, -21), -90).put(props.heap(rng), (-10.8, 0, -16.2))
    for x, z in ((9.5, -27), (10.6, -25.4), (8.8, -29.6)):
        ward.put(monuments.grave(rng), (x, 0, z), rng.uniform(-120, -60))
    return ward.put(crags.outcrop(rng, 13), (0, -7, -23))


def _road(rng: Random) -> Assembly:
    """A shelf that fallen rocks have cut off from the rest of the mountain."""
    floor = paving.floor(rng, _ROAD_END, None, _off_the_road(1.2))
    road = Assembly(floor, prism(_ROAD_END, 1, (-1, 0), palette.WALL))
    road.put(crags.outcrop(rng, 11), (0, -0.15, -62))
    road.put(crags.outcrop(rng, 15, 14), (6, 4.5, -85)).put(crags.outcrop(rng, 8, 6), (-13, 1, -74))
    for start, end in itertools.pairwise(_ROAD_END):
        fence = np.array([(x, y, z) for (x, z), y in ((start, 0), (end, 0), (end, 6), (start, 6))])
        road.barrier.face(fence, palette.WALL)
        for share in (0.2, 0.55, 0.9):
            x, z = mix(start, end, share)
            size = float(np.interp(z, (-66, -60, -53), (1.3, 0.5, 0.3))) * rng.uniform(0.8, 1.2)
            out = unit((x, 0, z + 60)) * size * 1.9
            road.put(crags.rock(rng), out + np.array([x, -0.1, z]), rng.uniform(0, 360), size)
            if size > 0.7:
                road.solid.add(
                    towers.cylinder(size * 1.8, size * 3).placed(out + np.array([x, 0, z]))
                )
    for side in (-1, 1):
        road.put(fire.brazier(rng), (side * 3.4, 0, -53))
        for x in (2.8, 4, 5.4, 6.8):
            plants.overgrow(road, rng, (side * x, 0, -64), (side * x, 0, -55), 5)
    return road.put(plants.pine(rng), (9.5, -0.4, -57)).put(
        plants.pine(rng), (-9, -0.4, -61), 0, 0.8
    )
