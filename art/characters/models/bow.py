"""The bow: limbs along Z, shooting along -Y. Its string and arrow are in the archer's mesh."""

import numpy as np

from ..modelling import paint as p
from ..modelling.hull import ball
from ..modelling.part import Part, join
from ..modelling.shapes import facets, spike, tube
from ..skeleton import ARROW_REST, JOINTS, REST
from ..space import Array, Z, turn
from .weapons import Weapon, edge

_NOCK = (-0.03, 0.22, 0.68)
_ARROW = 1.02


def build() -> Weapon:
    limb = _limb()
    grip = tube([Z * -0.1, Z * 0.1], [0.028, 0.033] * 2 + [0.028], p.PINE, rings=5)
    shape = join(limb, limb.moved(yaw=180).mirrored(), grip)
    markers = {"muzzle": (ARROW_REST[0], -0.12, ARROW_REST[2]), **edge(-_NOCK[2], _NOCK[2])}
    return Weapon(shape, markers, turns={"muzzle": turn(pitch=90)})


def _limb() -> Part:
    recurve = [
        (0, 0, 0.08),
        (0, -0.04, 0.22),
        (-0.01, 0.03, 0.42),
        (-0.02, 0.17, 0.58),
        _NOCK,
        (-0.03, 0.15, 0.8),
    ]
    paints = [p.BONE] + [p.DARK_OAK] * 2 + [p.WALNUT] * 3 + [p.LEAF] + [p.BONE] * 4
    return join(
        tube(recurve, [0.036, 0.044, 0.036, 0.028, 0.022, 0.003], paints, 6, 12, width=0.75),
        spike((0, -0.03, 0.16), (0, -0.19, 0.24), 0.032, p.BONE, (0, -0.015, -0.02)),
        spike((0, -0.02, 0.3), (0, -0.11, 0.43), 0.026, p.BONE, (0, -0.015, -0.01)),
        ball(0.04, p.WISP, 6).moved((0, -0.04, 0.21)),
    )


def string() -> Part:
    """Its ends stay with the bow and its middle goes with the `bowstring` joint."""
    middle, drawn = JOINTS["bowstring"].local.position, REST["bowstring"].position

    def weighting(points: Array) -> dict[str, Array]:
        pulled = np.linalg.norm(points - drawn, axis=1) < 0.05
        return {"bowstring": pulled, "grip_l": ~pulled}

    halves = [
        tube([middle, np.array(_NOCK) * (1, 1, way)], [0.006] * 2, p.WISP, 3) for way in (1, -1)
    ]
    return join(*halves).placed_at("grip_l").weighted(weighting)


def fletching() -> Part:
    """The tail of an arrow that points along +Z."""
    outline = np.array([(0, 0.008, 0.03), (0, 0.046, 0), (0, 0.04, 0.11), (0, 0.008, 0.18)])
    vane = facets(outline, np.array([0.003, 0.02, 0.08]), p.LEAF)
    return join(
        tube([Z * 0, Z * 0.3], [0.01] * 2, p.BONE, 4),
        *(vane.moved(roll=roll) for roll in (0, 120, 240)),
    )


def arrow() -> Part:
    return join(
        fletching(),
        tube([Z * 0.3, Z * 0.88], [0.01] * 2, p.BONE, 4),
        tube([Z * 0.86, Z * _ARROW], [0.008, 0.034, 0.02, 0.001], p.WISP, 4, 4),
    )
