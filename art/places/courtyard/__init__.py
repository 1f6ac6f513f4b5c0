"""The first place: a bridge, the outer ward, the gate and the courtyard, in that order along +Z."""

import numpy as np

from art.places.assembly import Assembly
from art.places.courtyard import approach, layout, walls, yard
from art.places.kit import crags, plants, skyline
from art.places.kit.mountains import mountains
from art.places.mesh import Random


def build() -> Assembly:
    place = Assembly()
    parts = (yard.build, walls.north, walls.west, walls.east, walls.south, approach.build, _land)
    # Each part has its own seed, so that changing one leaves the others as they were.
    for seed, part in enumerate(parts):
        place.put(part(np.random.default_rng(seed)))
    for name, at, yaw in layout.MARKERS:
        place.put(name, at, yaw)
    return place.weathered()


def _land(rng: Random) -> Assembly:
    land = mountains(rng).put(crags.outcrop(rng, 24), (0, -0.6, 3))
    land.put(plants.autumn_tree(rng), (-17.3, -0.7, 15.5), 30)
    land.put(plants.grove(rng, 3, 3), (19, -0.4, -4))
    land.put(skyline.keep(rng), (-62, 0, 165), -20)
    land.put(skyline.viaduct(rng, (-40, 3, 152), (30, 3, 70)))
    return land.put(
        skyline.outposts(
            rng,
            (32, 0, 62, 12, 19), (-58, -12, 48, 9, 0), (-78, -10, -14, 11, 13),
            (-52, -16, -66, 10, 0), (48, -3, -42, 12, 14), (52, 2, 12, 13, 0),
        )
    )  # fmt: skip
