"""The colossus: a gatehouse that got up and walked, with its bell for a hammer."""

from dataclasses import replace
from pathlib import Path

from ...characters.export import weapon
from ...characters.modelling.bake import Primitive
from ...characters.modelling.part import Part, join
from ...characters.motion.clip import Clip
from .. import export
from ..finish import finished
from . import attacks, bell, gaits, gauntlet, limbs, paint, reactions, trunk
from .skeleton import RIG


def clips() -> list[Clip]:
    return gaits.clips() + attacks.clips() + reactions.clips()


def _baked(part: Part) -> list[Primitive]:
    return finished(part, 3, paint.STAINS, blended=False)


def _on_forearm(part: Part) -> list[Primitive]:
    """Shaded where it is worn, and by itself, so that it leaves no shadow behind when it goes."""
    elbow = RIG.rest("forearm_l")
    return [replace(each, positions=each.positions - elbow) for each in _baked(part.moved(elbow))]


def build(assets: Path) -> None:
    models, worn = assets / "models", gauntlet.build()
    body = _baked(join(trunk.build(), limbs.build()))
    pieces = {"gauntlet": ("forearm_l", _on_forearm(worn))}
    export.creature(RIG, body, clips(), models / "colossus.glb", pieces)
    export.debris(_on_forearm(gauntlet.outer_half(worn)), assets / "fx" / "gauntlet_half.glb")
    weapon(bell.build(), models / "bell_hammer.glb")
