"""The hound's skull and jaw, each modelled about its joint."""

import numpy as np

from ...characters.modelling.hull import Hull, arc, contour
from ...characters.modelling.part import Part, join
from ...characters.modelling.shapes import chamfered, spike, tube
from ...characters.space import Y
from . import paint as p
from .shapes import lying, on
from .skeleton import RIG

SKULL = Hull(
    [
        (-0.1, 0.1, 0.09, 0.02),
        (-0.01, 0.18, 0.135, 0.03),
        (0.11, 0.2, 0.13, 0.035),
        (0.21, 0.15, 0.1, 0.015),
        (0.3, 0.108, 0.07, -0.005),
        (0.43, 0.108, 0.066, -0.01),
        (0.5, 0.07, 0.045, -0.02),
    ],
    squareness=2.7,
    keel=0.14,
)
JAW = Hull(
    [
        (-0.06, 0.13, 0.06, -0.02),
        (0.06, 0.165, 0.075, -0.04),
        (0.22, 0.105, 0.042, -0.03),
        (0.38, 0.1, 0.046, -0.035),
        (0.45, 0.06, 0.028, -0.025),
    ],
    squareness=2.8,
)


def build() -> Part:
    return join(RIG.fix(_skull(), "head"), RIG.fix(_jaw(), "jaw"))


def _skull() -> Part:
    socket = [on(SKULL, *at, -0.012) for at in ((32, 0.275), (54, 0.195), (72, 0.09))]
    eye = [on(SKULL, *at, 0.032) for at in ((40, 0.245), (53, 0.195), (64, 0.135))]
    brow = [on(SKULL, 12, 0.29), on(SKULL, 34, 0.19, 0.025), on(SKULL, 54, 0.08, 0.035)]
    brow.append(np.array([0.24, 0.15, -0.02]))
    horn = [(0.12, 0.11, 0.05), (0.23, 0.18, -0.04), (0.29, 0.27, -0.16), (0.26, 0.39, -0.27)]
    cheek = [on(SKULL, 96, 0.29, -0.01), on(SKULL, 96, 0.14, 0.02), on(SKULL, 100, -0.01, 0.15)]
    teeth = [
        spike(on(SKULL, 128, z, -0.012), on(SKULL, 124, z) - Y * length, radius, p.IVORY)
        for z, length, radius in (
            (0.24, 0.06, 0.022), (0.31, 0.075, 0.023), (0.41, 0.19, 0.034), (0.485, 0.06, 0.017),
        )
    ]  # fmt: skip
    side = join(
        tube(socket, [0.022, 0.062, 0.034], p.HOLLOW, 6, 5),
        tube(eye, [0.003, 0.022, 0.006], p.FIRE, 5),
        tube(brow, [0.012, 0.036, 0.038, 0.002], p.BONE, 5, 6),
        tube(horn, [0.06, 0.056, 0.036, 0.002], [p.BONE] * 3 + [p.OLD_BONE] * 3, 6, 7, side=Y),
        tube(cheek, [0.012, 0.045, 0.002], p.BONE, 5, 5),
        tube(
            [on(SKULL, 24, 0.43, -0.008), on(SKULL, 30, 0.5, -0.012)], [0.012, 0.024], p.HOLLOW, 4
        ),
        tube(
            [on(SKULL, 112, z, -0.004) for z in (0.2, 0.3, 0.43, 0.495)], [0.02, 0.017], p.BLOOD, 4
        ),
        *teeth,
    )
    plates = [
        chamfered(SKULL.plate(arc(-24, 24, 2), z, contour((0, z + 0.1), (24, z + 0.06)), p.BONE,
                              1, 0.016), p.OLD_BONE)
        for z in (-0.04, 0.06)
    ]  # fmt: skip
    palate = SKULL.plate(arc(140, 220, 2), 0.05, 0.44, p.THROAT, 4, 0.004)
    return join(
        lying(join(SKULL.solid([p.OLD_BONE] + [p.BONE] * 5, 12), palate, *plates)),
        side.paired(),
        spike(on(SKULL, 0, 0.37, -0.02), (0, 0.15, 0.36), 0.034, p.BONE, (0, 0, 0.015)),
    )


def _jaw() -> Part:
    teeth = [
        spike(on(JAW, 58, z, -0.012), on(JAW, 62, z, flare) + Y * length, radius, p.IVORY)
        for z, length, radius, flare in (
            (0.2, 0.04, 0.017, 0), (0.26, 0.05, 0.018, 0), (0.34, 0.12, 0.027, 0.04),
            (0.43, 0.05, 0.015, 0),
        )
    ]  # fmt: skip
    barbs = [
        spike(on(JAW, 135, z, -0.02), on(JAW, 135, z, 0.07) - (0, 0, 0.1), 0.03, p.BONE)
        for z in (0.08, 0.2)
    ]
    floor = JAW.plate(arc(-50, 50, 2), -0.04, 0.41, p.THROAT, 5, 0.005)
    path = [on(JAW, 0, z, lift) for z, lift in ((-0.03, 0), (0.14, 0.004), (0.33, 0.016))]
    tongue = tube(path, [0.045, 0.026, 0.02, 0.002], p.FIRE, 4, 5, width=2.2)
    return join(
        lying(join(JAW.solid(p.DARK_HIDE, 8), floor)), tongue, join(*teeth, *barbs).paired()
    )
