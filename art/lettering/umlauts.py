"""Umlauts. Each refers to its letter and to one pair of dots, so it takes a few bytes."""

from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._g_l_y_f import Glyph as Outline

from art.lettering.pen import CAP, Drawings, Pen
from art.lettering.spacing import Glyph

DOTS = "\u00a8"
UMLAUTS = dict(zip("ÄÖÜäöü", "AOUaou", strict=True))
# From the top of a letter to the middle of its dots.
_RISE = 150


def dots(pen: Pen) -> Drawings:
    return {DOTS: [pen.dot(x, CAP + _RISE) for x in (0, 235)]}


def umlaut(letter: str, glyphs: dict[str, Glyph], x_height: int) -> Outline:
    """`letter` is both a character and its glyph's name."""
    base, mark = (glyphs[char].shape.bounds for char in (letter, DOTS))
    across = round((base[0] + base[2] - mark[0] - mark[2]) / 2)
    pen = TTGlyphPen({letter: None, "dieresis": None})
    pen.addComponent(letter, (1, 0, 0, 1, 0, 0))
    pen.addComponent("dieresis", (1, 0, 0, 1, across, x_height - CAP if letter.islower() else 0))
    return pen.glyph()
