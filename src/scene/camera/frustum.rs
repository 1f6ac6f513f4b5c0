//! The volume that a camera, or the sun's shadow map, can see.

use glam::{Mat4, Vec3, Vec4};

use crate::math::Bounds;

/// Six planes that face inwards.
#[derive(Clone, Copy)]
pub struct Frustum([Vec4; 6]);

impl Frustum {
    pub fn new(world_to_clip: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| world_to_clip.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// The frustum extended towards the sun, so that it holds everything that can cast a shadow
    /// into it. The result may be slightly too large.
    pub fn extended_towards(&self, towards_sun: Vec3) -> Self {
        Self(
            self.0
                .map(|plane| if plane.truncate().dot(towards_sun) < 0.0 { Vec4::W } else { plane }),
        )
    }

    /// The test is conservative: a box just outside a corner may pass, but one inside never fails.
    pub fn intersects(&self, bounds: &Bounds) -> bool {
        self.intersects_box(bounds.centre(), bounds.size() / 2.0)
    }

    /// `half_extents` is the vector from the centre of the box to a corner.
    #[inline]
    pub fn intersects_box(&self, centre: Vec3, half_extents: Vec3) -> bool {
        let (centre, half_extents) = (centre.extend(1.0), half_extents.extend(0.0));
        self.0
            .iter()
            .all(|&plane| (plane * centre + plane.abs() * half_extents).element_sum() >= 0.0)
    }
}
