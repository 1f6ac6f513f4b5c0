"""The caster: a tall, hollow robe of violet under a spiked halo, with a skull for a face."""

import numpy as np

from ..modelling import paint as p
from ..modelling import weights
from ..modelling.cloth import folded, hood, rags
from ..modelling.hull import Hull, arc, ball, contour
from ..modelling.part import Part, join
from ..modelling.shapes import hemmed, rimmed, ring, spike, star, tube
from ..space import Y, Z
from . import limbs
from .weapons import Weapon, edge

LIVERY = limbs.Livery(p.OLD_BONE, p.OLD_GOLD, p.OLD_GOLD, p.PLUM, p.OLD_BONE)

COWL = Hull(
    [
        (-0.07, 0.16, 0.15, 0),
        (0.05, 0.158, 0.16, 0),
        (0.18, 0.15, 0.158, 0),
        (0.26, 0.118, 0.125, 0),
        (0.31, 0.004, 0.004, 0),
    ],
    keel=0.08,
)
MASK = Hull(
    [
        (-0.06, 0.025, 0.05, 0.07),
        (0.02, 0.07, 0.1, 0.035),
        (0.09, 0.108, 0.118, 0.022),
        (0.22, 0.1, 0.118, 0.015),
    ],
    keel=0.14,
)
TORSO = Hull(
    [
        (0.94, 0.16, 0.125, 0),
        (1.08, 0.13, 0.108, 0),
        (1.3, 0.2, 0.15, 0.005),
        (1.42, 0.21, 0.13, 0),
        (1.49, 0.08, 0.08, 0),
    ],
    2.2,
)
ROBE = Hull(
    [
        (-0.1, 0.37, 0.36, -0.03),
        (0.3, 0.3, 0.27, 0),
        (0.65, 0.255, 0.21, 0),
        (0.88, 0.215, 0.165, 0),
        (1.04, 0.135, 0.11, 0),
    ],
    2.1,
)

STAFF_BUTT, STAFF_HEAD = -0.92, 0.9


def build() -> Part:
    random = np.random.default_rng(5)
    return join(
        _head(),
        _halo(),
        _torso(random),
        _robe(random),
        _arm().paired(),
        limbs.hands(LIVERY, p.BONE),
        _leg().paired(),
    )


def _head() -> Part:
    opening = contour((0, 0.2), (14, 0.215), (30, 0.2), (46, 0.14), (60, -0.04), (180, -0.06))
    socket = [(-0.036, 0.004), (-0.022, -0.03), (0.012, -0.05), (0.04, -0.008), (0.036, 0.034)]
    eye = [(-0.024, -0.006), (0.002, -0.022), (0.024, -0.008), (0.028, 0.018)]
    slit = [(0.004, 0.026), (-0.004, 0.026), (-0.002, -0.026), (0.002, -0.026)]
    side = join(
        MASK.emblem(socket, 26, 0.115, p.SHADOW, lift=0.003, relief=0.004),
        MASK.emblem(eye, 26, 0.115, p.WITCHLIGHT, lift=0.009, relief=0.008),
        *(MASK.emblem(slit, a, 0.005, p.SHADOW, 0.002, 0.002) for a in (8, 26)),
    )
    horn = [(0.08, 0.24, 0.02), (0.17, 0.33, 0), (0.17, 0.47, 0), (0.09, 0.6, 0.02)]
    crown = [
        spike(COWL.point(a, 0.23, 0.004), COWL.point(a, 0.23, 0.03) + Y * tall, 0.036, p.OLD_GOLD)
        for a, tall in ((-28, 0.11), (0, 0.2), (28, 0.11))
    ]
    return join(
        hood(COWL, opening, p.VIOLET, p.OLD_GOLD),
        join(MASK.solid(p.BONE, 12), side.paired()).scaled(1.12).moved((0, -0.015, 0.012)),
        ball(0.125, p.SHADOW).moved((0, 0.03, -0.02)),
        tube(horn, [0.055, 0.048, 0.03, 0.002], p.BONE, 6, 8, side=Z).paired(),
        *crown,
    ).fixed_to("head")


def _halo() -> Part:
    rays = [
        spike(Y * 0.33, Y * (0.6 if step % 2 == 0 else 0.47), 0.03, p.OLD_GOLD).moved(
            roll=27 * step
        )
        for step in range(-4, 5)
    ]
    halo = join(ring(0.335, 0.022, p.OLD_GOLD, 28), ring(0.295, 0.012, p.WITCHLIGHT, 28), *rays)
    return halo.moved((0, 1.8, -0.29), pitch=-4).following(chest=1)


def _torso(random: np.random.Generator) -> Part:
    cope = Hull(
        [(1.1, 0.23, 0.18, 0), (1.38, 0.26, 0.175, 0), (1.46, 0.2, 0.14, 0), (1.51, 0.1, 0.1, 0)],
        2.2,
    )
    points = contour((0, 1.22), (45, 1.36), (90, 1.41), (135, 1.34), (180, 1.18))
    collar = Hull([(1.46, 0.15, 0.14, -0.01), (1.56, 0.19, 0.18, -0.02), (1.72, 0.27, 0.22, -0.02)])
    standing = collar.plate(
        arc(60, 300, 8),
        1.46,
        contour((60, 1.54), (90, 1.7), (120, 1.62), (150, 1.68), (180, 1.6)),
        p.PLUM,
    )
    sash = Hull(
        [
            (0.98, 0.165, 0.135, 0),
            (1.0, 0.178, 0.148, 0),
            (1.09, 0.15, 0.128, 0),
            (1.11, 0.13, 0.11, 0),
        ],
        2.2,
    )
    return join(
        TORSO.solid(p.VIOLET, 12, capped=False),
        rimmed(cope.plate(arc(0, 360, 16), points, 1.51, p.PLUM, 3), p.OLD_GOLD, 0.018),
        rags(cope, arc(0, 360, 12), 1.4, (1.14, 1.2), -0.012, p.VIOLET, random),
        hemmed(standing, p.OLD_GOLD, 0.014),
        cope.emblem(star(0.07, 0.05, repeat=2), 0, 1.34, p.OLD_GOLD, 0.002, 0.01),
        cope.emblem(star(0.045, 0.03, repeat=2), 0, 1.34, p.WITCHLIGHT, 0.012, 0.018),
        sash.solid([p.OLD_GOLD, p.PLUM, p.OLD_GOLD], 12, capped=False),
        sash.emblem(star(0.05, 0.04, repeat=3), 0, 1.045, p.OLD_GOLD, relief=0.03),
    ).weighted(weights.trunk)


def _robe(random: np.random.Generator) -> Part:
    def stole(bearing: float) -> Part:
        hem = contour((0, 0.16), (17, 0.27), (163, 0.27), (180, 0.16))
        band = ROBE.plate(arc(bearing - 17, bearing + 17, 2), hem, 1.0, p.PLUM, 6, 0.06)
        runes = [
            ROBE.emblem(star(1.5 * size, size, repeat=2), bearing, y, p.WITCHLIGHT, 0.066, 0.006)
            for y, size in ((0.34, 0.04), (0.52, 0.03), (0.67, 0.022))
        ]
        return join(hemmed(band, p.OLD_GOLD, 0.02), *runes)

    parted = contour((24, 0.62), (60, 0.4), (110, 0.32), (180, 0.3))
    over = ROBE.plate(arc(24, 336, 20), parted, 1.02, p.VIOLET, 5, 0.016, pleat=0.05)
    return join(
        rags(ROBE, arc(0, 360, 14), 0.9, (-0.1, 0.02), -0.014, p.PLUM, random),
        ROBE.plate(arc(-30, 30, 2), 0.86, 1.02, p.PLUM, 1, -0.012),
        hemmed(folded(over), p.LILAC, 0.03),
        stole(0),
        stole(180),
    ).weighted(weights.robe)


def _arm() -> Part:
    size = 0.125
    horn = [(0.03, 0.03, 0), (0.14, 0.09, 0), (0.2, 0.24, -0.02)]
    pauldron = join(
        limbs.pauldron_hull(size).solid(p.PLUM, 10, capped=False),
        limbs.pauldron_rim(size, p.OLD_GOLD),
        tube(horn, [0.06, 0.036, 0.002], p.OLD_GOLD, 4, 6, side=Z),
    )
    upper = join(
        tube([Y * -0.29, Y * 0.02], [0.072, 0.075], p.VIOLET, 8),
        ball(0.074, p.VIOLET).moved(Y * -0.28),
    )
    bell = Hull(
        [(-0.3, 0.125, 0.175, -0.065), (-0.14, 0.095, 0.115, -0.025), (0.01, 0.07, 0.072, 0)]
    )
    sleeve = bell.plate(arc(0, 360, 10), contour((0, -0.19), (180, -0.3)), 0.01, p.VIOLET, 2)
    lower = join(
        hemmed(folded(sleeve), p.LILAC, 0.024), tube([Y * -0.27, Y * 0], [0.03, 0.04], p.OLD_BONE)
    )
    return join(
        limbs.on_shoulder(pauldron), upper.fixed_to("upper_arm_l"), lower.fixed_to("forearm_l")
    )


def _leg() -> Part:
    return join(
        tube([Y * -0.4, Y * 0], [0.05, 0.06], p.PLUM).fixed_to("thigh_l"),
        tube([Y * -0.38, Y * 0], [0.036, 0.05], p.PLUM).fixed_to("shin_l"),
        limbs.shoe(p.PLUM),
    )


def staff() -> Weapon:
    """A crescent of old gold that cradles a stone of light."""
    crescent = [(0, 0, -0.2), (0.13, 0, -0.13), (0.18, 0, 0.02), (0.13, 0, 0.18), (0.05, 0, 0.33)]
    stone = tube([Z * -0.12, Z * 0, Z * 0.16], [0.002, 0.085, 0.002], p.WITCHLIGHT, 5)
    side = join(
        tube(crescent, [0.03, 0.042, 0.036, 0.022, 0.002], p.OLD_GOLD, 4, 9, width=0.6, side=Y),
        spike((0.15, 0, -0.09), (0.28, 0, -0.13), 0.026, p.OLD_GOLD),
    )
    neck = STAFF_HEAD - 0.2
    ferrules = [
        tube([Z * (z - 0.04), Z * z, Z * (z + 0.04)], [0.026, 0.044, 0.026], p.OLD_GOLD)
        for z in (STAFF_BUTT + 0.17, -0.15, 0.15, neck - 0.04)
    ]
    shape = join(
        tube([Z * (STAFF_BUTT + 0.15), Z * neck], [0.022, 0.028], p.DARK_OAK, rings=6),
        tube([Z * (neck - 0.28), Z * (neck - 0.06)], [0.03, 0.036] * 3, p.VIOLET, rings=6),
        spike(Z * (STAFF_BUTT + 0.15), Z * STAFF_BUTT, 0.03, p.OLD_GOLD),
        *ferrules,
        join(stone, side.paired()).moved(Z * STAFF_HEAD),
    )
    return Weapon(shape, {"muzzle": (0, 0, STAFF_HEAD), **edge(0.12, STAFF_HEAD + 0.3)})
