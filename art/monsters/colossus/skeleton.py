"""The joints of the colossus, and the stance that its clips start from."""

from ..posing import Pose, Reach, pose
from ..rig import Dangler, Limb, Rig, both_sides

RIG = Rig(
    {
        "root": (None, (0, 0, 0)),
        "hips": ("root", (0, 2.2, 0)),
        "spine": ("hips", (0, 2.55, 0)),
        "chest": ("spine", (0, 2.95, 0)),
        "neck": ("chest", (0, 4.2, 0.25)),
        "head": ("neck", (0, 4.45, 0.5)),
        "jaw": ("head", (0, 4.55, 0.55)),
        "banner_1": ("hips", (0, 2.2, 0.78)),
        "banner_2": ("banner_1", (0, 1.55, 0.78)),
        **both_sides(
            {
                "shoulder_l": ("chest", (0.7, 3.95, 0)),
                "upper_arm_l": ("shoulder_l", (1.68, 3.9, 0)),
                "pauldron_l": ("shoulder_l", (1.68, 3.9, 0)),
                "forearm_l": ("upper_arm_l", (1.68, 2.7, 0)),
                "hand_l": ("forearm_l", (1.68, 1.45, 0)),
                "thigh_l": ("hips", (0.68, 2.1, 0)),
                "shin_l": ("thigh_l", (0.68, 1.27, 0)),
                "foot_l": ("shin_l", (0.68, 0.38, 0)),
                "grip_l": ("hand_l", (1.68, 1.02, 0)),
            }
        ),
    },
    [
        Limb("thigh_l", "shin_l", "foot_l", (0.3, 0, 1), toe=(0, -0.38, 0.75)),
        Limb("thigh_r", "shin_r", "foot_r", (-0.3, 0, 1), toe=(0, -0.38, 0.75)),
        Limb("upper_arm_l", "forearm_l", "hand_l", (0.55, 0, -1), collar="shoulder_l",
             cap="pauldron_l"),
        Limb("upper_arm_r", "forearm_r", "hand_r", (-0.55, 0, -1), collar="shoulder_r",
             cap="pauldron_r", grip="grip_r"),
    ],
    {
        "banner_1": Dangler((0, -0.65, 0), 0.22, droop=0.8),
        "banner_2": Dangler((0, -0.8, 0), 0.16, droop=0.8),
    },
)  # fmt: skip

# The cracked left shin is kept forward, where a sword can get at it.
LEFT = Reach(1.08, 0, 1.15, yaw=12)
RIGHT = Reach(-1.2, 0, 0.3, yaw=-24)
PLANTED = pose(foot_l=LEFT, foot_r=RIGHT)


def body(
    shift: tuple[float, float, float], yaw: float, lean: float, tilt: float = 0, nod: float = 0
) -> Pose:
    """The chest turned by these angles, shared down the spine, and the eyes kept on the enemy."""
    return pose(
        shift=shift,
        hips=(0.4 * yaw, 0.4 * lean, 0.2 * tilt),
        spine=(0.3 * yaw, 0.3 * lean, 0.4 * tilt),
        chest=(0.3 * yaw, 0.3 * lean, 0.4 * tilt),
        neck=(-0.3 * yaw, 0.4 * nod - 0.2 * lean, 0),
        head=(-0.3 * yaw, 0.6 * nod - 0.3 * lean + 6, -0.3 * tilt),
    )


def hammer(wrist: tuple[float, float, float], yaw: float, rise: float, roll: float = 0) -> Pose:
    """The haft pointing `yaw` to the left and `rise` above level; at no roll the bell hangs."""
    return pose(hand_r=Reach(*wrist, yaw, -rise, roll))


def fist(x: float, y: float, z: float, pitch: float = 0) -> Pose:
    return pose(hand_l=Reach(x, y, z, pitch=pitch))


STANDING = (
    body((0, -0.2, -0.05), -8, 11)
    | hammer((-2.2, 1.9, 0.5), -36, -8)
    | fist(2.25, 1.85, 0.7)
    | pose(jaw=(0, 0, 0), tremor=0)
)
READY = STANDING | PLANTED
