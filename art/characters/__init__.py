"""The demo's characters, their weapons and the clip library that they share.

Everything is in glTF's frame: metres, Y up, a character faces +Z and its left is +X.
Angles are in degrees.
"""

from collections.abc import Collection
from pathlib import Path

from . import export
from .clips import archer as archer_clips
from .clips import caster as caster_clips
from .clips import library, revenant_attacks
from .clips import revenant as revenant_clips
from .clips import shield_bearer as shield_bearer_clips
from .models import (
    archer,
    bow,
    caster,
    crossbow,
    dummy,
    knight,
    revenant,
    sawblade,
    shield_bearer,
    tower_shield,
    weapons,
)
from .physique import Physique

BODIES = {
    "knight": Physique(knight.build),
    "dummy": Physique(dummy.build, revenant_attacks.attacks),
    "revenant": Physique(revenant.build, revenant_clips.own),
    "shield_bearer": Physique(shield_bearer.build, shield_bearer_clips.own, shield_bearer.SHIFTS),
    "archer": Physique(archer.build, archer_clips.own),
    "caster": Physique(caster.build, caster_clips.own),
}
WEAPONS = {
    "longsword": weapons.longsword,
    "cleaver": weapons.cleaver,
    "stave": weapons.stave,
    "sawblade": sawblade.build,
    "crossbow": crossbow.build,
    "bow": bow.build,
    "staff": caster.staff,
    "mace": tower_shield.mace,
    "tower_shield": tower_shield.shield,
}
FILES = (*BODIES, *WEAPONS, "humanoid")


def path_of(assets: Path, name: str) -> Path:
    return assets / ("clips" if name == "humanoid" else "models") / f"{name}.glb"


def build(assets: Path, chosen: Collection[str] = FILES) -> None:
    """Write the `chosen` models, and the clip library, `humanoid`, under `assets`."""
    for name in chosen:
        if name in BODIES:
            export.character(BODIES[name], path_of(assets, name))
        elif name in WEAPONS:
            export.weapon(WEAPONS[name](), path_of(assets, name))
        else:
            export.clips(library(), path_of(assets, name))
