"""Makes a creature's clips from tables of key poses, and from functions of a loop's phase."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicHermiteSpline, PchipInterpolator

from ..characters.motion.clip import FPS, Clip
from .posing import Pose, Reach, neutral, pose, solve, trail
from .rig import Rig


class Step(NamedTuple):
    """A foot leaves the floor after frame `start` and is down at `place` on frame `end`."""

    foot: str
    start: int
    end: int
    place: Reach
    height: float


def wave(phase: float) -> float:
    return float(np.cos(2 * np.pi * phase))


def plus(base: Pose, **offsets: Sequence[float]) -> Pose:
    """`base` with something added to the first numbers of some of its controls."""
    added = dict(base)
    for control, offset in offsets.items():
        added[control] = np.array(base.get(control, (0, 0, 0)), dtype=float)
        added[control][: len(offset)] += offset
    return added


def keyed(rig: Rig, name: str, keys: Mapping[int, Pose], steps: Sequence[Step] = ()) -> Clip:
    """As for humanoids: each control eases through the keys that name it, from frame 1."""
    table: dict[str, dict[int, Sequence[float]]] = {}
    for frame, key in {**keys, 1: neutral(rig) | keys[1]}.items():
        for control, value in key.items():
            table.setdefault(control, {})[frame] = value
    for foot, start, end, place, height in steps:
        track = table[foot]
        track[start] = track[max(frame for frame in track if frame <= start)]
        middle = Reach(*(np.add(track[start], place) / 2))
        track |= {(start + end) // 2: middle.moved(y=height, pitch=22), end: place}
    frames = np.arange(1, max(keys) + 1)
    curves = {}
    for control, track in table.items():
        times = sorted(track)
        values = [track[time] for time in (times[0], *times, times[-1])]
        curves[control] = PchipInterpolator([0, *times, frames[-1] + 1], values)(frames).round(9)
    poses = [{control: curve[at - 1] for control, curve in curves.items()} for at in frames]
    return _clip(rig, name, poses, looping=False)


def loop(rig: Rig, name: str, period: int, pose_at: Callable[[float], Pose]) -> Clip:
    poses = [neutral(rig) | pose_at(frame / period) for frame in range(period)]
    return _clip(rig, name, poses, looping=True)


def _clip(rig: Rig, name: str, poses: list[Pose], looping: bool) -> Clip:
    frames = []
    for index, controls in enumerate(poses):
        x, y, z = controls["tremor"] * np.sin(2 * np.pi * np.array([11, 13, 8]) * index / FPS)
        try:
            frames.append(solve(rig, plus(controls, chest=(z / 3, x / 3, 0), head=(x, y, z))))
        except ValueError as error:
            raise ValueError(f"{name}, frame {index + 1}: {error}") from None
    trail(rig, frames, looping)
    return Clip(name, frames + frames[:1] if looping else frames)


@dataclass(frozen=True)
class Stride:
    """Feet that match the ground's speed exactly while they are down."""

    period: int
    velocity: tuple[float, float]
    """Metres a second along X and Z."""
    landings: Mapping[str, float]
    """The phase at which each foot comes down."""
    stance: float
    """The share of the cycle that a foot is down."""
    lift: float
    curl: float
    """How far the toes point down early in the swing."""
    fling: float = 0
    """How far it is thrown out behind and then ahead, as a share of the stride."""

    def feet(self, home: Pose, phase: float) -> Pose:
        return pose(
            **{
                foot: self._foot(home[foot], (phase - landing) % 1)
                for foot, landing in self.landings.items()
            }
        )

    def _foot(self, home: Reach, phase: float) -> Reach:
        down = self.stance
        ahead, lift, pitch = down / 2 - phase, 0.0, 0.0
        if phase > down:
            ahead = float(CubicHermiteSpline([down, 1], [-down / 2, down / 2], [-0.8, -0.6])(phase))
            through = (phase - down) / (1 - down)
            ahead -= self.fling * np.sin(2 * np.pi * through)
            lift = self.lift * np.sin(np.pi * through) ** 0.8
            pitch = self.curl * np.sin(np.pi * through**0.6) ** 2
        x, z = np.array(self.velocity) * self.period / FPS * ahead
        return home.moved(x, lift, z, pitch=pitch)
