"""The fortress's colours, in linear RGB. They stay quiet so that the fighters stand out."""

import numpy as np

from art.places.mesh import Array, Random, mix


def _linear(srgb: int) -> Array:
    return (np.array([srgb >> 16, srgb >> 8 & 255, srgb & 255]) / 255) ** 2.2


WALL = _linear(0x8A8A8E)
TRIM = _linear(0xA8A296)
PAVING = _linear(0x8C8E93)
SLATE = _linear(0x626B7A)
INLAY = _linear(0xB5A98F)
ROOF = _linear(0x3F4C63)
EARTH = _linear(0x45423C)
MOSS = _linear(0x59683F)
GRASS_ROOT = _linear(0x445632)
GRASS_TIP = _linear(0xA3A35C)
IVY = _linear(0x4C6B3E)
IVY_TURNED = _linear(0x8A8A42)
AUTUMN = _linear(0xA8522C)
AUTUMN_PALE = _linear(0xCF8F3E)
PINE = _linear(0x2C4642)
TIMBER = _linear(0x66503E)
IRON = _linear(0x4A4A52)
BANNER = _linear(0x8E2C30)
GOLD = _linear(0xCFA459)
CRAG = _linear(0x5F6779)
SNOW = _linear(0xDDE2F0)
SOOT = _linear(0x1C1B20)


def varied(rng: Random, colour: Array, spread: float = 0.13) -> Array:
    """One stone's share of a colour: a little lighter or darker, warmer or cooler."""
    warmth = mix((0.94, 1.0, 1.07), (1.08, 1.0, 0.89), rng.random())
    return colour * warmth * np.exp(rng.normal(0, spread))
