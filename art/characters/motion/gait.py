"""Looping motion: gaits whose planted foot matches the ground speed exactly, and breathing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicHermiteSpline, PchipInterpolator
from scipy.spatial.transform import Rotation

from ..space import Triple, Vector, quaternion, turn
from .clip import FPS, Clip
from .ik import solve
from .pose import NEUTRAL, Foot, Pose
from .tremor import shaken


def loop(name: str, period: int, pose_at: Callable[[float], Pose]) -> Clip:
    """Sample a function of phase (0 to 1) and close it with a copy of the first frame."""
    frames = [solve(shaken(NEUTRAL | pose_at(frame / period), frame)) for frame in range(period)]
    return Clip(name, [*frames, frames[0]])


def wave(phase: float) -> float:
    return float(np.cos(2 * np.pi * phase))


def plus(base: Vector, x: float, y: float, z: float) -> Triple:
    return base[0] + x, base[1] + y, base[2] + z


def _nodded(pose: Pose, rise: float) -> Pose:
    blade = Rotation.from_quat(pose["blade"]).as_matrix() @ turn(pitch=-rise)
    return Pose(blade=quaternion(blade))


def breathing(name: str, period: int, stance: Pose, depth: float = 1) -> Clip:
    """Two breaths and one shift of weight; the head and hands trail the chest."""

    def pose_at(phase: float) -> Pose:
        breath, late, later = (depth * wave(2 * phase - lag) for lag in (0, 0.1, 0.2))
        sway = depth * wave(phase - 0.25)
        moving = Pose(
            hips=plus(stance["hips"], 0.012 * sway, 0.01 * breath, 0),
            pelvis=plus(stance["pelvis"], 0, 0, 1.2 * sway),
            chest=plus(stance["chest"], 1.5 * sway, -2 * late, -0.8 * sway),
            head=plus(stance["head"], -2.5 * sway, -1.5 * later, 0),
            hand=plus(stance["hand"], -0.006 * late, 0.008 * later, 0),
            free_hand=plus(stance["free_hand"], 0.01 * late, 0.01 * later, 0),
        )
        return stance | moving | _nodded(stance, 2 * later)

    return loop(name, period, pose_at)


@dataclass(frozen=True)
class Gait:
    """The left foot lands at phase 0 and the right at one half."""

    name: str
    period: int
    velocity: tuple[float, float]
    """Metres a second along X and Z."""
    carriage: Pose
    """The average pose; each foot is where it passes in the middle of its stance."""
    stance: float
    """The share of the cycle that a foot is down."""
    lift: tuple[float, float, float]
    """A foot's height one, two and three quarters through its swing."""
    rock: tuple[float, float, float]
    """A foot's pitch on landing, on leaving, and early in its swing."""
    bounce: float
    lowest: float
    """The phase at which the hips are lowest."""
    twist: float
    """How far the pelvis turns with the legs; the chest turns against it."""
    arm_swing: float
    gallop: float = 0
    """A once-a-cycle dip of the hips, for side steps whose feet spread only once."""
    waddle: float = 0
    """How far the chest rolls over the planted foot."""

    def clip(self) -> Clip:
        return loop(self.name, self.period, self._pose)

    def _foot(self, home: Foot, phase: float) -> Foot:
        down, air = self.stance, 1 - self.stance
        if phase <= down:
            ahead = down / 2 - phase
        else:
            # Leaving and landing at part of the ground speed rounds off both ends of the swing.
            ahead = float(CubicHermiteSpline([down, 1], [-down / 2, down / 2], [-1, -0.7])(phase))
        x, z = np.array(self.velocity) * self.period / FPS * ahead
        swing = [down + air * quarter / 4 for quarter in range(5)]
        lift = 0 if phase <= down else PchipInterpolator(swing, [0, *self.lift, 0])(phase)
        landing, leaving, trailing = self.rock
        pitch = PchipInterpolator(
            [0, down * 0.25, down * 0.55, down, swing[1], 1],
            [landing, 0, 0, leaving, trailing, landing],
        )
        return Foot(home.x + x, home.z + z, home.yaw, float(pitch(phase)), float(lift))

    def _pose(self, phase: float) -> Pose:
        base = self.carriage
        left_leads, arms = wave(phase + 0.04), wave(phase)
        on_left = wave(phase - self.stance / 2)
        sink, late_sink = (wave(2 * (phase - self.lowest - lag)) for lag in (0, 0.07))
        height = -self.bounce * sink - self.gallop * wave(phase)
        swing = self.arm_swing
        moving = Pose(
            hips=plus(base["hips"], (0.018 + 0.005 * self.waddle) * on_left, height, 0),
            pelvis=plus(base["pelvis"], -self.twist * left_leads, 0, 3 * on_left),
            chest=plus(
                base["chest"],
                self.twist * 1.1 * arms,
                55 * self.bounce * late_sink,
                -(1.5 + self.waddle) * on_left,
            ),
            head=plus(base["head"], self.twist * 0.15 * arms, 35 * self.bounce * late_sink, 0),
            hand=plus(base["hand"], 0, 0.15 * swing * arms, 0.55 * swing * arms),
            free_hand=plus(
                base["free_hand"],
                0.15 * swing * arms,
                swing * (0.3 * arms**2 - 0.2 * arms),
                -swing * arms,
            ),
            foot_l=self._foot(base["foot_l"], phase),
            foot_r=self._foot(base["foot_r"], (phase + 0.5) % 1),
        )
        return (
            base
            | moving
            | _nodded(base, 45 * swing * wave(phase - 0.08) - 80 * self.bounce * late_sink)
        )
