"""The familiar: a flame with a face and a moth's wings."""

import numpy as np

from art.effects.brush import SIDE, Layer, blend, blurred, dabs, painted, stroke, union
from art.effects.canvas import flipbook, grid
from art.places.mesh import Array

_BEAT_CELLS = 9


def _wings(lift: float) -> list[Layer]:
    def wing(rise: float, length: float, width: float) -> Array:
        def at(share: float, bend: float, radius: float) -> tuple[float, float, float]:
            angle = rise + bend
            return (
                0.16 + np.cos(angle) * length * share,
                np.sin(angle) * length * share - 0.1,
                radius,
            )

        right = stroke(at(0, 0, 0.02), at(0.65, -0.3, width), at(1, 0.12 - lift * 0.3, 0.004))
        return union(right, right[:, ::-1])

    x, y = grid(SIDE)
    layers: list[Layer] = []
    for rise, length, width in ((-0.55, 0.55, 0.15), (0.05, 0.7, 0.18), (0.65, 0.82, 0.24)):
        angle = rise + lift * 0.42
        layers += [
            (wing(angle, length, width), blend((0, 80, 105), (0, 190, 165), np.hypot(x, y) * 1.4)),
            (wing(angle, length * 0.92, width * 0.3), (130, 255, 225)),
        ]
    return layers


def pose(beat: float) -> list[Layer]:
    """`beat` is how far its wings are through a beat, in radians."""
    sway, bob = np.sin(beat + 1) * 0.1, -np.sin(beat) * 0.03
    head = bob - 0.08
    ear = stroke((0.14, head + 0.1, 0.15), (0.3, head + 0.28, 0.07), (0.27, head + 0.5, 0.004))
    body = union(
        stroke((0, head, 0.31), (-sway, 0.3, 0.1), (sway * 2, 0.45, 0.07), (-sway, 0.74, 0.004)),
        stroke((0, head, 0.28), (sway, -0.5, 0.12), (-0.25, -0.7, 0.06), (0.1 + sway, -0.9, 0.004)),
        ear,
        ear[:, ::-1],
    )
    eye = stroke((0.115, head - 0.04, 0.058), (0.13, head + 0.03, 0.066))
    glints = dabs([(0.11, head + 0.045, 0.022), (-0.15, head + 0.045, 0.022)])
    return [
        *_wings(np.sin(beat)),
        (body, blend((0, 175, 165), (205, 255, 240), blurred(body, 0.08) * 2.3 - 1.1)),
        (union(eye, eye[:, ::-1]), (0, 18, 34)),
        (glints, (255, 255, 255)),
    ]


def beating() -> Array:
    """A flipbook of one wing beat."""
    beats = np.arange(_BEAT_CELLS) * 2 * np.pi / _BEAT_CELLS
    # The faint first layer gives clear pixels a colour, so that filtering leaves no dark fringe.
    air: Layer = (np.full((SIDE, SIDE), 1e-4), (0, 175, 165))
    return flipbook([painted([air, *pose(beat)], 128) for beat in beats], 3)
