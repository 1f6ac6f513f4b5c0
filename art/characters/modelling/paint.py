"""Materials are few and shared; colour lives in the vertices."""

from dataclasses import dataclass

import numpy as np

from ..space import Array, Triple


@dataclass(frozen=True)
class Material:
    name: str
    metallic: float
    roughness: float
    crease: float
    """Faces that meet at a sharper angle than this are not smoothed together."""
    glow: Triple | None = None
    glow_strength: float = 1


# A little short of pure metal, for the dust that keeps plate from going black in the shade.
METAL = Material("metal", metallic=0.88, roughness=0.36, crease=42)
PITTED = Material("pitted", metallic=0.85, roughness=0.48, crease=42)
# Broad flats would flash white in the sun if they were polished.
FORGED = Material("forged", metallic=0.5, roughness=0.7, crease=42)
LACQUER = Material("lacquer", metallic=0, roughness=0.32, crease=42)
MATTE = Material("matte", metallic=0, roughness=0.85, crease=74)
EMBER = Material("ember", metallic=0, roughness=1, crease=0, glow=(1, 0.11, 0.02), glow_strength=8)
MOLTEN = Material("molten", 0, 1, crease=0, glow=(1, 0.09, 0.01), glow_strength=4)
SMOULDER = Material("smoulder", 0, 1, crease=0, glow=(1, 0.035, 0.01), glow_strength=3)
AETHER = Material("aether", 0, 1, crease=0, glow=(0.1, 0.55, 1), glow_strength=4)
VENOM = Material("venom", 0, 1, crease=0, glow=(0.22, 1, 0.06), glow_strength=4)
HEX = Material("hex", 0, 1, crease=0, glow=(0.28, 0.06, 1), glow_strength=4)
AMBER = Material("amber", 0, 1, crease=0, glow=(1, 0.3, 0.02), glow_strength=5)


@dataclass(frozen=True)
class Paint:
    material: Material
    srgb: int

    def darker(self, share: float) -> "Paint":
        channels = bytes(round(value * (1 - share)) for value in self.srgb.to_bytes(3, "big"))
        return Paint(self.material, int.from_bytes(channels, "big"))

    def linear(self) -> Array:
        encoded = np.array(list(self.srgb.to_bytes(3, "big"))) / 255
        return np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


STEEL = Paint(METAL, 0xCED6E4)
BRIGHT_STEEL = Paint(METAL, 0xF0F4FA)
DARK_STEEL = Paint(METAL, 0x8C98B0)
GOLD = Paint(METAL, 0xFFCC58)
ENAMEL = Paint(LACQUER, 0x2B68E8)
BLUE = Paint(MATTE, 0x1A50CC)
AZURE = Paint(MATTE, 0x2F74F0)
SKY = Paint(MATTE, 0x6CAAFF)
NAVY = Paint(MATTE, 0x2A3352)
GOLD_THREAD = Paint(MATTE, 0xF2B232)
LEATHER = Paint(MATTE, 0x7A4A2A)
TAN = Paint(MATTE, 0xC09058)
DARK_LEATHER = Paint(MATTE, 0x48302A)
SHADOW = Paint(MATTE, 0x07080E)

IRON = Paint(PITTED, 0x8E8898)
WORN_IRON = Paint(METAL, 0xCDBBA8)
RED_LACQUER = Paint(LACQUER, 0xC42430)
CRIMSON = Paint(MATTE, 0xC4182A)
DRIED_BLOOD = Paint(MATTE, 0x74121F)
BONE = Paint(MATTE, 0xEADDBE)
OLD_BONE = Paint(MATTE, 0xC4AE88)
SHROUD = Paint(MATTE, 0x453A46)
FIRE = Paint(EMBER, 0x601808)

BLACK_IRON = Paint(FORGED, 0x443C48)
COALS = Paint(SMOULDER, 0x400808)
BLACK_STEEL = Paint(FORGED, 0x363C50)
GROUND_STEEL = Paint(FORGED, 0xC4CEE0)
FURNACE = Paint(MOLTEN, 0x703008)
RUNE = Paint(AETHER, 0x104060)
WALNUT = Paint(MATTE, 0x8A5230)

MOSS = Paint(MATTE, 0x35803A)
LEAF = Paint(MATTE, 0x86CC44)
PINE = Paint(MATTE, 0x1C4630)
WISP = Paint(VENOM, 0x184008)

VIOLET = Paint(MATTE, 0x6E30B8)
PLUM = Paint(MATTE, 0x40206E)
LILAC = Paint(MATTE, 0xBE8CF4)
OLD_GOLD = Paint(METAL, 0xDCB068)
WITCHLIGHT = Paint(HEX, 0x301060)

BRONZE = Paint(METAL, 0xE0A060)
OCHRE = Paint(MATTE, 0xF09A18)
OCHRE_LACQUER = Paint(LACQUER, 0xF09418)
RUST = Paint(MATTE, 0x9C4A16)
LAMPLIGHT = Paint(AMBER, 0x603008)

OAK = Paint(MATTE, 0x8C5830)
PALE_OAK = Paint(MATTE, 0xBC8850)
DARK_OAK = Paint(MATTE, 0x523220)
ROPE = Paint(MATTE, 0xD8C08C)
SACKING = Paint(MATTE, 0x8E7C58)
STRAW = Paint(MATTE, 0xF2C850)
OLD_STRAW = Paint(MATTE, 0xC8982E)
WHITEWASH = Paint(MATTE, 0xF4EEDC)
