"""The hero: bright plate, a blue and gold tabard, and a winged, plumed helm."""

from ..modelling import paint as p
from ..modelling import weights
from ..modelling.cloth import folded
from ..modelling.hull import Hull, arc, ball, contour
from ..modelling.part import Part, join
from ..modelling.shapes import block, chamfered, hemmed, rimmed, star, tube
from ..space import Y
from . import limbs

LIVERY = limbs.Livery(p.STEEL, p.GOLD, p.BRIGHT_STEEL, p.NAVY, p.LEATHER)

HELM = Hull(
    [
        (-0.06, 0.146, 0.158, 0.004),
        (0.02, 0.14, 0.152, 0.008),
        (0.12, 0.148, 0.16, 0.006),
        (0.2, 0.134, 0.146, 0),
        (0.26, 0.092, 0.104, -0.004),
        (0.295, 0.004, 0.004, -0.006),
    ],
    squareness=2.2,
    keel=0.2,
)
TORSO = Hull(
    [
        (0.94, 0.178, 0.138, 0),
        (1.05, 0.172, 0.132, 0),
        (1.16, 0.212, 0.166, 0.008),
        (1.3, 0.248, 0.192, 0.012),
        (1.41, 0.228, 0.158, 0),
        (1.48, 0.1, 0.09, 0),
    ],
    squareness=2.4,
    keel=0.1,
)
SKIRT = Hull(
    [(0.45, 0.3, 0.225, 0), (0.7, 0.27, 0.195, 0), (0.88, 0.232, 0.168, 0), (1.0, 0.18, 0.14, 0)],
    squareness=2.4,
)


def build() -> Part:
    hands = limbs.hands(LIVERY, p.BRIGHT_STEEL)
    return join(_helm(), _cuirass(), _belt(), _skirt(), _arm().paired(), hands, _leg().paired())


def _helm() -> Part:
    brow = contour((0, 0.135), (50, 0.16), (100, 0.14), (180, 0.1))
    skull = HELM.plate(arc(0, 360, 24), brow, 0.295, p.STEEL, rows=[0, 0.25, 0.5, 0.72, 0.9, 1])
    band = HELM.plate(
        arc(0, 360, 24), lambda a: brow(a) - 0.006, lambda a: brow(a) + 0.016, p.GOLD, 1, 0.012
    )
    # The gap that these two edges leave under the brow is the T of the visor.
    eye_line = contour((0, 0.066), (55, 0.106), (80, 0.13), (180, 0.11))
    jaw = contour((0, -0.055), (80, -0.005), (180, -0.03))
    bearings = [9, 30, 55, 80, 112, 146, 180, 214, 248, 280, 305, 330, 351]
    cheeks = HELM.plate(bearings, jaw, eye_line, p.STEEL)
    slot = [(0.005, 0.02), (-0.005, 0.02), (-0.005, -0.02), (0.005, -0.02)]
    breaths = [HELM.emblem(slot, a, 0.005 + a / 2000, p.SHADOW, 0.001, 0.001) for a in (24, 35, 46)]
    nape = Hull([(-0.05, 0.18, 0.205, 0), (0.07, 0.146, 0.158, 0)])
    helm = join(
        skull,
        chamfered(band, p.GOLD, 0.007),
        chamfered(cheeks, p.BRIGHT_STEEL, 0.008),
        chamfered(nape.plate(arc(95, 265, 6), -0.015, 0.06, p.STEEL, rows=1), p.BRIGHT_STEEL),
        HELM.plate(arc(0, 360, 10), -0.04, 0.18, p.SHADOW, lift=-0.018),
        HELM.emblem(star(0.06, 0.03, 0.05, 0.03), 0, 0.17, p.GOLD, lift=0.006, relief=0.026),
        join(_wing(), *breaths).paired(),
    )
    return join(helm.fixed_to("head"), _plume())


def _wing() -> Part:
    root = (0.15, 0.135, 0.0)
    tips = [
        ((0.19, 0.23, -0.02), (0.215, 0.335, -0.09)),
        ((0.19, 0.195, -0.06), (0.22, 0.255, -0.16)),
        ((0.18, 0.15, -0.07), (0.2, 0.17, -0.17)),
    ]
    feathers = [
        tube([root, *tip], [0.02, 0.036, 0.003], p.GOLD, sides=4, rings=4, width=0.45)
        for tip in tips
    ]
    return join(*feathers, ball(0.036, p.GOLD, 6).moved(root, roll=90))


def _plume() -> Part:
    """A fountain of locks, spread wide enough to read from straight behind."""
    comb = [(0, 0.23, 0.13), (0, 0.295, 0.04), (0, 0.29, -0.06), (0, 0.21, -0.14)]
    mane = [
        (0, 0.28, 0.06),
        (0, 0.355, -0.02),
        (0, 0.345, -0.15),
        (0, 0.255, -0.25),
        (0, 0.14, -0.285),
        (0, 0.05, -0.34),
    ]
    flick = [(0, 0.3, 0), (0, 0.385, -0.11), (0, 0.375, -0.24), (0, 0.32, -0.36)]
    upper = [(0.01, 0.29, 0.02), (0.042, 0.345, -0.1), (0.07, 0.305, -0.23), (0.105, 0.23, -0.32)]
    lower = [(0.01, 0.28, -0.04), (0.04, 0.28, -0.15), (0.058, 0.19, -0.225), (0.085, 0.08, -0.26)]
    lock = [0.02, 0.044, 0.038, 0.003]
    locks = join(
        tube(mane, [0.025, 0.055, 0.062, 0.056, 0.04, 0.003], p.AZURE, 8, rings=10, width=0.85),
        tube(flick, lock, p.SKY, rings=6),
        tube(upper, lock, p.AZURE, rings=6).paired(),
        tube(lower, lock, p.BLUE, rings=6).paired(),
    )
    return join(
        tube(comb, [0.012, 0.036, 0.034, 0.014], p.GOLD, sides=4, rings=5).fixed_to("head"),
        locks.placed_at("head").weighted(weights.plume),
    )


def _cuirass() -> Part:
    waist = contour((0, 1.11), (60, 1.17), (180, 1.15))
    breastplate = TORSO.plate(
        arc(0, 360, 16), waist, 1.47, p.STEEL, [0, 0.25, 0.55, 0.82, 1], 0.008
    )
    lames = [
        chamfered(TORSO.plate(arc(0, 360, 12), low, low + 0.075, paint, 1, lift), p.STEEL, 0.006)
        for low, lift, paint in ((1.02, -0.002, p.DARK_STEEL), (1.09, 0.001, p.DARK_STEEL))
    ]
    front = TORSO.plate(arc(-27, 27, 4), 1.02, 1.44, p.BLUE, rows=5, lift=0.022)
    back = TORSO.plate(arc(144, 216, 6), 1.02, 1.44, p.BLUE, rows=5, lift=0.022, pleat=0.012)
    # The device is a star with its lower ray drawn out into a blade.
    device = (
        0.1,
        0.028,
        0.055,
        0.028,
        0.095,
        0.028,
        0.055,
        0.03,
        0.17,
        0.03,
        0.055,
        0.028,
        0.095,
        0.028,
        0.055,
        0.028,
    )
    scarf = Hull(
        [
            (1.42, 0.17, 0.16, 0),
            (1.455, 0.185, 0.178, 0),
            (1.5, 0.15, 0.15, 0),
            (1.53, 0.09, 0.09, 0),
        ]
    )
    return join(
        rimmed(breastplate, p.GOLD, 0.014),
        *lames,
        hemmed(front, p.GOLD_THREAD, 0.018),
        hemmed(back, p.GOLD_THREAD, 0.018),
        TORSO.emblem(star(*(ray * 0.8 for ray in device)), 0, 1.29, p.GOLD, 0.026, 0.022),
        TORSO.emblem(star(*(ray * 1.12 for ray in device)), 180, 1.29, p.GOLD, 0.032, 0.026),
        scarf.solid(p.BLUE, 12, capped=False),
    ).weighted(weights.trunk)


def _belt() -> Part:
    strap = Hull(
        [
            (0.955, 0.2, 0.16, 0),
            (0.968, 0.212, 0.174, 0),
            (1.022, 0.202, 0.168, 0),
            (1.035, 0.175, 0.14, 0),
        ],
        2.4,
    )
    pouch = join(
        block((0.1, 0.11, 0.06), 0.016, p.LEATHER),
        block((0.108, 0.05, 0.07), 0.012, p.DARK_LEATHER).moved((0, 0.036, 0)),
    )
    return join(
        strap.solid(p.LEATHER, 12, capped=False),
        block((0.1, 0.088, 0.03), 0.013, p.GOLD).moved((0, 0.995, 0.178)),
        pouch.moved((0.155, 0.96, -0.165), yaw=145),
        *(
            strap.emblem(star(0.018, repeat=4), bearing, 0.995, p.GOLD)
            for bearing in (-60, -32, 32, 60, 180, 205, 232)
        ),
    ).weighted(weights.trunk)


def _skirt() -> Part:
    """The tabard is slit front and back, so that each half can follow its own leg."""
    front = SKIRT.plate(
        arc(7, 36, 2), contour((0, 0.56), (36, 0.65)), 0.97, p.BLUE, 4, 0.008, 0.012
    )
    back = SKIRT.plate(
        arc(132, 173, 4), contour((132, 0.63), (180, 0.52)), 0.97, p.BLUE, 4, 0.008, 0.02
    )
    tassets = [
        SKIRT.plate(
            arc(48, 122, 4),
            contour((48, low + 0.03), (85, low), (122, low + 0.03)),
            low + 0.13,
            p.STEEL,
            1,
            lift,
        )
        for low, lift in ((0.72, 0.004), (0.83, 0.018))
    ]
    side = join(
        hemmed(folded(front), p.GOLD_THREAD, 0.014),
        hemmed(folded(back), p.GOLD_THREAD, 0.015),
        *(rimmed(tasset, p.GOLD, 0.015) for tasset in tassets),
    )
    mail = SKIRT.plate(arc(0, 360, 12), 0.74, 0.98, p.NAVY, rows=2, lift=-0.018)
    return join(side.weighted(weights.skirt()).paired(), mail.weighted(weights.skirt(parting=0.08)))


def _pauldron() -> Part:
    size = 0.15
    hull = limbs.pauldron_hull(size)
    # A gilded guard stands between the neck and a blow that skids up the shoulder.
    guard = [
        hull.point(bearing, 0.06, lift) + Y * rise
        for bearing, lift, rise in (
            (-12, -0.005, 0),
            (-50, 0, 0.045),
            (-90, 0, 0.06),
            (-130, 0, 0.045),
            (-168, -0.005, 0),
        )
    ]
    cap = hull.plate(arc(0, 360, 12), 0.07, size * 0.77, p.STEEL, [0, 0.5, 0.85, 1], 0.008)
    return limbs.on_shoulder(
        join(
            hull.plate(arc(0, 360, 12), 0, 0.08, p.ENAMEL),
            chamfered(cap, p.BRIGHT_STEEL, 0.008),
            limbs.pauldron_rim(size, p.GOLD),
            tube(guard, [0.008, 0.04, 0.048, 0.04, 0.008], p.GOLD, sides=4, rings=7, width=0.35),
            *(
                hull.emblem(star(0.014, repeat=4), bearing, 0.038, p.GOLD, 0, 0.012)
                for bearing in arc(0, 180, 4)
            ),
        )
    )


def _arm() -> Part:
    sleeve = tube([(0, -0.28, 0), (0, -0.12, 0), (0, 0.04, 0)], [0.066, 0.082, 0.082], p.NAVY, 8)
    elbow = join(ball(0.07, p.NAVY, 6), limbs.cop(0.056, LIVERY).moved((0, 0, -0.068), yaw=180))
    return join(
        _pauldron(),
        limbs.arm_lames(LIVERY, 2),
        join(sleeve, elbow.moved((0, -0.28, 0))).fixed_to("upper_arm_l"),
        limbs.vambrace(LIVERY),
    )


def _leg() -> Part:
    return join(
        limbs.thigh(LIVERY), limbs.knee(LIVERY), limbs.greave(LIVERY), limbs.sabaton(LIVERY)
    )
