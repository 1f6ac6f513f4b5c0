"""Single images for spells: their bodies and tails, and what they lay on the ground."""

import numpy as np
from PIL import Image, ImageDraw

from art.effects.brush import SIDE, blurred
from art.effects.canvas import clouds, coarse, ease, grid, mask, polar
from art.places.mesh import Array


def _line(distance: Array, width: float) -> Array:
    return ease(width + 0.005, width - 0.002, abs(distance))


def _spoke(angle: Array, count: int) -> Array:
    """From 0 on each of `count` spokes to 1 midway between them."""
    return np.abs(np.mod(angle * count / np.pi + 1, 2) - 1)


def tail() -> Array:
    """A ribbon, solid at its head, that frays into strands."""
    x, y = grid(128)
    age = (x + 1) / 2
    strands = clouds(age * 2.5, y * 4.5, 0, seed=21, octaves=2)
    body = ease(0, 0.7, 1 - abs(y) + strands * age * 0.9 - age * 0.3) * ease(1, 0.75, abs(y))
    return mask(coarse(body * ease(0, 0.03, age)), coarse(0.55 + 0.45 * ease(0.6, 0, abs(y))))


def swirl() -> Array:
    """Three arms that wind in to the middle."""
    radius, angle = polar(128)
    arms = ((angle + radius * 4.2) * 3 / (2 * np.pi)) % 1
    shape = ease(0.35, 0.9, arms) ** 2 * ease(1, 0.92, arms)
    return mask(coarse(shape * ease(1, 0.6, radius) * ease(0.1, 0.4, radius)))


def orb() -> Array:
    """A ball that is dark within and bright at its rim."""
    x, y = grid(96)
    radius = np.hypot(x, y)
    veins = ease(0.2, 0, abs(clouds(x * 2.4, y * 2.4, 0, seed=14, octaves=2)))
    grey = 0.1 + 0.9 * ease(0.35, 0.8, radius + veins * 0.25) ** 2
    return mask(coarse(ease(0.98, 0.72, radius)), coarse(grey))


def flake() -> Array:
    radius, angle = polar(64)
    turn = _spoke(angle, 6) * np.pi / 6
    along, across = radius * np.cos(turn), radius * np.sin(turn)
    barbs = ease(0.08, 0.03, abs(along - across * 0.7 - 0.45)) * ease(0.3, 0.24, across)
    return mask(np.maximum(ease(0.08, 0.03, across), barbs) * ease(0.98, 0.85, radius))


def aim() -> Array:
    """A fine ring with four pointers, and a faint wash inside its edge."""
    radius, angle = polar(SIDE)
    dashes = _line(radius - 0.92, 0.003) * ease(0.62, 0.55, _spoke(angle, 48)) * 0.7
    pointers = ease(0, 0.008, (radius - 0.8) * 0.3 - _spoke(angle, 4) * np.pi / 4)
    wash = 0.1 * ease(0.7, 1, radius) ** 2
    lines = [_line(radius - 0.982, 0.01), dashes, pointers, _line(radius - 0.06, 0.004), wash]
    return mask(coarse(np.max(lines, axis=0) * ease(1, 0.992, radius)))


def danger() -> Array:
    """A heavy ring with fangs that point in at an eye, over a dark wash."""
    x, y = grid(SIDE)
    radius, angle = polar(SIDE)
    fangs = ease(0, 0.012, radius - 0.68 - _spoke(angle, 12) * 0.62) * (radius < 0.9)
    lid = abs(y) - 0.17 * (1 - (x / 0.36) ** 2)
    pupil = ease(0.004, -0.004, abs(x) - 0.05 * (1 - (y / 0.16) ** 2))
    rings = [_line(radius - 0.975, 0.018), _line(radius - 0.9, 0.007), _line(radius - 0.5, 0.005)]
    lines = np.max([*rings, fangs, pupil, _line(lid, 0.012) * (abs(x) < 0.37)], axis=0)
    wash = (0.55 + 0.25 * radius**3) * ease(1, 0.99, radius)
    return mask(coarse(np.maximum(lines, wash)), coarse(0.14 + 0.86 * lines))


def rime() -> Array:
    """Ferns of frost that grow out over a sheet of ice."""
    image = Image.new("L", (SIDE * 3, SIDE * 3))
    pen, rng = ImageDraw.Draw(image), np.random.default_rng(31)

    def fern(start: Array, heading: float, length: float, depth: int) -> None:
        way = np.array([np.cos(heading), np.sin(heading)])
        pen.line([*start, *(start + way * length)], fill=135 + depth * 60, width=4 + depth * 3)
        for share in np.linspace(0.25, 0.88, depth * 3):
            for side in (-1, 1):
                branch = length * (1.05 - share) * min(share, 0.45) * rng.uniform(0.6, 1)
                fern(start + way * length * share, heading + side * 0.9, branch, depth - 1)

    for arm in range(12):
        fern(np.full(2, SIDE * 1.5), arm * np.pi / 6, SIDE * (1.42 - 0.25 * (arm % 2)), 2)
    ferns = np.asarray(image.reduce(3)) / 255
    x, y = grid(SIDE)
    edge = np.hypot(x, y) + 0.035 * clouds(x * 9, y * 9, 0, seed=4, octaves=2)
    frost = np.maximum(ferns + blurred(ferns, 0.02) * 0.4, ease(0.8, 0.97, edge) * 0.75).clip(0, 1)
    frost = np.rint(frost * 12) / 12
    return mask(coarse((0.6 + 0.4 * frost) * ease(0.99, 0.94, edge)), 0.36 + 0.64 * frost)


IMAGES = {paint.__name__: paint for paint in (tail, swirl, orb, flake, aim, danger, rime)}
