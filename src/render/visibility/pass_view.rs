//! The volume that one pass can see, and the LOD error that it allows.

use glam::Vec3;

use crate::math::Bounds;
use crate::scene::Frustum;

/// How far a filtered shadow can extend beyond its caster.
const SHADOW_FILTER_TEXELS: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct PassView {
    pub frustum: Frustum,
    /// For a shadow cascade, the volume that an object must touch for the camera to see its shadow.
    pub caster_volume: Option<Frustum>,
    /// The camera's position, even for a shadow cascade: a shadow needs no more detail than the
    /// camera can see.
    pub eye: Vec3,
    /// The allowed LOD error in metres, for each metre of distance from the eye.
    pub error_per_metre: f32,
    /// For a shadow cascade, the size of a texel in metres. That much error is allowed at any
    /// distance. It is 0 for the camera.
    pub texel_size: f32,
}

impl PassView {
    pub fn is_visible(&self, bounds: &Bounds) -> bool {
        let padded = || bounds.expanded(Vec3::splat(self.texel_size * SHADOW_FILTER_TEXELS));
        self.frustum.intersects(bounds)
            && self.caster_volume.is_none_or(|volume| volume.intersects(&padded()))
    }

    pub fn allowed_error(&self, distance: f32) -> f32 {
        self.texel_size.max(self.error_per_metre * distance)
    }
}
