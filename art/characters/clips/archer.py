"""The archer: light, side-on and watchful, with the bow in its left hand."""

from dataclasses import replace

import numpy as np

from ..motion.clip import Clip
from ..motion.gait import breathing
from ..motion.ik import solve
from ..motion.keyed import keyed
from ..motion.pose import NEUTRAL, Foot, Pose, hold, reach_out
from ..skeleton import ARROW_REST
from ..space import Triple, Y, Z, turn
from . import defence, evasion
from .manner import SIDESTEPS, Manner
from .stances import LEFT, RIGHT, body, lifted


def bow(wrist: Triple, rise: float, tilt: float, yaw: float = 0) -> Pose:
    """Shooting `rise` above level, with its upper limb leaning `tilt` to the right."""
    rotation = turn(yaw, -rise, tilt)
    return reach_out(wrist, tuple(rotation @ Z), tuple(-rotation[:, 0]))


STALKING = (
    body((0, -0.12, -0.02), -32, -28, 15)
    | bow((0.23, -0.24, 0.36), -20, 14, 16)
    | hold((-0.14, -0.42, 0.14), 10, 20)
    | Pose(head=(0, -4, 0), foot_l=LEFT, foot_r=RIGHT, elbow_r=(0, 0, 0), string=0, arrow=0)
)


def _on_string(pose: Pose, draw: float, rise: float = 0) -> Pose:
    """The right hand on the arrow's line, `draw` behind the bow."""
    pose = pose | hold((0, 0, 0.3), 0, 62 + rise)
    # The shoulder follows the hand, so the reach is found by refining it.
    for _ in range(4):
        joints = solve(NEUTRAL | STALKING | pose)
        target = joints["grip_l"].apply(np.array(ARROW_REST) + Y * draw)
        pose |= Pose(hand=target - joints["upper_arm_r"].position)
    return pose


def _nocking() -> dict[int, Pose]:
    """An arrow comes over the shoulder, and is on the string by frame 11."""
    ready = body((0, -0.13, -0.01), -34, -30, 12) | bow((-0.14, -0.2, 0.36), -12, 32)
    return {
        1: STALKING,
        3: hold((-0.2, -0.04, 0.26), 0, 90),
        6: body((0, -0.1, -0.02), -36, -40, 4, -4)
        | hold((0.02, 0.34, -0.12), 0, 160)
        | Pose(arrow=0, elbow_r=(-0.6, 0.4, 0.4)),
        8: hold((-0.14, 0.36, 0.14), 0, 110) | Pose(arrow=0.55),
        10: Pose(string=0),
        11: _on_string(ready, 0.24) | Pose(arrow=1, string=1, elbow_r=(-0.6, 0, -0.2)),
    }


def _shot(name: str, drawn: int, loose: int, end: int, rise: float) -> Clip:
    """Fully drawn from frame `drawn`; the arrow is last seen on frame `loose`."""
    lean = 0.55 * rise
    x, y, z = turn(pitch=-rise) @ (-0.21, 0.06, 0.49)

    def aiming(strain: float) -> Pose:
        trunk = body((0, -0.13 - 0.002 * rise, -0.002 * rise), -50, -72 - 6 * strain, 0, lean)
        pulled = Pose(head=(-10, 4 - 0.8 * rise, 6), elbow_r=(-0.5, 0.6 - rise / 60, -2))
        return trunk | bow((x, y, z), rise, 12) | pulled

    held = _on_string(aiming(1), 0.86, rise)
    back_x, back_y, back_z = held["hand"] + turn(pitch=-rise) @ (-0.16, 0, -0.24)
    loosed = aiming(1.8) | bow((x + 0.04, y - 0.02, z + 0.02), rise - 14, 8)
    return keyed(
        name,
        {
            **_nocking(),
            drawn: _on_string(aiming(0), 0.8, rise) | Pose(tremor=0),
            loose: held | Pose(string=1, arrow=1, tremor=0.9),
            loose + 1: Pose(string=0, arrow=0, tremor=0),
            loose + 3: loosed | hold((back_x, back_y, back_z), -30, 90 + rise),
            loose + 8: aiming(1.2) | hold((back_x - 0.04, back_y - 0.06, back_z + 0.04), -30, 84),
            end - 5: bow((0.14, -0.14, 0.44), min(rise - 18, 0), 14, 14),
            end: STALKING,
        },
    )


def _kick() -> Clip:
    """It draws up its front knee and stamps the foe away. The left foot strikes."""
    clear = bow((0.42, -0.14, 0.04), 0, -20, 64)

    def leaning(back: float, hips: Triple) -> Pose:
        return body(hips, -40, -30, -back, back * 0.4) | Pose(head=(0, 8, 0))

    return keyed(
        "archer_kick",
        {
            1: STALKING,
            5: body((-0.1, -0.2, -0.12), -24, -12, 22) | Pose(foot_l=LEFT),
            10: leaning(2, (-0.17, -0.09, -0.14))
            | clear
            | hold((-0.16, -0.16, 0.3), 10, 70)
            | Pose(foot_l=Foot(0.04, 0.3, 0, 10, 0.5)),
            13: leaning(8, (-0.17, -0.1, -0.14)) | Pose(foot_l=Foot(0.02, 0.34, 0, -30, 0.6)),
            15: leaning(24, (-0.1, -0.1, 0.12)) | Pose(foot_l=Foot(0, 1.08, 0, -75, 0.86)),
            17: leaning(30, (-0.09, -0.11, 0.16))
            | clear
            | hold((-0.36, -0.26, -0.16), -40, 10)
            | Pose(foot_l=Foot(0, 1.14, 0, -78, 0.9)),
            21: leaning(6, (-0.12, -0.1, 0)) | Pose(foot_l=lifted(LEFT, -0.1, 0.2, 0.36, 0)),
            24: body((-0.02, -0.18, 0), -32, -28, 19) | Pose(foot_l=LEFT),
            30: STALKING,
        },
    )


def clips() -> list[Clip]:
    return [
        breathing("archer_idle", 80, STALKING, depth=1.3),
        _shot("bow_shoot", drawn=18, loose=26, end=44, rise=0),
        _shot("bow_volley", drawn=22, loose=34, end=56, rise=52),
        _kick(),
    ]


def own() -> list[Clip]:
    """It prowls on its toes, and runs bent double with its bow trailing."""
    fallen = reach_out((0.46, -0.16, -0.06), (1, -0.3, 0), (0, 0, 1))
    ends = (("grip_l", (0, 0.15, -0.78)), ("grip_l", (0, 0.15, 0.78)))
    manner = Manner(
        STALKING, loose=0.2, fallen=fallen, ends=ends, sink=0.04, straddle=-0.02, chest=(-8, 9, 0)
    )
    raised = bow((0.18, -0.16, 0.4), -14, 22, 14)
    trailing = bow((0.22, -0.36, -0.04), -64, 6, 20) | hold((-0.16, -0.36, 0), 0, 20)
    gaits = [
        replace(manner.gait("walk"), lift=(0.1, 0.16, 0.1), rock=(14, 40, 55), arm_swing=0.07),
        replace(manner.gait("run", trailing), rock=(8, 50, 96), bounce=0.03, arm_swing=0.17),
        *(replace(manner.gait(name, raised), lift=(0.09, 0.14, 0.08)) for name in SIDESTEPS),
    ]
    reactions = manner.reactions(defence.guard_break(), *evasion.clips())
    return [*(gait.clip() for gait in gaits), *reactions]
