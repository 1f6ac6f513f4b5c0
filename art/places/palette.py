"""The fortress's colours, in linear RGB. They stay quiet so that the fighters stand out."""

import numpy as np

from art.places.mesh import Array, Random, mix


def _linear(srgb: int) -> Array:
    return (np.array([srgb >> 16, srgb >> 8 & 255, srgb & 255]) / 255) ** 2.2


WALL = _linear(0x757A84)
TRIM = _linear(0x9F9B94)
PAVING = _linear(0x8C8E93)
SLATE = _linear(0x626B7A)
INLAY = _linear(0xA59E8E)
ROOF = _linear(0x3F4C63)
EARTH = _linear(0x58564C)
MOSS = _linear(0x545F42)
GRASS_ROOT = _linear(0x445632)
GRASS_TIP = _linear(0xA3A35C)
IVY = _linear(0x44603F)
IVY_TURNED = _linear(0x747A42)
AUTUMN = _linear(0xA8522C)
AUTUMN_PALE = _linear(0xCF8F3E)
PINE = _linear(0x2C4642)
TIMBER = _linear(0x594A3E)
IRON = _linear(0x4A4A52)
BANNER = _linear(0x8A2229)
GOLD = _linear(0xB8955A)
CRAG = _linear(0x59637A)
CLIFF = _linear(0x686A74)
SNOW = _linear(0xE4EAF8)
TURF = _linear(0x5A7040)
WAX = _linear(0xE8D8B0)
STAINED_GLASS = tuple(_linear(srgb) for srgb in (0xD8281C, 0xFFA030, 0x3A48A8, 0xFFE6A8))
SOOT = _linear(0x1C1B20)


def varied(rng: Random, colour: Array, spread: float = 0.13) -> Array:
    """One stone's share of a colour: a little lighter or darker, warmer or cooler."""
    warmth = mix((0.94, 1.0, 1.07), (1.08, 1.0, 0.89), rng.random())
    return colour * warmth * np.exp(rng.normal(0, spread))
