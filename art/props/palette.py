"""What can be broken or taken is brighter than the fortress, so that it is not taken for it."""

from art.places.palette import linear

CLAY = linear(0xC4703F)
GLAZE = linear(0x27707A)
SLIP = linear(0xEBD5A6)
DEAL = linear(0xB98A4E)
POWDER_RED = linear(0xC22A1C)
STEEL = linear(0x777986)
RUST = linear(0x6E4630)
BRASS = linear(0xE8B54E)
SPIRIT = linear(0x7DFFE0)
HEALTH = linear(0xFF1E28)
MANA = linear(0x1E78FF)
LEATHER = linear(0x6A2A9A)
