"""Keeps a hand on something that the clip does not control: a ledge, or another body."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast

import numpy as np

from ..space import Array, turn
from .clip import Clip
from .ik import solve
from .keyed import Step, keyed
from .pose import Pose
from .tremor import shaken

Grip = Literal["grip_l", "grip_r"]

_CONTROLS = {"grip_l": "free_hand", "grip_r": "hand"}
_CLOSE_ENOUGH = 0.001
_TRIES = 40
# Asking for more than an arm's length would only wrench the collarbone round.
_LONGEST = {"grip_l": 0.58, "grip_r": 0.68}


def touching(pose: Pose, grip: Grip, point: Array, frame: int = 0) -> Pose:
    """The one control that puts the grip of a whole pose on `point`. `frame` times its tremor."""
    control = _CONTROLS[grip]
    reach = np.array(cast(dict[str, Any], pose)[control], dtype=float)
    for _ in range(_TRIES):
        change = cast(Pose, {control: reach})
        miss = point - solve(shaken(pose | change, frame))[grip].position
        if np.linalg.norm(miss) < _CLOSE_ENOUGH:
            return change
        reach = reach + 0.8 * miss @ turn(*pose["tumble"])
        reach *= min(_LONGEST[grip] / float(np.linalg.norm(reach)), 1)
    raise ValueError(f"{grip} is {np.linalg.norm(miss):.3f} m out of reach on frame {frame + 1}")


def keyed_touching(
    name: str,
    keys: Mapping[int, Pose],
    contacts: Mapping[Grip, Mapping[int, Array]],
    steps: Sequence[Step] = (),
) -> Clip:
    """Like `keyed`, with grips at given points on given frames. They ease on to the next keys."""
    rough, exact = keyed(name, keys, steps), dict(keys)
    for grip, points in contacts.items():
        for frame, point in points.items():
            try:
                reach = touching(rough.poses[frame - 1], grip, point, frame - 1)
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
            exact[frame] = exact.get(frame, Pose()) | reach
    return keyed(name, exact, steps)
