"""The demo's characters, their weapons and the clip library that they share.

Everything is in glTF's frame: metres, Y up, a character faces +Z and its left is +X.
Angles are in degrees.
"""

from pathlib import Path

from . import export
from .clips import library
from .models import crossbow, dummy, knight, revenant, sawblade, weapons


def build(assets: Path) -> None:
    """Write the models and the clip library under `assets`."""
    models = assets / "models"
    export.character(knight.build(), models / "knight.glb")
    export.character(revenant.build(), models / "revenant.glb")
    export.character(dummy.build(), models / "dummy.glb")
    export.weapon(weapons.longsword(), models / "longsword.glb")
    export.weapon(weapons.cleaver(), models / "cleaver.glb")
    export.weapon(weapons.stave(), models / "stave.glb")
    export.weapon(sawblade.build(), models / "sawblade.glb")
    export.weapon(crossbow.build(), models / "crossbow.glb")
    export.clips(library(), assets / "clips" / "humanoid.glb")
