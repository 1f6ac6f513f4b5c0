"""The hound: a hunched beast with a bare skull, plates of bone and a mane of quills."""

from pathlib import Path

from ...characters.motion.clip import Clip
from .. import export
from ..finish import finished
from . import attacks, body, gaits, paint, reactions
from .skeleton import RIG


def clips() -> list[Clip]:
    return gaits.clips() + attacks.clips() + reactions.clips()


def build(models: Path) -> None:
    shape = finished(body.build(), 0.85, paint.STAINS, blended=True)
    export.creature(RIG, shape, clips(), models / "hound.glb")
