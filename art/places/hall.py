"""The third place: a forecourt, and the great hall with its throne at the +Z end."""

import itertools

import numpy as np

from art.places import palette
from art.places.assembly import Assembly
from art.places.kit import (
    cloth,
    crags,
    decks,
    fire,
    masonry,
    monuments,
    nave,
    paving,
    plants,
    props,
    skyline,
    towers,
)
from art.places.kit.masonry import Arch
from art.places.kit.mountains import mountains
from art.places.kit.nave import BAY, EAVES, HALF_SPAN, RIDGE, SPRING, THICKNESS
from art.places.mesh import Material, Random
from art.places.shapes import Box, box, solids
from art.places.slabs import rectangle

_HALF_WIDTH = 20.0
_BAYS = 6
_FRONT = -18.0
_BACK = _FRONT + _BAYS * BAY
_FALLEN = (3, 4)
"""The bays on the -X side that have come down, and let the sun in."""

_DOOR = Arch(_HALF_WIDTH, 3.2, 4.8)
_GREAT_WINDOW = Arch(_HALF_WIDTH, 4.8, 9.2, 3.2)
_DAIS_STEPS = 7
_DAIS_HEIGHT = _DAIS_STEPS * decks.RISE
_DAIS_FRONT = 16.5

_COURT_HEIGHT = -10 * decks.RISE
_COURT = (
    (7, -10, "...."), (-7, -10, "##"), (-13, -4, "####"), (-13, 10, "##"),
    (-5, 10, ".."), (5, 10, "##"), (13, 10, "####"), (13, -4, "##"),
)  # fmt: skip


def build() -> Assembly:
    place = Assembly()
    for seed, part in enumerate((_floor, _sides, _ends, _roof, _dais, _forecourt, _land)):
        place.put(part(np.random.default_rng(seed)))
    return place.weathered(moss=0.5)


def _floor(rng: Random) -> Assembly:
    outline = rectangle(-_HALF_WIDTH, _FRONT, _HALF_WIDTH, _BACK)
    stones = paving.ringed(rng, paving.chequers(14, 2.1), 1.4)
    decay = paving.scarred((-17, 10, 7), (8, -9, 2.6), (-5, 4, 2.4), (12, 9, 3), neglect=0.35)
    x, z = (
        (-_HALF_WIDTH - THICKNESS, _HALF_WIDTH + THICKNESS),
        (_FRONT - THICKNESS, _BACK + THICKNESS),
    )
    part = Assembly(paving.floor(rng, outline, stones, decay), solids(Box(x, (-1, 0), z)))
    part.put(box((x[0], -48, z[0]), (x[1], -0.04, z[1]), palette.WALL * 0.85, Material.ASHLAR))
    part.put(cloth.carpet(rng, 1.9, [(0, along) for along in np.linspace(-17, -10, 8)]))
    part.put("nave").put("boss_start", (0, 0, 10), 180)
    for across, along in ((-6, 4), (6, 4), (-11, -4), (11, -4), (-10, 11), (10, 11)):
        part.put("spawn_nave_#", (across, 0, along), 180)
    for side, bay in itertools.product((-1, 1), (0.5, 2.5)):
        part.put(fire.brazier(rng), (side * HALF_SPAN, 0, _FRONT + bay * BAY))
    return part


def _sides(rng: Random) -> Assembly:
    part = Assembly()
    for side in (-1, 1):
        # Built along +X, facing +Z, with the pillars at z=0.
        row, out, yaw = Assembly(), HALF_SPAN - _HALF_WIDTH, -90 * side
        fallen = [_BAYS - 1 - bay for bay in _FALLEN] if side < 0 else []
        for bay in range(_BAYS):
            x = bay * BAY
            if bay not in fallen:
                row.put(nave.window_bay(rng), (x, 0, out))
                row.put(nave.arcade_bay(rng), (x, SPRING, THICKNESS / 2))
                row.solid.add(solids(Box((x, x + BAY), (0, 12), (out - THICKNESS, out))))
                plants.overgrow(row, rng, (x, 0, out + 0.5), (x + BAY, 0, out + 0.5), 1)
                row.put(props.debris(rng), (x + rng.uniform(2, 5), 0, rng.uniform(-3, 1)), 0, 1.2)
        for line in range(_BAYS + 1):
            is_whole = not (line in fallen and line - 1 in fallen)
            row.put(_pillar(rng, is_whole, 0 < line < _BAYS), (line * BAY, 0, 0))
        if fallen:
            row.put(_breach(rng), (min(fallen) * BAY, 0, out))
        part.put(row, (side * HALF_SPAN, 0, _FRONT if side > 0 else _BACK), yaw)
    return part


def _pillar(rng: Random, is_whole: bool, is_dressed: bool) -> Assembly:
    scale = SPRING / 4.2
    if not is_whole:
        return Assembly().put(props.pillar(rng, 1.7, False), scale=scale)
    part = Assembly().put(props.pillar(rng), scale=scale)
    if is_dressed:
        part.put(fire.torch(rng), (0, 3.1, 0.85), scale=1.3)
        part.put(cloth.banner(rng), (0, 11.2, 1.45), scale=1.75)
        part.put(fire.candles(rng), (rng.choice((-1.5, 1.5)), 0, 0.9), rng.uniform(0, 360))
    return part


def _breach(rng: Random) -> Assembly:
    length = len(_FALLEN) * BAY
    stump = masonry.skyline((0, 9), (2, 3.2), (4, 0.8), (10, 0.8), (12.5, 3), (length, 9))
    span, depth = (0, length), (-THICKNESS, 0)
    part = Assembly(
        nave.wall(rng, length, stump),
        solids(Box(span, (0, 0.8), depth)),
        solids(Box(span, (0, 12), depth)),
    )
    for x, z, scale in ((2.2, 1.6, 1.2), (11.5, 1.5, 1.35), (5.2, 2.6, 0.8)):
        part.put(props.heap(rng), (x, 0, z), rng.uniform(0, 360), scale)
    for x, z in ((3, 6), (8, 7), (11, 5.5), (6, 10)):
        part.put(props.debris(rng), (x, 0, z), rng.uniform(0, 360), 1.2)
    part.put(nave.timber((13.4, 5.5, 0.2), (9.5, 0.2, 3), 0.42))
    for x, standing in ((BAY / 2, (3, 0)), (BAY * 1.5, (0, 2))):
        part.put(masonry.arch_ring(rng, Arch(x, 2.65, SPRING), THICKNESS, standing), (0, 0, 4.65))
    for z in (0.8, 3, 5):
        plants.overgrow(part, rng, (1, 0, z), (length - 1, 0, z), 6)
    return part


def _ends(rng: Random) -> Assembly:
    width, half = 2 * _HALF_WIDTH, _HALF_WIDTH
    gable = masonry.skyline((0, 12), (4, EAVES), (half, RIDGE), (width - 4, EAVES), (width, 12))
    ruined = masonry.skyline(
        (0, 9), (7, 10.5), (13, 17), (half, 20), (28, 19.5), (36, EAVES), (width, 12)
    )

    back = Assembly(nave.wall(rng, width, gable, [_GREAT_WINDOW])).put(
        nave.rose_window(rng, _GREAT_WINDOW)
    )
    back.solid.add(solids(Box((0, width), (0, 20), (-THICKNESS, 0))))
    front = Assembly(nave.wall(rng, width, ruined, [_DOOR], is_two_faced=True))
    gap = (half - _DOOR.half_width, half + _DOOR.half_width)
    for x, y in (((0, gap[0]), (0, 12)), (gap, (7.5, 12)), ((gap[1], width), (0, 12))):
        front.solid.add(solids(Box(x, y, (-THICKNESS, 0))))
    front.put(masonry.band(rng, gap, (-0.3, 0.01), (-THICKNESS, 0), 2.2, palette.PAVING))
    front.put("hall_door", (half, 0, -THICKNESS / 2))
    for side in (-1, 1):
        back.put(cloth.banner(rng), (half + side * 11.2, 12.5, 0.5), scale=2.3)
        back.put(fire.torch(rng), (half + side * 6.2, 4.2, 0.1), scale=1.3)
        for z, yaw in ((0.1, 0), (-THICKNESS - 0.1, 180)):
            face = Assembly().put(fire.torch(rng), (side * 4.7, 3, 0), scale=1.3)
            face.put(cloth.banner(rng), (side * 7.2, 11.5, 0.4), scale=2)
            face.put(
                masonry.pier(rng, (side * 10.5 - 0.8, side * 10.5 + 0.8), (0, 10), (-0.2, 0.5))
            )
            front.put(
                face.put(plants.ivy(rng), (side * 13, 9.5, 0.05), scale=1.6), (half, 0, z), yaw
            )
        front.put(towers.tower(rng, True).out_of_reach(), (half + side * 22, -1, -3), scale=1.45)
    return Assembly().put(back, (half, 0, _BACK), 180).put(front, (-half, 0, _FRONT))


def _roof(rng: Random) -> Assembly:
    part = Assembly()
    # For each side, how much is left of the roof over each bay.
    for side, shares in ((-1, (0.45, 0.2, 0, 0, 0, 0.45)), (1, (0.9, 0.45, 0.2, 0.45, 0.9, 0.9))):
        yaw = 90 + 90 * side
        for bay, share in enumerate(shares):
            z = _FRONT + bay * BAY
            if share:
                part.put(nave.roof_bay(rng, share), (0, 0, z + BAY * (side > 0)), yaw)
            if bay and not (side < 0 and bay == _FALLEN[1]):
                part.put(nave.half_truss(rng, bay not in _FALLEN), (0, 0, z), yaw)
    for x, line in itertools.product((-7.5, 7.5), (1, 2, 5)):
        part.put(fire.chandelier(rng, 11.5), (x, 8.5, _FRONT + line * BAY))
    return part


def _dais(rng: Random) -> Assembly:
    part, runner = Assembly(), [(0.0, z) for z in np.linspace(10.6, _DAIS_FRONT, 7)]
    for step in range(_DAIS_STEPS):
        half, front = 9 - step * decks.TREAD, _DAIS_FRONT + step * decks.TREAD
        y = (step * decks.RISE - 0.02, (step + 1) * decks.RISE)
        part.solid.add(solids(Box((-half, half), y, (front, _BACK))))
        part.put(masonry.band(rng, (-half, half), y, (front, front + 0.5), 2.2, palette.TRIM * 0.7))
        for end in (0.5 - half, half):
            edge = masonry.band(rng, (front + 0.5, _BACK), y, (0, 0.5), 2.6, palette.TRIM * 0.7)
            part.put(edge, (end, 0, 0), -90)
        runner += [(y[1], front), (y[1], front + decks.TREAD)]
    top = rectangle(0.5 - half, front + 0.5, half - 0.5, _BACK)
    part.put(paving.floor(rng, top, decay=paving.scarred(neglect=0)), (0, _DAIS_HEIGHT, 0))
    part.put(cloth.carpet(rng, 1.9, [*runner, (_DAIS_HEIGHT, _BACK - 3)]))
    part.put(monuments.throne(rng), (0, _DAIS_HEIGHT, _BACK - 2.3), 180, 0.85)
    part.put("exit", (0, _DAIS_HEIGHT, _BACK - 4.6))
    for side in (-1, 1):
        part.put(monuments.sentinel(rng), (side * 11.2, 0, _BACK - 2.2), 180, 2.1)
        part.put(fire.brazier(rng), (side * 3.1, _DAIS_HEIGHT, _BACK - 2.8))
        part.put(fire.brazier(rng), (side * 11.2, 0, _BACK - 5.2))
        part.put("spawn_dais_#", (side * 3.4, _DAIS_HEIGHT, 20.3), 180)
        for x, step in ((2.8, 2), (6.6, 1), (3.3, 6)):
            at = (side * x, step * decks.RISE, _DAIS_FRONT + (step - 0.6) * decks.TREAD)
            part.put(fire.candles(rng), at, rng.uniform(0, 360))
    return part


def _forecourt(rng: Random) -> Assembly:
    outline = decks.outline_of(_COURT)
    decay = paving.scarred((-9, 3, 4), (8, -3, 3))
    court = decks.deck(
        rng, _COURT, paving.floor(rng, outline, paving.courses(rng, outline, 1.6), decay)
    )
    court.put(decks.stairs(rng, 10, 10), (0, 0, 10)).put(towers.gatehouse(rng, False), (0, 0, -9.4))
    court.put("start", (0, 0, -4)).put("court")
    for side in (-1, 1):
        court.put(monuments.sentinel(rng), (side * 7.7, 0, 8.1), 180, 1.6)
        court.put(fire.brazier(rng), (side * 6.2, 0, 5.6))
        for x, z in ((3.0, 5.0), (7.0, 1.0)):
            court.put("spawn_court_#", (side * x, 0, z), 180)
    for x, z in ((-10.5, 1), (-11.2, 3), (-9.6, 4.2), (10.8, -1), (11, 2.4)):
        court.put(monuments.grave(rng), (x, 0, z), rng.uniform(0, 360))
        plants.overgrow(court, rng, (x, 0, z), (x, 0, z), 1)
    middle = _FRONT - THICKNESS - 10 * decks.TREAD - 10
    return Assembly().put(court, (0, _COURT_HEIGHT, middle))


def _land(rng: Random) -> Assembly:
    land = mountains(rng).put(crags.outcrop(rng, 31), (0, -7, 2))
    land.put(crags.outcrop(rng, 15), (0, -14, -34))
    land.put(skyline.viaduct(rng, (0, _COURT_HEIGHT - 0.8, -45), (4, 0, -110)))
    for x, crown, z, scale in ((27, 30, 24, 1.5), (28, 20, -2, 1), (-24, 17, 29, 0.9)):
        land.put(skyline.far_tower(rng, True), (x, crown, z), scale=scale)
    return land.put(
        skyline.outposts(
            rng,
            (4, -8, -112, 14, 14), (-84, -12, 52, 11, 15), (-58, -14, -44, 10, 0),
            (58, -8, -46, 12, 16), (-30, -10, 92, 12, 0),
        )
    )  # fmt: skip
