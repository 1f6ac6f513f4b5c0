"""The hero's big blows: the second heavy cut, the launcher, the spin and the charged slam."""

import numpy as np

from ...motion.clip import Clip
from ...motion.gait import breathing
from ...motion.keyed import Step, keyed
from ...motion.pose import Cut, Foot, Pose, hold
from ...space import quaternion, turn
from ..stances import LEFT, PLANTED, READY, RIGHT, ahead, body, lifted

_CHARGING = (
    READY
    | body((-0.05, -0.26, -0.07), -44, -66, 14, 4)
    | hold((-0.4, 0.2, -0.1), -142, 38, 110)
    | Pose(free_hand=(0, -0.2, 0.34))
)


def _heavy_2() -> Clip:
    """Both hands, from over the left shoulder down to the right."""
    cut = Cut(tilt=-48, grasp=1)
    return keyed(
        "heavy_2",
        {
            1: READY | body((0, -0.22, 0), -10, 8, 18) | hold((-0.24, -0.3, 0.38), -32, 4, 10),
            6: body((0.04, -0.17, -0.04), 14, 44, 6) | hold((0.26, -0.06, 0.34), 40, 48, -20, 1),
            10: body((0.06, -0.1, -0.08), 24, 70, -10, -6)
            | cut.at(84, 142, 0.52, (0.1, 0, 0))
            | Pose(travel=0.06),
            12: body((0.04, -0.1, -0.05), 14, 72, -12, -6)
            | cut.at(88, 156, 0.52, (0.1, 0, 0))
            | Pose(travel=0.2),
            14: body((0.02, -0.18, 0), -6, 36, 6) | cut.at(56, 92, 0.54),
            15: body((0, -0.24, 0.02), -18, 10, 18) | cut.at(18, 38, 0.56) | Pose(travel=0.58),
            16: body((-0.01, -0.29, 0.04), -26, -14, 26) | cut.at(-18, -8, 0.56),
            18: body((-0.04, -0.34, 0.05), -34, -48, 32, 8)
            | hold((-0.4, -0.34, 0.22), -62, -20, -30, 1)
            | Pose(travel=0.7),
            20: body((-0.05, -0.35, 0.05), -36, -58, 33, 9)
            | hold((-0.44, -0.32, 0.12), -78, -18, -30, 1),
            26: body((-0.04, -0.3, 0.03), -34, -50, 28, 6)
            | hold((-0.4, -0.34, 0.18), -72, -17, -26, 1),
            36: READY,
        },
        [
            Step("l", 9, 15, ahead(LEFT, 0.7), 0.16),
            Step("r", 13, 18, ahead(RIGHT, 0.5), 0.05),
            Step("r", 26, 32, ahead(RIGHT, 0.7), 0.05),
        ],
    )


def _rising_cut() -> Clip:
    cut = Cut(tilt=160)
    unwound = Pose(blade=quaternion(turn(roll=160) @ turn(pitch=92) @ turn(roll=-60)))
    return keyed(
        "rising_cut",
        {
            1: READY | body((0, -0.3, -0.04), -22, -20, 28),
            4: body((-0.03, -0.42, -0.05), -38, -54, 38)
            | hold((-0.4, -0.3, -0.06), -104, -12, 70)
            | Pose(travel=0.06, free_hand=(0.06, -0.16, 0.42)),
            6: body((-0.02, -0.42, 0), -24, -48, 38)
            | hold((-0.34, -0.38, 0.1), -76, -14, 110)
            | Pose(travel=0.2),
            7: body((0, -0.36, 0.02), -8, -22, 30) | hold((-0.2, -0.42, 0.36), -38, -16, 135),
            8: body((0, -0.28, 0.03), 4, 2, 20) | cut.at(30, 14, 0.61, (0.08, 0, 0)),
            9: body((0, -0.2, 0.03), 12, 20, 10)
            | cut.at(2, -8, 0.62, (0.06, 0, 0))
            | Pose(travel=0.48),
            11: body((0, -0.05, 0.03), 20, 42, -6, -6) | cut.at(-46, -52, 0.62, (-0.14, 0, 0)),
            13: body((0, 0.04, 0.03), 24, 54, -14, -12)
            | cut.at(-74, -88, 0.63, (-0.24, 0, 0))
            | Pose(travel=0.6, head=(14, -26, 0), free_hand=(0.2, -0.4, -0.26)),
            15: body((0, 0.05, 0.03), 24, 58, -16, -13)
            | cut.at(-78, -98, 0.63, (-0.24, 0, 0))
            | Pose(head=(14, -30, 0)),
            # The wrist unwinds early, or a cut that follows would flip the forearm.
            18: unwound,
            21: body((0, 0, 0.02), 20, 50, -11, -10)
            | cut.at(-72, -90, 0.6, (-0.24, 0, 0))
            | unwound
            | Pose(head=(12, -24, 0), free_hand=(0.24, -0.4, -0.18)),
            26: body((0, -0.13, 0), -4, 14, 6) | hold((-0.16, -0.04, 0.44), -14, 62, 40),
            32: READY,
        },
        [Step("l", 3, 8, ahead(LEFT, 0.6), 0.06), Step("r", 8, 15, ahead(RIGHT, 0.6), 0.14)],
    )


def _whirlwind() -> Clip:
    cut = Cut(tilt=90)
    # The blade trails the chest by a right angle, so it is ahead at frames 11 and 22.
    turns = {7: 0, 8: 10, 11: 84, 17: 282, 22: 444, 28: 640, 32: 720}
    spinning = (
        body((0.04, -0.19, 0), 0, -14, 16, -13)
        | cut.at(72, 86, 0.62, (0, -0.1, 0))
        | Pose(free_hand=(0.26, -0.22, -0.16), tuck=(0, 1), tucked=(0.46, -0.38, -0.2))
    )
    keys = {
        1: READY,
        5: body((-0.05, -0.26, -0.04), -46, -88, 16)
        | cut.at(140, 190, 0.52)
        | PLANTED
        | Pose(travel=0, free_hand=(-0.14, -0.16, 0.4)),
        7: body((-0.02, -0.24, 0), -22, -70, 12) | cut.at(122, 160, 0.56) | Pose(tuck=(0, 0)),
        11: spinning,
        17: spinning | Pose(hips=(0, -0.12, 0)),
        22: spinning | Pose(hips=(0, -0.25, 0)),
        28: spinning | Pose(hips=(0, -0.16, 0), travel=0.74),
        32: body((0, -0.3, 0), -6, 14, 24)
        | cut.at(34, 36, 0.58, (0, -0.16, 0))
        | Pose(travel=0.8, tuck=(0, 0), free_hand=(0.42, -0.16, -0.2)),
        35: body((0, -0.26, 0), -10, 8, 21) | cut.at(34, 36, 0.54, (0, -0.2, 0)),
        42: READY,
    }
    # He pivots on the ball of the left foot, and gains ground by a hop in each turn.
    first, second = Foot(0.04, 0.22, pitch=18), Foot(0.04, 0.64, pitch=18)
    last = ahead(LEFT, 0.8)
    left = {
        7: lifted(LEFT, -0.09, -0.03, 0.06, 12),
        9: first,
        15: first,
        17: lifted(first, 0, 0.21, 0.16),
        19: second,
        26: second,
        29: lifted(second, 0.09, 0.22, 0.14),
        32: last,
        42: last,
    }
    right = {
        7: lifted(RIGHT, 0, 0, 0.03),
        9: lifted(RIGHT, 0, 0.1, 0.2),
        30: lifted(RIGHT, 0, 0.8, 0.2),
        32: ahead(RIGHT, 0.8),
        42: ahead(RIGHT, 0.8),
    }
    for frame, yaw in turns.items():
        keys[frame] = keys.get(frame, Pose()) | Pose(tumble=(yaw, 0, 0))
    for frame, foot in left.items():
        turned = foot.yaw + float(np.interp(frame, list(turns), list(turns.values())))
        keys[frame] = keys.get(frame, Pose()) | Pose(foot_l=foot._replace(yaw=turned))
    for frame, foot in right.items():
        keys[frame] = keys.get(frame, Pose()) | Pose(foot_r=foot)
    return keyed("whirlwind", keys)


def _slam() -> Clip:
    cut = Cut(tilt=6, grasp=1)
    return keyed(
        "slam",
        {
            1: _CHARGING,
            4: body((-0.02, -0.36, 0), -32, -46, 24)
            | hold((-0.3, 0.3, 0), -155, 46, 130)
            | Pose(travel=0.08),
            9: body((0, 0.34, 0), -14, -20, -14)
            | cut.at(76, 148, 0.58, (-0.14, 0, 0))
            | Pose(travel=0.62),
            12: body((0, 0.46, 0), -8, -14, -22) | cut.at(86, 166, 0.58, (-0.14, 0, 0)),
            14: body((0, 0.34, 0), -4, -6, -4) | cut.at(66, 112, 0.58, (-0.06, 0, 0)),
            15: body((0, 0.18, 0), 0, 0, 12) | cut.at(38, 66, 0.58),
            16: body((0, -0.02, 0.02), 0, 2, 26) | cut.at(6, 22, 0.58) | Pose(travel=1.3),
            17: body((0, -0.24, 0.03), 0, 4, 38) | cut.at(-24, -8, 0.58),
            18: body((0, -0.42, 0.04), 0, 4, 48)
            | cut.at(-42, -22.5, 0.56)
            | Pose(travel=1.4, tremor=0),
            20: body((0, -0.45, 0.04), 0, 4, 52) | cut.at(-42, -20.5, 0.54) | Pose(tremor=0.8),
            29: body((0, -0.41, 0.03), -2, 2, 46) | cut.at(-44, -22, 0.55) | Pose(tremor=0),
            35: body((0, -0.2, 0), -12, -6, 20) | hold((-0.06, -0.42, 0.32), -18, 0, 0),
            42: READY,
        },
        [
            Step("l", 4, 17, ahead(LEFT, 1.4), 0.72),
            Step("r", 5, 18, ahead(RIGHT, 1.24), 0.62),
            Step("r", 30, 37, ahead(RIGHT, 1.4), 0.06),
        ],
    )


def clips() -> list[Clip]:
    charge = breathing("charge", 30, _CHARGING | Pose(tremor=1.2), depth=0.25)
    return [_heavy_2(), _rising_cut(), _whirlwind(), charge, _slam()]
