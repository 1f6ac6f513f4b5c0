//! The space that a camera, or the sun, can see.

use glam::{Mat4, Vec3, Vec4};

use crate::math::Bounds;

/// Planes that face inwards.
#[derive(Clone, Copy)]
pub struct Frustum([Vec4; 6]);

impl Frustum {
    pub fn new(world_to_clip: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| world_to_clip.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// It and all that lies between it and a sun in this direction, or a little more.
    pub fn swept(&self, towards_sun: Vec3) -> Self {
        Self(
            self.0
                .map(|plane| if plane.truncate().dot(towards_sun) < 0.0 { Vec4::W } else { plane }),
        )
    }

    /// It may say yes to a box that lies just outside a corner, but never no to one inside.
    pub fn touches(&self, bounds: &Bounds) -> bool {
        self.touches_box(bounds.centre(), bounds.size() / 2.0)
    }

    /// `half` reaches from the centre to a corner.
    #[inline]
    pub fn touches_box(&self, centre: Vec3, half: Vec3) -> bool {
        let (centre, half) = (centre.extend(1.0), half.extend(0.0));
        self.0.iter().all(|&plane| (plane * centre + plane.abs() * half).element_sum() >= 0.0)
    }
}
