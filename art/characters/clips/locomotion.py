"""Standing, walking, running, jumping and rolling."""

import numpy as np

from ..motion.clip import Clip
from ..motion.gait import Gait, breathing, loop
from ..motion.keyed import Step, keyed
from ..motion.pose import Foot, Pose, hold
from .stances import AIRBORNE, CROUCH, HUNCHED, LEFT, READY, RIGHT, ahead, body


def _track(half_width: float, z: float) -> Pose:
    return Pose(foot_l=Foot(half_width, z, 6), foot_r=Foot(-half_width, z, -6))


_WALKING = (
    READY | body((0, -0.048, 0), 0, 0, 6) | Pose(free_hand=(0.13, -0.47, 0.05)) | _track(0.13, 0.1)
)
_RUNNING = (
    body((0, -0.062, 0.05), 0, 0, 28)
    | hold((-0.21, -0.36, 0), -32, 30, -12)
    | Pose(free_hand=(0.1, -0.33, 0.02))
    | _track(0.11, 0.07)
)
_BACKING = READY | body((0, -0.1, 0), -6, -6, 6) | _track(0.15, 0.08)
_CREEPING = (
    CROUCH | Pose(hips=(0, -0.47, -0.12), pelvis=(0, 48, 0), chest=(0, 70, 0)) | _track(0.2, 0.14)
)
# The feet run on separate lines, the trailing one in front, so the legs never cross.
_LEFTWARD = (
    READY
    | body((0, -0.125, 0), 28, 4, 8, -3)
    | Pose(foot_l=Foot(0.33, 0, 36), foot_r=Foot(-0.22, 0.25, 18))
)
_RIGHTWARD = (
    READY
    | body((0, -0.125, 0), -28, -10, 8, 3)
    | Pose(foot_l=Foot(0.22, 0.25, -18), foot_r=Foot(-0.33, 0, -36))
)

# fmt: off
GAITS = [
    Gait("walk", 26, (0, 1.6), _WALKING, stance=0.55, lift=(0.07, 0.08, 0.06),
         rock=(-18, 38, 42), bounce=0.024, lowest=0.03, twist=8, arm_swing=0.17),
    Gait("run", 20, (0, 5), _RUNNING, stance=0.25, lift=(0.34, 0.32, 0.22),
         rock=(-12, 48, 92), bounce=0.042, lowest=0.1, twist=14, arm_swing=0.27),
    Gait("walk_back", 22, (0, -1.6), _BACKING, stance=0.55, lift=(0.06, 0.09, 0.06),
         rock=(28, -10, 0), bounce=0.018, lowest=0.07, twist=-6, arm_swing=-0.08),
    Gait("strafe_left", 18, (1.8, 0), _LEFTWARD, stance=0.45, lift=(0.06, 0.09, 0.06),
         rock=(8, 18, 20), bounce=0.014, lowest=0.12, twist=0, arm_swing=0.04, gallop=0.025),
    Gait("strafe_right", 18, (-1.8, 0), _RIGHTWARD, stance=0.45, lift=(0.06, 0.09, 0.06),
         rock=(8, 18, 20), bounce=0.014, lowest=0.12, twist=0, arm_swing=0.04, gallop=-0.025),
    Gait("crouch_walk", 24, (0, 1.4), _CREEPING, stance=0.55, lift=(0.05, 0.07, 0.05),
         rock=(-10, 30, 25), bounce=0.008, lowest=0.05, twist=6, arm_swing=0.08),
]
# fmt: on


def _falling(phase: float) -> Pose:
    sine, cosine = np.sin(2 * np.pi * phase), np.cos(2 * np.pi * phase) - 1
    left, right = AIRBORNE["foot_l"], AIRBORNE["foot_r"]
    return (
        AIRBORNE
        | hold((-0.42, -0.24 - 0.03 * sine, 0.12 + 0.02 * cosine), -52, 30 - 4 * sine, -35)
        | Pose(
            chest=(-4 + 2 * sine, 8, 2 * sine),
            free_hand=(0.42, -0.16 + 0.05 * sine, 0.08 + 0.03 * cosine),
            foot_l=left._replace(z=left.z + 0.04 * sine, lift=left.lift + 0.03 * cosine),
            foot_r=right._replace(z=right.z - 0.04 * sine, lift=right.lift - 0.03 * cosine),
        )
    )


def _jump() -> Clip:
    stretched = Pose(foot_l=Foot(0.2, 0.26, 8, 40, 0.1), foot_r=RIGHT._replace(pitch=55))
    return keyed(
        "jump",
        {
            1: READY | body((0, -0.17, 0), -14, -8, 18) | Pose(free_hand=(0.15, -0.44, -0.1)),
            4: body((0, 0.04, 0), -8, 2, -5)
            | hold((-0.3, -0.42, -0.08), -48, 0, -15)
            | stretched
            | Pose(free_hand=(0.2, 0.05, 0.33)),
            7: Pose(foot_l=Foot(0.17, 0.3, 8, 20, 0.36), free_hand=(0.35, -0.02, 0.2)),
            10: AIRBORNE,
        },
    )


def land() -> Clip:
    return keyed(
        "land",
        {
            1: AIRBORNE | Pose(hips=(0, -0.06, 0), foot_l=LEFT, foot_r=RIGHT),
            3: body((0, -0.32, -0.03), -16, -8, 30) | Pose(free_hand=(0.3, -0.36, 0.14)),
            4: body((0, -0.33, -0.03), -16, -8, 34) | hold((-0.3, -0.42, 0.14), -46, 4, -12),
            10: READY,
        },
    )


def _dodge() -> Clip:
    curled = Pose(
        pelvis=(0, -10, 0), chest=(0, 62, 0), head=(0, 108, 0), free_hand=(0.04, -0.3, 0.22)
    )
    # Held out along the axis of the roll, the blade clears both the floor and the body.
    sword_clear = hold((-0.48, -0.1, 0.06), -76, 0, -78)
    return keyed(
        "dodge",
        {
            1: READY | body((0, -0.16, 0.04), -10, -6, 22),
            2: Pose(travel=0.14, tumble=(0, 14, 0), tuck=(0, 0)),
            4: body((0, -0.12, 0), 0, 0, 25)
            | Pose(
                travel=0.58,
                tumble=(0, 62, 0),
                tuck=(1, 1),
                tucked=(0.15, -0.68, 0),
                free_hand=(0.1, -0.05, 0.42),
            ),
            5: sword_clear,
            6: curled | Pose(hips=(0, -0.1, -0.05), tumble=(0, 118, 0), tucked=(0.15, -0.58, 0.05)),
            8: hold((-0.46, -0.3, 0), -76, 0, -55)
            | Pose(hips=(0, -0.34, 0), tumble=(0, 186, 0), tucked=(0.15, -0.4, 0.16)),
            10: Pose(travel=1.88, hips=(0, -0.62, 0.08), tumble=(0, 246, 0)),
            12: curled
            | Pose(hips=(0, -0.64, 0), tumble=(0, 305, 0), tuck=(1, 1), tucked=(0.18, -0.38, 0.16)),
            14: sword_clear
            | Pose(
                travel=2.68, hips=(0, -0.48, 0), tumble=(0, 350, 0), tuck=(0, 0), head=(0, 40, 0)
            ),
            16: body((0, -0.3, 0), -12, -6, 32)
            | Pose(travel=2.9, tumble=(0, 360, 0), free_hand=(0.25, -0.36, 0.1)),
            20: READY | Pose(travel=3),
        },
        [Step("l", 2, 14, ahead(LEFT, 3), 0.2), Step("r", 2, 14, ahead(RIGHT, 3), 0.2)],
    )


def clips() -> list[Clip]:
    return [
        breathing("idle", 120, READY),
        breathing("crouch_idle", 120, CROUCH, depth=0.7),
        breathing("revenant_idle", 100, HUNCHED, depth=1.8),
        *(gait.clip() for gait in GAITS),
        _jump(),
        loop("fall", 24, _falling),
        land(),
        _dodge(),
    ]
