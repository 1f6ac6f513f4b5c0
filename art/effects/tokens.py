"""The icons of statuses, items and upgrades, in the style of the skills'."""

import numpy as np

from art.effects.brush import SIDE, Colour, Layer, blend, dabs, polygon, stroke, union
from art.effects.canvas import grid
from art.effects.icons import (
    BLUE,
    CREAM,
    DEEP,
    GOLD,
    INK,
    ORANGE,
    PALE,
    RED,
    WHITE,
    emblem,
    star,
    turned,
)
from art.places.mesh import Array

_X, _Y = grid(SIDE)
_BRASS, _WOOD = (190, 125, 35), (130, 80, 45)
_STEEL, _IRON, _SLATE = (215, 225, 240), (130, 145, 175), (70, 80, 110)
_WINE, _BLOOD, _BLUSH = (125, 5, 35), (240, 45, 60), (255, 225, 220)


def _box(left: float, bottom: float, right: float, top: float) -> Array:
    return polygon((left, bottom), (right, bottom), (right, top), (left, top))


def _disc(x: float, y: float, radius: float) -> Array:
    return dabs([(x, y, radius)])


def _shaded(shape: Array, light: Colour, dark: Colour, depth: int = 22) -> list[Layer]:
    """Lit from the upper left. Two flat tones pack far smaller than a gradient."""
    return [(shape, dark), (shape * np.roll(shape, (-depth, -depth), axis=(0, 1)), light)]


def _drop(x: float, y: float, size: float) -> list[Layer]:
    shape = stroke((x, y, size), (x, y + size, size / 3), (x, y + 2.2 * size, 0.004))
    shine = _disc(x - 0.38 * size, y + 0.15 * size, 0.2 * size)
    return [*_shaded(shape, _BLOOD, _WINE, round(50 * size)), (shine, _BLUSH)]


def _flames(x: float, y: float, size: float) -> list[Layer]:
    def flame(scale: float) -> Array:
        tongues = (
            ((0, 0, 0.5), (0.3, 0.55, 0.3), (-0.15, 0.8, 0.14), (0.08, 1.24, 0.004)),
            ((-0.14, 0, 0.38), (-0.55, 0.25, 0.2), (-0.5, 0.8, 0.004)),
            ((0.14, 0, 0.38), (0.55, 0.15, 0.2), (0.6, 0.62, 0.004)),
        )
        foot = (x, y - 0.3 * (size - scale), 0)
        return union(*(stroke(*(np.array(tongue) * scale + foot)) for tongue in tongues))

    tones = ((1, RED), (0.8, ORANGE), (0.55, GOLD), (0.28, CREAM))
    return [(flame(size * share), colour) for share, colour in tones]


def _sword(angle: float, x: float = 0, y: float = 0) -> list[Layer]:
    def part(*corners: tuple[float, float]) -> Array:
        return turned(angle, (x, y), *corners)

    return [
        (part((-0.98, -0.06), (-0.55, -0.06), (-0.55, 0.06), (-0.98, 0.06)), _WOOD),
        (part((-0.55, 0), (1.15, 0), (0.85, 0.14), (-0.55, 0.14)), _STEEL),
        (part((-0.55, 0), (1.15, 0), (0.85, -0.14), (-0.55, -0.14)), _IRON),
        (part((-0.64, -0.3), (-0.48, -0.34), (-0.48, 0.34), (-0.64, 0.3)), GOLD),
        (part((-1.12, 0), (-1, 0.12), (-0.88, 0), (-1, -0.12)), GOLD),
    ]


def _bottle(body: Array, level: float, neck: float) -> list[Layer]:
    glass = union(body, _box(-neck, 0, neck, 0.62))
    return [
        (_box(-0.8 * neck, 0.6, 0.8 * neck, 0.88), _WOOD),
        *_shaded(glass, PALE, _IRON),
        *_shaded(body * (level > _Y), _BLOOD, _WINE, 30),
        (_box(-neck - 0.08, 0.52, neck + 0.08, 0.68), GOLD),
        (stroke((-0.3, 0.06, 0.01), (-0.5, -0.15, 0.1), (-0.36, -0.46, 0.01)), _BLUSH),
    ]


def flask() -> Array:
    return emblem(_bottle(_disc(0, -0.26, 0.62), 0.05, 0.17))


def burn() -> Array:
    return emblem(_flames(0, -0.36, 1))


def chill() -> Array:
    layers: list[Layer] = []
    for x, width, tip in ((-0.52, 0.24, -0.35), (0.52, 0.24, -0.55), (0, 0.32, -0.92)):
        layers.append((polygon((x - width, 0.5), (x, 0.5), (x, tip)), PALE))
        layers.append((polygon((x + width, 0.5), (x, 0.5), (x, tip)), BLUE))
    cap = dabs([(-0.58, 0.52, 0.23), (-0.22, 0.56, 0.29), (0.2, 0.54, 0.27), (0.57, 0.52, 0.24)])
    return emblem([*layers, *_shaded(cap, WHITE, DEEP, 12)])


def bleed() -> Array:
    return emblem([*_drop(-0.28, -0.22, 0.5), *_drop(0.58, 0.26, 0.24), *_drop(0.52, -0.62, 0.22)])


def coin() -> Array:
    return emblem(
        [
            *_shaded(_disc(0, 0, 0.82), GOLD, _BRASS, 14),
            *_shaded(_disc(0, 0, 0.6), _BRASS, CREAM, 7),
            (star((0, 0), 0.48, 0.16, 4), CREAM),
        ]
    )


def key() -> Array:
    bow = _disc(-0.42, 0.42, 0.44) - _disc(-0.42, 0.42, 0.19)
    outline = ((0.3, 0.1), (1.62, 0.1), (1.62, -0.42), (1.44, -0.42), (1.44, -0.2), (1.32, -0.2))
    shaft = turned(
        -np.pi / 4, (-0.42, 0.42), *outline, (1.32, -0.42), (1.14, -0.42), (1.14, -0.1), (0.3, -0.1)
    )
    return emblem(_shaded(union(bow, shaft), GOLD, _BRASS, 9))


def ring() -> Array:
    return emblem(
        [
            *_shaded(_disc(0, -0.26, 0.62) - _disc(0, -0.26, 0.38), GOLD, _BRASS, 12),
            (polygon((-0.44, 0.58), (0.44, 0.58), (0, 0.12)), _WINE),
            (
                polygon(
                    (-0.44, 0.58),
                    (-0.24, 0.86),
                    (0.24, 0.86),
                    (0.44, 0.58),
                    (0.18, 0.58),
                    (0, 0.12),
                    (-0.18, 0.58),
                ),
                _BLOOD,
            ),
            (polygon((-0.44, 0.58), (-0.24, 0.86), (0, 0.86), (-0.18, 0.58)), _BLUSH),
        ]
    )


def whetstone() -> Array:
    stone = turned(
        np.pi / 4, (0.42, -0.36), (-0.46, -0.2), (0.46, -0.2), (0.36, 0.18), (-0.36, 0.18)
    )
    glint = star((-0.3, 0.48), 0.42, 0.09, 4)
    return emblem([*_shaded(stone, _IRON, _SLATE), *_sword(np.pi / 4), (glint, CREAM)])


def heart() -> Array:
    lobe = stroke((0.4, 0.32, 0.44), (0.4, -0.2, 0.28), (0, -0.82, 0.01))
    shape = union(lobe, lobe[:, ::-1], polygon((-0.5, 0.1), (0.5, 0.1), (0, -0.8)))
    shine = stroke((-0.34, 0.58, 0.01), (-0.66, 0.55, 0.1), (-0.62, 0.18, 0.01))
    return emblem([*_shaded(shape, _BLOOD, _WINE, 30), (shine, _BLUSH)])


def flagon() -> Array:
    handle = _disc(0.52, 0.16, 0.36) - _disc(0.52, 0.16, 0.22)
    body = union(_disc(0, -0.16, 0.6), stroke((-0.24, -0.4, 0.48), (0.24, -0.4, 0.48)))
    cross = union(_box(-0.04, -0.6, 0.14, -0.04), _box(-0.23, -0.41, 0.33, -0.23))
    handles = union(handle, handle[:, ::-1])
    return emblem([(handles, GOLD), *_bottle(body, 0.2, 0.24), (cross, CREAM)])


def parry() -> Array:
    spark = [(star((0, 0.06), 0.62, 0.16, 8), GOLD), (star((0, 0.06), 0.36, 0.11, 8), CREAM)]
    return emblem([*_sword(np.pi / 4), *_sword(3 * np.pi / 4), *spark])


def skull() -> Array:
    bone = union(_disc(0, 0.18, 0.7), _box(-0.38, -0.82, 0.38, 0))
    gaps = union(*(_box(x - 0.03, -0.84, x + 0.03, -0.56) for x in (-0.14, 0.14)))
    nose = polygon((0, -0.14), (0.11, -0.38), (-0.11, -0.38))
    return emblem(
        [
            *_shaded(bone, CREAM, (190, 170, 140)),
            (union(gaps, nose, dabs([(-0.29, 0.04, 0.21), (0.29, 0.04, 0.21)])), INK),
            (dabs([(-0.28, 0.03, 0.09), (0.28, 0.03, 0.09)]), BLUE),
        ]
    )


def brand() -> Array:
    return emblem([*_flames(0.08, -0.12, 0.82), *_sword(np.pi / 4)])


def barbs() -> Array:
    teeth = [
        (turned(np.pi / 4, (0, 0), (x, 0.1), (x - 0.08, 0.4), (x + 0.32, 0.1)), _STEEL)
        for x in (-0.25, 0.1, 0.45)
    ]
    return emblem([*teeth, *_sword(np.pi / 4), *_drop(0.52, -0.56, 0.28)])


def hourglass() -> Array:
    glass = (np.abs(_X) < 0.07 + 0.42 * np.sin(np.abs(_Y) * 2.3) ** 2) * (np.abs(_Y) < 0.7) * 1.0
    sand = (_Y > 0) * (_Y < 0.36) + (-0.28 - 0.6 * np.abs(_X) > _Y) + (np.abs(_X) < 0.03) * (_Y < 0)
    ends = union(_box(-0.62, 0.68, 0.62, 0.88), _box(-0.62, -0.88, 0.62, -0.68))
    return emblem(
        [*_shaded(glass, WHITE, PALE, 14), (glass * sand, BLUE), *_shaded(ends, GOLD, _BRASS, 10)]
    )


def aegis() -> Array:
    half = polygon((0, 0.88), (0.72, 0.64), (0.68, -0.1), (0.42, -0.58), (0, -0.9))
    field = polygon((0, 0.72), (0.58, 0.53), (0.54, -0.06), (0.31, -0.48), (0, -0.72))
    return emblem(
        [
            (half, _IRON),
            (half[:, ::-1], _STEEL),
            (union(field, field[:, ::-1]), blend(BLUE, DEEP, (_X > 0) * 1.0)),
            (star((0, 0.05), 0.5, 0.12, 8), WHITE),
        ]
    )


ICONS = {paint.__name__: paint for paint in (burn, chill, bleed, flask, coin, key, ring)} | {
    f"upgrades/{paint.__name__}": paint
    for paint in (whetstone, heart, flagon, parry, skull, brand, barbs, hourglass, aegis)
}
