"""The demo's sounds, all synthesised."""

import zlib
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path

import numpy as np

from art.sounds import (
    arsenal,
    boss_theme,
    combat,
    fire,
    fortress,
    hexes,
    ice,
    interface,
    loops,
    monsters,
    movement,
    music,
    spirit,
    stings,
    title_theme,
    voices,
)
from art.sounds.dsp import Random, Signal
from art.sounds.ogg import encode, encode_loop

_Recipe = Callable[[Random], Signal]
_RECIPES: dict[str, tuple[_Recipe, int]] = {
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
# Mostly long washes of noise, which bear harder compression.
_SKILLS: dict[str, tuple[_Recipe, int]] = {
    "cast_charge": (fire.cast_charge, 1),
    "fireball_launch": (fire.fireball_launch, 2),
    "fireball_burst": (fire.fireball_burst, 2),
    "meteor_fall": (fire.meteor_fall, 1),
    "meteor_burst": (fire.meteor_burst, 1),
    "ray_start": (fire.ray_start, 1),
    "ray_hit": (fire.ray_hit, 3),
    "shard_launch": (ice.shard_launch, 3),
    "shard_hit": (ice.shard_hit, 3),
    "frost_cast": (ice.frost_cast, 1),
    "frost_burst": (ice.frost_burst, 1),
    "drain": (spirit.drain, 1),
    "heal": (spirit.heal, 1),
    "familiar_appear": (spirit.familiar_appear, 1),
    "familiar_bolt": (spirit.familiar_bolt, 3),
    "familiar_hit": (spirit.familiar_hit, 3),
    "hex_charge": (hexes.hex_charge, 1),
    "hex_launch": (hexes.hex_launch, 2),
    "hex_hit": (hexes.hex_hit, 2),
    "eruption": (hexes.eruption, 1),
    "reflect": (spirit.reflect, 1),
    "fizzle": (spirit.fizzle, 1),
    "bow_draw": (arsenal.bow_draw, 1),
    "bow_loose": (arsenal.bow_loose, 3),
    "refused": (arsenal.refused, 1),
}
# Simple enough, or heard seldom enough, to bear the hardest.
_COMPACT: dict[str, tuple[_Recipe, int]] = {
    "menu_move": (interface.menu_move, 1),
    "menu_accept": (interface.menu_accept, 1),
    "menu_back": (interface.menu_back, 1),
    "menu_refuse": (interface.menu_refuse, 1),
    "menu_grade": (interface.menu_grade, 1),
    "prompt": (interface.prompt, 1),
    "style_up": (interface.style_up, 1),
    "checkpoint": (interface.checkpoint, 1),
    "unlock": (interface.unlock, 1),
    "pickup_health": (interface.pickup_health, 1),
    "drink": (interface.drink, 1),
    "pickup_mana": (interface.pickup_mana, 1),
    "wave": (interface.wave, 1),
    "break_urn": (fortress.break_urn, 2),
    "break_crate": (fortress.break_crate, 2),
    "gate_open": (fortress.gate_open, 1),
    "gate_shut": (fortress.gate_shut, 1),
    "lift": (fortress.lift, 1),
    "pendulum": (fortress.pendulum, 3),
    "ward_up": (fortress.ward_up, 1),
    "ward_down": (fortress.ward_down, 1),
    "enemy_spawn": (fortress.enemy_spawn, 1),
    "vent_warn": (fortress.vent_warn, 1),
    "vent_fire": (fortress.vent_fire, 1),
    "brace": (movement.brace, 1),
    "glint": (combat.glint, 1),
    "howl": (monsters.howl, 1),
    "yelp": (monsters.yelp, 2),
    "tread": (monsters.tread, 1),
    "toll": (monsters.toll, 1),
    "stone_break": (monsters.stone_break, 1),
    "grab": (movement.grab, 2),
    "body_slam": (movement.body_slam, 2),
    "slow_motion": (spirit.slow_motion, 1),
    "alerted": (interface.alerted, 1),
}
_STINGS = {"victory": stings.victory, "defeat": stings.defeat}
_LOOPS: dict[str, _Recipe] = {
    "fire": loops.fire,
    "hum": loops.hum,
    "music_calm": music.calm,
    "music_fight": music.fight,
}
_THEMES = {"music_title": title_theme.title, "music_boss": boss_theme.boss}
NAMES = (*_RECIPES, *_SKILLS, *_COMPACT, *_STINGS, *_LOOPS, *_THEMES)


def build(assets: Path, names: Collection[str] = NAMES) -> None:
    def whole(recipes: Mapping[str, _Recipe]) -> dict[str, _Recipe]:
        return {name: recipe for name, recipe in recipes.items() if name in names}

    def takes(recipes: Mapping[str, tuple[_Recipe, int]]) -> dict[str, _Recipe]:
        return {
            f"{name}_{take}": recipe
            for name, (recipe, count) in recipes.items()
            if name in names
            for take in range(1, count + 1)
        }

    folder = assets / "sounds"
    folder.mkdir(parents=True, exist_ok=True)
    batches: list[tuple[dict[str, _Recipe], Callable[[Signal], bytes]]] = [
        (takes(_RECIPES) | whole(_STINGS), encode),
        (takes(_SKILLS), partial(encode, compression=0.75)),
        (takes(_COMPACT), partial(encode, compression=0.9)),
        (whole(_LOOPS), encode_loop),
        # Long, and with little above 10 kHz, so a lower rate spends the bytes better.
        (whole(_THEMES), partial(encode_loop, rate=24_000, compression=0.9)),
    ]
    total = 0
    for recipes, encoder in batches:
        for name, recipe in recipes.items():
            # Seeded by name, so that adding a sound leaves the others as they were.
            rng = np.random.default_rng(zlib.crc32(name.encode()))
            total += (folder / f"{name}.ogg").write_bytes(encoder(recipe(rng)))
    print(f"sounds: {total:,} bytes")
