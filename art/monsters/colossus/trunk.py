"""The trunk and head: a wall with a furnace behind its portcullis, under a broken arch."""

import numpy as np

from ...characters.modelling.hull import Hull, arc, ball, contour
from ...characters.modelling.part import Part, join
from ...characters.modelling.shapes import block, facets, hemmed, rimmed, sheet, spike, star, tube
from ...characters.space import Array, Y, Z, turn
from . import paint as p
from .masonry import bar, chain, coursed, hoop, pick, stud
from .skeleton import RIG

WALL = Hull(
    [
        (2.66, 0.72, 0.58, 0),
        (3.1, 1.02, 0.78, 0.02),
        (3.7, 1.3, 0.92, 0),
        (4.15, 1.28, 0.88, -0.08),
        (4.45, 0.92, 0.62, -0.14),
        (4.62, 0.3, 0.2, -0.2),
    ],
    squareness=2.8,
)
GIRDLE = Hull([(1.75, 0.5, 0.4, 0), (2.1, 0.86, 0.6, 0), (2.55, 0.78, 0.58, 0)], 2.6)
HELM = Hull(
    [
        (0.02, 0.33, 0.34, 0.1),
        (0.2, 0.38, 0.4, 0.1),
        (0.5, 0.37, 0.39, 0.08),
        (0.68, 0.26, 0.28, 0.05),
    ],
    squareness=2.5,
    keel=0.2,
)
CORE = np.array([0, 3.35, 0.78])


def build() -> Part:
    random = np.random.default_rng(11)

    def heat(point: Array) -> float:
        return max(1 - abs(point - CORE - (0.1, 0, 0)).sum() / 1.55, 0) ** 0.8

    wall = coursed(WALL, [2.68, 2.98, 3.28, 3.58, 3.88, 4.18, 4.45, 4.61], 13, random, heat)
    waist = Hull([(2.35, 0.6, 0.48, 0), (2.9, 0.62, 0.5, 0)])
    ribs = [
        bar(waist.point(a, 2.35, 0.04), waist.point(a, 2.9, 0.04), 0.13) for a in arc(15, 345, 11)
    ]
    return join(
        RIG.bind(join(wall, _gate(random), _arch(random), _flues()), "chest"),
        RIG.bind(join(waist.solid(p.COALS), *ribs), "spine"),
        RIG.bind(_girdle(), "hips"),
        RIG.bind(_banner(), "banner_1", "banner_2", blend=0.3),
        RIG.fix(_helm().scaled(1.12), "head"),
        RIG.fix(_beard().scaled(1.12), "jaw"),
    )


def _voussoirs(radius: float, size: tuple[float, float, float], angles: list[float],
               random: np.random.Generator) -> Part:  # fmt: skip
    """Stones round the Z axis; an angle of 0 is the crown."""
    stones = []
    for angle in angles:
        stone = block(size, 0.045, pick(p.GRANITES, random))
        stone.points[:, 0] *= 1 + stone.points[:, 1] / radius
        stone = stone.scaled((1, *random.uniform(0.92, 1.14, 2))).moved(Y * radius)
        stones.append(stone.moved(roll=angle))
    return join(*stones)


def _gate(random: np.random.Generator) -> Part:
    """The portcullis has been torn open over the core."""
    jambs = [
        block((0.24, 0.26, 0.44), 0.045, pick(p.GRANITES, random)).moved((x, y, 0))
        for x in (-0.56, 0.56)
        for y in (-0.14, -0.4)
    ]
    glow = np.array([(x, y, 0.1) for x, y in star(0.5, repeat=10)])
    bars = [
        spike((x, 0.48, 0.22), (x * 1.15, low, 0.46), 0.075, p.MORTAR, (0, 0, 0.05))
        for x, low in ((-0.33, -0.2), (-0.12, 0.1), (0.12, 0.04), (0.33, -0.24))
    ]
    bars += [spike((x, -0.55, 0.2), (x, -0.26, 0.46), 0.075, p.MORTAR) for x in (-0.22, 0, 0.22)]
    return join(
        _voussoirs(0.56, (0.24, 0.24, 0.44), arc(-77, 77, 6), random),
        *jambs,
        block((1.3, 0.16, 0.5), 0.04, p.IRON).moved((0, -0.58, -0.02)),
        facets(glow, Z * 0.11, p.COALS),
        ball(0.31, p.CORE, 10).moved((0, -0.1, 0.16)),
        *bars,
        bar((-0.42, 0.27, 0.36), (0.42, 0.27, 0.36), 0.05, p.MORTAR),
    ).moved(CORE + Z * 0.06, pitch=5)


def _arch(random: np.random.Generator) -> Part:
    """It stands behind the head like a halo; its iron rib outlasts the fallen stones."""
    rib = [turn(roll=angle) @ Y * 0.92 for angle in arc(-105, 105, 10)]
    rays = [
        stud(turn(roll=angle) @ Y * 0.92, turn(roll=angle) @ Y * reach, 0.075, p.BRIGHT_BRONZE)
        for angle, reach in ((-54, 1.45), (-36, 1.6), (-18, 1.45), (0, 1.75), (36, 1.62), (72, 1.6))
    ]
    return join(
        _voussoirs(1.12, (0.34, 0.34, 0.46), [*arc(0, 108, 6), -72, -90, -108], random),
        tube(rib, [0.07, 0.07], p.BRONZE, 4, 15, side=Z),
        *rays,
    ).moved((0, 4.62, -0.42), pitch=-6)


def _flues() -> Part:
    path = [(0.45, 3.1, -0.6), (0.5, 3.45, -1.08), (0.56, 4.0, -1.2), (0.62, 4.65, -1.25)]
    paints = [p.IRON] * 5 + [p.BRONZE]
    flue = tube(path, [0.2, 0.22, 0.19, 0.19, 0.18, 0.2, 0.29], paints, 8, 7)
    slung = [WALL.point(a, 4.1 - 1.1 * np.sin(np.radians(a - 100) * 9 / 8), 0.16)
             for a in arc(100, 260, 12)]  # fmt: skip
    return join(join(flue, ball(0.17, p.COALS, 6).moved(path[-1])).paired(), chain(slung, 0.1))


def _girdle() -> Part:
    skirt = Hull([(1.4, 1.36, 0.92, 0), (2.35, 0.95, 0.7, 0)], 2.6)
    lames = [
        rimmed(skirt.plate(arc(a - 24, a + 24, 2), contour((a - 24, 1.8), (a, 1.58), (a + 24, 1.8)),
                           2.3, p.IRON, 1), p.BRONZE, 0.06)
        for a in (88, 152)
    ]  # fmt: skip
    boss = np.array([(x, y, 0) for x, y in star(0.3, 0.17, repeat=4)])
    return join(
        GIRDLE.solid(p.BASALTS[2], 10),
        hoop(GIRDLE, 2.16, 2.48, p.IRON, studs=12, out=0.14),
        join(*lames).paired(),
        facets(boss, Z * 0.16, p.BRONZE).moved((0, 2.3, 0.8)),
    )


def _banner() -> Part:
    hems = (0.95, 0.62, 1.02, 0.78, 1.1)
    grid = [
        [
            (x, hem + (2.2 - hem) * up, 0.78 + 0.05 * (column % 2) * (1 - up))
            for column, (x, hem) in enumerate(zip(arc(-0.3, 0.3, 4), hems, strict=True))
        ]
        for up in arc(0, 1, 5)
    ]
    device = np.array([(x, y + 1.7, 0.82) for x, y in star(0.22, 0.07, 0.15, 0.07, repeat=2)])
    cloth = hemmed(sheet(np.array(grid), p.CRIMSON), p.GOLD_THREAD, 0.04)
    return join(cloth, facets(device, np.array([0, 1.7, 0.83]), p.GOLD_THREAD))


def _helm() -> Part:
    eye = [(-0.1, -0.035), (0.02, -0.05), (0.12, 0.045), (-0.09, 0.005)]
    socket = [(-0.14, -0.08), (0.05, -0.1), (0.18, 0.09), (-0.14, 0.04)]
    brow = HELM.plate(arc(0, 360, 12), contour((0, 0.3), (30, 0.42), (60, 0.46), (180, 0.36)),
                      0.56, p.BRONZE, 1, 0.06)  # fmt: skip
    points = [
        stud(HELM.point(a, 0.52, 0), HELM.point(a, 0.56, 0.16) + Y * rise, 0.11, p.BRONZE)
        for a, rise in ((0, 0.55), (45, 0.36), (-45, 0.36), (95, 0.44), (-95, 0.2), (180, 0.3))
    ]
    cheek = HELM.plate(arc(48, 132, 3), contour((48, -0.16), (132, 0.05)), 0.4, p.IRON, 2, 0.04)
    side = join(
        HELM.emblem(socket, 26, 0.29, p.MORTAR, lift=0.02, relief=0.004),
        HELM.emblem(eye, 26, 0.29, p.CORE, lift=0.035, relief=0.02),
        rimmed(cheek, p.WORN_IRON, 0.035),
    )
    return join(
        HELM.solid(p.GRANITES[0], 12),
        rimmed(brow, p.BRIGHT_BRONZE, 0.03),
        *points,
        side.paired(),
        ball(0.27, p.MOLTEN).moved((0, -0.04, 0.17)),
    )


def _beard() -> Part:
    """Slabs of stone, which drop to show the fire in its mouth."""
    slabs = []
    for bearing, length in ((-44, 0.22), (-22, 0.3), (0, 0.4), (22, 0.3), (44, 0.22)):
        slab = block((0.17, length, 0.16), 0.035, p.BRONZE).moved((0, -length / 2, 0))
        slab.points[:, 0] *= 1 + slab.points[:, 1]
        slabs.append(slab.moved((0, -0.075, 0.43), pitch=-14).moved((0, 0, 0.04), yaw=bearing))
    return join(*slabs)
