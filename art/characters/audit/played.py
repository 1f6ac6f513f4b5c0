"""Clips sampled and blended as the game does it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np
from scipy.spatial.transform import Rotation

from ...monsters import colossus, hound
from .. import BODIES
from ..clips import library
from ..motion.clip import Clip
from ..skeleton import INDEX, JOINTS
from ..space import Array, Triple, Y

# The game ticks twice a frame.
SAMPLES = 2
CORE = list(JOINTS)[: INDEX["fingers_l"]]
UPPER_BODY = CORE[INDEX["spine"] : INDEX["thigh_l"]]


@dataclass(frozen=True)
class Performer:
    parents: Mapping[str, str | None]
    clips: Callable[[], list[Clip]]
    hands: tuple[str, ...] = ("hand_l", "hand_r")
    """What it fights with."""
    shifts: Mapping[str, Triple] = field(default_factory=dict)


PERFORMERS = {
    name: Performer({joint: JOINTS[joint].parent for joint in CORE}, own.clips, shifts=own.shifts)
    for name, own in BODIES.items()
} | {
    name: Performer({joint: rig.parent(joint) for joint in rig.joints}, clips, hands)
    for name, rig, clips, hands in (
        ("hound", hound.RIG, hound.clips, ("head", "foot_fr")),
        ("colossus", colossus.RIG, colossus.clips, ("hand_l", "hand_r")),
    )
}


@dataclass(frozen=True)
class Played:
    parents: Mapping[str, str | None]
    offsets: Array
    turns: Array
    """Both by tick, then by joint, and from the joint's parent."""

    def __len__(self) -> int:
        return len(self.turns)

    def at(self, ticks: Array) -> "Played":
        """Ticks may have fractions. Past the end it holds its last pose."""
        before, after = (
            replace(self, offsets=self.offsets[rows], turns=self.turns[rows])
            for rows in (np.minimum(ticks.astype(int) + step, len(self) - 1) for step in (0, 1))
        )
        return before.blended(after, ticks % 1)

    def blended(self, other: "Played", weights: Array, upper_body: bool = False) -> "Played":
        """Towards `other`, by each tick's weight. An upper body keeps its bearing."""
        goal, shares = other.turns.copy(), weights[:, None, None]
        if upper_body:
            spine = self.rotations["hips"].inv() * other.rotations["spine"]
            goal[:, INDEX["spine"]] = spine.as_quat()
            shares = shares * np.isin(CORE, UPPER_BODY)[:, None]
        goal *= np.where((goal * self.turns).sum(-1, keepdims=True) < 0, -1, 1)
        turns = self.turns + (goal - self.turns) * shares
        offsets = self.offsets + (other.offsets - self.offsets) * shares
        return Played(self.parents, offsets, turns / np.linalg.norm(turns, axis=-1, keepdims=True))

    @cached_property
    def rotations(self) -> dict[str, Rotation]:
        rotations: dict[str, Rotation] = {}
        for index, (name, parent) in enumerate(self.parents.items()):
            own = Rotation.from_quat(self.turns[:, index])
            rotations[name] = rotations[parent] * own if parent else own
        return rotations

    @cached_property
    def positions(self) -> dict[str, Array]:
        positions: dict[str, Array] = {}
        for index, (name, parent) in enumerate(self.parents.items()):
            at = self.offsets[:, index]
            positions[name] = positions[parent] + self.rotations[parent].apply(at) if parent else at
        positions["skull"] = positions["head"] + self.rotations["head"].apply(Y * 0.11)
        return positions

    def points(self, joint: str, local: Array) -> Array:
        """By tick, then by point."""
        turned = local @ self.rotations[joint].as_matrix().swapaxes(1, 2)
        return turned + self.positions[joint][:, None]

    def shape(self, upper_body: bool = False) -> Array:
        """By tick, then by joint: from the root, or the upper body's from its base."""
        names = UPPER_BODY if upper_body else CORE
        return np.stack([self.positions[name] - self.positions[names[0]] for name in names], 1)


@cache
def _clips(body: str | None) -> dict[str, Clip]:
    shared = _clips(None) if body in BODIES else {}
    return shared | {clip.name: clip for clip in (PERFORMERS[body].clips() if body else library())}


@cache
def play(body: str, clip: str) -> Played:
    performer, keys = PERFORMERS[body], _clips(body)[clip]
    tracks = {name: keys.local_track(name, parent) for name, parent in performer.parents.items()}
    offsets = [at + performer.shifts.get(name, 0) for name, (at, _) in tracks.items()]
    turns = [turned for _, turned in tracks.values()]
    frames = Played(performer.parents, np.stack(offsets, 1), np.stack(turns, 1))
    return frames.at(np.arange((len(frames) - 1) * SAMPLES + 1) / SAMPLES)
