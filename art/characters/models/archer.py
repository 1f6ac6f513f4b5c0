"""The archer: a lean, hooded huntsman in green, with a beaked bone mask and a quiver."""

import numpy as np

from ..modelling import paint as p
from ..modelling import weights
from ..modelling.cloth import hood, rags
from ..modelling.hull import Hull, arc, ball, contour
from ..modelling.part import Part, join
from ..modelling.shapes import block, chamfered, rimmed, spike, star, tube
from ..space import Y, Z
from . import bow, limbs

LIVERY = limbs.Livery(p.LEATHER, p.OLD_BONE, p.TAN, p.SHROUD, p.DARK_LEATHER)

HOOD = Hull(
    [
        (-0.07, 0.15, 0.14, -0.01),
        (0.03, 0.158, 0.175, 0),
        (0.13, 0.158, 0.18, 0),
        (0.22, 0.125, 0.16, -0.005),
        (0.29, 0.06, 0.13, -0.03),
        (0.325, 0.004, 0.01, -0.09),
    ],
    keel=0.22,
)
FACE = Hull(
    [(-0.03, 0.06, 0.07, 0.03), (0.06, 0.112, 0.115, 0.02), (0.21, 0.1, 0.115, 0.01)], keel=0.1
)
TORSO = Hull(
    [
        (0.92, 0.15, 0.115, 0),
        (1.06, 0.118, 0.096, 0),
        (1.18, 0.158, 0.122, 0.004),
        (1.32, 0.2, 0.145, 0.006),
        (1.42, 0.2, 0.12, 0),
        (1.48, 0.07, 0.07, 0),
    ],
    squareness=2.3,
    keel=0.1,
)
MANTLE = Hull(
    [
        (1.0, 0.3, 0.21, 0),
        (1.3, 0.31, 0.19, 0),
        (1.42, 0.275, 0.165, 0),
        (1.48, 0.17, 0.13, 0),
        (1.52, 0.09, 0.09, 0),
    ],
    2.2,
)
SKIRT = Hull(
    [
        (0.3, 0.25, 0.25, -0.04),
        (0.7, 0.235, 0.18, -0.01),
        (0.88, 0.205, 0.148, 0),
        (1.0, 0.14, 0.11, 0),
    ],
    2.3,
)


def build() -> Part:
    random = np.random.default_rng(11)
    return join(
        _head(),
        _torso(random),
        _skirt(random),
        _quiver(random),
        bow.arrow().fixed_to("arrow"),
        bow.string(),
        _antlered_pauldron(),
        _arm(random).paired(),
        _leg().paired(),
    )


def _head() -> Part:
    opening = contour((0, 0.205), (14, 0.215), (30, 0.2), (46, 0.13), (60, -0.04), (180, -0.06))
    eye = [(-0.032, -0.008), (0.004, -0.022), (0.032, -0.006), (0.042, 0.028)]
    tail = [(0, 0.25, -0.08), (0, 0.27, -0.22), (0, 0.18, -0.33), (0, 0.04, -0.36)]
    cheekbones = contour((0, 0.075), (14, 0.05), (50, 0.062), (80, 0.1))
    muzzle = FACE.plate(arc(-80, 80, 8), 0.02, cheekbones, p.BONE, 1, 0.034)
    fangs = [
        spike(FACE.point(a, 0.03, 0.034), FACE.point(a, 0.02, 0.04) - Y * long, 0.016, p.BONE)
        for a, long in ((8, 0.045), (26, 0.09), (46, 0.05))
    ]
    feathers = [
        tube([(0.13, 0.17, -0.02), *path], [0.012, 0.036, 0.003], paint, 4, 5, width=0.3)
        for path, paint in (
            (((0.18, 0.3, -0.1), (0.2, 0.44, -0.24)), p.BONE),
            (((0.19, 0.24, -0.13), (0.22, 0.31, -0.29)), p.LEAF),
        )
    ]
    return join(
        hood(HOOD, opening, p.MOSS, p.LEAF),
        tube(tail, [0.075, 0.055, 0.032, 0.003], p.MOSS, 6, 7),
        FACE.solid(p.SHADOW, 10),
        FACE.emblem(eye, 27, 0.125, p.WISP, lift=0.022, relief=0.008).paired(),
        chamfered(muzzle, p.OLD_BONE, 0.008),
        join(*fangs).paired(),
        *feathers,
    ).fixed_to("head")


def _torso(random: np.random.Generator) -> Part:
    lames = [
        chamfered(
            TORSO.plate(
                arc(0, 360, 12),
                contour((0, low - 0.04), (70, low), (180, low)),
                low + 0.1,
                p.LEATHER,
                1,
                lift,
            ),
            p.TAN,
            0.008,
        )
        for low, lift in ((1.07, 0.006), (1.15, 0.012), (1.23, 0.018))
    ]
    crossing = ((-48, 1.4), (-22, 1.29), (14, 1.19), (62, 1.1), (110, 1.08))
    baldric = [TORSO.point(bearing, y, 0.026) for bearing, y in crossing]
    return join(
        TORSO.solid(p.SHROUD, 12, capped=False),
        *lames,
        tube(baldric, [0.012] * 2, p.DARK_LEATHER, 4, 9, width=3, side=Y),
        TORSO.emblem(star(0.042, 0.03, repeat=3), 0, 1.225, p.BONE, 0.04),
        rags(MANTLE, arc(0, 360, 14), 1.52, (1.28, 1.33), 0.012, p.MOSS, random),
        rags(MANTLE, arc(100, 260, 7), 1.46, (1.0, 1.1), -0.006, p.PINE, random),
        MANTLE.emblem(star(0.04, 0.028, repeat=2), 0, 1.41, p.WISP, 0.028),
    ).weighted(weights.trunk)


def _skirt(random: np.random.Generator) -> Part:
    belt = Hull(
        [
            (0.93, 0.18, 0.135, 0),
            (0.95, 0.192, 0.148, 0),
            (1.0, 0.162, 0.13, 0),
            (1.02, 0.12, 0.1, 0),
        ],
        2.3,
    )
    knife = join(
        tube([Y * 0.02, Y * -0.14, Y * -0.26], [0.03, 0.028, 0.004], p.DARK_LEATHER, 4, width=0.5),
        tube([Y * 0.02, Y * 0.13], [0.016, 0.021], p.BONE, 5),
    )
    worn = join(
        belt.solid(p.DARK_LEATHER, 12, capped=False),
        block((0.07, 0.066, 0.024), 0.01, p.WORN_IRON).moved((0, 0.972, 0.146)),
        knife.moved((-0.225, 0.93, 0.02), pitch=35),
    )
    tails = join(
        rags(SKIRT, arc(0, 360, 12), 0.97, (0.66, 0.74), 0.012, p.MOSS, random),
        rags(SKIRT, arc(110, 250, 5), 0.95, (0.34, 0.46), -0.004, p.PINE, random),
    )
    return join(worn.following(hips=1), tails.weighted(weights.skirt(0.8, parting=0.08)))


def _quiver(random: np.random.Generator) -> Part:
    """Built about the arrow that is drawn from it."""
    levels = [
        (0.24, 0.092),
        (0.28, 0.092),
        (0.29, 0.078),
        (0.56, 0.072),
        (0.57, 0.08),
        (0.61, 0.08),
        (0.62, 0.07),
        (0.96, 0.058),
        (1.03, 0.03),
    ]
    paints = [p.BONE, p.BONE, p.LEATHER, p.TAN, p.TAN, p.TAN, p.LEATHER, p.OLD_BONE]
    case = Hull([(y, r, r, 0) for y, r in levels]).solid(paints, 8).moved(pitch=90)
    spares = [
        bow.fletching()
        .moved(Z * -0.4)
        .moved((0.02 * x, 0.02 * y, 0.4 + random.uniform(0, 0.06)), -12 * x, 12 * y, 40 * x)
        for x, y in star(1, repeat=4)
    ]
    return join(case, *spares).placed_at("arrow").following(chest=1)


def _antlered_pauldron() -> Part:
    """On the bow arm alone, which is the one that faces the foe."""
    size = 0.115
    shell = limbs.pauldron_hull(size).solid(p.OLD_BONE, 10, capped=False)
    beam = [(0.02, 0.05, 0), (0.08, 0.15, -0.03), (0.09, 0.27, -0.1)]
    return limbs.on_shoulder(
        join(
            shell,
            limbs.pauldron_rim(size, p.LEATHER),
            tube(beam, [0.03, 0.02, 0.003], p.BONE, 5, 5),
            spike(beam[1], (0.15, 0.22, 0.04), 0.018, p.BONE),
            spike((0.04, 0.09, 0), (0.03, 0.18, 0.08), 0.018, p.BONE),
        ).moved(Y * 0.025)
    )


def _arm(random: np.random.Generator) -> Part:
    sleeve = Hull([(-0.2, 0.088, 0.088, 0), (-0.04, 0.088, 0.09, 0), (0.05, 0.04, 0.05, 0)])
    upper = join(
        tube([Y * -0.28, Y * -0.19, Y * 0.02], [0.042, 0.04, 0.062], p.OLD_BONE),
        rags(sleeve, arc(0, 360, 6), 0.05, (-0.19, -0.14), 0, p.PINE, random),
        ball(0.052, p.BONE, 6).moved(Y * -0.28),
    )
    cuff = Hull([(-0.27, 0.048, 0.05, 0), (-0.16, 0.058, 0.06, 0), (-0.02, 0.078, 0.08, 0)])
    bracer = cuff.plate(
        arc(0, 360, 8), -0.26, contour((0, -0.1), (90, -0.04), (180, -0.1)), p.LEATHER
    )
    lower = join(tube([Y * -0.26, Y * 0], [0.036, 0.042], p.OLD_BONE), rimmed(bracer, p.TAN, 0.014))
    return join(
        upper.fixed_to("upper_arm_l"), lower.fixed_to("forearm_l"), limbs.fist(LIVERY, p.BONE)
    )


def _leg() -> Part:
    thigh = tube([Y * -0.4, Y * -0.18, Y * 0.02], [0.056, 0.082, 0.088], p.SHROUD, 8, 4)
    levels = [
        (-0.38, 0.06),
        (-0.3, 0.05),
        (-0.26, 0.058),
        (-0.23, 0.056),
        (-0.19, 0.068),
        (-0.16, 0.068),
        (-0.06, 0.07),
    ]
    wraps = [p.LEATHER, p.TAN, p.LEATHER, p.TAN, p.LEATHER, p.LEATHER]
    cuff = Hull([(-0.14, 0.074, 0.078, 0), (0.07, 0.092, 0.104, 0.006)], keel=0.15)
    top = cuff.plate(
        arc(0, 360, 8), -0.13, contour((0, 0.06), (90, -0.03), (180, -0.07)), p.LEATHER, 1
    )
    shin = join(
        Hull([(y, r, r * 1.08, 0) for y, r in levels]).solid(wraps, 8),
        rimmed(top, p.TAN, 0.012),
        ball(0.062, p.SHROUD, 6),
    )
    return join(thigh.fixed_to("thigh_l"), shin.fixed_to("shin_l"), limbs.shoe(p.LEATHER))
