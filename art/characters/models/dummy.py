"""The training dummy: jointed timber, a straw-stuffed sack with a target on it, and a pail."""

import numpy as np

from ..modelling import paint as p
from ..modelling import weights
from ..modelling.hull import Hull, arc, ball
from ..modelling.part import Part, join
from ..modelling.shapes import block, chamfered, sheet, spike, tube
from ..skeleton import REST
from ..space import X, Y
from . import limbs

SACK = Hull(
    [
        (0.9, 0.17, 0.13, 0),
        (1.0, 0.16, 0.125, 0),
        (1.1, 0.215, 0.17, 0),
        (1.26, 0.255, 0.195, 0),
        (1.41, 0.235, 0.165, 0),
        (1.49, 0.07, 0.07, 0),
    ],
    squareness=2.5,
)
HEAD = Hull(
    [
        (-0.04, 0.06, 0.06, 0),
        (0.01, 0.125, 0.125, 0.005),
        (0.09, 0.152, 0.15, 0.005),
        (0.18, 0.142, 0.14, 0),
        (0.25, 0.08, 0.08, 0),
    ]
)


def build() -> Part:
    random = np.random.default_rng(3)
    return join(_head(random), _trunk(random), _arm(random).paired(), _leg(random).paired())


def _coil(y: float, radius: float, turns: int = 1, depth: float = 1) -> Part:
    """Rope wound about the Y axis, upwards from `y`."""
    steps = range(2 * turns + 1)
    sizes = [radius + 0.017 * (step % 2) for step in steps]
    rings = [(y + 0.015 * step, sizes[step], sizes[step] * depth, 0) for step in steps]
    return Hull(rings).solid(p.ROPE, 10, capped=False)


def _straw(
    random: np.random.Generator, y: float, radius: float, flare: float, drop: float, count: int
) -> Part:
    """A ruff of stalks that start on a ring and splay outwards."""
    stalks = []
    for index, bearing in enumerate(np.radians(arc(0, 360, count)[:-1])):
        out = np.array([np.sin(bearing), 0, np.cos(bearing) * 0.85])
        root = out * radius + Y * y
        tip = (
            root + (out * flare - Y * drop) * random.uniform(0.7, 1.2) + random.normal(0, 0.012, 3)
        )
        middle = (root + tip) / 2 + out * flare * 0.15
        width = 4.4 * radius / count
        paint = p.STRAW if index % 3 else p.OLD_STRAW
        stalks.append(
            tube([root, middle, tip], [width, width, 0.003], paint, 3, side=np.cross(out, Y))
        )
    return join(*stalks)


def _timber(length: float, top: float, bottom: float) -> Part:
    """A rough-hewn billet that hangs down from the origin."""
    levels = [(-length, bottom * 0.7), (0.02 - length, bottom), (-0.05, top), (-0.03, top * 0.7)]
    return Hull([(y, r, r, 0) for y, r in levels], 3).solid([p.PALE_OAK, p.OAK, p.PALE_OAK], 8)


def _hinge(radius: float) -> Part:
    peg = tube([X * -radius * 1.2, X * radius * 1.2], [0.02, 0.02], p.PALE_OAK, side=Y)
    return join(ball(radius, p.DARK_OAK).moved(roll=90), peg)


def _target(bearing: float) -> Part:
    radii = [0.185, 0.148, 0.11, 0.075, 0.04, 0.001]
    angles = np.radians(arc(0, 360, 16)[:-1])
    grid = [
        [SACK.point(bearing + 270 * r * np.cos(a), 1.245 + r * np.sin(a), 0.009) for a in angles]
        for r in radii
    ]
    return sheet(np.array(grid), [p.CRIMSON, p.WHITEWASH] * 2 + [p.CRIMSON], wrap=True)


def _head(random: np.random.Generator) -> Part:
    def stitch(*ends: tuple[float, float]) -> Part:
        return tube(
            [HEAD.point(*end, 0.003) for end in ends], [0.009] * 2, p.SHADOW, 4, side=X + Y * 0.3
        )

    eye = join(stitch((14, 0.075), (38, 0.13)), stitch((14, 0.13), (38, 0.075)))
    teeth = [stitch((a, 0.012 + abs(a) / 2500), (a, 0.044 + abs(a) / 2500)) for a in (-22, 0, 22)]
    pail = Hull([(0, 0.168, 0.168, 0), (0.17, 0.13, 0.13, 0)])
    staves = [
        pail.plate(arc(a + 1, a + 35, 1), 0, 0.17, p.OAK if a % 72 else p.PALE_OAK, 1)
        for a in range(0, 360, 36)
    ]
    hoops = [
        chamfered(pail.plate(arc(0, 360, 10), y, y + 0.02, p.IRON, 1, 0.008), p.IRON, 0.006)
        for y in (0.02, 0.125)
    ]
    hat = join(*staves, *hoops, pail.solid(p.DARK_OAK).scaled(0.96))
    return join(
        HEAD.solid(p.SACKING, 12),
        eye.paired(),
        *teeth,
        stitch((-34, 0.045), (0, 0.027), (34, 0.045)),
        _coil(-0.06, 0.075, 2),
        join(hat, _straw(random, 0.02, 0.13, 0.085, 0.045, 14)).moved(
            (0.012, 0.185, -0.02), 0, -12, -10
        ),
    ).fixed_to("head")


def _trunk(random: np.random.Generator) -> Part:
    body = join(
        SACK.solid(p.SACKING, 16),
        _target(0),
        _target(180),
        _coil(0.96, 0.178, 3, depth=0.8),
        _straw(random, 1.49, 0.07, 0.13, 0.01, 10),
    )
    skirt = join(
        _straw(random, 0.97, 0.15, 0.12, 0.3, 20), _straw(random, 0.97, 0.165, 0.11, 0.16, 17)
    )
    return join(body.weighted(weights.trunk), skirt.weighted(weights.skirt(0.7, parting=0.08)))


def _arm(random: np.random.Generator) -> Part:
    dome = limbs.pauldron_hull(0.135)
    planks = [
        chamfered(dome.plate(arc(a + 4, a + 56, 2), 0, 0.09, paint), p.DARK_OAK, 0.008)
        for a, paint in zip(range(0, 360, 60), [p.OAK, p.PALE_OAK] * 3, strict=True)
    ]
    boss = ball(0.07, p.IRON).scaled((1, 0.45, 1)).moved(Y * 0.092)
    upper = join(
        ball(0.085, p.DARK_OAK), _timber(0.25, 0.064, 0.056), _hinge(0.062).moved(Y * -0.28)
    )
    lower = join(
        _timber(0.25, 0.056, 0.068),
        _coil(-0.2, 0.068, 3),
        _straw(random, -0.19, 0.055, 0.05, 0.08, 8),
    )
    mitt = join(
        block((0.12, 0.14, 0.15), 0.032, p.OAK).moved(Y * 0.005),
        block((0.05, 0.09, 0.05), 0.014, p.PALE_OAK).moved((-0.05, 0.01, 0.065)),
    )
    return join(
        limbs.on_shoulder(join(*planks, boss)),
        upper.fixed_to("upper_arm_l"),
        lower.fixed_to("forearm_l"),
        join(mitt.placed_at("grip_l"), ball(0.05, p.DARK_OAK, 6).placed_at("hand_l")).following(
            hand_l=1
        ),
    )


def _leg(random: np.random.Generator) -> Part:
    shin = join(
        _hinge(0.078),
        _timber(0.35, 0.072, 0.084),
        _coil(-0.25, 0.086, 3),
        _straw(random, -0.17, 0.07, 0.045, -0.08, 9),
    )
    heel = join(
        block((0.16, 0.11, 0.23), 0.024, p.OAK).moved((0, 0.055, 0.02)),
        ball(0.062, p.DARK_OAK, 6).moved(Y * 0.12),
        spike((0, 0.1, 0.09), (0, 0.135, 0.1), 0.016, p.IRON),
    )
    toe = block((0.165, 0.085, 0.12), 0.024, p.PALE_OAK).moved((0, 0.043, 0.19))
    clog = join(heel.following(foot_l=1), toe.following(toe_l=1))
    return join(
        _timber(0.36, 0.09, 0.07).fixed_to("thigh_l"),
        shin.fixed_to("shin_l"),
        clog.moved(REST["foot_l"].position * X),
    )
