"""The clip library. Every clip is one-handed, with the weapon in the right hand."""

from ..motion.clip import Clip
from . import hero_attacks, locomotion, reactions, revenant_attacks


def library() -> list[Clip]:
    return [
        *locomotion.clips(),
        *hero_attacks.clips(),
        *revenant_attacks.clips(),
        *reactions.clips(),
    ]
