"""Limbs like towers. One shoulder bears a turret; the left shin has cracked open on its fire."""

import numpy as np

from ...characters.modelling.hull import Hull, arc, ball, contour
from ...characters.modelling.part import Part, join
from ...characters.modelling.shapes import block, facets, rimmed, spike, star, tube
from ...characters.space import Y, Z
from . import paint as p
from .masonry import coursed, hoop, pick, stud
from .skeleton import RIG

UPPER_ARM = Hull([(-1.05, 0.38, 0.4, 0), (-0.1, 0.52, 0.54, 0)], 2.4)
FOREARM = Hull([(-1.2, 0.56, 0.58, 0), (-0.7, 0.55, 0.57, 0), (-0.1, 0.4, 0.42, 0)], 2.4)
THIGH = Hull([(-0.75, 0.38, 0.4, 0), (0.1, 0.46, 0.48, 0)], 2.4)
SHIN = Hull([(-0.92, 0.55, 0.56, 0), (0, 0.42, 0.44, 0)], 2.4)
TURRET = Hull([(-0.3, 0.5, 0.5, 0), (0.05, 0.64, 0.64, 0), (0.85, 0.58, 0.58, 0)])


def build() -> Part:
    random = np.random.default_rng(5)
    turret = _turret(random).moved(RIG.rest("upper_arm_l") + np.array([0.08, 0.05, 0]), roll=-13)
    pauldron = _pauldron().moved(RIG.rest("upper_arm_l") + np.array([0, 0.08, 0]), roll=-24)
    return join(
        _arm(random, _armature(), _claw(random)),
        _leg(random, cracked=True),
        RIG.bind(turret, "pauldron_l"),
        RIG.mirror(
            join(_arm(random, _forearm(random), _fist(random)), _leg(random, cracked=False))
        ),
        RIG.mirror(RIG.bind(pauldron, "pauldron_l")),
    )


def _turret(random: np.random.Generator) -> Part:
    merlons = [
        block((0.36, height, 0.22), 0.04, pick(p.GRANITES, random))
        .moved((0, 0.92 + height / 2, 0.6))
        .moved(yaw=bearing)
        for bearing, height in ((0, 0.36), (52, 0.34), (104, 0.14), (156, 0.36), (208, 0.34),
                                (308, 0.2))
    ]  # fmt: skip
    parapet = Hull([(0.66, 0.6, 0.6, 0), (0.8, 0.75, 0.75, 0), (0.96, 0.75, 0.75, 0)])
    loophole = [(0, 0.2), (-0.055, 0.12), (-0.055, -0.16), (0.055, -0.16), (0.055, 0.12)]
    surround = [(x * 2.2, y * 1.35) for x, y in loophole]
    slits = [
        TURRET.emblem(outline, bearing, 0.36, paint, lift, relief=0.002)
        for bearing in (10, 100, 190)
        for outline, paint, lift in ((surround, p.MORTAR, 0.075), (loophole, p.MOLTEN, 0.085))
    ]
    return join(
        coursed(TURRET, [-0.28, 0.05, 0.37, 0.7], 9, random),
        parapet.solid(p.GRANITES[1], 12),
        *merlons,
        *slits,
    )


def _pauldron() -> Part:
    dome = Hull(
        [(-0.5, 0.8, 0.8, 0), (0, 0.76, 0.76, 0), (0.42, 0.56, 0.58, 0), (0.66, 0.03, 0.03, 0)]
    )
    cap = dome.plate(arc(0, 360, 12), 0.1, 0.66, p.IRON, [0, 0.4, 0.75, 1], 0.06)
    lames = [
        rimmed(dome.plate(arc(-30, 210, 8), low, low + 0.28, p.IRON, 1, lift), p.BRONZE, 0.06)
        for low, lift in ((-0.2, 0.0), (-0.48, -0.07))
    ]
    spikes = [
        spike(dome.point(a, y), dome.point(a, y, reach) + Y * 0.2, 0.16, p.WORN_IRON)
        for a, y, reach in ((90, 0.6, 0.65), (30, 0.36, 0.5), (150, 0.36, 0.5), (90, 0.28, 0.55))
    ]
    straps = [
        tube(
            [dome.point(a, y, 0.07) for y in (0.1, 0.36, 0.56, 0.655)], [0.06, 0.06], p.BRONZE, 4, 5
        )
        for a in (0, 60, 120, 180)
    ]
    return join(rimmed(cap, p.BRONZE, 0.08), *lames, *spikes, *straps)


def _forearm(random: np.random.Generator) -> Part:
    return join(
        coursed(FOREARM, [-1.0, -0.7, -0.42, -0.14], 8, random),
        hoop(FOREARM, -1.17, -0.9, p.BRONZE, studs=6, out=0.11),
    )


def _armature() -> Part:
    """What the gauntlet covers: iron ribs round dying coals, and stumps of burnt stone."""
    core = Hull([(-1.2, 0.3, 0.3, 0), (-0.65, 0.22, 0.22, 0), (-0.1, 0.3, 0.3, 0)])
    ribs = [
        tube(
            [core.point(a + 30 * y, y, 0.05) for y in (-1.19, -0.65, -0.11)], [0.08] * 2, p.IRON, 4
        )
        for a in arc(0, 300, 5)
    ]
    stumps = [
        stud(core.point(a, y, 0), core.point(a, tip, 0.16), 0.16, p.CHARRED[1])
        for y, tip, bearings in ((-0.16, -0.55, arc(20, 308, 4)), (-1.16, -0.85, arc(50, 320, 3)))
        for a in bearings
    ]
    return join(
        core.solid(p.COALS, 8), hoop(core, -0.72, -0.6, p.TARNISH, out=0.13), *ribs, *stumps
    )


def _arm(random: np.random.Generator, forearm: Part, hand: Part) -> Part:
    upper = join(ball(0.6, p.BASALTS[1]), coursed(UPPER_ARM, [-1.0, -0.65, -0.3], 7, random))
    elbow = join(ball(0.38, p.IRON), stud(-Z * 0.25, np.array([0.1, 0.25, -0.8]), 0.22))
    return join(
        RIG.fix(upper, "upper_arm_l"),
        RIG.fix(join(elbow, forearm), "forearm_l"),
        RIG.fix(join(ball(0.48, p.BASALTS[3]).moved(Y * 0.06), hand), "hand_l"),
    )


def _fist(random: np.random.Generator) -> Part:
    """Closed round the Z axis, with its back to +X."""
    parts = [
        block((0.4, 0.56, 0.84), 0.09, p.BASALTS[0]).moved((0.18, -0.3, 0)),
        block((0.24, 0.5, 0.24), 0.06, p.GRANITES[1]).moved((-0.14, -0.26, 0.42), roll=-32),
    ]
    for z in arc(-0.33, 0.33, 3):
        stone = pick(p.GRANITES, random)
        parts += [
            block((0.6, 0.26, 0.21), 0.055, stone).moved((0.1, -0.66, z), roll=8),
            block((0.22, 0.4, 0.2), 0.055, stone).moved((-0.24, -0.52, z), roll=-6),
            stud(np.array([0.32, -0.6, z]), np.array([0.54, -0.72, z]), 0.1, p.BRONZE),
        ]
    return join(*parts)


def _claw(random: np.random.Generator) -> Part:
    """An open hand with its back to +X, turned to show its knuckles."""

    def finger(length: float) -> Part:
        root = block((0.25, length, 0.22), 0.055, pick(p.GRANITES, random)).moved(-Y * length / 2)
        nail = spike(-Y * length * 0.6, (-0.1, -length * 1.35, 0), 0.12, p.BRONZE, (0.03, 0, 0))
        return join(root, join(root.scaled(0.86), nail).moved(-Y * length * 0.85, roll=-48))

    fingers = [
        finger(length).moved((0.12, -0.55, z), pitch=-z * 36, roll=-8)
        for z, length in zip(arc(-0.36, 0.36, 3), (0.3, 0.37, 0.39, 0.35), strict=True)
    ]
    return join(
        block((0.42, 0.56, 0.94), 0.1, p.BASALTS[1]).moved((0.08, -0.33, 0)),
        ball(0.16, p.MOLTEN, 6).moved((-0.1, -0.38, 0)),
        finger(0.33).moved((-0.1, -0.2, 0.4), yaw=-70, roll=24),
        *fingers,
    ).moved(yaw=-35)


def _leg(random: np.random.Generator, cracked: bool) -> Part:
    shin = [coursed(SHIN, [-0.9, -0.62, -0.34, -0.06], 8, random, lambda _: 0.85 * cracked)]
    if cracked:
        zigzag = ((6, -0.02), (-7, -0.2), (9, -0.38), (-9, -0.55), (5, -0.72), (-4, -0.9))
        for bearing in (5, 95, 190, 275):
            crack = [SHIN.point(bearing + aside, y, 0.02) for aside, y in zigzag]
            shin.append(tube(crack, [0.03, 0.12, 0.03], p.CORE, 4))
    else:
        point = contour((0, 0.3), (30, 0.12), (62, -0.1))
        greave = Hull([(-0.8, 0.64, 0.64, 0), (0.3, 0.5, 0.5, 0)], keel=0.16)
        boss = np.array([(x, y, 0) for x, y in star(0.26, 0.13, 0.19, 0.13, repeat=2)])
        shin += [
            rimmed(greave.plate(arc(-62, 62, 4), -0.62, point, p.IRON), p.BRONZE, 0.06),
            facets(boss, Z * 0.18, p.BRONZE).moved((0, -0.12, 0.64)),
        ]
    toes = [
        block((0.33, 0.34, 0.5), 0.09, pick(p.GRANITES, random)).moved((x, 0.17, z), yaw=x * 22)
        for x, z in ((-0.35, 0.46), (0, 0.54), (0.35, 0.46))
    ]
    plinth = Hull([(0, 0.62, 0.62, 0), (0.24, 0.62, 0.62, 0), (0.42, 0.48, 0.48, 0)], 3)
    foot = join(plinth.solid(p.BASALTS[1], 8), *toes).moved(-Y * 0.38)
    return join(
        RIG.fix(coursed(THIGH, [-0.72, -0.36, 0.05], 7, random), "thigh_l"),
        RIG.fix(join(ball(0.42, p.IRON), *shin), "shin_l"),
        RIG.fix(foot, "foot_l"),
    )
