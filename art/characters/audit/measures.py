"""What can be wrong with a clip, each as the size of the fault and the frame where it is worst."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.spatial.transform import Rotation, Slerp

from .. import WEAPONS
from ..motion.clip import FPS, Clip
from ..physique import Physique
from ..skeleton import ANKLE_HEIGHT, BALL_AHEAD, HEEL_BEHIND, INDEX, JOINTS, SIDES
from ..space import Array, Y

Finding = tuple[float, float]

# The game ticks twice a frame.
_SAMPLES = 2
_ON_THE_FLOOR = 0.004
_FIST = 0.14
_SOLE = np.array([(0, -ANKLE_HEIGHT, BALL_AHEAD), (0, -ANKLE_HEIGHT, -HEEL_BEHIND)])
# From a joint to a joint, and a radius that stays inside the armour.
_CAPSULES = [
    ("skull", "skull", 0.15),
    ("hips", "chest", 0.16),
    ("chest", "neck", 0.16),
    *((f"thigh_{side}", f"shin_{side}", 0.09) for side in SIDES),
    *((f"shin_{side}", f"foot_{side}", 0.08) for side in SIDES),
]
_CORE = list(JOINTS)[: INDEX["fingers_l"]]
_ARMS = [f"{bone}_{side}" for bone in ("upper_arm", "forearm") for side in SIDES]


@dataclass(frozen=True)
class Played:
    """Every joint's position and rotation on each tick, interpolated as the game does it."""

    positions: dict[str, Array]
    rotations: dict[str, Rotation]

    @staticmethod
    def of(clip: Clip, physique: Physique) -> "Played":
        keys = np.arange(len(clip.frames))
        ticks = np.linspace(0, keys[-1], keys[-1] * _SAMPLES + 1)
        positions: dict[str, Array] = {}
        rotations: dict[str, Rotation] = {}
        for name in _CORE:
            offsets, turns = clip.local_track(name)
            at = np.column_stack([np.interp(ticks, keys, axis) for axis in offsets.T])
            at += physique.shifts.get(name, 0)
            turned = Slerp(keys, Rotation.from_quat(turns))(ticks)
            if parent := JOINTS[name].parent:
                at, turned = (
                    positions[parent] + rotations[parent].apply(at),
                    rotations[parent] * turned,
                )
            positions[name], rotations[name] = at, turned
        positions["skull"] = positions["head"] + rotations["head"].apply(Y * 0.11)
        return Played(positions, rotations)

    def points(self, joint: str, local: Array) -> Array:
        """By tick, then by point."""
        turned = local @ self.rotations[joint].as_matrix().swapaxes(1, 2)
        return turned + self.positions[joint][:, None]

    def shape(self, upper_body: bool = False) -> Array:
        """By tick, then by joint: from the root, or the upper body's from its base."""
        names = _CORE[_CORE.index("spine") : _CORE.index("thigh_l")] if upper_body else _CORE
        return np.stack([self.positions[name] - self.positions[names[0]] for name in names], 1)


def _worst(by_tick: Array) -> Finding:
    return max(float(by_tick.max()), 0), 1 + int(by_tick.argmax()) / _SAMPLES


def slide(played: Played, velocity: Array) -> Finding:
    """How far a foot travels while it is on the floor. Pivoting on its heel or ball is no slide."""
    feet = []
    for side in SIDES:
        sole = played.points(f"foot_{side}", _SOLE)[::_SAMPLES]
        is_down = np.maximum(sole[1:, :, 1], sole[:-1, :, 1]) < _ON_THE_FLOOR
        moved = np.linalg.norm((np.diff(sole, axis=0) + velocity / FPS)[..., ::2], axis=-1)
        slid = np.where(is_down.any(1), np.where(is_down, moved, np.inf).min(1), 0)
        feet.append((float(slid.sum()), 1.0 + int(slid.argmax())))
    return max(feet)


def seam(played: Played) -> Finding:
    """How much farther a joint strays from its course where a loop closes than anywhere else."""
    shape = played.shape()[::_SAMPLES]
    closed = np.concatenate([shape[-2:-1], shape])
    kinks = np.linalg.norm(np.diff(closed, 2, axis=0), axis=-1).max(1)
    gap = np.linalg.norm(shape[0] - shape[-1], axis=-1).max()
    return float(max(kinks[0] - kinks[1:].max(), gap)), 1


def end_gap(played: Played, following: Played, upper_body: bool) -> Finding:
    """How far a joint is from where the next clip starts it."""
    shape = played.shape(upper_body)
    gaps = np.linalg.norm(shape[-1] - following.shape(upper_body)[0], axis=-1)
    return float(gaps.max()), 1 + (len(shape) - 1) / _SAMPLES


def spin(played: Played) -> Finding:
    """The most degrees that an arm bone rolls about its own length in a frame: an elbow's flip."""
    steps = (played.rotations[name][:-1].inv() * played.rotations[name][1:] for name in _ARMS)
    rolls = [np.abs(step.as_rotvec(degrees=True)[:, 1]) for step in steps]
    return _worst(np.max(rolls, axis=0) * _SAMPLES)


@cache
def _surface(model: str) -> Array:
    """Points all over a held model, about 4 cm apart, but for those inside the fist."""
    part = WEAPONS[model]().shape
    edges = part.points[[(face[i - 1], face[i]) for face in part.faces for i in range(len(face))]]
    points = np.concatenate(np.linspace(edges[:, 0], edges[:, 1], 8))
    points = points[np.unique(np.round(points / 0.04), axis=0, return_index=True)[1]]
    return points[np.linalg.norm(points, axis=1) > _FIST]


def pierce(played: Played, model: str, joint: str) -> Finding:
    """How deep a held model goes into its owner's head, trunk or legs."""
    points, depths = played.points(joint, _surface(model)), []
    for start, end, radius in _CAPSULES:
        bone = (played.positions[end] - played.positions[start])[:, None]
        offsets = points - played.positions[start][:, None]
        along = offsets @ bone.swapaxes(1, 2) / np.maximum((bone**2).sum(-1, keepdims=True), 1e-9)
        gaps = offsets - along.clip(0, 1) * bone
        depths.append(radius - np.sqrt(np.einsum("tpa,tpa->tp", gaps, gaps).min(1)))
    return _worst(np.max(depths, axis=0))


def buried(played: Played, model: str, joint: str) -> Finding:
    """How deep a held model goes into the floor."""
    return _worst(-played.points(joint, _surface(model))[..., 1].min(1))
