"""Shaking too quick to key by hand."""

import numpy as np
from scipy.spatial.transform import Rotation

from ..space import quaternion, turn
from .pose import Pose

# Whole cycles in thirty frames, so that a loop one second long closes.
_RATES = np.array([11, 13, 8])


def shaken(pose: Pose, frame: int) -> Pose:
    if not pose["tremor"]:
        return pose
    x, y, z = pose["tremor"] * np.sin(2 * np.pi * _RATES * frame / 30)
    yaw, pitch, roll = pose["chest"]
    blade = Rotation.from_quat(pose["blade"]).as_matrix() @ turn(0.5 * x, 0.9 * y)
    return pose | Pose(
        chest=(yaw + 0.4 * z, pitch + 0.4 * x, roll),
        hand=np.array(pose["hand"]) + 0.004 * np.array([z, x, y]),
        blade=quaternion(blade),
    )
