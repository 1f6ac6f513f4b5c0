"""Sprinting and climbing. All are in place: the game moves the root."""

import numpy as np

from ..motion.clip import Clip
from ..motion.contact import keyed_touching, touching
from ..motion.gait import Gait, loop, wave
from ..motion.pose import NEUTRAL, Foot, Pose, hold, reach_out
from ..space import Array, smoothstep
from .stances import LEFT, READY, RIGHT, body

# How far in front of the root a ladder or a ledge is.
_WALL = 0.35
_CYCLE_RISE = 0.6
_RAIL = 0.3
_LIP = 2.0
# Where each fist lies on a ledge, from the root of a fighter who hangs from it.
_ON_LIP = np.array([0.32, _LIP + 0.04, _WALL + 0.03])
_STEP_IN = 0.85

_SPRINTING = (
    body((0, -0.085, 0.1), 0, 0, 47)
    | hold((-0.24, -0.3, -0.24), -152, 6, 0)
    | Pose(free_hand=(0.09, -0.28, 0.06), foot_l=Foot(0.1, 0.06, 4), foot_r=Foot(-0.1, 0.06, -4))
)
# fmt: off
_SPRINT = Gait("sprint", 16, (0, 7.5), _SPRINTING, stance=0.2, lift=(0.44, 0.42, 0.3),
               rock=(-4, 52, 105), bounce=0.036, lowest=0.09, twist=17, arm_swing=0.32)
# fmt: on


def _climbing_limb(phase: float, top: float) -> tuple[float, float]:
    """Its height, and how far off the ladder it is, from 0 to 1. It takes hold at `top` at 0."""
    swing = float(np.clip((phase % 1 - 0.58) / 0.42, 0, 1))
    height = top + _CYCLE_RISE * (float(smoothstep(0, 1, swing)) - phase % 1)
    return height, float(np.sin(np.pi * swing))


def _on_ladder(phase: float) -> Pose:
    """The hands take the rails, so that a weapon stands upright beside the ladder."""
    sway = wave(phase - 0.25)
    pose = (
        NEUTRAL
        | hold((0, 0.1, 0.4), -120, 72, -110)
        | reach_out((0, 0.1, 0.36), (0, 0.5, 1), (-1, 0, 0))
        | Pose(
            hips=(0.04 * sway, -0.07 - 0.025 * wave(2 * phase - 0.1), -0.13),
            pelvis=(0, 10, 6 * wave(phase)),
            chest=(7 * wave(phase), 8, -6 * wave(phase)),
            head=(-4 * wave(phase), -24, 0),
        )
    )
    (left, left_off), (right, right_off) = (_climbing_limb(phase + lag, 0.3) for lag in (0, 0.5))
    pose |= Pose(
        foot_l=Foot(0.15, _WALL - 0.2 * left_off, 14, 6 + 20 * left_off, left),
        foot_r=Foot(-0.15, _WALL - 0.2 * right_off, -14, 6 + 20 * right_off, right),
    )

    def rail(side: int, lag: float) -> Array:
        height, off = _climbing_limb(phase + lag, 1.68)
        return np.array([side * (_RAIL + 0.04 * off), height, _WALL - 0.02 - 0.08 * off])

    return pose | touching(pose, "grip_l", rail(1, 0.5)) | touching(pose, "grip_r", rail(-1, 0))


def _hanging(phase: float) -> Pose:
    swing, late = (wave(phase - lag) for lag in (0.25, 0.4))
    pose = (
        NEUTRAL
        | hold((0, 0.55, 0.25), 50, 32, -100)
        | reach_out((0, 0.48, 0.22), (0, 0.7, 0.7), (0, -0.7, 0.7), 0.35)
        | Pose(
            hips=(0.015 * swing, 0.14 + 0.006 * wave(2 * phase), 0.09),
            pelvis=(0, -4, 2 * swing),
            chest=(0, 0, -swing),
            head=(8 * late, -26, 0),
            elbow_l=(0.5, 0, -0.3),
            elbow_r=(-0.5, 0, -0.3),
            foot_l=Foot(0.17, 0.26, 20, 35, 0.28),
            foot_r=Foot(-0.14 + 0.03 * late, 0.1 + 0.02 * swing, -10, 55, 0.07),
        )
    )
    right = _ON_LIP * (-1, 1, 1)
    return pose | touching(pose, "grip_l", _ON_LIP) | touching(pose, "grip_r", right)


def _ledge_climb() -> Clip:
    """The root is taken to rise evenly from frame 1 to 19, and to step in evenly from 19 to 28."""

    def root(frame: int) -> Array:
        rise = np.interp(frame, (1, 19), (0, _LIP))
        return np.array([0, rise, np.interp(frame, (19, 28), (0, _STEP_IN))])

    def foot(frame: int, x: float, y: float, z: float, yaw: float, pitch: float) -> Foot:
        _, risen, gone = root(frame)
        return Foot(x, z - gone, yaw, pitch, y - risen)

    def trunk(frame: int, y: float, z: float, lean: float, nod: float) -> Pose:
        _, risen, gone = root(frame)
        return body((0, y - risen, z - gone), 0, 0, lean) | Pose(head=(0, nod, 0))

    pressing = hold((0, -0.4, 0.2), -10, 14, -40) | reach_out(
        (0, -0.4, 0.2), (0, -0.5, 1), (0, -1, -0.5), 0.8
    )
    keys = {
        1: _hanging(0),
        4: trunk(4, 0.3, 0.06, 2, -24),
        8: trunk(8, 0.78, 0.02, 16, -10)
        | hold((0, 0, 0.3), 14, 30, -70)
        | Pose(foot_l=foot(8, 0.17, 1.05, 0.28, 20, 20), foot_r=foot(8, -0.15, 0.74, 0.1, -10, 55)),
        13: trunk(13, 1.2, 0.08, 46, 6)
        | pressing
        | Pose(foot_l=foot(13, 0.3, 1.5, 0.22, 30, 40))
        | Pose(foot_r=foot(13, -0.16, 1.2, 0.14, -10, 50)),
        16: trunk(16, 1.4, 0.14, 68, 14)
        | pressing
        | Pose(foot_l=foot(16, 0.36, 2.04, 0.2, 24, 35)),
        19: trunk(19, 1.52, 0.26, 62, 14) | Pose(foot_r=foot(19, -0.18, 1.7, 0.06, -10, 60)),
        22: trunk(22, 1.68, 0.46, 44, 10)
        | hold((-0.24, -0.38, 0.2), -34, 16, -14)
        | Pose(
            foot_r=foot(22, -0.24, 2.08, 0.26, -20, 50),
            free_hand=(0.2, -0.4, 0.08),
            poise=0,
            elbow_l=(0, 0, 0),
            elbow_r=(0, 0, 0),
        ),
        28: body((0, -0.16, 0), -16, -8, 16),
        34: READY,
    }
    # Each foot stays where it is put on top, while the root moves under it.
    for frame in range(19, 26):
        keys[frame] = keys.get(frame, Pose()) | Pose(foot_l=foot(frame, 0.26, _LIP, 0.62, 12, 0))
    for frame in range(25, 29):
        landed = foot(frame, RIGHT.x, _LIP, RIGHT.z + _STEP_IN, RIGHT.yaw, 0)
        keys[frame] = keys.get(frame, Pose()) | Pose(foot_r=landed)
    keys[28] |= Pose(foot_l=Foot(0.24, 0.02, 10, 20, 0.1))
    keys[31] = Pose(foot_l=LEFT)
    left = {frame: _ON_LIP - root(frame) for frame in range(1, 17)}
    right = {frame: point * (-1, 1, 1) for frame, point in left.items()}
    return keyed_touching("ledge_climb", keys, {"grip_l": left, "grip_r": right})


def clips() -> list[Clip]:
    return [
        _SPRINT.clip(),
        loop("ladder_climb", 20, _on_ladder),
        loop("ledge_hang", 48, _hanging),
        _ledge_climb(),
    ]
