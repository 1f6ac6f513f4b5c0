"""Remakes the shared gaits and reactions for a fighter with a stance of its own."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, cast

import numpy as np
from scipy.spatial.transform import Rotation

from ..motion.clip import Clip
from ..motion.gait import Gait, plus
from ..motion.ik import Skeleton, solve
from ..motion.pose import NEUTRAL, Foot, Pose
from ..space import Triple, Y, between, quaternion, smoothstep, turn
from . import falls, reactions
from .locomotion import GAITS, land
from .stances import READY

SIDESTEPS = ("walk_back", "strafe_left", "strafe_right")
_ARMS = ("hand", "blade", "free_hand", "palm", "poise", "spread", "elbow_l", "elbow_r")


def arms_of(pose: Pose) -> Pose:
    return cast(Pose, {control: value for control, value in pose.items() if control in _ARMS})


@dataclass(frozen=True)
class Manner:
    stance: Pose
    """What it has instead of `READY`."""
    loose: float
    """How much of a reaction's arm movement it keeps: little, if what it holds is long or wide."""
    fallen: Pose = field(default_factory=Pose)
    """Its arms as it lies on its back, if the shared clips' would not do."""
    ends: tuple[tuple[str, Triple], ...] = ()
    """Ends of what it holds that must stay off the floor: a grip, and a point in its frame."""
    sink: float = 0
    """How much lower it carries its hips when it walks."""
    straddle: float = 0
    """How much farther out it puts each foot."""
    chest: Triple = (0, 0, 0)
    """Added to the turn of its chest when it walks."""

    def gait(self, name: str, arms: Pose | None = None) -> Gait:
        """The shared gait of this name, with the stance's arms unless others are given."""
        shared = next(gait for gait in GAITS if gait.name == name)
        base = shared.carriage
        left, right = base["foot_l"], base["foot_r"]
        carriage = Pose(
            hips=plus(base["hips"], 0, -self.sink, 0),
            chest=plus(base["chest"], *self.chest),
            head=self.stance["head"],
            foot_l=left._replace(x=left.x + self.straddle),
            foot_r=right._replace(x=right.x - self.straddle),
        )
        carriage = base | arms_of(self.stance) | carriage | (arms or Pose())
        return replace(shared, carriage=carriage)

    def reactions(self, *others: Clip) -> list[Clip]:
        """Every flinch and fall, and `others`, frame for frame."""
        shared = (*reactions.hurt(), *falls.clips(), land(), *others)
        return [self._remade(clip.name, clip.poses) for clip in shared]

    def _remade(self, name: str, poses: Iterable[Pose]) -> Clip:
        return Clip(name, [self._clear_of_floor(self._restyled(pose)) for pose in poses])

    def _clear_of_floor(self, pose: Pose) -> Skeleton:
        joints = solve(pose)
        for grip, point in self.ends:
            depth = -joints[grip].apply(point)[1]
            if depth > 0:
                hand = "hand" if grip == "grip_r" else "free_hand"
                up = Y @ turn(*pose["tumble"]) * depth
                pose = cast(Pose, {**pose, hand: cast(dict[str, Any], pose)[hand] + up})
                joints = solve(pose)
        return joints

    def _restyled(self, pose: Pose) -> Pose:
        own, shared, now = (cast(dict[str, Any], NEUTRAL | p) for p in (self.stance, READY, pose))
        # Flat on its back, everyone lies alike.
        upright = float(smoothstep(70, 10, abs(pose["tumble"][1])))
        # One that is crouched already has less far to sink.
        standing = upright * float(smoothstep(-0.7, -0.2, pose["hips"][1]))
        changed: dict[str, Any] = {control: own[control] for control in (*_ARMS, "grasp")}
        for control in ("hips", "pelvis", "chest", "head"):
            changed[control] = now[control] + standing * np.subtract(own[control], shared[control])
        for foot in ("foot_l", "foot_r"):
            # A foot keeps its own place to the end, or it would slide there.
            shares = np.array([1, 1, 1, standing, standing])
            changed[foot] = Foot(*(now[foot] + shares * np.subtract(own[foot], shared[foot])))
        # What the arms do not do for themselves, they do by going with the chest.
        carried = between(turn(*changed["chest"]) @ turn(*own["chest"]).T, np.eye(3), self.loose)
        for control in ("hand", "free_hand"):
            swung = self.loose * (now[control] - np.array(shared[control]))
            changed[control] = carried @ own[control] + swung
        lying = now | self.fallen
        for control in ("hand", "free_hand"):
            changed[control] += (1 - upright) * (lying[control] - changed[control])
        blade, palm, flung = (
            Rotation.from_quat(turned).as_matrix()
            for turned in (own["blade"], own["palm"], now["blade"])
        )
        ready = Rotation.from_quat(shared["blade"]).as_matrix()
        swing = between(np.eye(3), ready.T @ flung, self.loose)
        for control, held in (("blade", carried @ blade @ swing), ("palm", carried @ palm)):
            dropped = Rotation.from_quat(lying[control]).as_matrix()
            changed[control] = quaternion(between(dropped, held, upright))
        return pose | cast(Pose, changed)
