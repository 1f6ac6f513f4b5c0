"""The hero's cuts in the air. The game flies the root, so these stay at its height."""

from ...motion.clip import Clip
from ...motion.keyed import keyed
from ...motion.pose import Cut, Foot, Pose, hold
from ..stances import AIRBORNE, ARCHED, JACKKNIFED, PLANTED, READY, body


def _jump_slash() -> Clip:
    """He balls up and cuts down past his own knees, at a foe who stands below."""
    cut, low = Cut(tilt=36), (0.04, -0.04, 0)
    drawn_up = Pose(foot_l=Foot(0.2, 0.36, 10, 15, 0.54), foot_r=Foot(-0.22, 0.14, -14, 40, 0.46))
    folded = Pose(foot_l=Foot(0.22, 0.06, 12, 45, 0.3), foot_r=Foot(-0.2, -0.14, -10, 60, 0.34))
    return keyed(
        "jump_slash",
        {
            1: AIRBORNE,
            3: body((0, 0.03, 0), -18, -36, -4)
            | hold((-0.36, 0.26, 0.06), -84, 66, 20)
            | Pose(free_hand=(0.1, -0.14, 0.44)),
            5: body((0, 0.03, 0), -12, -44, -6, 6) | cut.at(98, 150, 0.54) | drawn_up,
            6: body((0, 0, 0), 0, -18, 16, 2) | cut.at(52, 84, 0.58),
            7: body((0, -0.05, 0), 10, 10, 38, -4)
            | cut.at(-8, 10, 0.62, low)
            | Pose(free_hand=(0.42, -0.06, 0.04)),
            8: body((0, -0.09, 0), 16, 30, 52, -8) | cut.at(-40, -34, 0.6, low),
            9: body((0, -0.11, 0), 20, 44, 58, -10)
            | Cut(tilt=46).at(-60, -58, 0.58, (0.06, 0, 0.06))
            | folded
            | Pose(head=(10, 36, 0), free_hand=(0.22, 0.16, -0.4)),
            11: body((0, -0.16, 0), 20, 48, 55, -10)
            | Cut(tilt=60).at(-70, -74, 0.56, (0.06, -0.04, 0.08)),
            # He lands before the clip ends, so his feet go down to meet the floor.
            12: PLANTED,
            13: body((0, -0.14, 0), 8, 26, 34) | hold((0.04, -0.38, 0.38), 26, -16, 24),
            16: READY,
        },
    )


def _air_slash() -> Clip:
    cut = Cut(tilt=55)
    return keyed(
        "air_slash",
        {
            1: AIRBORNE,
            3: body((0, 0, 0), -22, -42, -4)
            | hold((-0.42, 0.1, -0.04), -100, 52, 20)
            | Pose(free_hand=(0.05, -0.08, 0.44)),
            5: body((0, 0, 0), -14, -54, -8) | cut.at(112, 178, 0.46),
            6: body((0, 0, 0), 0, -26, 4) | cut.at(72, 115, 0.55),
            7: body((0, 0, 0), 12, 12, 16) | cut.at(12, 30, 0.62),
            8: body((0, 0, 0), 20, 42, 24) | cut.at(-42, -38, 0.61),
            9: body((0, 0, 0), 24, 58, 27)
            | cut.at(-76, -78, 0.58)
            | Pose(free_hand=(0.1, -0.2, -0.4)),
            11: body((0, 0, 0), 22, 60, 25) | cut.at(-82, -86, 0.56),
            13: body((0, 0, 0), 8, 30, 16) | hold((0.06, -0.34, 0.42), 34, 0, 30),
            16: AIRBORNE,
        },
    )


def _air_slash_2() -> Clip:
    cut = Cut(tilt=-112)
    return keyed(
        "air_slash_2",
        {
            1: AIRBORNE | body((0, 0, 0), 18, 52, 22) | hold((0.34, -0.3, 0.24), 70, -14, 20),
            3: body((0, 0, 0), 26, 72, 18)
            | hold((0.42, -0.22, 0.06), 118, -16, -20)
            | Pose(free_hand=(0.1, -0.26, -0.36)),
            5: body((0, 0, 0), 14, 74, 14) | cut.at(84, 148, 0.46) | JACKKNIFED,
            6: body((0, 0, 0), -4, 44, 12) | cut.at(52, 98, 0.53),
            7: body((0, 0, 0), -18, 6, 8) | cut.at(0, 22, 0.62),
            8: body((0, 0, 0), -28, -30, 2) | cut.at(-54, -42, 0.62),
            9: body((0, 0, 0), -34, -52, -6)
            | cut.at(-92, -88, 0.61)
            | Pose(free_hand=(0.38, -0.16, 0.24)),
            11: body((0, 0, 0), -34, -58, -8) | cut.at(-106, -104, 0.6) | ARCHED,
            16: AIRBORNE,
        },
    )


def _air_slam() -> Clip:
    cut = Cut(tilt=6, grasp=1)
    return keyed(
        "air_slam",
        {
            # The sword is up already: its blend in lifts it from wherever the last cut left it.
            1: AIRBORNE
            | hold((-0.3, 0.24, 0.32), -30, 88, -10, 0.4)
            | Pose(free_hand=(0.02, 0.2, 0.4)),
            5: body((0, 0, 0), -10, -16, -18) | cut.at(78, 146, 0.58, (-0.14, 0, 0)) | ARCHED,
            7: body((0, 0, 0), -6, -14, -22) | cut.at(86, 164, 0.58, (-0.14, 0, 0)) | ARCHED,
            8: body((0, 0, 0), -4, -6, -6) | cut.at(68, 116, 0.58, (-0.06, 0, 0)),
            9: body((0, 0, 0), 0, 0, 12) | cut.at(34, 60, 0.58),
            10: body((0, 0, -0.02), 0, 2, 28) | cut.at(-4, 8, 0.58),
            11: body((0, 0, -0.05), 0, 4, 42) | cut.at(-32, -24, 0.58),
            13: body((0, 0, -0.08), 0, 4, 54) | cut.at(-52, -40, 0.56) | JACKKNIFED,
            # By now the dive has brought him to the floor.
            15: body((0, -0.34, -0.03), 0, 4, 50) | cut.at(-44, -24, 0.55) | PLANTED,
            18: body((0, -0.38, 0), 0, 4, 46) | cut.at(-42, -21, 0.55),
            24: READY,
        },
    )


def clips() -> list[Clip]:
    return [_jump_slash(), _air_slash(), _air_slash_2(), _air_slam()]
