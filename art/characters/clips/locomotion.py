"""Standing, walking, running, jumping and rolling."""

import numpy as np

from ..motion.clip import Clip
from ..motion.gait import Gait, breathing, loop
from ..motion.keyed import Step, keyed
from ..motion.pose import Foot, Pose, hold
from .stances import AIRBORNE, CROUCH, HUNCHED, LEFT, READY, RIGHT, ahead, body


def _track(half_width: float, z: float) -> Pose:
    return Pose(foot_l=Foot(half_width, z, 6), foot_r=Foot(-half_width, z, -6))


_WALKING = READY | body((0, -0.06, 0), 0, 0, 6) | Pose(free_hand=(0.13, -0.47, 0.05))
_RUNNING = (
    body((0, -0.075, 0.03), 0, 0, 21)
    | hold((-0.2, -0.38, 0.04), -30, 22, -10)
    | Pose(free_hand=(0.1, -0.34, 0.05))
)
_LEFTWARD = Pose(foot_l=Foot(0.31, 0, 36), foot_r=Foot(-0.2, 0.25, 18))
_RIGHTWARD = Pose(foot_l=Foot(0.2, 0.25, -18), foot_r=Foot(-0.31, 0, -36))

# fmt: off
GAITS = [
    Gait("walk", 26, (0, 1.6), _WALKING | _track(0.13, 0.1), stance=0.55,
         lift=(0.07, 0.08, 0.06), rock=(-18, 38, 42), bounce=0.022, lowest=0.05, twist=8, arm_swing=0.17),
    Gait("run", 20, (0, 5), _RUNNING | _track(0.105, 0.08), stance=0.25,
         lift=(0.3, 0.3, 0.2), rock=(-12, 48, 88), bounce=0.042, lowest=0.1, twist=12, arm_swing=0.27),
    Gait("walk_back", 22, (0, -1.6), READY | body((0, -0.1, 0), -6, -6, 6) | _track(0.15, 0.08), stance=0.55,
         lift=(0.06, 0.09, 0.06), rock=(28, -10, 0), bounce=0.018, lowest=0.07, twist=-6, arm_swing=-0.08),
    Gait("strafe_left", 18, (1.8, 0), READY | body((0, -0.125, 0), 28, 4, 8, -3) | _LEFTWARD, stance=0.45,
         lift=(0.06, 0.09, 0.06), rock=(8, 18, 20), bounce=0.014, lowest=0.12, twist=0, arm_swing=0.04, gallop=0.025),
    Gait("strafe_right", 18, (-1.8, 0), READY | body((0, -0.125, 0), -28, -10, 8, 3) | _RIGHTWARD, stance=0.45,
         lift=(0.06, 0.09, 0.06), rock=(8, 18, 20), bounce=0.014, lowest=0.12, twist=0, arm_swing=0.04, gallop=-0.025),
    Gait("crouch_walk", 24, (0, 1.4), CROUCH | Pose(hips=(0, -0.43, -0.1), pelvis=(0, 35, 0), chest=(0, 62, 0)) | _track(0.19, 0.16), stance=0.55,
         lift=(0.05, 0.07, 0.05), rock=(-10, 35, 35), bounce=0.01, lowest=0.05, twist=6, arm_swing=0.08),
]
# fmt: on


def _falling(phase: float) -> Pose:
    sine, cosine = np.sin(2 * np.pi * phase), np.cos(2 * np.pi * phase) - 1
    left, right = AIRBORNE["foot_l"], AIRBORNE["foot_r"]
    return (
        AIRBORNE
        | hold((-0.42, -0.24 - 0.03 * sine, 0.12 + 0.02 * cosine), -58, 30 - 4 * sine, -20)
        | Pose(
            chest=(-4 + 2 * sine, 8, 2 * sine),
            free_hand=(0.42, -0.16 + 0.05 * sine, 0.08 + 0.03 * cosine),
            foot_l=left._replace(z=left.z + 0.04 * sine, lift=left.lift + 0.03 * cosine),
            foot_r=right._replace(z=right.z - 0.04 * sine, lift=right.lift - 0.03 * cosine),
        )
    )


def _jump() -> Clip:
    stretched = Pose(foot_l=Foot(0.18, 0.2, 8, 40, 0.08), foot_r=Foot(-0.2, -0.08, -20, 55, 0))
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


def _land() -> Clip:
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
        pelvis=(0, -10, 0), chest=(0, 52, 0), head=(0, 88, 0), free_hand=(0.04, -0.3, 0.22)
    )
    # Held out along the axis of the roll, the blade clears both the floor and the body.
    sword_clear = hold((-0.26, -0.24, 0.14), -88, 0, -40)
    return keyed(
        "dodge",
        {
            1: READY | body((0, -0.16, 0.04), -10, -6, 22),
            2: Pose(travel=0.14, tumble=(0, 14, 0), tuck=(0, 0)),
            4: body((0, -0.2, 0), 0, 0, 25)
            | sword_clear
            | Pose(
                travel=0.58,
                tumble=(0, 62, 0),
                tuck=(1, 1),
                tucked=(0.15, -0.68, 0),
                free_hand=(0.1, -0.05, 0.42),
            ),
            6: curled
            | Pose(hips=(0, -0.18, -0.05), tumble=(0, 112, 0), tucked=(0.15, -0.58, 0.05)),
            8: Pose(hips=(0, -0.36, 0), tumble=(0, 175, 0), tucked=(0.15, -0.4, 0.16)),
            10: Pose(travel=1.88, hips=(0, -0.62, 0.08), tumble=(0, 240, 0)),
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
        [Step("l", 2, 14, ahead(LEFT, 3), 0), Step("r", 2, 14, ahead(RIGHT, 3), 0)],
    )


def clips() -> list[Clip]:
    return [
        breathing("idle", 120, READY),
        breathing("crouch_idle", 120, CROUCH, depth=0.7),
        breathing("revenant_idle", 100, HUNCHED, depth=1.8),
        *(gait.clip() for gait in GAITS),
        _jump(),
        loop("fall", 24, _falling),
        _land(),
        _dodge(),
    ]
