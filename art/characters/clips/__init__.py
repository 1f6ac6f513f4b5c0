"""The clip library. The right hand holds the weapon; the left casts, or holds a bow or shield."""

from ..motion.clip import Clip
from . import (
    archer,
    caster,
    casting,
    defence,
    evasion,
    falls,
    items,
    locomotion,
    paired,
    reactions,
    revenant_attacks,
    traversal,
    watch,
)
from .hero import air, attacks, crossbow, sawblade, specials, thrusts

_GROUPS = (
    locomotion,
    evasion,
    attacks,
    thrusts,
    specials,
    air,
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
    traversal,
    watch,
    paired,
)


def library() -> list[Clip]:
    # Every `Manner` remakes its groups' `clips()`, and these two need no such copies.
    unstyled = [evasion.perfect_dodge(), falls.wall_bounce()]
    return [clip for group in _GROUPS for clip in group.clips()] + unstyled
