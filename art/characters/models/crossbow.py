"""The crossbow: a walnut stock and winged steel limbs, spanned with a string of light."""

from ..modelling import paint as p
from ..modelling.hull import Hull, ball
from ..modelling.part import Part, join
from ..modelling.shapes import block, spike, tube
from ..space import Y
from .weapons import Weapon, edge, jewel

# The bolt lies this far above the grip, clear of the fist.
_RAIL = 0.135
_MUZZLE = 0.74


def build() -> Weapon:
    shape = join(_stock(), _limb().paired(), _bolt())
    return Weapon(shape, {"muzzle": (0, _RAIL, _MUZZLE), **edge(0.1, _MUZZLE)})


def _stock() -> Part:
    # Built upright and laid down, so a ring's forward offset becomes its drop.
    rings = [
        (-0.13, 0.016, 0.018, -0.11),
        (-0.09, 0.034, 0.034, -0.095),
        (0.08, 0.042, 0.05, -0.07),
        (0.2, 0.034, 0.04, -0.08),
        (0.5, 0.036, 0.04, -0.08),
        (0.53, 0.05, 0.056, -0.075),
        (0.62, 0.046, 0.05, -0.075),
        (0.72, 0.008, 0.012, -0.07),
    ]
    paints = [p.GOLD, p.WALNUT, p.WALNUT, p.WALNUT, p.GOLD, p.ENAMEL, p.GOLD]
    grip = [(0, 0.07, 0.05), (0, 0, 0), (0, -0.075, -0.07)]
    return join(
        Hull(rings, squareness=3.5).solid(paints, 12).moved(pitch=90),
        tube(grip, [0.03, 0.026, 0.028], p.DARK_LEATHER),
        ball(0.036, p.GOLD, 6).moved(grip[-1]),
        block((0.036, 0.014, 0.54), 0.005, p.STEEL).moved((0, _RAIL - 0.016, 0.36)),
        block((0.096, 0.11, 0.1), 0.018, p.GOLD).moved((0, 0.09, 0.115)),
        block((0.08, 0.092, 0.024), 0.008, p.DARK_STEEL).moved((0, 0.08, 0.4)),
        jewel(0.115, 0.024, 0.048, p.RUNE).moved(Y * 0.09),
        spike((0, 0.05, 0.57), (0, -0.06, 0.68), 0.03, p.BRIGHT_STEEL, (0, -0.02, -0.02)),
    )


def _limb() -> Part:
    nock = (0.5, 0.18, 0.4)
    bow = [(0.02, 0.085, 0.58), (0.19, 0.105, 0.595), (0.37, 0.145, 0.51), nock]
    feathers = [
        tube([(0.04, 0.1, 0.57), *path], [0.016, 0.034, 0.003], p.GOLD, 4, 4, width=0.5, side=Y)
        for path in (
            ((0.15, 0.13, 0.62), (0.3, 0.16, 0.62)),
            ((0.14, 0.135, 0.56), (0.26, 0.16, 0.5)),
        )
    ]
    return join(
        tube(
            bow,
            [0.034, 0.032, 0.026, 0.017],
            [p.STEEL] * 3 + [p.ENAMEL] * 3 + [p.GOLD],
            6,
            8,
            width=1.6,
            side=Y,
        ),
        *feathers,
        ball(0.034, p.GOLD, 6).moved(nock),
        spike(nock, (0.6, 0.22, 0.46), 0.03, p.GOLD, (0.01, 0, -0.016)),
        tube([nock, (0, _RAIL, 0.16)], [0.008, 0.008], p.RUNE, 4, side=Y),
    )


def _bolt() -> Part:
    return join(
        tube([(0, _RAIL, 0.16), (0, _RAIL, 0.64)], [0.01, 0.01], p.PALE_OAK, 5),
        tube([(0, _RAIL, 0.61), (0, _RAIL, _MUZZLE)], [0.008, 0.026, 0.014, 0.001], p.RUNE, 4, 4),
        spike((0, _RAIL, 0.29), (0.034, _RAIL + 0.03, 0.18), 0.012, p.AZURE).paired(),
    )
