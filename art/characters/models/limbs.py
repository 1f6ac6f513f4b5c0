"""Armour that any humanoid can wear, built for the left side."""

from dataclasses import dataclass

import numpy as np

from ..modelling import weights
from ..modelling.hull import Hull, arc, ball, contour
from ..modelling.paint import LEATHER, Paint
from ..modelling.part import Part, join
from ..modelling.shapes import Bands, block, chamfered, facets, rimmed, sheet, spike, star, tube
from ..skeleton import REST
from ..space import Triple, X, Z


@dataclass(frozen=True)
class Livery:
    plate: Paint
    trim: Paint
    edge: Paint
    padding: Paint
    leather: Paint


def fist(livery: Livery, fingers: Paint, opens: bool = False) -> Part:
    """Closed round the grip joint's Z axis. One that `opens` cannot be mirrored."""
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
    hand = join(
        *(_jointed(digit, "hand_l", "fingers_l", "fingers_l", "fingertips_l") for digit in digits),
        _jointed(thumb, "hand_l", "thumb_l", "thumb_l"),
        join(palm, back, knuckles).following(hand_l=1),
    )
    wrist = ball(0.056, livery.leather, 6).fixed_to("hand_l")
    whole = join(hand.scaled(1.1).placed_at("grip_l"), wrist)
    return whole if opens else whole.following(hand_l=1)


def _jointed(digit: Part, *joints: str) -> Part:
    """Each ring of a tube follows one of `joints`."""
    owners = np.repeat(joints, len(digit.points) // len(joints))
    return digit.weighted(lambda _: {joint: owners == joint for joint in joints})


def hands(livery: Livery, fingers: Paint) -> Part:
    """Both, with a left that opens to cast."""
    return join(fist(livery, fingers, opens=True), fist(livery, fingers).mirrored())


def vambrace(livery: Livery) -> Part:
    arm = Hull([(-0.17, 0.064, 0.064, 0), (-0.07, 0.074, 0.076, 0), (-0.02, 0.066, 0.068, 0)])
    cuff = Hull([(-0.275, 0.06, 0.064, 0), (-0.2, 0.074, 0.078, 0), (-0.09, 0.108, 0.11, 0)])
    flare = contour((0, -0.155), (90, -0.105), (180, -0.155))
    gauntlet = cuff.plate(arc(0, 360, 10), -0.265, flare, livery.plate, rows=1)
    return join(arm.solid(livery.padding, 8), chamfered(gauntlet, livery.trim, 0.016)).fixed_to(
        "forearm_l"
    )


def cop(radius: float, livery: Livery, point: float = 1) -> Part:
    """The shield-shaped cup over a knee or an elbow, facing +Z."""
    outline = np.array(star(1.35, 1.1, 1, 1.0, 1.15, 1.0, 1, 1.1)) * radius
    swept_back = np.column_stack([outline, -0.3 * np.abs(outline[:, 0])])
    crown = swept_back * 0.62 + Z * radius * 0.42
    rings = [swept_back * 1.18 - Z * 0.02, swept_back * 1.12 + Z * 0.002, swept_back, crown]
    cup = sheet(np.array(rings), [livery.trim, livery.trim, livery.plate], wrap=True)
    return join(cup, facets(crown, Z * radius * 0.6 * point, livery.plate))


def thigh(livery: Livery) -> Part:
    leg = Hull(
        [(-0.4, 0.07, 0.074, 0), (-0.22, 0.098, 0.106, 0), (0.02, 0.105, 0.115, 0)], keel=0.1
    )
    cuisse = leg.plate(arc(-90, 210, 10), -0.32, -0.16, livery.plate, rows=1, lift=0.012)
    return join(leg.solid(livery.padding, 8), chamfered(cuisse, livery.edge)).fixed_to("thigh_l")


def knee(livery: Livery, point: float = 1) -> Part:
    cup = cop(0.072, livery, point).moved((0, 0, 0.082)).placed_at("shin_l")
    return join(
        ball(0.076, livery.padding).fixed_to("shin_l"), cup.following(shin_l=0.7, thigh_l=0.3)
    )


def greave(livery: Livery) -> Part:
    shin = Hull(
        [
            (-0.37, 0.09, 0.1, 0.005),
            (-0.28, 0.072, 0.08, 0),
            (-0.14, 0.098, 0.108, -0.012),
            (-0.03, 0.084, 0.088, 0),
        ],
        keel=0.2,
    )
    ankle = contour((0, -0.325), (90, -0.355), (180, -0.345))
    top = contour((0, -0.05), (90, -0.06), (180, -0.11))
    plate = shin.plate(arc(0, 360, 10), ankle, top, livery.plate, rows=3)
    lining = tube([(0, -0.4, 0), (0, -0.02, 0)], [0.058, 0.074], livery.padding)
    return join(rimmed(plate, livery.trim, 0.015), lining).fixed_to("shin_l")


def _arches(stations: list[Triple], paint: Bands, floor: float) -> Part:
    """A shoe through cross-sections of (distance ahead, half width, height), from heel to toe."""
    half = [(1, 0), (1, 0.5), (0.66, 0.84)]
    section = [*half, (0, 1), *((-x, y) for x, y in reversed(half))]
    grid = [
        [(x * width, floor + y * (top - floor), z) for x, y in section]
        for z, width, top in stations
    ]
    return sheet(np.array(grid), paint, wrap=True, capped=True)


def sabaton(livery: Livery) -> Part:
    plate, edge = livery.plate, livery.edge
    sole = [
        (-0.095, 0.052, 0.04),
        (-0.055, 0.08, 0.04),
        (0.09, 0.086, 0.04),
        (0.16, 0.09, 0.04),
        (0.255, 0.04, 0.03),
    ]
    heel = [(-0.108, 0.036, 0.11), (-0.07, 0.08, 0.16), (0.01, 0.086, 0.17)]
    instep = [
        (0, 0.088, 0.195),
        (0.07, 0.096, 0.168),
        (0.08, 0.088, 0.15),
        (0.135, 0.098, 0.132),
        (0.145, 0.088, 0.112),
    ]
    toecap = [(0.11, 0.088, 0.115), (0.19, 0.09, 0.1), (0.245, 0.054, 0.07), (0.29, 0.006, 0.036)]
    # A runner shows his soles to the camera, so they are shod at heel and toe.
    tread = [plate, LEATHER, LEATHER, plate]
    bending = join(_arches(sole, tread, 0), _arches(toecap, plate, 0.022))
    rigid = join(
        _arches(heel, plate, 0.028),
        _arches(instep, [plate, edge, plate, edge], 0.026),
        spike((0, 0.085, -0.095), (0, 0.095, -0.16), 0.02, livery.trim),
    )
    shoe = join(bending.weighted(weights.left_sole), rigid.following(foot_l=1))
    return shoe.moved(REST["foot_l"].position * X)


def pauldron_hull(size: float) -> Hull:
    """A low dome about +Y, for a character to decorate and then pass to `on_shoulder`."""
    levels = [(0, 1), (0.3, 0.95), (0.56, 0.74), (0.72, 0.4), (0.77, 0.01)]
    return Hull([(y * size, r * size, r * size * 1.04, 0) for y, r in levels], squareness=2.35)


def pauldron_rim(size: float, paint: Paint) -> Part:
    levels = [(-0.026, 0), (-0.018, 0.018), (0.006, 0.012), (0.014, -0.006)]
    rings = [(y, size + out, size * 1.04 + out, 0) for y, out in levels]
    return Hull(rings, squareness=2.35).solid(paint, 12, capped=False)


def on_shoulder(pauldron: Part) -> Part:
    # Following the arm only in part keeps the plate out of the helm when the sword is raised.
    seated = pauldron.moved((0.31, 1.395, -0.01), roll=-24)
    return seated.following(shoulder_l=0.68, upper_arm_l=0.32)


def arm_lames(livery: Livery, count: int) -> Part:
    """Overlapping plates down the outside of the upper arm."""
    lames = []
    for index in range(count):
        low, radius = -0.115 - 0.062 * index, 0.128 - 0.018 * index
        cone = Hull([(low, radius, radius, 0), (low + 0.11, radius - 0.03, radius - 0.025, 0)])
        plate = cone.plate(arc(-30, 210, 8), low, low + 0.1, livery.plate, rows=1)
        lames.append(rimmed(plate, livery.edge, 0.012))
    return join(*lames).fixed_to("upper_arm_l")


def shoe(leather: Paint) -> Part:
    """Soft and pointed."""
    stations = [
        (-0.09, 0.036, 0.1),
        (-0.05, 0.06, 0.16),
        (0.03, 0.064, 0.16),
        (0.1, 0.07, 0.095),
        (0.16, 0.068, 0.075),
        (0.23, 0.036, 0.055),
        (0.28, 0.004, 0.05),
    ]
    soft = _arches(stations, leather, 0).weighted(weights.left_sole)
    return soft.moved(REST["foot_l"].position * X)
