"""What can be wrong with a clip, each as the size of the fault and the frame where it is worst."""

from functools import cache

import numpy as np

from ...monsters.colossus import bell
from .. import WEAPONS
from ..motion.clip import FPS
from ..skeleton import ANKLE_HEIGHT, BALL_AHEAD, HEEL_BEHIND, SIDES
from ..space import Array
from .handovers import Handover, Layer
from .played import PERFORMERS, SAMPLES, Played, play
from .roles import Fighter

Finding = tuple[float, float]

_MODELS = WEAPONS | {"bell_hammer": bell.build}
_ON_THE_FLOOR = 0.004
_FIST = 0.14
# Metres a second, for the hands and what they hold: about the longsword's slowest cuts.
_A_SWING = np.array([15, 45])
_SOLE = np.array([(0, -ANKLE_HEIGHT, BALL_AHEAD), (0, -ANKLE_HEIGHT, -HEEL_BEHIND)])
# From a joint to a joint, and a radius that stays inside the armour.
_CAPSULES = [
    ("skull", "skull", 0.15),
    ("hips", "chest", 0.16),
    ("chest", "neck", 0.16),
    *((f"thigh_{side}", f"shin_{side}", 0.09) for side in SIDES),
    *((f"shin_{side}", f"foot_{side}", 0.08) for side in SIDES),
]
_ARMS = [f"{bone}_{side}" for bone in ("upper_arm", "forearm") for side in SIDES]


def _worst(by_tick: Array) -> Finding:
    return max(float(by_tick.max()), 0), 1 + int(by_tick.argmax()) / SAMPLES


def slide(played: Played, velocity: Array) -> Finding:
    """How far a foot travels while it is on the floor. Pivoting on its heel or ball is no slide."""
    feet = []
    for side in SIDES:
        sole = played.points(f"foot_{side}", _SOLE)[::SAMPLES]
        is_down = np.maximum(sole[1:, :, 1], sole[:-1, :, 1]) < _ON_THE_FLOOR
        moved = np.linalg.norm((np.diff(sole, axis=0) + velocity / FPS)[..., ::2], axis=-1)
        slid = np.where(is_down.any(1), np.where(is_down, moved, np.inf).min(1), 0)
        feet.append((float(slid.sum()), 1.0 + int(slid.argmax())))
    return max(feet)


def seam(played: Played) -> Finding:
    """How much farther a joint strays from its course where a loop closes than anywhere else."""
    shape = played.shape()[::SAMPLES]
    closed = np.concatenate([shape[-2:-1], shape])
    kinks = np.linalg.norm(np.diff(closed, 2, axis=0), axis=-1).max(1)
    gap = np.linalg.norm(shape[0] - shape[-1], axis=-1).max()
    return float(max(kinks[0] - kinks[1:].max(), gap)), 1


def end_gap(played: Played, following: Played, upper_body: bool) -> Finding:
    """How far a joint is from where the next clip starts it."""
    shape = played.shape(upper_body)
    gaps = np.linalg.norm(shape[-1] - following.shape(upper_body)[0], axis=-1)
    return float(gaps.max()), 1 + (len(shape) - 1) / SAMPLES


def spin(played: Played) -> Finding:
    """The most degrees that an arm bone rolls about its own length in a frame: an elbow's flip."""
    steps = (played.rotations[name][:-1].inv() * played.rotations[name][1:] for name in _ARMS)
    rolls = [np.abs(step.as_rotvec(degrees=True)[:, 1]) for step in steps]
    return _worst(np.max(rolls, axis=0) * SAMPLES)


@cache
def _surface(model: str) -> Array:
    """Points all over a held model, about 4 cm apart, but for those inside the fist."""
    part = _MODELS[model]().shape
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


def _speeds(played: Played, fighter: Fighter) -> Array:
    """The top speeds of the hands and of what they hold, in metres a second about the root."""
    hands = np.stack([played.positions[name] for name in PERFORMERS[fighter.body].hands], 1)
    held = [played.points(joint, _surface(model)) for model, joint in fighter.held] or [hands]
    root = played.positions["root"][:, None]
    steps = (np.diff(points - root, axis=0) for points in (hands, np.concatenate(held, 1)))
    return np.array([np.linalg.norm(step, axis=-1).max() for step in steps]) * FPS * SAMPLES


def blend(handover: Handover) -> Finding:
    """The top speed in a blend, as a share of that in the move that it leads to, or a slow cut."""
    fighter, move, swing = handover.fighter, handover.after, _A_SWING
    if move:
        clip = play(fighter.body, move.clip)
        ticks = np.arange(max((move.blow or 0) - 3, 0) * SAMPLES, len(clip), move.speed)
        own = _speeds(clip.at(ticks), fighter)
        # Any other move may leave the weapon all but still.
        swing = own if move.strikes else np.maximum(own, swing)
    return max(
        (float((_speeds(shown, fighter) / swing).max()), at) for at, shown in handover.blends()
    )


def late(move: Layer) -> Finding:
    """How many frames after its first blow a move is still blending in."""
    over = 1 + move.blend_in * move.speed * FPS
    return max(over - (move.blow or np.inf), 0), over
