//! Stereo panning and distance attenuation.

use glam::{Vec2, Vec3};

use crate::scene::Camera;

/// How far a sound can pan to one side. A sound entirely in one ear is tiring on headphones.
const MAX_PAN: f32 = 0.75;

/// The left and right gains. A sound is at full volume within `radius`, and fades linearly to
/// silence over the next `fade` metres.
pub fn gains(listener: &Camera, position: Vec3, radius: f32, fade: f32) -> Vec2 {
    let offset = position - listener.position;
    let distance = offset.length();
    let attenuation = 1.0 - ((distance - radius) / fade.max(1e-3)).clamp(0.0, 1.0);
    // Within a metre the sound moves to the centre, so that it does not jump sides as it passes the
    // listener.
    let pan = MAX_PAN * offset.dot(listener.rotation * Vec3::NEG_X) / distance.max(1.0);
    Vec2::new((1.0 - pan).sqrt(), (1.0 + pan).sqrt()) * attenuation
}
