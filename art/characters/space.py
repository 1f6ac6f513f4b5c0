"""Vectors, rotations and rigid frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

Array = NDArray[Any]
Triple = tuple[float, float, float]
Vector = Sequence[float] | Array

X, Y, Z = np.eye(3)


def unit(vectors: Vector) -> Array:
    """Normalise along the last axis; zero vectors stay zero."""
    array = np.asarray(vectors, dtype=float)
    return array / np.maximum(np.linalg.norm(array, axis=-1, keepdims=True), 1e-12)


def across(vector: Array, axis: Array) -> Array:
    """The direction of the part of `vector` that is square to the unit `axis`."""
    return unit(vector - axis * (vector @ axis))


def turn(yaw: float = 0, pitch: float = 0, roll: float = 0) -> Array:
    """Positive yaw turns to the left, pitch bows forward, roll leans to the right."""
    return Rotation.from_euler("YXZ", (yaw, pitch, roll), degrees=True).as_matrix()


def between(start: Array, end: Array, share: float) -> Array:
    """The rotation `share` of the way from `start` to `end`."""
    step = Rotation.from_matrix(start.T @ end).as_rotvec()
    return start @ Rotation.from_rotvec(step * share).as_matrix()


def swing(start: Array, end: Array) -> Array:
    """The shortest rotation that takes one unit vector to another."""
    axis = np.cross(start, end)
    angle = np.arctan2(np.linalg.norm(axis), start @ end)
    return Rotation.from_rotvec(unit(axis) * angle).as_matrix()


def quaternion(rotation: Array) -> Array:
    return Rotation.from_matrix(rotation).as_quat()


def smoothstep(start: float, end: float, value: float | Array) -> Array:
    share = np.clip((np.asarray(value) - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


@dataclass(frozen=True)
class Frame:
    """A rotation followed by a translation."""

    position: Array
    rotation: Array

    def apply(self, points: Vector) -> Array:
        return np.asarray(points) @ self.rotation.T + self.position

    def then(self, child: "Frame") -> "Frame":
        return Frame(self.apply(child.position), self.rotation @ child.rotation)

    def inverse(self) -> "Frame":
        return Frame(-self.position @ self.rotation, self.rotation.T)
