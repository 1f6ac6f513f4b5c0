"""A to Z, in the proportions of carved Roman letters."""

from dataclasses import replace

from shapely import Point, Polygon, box

from art.lettering.pen import CAP, OVERSHOOT, Drawings, E, N, Pen, S, Shape, W


def capitals(pen: Pen) -> Drawings:
    return _square(pen) | _round(pen) | _diagonal(pen)


def ess(pen: Pen, width: float, height: float) -> Shape:
    _, _, base, crown = pen.levels(height)
    return pen.curve(
        (width * 0.96, crown - height * 0.075, 148),
        (width * 0.52, crown, W),
        (width * 0.04, height * 0.735, S),
        (width * 0.53, height * 0.51, 338),
        (width, height * 0.275, S),
        (width * 0.48, base, W),
        (-width * 0.03, base + height * 0.09, 148),
        free="ab",
        weights=(0.1, 0, 0.5, 0.9, 0.6, 0, 0.1),
    )


def kick(pen: Pen, width: float, height: float) -> list[Shape]:
    """The arm and leg of a K whose stem is at 0."""
    root, hand = (-width * 0.2, height * 0.24), (width * 0.93, height)
    below_arm = Polygon(
        [(x * pen.stretch, y) for x, y in (root, hand, (width * 2, 0), (root[0], 0))]
    )
    return [
        pen.slant(root, hand, pen.light, "b") & box(0, 0, 2 * width, height),
        pen.slant((width * 0.14, height * 0.7), (width, 0), pen.thick * 0.97, "b") & below_arm,
    ]


def zed(pen: Pen, width: float, height: float) -> list[Shape]:
    low, high, _, _ = pen.levels(height)
    corner, top, right = pen.thick * 1.2, height - pen.thin, width * pen.stretch
    return [
        pen.arm(width, width * 0.04, high, 0.2, 1.8),
        Polygon([(0, pen.thin), (corner, pen.thin), (right, top), (right - corner, top)]),
        pen.arm(0, width * 1.02, low, 2, 0.2),
    ]


def _bowl(pen: Pen, width: float, low: float, high: float) -> Shape:
    shoulder = max(width - (high - low) * 0.6, 90)
    middle = (low + high) / 2
    return pen.curve(
        (0, high, E), (shoulder, high, E), (width, middle, S), (shoulder, low, W), (0, low, W)
    )


def _square(pen: Pen) -> Drawings:
    low, high, _, _ = pen.levels(CAP)
    stem, roof = pen.stem(0), pen.arm(0, 385, high, 0.2, 1.8)
    return {
        "E": [stem, roof, pen.arm(0, 330, 365, 0.7, 0.7), pen.arm(0, 405, low, 2, 0.2)],
        "F": [stem, roof, pen.arm(0, 325, 345, 0.7, 0.7)],
        "H": [stem, pen.stem(500), pen.bar(0, 500, 362)],
        "I": [stem],
        "L": [stem, pen.arm(0, 390, low, 2.1, 0.2)],
        "T": [
            pen.stem(0, free="a"),
            pen.arm(0, 295, high, 0.25, 1.9),
            pen.arm(0, -295, high, 0.25, 1.9),
        ],
    }


def _round(pen: Pen) -> Drawings:
    low, high, base, crown = pen.levels(CAP)
    stem, ring = pen.stem(0), pen.oval(320, 320, base, crown)
    sweep = ((570, crown - 58, 152), (345, crown, W), (0, 350, S), (340, base, E))
    jaw = pen.curve(*sweep, (650, base + 75, 24), free="a")
    # The chisel's Q trails a long tail, and its J hangs below the line.
    tail = (
        pen.curve((300, base, 335), (600, -135, 338), (800, -165, 8), weights=(0.1, 0.75, -0.6))
        if pen.flare
        else pen.curve((350, base, 305), (620, -150, 355))
    )
    hook = (
        pen.curve((0, 200, S), (0, 70, S), (-170, -170, 200), weights=(1, 1, -0.5))
        if pen.flare
        else pen.curve(
            (0, 300, S), (0, 210, S), (-170, base, W), (-295, base + 25, 160), weights=(1, 1, 0, 0)
        )
    )
    return {
        "B": [stem, _bowl(pen, 345, 372, high), _bowl(pen, 390, low, 372)],
        "C": [pen.curve(*sweep, (582, base + 68, 30), free="ab")],
        "D": [stem, _bowl(pen, 530, low, high)],
        "G": [
            jaw - box(555 * pen.stretch + pen.thick / 2, -50, 900, 300),
            pen.stem(555, -100, 325 if pen.flare else 375, "b")
            & (jaw | Point(900, 400)).convex_hull,
            *([] if pen.flare else [pen.bar(340, 555, 375 - pen.thin / 2)]),
        ],
        "J": [pen.stem(0, 190 if pen.flare else 290, free="b"), hook],
        "O": [ring],
        "P": [stem, _bowl(pen, 375, 295, high)],
        "Q": [ring, tail],
        "R": [stem, _bowl(pen, 360, 335, high), pen.slant((190, 335), (440, 0), pen.thick, "b")],
        "S": [ess(pen, 365, CAP)],
        "U": [
            pen.stem(0, 300, free="b"),
            pen.stem(495, 300, free="b", weight=pen.medium),
            pen.curve(
                (0, 310, S),
                (0, 265, S),
                (255, base, E),
                (495, 265, N),
                (495, 310, N),
                weights=(1, 1, 0.05, 0.5, 0.5),
            ),
        ],
    }


def _diagonal(pen: Pen) -> Drawings:
    thick, light = pen.thick * 0.97, pen.light
    over = OVERSHOOT * 1.5 if pen.flare else 0
    peak, pit, edge = CAP + over, -over, pen.apex / 2 / pen.stretch
    splay = 55 if pen.flare else 0
    return {
        "A": [pen.zigzag([(0, 0), (330, peak), (670, 0)], light, thick), pen.bar(150, 500, 225)],
        "K": [pen.stem(0), *kick(pen, 450, CAP)],
        "M": [
            pen.zigzag(
                [(0, 0), (edge + splay, peak), (415, 0), (830 - edge - splay, peak), (830, 0)],
                *(light, thick * 0.95, light * 0.95, thick),
            )
        ],
        "N": [
            pen.zigzag([(0, 0), (edge, peak), (610 - edge, pit), (610, CAP)], light, thick, light)
        ],
        "V": [pen.zigzag([(0, CAP), (330, pit), (650, CAP)], thick, light)],
        "W": [
            pen.zigzag(
                [(0, CAP), (265, pit), (495, CAP), (725, pit), (975, CAP)],
                *(thick, light * 0.95, thick * 0.95, light),
            )
        ],
        "X": [
            pen.slant((20, CAP), (480, 0), thick, "ab"),
            pen.slant((0, 0), (465, CAP), light, "ab"),
        ],
        "Y": [
            replace(pen, apex=pen.thick).zigzag([(0, CAP), (306, 280), (605, CAP)], thick, light),
            pen.stem(306, 0, 281, "a"),
        ],
        "Z": zed(pen, 490, CAP),
    }
