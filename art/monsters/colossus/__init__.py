"""The colossus: a gatehouse that got up and walked, with its bell for a hammer."""

from pathlib import Path

from ...characters.export import weapon
from ...characters.modelling.part import join
from .. import export
from ..finish import finished
from . import attacks, bell, gaits, limbs, paint, reactions, trunk
from .skeleton import RIG


def build(models: Path) -> None:
    body = finished(join(trunk.build(), limbs.build()), 3, paint.STAINS, blended=False)
    clips = gaits.clips() + attacks.clips() + reactions.clips()
    export.creature(RIG, body, clips, models / "colossus.glb")
    weapon(bell.build(), models / "bell_hammer.glb")
