"""Single images: trails, flashes, rings, and what is left on the ground."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from art.effects.canvas import clouds, ease, grid, mask, polar
from art.places.mesh import Array

_SIDE = 256


def _swept() -> tuple[Array, Array]:
    """A ribbon's age, and the way from its root (the top) to its far edge, from 0 to 1."""
    x, y = grid(_SIDE)
    return (x + 1) / 2, (1 - y) / 2


def trail() -> Array:
    """A crescent: widest at the blade, and combed into strands behind it."""
    age, reach = _swept()
    strands = clouds(age * 0.8, reach * 17, 0, seed=5, octaves=3)
    inner = 0.08 + 0.85 * age**0.7 + strands * 0.3 * ease(0, 0.5, age)
    body = ease(inner - 0.1, inner + 0.35, reach) * (0.4 + 0.6 * reach**2)
    return mask(body * (0.85 + 0.25 * strands) * ease(1, 0.965, reach) * ease(1, 0.6, age))


def edge() -> Array:
    """The thin, hot line that a blade's point draws."""
    age, reach = _swept()
    width = 0.045 * (1 - age) ** 0.8 + 1e-3
    line = np.exp(-(((reach - 0.975 + width) / width) ** 2))
    return mask(line * ease(1, 0.98, reach) * ease(1, 0.5, age))


def torn() -> Array:
    """A trail with holes burnt through it."""
    age, reach = _swept()
    holes = clouds(age * 4, reach * 9, 0, seed=9, octaves=3)
    body = ease(0, 0.2, reach * 0.95 - age * 0.85 + holes * (0.1 + 0.4 * age) - 0.12)
    return mask(body * (0.3 + 0.7 * reach**2) * ease(1, 0.95, reach) * ease(1, 0.7, age))


def flash() -> Array:
    """A burst of uneven rays."""
    radius, angle = polar(_SIDE)
    rng = np.random.default_rng(4)
    light = ease(0.42, 0, radius) ** 3
    for ray in range(13):
        turn = (ray + rng.uniform(-0.35, 0.35)) * 2 * np.pi / 13
        length = rng.uniform(0.75, 1) if ray % 3 == 0 else rng.uniform(0.35, 0.65)
        along, across = radius * np.cos(angle - turn), radius * np.sin(angle - turn)
        width = 0.05 * np.clip(1 - along / length, 1e-3, None)
        spike = ease(width, 0, abs(across)) * ease(length, 0, along) * (along > 0)
        light = np.maximum(light, spike)
    return mask(light)


def flare() -> Array:
    """A long, level streak with a small cross."""
    x, y = grid(_SIDE)
    level = np.exp(-abs(y) * 70 / (1.05 - abs(x))) * (1 - abs(x)) ** 1.5
    upright = np.exp(-abs(x) * 110) * np.clip(1 - abs(y) * 2.4, 0, 1) ** 2
    return mask(level + upright + ease(0.2, 0, np.hypot(x, y)) ** 4)


def shock() -> Array:
    """A wave front, sharp outside and streaked within."""
    radius, angle = polar(_SIDE)
    streaks = clouds(np.cos(angle) * 7, np.sin(angle) * 7, radius, seed=2, octaves=2)
    wake = ease(0.62 + 0.2 * streaks, 0.97, radius) ** 3 * 0.6
    return mask(
        (wake + 0.6 * np.exp(-(((radius - 0.945) / 0.018) ** 2))) * ease(0.98, 0.95, radius)
    )


def _drawn(image: Image.Image, blur: float = 0) -> Array:
    blurred = image.filter(ImageFilter.GaussianBlur(blur))
    return np.asarray(blurred.resize((_SIDE, _SIDE), Image.Resampling.BOX)) / 255


def _fissures() -> Image.Image:
    image = Image.new("L", (1024, 1024))
    pen, rng = ImageDraw.Draw(image), np.random.default_rng(12)
    cracks = [(np.full(2, 512.0), (n + rng.uniform(0, 0.6)) * 0.785, 20.0) for n in range(8)]
    while cracks:
        point, heading, width = cracks.pop()
        while width > 2:
            swerve = heading + rng.uniform(-0.7, 0.7)
            end = point + rng.uniform(25, 60) * np.array([np.cos(swerve), np.sin(swerve)])
            pen.line([*point, *end], fill=255, width=round(width))
            point, width = end, width - rng.uniform(1.2, 2.4)
            if rng.random() < 0.28:
                cracks.append((point, heading + rng.choice([-0.9, 0.9]), width * 0.55))
    return image


def cracks() -> Array:
    radius, _ = polar(_SIDE)
    lines = _fissures()
    return mask((_drawn(lines) * 0.8 + _drawn(lines, 12) * 0.5) * ease(1, 0.3, radius))


def crater() -> Array:
    """The same cracks, in a patch of soot."""
    x, y = grid(_SIDE)
    radius = np.hypot(x, y)
    soot = ease(0.75, 0.05, radius + 0.16 * clouds(x * 4, y * 4, 0, seed=6, octaves=3)) * 0.7
    return mask(np.maximum(soot, _drawn(_fissures(), 2) * 1.3) * ease(1, 0.85, radius))


def sigil() -> Array:
    """A circle of invented letters round a star."""
    image = Image.new("L", (1024, 1024))
    pen, rng = ImageDraw.Draw(image), np.random.default_rng(8)

    def at(radius: float, turns: float) -> tuple[float, float]:
        return 512 + radius * np.sin(turns * 2 * np.pi), 512 - radius * np.cos(turns * 2 * np.pi)

    for radius, width in ((490, 10), (468, 4), (376, 7), (150, 5)):
        pen.ellipse([512 - radius] * 2 + [512 + radius] * 2, outline=255, width=width)
    for corner in range(7):
        pen.line([at(372, corner / 7), at(372, (corner + 3) / 7)], fill=200, width=5)
    for letter in range(28):
        pen.line([at(392, letter / 28), at(450, letter / 28)], fill=255, width=6)
        for _ in range(2):
            start, end = rng.choice([392, 421, 450], 2)
            side = letter + rng.choice([-0.3, 0.3])
            pen.line([at(start, letter / 28), at(end, side / 28)], fill=255, width=6)
    return mask(_drawn(image) * 0.85 + _drawn(image, 9) * 0.4)


def cape() -> Array:
    """Pleated cloth with a pale border and a swallow-tailed hem. A script gives it its colour."""
    x, y = grid(_SIDE)
    hem = y + 1 - 0.16 * (1 - abs(x))
    border = np.minimum((1 - abs(x)) * 0.55, hem)
    stripe = ease(0.025, 0.035, border) * ease(0.085, 0.075, border)
    lozenge = abs(x) * 0.8 + abs(y - 0.3)
    badge = ease(0.28, 0.27, lozenge) * ease(0.19, 0.2, lozenge) + ease(0.1, 0.09, lozenge)
    pleats = 0.56 + 0.05 * np.sin(x * 13 / (1.25 - 0.25 * y)) + 0.05 * y
    return mask(ease(0, 0.01, hem), np.maximum(pleats, np.maximum(stripe, badge)))


IMAGES = {
    paint.__name__: paint
    for paint in (trail, edge, torn, flash, flare, shock, cracks, crater, sigil, cape)
}
