"""What the shield bearer carries."""

import numpy as np

from ..modelling import paint as p
from ..modelling.hull import Hull, arc, ball, contour
from ..modelling.part import join
from ..modelling.shapes import bordered, chamfered, facets, spike, star, tube
from ..space import Z, turn
from .shield_bearer import rivets
from .weapons import Weapon, edge

# The shield is cut from the front of a drum that stands this far behind the fist.
_DRUM = Hull([(-0.8, 0.62, 0.5, -0.3), (0.5, 0.7, 0.5, -0.3)], keel=0.04)
_SPAN = 33
_BOSS = -0.1
# It hangs this far below the fist.
_DROP = 0.08
_MACE_HEAD = 0.74


def shield() -> Weapon:
    """It faces the back of the left hand, +X, and stands along Z."""
    foot = contour((0, -0.72), (22, -0.66), (_SPAN, -0.58))
    # The notch in the top is where its bearer looks out.
    top = contour((0, 0.26), (11, 0.26), (16.5, 0.37), (_SPAN, 0.33))
    bearings = arc(-_SPAN, _SPAN, 12)
    face = _DRUM.plate(bearings, foot, top, p.OCHRE_LACQUER, 4)
    back = _DRUM.plate(bearings[::-1], foot, top, p.DARK_OAK, 2, -0.035)
    straps = [
        chamfered(_DRUM.plate(arc(-_SPAN, _SPAN, 6), y, y + 0.07, p.IRON, 1, 0.014), p.WORN_IRON)
        for y in (0.15, -0.5)
    ]
    sun = star(0.25, 0.13, 0.19, 0.13, repeat=4)
    boss = _DRUM.point(0, _BOSS)
    upright = join(
        bordered(face, p.IRON, [(0, 0.022), (0.04, 0.022), (0.052, 0), (0.04, -0.04), (0, -0.04)]),
        back,
        *straps,
        *(rivets(_DRUM, arc(-27, 27, 4), y + 0.035, 0.014) for y in (0.15, -0.5)),
        _DRUM.emblem(sun, 0, _BOSS, p.BLACK_IRON, 0.008, 0.02),
        _DRUM.emblem(star(0.118, repeat=12), 0, _BOSS, p.LAMPLIGHT, 0.022, 0.01),
        ball(0.1, p.BRONZE, 10).moved(boss, pitch=90),
        spike(boss + Z * 0.07, boss + Z * 0.2, 0.04, p.WORN_IRON),
        *(
            spike(
                _DRUM.point(a, foot(a), -0.01), _DRUM.point(a, foot(a) - 0.11), 0.034, p.WORN_IRON
            )
            for a in (-24, 24)
        ),
        tube(
            [
                (-0.08, _DROP + y, z)
                for y, z in ((0.13, 0.17), (0.08, 0), (-0.08, 0), (-0.13, 0.17))
            ],
            [0.02] * 2,
            p.DARK_LEATHER,
            4,
        ),
    )
    shape = upright.moved((0, 0.08, -_DROP), yaw=90, roll=90)
    return Weapon(shape, {"boss": (0, 0.08, _BOSS - _DROP)}, turns={"boss": turn(yaw=90)})


def mace() -> Weapon:
    """Six flanges caging a coal."""
    outline = [
        (0.03, -0.17),
        (0.1, -0.13),
        (0.12, -0.05),
        (0.19, 0.03),
        (0.12, 0.08),
        (0.09, 0.14),
        (0.03, 0.15),
    ]
    flange = facets(
        np.array([(0, y, z) for y, z in outline]), np.array([0.03, 0.07, 0]), p.WORN_IRON
    ).paired()
    collars = [
        tube([Z * (z - 0.035), Z * z, Z * (z + 0.035)], [0.034, 0.058, 0.034], p.BRONZE)
        for z in (-0.17, 0.13, _MACE_HEAD - 0.19, _MACE_HEAD + 0.14)
    ]
    head = join(
        *(flange.moved(roll=roll) for roll in range(0, 360, 60)),
        ball(0.092, p.LAMPLIGHT, 6).moved(pitch=90).scaled((1, 1, 1.3)),
        spike(Z * 0.15, Z * 0.27, 0.036, p.WORN_IRON),
    )
    shape = join(
        tube([Z * -0.15, Z * 0.12], [0.026, 0.032] * 3 + [0.026], p.RUST, rings=7),
        tube([Z * 0.12, Z * _MACE_HEAD], [0.028, 0.034], p.BLACK_IRON, rings=3),
        *collars,
        head.moved(Z * _MACE_HEAD),
    )
    return Weapon(shape, edge(0.12, _MACE_HEAD + 0.2))
