"""The fortress's colours, in linear RGB. They stay quiet so that the fighters stand out."""

import numpy as np

from art.places.mesh import Array, Random, mix


def linear(srgb: int) -> Array:
    return (np.array([srgb >> 16, srgb >> 8 & 255, srgb & 255]) / 255) ** 2.2


WALL = linear(0x757A84)
TRIM = linear(0x9F9B94)
PAVING = linear(0x8C8E93)
SLATE = linear(0x626B7A)
INLAY = linear(0xA59E8E)
ROOF = linear(0x3F4C63)
EARTH = linear(0x58564C)
MOSS = linear(0x545F42)
GRASS_ROOT = linear(0x445632)
GRASS_TIP = linear(0xA3A35C)
IVY = linear(0x44603F)
IVY_TURNED = linear(0x747A42)
AUTUMN = linear(0xA8522C)
AUTUMN_PALE = linear(0xCF8F3E)
PINE = linear(0x2C4642)
TIMBER = linear(0x594A3E)
IRON = linear(0x4A4A52)
BANNER = linear(0x8A2229)
GOLD = linear(0xB8955A)
CRAG = linear(0x59637A)
CLIFF = linear(0x686A74)
SNOW = linear(0xE4EAF8)
TURF = linear(0x5A7040)
WAX = linear(0xE8D8B0)
STAINED_GLASS = tuple(linear(srgb) for srgb in (0xD8281C, 0xFFA030, 0x3A48A8, 0xFFE6A8))
SOOT = linear(0x1C1B20)


def varied(rng: Random, colour: Array, spread: float = 0.13) -> Array:
    """One stone's share of a colour: a little lighter or darker, warmer or cooler."""
    warmth = mix((0.94, 1.0, 1.07), (1.08, 1.0, 0.89), rng.random())
    return colour * warmth * np.exp(rng.normal(0, spread))
