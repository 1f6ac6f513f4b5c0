"""The hound's trunk, mane, legs and tail."""

import numpy as np

from ...characters.modelling.hull import Hull, arc, contour
from ...characters.modelling.part import Part, join
from ...characters.modelling.shapes import bordered, chamfered, spike, tube
from ...characters.space import Y, Z
from . import head
from . import paint as p
from .shapes import lying, on, quill
from .skeleton import RIG

TRUNK = Hull(
    [
        (-0.74, 0.07, 0.07, 0.8),
        (-0.64, 0.17, 0.15, 0.77),
        (-0.48, 0.19, 0.16, 0.77),
        (-0.32, 0.15, 0.135, 0.8),
        (-0.16, 0.21, 0.22, 0.79),
        (0.0, 0.275, 0.305, 0.79),
        (0.18, 0.3, 0.335, 0.8),
        (0.36, 0.26, 0.29, 0.83),
        (0.5, 0.2, 0.21, 0.86),
        (0.66, 0.14, 0.14, 0.87),
    ],
    squareness=2.1,
)
SPINE = ("hips", "spine", "chest", "neck", "head")


def build() -> Part:
    legs = join(_foreleg(), _hind_leg())
    return join(
        RIG.bind(join(_trunk(), _mane()), *SPINE, blend=0.13),
        head.build(),
        legs,
        RIG.mirror(legs),
        _tail(),
    )


def _trunk() -> Part:
    plates = []
    for z, height in ((-0.6, 0.11), (-0.47, 0.15), (-0.34, 0.19), (-0.21, 0.24)):
        edge = contour((0, z - 0.09), (30, z - 0.03), (62, z + 0.03))
        shell = TRUNK.plate(arc(-62, 62, 4), edge, z + 0.08, p.BONE, 1, 0.03)
        # Each lifts at its back edge, to lap over the one behind.
        shell.points[:5, 2] += 0.028
        top = on(TRUNK, 0, z, 0.02)
        fin = spike(top, top + np.array([0, height, -0.11]), 0.05, p.BONE, (0, 0.015, 0.025))
        plates += [lying(chamfered(shell, p.OLD_BONE, 0.018)), fin]
    ribs = [
        tube(
            [on(TRUNK, a, z + lean, 0.006) for a, lean in ((48, 0.04), (95, -0.02), (150, 0.03))],
            [0.022, 0.032, 0.006], p.BONE, 4, 6, side=Z,
        )
        for z in (-0.2, -0.105, -0.01)
    ]  # fmt: skip
    gorge = [
        tube(
            [on(TRUNK, a, z + lean, 0.012) for a, lean in ((92, 0.02), (132, 0), (172, -0.05))],
            [0.03, 0.026, 0.008], p.BONE, 4, 5, side=Z,
        )
        for z in (0.38, 0.47, 0.56)
    ]  # fmt: skip
    windpipe = [on(TRUNK, 180, z, -0.012) for z in (0.26, 0.4, 0.54, 0.68)]
    veins = [
        tube([on(TRUNK, a, z) for a in (88, 108, 130)], [0.003, 0.02, 0.003], p.FIRE, 4, side=Z)
        for z in (-0.165, -0.068, 0.425, 0.515)
    ]
    flesh = join(
        TRUNK.plate(arc(132, 228, 4), contour((132, 0.42), (180, 0.24)), 0.66, p.THROAT, 4, 0.008),
        TRUNK.plate(arc(92, 128, 2), -0.19, -0.02, p.THROAT, 2, 0.004).paired(),
    )
    return join(
        lying(join(TRUNK.solid(p.HIDE, 14), flesh)),
        *plates,
        join(*ribs, *gorge, *veins).paired(),
        tube(windpipe, [0.01, 0.05, 0.04], p.FIRE, 5),
    )


def _mane() -> Part:
    random = np.random.default_rng(3)
    quills = []
    rows = ((0.56, 0.25, 112, 7), (0.46, 0.35, 100, 8), (0.34, 0.45, 72, 7), (0.2, 0.47, 50, 6),
            (0.07, 0.42, 44, 5), (-0.05, 0.32, 30, 4))  # fmt: skip
    for z, length, spread, count in rows:
        for bearing in np.linspace(-spread, spread, count) + random.uniform(-5, 5, count):
            base = on(TRUNK, bearing, z, -0.035)
            out = np.array([np.sin(np.radians(bearing)), np.cos(np.radians(bearing)), -0.5])
            size = length * random.uniform(0.85, 1.15) * (1 - abs(bearing) / 480)
            quills.append(quill(base, out + random.uniform(-0.1, 0.1, 3), size))
    return join(*quills)


def _paw(size: float) -> Part:
    """About the foot's joint; the forepaw is size 1."""
    pad = Hull(
        [(-0.08, 0.05, 0.04, -0.07), (-0.01, 0.1, 0.075, -0.055), (0.1, 0.115, 0.05, -0.08)], 2.5
    )
    toes = []
    for x, z in ((-0.08, 0.13), (0, 0.165), (0.08, 0.13)):
        knuckle = np.array([x, -0.08, z])
        path = [
            (x * 0.5, -0.04, 0.02),
            knuckle + np.array([0, 0.008, -0.04]),
            knuckle + np.array([0, -0.008, 0.02]),
        ]
        tip = knuckle + np.array([x * 0.4, -0.048, 0.14])
        toes.append(tube(path, [0.04, 0.054, 0.036], p.DARK_HIDE, 6))
        toes.append(spike(knuckle, tip, 0.035, p.IVORY, (0, 0.028, 0.005)))
    return join(lying(pad.solid(p.DARK_HIDE, 8)), *toes).scaled(size)


def _scute(width: float, length: float) -> Part:
    """A pointed shield of bone that faces +Z and hangs from the origin."""
    hull = Hull([(-length, width * 0.72, width * 0.8, 0), (0, width, width * 0.7, 0)], keel=0.25)
    point = contour((0, -length), (35, -length * 0.75), (72, -length * 0.5))
    top = contour((0, 0.03), (35, 0), (72, -length * 0.2))
    shell = hull.plate(arc(-72, 72, 4), point, top, [p.BONE, p.BONE, p.OLD_BONE], 3)
    return bordered(shell, p.OLD_BONE, [(0.012, -0.01), (0.008, -0.05)])


def _foreleg() -> Part:
    top, elbow, wrist = (RIG.rest(f"{bone}_fl") for bone in ("upper_leg", "lower_leg", "foot"))
    arm = tube([(0.17, 1.02, 0.2), top - Z * 0.04, elbow, elbow - (0, 0.05, 0.03)],
               [0.07, 0.18, 0.165, 0.11, 0.085, 0.04], p.HIDE, 8, 8, 0.82)  # fmt: skip
    forearm = tube([elbow + Y * 0.04, (elbow + wrist) / 2, wrist - Y * 0.04],
                   [0.07, 0.115, 0.092, 0.07, 0.08],
                   [p.HIDE] * 2 + [p.DARK_HIDE] * 2, 8, 5)  # fmt: skip
    shoulder = join(
        _scute(0.15, 0.2).moved((0.26, 0.97, 0.25), yaw=72, pitch=-30),
        _scute(0.14, 0.19).moved((0.31, 0.87, 0.25), yaw=74, pitch=-16),
        _scute(0.115, 0.18).moved((0.345, 0.76, 0.23), yaw=76, pitch=-8),
        spike((0.38, 0.92, 0.27), (0.62, 1.06, 0.14), 0.058, p.BONE, (0.03, -0.03, 0.02)),
    )
    bracer = join(
        _scute(0.1, 0.17).moved(elbow + np.array([0.005, -0.04, 0.05]), yaw=16, pitch=-40),
        _scute(0.085, 0.16).moved(elbow + np.array([0, -0.15, 0.11]), yaw=12, pitch=-38),
        spike(elbow, elbow + np.array([0.08, 0.15, -0.2]), 0.055, p.BONE, (0, -0.025, 0)),
        *(
            quill(elbow + np.array([0.05, -y, y * 0.5]), (0.7, 0.7, -0.7), 0.24 - y / 3)
            for y in (0.09, 0.18)
        ),
    )
    return join(
        RIG.bind(arm, "shoulder_fl", "upper_leg_fl"),
        RIG.bind(shoulder, "shoulder_fl", "upper_leg_fl", blend=0.25),
        RIG.bind(join(forearm, bracer), "lower_leg_fl"),
        RIG.fix(_paw(1), "foot_fl"),
    )


def _hind_leg() -> Part:
    bones = ("upper_leg_bl", "lower_leg_bl", "hock_bl", "foot_bl")
    hip, knee, hock, ankle = (RIG.rest(bone) for bone in bones)
    haunch = [hip + np.array([-0.05, 0.13, -0.06]), hip + np.array([0.02, -0.08, 0.03])]
    thigh = join(
        tube([*haunch, knee - Y * 0.05], [0.06, 0.175, 0.16, 0.11, 0.05], p.HIDE, 8, 7, 0.7),
        _scute(0.115, 0.17).moved(hip + np.array([0.035, 0.07, 0.01]), yaw=88, pitch=-24),
        _scute(0.1, 0.17).moved(hip + np.array([0.07, -0.04, 0.04]), yaw=88, pitch=-8),
    )  # fmt: skip
    shank = tube([knee, (knee + hock) / 2 + Y * 0.015, hock], [0.075, 0.085, 0.048], p.HIDE, 7, 4)
    cannon = join(
        tube([hock + Y * 0.04, hock - Y * 0.03, ankle - Y * 0.03], [0.03, 0.06, 0.048, 0.06],
             p.DARK_HIDE, 7, 4),
        spike(hock, hock + np.array([0, 0.09, -0.15]), 0.04, p.BONE),
    )  # fmt: skip
    parts = (thigh, shank, cannon, _paw(0.77).moved(ankle))
    return join(*(RIG.bind(part, bone) for part, bone in zip(parts, bones, strict=True)))


def _tail() -> Part:
    path = [(0, 0.82, -0.64), (0, 0.8, -1.0), (0, 0.8, -1.38)]
    knuckles = [
        spike((0, 0.81, z), (0, 0.81 + size * 3, z - 0.1), size, p.BONE)
        for z, size in ((-0.78, 0.05), (-0.92, 0.044), (-1.06, 0.038))
    ]
    tuft = [
        quill(np.array([0, 0.8, z]), way, length, (0, 0, -0.1))
        for z, way, length in (
            (-1.28, (0, 0.02, -1), 0.38), (-1.2, (0, 0.7, -1), 0.3), (-1.2, (0.6, -0.2, -1), 0.28),
            (-1.2, (-0.6, -0.2, -1), 0.28),
        )
    ]  # fmt: skip
    whole = join(tube(path, [0.08, 0.048, 0.03], p.HIDE, 6, 8), *knuckles, *tuft)
    return RIG.bind(whole, "hips", "tail_1", "tail_2", "tail_3", blend=0.08)
