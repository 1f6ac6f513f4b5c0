"""0 to 9, as tall as the capitals."""

from shapely import box

from art.lettering.pen import CAP, Drawings, E, N, Pen, S, W, moved, turned


def figures(pen: Pen) -> Drawings:
    low, high, base, crown = pen.levels(CAP)
    six = [
        pen.curve((345, crown - 4, 178), (0, 275, S), (200, base, E)),
        pen.curve((200, base, E), (390, 225, N), (215, 415, W), (15, 295, 240), joined="b"),
    ]
    belly = ((385, 205, S), (165, base, W), (0, base + 48, 152))
    inset = pen.thin * 0.354
    neck = pen.slant((34, 310), (68, CAP), pen.light)
    paunch = pen.curve((-15, 372, 22), (170, 418, E), (385, 225, S), *belly[1:], free="b")
    return {
        "0": [pen.oval(0, 205, base, crown)],
        "1": [
            pen.stem(0, free="a"),
            pen.curve(
                (-190, 545, 25),
                ((inset - pen.thick / 2) / pen.stretch, CAP - inset, 45),
                weights=(0, 0),
            ),
            *([] if pen.flare else [pen.bar(-190, 180, low)]),
        ],
        "2": [
            pen.curve(
                (15, crown - 72, 40),
                (185, crown, E),
                (355, 505, S),
                (218, 270, 228),
                (-25, 0, 228),
                free="a",
                weights=(0, 0, 1, 0.55, 0.1),
            )
            & (box(0, 0, CAP, 300) | box(-100, 300, CAP, 2 * CAP)),
            pen.arm(0, 420, low, 1.8, 0.2),
        ],
        "3": [
            pen.curve(
                (20, crown - 55, 32), (185, crown, E), (355, 530, S), (130, 368, W), free="a"
            ),
            pen.curve((100, 368, E), (150, 368, E), *belly, free="b"),
        ],
        "4": [
            pen.stem(330, free="a"),
            pen.slant((10, 200 + pen.thin / 2), (315, CAP), pen.light * 0.95),
            pen.arm(10 - pen.light * 0.55 / pen.stretch, 470, 200, 0.4, 0.4),
        ],
        "5": [
            pen.arm(60, 375, high, 0.2, 1.4),
            neck & box(-100, 385, CAP, CAP),
            paunch - moved([neck], 0.2 - pen.light)[0],
        ],
        "6": six,
        "7": [
            pen.arm(445, 0, high, 0.2, 1.8),
            pen.slant(
                (150, 0),
                (445 - pen.thick * 0.5 / pen.stretch, CAP - pen.thin),
                pen.thick * 0.92,
                "a",
            ),
        ],
        "8": [pen.oval(0, 168, 372, crown, 0.92), pen.oval(0, 198, base, 372)],
        "9": turned(six, CAP / 2),
    }
