"""The HUD's skill icons: bold emblems with a dark outline."""

import numpy as np
from scipy.ndimage import distance_transform_edt

from art.effects.brush import (
    SIDE,
    Layer,
    Spot,
    blend,
    dabs,
    painted,
    polygon,
    stroke,
    union,
)
from art.effects.canvas import grid
from art.effects.familiar import pose
from art.places.mesh import Array

_X, _Y = grid(SIDE)
INK = (20, 14, 30)
RED, ORANGE, GOLD, CREAM = (205, 40, 20), (255, 125, 20), (255, 205, 60), (255, 250, 220)
DEEP, BLUE, PALE, WHITE = (30, 85, 205), (70, 165, 250), (170, 228, 255), (245, 252, 255)


def emblem(layers: list[Layer]) -> Array:
    outside = distance_transform_edt(union(*(shape for shape, _ in layers)) < 0.5)
    outline = (outside < SIDE * 0.026) * 1.0
    return painted([(outline, INK), *layers], 96)


def turned(angle: float, centre: Spot, *corners: Spot) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return polygon(
        *((centre[0] + x * cos - y * sin, centre[1] + x * sin + y * cos) for x, y in corners)
    )


def star(centre: Spot, reach: float, waist: float, points: int) -> Array:
    turns = np.arange(points * 2) * np.pi / points
    radii = np.resize([reach, waist, reach * 0.68, waist], points * 2)
    return turned(0, centre, *zip(np.sin(turns) * radii, np.cos(turns) * radii, strict=True))


def fireball() -> Array:
    def flame(size: float) -> Array:
        tongues = (
            ((0.1, 0.15), (-0.45, 0.3), (-0.78, 0.82)),
            ((0.62, 0.35), (-0.05, 0.4), (-0.05, 0.86)),
            ((-0.4, -0.55), (-0.4, 0.05), (-0.86, 0.1)),
        )
        shapes = [dabs([(0.26, -0.28, 0.55 * size)])]
        for tongue in tongues:
            first, second, tip = (np.array(tongue) - (0.26, -0.28)) * size + (0.26, -0.28)
            shapes.append(
                stroke(
                    (0.26, -0.28, 0.5 * size),
                    (first[0], first[1], 0.22 * size),
                    (second[0], second[1], 0.14 * size),
                    (tip[0], tip[1], 0.004),
                )
            )
        return union(*shapes)

    along = (_X - _Y + 1.2) / 2
    return emblem(
        [
            (flame(1), blend(RED, (255, 85, 15), along)),
            (flame(0.8), blend(ORANGE, (255, 160, 30), along)),
            (flame(0.58), GOLD),
            (dabs([(0.29, -0.31, 0.22)]), CREAM),
        ],
    )


def shards() -> Array:
    layers: list[Layer] = []
    for angle, centre, size in (
        (1.2, (-0.47, 0.2), 0.66),
        (0.37, (0.2, -0.47), 0.66),
        (0.785, (0.07, 0.07), 1.06),
    ):
        tip, tail, ridge = (size, 0), (-size, 0), (-0.25 * size, 0)
        left, right = (-0.4 * size, 0.24 * size), (-0.4 * size, -0.24 * size)
        for corners, colour in (
            ((tip, left, ridge), WHITE),
            ((tip, right, ridge), BLUE),
            ((tail, left, ridge), PALE),
            ((tail, right, ridge), DEEP),
        ):
            layers.append((turned(angle, centre, *corners), colour))
    return emblem(layers)


def meteor() -> Array:
    def tail(width: float) -> Array:
        return union(
            stroke((-0.27, -0.28, 0.56 * width), (0.2 + 0.62 * width, 0.2 + 0.62 * width, 0.004)),
            stroke((-0.45, -0.08, 0.3 * width), (0.22 * width, 0.85 * width, 0.004)),
            stroke((-0.08, -0.45, 0.3 * width), (0.85 * width, 0.22 * width, 0.004)),
        )

    turns = np.arange(9) * 2 * np.pi / 9
    radii = np.array([0.5, 0.56, 0.47, 0.55, 0.5, 0.57, 0.52, 0.56, 0.48])
    rock = turned(0, (-0.3, -0.3), *zip(np.cos(turns) * radii, np.sin(turns) * radii, strict=True))
    shade = rock * (1 - np.roll(rock, (-22, 16), axis=(0, 1)))
    pits = dabs(
        [(-0.14, -0.17, 0.17), (-0.52, -0.06, 0.07), (-0.47, -0.36, 0.1), (-0.22, -0.52, 0.055)]
    )
    return emblem(
        [
            (tail(1), blend((255, 85, 15), RED, (_X + _Y + 0.2) / 1.2)),
            (tail(0.8), blend(GOLD, ORANGE, (_X + _Y) / 0.9)),
            (rock, blend((70, 44, 50), (150, 105, 92), (_Y + 0.7) / 0.9)),
            (shade, ORANGE),
            (np.roll(pits, 5, axis=0), ORANGE),
            (pits, (44, 26, 36)),
        ]
    )


def ray() -> Array:
    def beam(width: float) -> Array:
        return union(
            stroke((-0.7, -0.7, 0.13 * width), (0.26, 0.26, 0.24 * width)),
            star((0.26, 0.26), 0.25 + 0.42 * width, 0.32 * width, 8),
        )

    hoop = np.hypot((_X + _Y + 0.8) / 0.2, (_X - _Y) / 0.56)
    return emblem(
        [
            (((hoop < 1) & (hoop > 0.7)) * 1.0, GOLD),
            (beam(1), (240, 145, 20)),
            (beam(0.75), GOLD),
            (beam(0.42), CREAM),
        ],
    )


def drain() -> Array:
    drop = stroke((0, -0.2, 0.46), (0, 0.3, 0.15), (0.04, 0.84, 0.004))
    coil = stroke((0.42, 0.6, 0.004), (1.05, 0.1, 0.13), (0.8, -0.7, 0.12), (0.2, -0.83, 0.004))
    shine = stroke((-0.2, 0.08, 0.01), (-0.36, -0.15, 0.1), (-0.22, -0.42, 0.01))
    return emblem(
        [
            (union(coil, coil[:, ::-1]), blend((170, 15, 55), (255, 130, 130), _Y + 0.6)),
            (drop, blend((125, 5, 35), (255, 50, 70), (_Y - _X + 0.8) / 1.1)),
            (shine, (255, 225, 220)),
        ],
    )


def frost() -> Array:
    layers: list[Layer] = []
    for arm in range(6):
        angle = (arm + 0.5) * np.pi / 3
        for side, colour in ((1, WHITE), (-1, BLUE)):
            spine = ((0, 0), (0.1, 0.06), (0.68, 0.09), (0.9, 0))
            barb = ((0.34, 0), (0.52, 0.29), (0.68, 0.31), (0.52, 0))
            for corners, paint in ((barb, PALE), (spine, colour)):
                layers.append((turned(angle, (0, 0), *((x, y * side) for x, y in corners)), paint))
    heart = [(dabs([(0, 0, 0.22)]), DEEP), (dabs([(0, 0, 0.13)]), WHITE)]
    return emblem([*layers, *heart])


def familiar() -> Array:
    return emblem(pose(0.5))


ICONS = {paint.__name__: paint for paint in (fireball, shards, meteor, ray, drain, frost, familiar)}
