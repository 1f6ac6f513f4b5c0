"""The clip library. The weapon is always in the right hand; the left joins it where it helps."""

from ..motion.clip import Clip
from . import (
    crossbow,
    defence,
    evasion,
    falls,
    hero_air,
    hero_attacks,
    hero_specials,
    hero_thrusts,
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
    revenant_attacks,
    reactions,
    falls,
)


def library() -> list[Clip]:
    return [clip for group in _GROUPS for clip in group.clips()]
