"""Dark hide and pale bone, with crimson for its one colour."""

from ...characters.modelling.paint import Material, Paint

PELT = Material("pelt", metallic=0, roughness=0.75, crease=62)
HORN = Material("horn", metallic=0, roughness=0.5, crease=44)
QUILL = Material("quill", metallic=0, roughness=0.66, crease=100)
BLAZE = Material("blaze", 0, 1, crease=180, glow=(1, 0.16, 0.015), glow_strength=8)
GULLET = Material("gullet", 0, 1, crease=180, glow=(1, 0.02, 0.006), glow_strength=0.8)

HIDE = Paint(PELT, 0x4C4460)
DARK_HIDE = Paint(PELT, 0x2E2736)
HOLLOW = Paint(PELT, 0x0A060A)
BONE = Paint(HORN, 0xEEE0C0)
OLD_BONE = Paint(HORN, 0x7C5C44)
IVORY = Paint(QUILL, 0xFFF6E0)
ROOT = Paint(QUILL, 0x1C0C18)
BLOOD = Paint(QUILL, 0x6C0C1C)
CRIMSON = Paint(QUILL, 0xC81424)
SCARLET = Paint(QUILL, 0xFF5030)
FIRE = Paint(BLAZE, 0x601808)
THROAT = Paint(GULLET, 0x200404)

STAINS = {HORN: (0.78, 0.7, 0.62), PELT: (0.8, 0.6, 0.66)}
