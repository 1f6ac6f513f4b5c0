//! What a fighter wants for one tick. People, replays, enemies and the bot all act through it.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::content::Id;
use crate::content::input::Buttons;
use crate::content::moves::Move;
use crate::math;
use crate::math::{angle_delta, yaw_direction};
use crate::sim::Command;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    /// In the order that they happened.
    pub edges: SmallVec<[ButtonEdge; 2]>,
    /// Right and forward, each within ±127. Forward is to the locked target, or along the view.
    pub movement: [i8; 2],
    pub view: ViewAngles,
    /// Under a fixed camera the view gives only the direction of the stick, and this gives the aim.
    pub aim: Option<AimOffset>,
    /// Face along the view while moving, and not the way of travel.
    pub strafe: bool,
    pub double_taps: bool,
    /// Aim assist: the aim snaps to a foe near the reticle, as on a gamepad.
    pub assist: bool,
    /// A move to start as soon as its input could have.
    pub request: Option<Id<Move>>,
    /// An enemy sprints by this, because the button may also start a move. Replays do not hold it.
    pub sprint: bool,
    /// Walk past ladders. An AI takes one only where its route does.
    pub avoids_ladders: bool,
    /// The fight takes it out before the fighter sees the intent, so it is never state.
    #[serde(skip)]
    pub command: Option<Box<Command>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ButtonEdge {
    Down(Buttons),
    Up(Buttons),
    /// Everything is let go, and no release counts as input: the window has lost the focus.
    ReleaseAll,
}

/// Yaw and upward pitch, in 65,536ths of a turn, so that a replay holds them exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ViewAngles(pub [i16; 2]);

impl ViewAngles {
    /// A little downwards, as a fight starts.
    pub const RESTING_PITCH: f32 = -0.2;
    const UNIT: f32 = PI / 32768.0;

    pub fn new(yaw: f32, pitch: f32) -> Self {
        Self([angle_delta(0.0, yaw), pitch].map(|angle| (angle / Self::UNIT).round() as i16))
    }

    pub fn yaw(self) -> f32 {
        f32::from(self.0[0]) * Self::UNIT
    }

    pub fn pitch(self) -> f32 {
        f32::from(self.0[1]) * Self::UNIT
    }

    pub fn direction(self) -> Vec3 {
        yaw_direction(self.yaw()) * math::cos(self.pitch()) + Vec3::Y * math::sin(self.pitch())
    }
}

/// From a fighter's chest to the point that it aims at, in centimetres, so that a replay holds it
/// exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AimOffset(pub [i16; 3]);

impl AimOffset {
    /// It points at nothing, so the fighter aims the way that it walks or faces.
    pub const AHEAD: Self = Self([0; 3]);
    const MAX_METRES: f32 = 300.0;

    pub fn new(metres: Vec3) -> Self {
        let centimetres = metres.clamp_length_max(Self::MAX_METRES) * 100.0;
        Self(centimetres.to_array().map(|axis| axis.round() as i16))
    }

    pub fn metres(self) -> Vec3 {
        Vec3::from(self.0.map(f32::from)) / 100.0
    }
}

impl Intent {
    /// `stick` is right and forward, and at most 1 long.
    pub fn set_stick(&mut self, stick: Vec2) {
        self.movement =
            stick.clamp_length_max(1.0).to_array().map(|axis| (axis * 127.0).round() as i8);
    }

    /// Sets the stick as keys would, with these buttons down.
    pub fn steer_by(&mut self, held: Buttons) {
        let axis = |more, less| f32::from(held.has(more)) - f32::from(held.has(less));
        self.set_stick(Vec2::new(
            axis(Buttons::RIGHT, Buttons::LEFT),
            axis(Buttons::FORWARD, Buttons::BACKWARD),
        ));
    }

    /// The movement as a horizontal vector at most 1 long, where `forward` is the yaw of stick-up.
    pub fn steering(&self, forward: f32) -> Vec3 {
        if self.movement == [0; 2] {
            return Vec3::ZERO;
        }
        let ([right, ahead], forward) =
            (self.movement.map(|axis| f32::from(axis) / 127.0), yaw_direction(forward));
        (forward * ahead + forward.cross(Vec3::Y) * right).clamp_length_max(1.0)
    }

    pub fn steer(&mut self, steering: Vec3, forward: f32) {
        if steering == Vec3::ZERO {
            return self.movement = [0; 2];
        }
        let forward = yaw_direction(forward);
        self.set_stick(Vec2::new(steering.dot(forward.cross(Vec3::Y)), steering.dot(forward)));
    }
}
