"""The shield bearer: a furnace in a barrel of iron and bronze, with a tower shield and a mace."""

from dataclasses import replace

import numpy as np

from ..modelling import paint as p
from ..modelling import weights
from ..modelling.cloth import folded
from ..modelling.hull import Hull, arc, ball, contour
from ..modelling.part import Part, join
from ..modelling.shapes import chamfered, hemmed, rimmed, spike, star, tube
from ..skeleton import REST
from ..space import Triple, Y, Z
from . import limbs

LIVERY = limbs.Livery(p.IRON, p.BRONZE, p.BRONZE, p.SHROUD, p.DARK_LEATHER)
# Its shoulders are set wide, and its head is sunk between them.
SHIFTS: dict[str, Triple] = {
    "shoulder_l": (0.1, 0, 0),
    "shoulder_r": (-0.1, 0, 0),
    "neck": (0, -0.04, 0.05),
}

HELM = Hull(
    [
        (-0.06, 0.185, 0.185, 0),
        (0.08, 0.178, 0.18, 0),
        (0.16, 0.162, 0.166, 0),
        (0.225, 0.105, 0.11, 0),
        (0.255, 0.004, 0.004, 0),
    ],
    squareness=2.4,
    keel=0.08,
)
TORSO = Hull(
    [
        (0.9, 0.28, 0.23, 0.01),
        (1.03, 0.315, 0.27, 0.02),
        (1.18, 0.335, 0.28, 0.01),
        (1.34, 0.33, 0.265, -0.01),
        (1.46, 0.28, 0.22, -0.03),
        (1.54, 0.12, 0.1, -0.04),
    ],
    squareness=2.4,
    keel=0.05,
)
SKIRT = Hull([(0.4, 0.39, 0.31, 0), (0.7, 0.36, 0.285, 0), (0.96, 0.29, 0.24, 0.01)], 2.4)


def build() -> Part:
    return join(_helm(), _barrel(), _skirt(), _arm().paired(), _leg().paired())


def rivets(hull: Hull, bearings: list[float], height: float, lift: float) -> Part:
    return join(
        *(hull.emblem(star(0.02, repeat=4), a, height, p.BRONZE, lift, 0.016) for a in bearings)
    )


def _helm() -> Part:
    brow = contour((0, 0.115), (45, 0.15), (90, 0.11), (180, 0.06))
    cheek = contour((0, 0.055), (50, 0.06), (75, 0.13), (180, 0.08))
    eye = [(-0.036, -0.014), (0.026, -0.02), (0.042, 0.026), (-0.02, 0.008)]
    slot = [(0.008, 0.03), (-0.008, 0.03), (-0.008, -0.03), (0.008, -0.03)]
    # A crest from ear to ear, which is all that shows above the shield.
    tufts = [
        tube(
            [Y * 0.17, Y * 0.31, Y * 0.37], [0.03, 0.052, 0.03], p.RUST if step % 2 else p.OCHRE, 4
        ).moved((0, 0.05, -0.02), roll=15 * step)
        for step in range(-5, 6)
    ]
    comb = [(0.2 * np.sin(a), 0.05 + 0.21 * np.cos(a), -0.02) for a in np.radians(arc(-90, 90, 6))]
    tusk = [(0.13, -0.02, 0.11), (0.2, -0.04, 0.2), (0.22, 0.06, 0.27)]
    side = join(
        HELM.emblem(eye, 24, 0.095, p.LAMPLIGHT, lift=0, relief=0.012),
        *(HELM.emblem(slot, a, 0, p.LAMPLIGHT, 0.012, 0.001) for a in (7, 21)),
        tube(tusk, [0.04, 0.03, 0.003], p.BONE, 5, 5),
    )
    return join(
        rimmed(
            HELM.plate(arc(0, 360, 16), brow, 0.255, p.IRON, [0, 0.4, 0.75, 1], 0.006),
            p.BRONZE,
            0.02,
        ),
        chamfered(HELM.plate(arc(0, 360, 16), -0.06, cheek, p.IRON, 1, 0.008), p.BRONZE, 0.012),
        HELM.plate(arc(0, 360, 10), 0, 0.17, p.SHADOW, lift=-0.012),
        tube(comb, [0.036] * 2, p.BRONZE, 4, side=Z, width=1.5),
        *tufts,
        side.paired(),
    ).fixed_to("head")


def _barrel() -> Part:
    hoops = [
        chamfered(TORSO.plate(arc(0, 360, 16), low, low + 0.11, p.IRON, 1, lift), p.WORN_IRON, 0.01)
        for low, lift in ((1.0, 0.002), (1.1, 0.012))
    ]
    yoke = TORSO.plate(
        arc(0, 360, 16),
        contour((0, 1.2), (90, 1.24), (180, 1.2)),
        1.54,
        [p.IRON, p.OCHRE_LACQUER, p.OCHRE_LACQUER, p.IRON],
        4,
        0.02,
    )
    belt = TORSO.plate(arc(0, 360, 16), 0.91, 0.99, p.DARK_LEATHER, 1, 0.024)
    # The furnace is open at the back, to say where to strike.
    bars = [
        tube([TORSO.point(a, y, 0.045) for y in (1.23, 1.33, 1.43)], [0.015] * 2, p.BLACK_IRON, 4)
        for a in (165, 175, 185, 195)
    ]
    flue = [(0.19, 1.36, -0.24), (0.21, 1.5, -0.29), (0.22, 1.66, -0.3)]
    chimney = join(
        tube(flue, [0.055, 0.05, 0.05, 0.075], [p.IRON] * 3 + [p.BRONZE], 6, 5),
        ball(0.055, p.LAMPLIGHT, 6).moved(flue[-1]),
    )
    return join(
        TORSO.solid(p.SHROUD, 12, capped=False).scaled((0.96, 1, 0.96)),
        *hoops,
        rimmed(yoke, p.BRONZE, 0.022),
        rivets(TORSO, arc(-135, 135, 9), 1.27, 0.02),
        chamfered(belt, p.DARK_LEATHER),
        TORSO.emblem(star(0.095, repeat=8), 0, 0.97, p.BRONZE, 0.036, 0.04),
        rimmed(TORSO.plate(arc(156, 204, 4), 1.25, 1.41, p.LAMPLIGHT, 2, 0.03), p.BRONZE, 0.028),
        *bars,
        chimney.paired(),
        TORSO.emblem(star(0.12, 0.06, 0.09, 0.06, repeat=4), 0, 1.34, p.BLACK_IRON, 0.028, 0.014),
    ).weighted(weights.trunk)


def _skirt() -> Part:
    tassets = [
        rimmed(SKIRT.plate(arc(30, 148, 6), low, low + 0.14, p.IRON, 1, lift), p.BRONZE, 0.018)
        for low, lift in ((0.66, 0.012), (0.79, 0.03))
    ]
    hem = contour((0, 0.44), (19, 0.52), (161, 0.54), (180, 0.46))
    aprons = [
        hemmed(
            folded(
                SKIRT.plate(arc(middle - 19, middle + 19, 6), hem, 0.94, p.OCHRE, 4, 0.03, 0.024)
            ),
            p.RUST,
            0.028,
        )
        for middle in (0, 180)
    ]
    mail = SKIRT.plate(arc(0, 360, 12), 0.58, 0.95, p.SHROUD, 3, -0.016)
    return join(join(*tassets).paired(), *aprons, mail).weighted(weights.skirt(0.8, parting=0.14))


def _stout(part: Part, joint: str, girth: float) -> Part:
    """Thickened about a joint's bone."""
    local = replace(part, points=REST[joint].inverse().apply(part.points))
    return local.scaled((girth, 1, girth)).placed_at(joint)


def _arm() -> Part:
    size = 0.205
    hull = limbs.pauldron_hull(size)
    cap = hull.plate(arc(0, 360, 12), 0.1, size * 0.77, p.IRON, [0, 0.5, 0.85, 1], 0.012)
    pauldron = join(
        hull.plate(arc(0, 360, 12), 0, 0.11, p.OCHRE_LACQUER),
        chamfered(cap, p.BRONZE, 0.014),
        limbs.pauldron_rim(size, p.BRONZE),
        rivets(hull, arc(-20, 200, 5), 0.05, 0),
        spike(Y * 0.15, Y * 0.25, 0.06, p.BRONZE),
    )
    sleeve = tube([Y * -0.3, Y * -0.12, Y * 0.04], [0.085, 0.105, 0.1], p.SHROUD, 8)
    return join(
        limbs.on_shoulder(pauldron.moved((0.02, -0.01, 0))),
        _stout(limbs.arm_lames(LIVERY, 1), "upper_arm_l", 1.3),
        join(sleeve, ball(0.09, p.IRON).moved(Y * -0.28)).fixed_to("upper_arm_l"),
        _stout(limbs.vambrace(LIVERY), "forearm_l", 1.3),
        _stout(limbs.fist(LIVERY, p.IRON), "hand_l", 1.2),
    )


def _leg() -> Part:
    leg = join(limbs.thigh(LIVERY), limbs.knee(LIVERY), limbs.greave(LIVERY))
    boot = limbs.sabaton(LIVERY)
    wide = replace(
        boot,
        points=(boot.points - REST["foot_l"].position) * (1.45, 1, 1) + REST["foot_l"].position,
    )
    return join(_stout(leg, "thigh_l", 1.35), wide)
