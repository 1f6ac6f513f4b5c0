//! Constants and small maths functions that several parts of the effect system use.

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};

use crate::math::{Transform, without_scale};

/// The rate of the frames that scripts count in.
pub const FRAMES_PER_SECOND: f32 = 30.0;
/// An effect's power ranges from 0 to this.
pub const FULL_POWER: f32 = 10.0;
/// A search for the ground starts this many metres above a node, which may be just below it.
pub const GROUND_PROBE_HEIGHT: f32 = 0.25;

/// A random number between `-max` and `max`. It draws nothing from the stream if `max` is 0.
pub fn jitter(random: &mut Rng, max: f32) -> f32 {
    if max == 0.0 { 0.0 } else { (random.f32() * 2.0 - 1.0) * max }
}

/// Falls from 1 to 0 as `elapsed` goes from 0 to `length`.
pub fn ramp_down(elapsed: f32, length: f32) -> f32 {
    if length > 0.0 { (1.0 - elapsed / length).clamp(0.0, 1.0) } else { 0.0 }
}

pub fn decompose(matrix: &Affine3A) -> Transform {
    let axes = matrix.matrix3;
    Transform {
        translation: matrix.translation.into(),
        rotation: Quat::from_mat3a(&without_scale(matrix).matrix3).normalize(),
        scale: Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length()),
    }
}

pub fn transform_at(translation: Vec3) -> Transform {
    Transform { translation, ..Transform::IDENTITY }
}

/// A transform that scales equally along all axes.
pub fn uniform_transform(position: Vec3, rotation: Quat, scale: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position)
}
