"""a to z and ß, tall and open so that they stay apart at a few pixels high."""

from shapely import Polygon

from art.lettering.capitals import ess, kick, zed
from art.lettering.pen import Drawings, E, N, Pen, S, Shape, W, mirrored, moved, turned

X_HEIGHT = 530
_ASCENDER = 750
_DESCENDER = -210


def lower_case(pen: Pen) -> Drawings:
    return _arched(pen) | _round(pen) | _upright(pen) | _diagonal(pen) | _sharp_s(pen)


def _arch(pen: Pen, width: float) -> list[Shape]:
    crown = pen.levels(X_HEIGHT)[3]
    shoulder = pen.curve(
        (18, 345, 72),
        (width * 0.57, crown, E),
        (width, 335, S),
        (width, 290, S),
        joined="a",
        weights=(0.3, 0.15, 1, 1),
    )
    return [shoulder, pen.stem(width, 0, 300)]


def _arched(pen: Pen) -> Drawings:
    crown = pen.levels(X_HEIGHT)[3]
    short = pen.stem(0, 0, X_HEIGHT)
    flag = pen.curve((18, 325, 76), (205, crown - 4, E), (268, crown - 11, 348), joined="a")
    return {
        "h": [pen.stem(0, 0, _ASCENDER), *_arch(pen, 335)],
        "m": [short, *_arch(pen, 300), *moved(_arch(pen, 300), 300 * pen.stretch)],
        "n": [short, *_arch(pen, 335)],
        "r": [short, flag],
        "u": turned([short, *_arch(pen, 330)], X_HEIGHT / 2),
    }


def _round(pen: Pen) -> Drawings:
    _, _, base, crown = pen.levels(X_HEIGHT)
    middle = X_HEIGHT / 2
    bowl = pen.curve(
        (18, 360, 68), (200, crown, E), (372, 270, S), (195, base, W), (18, 160, 114), joined="ab"
    )
    ascending, descending = pen.stem(0, 0, _ASCENDER), pen.stem(0, _DESCENDER, X_HEIGHT)
    foot = _DESCENDER + base
    hook = pen.curve(
        (0, 100, S), (0, 15, S), (-195, foot, W), (-365, foot + 38, 156), weights=(1, 1, 0, 0)
    )
    hood = pen.curve(
        (25, crown - 42, 25), (175, crown, E), (312, 350, S), (312, 290, S), weights=(0, 0, 1, 1)
    )
    belly = pen.curve(
        (312, 292, W), (210, 290, 183), (0, 145, S), (120, base, E), (296, 150, 62), joined="ab"
    )
    eye = pen.curve(
        (362, 245, N),
        (362, 285, N),
        (192, crown, W),
        (0, middle, S),
        (215, base, E),
        (378, base + 38, 24),
        weights=(0.8, 0.8, 0, 1.1, 0, 0),
    )
    return {
        "a": [hood, belly, pen.stem(312, 0, 300)],
        "b": [ascending, bowl],
        "c": [
            pen.curve(
                (345, crown - 32, 158),
                (210, crown, W),
                (0, middle, S),
                (205, base, E),
                (352, base + 38, 25),
            )
        ],
        "d": mirrored([ascending, bowl]),
        "e": [eye, pen.bar(0, 362, 245 + pen.thin * 0.45, pen.thin * 0.9)],
        "g": [*mirrored([bowl]), pen.stem(0, 90, X_HEIGHT), hook],
        "o": [pen.oval(0, 200, base, crown)],
        "p": [descending, bowl],
        "q": mirrored([descending, bowl]),
        "s": [ess(pen, 285, X_HEIGHT)],
    }


def _upright(pen: Pen) -> Drawings:
    _, high, base, _ = pen.levels(X_HEIGHT)
    top, foot, dot = pen.levels(_ASCENDER)[3], _DESCENDER + base, pen.dot(0, 690)

    def hook(start: float, y: float, reach: float) -> Shape:
        """From a stem at height `start`, round to level at `y`."""
        way, back = (S, 1) if y < start else (N, -1)
        level = E if reach > 0 else W
        return pen.curve(
            (0, start, way),
            (0, y + back * min(abs(reach) * 0.75, 125), way),
            (reach * 0.66, y, level),
            (reach, y + back * abs(reach) * 0.06, level + back * (14 if reach > 0 else -14)),
            weights=(1, 1, 0, 0),
        )

    return {
        "f": [pen.stem(0, 0, 500), hook(490, top, 215), pen.bar(-115, 185, high)],
        "i": [pen.stem(0, 0, X_HEIGHT), dot],
        "j": [pen.stem(0, 90, X_HEIGHT), hook(100, foot, -150), dot],
        # The tail tells it from I and 1.
        "l": [pen.stem(0, 240, _ASCENDER), hook(250, base, 150)],
        "t": [pen.stem(0, 240, 670), hook(250, base, 195), pen.bar(-115, 185, high)],
    }


def _sharp_s(pen: Pen) -> Drawings:
    base, top = pen.levels(X_HEIGHT)[2], pen.levels(_ASCENDER)[3]
    bows = pen.curve(
        (0, 490, N),
        (0, 540, N),
        (170, top, E),
        (320, 590, S),
        (215, 405, S),
        (395, 160, S),
        (250, base, W),
        (135, base + 28, 158),
        weights=(1, 1, 0, 0.7, 0.6, 1, 0, 0),
    )
    return {"ß": [pen.stem(0, 0, 500), bows]}


def _diagonal(pen: Pen) -> Drawings:
    top, thick, light = X_HEIGHT, pen.thick * 0.96, pen.light
    foot = _DESCENDER + pen.levels(top)[2]
    left_of_arm = Polygon([(-50, top), (440, top), (228, -40), (-50, -40)])
    return {
        "k": [pen.stem(0, 0, _ASCENDER), *kick(pen, 345, top)],
        "v": [pen.zigzag([(0, top), (245, 0), (485, top)], thick, light)],
        "w": [
            pen.zigzag(
                [(0, top), (200, 0), (372, top), (545, 0), (740, top)],
                *(thick, light * 0.92, thick * 0.9, light),
            )
        ],
        "x": [pen.slant((8, top), (365, 0), thick), pen.slant((0, 0), (358, top), light)],
        "y": [
            pen.slant((48, top), (262, -40), thick) & left_of_arm,
            pen.slant((440, top), (243, 0), light),
            pen.curve(
                (254, 30, 249.6),
                (228, -40, 249.6),
                (85, foot, W),
                (30, foot + 8, 168),
                weights=(0.2, 0.2, 0, 0),
            ),
        ],
        "z": zed(pen, 380, top),
    }
