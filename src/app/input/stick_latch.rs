//! Keeps the player walking the same way when the camera changes under a held stick.

use glam::Vec2;

use crate::sim::Intent;

/// The stick takes up the new camera once it has turned by this many radians, or is let go.
const RELEASE_TURN: f32 = 0.6;
const RELEASE_TILT: f32 = 0.2;

#[derive(Default)]
pub struct StickLatch {
    /// The stick as the player last held it, rightwards and forwards.
    stick: Vec2,
    /// The stick when the camera changed, and the radians that it has been turned leftwards by since.
    latched: Option<(Vec2, f32)>,
}

impl StickLatch {
    /// Call this when stick-up stops meaning the yaw `from`, and starts to mean `to`.
    pub fn change_camera(&mut self, from: f32, to: f32) {
        let (stick, turn) = self.latched.unwrap_or((self.stick, 0.0));
        self.latched = (self.stick.length() > RELEASE_TILT).then_some((stick, turn + from - to));
    }

    pub fn apply(&mut self, intent: &mut Intent) {
        let stick = Vec2::from(intent.movement.map(f32::from)) / 127.0;
        self.stick = stick;
        self.latched.take_if(|(held, _)| {
            stick.length() <= RELEASE_TILT || held.angle_to(stick).abs() > RELEASE_TURN
        });
        if let Some((_, turn)) = self.latched {
            intent.set_stick(Vec2::from_angle(turn).rotate(stick));
        }
    }
}
