"""The two typefaces, and how one is written as a TrueType file."""

from dataclasses import dataclass, replace
from pathlib import Path

from fontTools.agl import UV2AGL
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from shapely import Polygon, affinity, box

from art.lettering.capitals import capitals
from art.lettering.figures import figures
from art.lettering.lower_case import X_HEIGHT, lower_case
from art.lettering.outline import merged, traced
from art.lettering.pen import CAP, Drawings, Pen
from art.lettering.signs import signs
from art.lettering.spacing import Glyph, kerning, spaced
from art.lettering.umlauts import UMLAUTS, dots, umlaut

_ASCENT, _DESCENT = 950, 250
_SMALL_CAP = 0.8
# A fixed date, in seconds since 1904, so that a rebuild changes nothing.
_DATE = 3_850_000_000


@dataclass(frozen=True)
class Face:
    family: str
    drawings: Drawings
    x_height: int
    margin: int
    space: int


def heading() -> Face:
    """Chiselled capitals, with small capitals for its lower case."""
    chisel = Pen(thick=116, thin=54, flare=44, apex=22)
    # Drawn heavier and wider, so that they match the capitals once they are shrunk.
    small = capitals(replace(chisel, thick=131, thin=63, flare=49, stretch=1.05))
    drawings = capitals(chisel) | figures(chisel) | signs(chisel) | dots(chisel)
    for char, strokes in small.items():
        drawings[char.lower()] = [
            affinity.scale(stroke, _SMALL_CAP, _SMALL_CAP, origin=(0, 0)) for stroke in strokes
        ]
    return Face("Quillon Heading", drawings, round(CAP * _SMALL_CAP), margin=94, space=310)


def body() -> Face:
    """A plain humanist hand on the same skeletons."""
    pen = Pen(thick=94, thin=77, apex=98, fullness=1.05)
    wide = replace(pen, thick=98, thin=81, stretch=0.9, apex=104)
    drawings = capitals(wide) | lower_case(pen) | figures(replace(pen, stretch=0.95)) | signs(pen)
    return Face("Quillon Body", drawings | dots(pen), X_HEIGHT, margin=83, space=290)


def write(face: Face, path: Path) -> None:
    shapes = {char: merged(strokes) for char, strokes in sorted(face.drawings.items())}
    glyphs = {" ": Glyph(Polygon(), face.space)} | spaced(shapes, face.margin, face.x_height)
    glyphs |= {char: glyphs[letter] for char, letter in UMLAUTS.items()}
    names = {char: UV2AGL[ord(char)] for char in glyphs}
    named = {".notdef": Glyph(box(70, 0, 490, CAP) - box(130, 60, 430, CAP - 60), 560)}
    named |= {names[char]: glyph for char, glyph in glyphs.items()}

    builder = FontBuilder(1000, isTTF=True)
    builder.updateHead(created=_DATE, modified=_DATE)
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap({ord(char): name for char, name in names.items()})
    umlauts = {names[char]: umlaut(base, glyphs, face.x_height) for char, base in UMLAUTS.items()}
    builder.setupGlyf({name: traced(glyph.shape) for name, glyph in named.items()} | umlauts)
    outlines = builder.font["glyf"]
    builder.setupHorizontalMetrics(
        {name: (glyph.advance, outlines[name].xMin) for name, glyph in named.items()}
    )
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=-_DESCENT)
    builder.setupNameTable(
        {
            "familyName": face.family,
            "styleName": "Regular",
            "fullName": face.family,
            "psName": face.family.replace(" ", ""),
        }
    )
    builder.setupOS2(
        sTypoAscender=_ASCENT,
        sTypoDescender=-_DESCENT,
        usWinAscent=_ASCENT,
        usWinDescent=_DESCENT,
        sxHeight=face.x_height,
        sCapHeight=CAP,
        fsType=0,
    )
    builder.setupPost(keepGlyphNames=False)

    pairs = KernTable_format_0()
    pairs.coverage = 1
    pairs.kernTable = {
        (names[first], names[second]): kern
        for (first, second), kern in kerning(glyphs, face.margin).items()
    }
    table = builder.font["kern"] = newTable("kern")
    table.version, table.kernTables = 0, [pairs]
    builder.font.recalcTimestamp = False
    builder.save(path)
