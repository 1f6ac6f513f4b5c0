"""Sets letters apart by the white that the eye sees between them, rather than by their boxes."""

from dataclasses import dataclass
from itertools import product
from string import ascii_letters, digits

import numpy as np
from shapely import affinity, bounds, intersection, linestrings

from art.lettering.pen import CAP, Points, Shape
from art.lettering.signs import APOSTROPHE

_HEIGHTS = np.arange(-215.0, 800, 10)
_KERNED = ascii_letters + ".,-'" + APOSTROPHE
# White deeper than this inside a letter belongs to the letter, not to the gap.
_DEPTH = 85
_LEAST_BEARING = 8
_LEAST_KERN, _MOST_KERN = 14, 105


@dataclass(frozen=True)
class Glyph:
    shape: Shape
    advance: int


def _edges(shape: Shape) -> tuple[Points, Points]:
    """The leftmost and rightmost ink at each height, or NaN where there is none."""
    rulers = linestrings([[(-2000, y), (2000, y)] for y in _HEIGHTS])
    extents = bounds(intersection(rulers, shape))
    return extents[:, 0], extents[:, 2]


def spaced(shapes: dict[str, Shape], margin: float, x_height: float) -> dict[str, Glyph]:
    """Gives each side `margin` of white on average. Figures share a width, to count steadily."""
    glyphs = {}
    for char, shape in shapes.items():
        lefts, rights = _edges(shape)
        zone = _HEIGHTS.clip(0, x_height if char.islower() else CAP) == _HEIGHTS
        if not char.isalnum():
            zone = ~np.isnan(lefts)
        left, right = np.nanmin(lefts[zone]), np.nanmax(rights[zone])
        before, after = (
            max(margin - np.fmin(depths[zone], _DEPTH).mean(), _LEAST_BEARING)
            for depths in (lefts - left, right - rights)
        )
        shift = round(before - left)
        glyphs[char] = Glyph(affinity.translate(shape, shift), round(right + shift + after))
    widest = glyphs["0"].advance
    for char in digits:
        glyph = glyphs[char]
        glyphs[char] = Glyph(affinity.translate(glyph.shape, (widest - glyph.advance) // 2), widest)
    return glyphs


def kerning(glyphs: dict[str, Glyph], margin: float) -> dict[tuple[str, str], int]:
    """Closes pairs that nowhere come as near as two stems do, and parts any that would touch."""
    # Ink a little above or below counts as near too.
    detour = np.abs(_HEIGHTS[:, None] - _HEIGHTS) * 0.55
    edges = {char: _edges(glyphs[char].shape) for char in _KERNED}
    reach = {char: np.nanmin(edges[char][0] + detour, axis=1) for char in _KERNED}
    pairs = {}
    for first, second in product(_KERNED, repeat=2):
        if (first.islower() and second.isupper()) or not (first.isalpha() or second.isalpha()):
            continue
        gap = np.nanmin(glyphs[first].advance - edges[first][1] + reach[second])
        kern = -min((gap - margin * 1.6) * 0.7, _MOST_KERN) if gap > margin * 1.6 else 0
        kern += max(margin * 0.5 - gap, 0)
        if abs(kern) >= _LEAST_KERN:
            pairs[first, second] = round(kern)
    return pairs
