"""Punctuation, brackets and symbols."""

from shapely import Polygon, affinity

from art.lettering.capitals import ess
from art.lettering.pen import CAP, Drawings, E, N, Pen, S, Shape, W, mirrored, moved, turned

_AXIS = 320
"""The height of dashes and of the signs of arithmetic."""
_LOW, _HIGH = -150, 770
TIMES, EN_DASH, APOSTROPHE = "\u00d7", "\u2013", "\u2019"


def signs(pen: Pen) -> Drawings:
    return _stops(pen) | _brackets(pen) | _arithmetic(pen) | _symbols(pen)


def _wedge(pen: Pen, low: float, high: float) -> Shape:
    foot, head = pen.thick * (0.16 if pen.flare else 0.36), pen.thick * 0.56
    return Polygon([(-foot, low), (foot, low), (head, high), (-head, high)])


def _stops(pen: Pen) -> Drawings:
    radius, crown = pen.dot_radius, pen.levels(CAP)[3]
    y = radius - 12
    stop, upper, tick = pen.dot(0, y), pen.dot(0, 450), _wedge(pen, 470, 740)
    tail = Polygon([(radius * 0.92, y - radius * 0.39), (-18, -150), (-68, -150), (-22, y)])
    if pen.flare:
        tail = Polygon([(radius, y), (-50, -165), (-10, y)])
    query = pen.curve(
        (-135, crown - 45, 28),
        (20, crown, E),
        (175, 535, S),
        (85, 395, 222),
        (0, 250, S),
        free="a",
        weights=(0, 0, 1, 0.5, 0),
    )
    comma = [stop, tail]
    apostrophe = moved(comma, 0, 740 - 2 * radius)
    return {
        ".": [stop],
        ",": comma,
        ":": [stop, upper],
        ";": [*comma, upper],
        "…": [pen.dot(x, y) for x in (0, 270, 540)],
        "·": [pen.dot(0, _AXIS)],
        "!": [stop, _wedge(pen, 225, CAP)],
        "?": [stop, query],
        "'": [tick],
        '"': [tick, *moved([tick], 175)],
        "`": [pen.slant((0, 770), (110, 610), pen.medium)],
        APOSTROPHE: apostrophe,
    }


def _brackets(pen: Pen) -> Drawings:
    middle, half = (_LOW + _HIGH) / 2, pen.thin / 2
    round_ = [
        pen.curve((170, _HIGH, 234), (0, middle, S), (170, _LOW, 306), weights=(-0.3, 0.8, -0.3))
    ]
    square = [
        pen.stem(0, _LOW, _HIGH, "", pen.medium),
        pen.bar(0, 185, _HIGH - half),
        pen.bar(0, 185, _LOW + half),
    ]
    upper = pen.curve(
        (245, _HIGH - half, W),
        (115, 620, S),
        (115, 440, S),
        (-10, middle, W),
        weights=(0, 0.5, 0.5, 0),
    )
    curly = [upper, affinity.scale(upper, 1, -1, origin=(0, middle))]
    slash = [pen.slant((0, -90), (300, 750), pen.light)]
    angle = [pen.line((420, _AXIS + 205), (0, _AXIS), (420, _AXIS - 205))]
    drawings = {"|": [pen.stem(0, -210, _HIGH, "", pen.light)]}
    for pair, strokes in (
        ("()", round_),
        ("[]", square),
        ("{}", curly),
        ("/\\", slash),
        ("<>", angle),
    ):
        drawings |= {pair[0]: strokes, pair[1]: mirrored(strokes)}
    return drawings


def _arithmetic(pen: Pen) -> Drawings:
    def dash(length: float, y: float = _AXIS) -> Shape:
        return pen.bar(-length / 2, length / 2, y, pen.light)

    plus = [dash(450), pen.line((0, _AXIS - 225 * pen.stretch), (0, _AXIS + 225 * pen.stretch))]
    ripple = (
        (0, _AXIS - 35, 55),
        (115, _AXIS + 40, E),
        (325, _AXIS - 40, E),
        (440, _AXIS + 35, 55),
    )
    return {
        "-": [dash(260, 295)],
        EN_DASH: [dash(480, 295)],
        "—": [dash(880, 295)],
        "_": [dash(500, -120)],
        "+": plus,
        TIMES: [affinity.rotate(stroke, 45, origin=(0, _AXIS)) for stroke in plus],
        "=": [dash(450, _AXIS - 105), dash(450, _AXIS + 105)],
        "~": [pen.curve(*ripple, weights=(0, 0.3, 0.3, 0))],
        "^": [pen.line((0, 370), (190, 680), (380, 370))],
    }


def _symbols(pen: Pen) -> Drawings:
    _, _, base, crown = pen.levels(CAP)
    ring = pen.oval(0, 112, 385, crown, 0.82)
    petal = _wedge(pen, 545, 745).buffer(-7, join_style="mitre") | pen.line(
        (0, 545), (0, 600), weight=30
    )
    return {
        "*": [affinity.rotate(petal, turn, origin=(0, 555)) for turn in range(0, 360, 72)],
        "°": [pen.oval(0, 105 / pen.stretch, crown - 215, crown, 0.75)],
        "#": [
            *(pen.slant((x, 0), (x + 110, CAP), pen.thin) for x in (105, 335)),
            pen.bar(0, 525, 225),
            pen.bar(25, 550, 475),
        ],
        "$": [
            *moved([ess(pen, 345, 640)], 0, 30),
            pen.stem(175, -85, 785, "", pen.thin * 0.75),
        ],
        "%": [
            ring,
            *moved(turned([ring], CAP / 2), 470 * pen.stretch),
            pen.slant((35, 0), (435, CAP), pen.thin * 0.9),
        ],
        "&": [
            pen.curve(
                (560, 370, 262),
                (215, base, W),
                (0, 190, N),
                (190, 390, 30),
                (360, 565, N),
                (230, crown, W),
                (100, 560, S),
                (185, 395, 314.6),
                (240, 339, 314.6),
                weights=(0, 0.1, 0.8, 0, 0.4, 0, 0.6, 0.85, 0.85),
            ),
            pen.slant((205, 375), (575, 0), pen.thin + 0.85 * (pen.thick - pen.thin), "b"),
        ],
        "@": [
            pen.oval(375, 135, 135, 475, 0.82),
            pen.curve(
                (520, 500, S),
                (520, 230, S),
                (620, 120, E),
                (765, 340, N),
                (400, crown, W),
                (0, 285, S),
                (365, -100, E),
                (590, -55, 22),
                scale=0.8,
            ),
        ],
    }
