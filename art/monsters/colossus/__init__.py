"""The colossus: a gatehouse that got up and walked, with its bell for a hammer."""

from pathlib import Path

from ...characters.export import weapon
from ...characters.modelling.part import join
from ...characters.motion.clip import Clip
from .. import export
from ..finish import finished
from . import attacks, bell, gaits, limbs, paint, reactions, trunk
from .skeleton import RIG


def clips() -> list[Clip]:
    return gaits.clips() + attacks.clips() + reactions.clips()


def build(models: Path) -> None:
    body = finished(join(trunk.build(), limbs.build()), 3, paint.STAINS, blended=False)
    export.creature(RIG, body, clips(), models / "colossus.glb")
    weapon(bell.build(), models / "bell_hammer.glb")
