//! A camera's transform and perspective projection.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub position: Vec3,
    /// The camera looks along +Z with +Y up, like everything else, so the image's right is its -X.
    pub rotation: Quat,
    /// The vertical field of view, in radians.
    pub field_of_view: f32,
    /// The distance to the near plane, in metres. There is no far plane.
    pub near: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, field_of_view: 1.0, near: 0.08 }
    }
}

impl Camera {
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.position)
    }

    /// The matrix from world to clip space. Depth is reversed: 1 at the near plane and 0 at
    /// infinity.
    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        let zoom = 1.0 / (self.field_of_view / 2.0).tan();
        let projection =
            Mat4::from_cols(Vec4::X * -zoom / aspect, Vec4::Y * zoom, Vec4::W, Vec4::Z * self.near);
        projection * Mat4::from(self.matrix().inverse())
    }
}
