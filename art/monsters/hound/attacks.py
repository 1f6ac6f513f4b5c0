"""The hound's attacks. It draws back to bite, rears to swipe and flattens to pounce."""

from ...characters.motion.clip import Clip
from ..motion import Step, keyed
from ..posing import Pose, pose
from .skeleton import BL, BR, FL, FORE, FR, HIND, READY, RIG, STALKING, gaze, paws, tail, trunk


def _bite() -> Clip:
    return keyed(
        RIG,
        "bite",
        {
            1: READY,
            7: trunk(0.14, -0.2, -10, 10, 16) | gaze(-40, 14, 38, -20) | tail(24, 24),
            13: trunk(0.19, -0.28, -14, 12, 24) | gaze(-52, 10, 62, -28, 14) | pose(travel=0),
            15: trunk(0.1, -0.08, -8, 4, 4) | gaze(-20, -8, 62, -4, 22) | pose(travel=0.14),
            17: trunk(0.06, 0.06, -5, -3, -3) | gaze(-2, -10, 58, 0, 32) | pose(travel=0.5),
            18: gaze(2, 4, 0, 0, 34) | pose(travel=0.64),
            20: trunk(0.1, 0.1, 2, 0, -6) | gaze(4, 4, 0, -22, 26) | tail(0, 0) | pose(travel=0.8),
            23: trunk(0.12, 0.02, 3, 5, 8) | gaze(10, 0, 0, 30, -24),
            26: gaze(12, 0, 2, -18, 14),
            30: trunk(0.08, -0.02, 1, 4, -2) | gaze(10, -4, 8, 5, -4),
            36: STALKING | pose(travel=0.8),
        },
        [
            Step("foot_fl", 3, 10, FL.moved(z=-0.26), 0.1),
            Step("foot_fl", 13, 19, FL.moved(ahead=0.8), 0.2),
            Step("foot_fr", 14, 20, FR.moved(ahead=0.8), 0.18),
            Step("foot_bl", 15, 22, BL.moved(ahead=0.8), 0.14),
            Step("foot_br", 16, 24, BR.moved(ahead=0.8), 0.12),
        ],
    )


def _swipe() -> Clip:
    """It stands up on its haunches, as tall as a man, and falls behind its right paw."""
    cocked = FR.moved(-0.42, 1.75, -0.42, yaw=-50, pitch=-75, roll=30)
    tucked = FL.moved(0, 0.3, -0.08, pitch=70, loose=1)
    return keyed(
        RIG,
        "swipe",
        {
            1: READY,
            4: trunk(0.13, -0.08, 5, 6) | gaze(12, -10, 16) | pose(foot_fl=FL, foot_fr=FR),
            10: trunk(0.15, -0.02, -42, 4, -12, -20)
            | gaze(20, 16, 30, 20)
            | tail(40, 14, -14)
            | pose(foot_fl=tucked, foot_fr=cocked.moved(0, -0.3, 0.15)),
            16: trunk(0.13, -0.02, -52, 2, -20, -34)
            | gaze(24, 22, 44, 30, 14)
            | pose(foot_fl=tucked, foot_fr=cocked, travel=0),
            18: trunk(0.1, 0.06, -40, 4, -6, -10)
            | pose(foot_fr=FR.moved(-0.3, 1.5, 0.6, yaw=-10, pitch=-50, ahead=0.15), travel=0.2),
            20: trunk(0.1, 0.12, -22, 5, 16, 20)
            | gaze(0, 10, 36, 6)
            | pose(foot_fr=FR.moved(0.35, 0.85, 0.8, yaw=35, pitch=0, ahead=0.45), travel=0.45),
            22: trunk(0.12, 0.08, -4, 7, 28, 26)
            | tail(10, 8, 20)
            | pose(
                foot_fr=FR.moved(0.8, 0.3, 0.45, yaw=70, pitch=40, ahead=0.6),
                foot_fl=FL.moved(ahead=0.6),
                travel=0.6,
            ),
            25: trunk(0.12, 0.03, 0, 7, 24, 16)
            | gaze(12, -8, 20, -16)
            | pose(foot_fr=FR.moved(0.6, 0.16, 0.35, yaw=50, pitch=50, ahead=0.6)),
            31: trunk(0.09, 0, 2, 4, 4, 2) | pose(foot_fr=FR.moved(ahead=0.6)),
            40: STALKING | pose(travel=0.6),
        },
        [
            Step("foot_bl", 17, 23, BL.moved(ahead=0.6), 0.12),
            Step("foot_br", 20, 27, BR.moved(ahead=0.6), 0.1),
        ],
    )


def _landed(ahead: float, *feet: str) -> Pose:
    return {foot: READY[foot].moved(ahead=ahead) for foot in feet}


def _pounce() -> Clip:
    far = 3.6
    fore, hind = ("foot_fl", "foot_fr"), ("foot_bl", "foot_br")
    flat = trunk(0.08, -0.16, 19, 1) | gaze(-6, -14, 10)
    reaching = FORE.moved(0.16, 0.42, 0.62, pitch=-50, loose=1)
    trailing = HIND.moved(0, 0.25, -0.55, pitch=110, loose=1)
    return keyed(
        RIG,
        "pounce",
        {
            1: READY,
            7: flat | tail(46, 22) | pose(tremor=0),
            10: flat | pose(hips=(7, 18, 6), spine=(-9, 1, -6)) | tail(50, 22, 22),
            13: flat | pose(hips=(-7, 18, -6), spine=(9, 1, 6)) | tail(50, 22, -22),
            17: trunk(0.28, -0.24, 0, 9) | gaze(-8, -8, 24) | pose(travel=0, tremor=2),
            18: _landed(0, *fore) | pose(travel=0.06, tremor=0),
            20: trunk(0.08, 0.02, -24, -4)
            | gaze(8, 8, 44)
            | tail(10, 0)
            | paws(FORE.moved(0, 0.35, 0, pitch=70, loose=1), HIND)
            | _landed(0, *hind)
            | pose(travel=0.36),
            22: paws(reaching, trailing),
            24: trunk(-0.42, 0, -8, -7) | gaze(2, 2, 60) | pose(travel=1.75),
            26: paws(reaching.moved(0, -0.1, ahead=far), trailing.moved(0, 0, 0.2, ahead=far)),
            27: trunk(-0.3, 0, 12, 0) | gaze(-12, -4, 56),
            30: trunk(-0.04, 0, 20, 8)
            | gaze(-10, -6, 0)
            | tail(20, 10)
            | paws(FORE, HIND.moved(0, 0.3, 0.1, pitch=50, loose=1, ahead=far))
            | _landed(far, *fore)
            | pose(travel=far - 0.25),
            33: trunk(0.2, 0.1, 0, 12) | gaze(6, -8, 4) | _landed(far, *hind) | pose(travel=far),
            39: trunk(0.15, 0.02, 4, 5) | gaze(16, -6, 10, 14, -12),
            50: STALKING | pose(travel=far),
        },
    )


def _hop_back() -> Clip:
    far = -1.8
    airborne = paws(
        FORE.moved(0, 0.2, 0.2, pitch=40, loose=1, ahead=far / 2),
        HIND.moved(0, 0.22, 0.05, pitch=30, loose=1, ahead=far / 2),
    )
    return keyed(
        RIG,
        "hop_back",
        {
            1: READY,
            3: READY | trunk(0.14, -0.1, 4, 8) | pose(travel=-0.08),
            7: trunk(-0.18, 0, -6, 16) | gaze(-4, -4, 34) | airborne | pose(travel=far / 2),
            11: trunk(0.08, 0, 0, 8) | _landed(far, *(limb.end for limb in RIG.limbs))
            | pose(travel=far + 0.12),
            13: trunk(0.17, -0.1, 7, 4) | gaze(6, -14, 24) | pose(travel=far),
            20: STALKING,
        },
    )  # fmt: skip


def _howl() -> Clip:
    raised = trunk(0.27, -0.04, -20, -3) | tail(14, 6)
    return keyed(
        RIG,
        "howl",
        {
            1: READY,
            7: trunk(0.13, -0.1, 6, 9) | gaze(14, 12, 2) | pose(tremor=0),
            14: raised | gaze(-24, -18, 30),
            18: raised | gaze(-30, -24, 46) | pose(tremor=1.5),
            36: raised | gaze(-32, -26, 38, 8, 8) | pose(tremor=2.5),
            44: trunk(0.1, 0, 2, 5) | gaze(12, 0, 6) | pose(tremor=0),
            52: READY,
        },
    )


def clips() -> list[Clip]:
    return [_bite(), _swipe(), _pounce(), _hop_back(), _howl()]
