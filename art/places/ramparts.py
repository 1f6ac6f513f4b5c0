"""The second place: a wall walk, a bastion, a terrace with a lookout, a bridge and the beacon."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from art.places import palette
from art.places.assembly import Assembly
from art.places.kit import (
    cloth,
    crags,
    decks,
    fire,
    machines,
    masonry,
    monuments,
    paving,
    plants,
    props,
    skyline,
    towers,
)
from art.places.kit.masonry import Arch
from art.places.kit.mountains import mountains
from art.places.mesh import Material, Point, Random
from art.places.shapes import Box, prism, solids
from art.places.slabs import rectangle

_TERRACE_HEIGHT = 20 * decks.RISE
_BEACON_HEIGHT = 6.0
_LOOKOUT_RISE = 5.0
_PORCH_HEIGHT = _BEACON_HEIGHT + 14 * decks.RISE
_FLIGHT = 10 * decks.TREAD

# Each deck is drawn round its own middle.
_WALK = ((3.5, -9, ".."), (-3.5, -9, "##_##"), (-3.5, 9, ".."), (3.5, 9, "#####"))
_BASTION = (
    (3.5, -10, ".."), (-3.5, -10, "##"), (-10, -4.5, "#_#"), (-10, 4.5, "##"),
    (-4, 10, ".."), (4, 10, "##"), (10, 4.5, "##"), (10, -4.5, "##"),
)  # fmt: skip
_TERRACE = (
    (13, -9, "###"), (0, -9, ".."), (-8, -9, "#"), (-11, -9, "#_"), (-11, -1, ".."),
    (-11, 5, "#"), (-11, 9, "######"), (13, 9, "#####"),
)  # fmt: skip
_BEACON = (
    (4, -10, "#_"), (-4, -10, "##"), (-10, -4, "_#"), (-10, 4, "##"),
    (-3.5, 10, ".."), (3.5, 10, "##"), (10, 3, ".."), (10, -3, "##"),
)  # fmt: skip
_LOOKOUT = ((3, -3, ".."), (-3, -3, "##"), (-3, 3, "##"), (3, 3, "##"))
_PORCH = ((7, 0, "#"), (3.5, 0, ".."), (-3.5, 0, "#"), (-7, 0, "##"), (-7, 9, "...."), (7, 9, "##"))


def build() -> Assembly:
    place = Assembly()
    parts: tuple[tuple[Callable[[Random], Assembly], Point], ...] = (
        (_walk, (0, 0, -33)),
        (_bastion, (0, 0, -14)),
        (_great_stairs, (0, 0, -4)),
        (_terrace, (4, _TERRACE_HEIGHT, 16)),
        (_beacon, (-29, _BEACON_HEIGHT, 18)),
        (_porch, (-29, _PORCH_HEIGHT, 28 + 14 * decks.TREAD)),
        (_land, (0, 0, 0)),
        (_lookout, (14.45, _TERRACE_HEIGHT, 15.4)),
        (_gantries, (-7, _TERRACE_HEIGHT, 18)),
    )
    for seed, (part, at) in enumerate(parts):
        place.put(part(np.random.default_rng(seed)), at)
    return place.weathered()


def _walk(rng: Random) -> Assembly:
    walk = decks.deck(rng, _WALK).put("start", (0, 0, -3))
    walk.put(towers.tower(rng, True), (0, -0.9, -12.2), scale=1.6)
    door = Arch(0, 0.95, 2)
    porch = masonry.wall(rng, 7, lambda _: 4.2, 1.5, [replace(door, centre=3.5)], is_capped=True)
    walk.put(porch.add(masonry.battlement(rng, 7, 4.2, 1.5)), (-3.5, 0, -7.6))
    walk.put(props.door(rng, door), (0, 0, -7.7))
    walk.solid.add(solids(Box((-3.5, 3.5), (0, 4.6), (-9, -7.6))))
    for side in (-1, 1):
        walk.put(fire.torch(rng), (side * 2.1, 2.4, -7.55))
        walk.put(cloth.flag(rng), (side * 3.5, 1.5, 9), 25, 0.8)
    return walk.put(props.stores(rng), (2.5, 0, 2), -90)


def _bastion(rng: Random) -> Assembly:
    outline = decks.outline_of(_BASTION)
    decay = paving.scarred((-8, 0, 3.5), (4, -3, 2.2))
    part = decks.deck(rng, _BASTION, paving.floor(rng, outline, None, decay)).put("bastion")
    part.put(props.ballista(rng), (-6.2, 0, 5.4), -50).put(props.heap(rng), (7.6, 0, -3.8))
    part.put(towers.tower(rng, False), (11.5, -3, 3.5))
    for side in (-1, 1):
        part.put(fire.brazier(rng), (side * 4.3, 0, 8))
    part.put(fire.brazier(rng), (-5.4, 0, -6.6))
    for x, z in ((0, 4), (-4, 1), (4, 2), (5, -1)):
        part.put("spawn_bastion_#", (x, 0, z), 180)
    return part


def _great_stairs(rng: Random) -> Assembly:
    """Two flights with a landing between."""
    rise, landing = _TERRACE_HEIGHT / 2, 11 - 2 * _FLIGHT
    part = decks.stairs(rng, 8, 10).put(decks.slope(rng, 8, landing, 0, "##"), (0, rise, _FLIGHT))
    return part.put(decks.stairs(rng, 8, 10), (0, rise, _FLIGHT + landing))


def _terrace(rng: Random) -> Assembly:
    """What is left of a cloister, with the bridge that leaves it."""
    decay = paving.scarred((8, 4, 5), (-9, -3, 3), (1, -2, 2))
    part = decks.deck(rng, _TERRACE, paving.floor(rng, decks.outline_of(_TERRACE), None, decay))
    part.put("terrace")
    for x in (-9.3, 1.3):
        part.put(monuments.sentinel(rng), (x, 0, -7.4), 180, 1.1)
    for x in (-7.6, -3.4, 0.8):
        part.put(props.pillar(rng), (x, 0, 7.2))
    part.put(props.pillar(rng, 2.3, False), (5, 0, 7.2))
    for x, standing in ((-5.5, None), (-1.3, None), (2.9, (3, 0))):
        part.put(masonry.arch_ring(rng, Arch(0, 1.6, 4.2), 0.6, standing), (x, 0, 7.5))
    part.put(plants.ivy(rng), (-3.4, 5.4, 6.8), 180, 0.8)
    part.put(plants.autumn_tree(rng), (9, 0, 4.5), 170, 1.15).put("tree", (8, 6, 4.5))
    part.solid.add(towers.cylinder(0.5, 3).placed((9, 0, 4.5)))
    part.put(plants.fallen_leaves(rng, (8, 6), 150), (5, 0, 2))
    plants.overgrow(part, rng, (6, 0, 6), (11.5, 0, 2), 9)
    part.put(towers.tower(rng, True), (14, 0, 10), scale=1.2)
    part.put(props.stores(rng), (11.7, 0, -4.5), -90).put(props.heap(rng), (8.5, 0, -7))
    for x, z in ((-9.6, -1.6), (-9.6, 5.4), (3, 5.2)):
        part.put(fire.brazier(rng), (x, 0, z))
    for x, z in ((-4, 2), (1, 1), (6, -2), (-7, 3), (5, 2)):
        part.put("spawn_terrace_#", (x, 0, z), 180)
    bridge = decks.slope(rng, 6, 12, _BEACON_HEIGHT - _TERRACE_HEIGHT, "#_")
    return part.put(bridge.put("bridge", (0, 0, 0)), (-11, 0, 2), -90)


def _lookout(rng: Random) -> Assembly:
    """A turret over the terrace's parapet, drawn round the lift that is the only way up it."""
    top = decks.deck(rng, _LOOKOUT).put("lookout")
    # It is flush with the corbels, so that they cannot catch a rider.
    top.solid.add(solids(Box((-3, 3), (-_LOOKOUT_RISE, 0), (-3.4, 3))))
    top.put(monuments.sentinel(rng), (0, 0, 1.8), 180)
    for side in (-1, 1):
        top.put(fire.candles(rng), (side * 1.5, 0, 1.2), rng.uniform(0, 360))
        top.put(cloth.flag(rng), (side * 3, 1.5, 3), -65)
    part = machines.headframe(rng, _LOOKOUT_RISE)
    part.put(top, (0, _LOOKOUT_RISE, machines.LIFT_HALF_WIDTH + 3.45))
    return Assembly().put(part, yaw=90)


def _gantries(rng: Random) -> Assembly:
    """Over the bridge, and drawn round its foot."""
    part, slope = Assembly(), (_BEACON_HEIGHT - _TERRACE_HEIGHT) / 12
    for along in (3.8, 8.6):
        part.put(machines.gantry(rng, 6), (-along, along * slope, 0), -90)
    return part


def _beacon(rng: Random) -> Assembly:
    outline = decks.outline_of(_BEACON)
    stones = paving.ringed(rng, paving.courses(rng, outline))
    decay = paving.scarred((-7, -2, 3), (-2, -8, 2.5))
    part = decks.deck(rng, _BEACON, paving.floor(rng, outline, stones, decay)).put("beacon")
    for x, z in ((-6.3, 5.6), (-6, -5.9), (6.2, -5.2)):
        part.put(fire.brazier(rng), (x, 0, z))
    part.put(props.ballista(rng), (5.6, 0, 5.6), 40)
    for x, z in ((-10, 4), (-4, -10), (4, -10)):
        part.put(cloth.flag(rng), (x, 1.5, z), 25)
    for x, z in ((-4, 0), (-1, 4), (-1, -4), (1, 7)):
        part.put("spawn_beacon_#", (x, 0, z), 90)
    return part.put(decks.stairs(rng, 7, 14), (0, 0, 10))


def _porch(rng: Random) -> Assembly:
    part = decks.deck(rng, _PORCH).put(towers.gatehouse(rng, False), (0, 0, 7), 180)
    part.put(prism(rectangle(-4.4, 7, 4.4, 9.6), 1, (-48, -0.05), palette.WALL, Material.ASHLAR))
    return part.put("exit", (0, 0, 5.5))


def _land(rng: Random) -> Assembly:
    land = mountains(rng).put(skyline.keep(rng), (6, 7, 168), 8)
    land.put(skyline.viaduct(rng, (-29, _PORCH_HEIGHT - 0.8, 43), (-8, 0, 150)))
    land.put(skyline.viaduct(rng, (14, 0, 26), (62, 0, 62)))
    land.put(skyline.viaduct(rng, (0, -3, -47), (26, 0, -98)))
    for x, z, radius in ((0, -40, 9), (1, -14, 12), (6, 16, 15), (-29, 20, 12), (-29, 40, 9)):
        land.put(crags.outcrop(rng, radius), (x, -24, z))
    return land.put(
        skyline.outposts(
            rng,
            (64, -6, 64, 12, 20), (28, -8, -100, 14, 16), (44, -12, -16, 12, 0),
            (-52, -20, -34, 9, 0), (-105, -16, 22, 11, 17), (-84, -14, 84, 12, 0),
            (38, -6, 96, 11, 0), (-60, -22, -92, 12, 0),
        )
    )  # fmt: skip
