"""The hound's joints, and the stance that its clips start from."""

from ..posing import Pose, Reach, pose
from ..rig import Dangler, Limb, Rig, both_sides

RIG = Rig(
    {
        "root": (None, (0, 0, 0)),
        "hips": ("root", (0, 0.78, -0.52)),
        "spine": ("hips", (0, 0.82, -0.24)),
        "chest": ("spine", (0, 0.86, 0.04)),
        "neck": ("chest", (0, 0.92, 0.38)),
        "head": ("neck", (0, 0.9, 0.64)),
        "jaw": ("head", (0, 0.81, 0.68)),
        "tail_1": ("hips", (0, 0.82, -0.68)),
        "tail_2": ("tail_1", (0, 0.8, -0.94)),
        "tail_3": ("tail_2", (0, 0.8, -1.18)),
        **both_sides(
            {
                "shoulder_fl": ("chest", (0.2, 1.0, 0.2)),
                "upper_leg_fl": ("shoulder_fl", (0.28, 0.76, 0.3)),
                "lower_leg_fl": ("upper_leg_fl", (0.34, 0.45, 0.08)),
                "foot_fl": ("lower_leg_fl", (0.33, 0.13, 0.27)),
                "upper_leg_bl": ("hips", (0.18, 0.74, -0.52)),
                "lower_leg_bl": ("upper_leg_bl", (0.25, 0.48, -0.32)),
                "hock_bl": ("lower_leg_bl", (0.25, 0.31, -0.64)),
                "foot_bl": ("hock_bl", (0.25, 0.1, -0.58)),
            }
        ),
    },
    [
        Limb(f"upper_leg_{leg}", f"lower_leg_{leg}", f"foot_{leg}", (out, 0, -1), (0, -0.13, 0.16),
             collar=f"shoulder_{leg}")
        for leg, out in (("fl", 0.16), ("fr", -0.16))
    ]
    + [
        Limb(f"upper_leg_{leg}", f"lower_leg_{leg}", f"foot_{leg}", (out, 0, 1), (0, -0.1, 0.13),
             hock=f"hock_{leg}")
        for leg, out in (("bl", 0.15), ("br", -0.15))
    ],
    {
        "tail_1": Dangler((0, -0.02, -0.26), 0.45),
        "tail_2": Dangler((0, 0, -0.24), 0.45),
        "tail_3": Dangler((0, 0, -0.4), 0.45),
    },
)  # fmt: skip

FORE = Reach(0.33, 0, 0.43, yaw=6)
HIND = Reach(0.26, 0, -0.47, yaw=10)
FL, FR = FORE.moved(0.03, z=0.1), FORE.moved(0.03, z=-0.06).mirrored()
BL, BR = HIND.moved(z=-0.1), HIND.moved(z=0.06).mirrored()
PLANTED = pose(foot_fl=FL, foot_fr=FR, foot_bl=BL, foot_br=BR)


def paws(fore: Reach, hind: Reach) -> Pose:
    return pose(foot_fl=fore, foot_fr=fore.mirrored(), foot_bl=hind, foot_br=hind.mirrored())


def trunk(
    drop: float, lunge: float, pitch: float, arch: float = 0, bend: float = 0, roll: float = 0
) -> Pose:
    """Positive `pitch` lowers the shoulders, `arch` humps the back and `bend` curls it left."""
    return pose(
        shift=(-0.003 * bend, -drop, lunge),
        hips=(-0.2 * bend, pitch - arch, 0.4 * roll),
        spine=(0.5 * bend, arch, 0.3 * roll),
        chest=(0.5 * bend, arch, 0.3 * roll),
    )


def gaze(neck: float, head: float, jaw: float, yaw: float = 0, roll: float = 0) -> Pose:
    return pose(neck=(yaw / 2, neck, roll / 2), head=(yaw / 2, head, roll / 2), jaw=(0, jaw, 0))


def tail(rise: float, curl: float, swish: float = 0) -> Pose:
    return pose(tail_1=(swish, rise, 0), tail_2=(swish, curl, 0), tail_3=(swish, curl, 0))


STALKING = trunk(0.05, 0, -4, 3) | gaze(12, -6, 14) | tail(-14, 20)
READY = STALKING | PLANTED
