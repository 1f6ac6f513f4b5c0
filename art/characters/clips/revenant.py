"""How the revenant gets about: hunched and lame, with its cleaver hanging."""

from dataclasses import replace

from ..motion.clip import Clip
from ..motion.pose import Pose, hold
from . import defence, evasion
from .manner import SIDESTEPS, Manner
from .stances import HUNCHED

_MANNER = Manner(
    HUNCHED,
    loose=0.6,
    fallen=hold((-0.52, -0.2, -0.09), -90, 20),
    ends=(("grip_r", (0, 0, 1.17)),),
    sink=0.035,
    straddle=0.02,
    chest=(-6, 20, 6),
)


def own() -> list[Clip]:
    dragged = hold((-0.3, -0.4, -0.12), -128, -14, 0) | Pose(chest=(-14, 40, 5))
    gaits = [
        replace(_MANNER.gait("walk"), gallop=0.03, waddle=4, twist=11, arm_swing=0.12),
        replace(_MANNER.gait("run", dragged), gallop=0.035, waddle=3, arm_swing=0.16),
        *(replace(_MANNER.gait(name), waddle=2) for name in SIDESTEPS),
    ]
    reactions = _MANNER.reactions(defence.guard_break(), *evasion.clips())
    return [*(gait.clip() for gait in gaits), *reactions]
