"""The demo's sounds, all synthesised."""

import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from art.sounds import arsenal, combat, loops, movement, music, stings, voices
from art.sounds.dsp import Random, Signal
from art.sounds.ogg import encode, encode_loop

_RECIPES: dict[str, tuple[Callable[[Random], Signal], int]] = {
    "swing": (combat.swing, 4),
    "swing_heavy": (combat.swing_heavy, 3),
    "hit": (combat.hit, 4),
    "hit_heavy": (combat.hit_heavy, 3),
    "clang": (combat.clang, 3),
    "guard": (combat.guard, 3),
    "parry": (combat.parry, 2),
    "guard_break": (combat.guard_break, 2),
    "wood_hit": (combat.wood_hit, 3),
    "slam": (combat.slam, 2),
    "saw_swing": (arsenal.saw_swing, 3),
    "saw_hit": (arsenal.saw_hit, 3),
    "crossbow": (arsenal.crossbow, 3),
    "bolt_hit": (arsenal.bolt_hit, 3),
    "switch": (arsenal.switch, 2),
    "charge": (arsenal.charge, 1),
    "lock": (arsenal.lock, 1),
    "step": (movement.step, 5),
    "jump": (movement.jump, 2),
    "land": (movement.land, 3),
    "roll": (movement.roll, 3),
    "collapse": (movement.collapse, 2),
    "pain": (voices.pain, 3),
    "growl": (voices.growl, 3),
    "revenant_pain": (voices.revenant_pain, 3),
}
_STINGS = {"victory": stings.victory, "defeat": stings.defeat}
_LOOPS = {
    "fire": loops.fire,
    "hum": loops.hum,
    "music_calm": music.calm,
    "music_fight": music.fight,
}


def build(assets: Path) -> None:
    folder = assets / "sounds"
    folder.mkdir(parents=True, exist_ok=True)
    effects = {
        f"{name}_{take}": recipe
        for name, (recipe, takes) in _RECIPES.items()
        for take in range(1, takes + 1)
    }
    total = 0
    for recipes, encoder in ((effects | _STINGS, encode), (_LOOPS, encode_loop)):
        for name, recipe in recipes.items():
            # Seeded by name, so that adding a sound leaves the others as they were.
            rng = np.random.default_rng(zlib.crc32(name.encode()))
            total += (folder / f"{name}.ogg").write_bytes(encoder(recipe(rng)))
    print(f"sounds: {total:,} bytes")
