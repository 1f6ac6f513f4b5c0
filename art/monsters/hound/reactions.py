"""How the hound takes a blow. Every fall leaves it lying on its right side."""

from ...characters.motion.clip import Clip
from ..motion import Step, keyed
from ..posing import Pose, pose
from .skeleton import (
    BL,
    BR,
    FL,
    FORE,
    FR,
    HIND,
    PLANTED,
    READY,
    RIG,
    STALKING,
    gaze,
    paws,
    tail,
    trunk,
)

_FLAILING = pose(
    foot_fl=FORE.moved(0.08, 0.3, 0.3, pitch=30, loose=1),
    foot_fr=FORE.moved(0, 0.36, -0.05, pitch=80, loose=1).mirrored(),
    foot_bl=HIND.moved(0.08, 0.14, -0.25, pitch=70, loose=1),
    foot_br=HIND.moved(0, 0.3, 0.2, pitch=30, loose=1).mirrored(),
)
_SPRAWLED = pose(
    foot_fl=FORE.moved(-0.46, 0.14, 0.24, pitch=50, loose=1),
    foot_fr=FORE.moved(-0.08, 0.16, -0.16, pitch=70, loose=1).mirrored(),
    foot_bl=HIND.moved(-0.36, 0.1, -0.26, pitch=70, loose=1),
    foot_br=HIND.moved(-0.04, 0.12, 0.14, pitch=50, loose=1).mirrored(),
)


def _rolled(roll: float, height: float, pitch: float = 0, arch: float = 0) -> Pose:
    return pose(
        shift=(0, height - 0.78, 0), hips=(0, pitch, roll), spine=(0, arch, 0), chest=(0, arch, 0)
    )


_LYING = _rolled(80, 0.27, -10, 5) | gaze(6, 4, 22, -16) | tail(-20, -10, 10) | _SPRAWLED


def _flinch(name: str, side: float) -> Clip:
    struck = trunk(0.11, -0.13, -3, 10, 16 * side, -14 * side)
    return keyed(
        RIG,
        name,
        {
            1: READY,
            3: struck | gaze(-24 + 16 * abs(side), -10, 40, 44 * side, -24 * side) | tail(-34, 0),
            7: trunk(0.12, -0.08, 3, 6, 8 * side) | gaze(12, 4, 20, 14 * side),
            14: READY,
        },
    )


def _high_pain() -> Clip:
    """It is thrown up on its haunches, comes down badly and shakes its head clear."""
    back = -0.6
    pawing = {foot: _FLAILING[foot] for foot in ("foot_fl", "foot_fr")}
    return keyed(
        RIG,
        "high_pain",
        {
            1: READY,
            4: trunk(0.1, -0.1, -28, -4, 10, -14) | gaze(-24, -16, 52, 24) | tail(0, -10) | pawing,
            8: trunk(0.18, -0.08, -32, 4, 14, -20) | gaze(-6, -10, 40, 36) | pose(travel=-0.45),
            13: trunk(0.16, 0, 4, 6, -6, 8)
            | pose(foot_fl=FL.moved(ahead=back), foot_fr=FR.moved(ahead=back), travel=back),
            16: trunk(0.2, 0, 7, 4, -10, 20) | gaze(8, -6, 26, -20, 20) | tail(-40, -6),
            24: trunk(0.16, -0.03, 5, 5, -4, 12) | gaze(12, -2, 20, -8, 10),
            27: gaze(12, 0, 16, 26, -30),
            30: gaze(10, -2, 16, -24, 28),
            33: gaze(8, -4, 14, 12, -14),
            40: STALKING,
        },
        [
            Step("foot_bl", 2, 7, BL.moved(ahead=back), 0.1),
            Step("foot_br", 4, 11, BR.moved(ahead=back), 0.1),
        ],
    )


def _knockdown() -> Clip:
    return keyed(
        RIG,
        "knockdown",
        {
            1: READY,
            4: _rolled(22, 0.88, -30, -4) | gaze(-22, -16, 50, 20) | _FLAILING | pose(travel=-0.35),
            8: _rolled(70, 0.72, -22, 4) | gaze(0, -6, 44, 30),
            12: _rolled(98, 0.3, -11, -6) | gaze(-10, 0, 36, 10) | _FLAILING | pose(travel=-1.2),
            15: _rolled(104, 0.37, -10, 8) | gaze(10, 6, 30, -14),
            21: _LYING | pose(travel=-1.5),
            30: _LYING,
        },
    )


def _launched() -> Clip:
    curled = paws(FORE.moved(0, 0.34, 0, pitch=80, loose=1), HIND.moved(0, 0.3, 0.1, loose=1))
    return keyed(
        RIG,
        "launched",
        {
            1: READY,
            4: _rolled(16, 0.7, -50, -10) | gaze(-24, -18, 54) | tail(-20, -14) | _FLAILING,
            12: _rolled(80, 0.72, -32, 12) | gaze(14, 8, 36, 20) | curled,
            22: _rolled(112, 0.45, -12, -4) | gaze(-12, -6, 44, 16) | _FLAILING,
        },
    )


def _crash() -> Clip:
    return keyed(
        RIG,
        "crash",
        {
            1: _rolled(112, 0.4, -12, -4) | gaze(-12, -6, 44, 16) | tail(-20, -14) | _FLAILING,
            3: _rolled(96, 0.29, -11, -8) | gaze(-6, 0, 40, -14),
            6: _rolled(96, 0.35, -8, 9) | gaze(12, 6, 26, 8),
            11: _LYING,
            20: _LYING,
        },
    )


def _get_up() -> Clip:
    return keyed(
        RIG,
        "get_up",
        {
            1: _LYING,
            5: _rolled(62, 0.3, -10, 8) | gaze(-10, 0, 10, 34, -24),
            11: trunk(0.4, 0, -8, 4, 0, 18) | gaze(-4, 6, 8, 8) | PLANTED,
            17: trunk(0.12, 0.02, 2, 6, 6, -12) | gaze(10, -4, 14, 16, -24),
            20: trunk(0.06, 0, 0, 4, -5, 10) | gaze(8, -6, 20, -14, 22),
            27: READY,
        },
    )


def _death() -> Clip:
    """One last rear at the sky; then its legs go, and it keels over."""
    pawing = {foot: _FLAILING[foot] for foot in ("foot_fl", "foot_fr")}
    return keyed(
        RIG,
        "death",
        {
            1: READY,
            5: trunk(0.12, -0.1, -38, -5, 8) | gaze(-22, -18, 56, 10) | tail(20, 0) | pawing,
            12: trunk(0.18, -0.12, -46, -3, -8, 14)
            | gaze(-26, -22, 50, -14)
            | pose(foot_bl=BL, foot_br=BR, tremor=3),
            18: _rolled(44, 0.46, -22, 6) | gaze(-6, -6, 36, 20) | pose(tremor=0),
            22: _rolled(90, 0.28, -10, -3) | gaze(-4, 0, 30, 8) | _FLAILING,
            25: _rolled(96, 0.31, -8, 4) | gaze(4, 4, 18, -18),
            31: _LYING,
            37: _LYING | pose(foot_bl=_SPRAWLED["foot_bl"].moved(0.08, 0.1, 0.14)),
            46: _LYING | pose(jaw=(0, 30, 0)),
        },
    )


def clips() -> list[Clip]:
    flinches = [_flinch("pain", 0), _flinch("pain_left", -1), _flinch("pain_right", 1)]
    return [*flinches, _high_pain(), _knockdown(), _launched(), _crash(), _get_up(), _death()]
