"""Builds a clip from a table of key poses and a list of footsteps."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from scipy.interpolate import PchipInterpolator

from ..space import smoothstep
from .clip import Clip, continuous
from .ik import solve
from .pose import NEUTRAL, Foot, Pose
from .tremor import shaken


class Step(NamedTuple):
    """A foot leaves the floor after frame `start` and is down at `place` on frame `end`."""

    side: str
    start: int
    end: int
    place: Foot
    height: float = 0.09


def keyed(name: str, keys: Mapping[int, Pose], steps: Sequence[Step] = ()) -> Clip:
    """Frames count from 1. The first key is a whole pose; the rest name only what they change.

    Each control eases through the keys that name it and never overshoots them, so two equal keys
    are an exact hold. A foot that takes steps ignores its later keys.
    """
    frames = np.arange(1, max(keys) + 1)
    # A hand that starts by hanging turns straight to the first way that it is asked to face.
    palm = next(key["palm"] for key in (*keys.values(), NEUTRAL) if "palm" in key)
    table = cast(dict[int, dict[str, Any]], {**keys, 1: NEUTRAL | Pose(palm=palm) | keys[1]})
    tracks = {}
    for control in table[1]:
        times = [frame for frame in sorted(table) if control in table[frame]]
        values = np.array([table[frame][control] for frame in times], dtype=float)
        if control in ("blade", "palm"):
            values = continuous(values)
        # Holding the end values beyond the clip makes every control start and finish at rest.
        curve = PchipInterpolator([0, *times, frames[-1] + 1], [values[0], *values, values[-1]])
        tracks[control] = curve(frames)
    for side in dict.fromkeys(step.side for step in steps):
        own = [step for step in steps if step.side == side]
        start = table[1][f"foot_{side}"]
        tracks[f"foot_{side}"] = [_footfall(start, own, frame) for frame in frames]
    poses = [
        cast(Pose, {control: track[frame - 1] for control, track in tracks.items()})
        for frame in frames
    ]
    return Clip(name, [solve(shaken(pose, frame)) for frame, pose in enumerate(poses)], poses)


def _footfall(foot: Foot, steps: Sequence[Step], frame: int) -> Foot:
    for step in steps:
        if frame >= step.end:
            foot = step.place
        elif frame > step.start:
            share = (frame - step.start) / (step.end - step.start)
            moving = Foot(
                *(np.array(foot) + np.subtract(step.place, foot) * smoothstep(0, 1, share))
            )
            clearance = step.height * np.sin(np.pi * share)
            return moving._replace(
                lift=moving.lift + clearance, pitch=moving.pitch + 220 * clearance * (1 - share)
            )
    return foot
