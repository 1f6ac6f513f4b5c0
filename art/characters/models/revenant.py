"""The enemy swordsman: a horned skeleton in spiked iron and crimson rags."""

import numpy as np

from ..modelling import paint as p
from ..modelling import weights
from ..modelling.cloth import rags
from ..modelling.hull import Hull, arc, ball, contour
from ..modelling.part import Part, join
from ..modelling.shapes import facets, rimmed, spike, star, tube
from ..space import Y, Z
from . import limbs

LIVERY = limbs.Livery(p.IRON, p.WORN_IRON, p.WORN_IRON, p.SHROUD, p.DARK_LEATHER)

SKULL = Hull(
    [
        (0.02, 0.062, 0.085, 0.045),
        (0.07, 0.112, 0.122, 0.022),
        (0.15, 0.124, 0.138, 0.012),
        (0.22, 0.108, 0.12, 0.004),
        (0.275, 0.004, 0.004, 0),
    ],
    squareness=2.3,
    keel=0.06,
)
TORSO = Hull(
    [
        (0.94, 0.14, 0.11, 0),
        (1.07, 0.105, 0.085, 0),
        (1.17, 0.18, 0.145, 0.005),
        (1.31, 0.235, 0.185, 0.005),
        (1.42, 0.215, 0.16, -0.01),
        (1.49, 0.08, 0.08, 0),
    ],
    squareness=2.2,
    keel=0.1,
)
SKIRT = Hull(
    [(0.25, 0.3, 0.25, 0), (0.65, 0.27, 0.205, 0), (0.87, 0.235, 0.17, 0), (1.0, 0.15, 0.12, 0)],
    2.3,
)


def build() -> Part:
    random = np.random.default_rng(7)
    return join(
        _head(),
        _torso(random),
        _skirt(random),
        _pauldron(0.175, spikes=3),
        _pauldron(0.14, spikes=2).mirrored(),
        _arm().paired(),
        limbs.hands(LIVERY, p.BONE),
        _leg().paired(),
    )


def _head() -> Part:
    opening = contour((0, 0.135), (22, 0.168), (52, 0.18), (68, 0.03), (100, 0.05), (180, 0.02))
    half = [0, 22, 52, 68, 100, 140]
    bearings = [*half, 180, *(360 - bearing for bearing in reversed(half))]
    helm = SKULL.plate(bearings, opening, 0.275, p.IRON, [0, 0.4, 0.72, 0.92, 1], lift=0.018)
    socket = [(-0.04, 0.008), (-0.03, -0.026), (0.018, -0.034), (0.044, -0.004), (0.04, 0.04)]
    eye = [(-0.027, -0.006), (-0.004, -0.021), (0.024, -0.01), (0.031, 0.02)]
    horn = [
        (0.11, 0.19, 0),
        (0.23, 0.2, -0.02),
        (0.305, 0.29, 0.01),
        (0.285, 0.41, 0.07),
        (0.22, 0.48, 0.12),
    ]
    side = join(
        SKULL.emblem(socket, 25, 0.122, p.SHADOW, lift=0.003, relief=0.004),
        SKULL.emblem(eye, 25, 0.122, p.FIRE, lift=0.009, relief=0.008),
        tube(
            horn, [0.056, 0.05, 0.038, 0.022, 0.002], [p.OLD_BONE] * 3 + [p.BONE] * 5, 7, 9, side=Y
        ),
        tube([(0.115, 0.19, 0), (0.16, 0.188, -0.012)], [0.068, 0.063], p.WORN_IRON, 7, side=Y),
        *(
            spike(SKULL.point(a, 0.04, -0.006), SKULL.point(a, 0.02) - Y * 0.03, 0.013, p.BONE)
            for a in (11, 36)
        ),
        spike((0.052, -0.04, 0.1), (0.072, 0.04, 0.145), 0.017, p.BONE),
    )
    jaw = [
        (-0.095, 0.06, 0.01),
        (-0.07, -0.025, 0.07),
        (0, -0.05, 0.128),
        (0.07, -0.025, 0.07),
        (0.095, 0.06, 0.01),
    ]
    head = join(
        SKULL.plate(arc(-90, 90, 8), 0.02, 0.2, p.BONE, rows=[0, 0.28, 0.7, 1]),
        rimmed(helm, p.WORN_IRON, 0.014),
        SKULL.emblem(
            [(0, 0.022), (-0.016, -0.016), (0.016, -0.016)], 0, 0.075, p.SHADOW, relief=0.003
        ),
        side.paired(),
        tube(jaw, [0.016, 0.026, 0.016], p.BONE, sides=5, rings=7, side=Y),
        ball(0.075, p.SHADOW, 6).moved((0, 0.02, 0.02)),
        *(
            spike((0, y, z), (0, y + 0.11, z * 1.3 - 0.03), 0.028, p.WORN_IRON)
            for y, z in ((0.25, 0.08), (0.28, 0), (0.24, -0.09))
        ),
    )
    return head.scaled(1.08).fixed_to("head")


def _torso(random: np.random.Generator) -> Part:
    ribs = [
        tube(
            [
                TORSO.point(a, y - drop, 0.008)
                for a, drop in ((gap, 0), (45, 0.035), (90, 0.01), (135, -0.02), (176, -0.02))
            ],
            [0.012, 0.019, 0.015],
            p.BONE,
            sides=4,
            rings=7,
            side=Y,
        )
        for y, gap in ((1.17, 24), (1.235, 15), (1.3, 13))
    ]
    backbone = [
        spike(TORSO.point(180, y), TORSO.point(180, y, length) + Y * 0.05, 0.034, p.BONE)
        for y, length in ((1.08, 0.06), (1.17, 0.09), (1.27, 0.13), (1.37, 0.16))
    ]
    gorget = TORSO.plate(
        arc(-90, 90, 8), contour((0, 1.3), (45, 1.355), (90, 1.33)), 1.47, p.IRON, 3, 0.02
    )
    cowl = Hull(
        [
            (1.42, 0.19, 0.17, -0.01),
            (1.47, 0.205, 0.19, -0.02),
            (1.53, 0.16, 0.15, -0.03),
            (1.5, 0.08, 0.08, 0),
        ]
    )
    mantle = Hull([(1.05, 0.23, 0.2, 0), *TORSO.rings[3:]], 2.2)
    return join(
        TORSO.solid(p.SHROUD, 12, capped=False),
        join(*ribs).paired(),
        *backbone,
        rimmed(gorget, p.WORN_IRON, 0.016),
        TORSO.emblem(star(0.06, 0.034, 0.075, 0.034), 0, 1.22, p.FIRE),
        cowl.solid(p.CRIMSON, 10, capped=False).moved((0, 0.01, -0.11), pitch=4),
        rags(mantle, arc(112, 248, 6), 1.47, (1.08, 1.2), 0.026, p.CRIMSON, random),
    ).weighted(weights.trunk)


def _skirt(random: np.random.Generator) -> Part:
    belt = Hull(
        [
            (0.93, 0.2, 0.16, 0),
            (0.95, 0.215, 0.172, 0),
            (1.0, 0.19, 0.155, 0),
            (1.02, 0.11, 0.09, 0),
        ],
        2.3,
    )
    outline = star(0.06, 0.045, 0.075, 0.045, 0.11, 0.045, 0.075, 0.045)
    buckle = facets(np.array([(x, y, 0) for x, y in outline]), Z * 0.04, p.WORN_IRON).moved(
        (0, 0.975, 0.178)
    )
    tasset = SKIRT.plate(
        arc(55, 125, 4), contour((55, 0.84), (90, 0.72), (125, 0.84)), 0.95, p.IRON, 2, 0.034
    )
    hanging = join(
        rags(SKIRT, arc(0, 360, 12), 0.97, (0.44, 0.6), 0.004, p.CRIMSON, random),
        rags(SKIRT, arc(45, 315, 9), 0.95, (0.3, 0.42), -0.02, p.DRIED_BLOOD, random),
        rimmed(tasset, p.WORN_IRON, 0.015).paired(),
    )
    return join(
        hanging.weighted(weights.skirt(follow=0.85, parting=0.08)),
        join(belt.solid(p.DARK_LEATHER, 12, capped=False), buckle).following(hips=1),
    )


def _pauldron(size: float, spikes: int) -> Part:
    hull = limbs.pauldron_hull(size)
    shell = hull.solid([p.RED_LACQUER, p.RED_LACQUER, p.IRON, p.IRON], 12, capped=False)
    edge = [hull.point(bearing, 0) for bearing in arc(15, 165, 4)]
    teeth = [spike(point, point * 1.22 - Y * 0.085, 0.026, p.WORN_IRON) for point in edge]
    directions = [(0.15, 1, 0), (0.7, 0.62, -0.45), (0.7, 0.62, 0.45)][:spikes]
    horns = [
        spike(
            np.array(way) * size * 0.6,
            np.array(way) * size * reach,
            size * 0.27,
            p.BONE,
            (0.018, -0.008, 0),
        )
        for way, reach in zip(directions, (2.2, 1.9, 1.9), strict=False)
    ]
    return limbs.on_shoulder(join(shell, limbs.pauldron_rim(size, p.WORN_IRON), *teeth, *horns))


def _arm() -> Part:
    humerus = tube([(0, -0.28, 0), (0, -0.19, 0), (0, 0.02, 0)], [0.05, 0.034, 0.06], p.BONE)
    elbow = join(ball(0.056, p.BONE, 6), spike((0, 0, -0.02), (0, 0.02, -0.16), 0.036, p.BONE))
    barbs = [spike((0.06, y, 0), (0.18, y + 0.07, 0), 0.026, p.WORN_IRON) for y in (-0.21, -0.15)]
    return join(
        limbs.arm_lames(LIVERY, 1),
        join(humerus, elbow.moved((0, -0.28, 0))).fixed_to("upper_arm_l"),
        limbs.vambrace(LIVERY),
        join(*barbs).fixed_to("forearm_l"),
    )


def _leg() -> Part:
    femur = tube([(0, -0.4, 0), (0, -0.25, 0), (0, 0, 0)], [0.06, 0.062, 0.09], p.SHROUD)
    return join(
        femur.fixed_to("thigh_l"),
        limbs.knee(LIVERY, point=2.2),
        limbs.greave(LIVERY),
        limbs.sabaton(LIVERY),
    )
