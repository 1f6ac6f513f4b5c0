//! What a camera, or the sun, can see.

use glam::{Mat4, Vec3, Vec4};

use crate::anim::Bounds;

/// Texels by which a shadow can reach past its caster.
const SOFT_EDGE: f32 = 10.0;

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
        let (centre, half) = (bounds.centre().extend(1.0), bounds.size() / 2.0);
        self.0.iter().all(|plane| plane.dot(centre) + plane.truncate().abs().dot(half) >= 0.0)
    }
}

/// What one pass sees, and how sharply.
#[derive(Clone, Copy)]
pub struct Sight {
    pub frustum: Frustum,
    /// For the sun: where a thing must be for the camera to see its shadow.
    pub overhead: Option<Frustum>,
    /// The camera's, even in the sun's passes: a shadow need be no finer than it is seen.
    pub eye: Vec3,
    /// Metres that go unnoticed, for each metre from the eye.
    pub blur: f32,
    /// Metres that go unnoticed at any distance.
    pub finest: f32,
}

impl Sight {
    pub fn takes_in(&self, bounds: &Bounds) -> bool {
        let blurred = || bounds.grown(Vec3::splat(self.finest * SOFT_EDGE));
        self.frustum.touches(bounds) && self.overhead.is_none_or(|own| own.touches(&blurred()))
    }

    pub fn unnoticed(&self, distance: f32) -> f32 {
        self.finest.max(self.blur * distance)
    }
}
