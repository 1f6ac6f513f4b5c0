"""Dark basalt dressed with granite, black iron and bronze. Only fire is bright."""

from ...characters.modelling.paint import Material, Paint

STONE = Material("stone", metallic=0, roughness=0.88, crease=24)
WROUGHT = Material("wrought", metallic=0.85, roughness=0.46, crease=40)
CAST = Material("cast", metallic=0.9, roughness=0.34, crease=40)
CLOTH = Material("cloth", metallic=0, roughness=0.9, crease=80)
HEART = Material("heart", 0, 1, crease=180, glow=(1, 0.27, 0.03), glow_strength=8)
LAVA = Material("lava", 0, 1, crease=180, glow=(1, 0.085, 0.008), glow_strength=4.5)
EMBERS = Material("embers", 0, 1, crease=180, glow=(1, 0.04, 0.005), glow_strength=0.9)

BASALTS = [Paint(STONE, srgb) for srgb in (0x3A4458, 0x465266, 0x30384A, 0x525C6C)]
CHARRED = [Paint(STONE, srgb) for srgb in (0x2C2830, 0x383036, 0x221E26)]
GRANITES = [Paint(STONE, srgb) for srgb in (0x8894A0, 0x74808E, 0x98A0A6)]
MORTAR = Paint(STONE, 0x1A1920)
IRON = Paint(WROUGHT, 0x70727E)
WORN_IRON = Paint(WROUGHT, 0xA8A6AC)
BRONZE = Paint(CAST, 0xC89A58)
BRIGHT_BRONZE = Paint(CAST, 0xF2C478)
TARNISH = Paint(WROUGHT, 0x3E5A52)
CRIMSON = Paint(CLOTH, 0x961422)
GOLD_THREAD = Paint(CLOTH, 0xE0A030)
CORE = Paint(HEART, 0x703008)
COALS = Paint(EMBERS, 0x180402)
MOLTEN = Paint(LAVA, 0x501004)

STAINS = {STONE: (0.85, 1, 0.62), WROUGHT: (1.1, 0.72, 0.5), CAST: (0.5, 0.8, 0.9)}
