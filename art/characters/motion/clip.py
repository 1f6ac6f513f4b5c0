"""A clip: one solved skeleton for each frame."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..space import Array, quaternion
from .ik import Skeleton
from .pose import Pose

FPS = 30


@dataclass(frozen=True)
class Clip:
    name: str
    frames: list[Skeleton]
    poses: Sequence[Pose] = ()
    """What the frames were solved from, for clips that are remade in another manner."""

    def local_track(self, joint: str, parent: str | None) -> tuple[Array, Array]:
        """A joint's positions and quaternions relative to its parent."""
        track = [
            frame[parent].inverse().then(frame[joint]) if parent else frame[joint]
            for frame in self.frames
        ]
        rotations = continuous(np.array([quaternion(frame.rotation) for frame in track]))
        return np.array([frame.position for frame in track]), rotations


def continuous(quaternions: Array) -> Array:
    """Choose signs so that each quaternion is the short way round from the one before."""
    flips = np.where((quaternions[1:] * quaternions[:-1]).sum(1) < 0, -1, 1)
    first = -1 if quaternions[0, 3] < 0 else 1
    return quaternions * np.cumprod([first, *flips])[:, None]
