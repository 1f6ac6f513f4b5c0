"""The furnace on the left forearm, which feeds the hand that casts, and can be broken off."""

from dataclasses import replace

import numpy as np

from ...characters.modelling.hull import Hull, arc
from ...characters.modelling.part import Part, join
from ...characters.space import Y
from . import paint as p
from .masonry import bar, coursed, hoop, stud

_KILN = Hull([(-1.2, 0.6, 0.62, 0), (-0.7, 0.66, 0.68, 0), (-0.1, 0.54, 0.56, 0)], 2.4)


def build() -> Part:
    """About the joint `forearm_l`."""
    random = np.random.default_rng(7)
    door = [(0, 0.25), (-0.17, 0.13), (-0.17, -0.2), (0.17, -0.2), (0.17, 0.13)]
    frame = [(x * 1.45, y * 1.25) for x, y in door]
    doors = []
    for bearing in arc(45, 315, 3):
        doors += [
            _KILN.emblem(frame, bearing, -0.62, p.BRIGHT_BRONZE, 0.1, relief=0.03),
            _KILN.emblem(door, bearing, -0.62, p.CORE, 0.125, relief=0.03),
            *(
                bar(_KILN.point(a, -0.86, 0.16), _KILN.point(a, -0.4, 0.16), 0.03, p.MORTAR)
                for a in (bearing - 5, bearing + 5)
            ),
        ]
    spikes = [
        stud(_KILN.point(a, -0.24, 0.04), _KILN.point(a, -0.24, 0.36) + Y * 0.3, 0.13, p.BRONZE)
        for a in (30, 70, 110, 150)
    ]
    return join(
        coursed(_KILN, [-1.0, -0.66, -0.3], 8, random, lambda _: 0.7),
        hoop(_KILN, -1.17, -0.95, p.BRONZE, studs=6, out=0.12),
        hoop(_KILN, -0.31, -0.14, p.BRONZE, out=0.11),
        *doors,
        *spikes,
    )


def outer_half(whole: Part) -> Part:
    kept = [
        index for index, face in enumerate(whole.faces) if whole.points[list(face), 0].mean() > 0
    ]
    return replace(
        whole,
        faces=[whole.faces[index] for index in kept],
        paints=[whole.paints[index] for index in kept],
    )
