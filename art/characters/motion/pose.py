"""The handful of controls that describe a pose, and shorthands for placing the sword."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict

import numpy as np

from ..space import Array, Triple, Z, across, quaternion, turn, unit


class Foot(NamedTuple):
    """Where the ball of a foot is."""

    x: float
    z: float
    yaw: float = 0
    pitch: float = 0
    """Positive raises the heel, negative the toes."""
    lift: float = 0


class Pose(TypedDict, total=False):
    """Turns are (yaw, pitch, roll) from facing +Z upright, not from the joint's parent."""

    travel: float
    """How far the root has gone along +Z."""
    sidestep: float
    """How far the root has gone along +X."""
    hips: Triple
    """Offset from standing straight over the root."""
    pelvis: Triple
    chest: Triple
    head: Triple
    hand: Triple | Array
    """The sword's grip, from the right shoulder; or from between the shoulders if both grasp it."""
    blade: Array
    """The sword's orientation as a quaternion; see `hold` and `Cut`."""
    cant: float
    """How far the fist tips up from the weapon's line, to ease the wrist in a thrust or an aim."""
    grasp: float
    """How far the left hand has left `free_hand` to take hold of the weapon, from 0 to 1."""
    purchase: Triple
    """Where it takes hold, in the weapon's own frame."""
    tremor: float
    """How hard the chest and the weapon shake; 1 is a strain, 3 a judder."""
    free_hand: Triple
    """The left wrist, from the left shoulder."""
    palm: Array
    """The left grip's orientation as a quaternion; see `reach_out`."""
    poise: float
    """How far the left hand turns to `palm`, from 0, where it hangs from the forearm, to 1."""
    spread: float
    """How far the left hand is open, from 0 to 1."""
    elbow_l: Triple
    elbow_r: Triple
    """A push on where the elbow points."""
    string: float
    """How far the bowstring goes with the right hand, from 0 to 1."""
    arrow: float
    """How far the arrow has come from the quiver to lie between the hands, from 0 to 1."""
    foot_l: Foot
    foot_r: Foot
    """Measured from where the clip starts, so a planted foot keeps one value as the root moves."""
    carried: float
    """1 measures the feet from the root instead, for leaps and skids."""
    tumble: Triple
    """A turn of everything but the feet about the hips, for spins, rolls and falls."""
    tuck: tuple[float, float]
    """How far the left and right foot leave their places to go round with the tumble."""
    tucked: Triple
    """Where a tucked left ankle is held, from the hips; the right one mirrors it."""


NEUTRAL = Pose(
    travel=0,
    sidestep=0,
    carried=0,
    purchase=(0, 0, -0.16),
    tremor=0,
    palm=np.array([0, 0, 0, 1]),
    poise=0,
    spread=0,
    elbow_l=(0, 0, 0),
    elbow_r=(0, 0, 0),
    string=0,
    arrow=0,
    tumble=(0, 0, 0),
    tuck=(0, 0),
    tucked=(0.15, -0.45, -0.05),
)


def hold(
    hand: Triple, yaw: float, rise: float, roll: float = 0, grasp: float = 0, cant: float = 0
) -> Pose:
    """The blade pointing `yaw` to the left and `rise` above level; at no roll its edge is down."""
    return Pose(hand=hand, blade=quaternion(turn(yaw, -rise, roll)), grasp=grasp, cant=cant)


def reach_out(wrist: Triple, fingers: Triple, facing: Triple, spread: float = 0) -> Pose:
    """The left hand, with its knuckles leading along `fingers` and its palm towards `facing`."""
    y = -unit(fingers)
    x = -across(np.array(facing, dtype=float), y)
    palm = quaternion(np.column_stack([x, y, np.cross(x, y)]))
    return Pose(free_hand=wrist, palm=palm, poise=1, spread=spread)


@dataclass(frozen=True)
class Cut:
    """A plane for the sword to swing in. Keys taken from it always have the edge leading."""

    tilt: float
    """Where the blow comes from: 0 overhead, 90 the right, -90 the left."""
    grasp: float = 0

    def at(self, arm: float, blade: float, reach: float = 0.6, shift: Triple = (0, 0, 0)) -> Pose:
        """`arm` and `blade` are the angles still to go before each points straight ahead."""
        plane = turn(roll=self.tilt)
        return Pose(
            hand=plane @ turn(pitch=-arm) @ Z * reach + shift,
            blade=quaternion(plane @ turn(pitch=-blade)),
            grasp=self.grasp,
            cant=0,
        )
