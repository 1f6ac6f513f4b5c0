//! The camera shot that a window of a move can carry.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::values::{Fraction, NonNegative, Positive, vector};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Move shot")]
pub struct CameraShot {
    /// Where the camera starts: metres to the left of the shot's origin, above it, and from the mover
    /// towards its target. They grow with the larger of the two fighters.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    pub from: Vec3,
    /// Where the camera is when the window closes. Default: `from`.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    pub to: Option<Vec3>,
    /// The point that the camera looks at, measured as `from` is. Default: `[0, 1.2, 0]`.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    look: Option<Vec3>,
    /// Where the shot's origin lies, from 0 at the mover's feet to 1 at its target's. Default: 0.5.
    origin: Option<Fraction>,
    /// The vertical field of view, from 5 to 150 degrees. Default: 45.
    field_of_view: Option<Positive>,
    /// Seconds that the camera takes to get there. 0 is a cut. Default: 0.25.
    blend_in: Option<NonNegative>,
    /// Seconds that it takes to return, once the window has closed. Default: 0.4.
    blend_out: Option<NonNegative>,
}

impl CameraShot {
    pub fn look(&self) -> Vec3 {
        self.look.unwrap_or(Vec3::Y * 1.2)
    }

    pub fn origin(&self) -> f32 {
        self.origin.map_or(0.5, |fraction| fraction.0)
    }

    /// Radians.
    pub fn field_of_view(&self) -> f32 {
        self.field_of_view.map_or(45.0, |degrees| degrees.0).clamp(5.0, 150.0).to_radians()
    }

    /// Seconds.
    pub fn blend_in(&self) -> f32 {
        self.blend_in.map_or(0.25, |seconds| seconds.0)
    }

    /// Seconds.
    pub fn blend_out(&self) -> f32 {
        self.blend_out.map_or(0.4, |seconds| seconds.0)
    }
}
