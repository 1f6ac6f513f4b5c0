//! Where a fighter is, and how it is moving.

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::math::angle_delta;
use crate::physics::collision::GroundHint;

/// Coyote time: the ticks after walking off an edge in which a fighter may still jump.
const COYOTE_TICKS: u32 = 5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Placement {
    /// The position of the feet.
    pub position: Vec3,
    pub yaw: f32,
    /// The capsule climbs a step at once. The model is drawn with this vertical offset, which
    /// decays.
    pub step_smoothing: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Body {
    pub now: Placement,
    pub last: Placement,
    /// Walking and falling. Root motion is not part of it.
    pub velocity: Vec3,
    /// The knockback velocity, which decays.
    pub knockback: Vec3,
    pub is_grounded: bool,
    pub is_crouching: bool,
    /// Knockback is pressing it against a wall.
    pub is_against_wall: bool,
    coyote_ticks: u32,
    #[serde(skip)]
    pub(super) ground_hint: GroundHint,
}

impl Body {
    pub fn at(position: Vec3, yaw: f32) -> Self {
        let now = Placement { position, yaw, step_smoothing: 0.0 };

        Self {
            now,
            last: now,
            velocity: Vec3::ZERO,
            knockback: Vec3::ZERO,
            is_grounded: true,
            is_crouching: false,
            is_against_wall: false,
            coyote_ticks: 0,
            ground_hint: GroundHint::default(),
        }
    }

    /// Where the model stands, `alpha` of the way from the last tick to this one.
    pub fn position_at(&self, alpha: f32) -> Vec3 {
        let drawn = |at: Placement| at.position + Vec3::Y * at.step_smoothing;
        drawn(self.last).lerp(drawn(self.now), alpha)
    }

    pub fn matrix_at(&self, alpha: f32, scale: f32) -> Affine3A {
        let yaw = self.last.yaw + angle_delta(self.last.yaw, self.now.yaw) * alpha;
        let rotation = Quat::from_rotation_y(yaw);
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(scale),
            rotation,
            self.position_at(alpha),
        )
    }

    /// Turns towards `yaw` by at most `max_turn` radians.
    pub fn turn_to(&mut self, yaw: f32, max_turn: f32) {
        let turned = self.now.yaw + angle_delta(self.now.yaw, yaw).clamp(-max_turn, max_turn);
        self.now.yaw = angle_delta(0.0, turned);
    }

    pub fn set_grounded(&mut self, is_grounded: bool) {
        self.is_grounded = is_grounded;
        self.coyote_ticks =
            if is_grounded { COYOTE_TICKS } else { self.coyote_ticks.saturating_sub(1) };
    }

    /// Whether it is on the ground, or still within coyote time.
    pub fn counts_as_grounded(&self) -> bool {
        self.is_grounded || self.coyote_ticks > 0
    }

    /// Sets the upward speed.
    pub fn leap(&mut self, speed: f32) {
        self.velocity.y = speed;
        if speed > 0.0 {
            self.leave_ground();
        }
    }

    /// Unlike walking off an edge, this leaves no coyote time.
    pub fn leave_ground(&mut self) {
        (self.is_grounded, self.coyote_ticks) = (false, 0);
    }
}
