"""The clip library. The right hand holds the weapon; the left casts, or holds a bow or shield."""

from ..motion.clip import Clip
from . import (
    archer,
    caster,
    casting,
    crossbow,
    defence,
    evasion,
    falls,
    hero_air,
    hero_attacks,
    hero_specials,
    hero_thrusts,
    items,
    locomotion,
    reactions,
    revenant_attacks,
    sawblade,
)

_GROUPS = (
    locomotion,
    evasion,
    hero_attacks,
    hero_thrusts,
    hero_specials,
    hero_air,
    sawblade,
    crossbow,
    defence,
    casting,
    revenant_attacks,
    archer,
    caster,
    reactions,
    falls,
    items,
)


def library() -> list[Clip]:
    return [clip for group in _GROUPS for clip in group.clips()]
