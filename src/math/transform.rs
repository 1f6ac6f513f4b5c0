//! Local transforms, and the rotation and angle helpers that every layer shares.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Mat3, Quat, Vec3};

use crate::math;

/// Applies scale, then rotation, then translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub const IDENTITY: Self =
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// Interpolates towards `other` by `weight`. The rotation takes the shortest path.
    pub fn blend(&self, other: &Self, weight: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, weight),
            rotation: self.rotation.lerp(other.rotation, weight),
            scale: self.scale.lerp(other.scale, weight),
        }
    }
}

/// Removes the scale and shear from `matrix`. A joint with zero scale keeps its position.
pub fn without_scale(matrix: &Affine3A) -> Affine3A {
    let z = Vec3::from(matrix.matrix3.z_axis).normalize_or(Vec3::Z);
    let x = Vec3::from(matrix.matrix3.y_axis).cross(z);
    let x = x.try_normalize().unwrap_or_else(|| z.any_orthonormal_vector());
    Affine3A::from_mat3_translation(Mat3::from_cols(x, z.cross(x), z), matrix.translation.into())
}

/// The rotation that points +Z along `direction` and keeps Y up.
pub fn look_rotation(direction: Vec3) -> Quat {
    let z = direction.normalize_or(Vec3::Z);
    let x = Vec3::Y.cross(z).normalize_or(Vec3::X);
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize()
}

/// The horizontal unit vector for a yaw in radians.
pub fn yaw_direction(yaw: f32) -> Vec3 {
    let (x, z) = math::sin_cos(yaw);
    Vec3::new(x, 0.0, z)
}

/// The yaw, in radians, that faces `direction`.
pub fn yaw_of(direction: Vec3) -> f32 {
    math::atan2(direction.x, direction.z)
}

/// The shortest signed difference from one angle to another, in radians.
pub fn angle_delta(from: f32, to: f32) -> f32 {
    match to - from {
        delta if (-PI..PI).contains(&delta) => delta,
        delta => (delta + PI).rem_euclid(TAU) - PI,
    }
}
