//! Decides, before anything is posed, what the camera may see and in how much detail.

use glam::Vec3;

use super::frustum::Frustum;
use super::projection::Camera;

/// The aspect ratio to assume if none is given. It is wider than any screen, with room to spare for
/// a menu that turns the camera.
const WIDEST_ASPECT: f32 = 6.0;
/// Widens the frustum to allow for camera shake, and for the debugger widening the view.
const FOV_MARGIN: f32 = 1.1;
/// A pose is reused for one more tick for each this many fighter heights from the camera.
const HEIGHTS_PER_TICK: f32 = 14.0;
pub const MAX_POSE_INTERVAL: f32 = 8.0;
/// Between these distances, in fighter heights, a fighter's shadow shrinks to nothing.
const SHADOW_FADE_RANGE: [f32; 2] = [30.0, 45.0];
/// The longest shadow that is allowed for, in fighter heights.
const MAX_SHADOW_LENGTH: f32 = 8.0;

pub struct CullingView {
    frustum: Frustum,
    pub eye: Vec3,
    /// Scales distances for the field of view. The constants above assume one of 1 radian.
    distance_scale: f32,
    /// The vector from the feet of something 1 m tall to the end of its shadow.
    shadow: Vec3,
    /// The other views of a split screen. They count only for points, which is how cues are culled.
    others: Vec<Self>,
}

impl CullingView {
    pub fn new(camera: &Camera, aspect: Option<f32>, towards_sun: Vec3) -> Self {
        let tan_half_fov = (camera.field_of_view / 2.0).tan();
        let wider = Camera { field_of_view: 2.0 * (tan_half_fov * FOV_MARGIN).atan(), ..*camera };
        Self {
            frustum: Frustum::new(wider.view_projection(aspect.unwrap_or(WIDEST_ASPECT))),
            eye: camera.position,
            distance_scale: tan_half_fov / 0.5_f32.tan(),
            shadow: -towards_sun.with_y(0.0) / towards_sun.y.max(MAX_SHADOW_LENGTH.recip()),
            others: Vec::new(),
        }
    }

    pub fn with_others(self, others: impl Iterator<Item = Self>) -> Self {
        Self { others: others.collect(), ..self }
    }

    /// The metres from the nearest camera.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        let others = self.others.iter().map(|other| other.distance_to(point));
        others.fold(self.eye.distance(point), f32::min)
    }

    pub fn may_see_point(&self, centre: Vec3, margin: f32) -> bool {
        self.frustum.intersects_box(centre, Vec3::splat(margin))
            || self.others.iter().any(|other| other.may_see_point(centre, margin))
    }

    /// Whether a fighter or its shadow may be visible, however it is posed and whatever it holds.
    pub fn may_see_fighter(&self, feet: Vec3, height: f32, radius: f32) -> bool {
        let (margin, half_shadow) = (1.25 * height + 2.0 * radius, self.shadow * height * 0.75);
        self.may_see_point(feet + Vec3::Y * height / 2.0, margin)
            || self.shadow_scale(feet, height) > 0.0
                && self.frustum.intersects_box(feet + half_shadow, half_shadow.abs() + margin)
    }

    /// How many ticks a pose can be reused for, or `None` if every frame needs a new one.
    pub fn pose_interval(&self, feet: Vec3, height: f32) -> Option<f32> {
        let ticks = (self.distance_in_heights(feet, height) / HEIGHTS_PER_TICK)
            .ceil()
            .min(MAX_POSE_INTERVAL);
        (ticks > 1.0).then_some(ticks)
    }

    pub fn shadow_scale(&self, feet: Vec3, height: f32) -> f32 {
        let [fade_start, fade_end] = SHADOW_FADE_RANGE;
        ((fade_end - self.distance_in_heights(feet, height)) / (fade_end - fade_start))
            .clamp(0.0, 1.0)
    }

    fn distance_in_heights(&self, feet: Vec3, height: f32) -> f32 {
        feet.distance(self.eye) * self.distance_scale / height
    }
}
