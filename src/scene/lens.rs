//! Judges, before anything is posed, what a picture can show and how finely.

use glam::Vec3;

use super::{Camera, Frustum};

/// With no aspect given: wider than any screen, and with room for a menu to turn the camera.
const ANY_ASPECT: f32 = 6.0;
/// Room for shake, and for the debugger to widen the view.
const SLACK: f32 = 1.1;
/// A fighter's pose is held one tick longer for each so many of its heights from the camera.
const HEIGHTS_A_TICK: f32 = 14.0;
pub const LONGEST_HOLD: f32 = 8.0;
/// Between these distances, in its heights, a fighter's shadow shrinks to nothing.
const SHADOW_RANGE: [f32; 2] = [30.0, 45.0];
/// In heights.
const LONGEST_SHADOW: f32 = 8.0;

pub struct Lens {
    frustum: Frustum,
    eye: Vec3,
    /// Multiplies distances, which are given for a field of view of one radian.
    breadth: f32,
    /// From the feet of something 1 m tall to the end of its shadow.
    shadow: Vec3,
}

impl Lens {
    pub fn new(camera: &Camera, aspect: Option<f32>, towards_sun: Vec3) -> Self {
        let spread = (camera.field_of_view / 2.0).tan();
        let wider = Camera { field_of_view: 2.0 * (spread * SLACK).atan(), ..*camera };
        Self {
            frustum: Frustum::new(wider.view_projection(aspect.unwrap_or(ANY_ASPECT))),
            eye: camera.position,
            breadth: spread / 0.5_f32.tan(),
            shadow: -towards_sun.with_y(0.0) / towards_sun.y.max(LONGEST_SHADOW.recip()),
        }
    }

    pub fn takes_in(&self, centre: Vec3, reach: f32) -> bool {
        self.frustum.touches_box(centre, Vec3::splat(reach))
    }

    /// Whether a fighter or its shadow may be seen, however it is posed and whatever it holds.
    pub fn shows(&self, feet: Vec3, height: f32, radius: f32) -> bool {
        let (reach, half_shadow) = (1.25 * height + 2.0 * radius, self.shadow * height * 0.75);
        self.takes_in(feet + Vec3::Y * height / 2.0, reach)
            || self.shadow_share(feet, height) > 0.0
                && self.frustum.touches_box(feet + half_shadow, half_shadow.abs() + reach)
    }

    /// Ticks for which one pose will do, or None if every picture needs its own.
    pub fn hold(&self, feet: Vec3, height: f32) -> Option<f32> {
        let ticks = (self.heights_away(feet, height) / HEIGHTS_A_TICK).ceil().min(LONGEST_HOLD);
        (ticks > 1.0).then_some(ticks)
    }

    pub fn shadow_share(&self, feet: Vec3, height: f32) -> f32 {
        let [whole, none] = SHADOW_RANGE;
        ((none - self.heights_away(feet, height)) / (none - whole)).clamp(0.0, 1.0)
    }

    fn heights_away(&self, feet: Vec3, height: f32) -> f32 {
        feet.distance(self.eye) * self.breadth / height
    }
}
