"""Poses that clips start from and come back to."""

from ..motion.pose import Foot, Pose, hold

LEFT = Foot(0.22, 0.28, yaw=8)
RIGHT = Foot(-0.29, -0.06, yaw=-36)


def ahead(foot: Foot, distance: float) -> Foot:
    return foot._replace(z=foot.z + distance)


def lifted(foot: Foot, x: float, z: float, lift: float, pitch: float = 35) -> Foot:
    return Foot(foot.x + x, foot.z + z, foot.yaw, pitch, lift)


def body(
    hips: tuple[float, float, float], pelvis: float, chest: float, lean: float, tilt: float = 0
) -> Pose:
    """A trunk with its pelvis and chest turned by these yaws, and the eyes kept on the enemy."""
    return Pose(
        hips=hips,
        pelvis=(pelvis, lean * 0.45, 0),
        chest=(chest, lean, tilt),
        head=(chest * 0.3, lean * 0.3, tilt * 0.3),
    )


PLANTED = Pose(foot_l=LEFT, foot_r=RIGHT)

READY = (
    body((0, -0.065, 0), -20, -12, 4)
    | hold((-0.2, -0.44, 0.2), -36, 26, -8)
    | Pose(free_hand=(0.15, -0.42, 0.13), poise=0, spread=0, foot_l=LEFT, foot_r=RIGHT)
)

CROUCH = (
    Pose(hips=(0, -0.5, -0.12), pelvis=(-12, 40, 0), chest=(-6, 64, 0), head=(0, 14, 0))
    | hold((-0.28, -0.28, 0.1), -42, 20, -25)
    | Pose(free_hand=(0.14, -0.3, 0.17), foot_l=LEFT, foot_r=RIGHT._replace(pitch=25))
)

AIRBORNE = (
    body((0, 0, 0), -8, -4, 8)
    | hold((-0.42, -0.24, 0.12), -52, 30, -35)
    | Pose(
        free_hand=(0.42, -0.16, 0.08),
        foot_l=Foot(0.17, 0.27, 8, 22, 0.26),
        foot_r=Foot(-0.18, -0.14, -12, 48, 0.1),
    )
)

# The legs answer a blow in the air: thrown back as it is raised, and forward as it falls.
ARCHED = Pose(foot_l=Foot(0.18, -0.1, 8, 70, 0.3), foot_r=Foot(-0.2, -0.4, -12, 85, 0.32))
JACKKNIFED = Pose(foot_l=Foot(0.26, 0.32, 14, 20, 0.38), foot_r=Foot(-0.28, 0.08, -16, 40, 0.26))

HUNCHED = (
    Pose(hips=(0, -0.13, -0.04), pelvis=(-18, 10, 0), chest=(-14, 29, 5), head=(0, 0, -7))
    | hold((-0.22, -0.48, 0.1), -38, -13, -12)
    | Pose(free_hand=(0.2, -0.4, 0.16), foot_l=LEFT, foot_r=RIGHT)
)
