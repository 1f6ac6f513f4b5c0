"""The demo's sounds, all synthesised."""

import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from art.sounds import combat, movement, stings, voices
from art.sounds.dsp import Random, Signal
from art.sounds.ogg import encode

_RECIPES: dict[str, tuple[Callable[[Random], Signal], int]] = {
    "swing": (combat.swing, 4),
    "swing_heavy": (combat.swing_heavy, 3),
    "hit": (combat.hit, 4),
    "hit_heavy": (combat.hit_heavy, 3),
    "clang": (combat.clang, 3),
    "step": (movement.step, 5),
    "jump": (movement.jump, 2),
    "land": (movement.land, 3),
    "roll": (movement.roll, 3),
    "collapse": (movement.collapse, 2),
    "pain": (voices.pain, 3),
    "growl": (voices.growl, 3),
    "revenant_pain": (voices.revenant_pain, 3),
    "victory": (stings.victory, 1),
    "defeat": (stings.defeat, 1),
}


def build(assets: Path) -> None:
    folder = assets / "sounds"
    folder.mkdir(parents=True, exist_ok=True)
    total = 0
    for sound, (recipe, takes) in _RECIPES.items():
        for take in range(1, takes + 1):
            name = sound if takes == 1 else f"{sound}_{take}"
            # Seeded by name, so that adding a sound leaves the others as they were.
            rng = np.random.default_rng(zlib.crc32(name.encode()))
            total += (folder / f"{name}.ogg").write_bytes(encode(recipe(rng)))
    print(f"sounds: {total:,} bytes")
