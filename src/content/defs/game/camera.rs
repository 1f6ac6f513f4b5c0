//! The `[camera]` of `data/game.toml`.

use glam::FloatExt;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::values::{NonNegative, Positive};

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Camera")]
pub struct CameraRules {
    /// The distance behind the player, in metres. Default: 4.
    distance: Option<NonNegative>,
    /// The height above the player's feet, in metres. Default: 1.45.
    height: Option<NonNegative>,
    /// The offset to the player's right, in metres. Default: 0.55.
    shoulder: Option<f32>,
    /// The vertical field of view, from 5 to 150 degrees. Default: 52.
    field_of_view: Option<Positive>,
    /// The camera while the player holds a weapon with `sights`.
    sights: SightsCamera,
}

/// The camera for aiming over the shoulder.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Sights")]
struct SightsCamera {
    /// The distance behind the player, in metres. Default: 2.5.
    distance: Option<NonNegative>,
    /// The height above the player's feet, in metres. Default: 1.68.
    height: Option<NonNegative>,
    /// The offset to the player's right, in metres. Default: 0.8.
    shoulder: Option<f32>,
    /// The vertical field of view, from 5 to 150 degrees. Default: 46.
    field_of_view: Option<Positive>,
    /// Aim assist: the angle from the reticle, in degrees, within which a pad's aim is pulled
    /// towards an enemy. Default: 6.
    assist: Option<NonNegative>,
}

/// Where the camera sits. Lengths are in metres, for a player of human size.
#[derive(Clone, Copy, Debug)]
pub struct CameraFraming {
    pub distance: f32,
    /// The height of the pivot above the player's feet.
    pub height: f32,
    /// The offset to the right, so that the player does not hide the enemy.
    pub shoulder: f32,
    /// The vertical field of view, in radians.
    pub field_of_view: f32,
}

impl CameraRules {
    /// `sights_blend` goes from 0 for the normal camera to 1 for the `sights` camera.
    pub fn framing(&self, sights_blend: f32) -> CameraFraming {
        let blend = |[normal, sights]: [Option<f32>; 2], defaults: [f32; 2]| {
            normal.unwrap_or(defaults[0]).lerp(sights.unwrap_or(defaults[1]), sights_blend)
        };
        let metres = |both: [Option<NonNegative>; 2]| both.map(|value| value.map(|value| value.0));
        let degrees =
            [self.field_of_view, self.sights.field_of_view].map(|value| value.map(|value| value.0));
        CameraFraming {
            distance: blend(metres([self.distance, self.sights.distance]), [4.0, 2.5]),
            height: blend(metres([self.height, self.sights.height]), [1.45, 1.68]),
            shoulder: blend([self.shoulder, self.sights.shoulder], [0.55, 0.8]),
            field_of_view: blend(degrees, [52.0, 46.0]).clamp(5.0, 150.0).to_radians(),
        }
    }

    /// The aim assist angle for a pad, in radians from the reticle.
    pub fn assist(&self) -> f32 {
        self.sights.assist.map_or(6.0, |degrees| degrees.0).to_radians()
    }
}
