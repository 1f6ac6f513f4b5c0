//! What one pass sees, and how sharply.

use glam::Vec3;

use crate::math::Bounds;
use crate::scene::Frustum;

/// Texels by which a shadow can reach past its caster.
const SOFT_EDGE: f32 = 10.0;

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
