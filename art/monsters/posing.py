"""Solves a creature's pose into a frame for every joint."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..characters.motion.ik import Skeleton
from ..characters.space import Array, Frame, Y, Z, across, between, swing, turn, unit
from .rig import Limb, Rig

Pose = dict[str, Any]

FULL_REACH = 0.985
STEEPEST_HEEL = 70
COLLAR_SHARE = 0.3
CAP_SHARE = 0.5
WRIST_SHARE = 0.75
# A foot on the ground that falls this far short of its place would be seen to slide.
SLIP = 0.02
DANGLER_DAMPING = 0.66
# A dangler's tip strays by at most this share of its length, so that a lunge cannot fold it.
SLACK = 0.35


class Reach(NamedTuple):
    """Where a toe or a wrist is, and how its foot, hand or weapon is turned."""

    x: float
    y: float
    z: float
    yaw: float = 0
    pitch: float = 0
    roll: float = 0
    loose: float = 0
    """At 1 the place is as in the rest pose, and goes with the trunk."""
    ahead: float = 0
    """A foot does not go with the root. This is how far it has come since the clip's start."""

    def mirrored(self) -> "Reach":
        return self._replace(x=-self.x, yaw=-self.yaw, roll=-self.roll)

    def moved(self, x: float = 0, y: float = 0, z: float = 0, **others: float) -> "Reach":
        return self._replace(x=self.x + x, y=self.y + y, z=self.z + z, **others)


def pose(**controls: float | Sequence[float]) -> Pose:
    """`travel` moves the root, `shift` the hips, and `tremor` shakes the chest and head.

    A limb's end takes a `Reach`. Any other joint takes (yaw, pitch, roll) from its parent.
    """
    return controls


def neutral(rig: Rig) -> Pose:
    return dict.fromkeys([*rig.joints, "shift"], (0, 0, 0)) | pose(travel=0, tremor=0)


def solve(rig: Rig, controls: Pose) -> Skeleton:
    joints = {"root": Frame(Z * controls["travel"], np.eye(3))}
    ends = {limb.end for limb in rig.limbs}
    for name in list(rig.joints)[1:]:
        offset = rig.offset(name) + (controls["shift"] if name == "hips" else 0)
        rotation = np.eye(3) if name in ends else turn(*controls[name])
        joints[name] = joints[str(rig.parent(name))].then(Frame(offset, rotation))
    for limb in rig.limbs:
        _reach(rig, joints, limb, Reach(*controls[limb.end]))
    return joints


def attach(rig: Rig, joints: Skeleton, name: str, rotation: Array) -> None:
    joints[name] = Frame(joints[str(rig.parent(name))].apply(rig.offset(name)), rotation)


def _reach(rig: Rig, joints: Skeleton, limb: Limb, reach: Reach) -> None:
    anchor = str(rig.parent(limb.collar or limb.upper))
    trunk = joints[anchor]
    place = np.array(reach[:3])
    fixed = place + (Z * reach.ahead if limb.toe else joints["root"].position)
    place = fixed + (trunk.apply(place - rig.rest(anchor)) - fixed) * reach.loose
    carried = between(np.eye(3), trunk.rotation, reach.loose)
    toe = np.array(limb.toe or (0, 0, 0))

    # A leg that cannot reach goes up on its toes instead of dragging the foot.
    for heel in np.arange(0, max(STEEPEST_HEEL - reach.pitch, 1) if limb.toe else 1, 2):
        rotation = carried @ turn(reach.yaw, reach.pitch + heel, reach.roll)
        shortfall = _bend(rig, joints, limb, trunk.rotation, place - rotation @ toe)
        if shortfall <= 0:
            break
    if limb.toe and reach.y == 0 and reach.loose == 0 and shortfall > SLIP:
        raise ValueError(f"{limb.end} is {shortfall:.2f} m short of its place")

    forearm = joints[limb.lower].rotation
    if limb.grip:
        fist = swing(forearm @ Z, rotation @ Z) @ forearm
        attach(rig, joints, limb.end, between(forearm, fist, WRIST_SHARE))
        attach(rig, joints, limb.grip, rotation)
    elif limb.toe:
        attach(rig, joints, limb.end, rotation)
    else:
        attach(rig, joints, limb.end, forearm @ turn(reach.yaw, reach.pitch, reach.roll))


def _bend(rig: Rig, joints: Skeleton, limb: Limb, trunk: Array, goal: Array) -> float:
    """Turns the limb's bones towards `goal`, and returns how far short they fall."""
    top = limb.collar or limb.upper
    at_rest = rig.rest(limb.end) - rig.rest(top)
    whole = goal - joints[top].position
    swung = swing(unit(trunk @ at_rest), unit(whole)) @ trunk
    if limb.collar:
        attach(rig, joints, limb.collar, between(trunk, swung, COLLAR_SHARE))
        attach(rig, joints, limb.upper, trunk)
    if limb.cap:
        attach(rig, joints, limb.cap, between(trunk, swung, CAP_SHARE))
    wrist = limb.hock or limb.end
    if limb.hock:
        # The hock sinks as the leg folds, and lines up with it as it stretches.
        fold = 1 - np.linalg.norm(whole) / np.linalg.norm(at_rest)
        cannon = swung @ turn(pitch=float(np.clip(-85 * fold, -50, 14)))
        goal = goal - cannon @ rig.offset(limb.end)

    span = goal - joints[limb.upper].position
    upper, lower = (float(np.linalg.norm(rig.offset(name))) for name in (limb.lower, wrist))
    distance = np.clip(np.linalg.norm(span), 0.2 * upper, (upper + lower) * FULL_REACH)
    along = (upper**2 - lower**2 + distance**2) / (2 * distance)
    bulge = across(swung @ limb.bulge, unit(span))
    hinge = unit(span) * along + bulge * np.sqrt(max(upper**2 - along**2, 0))
    axis = np.cross(unit(span), bulge)
    rest_axis = unit(np.cross(rig.rest(wrist) - rig.rest(limb.upper), limb.bulge))
    bones = ((limb.upper, limb.lower, hinge), (limb.lower, wrist, unit(span) * distance - hinge))
    for name, child, direction in bones:
        attach(rig, joints, name, _axes(direction, axis) @ _axes(rig.offset(child), rest_axis).T)
    if limb.hock:
        attach(rig, joints, limb.hock, cannon)
    return float(np.linalg.norm(span) - distance)


def _axes(bone: Array, hinge_axis: Array) -> Array:
    along = unit(bone)
    side = across(hinge_axis, along)
    return np.column_stack([along, side, np.cross(along, side)])


def trail(rig: Rig, frames: list[Skeleton], looping: bool) -> None:
    """Lets the danglers lag. A loop is run round until they settle into it."""
    keyed = [dict(frame) for frame in frames]
    for name, dangler in rig.danglers.items():
        parent, tip = str(rig.parent(name)), np.array(dangler.tip)
        length = float(np.linalg.norm(tip))
        point, velocity = None, np.zeros(3)
        for index in list(range(len(frames))) * (3 if looping else 1):
            joints, own = frames[index], keyed[index][parent].inverse().then(keyed[index][name])
            held = joints[parent].then(own)
            way = held.rotation @ unit(tip)
            goal = held.position + unit(way + (-Y - way) * dangler.droop) * length
            point = goal if point is None else point
            velocity = (velocity + (goal - point) * dangler.stiffness) * DANGLER_DAMPING
            lag = point + velocity - goal
            lag = unit(lag) * np.tanh(np.linalg.norm(lag) / (SLACK * length)) * SLACK * length
            aim = unit(goal + lag - held.position) * length
            aim[1] = max(aim[1], 0.06 - held.position[1])
            level = np.sqrt(max(length**2 - aim[1] ** 2, 0))
            aim[[0, 2]] = unit(aim[[0, 2]]) * level
            point = held.position + aim
            joints[name] = Frame(held.position, swing(way, unit(aim)) @ held.rotation)
