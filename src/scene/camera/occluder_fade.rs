//! What fades to keep the view open: whatever hides the viewer, and the viewer when it is too near.
//!
//! Other fighters fade inside a cone from the camera to the viewer. `occluder_fade.wgsl` narrows that
//! for scenery, to the surfaces that are in front of the viewer's outline.

use glam::Vec3;

use crate::math::Bounds;
use crate::physics::sphere_cast::closest_point_on_segment;
use crate::sim::FighterRef;

/// The cone's radius at the viewer, as a fraction of the viewer's height.
const RADIUS: f32 = 0.8;
/// How far short of the viewer the cone ends, as a fraction of the viewer's height.
const END_GAP: f32 = 0.4;
/// Metres of extra radius for each metre that the camera has pulled back.
const RADIUS_PER_PULLBACK: f32 = 0.55;
/// Anything less than this many metres above the viewer's feet is ground, and never fades.
const FLOOR_HEIGHT: f32 = 0.3;
/// The viewer is invisible within the first of these distances from the camera, and solid beyond
/// the second. They are fractions of its height.
const VIEWER_FADE: [f32; 2] = [0.33, 0.65];

#[derive(Clone, Copy, Debug, Default)]
pub struct OccluderFade {
    pub end: Vec3,
    pub radius: f32,
    pub floor: f32,
    /// The viewer's chest, which the cone points at.
    pub chest: Vec3,
    pub height: f32,
}

/// From 0, when the camera is in or against the viewer, to 1. `usual_distance` is the camera's
/// distance in the open, at which the viewer is never see-through.
pub fn viewer_opacity(viewer: &FighterRef, alpha: f32, eye: Vec3, usual_distance: f32) -> f32 {
    let (feet, body) = (viewer.body.position_at(alpha), &viewer.character.body);
    let spine = [0.3, 0.8].map(|fraction| feet + Vec3::Y * viewer.height() * fraction);
    // An animal is longer than it is tall.
    let [near, far] = VIEWER_FADE.map(|fraction| fraction * body.height.0.max(body.radius.0 * 3.5));
    let span = (far.min(usual_distance * 0.9) - near).max(1e-3);
    ((closest_point_on_segment(spine, eye).distance(eye) - near) / span).clamp(0.0, 1.0)
}

impl OccluderFade {
    /// The viewer stands at `feet`, or several stand within `spread` metres of it.
    /// `pullback` is how far the camera has pulled back for a giant or a group, which must be
    /// visible too. Returns `None` if the camera is too close for anything to come between.
    pub fn new((feet, spread): (Vec3, f32), height: f32, eye: Vec3, pullback: f32) -> Option<Self> {
        let chest = feet + Vec3::Y * height * 0.65;
        let (direction, distance) = (chest - eye).normalize_and_length();
        let length = distance - height * END_GAP;
        (length > 0.1).then(|| Self {
            end: eye + direction * length,
            radius: (height * RADIUS + pullback * RADIUS_PER_PULLBACK + spread) * length / distance,
            floor: feet.y + FLOOR_HEIGHT,
            chest,
            height,
        })
    }

    /// The test is conservative: a box that is just outside the cone may pass.
    pub fn intersects(&self, eye: Vec3, bounds: &Bounds) -> bool {
        const SPHERES: u8 = 8;
        let sphere_intersects = |index: u8| {
            let along = f32::from(index) / f32::from(SPHERES);
            let centre = eye.lerp(self.end, along);
            let radius = self.radius * along + eye.distance(self.end) / f32::from(SPHERES);
            centre.max(bounds.min).min(bounds.max).distance(centre) <= radius
        };
        let max_distance = eye.distance(self.end) * 1.2 + self.radius;
        let is_near = eye.max(bounds.min).min(bounds.max).distance(eye) <= max_distance;
        is_near && bounds.max.y > self.floor && (1..=SPHERES).any(sphere_intersects)
    }
}
