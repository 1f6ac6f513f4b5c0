//! The cone from the camera to the player, in which scenery and other fighters are seen through.

use glam::Vec3;

use crate::math::Bounds;
use crate::sim::FighterRef;

/// In the player's heights: the cone's radius at its end, and how far short of the player that is.
const RADIUS: f32 = 0.8;
const SHORT: f32 = 0.4;
/// Metres of radius for each metre of room.
const WIDER: f32 = 0.55;
/// Metres above the player's feet under which all is ground, and stays.
const GROUND: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clearing {
    pub end: Vec3,
    pub radius: f32,
    pub floor: f32,
}

impl Clearing {
    /// `room` is what the camera has drawn back by, for a giant or a crowd that must show too.
    /// None if the camera is too close for anything to come between.
    pub fn before(player: &FighterRef, alpha: f32, eye: Vec3, room: f32) -> Option<Self> {
        let (feet, height) = (player.body.position_at(alpha), player.character.body.height.0);
        let (way, distance) = (feet + Vec3::Y * height * 0.65 - eye).normalize_and_length();
        let length = distance - height * SHORT;
        (length > 0.1).then(|| Self {
            end: eye + way * length,
            radius: (height * RADIUS + room * WIDER) * length / distance,
            floor: feet.y + GROUND,
        })
    }

    /// It may say yes to a box that is just outside.
    pub fn touches(&self, eye: Vec3, bounds: &Bounds) -> bool {
        const BALLS: u8 = 8;
        let is_touched = |index: u8| {
            let along = f32::from(index) / f32::from(BALLS);
            let centre = eye.lerp(self.end, along);
            let reach = self.radius * along + eye.distance(self.end) / f32::from(BALLS);
            centre.max(bounds.min).min(bounds.max).distance(centre) <= reach
        };
        let farthest = eye.distance(self.end) * 1.2 + self.radius;
        let is_near = eye.max(bounds.min).min(bounds.max).distance(eye) <= farthest;
        is_near && bounds.max.y > self.floor && (1..=BALLS).any(is_touched)
    }
}
