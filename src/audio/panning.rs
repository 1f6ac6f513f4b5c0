//! How loud a sound is in each ear.

use glam::{Vec2, Vec3};

use crate::scene::Camera;

/// How far to one side a sound can go. Wholly in one ear is tiring on headphones.
const WIDTH: f32 = 0.75;

/// The left and right gains. A sound is full within `radius`, and falls evenly over `fade` more.
pub fn gains(listener: &Camera, position: Vec3, (radius, fade): (f32, f32)) -> Vec2 {
    let offset = position - listener.position;
    let distance = offset.length();
    let level = 1.0 - ((distance - radius) / fade.max(1e-3)).clamp(0.0, 1.0);
    // Within a metre it slides to the middle, so that it does not jump as it passes through.
    let side = WIDTH * offset.dot(listener.rotation * Vec3::NEG_X) / distance.max(1.0);
    Vec2::new((1.0 - side).sqrt(), (1.0 + side).sqrt()) * level
}
