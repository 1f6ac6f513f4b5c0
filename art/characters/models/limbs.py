"""Armour that any humanoid can wear, built for the left side."""

from dataclasses import dataclass

import numpy as np

from ..modelling import weights
from ..modelling.hull import Hull, arc, ball, contour, dome
from ..modelling.paint import Paint
from ..modelling.part import Part, join
from ..modelling.shapes import block, chamfered, rimmed, sheet, tube
from ..space import Z


@dataclass(frozen=True)
class Livery:
    plate: Paint
    trim: Paint
    edge: Paint
    padding: Paint
    leather: Paint


def fist(livery: Livery, fingers: Paint) -> Part:
    """Closed round the grip joint's Z axis."""
    curl = [(0.046, 0.0), (0.034, -0.043), (-0.012, -0.052), (-0.043, -0.014)]
    digits = [
        tube([(x, y, z) for x, y in curl], [0.023, 0.022, 0.018], fingers, sides=4, side=Z)
        for z in (-0.055, -0.019, 0.019, 0.055)
    ]
    thumb = tube(
        [(0, 0.06, 0.045), (-0.04, 0.03, 0.068), (-0.046, -0.022, 0.05)],
        [0.03, 0.025, 0.018],
        fingers,
        sides=5,
    )
    palm = block((0.085, 0.115, 0.135), 0.022, livery.leather).moved((0.005, 0.02, 0))
    back = block((0.04, 0.115, 0.155), 0.016, livery.plate).moved((0.046, 0.03, 0), roll=10)
    knuckles = tube([(0.062, -0.02, -0.078), (0.062, -0.02, 0.078)], [0.018] * 2, livery.trim, 5)
    hand = join(*digits, thumb, palm, back, knuckles).placed_at("grip_l").following(hand_l=1)
    return join(hand, ball(0.052, livery.leather, 6).fixed_to("hand_l"))


def vambrace(livery: Livery) -> Part:
    arm = Hull([(-0.17, 0.064, 0.064, 0), (-0.07, 0.074, 0.076, 0), (-0.02, 0.066, 0.068, 0)])
    cuff = Hull([(-0.275, 0.06, 0.064, 0), (-0.2, 0.074, 0.078, 0), (-0.09, 0.108, 0.11, 0)])
    flare = contour((0, -0.155), (90, -0.105), (180, -0.155))
    gauntlet = cuff.plate(arc(0, 360, 10), -0.265, flare, livery.plate, rows=1)
    return join(arm.solid(livery.padding, 8), chamfered(gauntlet, livery.trim, 0.016)).fixed_to(
        "forearm_l"
    )


def cop(radius: float, livery: Livery, point: float = 1) -> Part:
    """The cup over a knee or an elbow, facing +Z."""
    cup = Hull(
        [
            (0, radius, radius * 1.15, 0),
            (radius * 0.45, radius * 0.68, radius * 0.75, 0),
            (radius * 0.7 * point, 0.002, 0.002, 0),
        ]
    )
    return rimmed(cup.solid(livery.plate, 8, capped=False), livery.trim, 0.014).moved(pitch=90)


def thigh(livery: Livery) -> Part:
    leg = Hull(
        [(-0.4, 0.07, 0.074, 0), (-0.22, 0.098, 0.106, 0), (0.02, 0.105, 0.115, 0)], keel=0.1
    )
    cuisse = leg.plate(arc(-75, 125, 6), -0.33, -0.14, livery.plate, rows=1, lift=0.012)
    return join(leg.solid(livery.padding, 8), chamfered(cuisse, livery.edge)).fixed_to("thigh_l")


def knee(livery: Livery, point: float = 1) -> Part:
    cup = cop(0.07, livery, point).moved((0, 0.005, 0.062)).placed_at("shin_l")
    return join(
        ball(0.078, livery.padding).fixed_to("shin_l"), cup.following(shin_l=0.7, thigh_l=0.3)
    )


def greave(livery: Livery) -> Part:
    shin = Hull(
        [
            (-0.37, 0.09, 0.1, 0.005),
            (-0.28, 0.072, 0.08, 0),
            (-0.14, 0.094, 0.102, -0.01),
            (-0.03, 0.084, 0.088, 0),
        ],
        keel=0.2,
    )
    ankle = contour((0, -0.325), (90, -0.355), (180, -0.345))
    top = contour((0, -0.05), (90, -0.06), (180, -0.11))
    plate = shin.plate(arc(0, 360, 10), ankle, top, livery.plate, rows=3)
    lining = tube([(0, -0.4, 0), (0, -0.02, 0)], [0.058, 0.074], livery.padding)
    return join(rimmed(plate, livery.trim, 0.015), lining).fixed_to("shin_l")


def sabaton(livery: Livery) -> Part:
    def arches(stations: list[tuple[float, float, float]], paint: Paint, floor: float) -> Part:
        """Cross-sections of (distance ahead, half width, height), from heel to toe."""
        section = [(1, 0), (1, 0.45), (0.62, 0.86), (0, 1), (-0.62, 0.86), (-1, 0.45), (-1, 0)]
        grid = [
            [(x * width, floor + y * (top - floor), z) for x, y in section]
            for z, width, top in stations
        ]
        return sheet(np.array(grid), paint, wrap=True, capped=True)

    boot = [
        (-0.095, 0.05, 0.09),
        (-0.06, 0.076, 0.15),
        (0.04, 0.08, 0.16),
        (0.14, 0.085, 0.085),
        (0.21, 0.06, 0.06),
    ]
    instep = [(0.0, 0.084, 0.185), (0.11, 0.094, 0.132), (0.122, 0.088, 0.118)]
    toecap = [
        (0.1, 0.088, 0.112),
        (0.18, 0.088, 0.098),
        (0.235, 0.058, 0.07),
        (0.275, 0.012, 0.035),
    ]
    foot = join(arches(boot, livery.leather, 0), arches(toecap, livery.plate, 0.014))
    lame = arches(instep, livery.plate, 0.025).moved((0.125, 0, 0)).following(foot_l=1)
    return join(foot.moved((0.125, 0, 0)).weighted(weights.left_sole), lame)


def pauldron_shell(size: float, paint: Paint, rim: Paint) -> Part:
    """A dome about +Y, for a character to decorate and then pass to `on_shoulder`."""
    shell = dome(size, size * 0.85, size * 1.02).solid(paint, 12, capped=False)
    crown = Hull([(size * 0.845, 0.012, 0.012, 0), (size * 0.852, 0.001, 0.001, 0)]).solid(paint, 4)
    skirt = Hull(
        [
            (-0.026, size + 0.002, size * 1.02 + 0.002, 0),
            (-0.014, size + 0.016, size * 1.02 + 0.016, 0),
            (0.008, size + 0.012, size * 1.02 + 0.012, 0),
            (0.016, size - 0.008, size * 1.02 - 0.008, 0),
        ]
    )
    return join(shell, crown, skirt.solid(rim, 12, capped=False))


def on_shoulder(pauldron: Part) -> Part:
    # Following the arm only in part keeps the plate out of the helm when the sword is raised.
    seated = pauldron.moved((0.3, 1.39, -0.01), roll=-27)
    return seated.following(shoulder_l=0.6, upper_arm_l=0.4)


def arm_lames(livery: Livery, count: int) -> Part:
    """Overlapping plates down the outside of the upper arm."""
    lames = []
    for index in range(count):
        low, radius = -0.115 - 0.062 * index, 0.128 - 0.018 * index
        cone = Hull([(low, radius, radius, 0), (low + 0.11, radius - 0.03, radius - 0.025, 0)])
        plate = cone.plate(arc(-30, 210, 8), low, low + 0.1, livery.plate, rows=1)
        lames.append(chamfered(plate, livery.edge))
    return join(*lames).fixed_to("upper_arm_l")
