"""The demo's characters, their weapons and the clip library that they share.

Everything is in glTF's frame: metres, Y up, a character faces +Z and its left is +X.
Angles are in degrees.
"""

from collections.abc import Collection
from pathlib import Path

from . import export
from .clips import library
from .models import archer, bow, caster, crossbow, dummy, knight, revenant, sawblade, weapons

BODIES = {
    "knight": knight.build,
    "revenant": revenant.build,
    "dummy": dummy.build,
    "archer": archer.build,
    "caster": caster.build,
}
WEAPONS = {
    "longsword": weapons.longsword,
    "cleaver": weapons.cleaver,
    "stave": weapons.stave,
    "sawblade": sawblade.build,
    "crossbow": crossbow.build,
    "bow": bow.build,
    "staff": caster.staff,
}
FILES = (*BODIES, *WEAPONS, "humanoid")


def path_of(assets: Path, name: str) -> Path:
    return assets / ("clips" if name == "humanoid" else "models") / f"{name}.glb"


def build(assets: Path, chosen: Collection[str] = FILES) -> None:
    """Write the `chosen` models, and the clip library, `humanoid`, under `assets`."""
    for name in chosen:
        if name in BODIES:
            export.character(BODIES[name](), path_of(assets, name))
        elif name in WEAPONS:
            export.weapon(WEAPONS[name](), path_of(assets, name))
        else:
            export.clips(library(), path_of(assets, name))
