//! The `[camera]` of `data/game.toml`.

use glam::FloatExt;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::values::{NonNegative, Positive};

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Camera")]
pub struct CameraRules {
    /// Metres behind the player. Default: 4.
    distance: Option<NonNegative>,
    /// Metres above the player's feet. Default: 1.45.
    height: Option<NonNegative>,
    /// Metres to the player's right. Default: 0.55.
    shoulder: Option<f32>,
    /// Degrees from top to bottom, from 5 to 150. Default: 52.
    field_of_view: Option<Positive>,
    /// The camera for a weapon with `sights`.
    sights: Sights,
}

/// The same keys, for a weapon that is aimed.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Sights")]
struct Sights {
    /// Metres behind the player. Default: 2.5.
    distance: Option<NonNegative>,
    /// Metres above the player's feet. Default: 1.68.
    height: Option<NonNegative>,
    /// Metres to the player's right. Default: 0.8.
    shoulder: Option<f32>,
    /// Degrees from top to bottom, from 5 to 150. Default: 46.
    field_of_view: Option<Positive>,
    /// Degrees from the reticle within which a pad's aim is drawn to a foe. Default: 6.
    assist: Option<NonNegative>,
}

/// Metres, for a player of human size.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub distance: f32,
    /// Of the point that it turns about, above the player's feet.
    pub height: f32,
    /// To the right, so that the player does not hide the foe.
    pub shoulder: f32,
    /// Radians, top to bottom.
    pub field_of_view: f32,
}

impl CameraRules {
    /// `sighting` is how far it has moved in to the shoulder, from 0 to 1.
    pub fn framing(&self, sighting: f32) -> Framing {
        let pick = |[usual, near]: [Option<f32>; 2], defaults: [f32; 2]| {
            usual.unwrap_or(defaults[0]).lerp(near.unwrap_or(defaults[1]), sighting)
        };
        let metres = |both: [Option<NonNegative>; 2]| both.map(|own| own.map(|own| own.0));
        let degrees =
            [self.field_of_view, self.sights.field_of_view].map(|own| own.map(|own| own.0));
        Framing {
            distance: pick(metres([self.distance, self.sights.distance]), [4.0, 2.5]),
            height: pick(metres([self.height, self.sights.height]), [1.45, 1.68]),
            shoulder: pick([self.shoulder, self.sights.shoulder], [0.55, 0.8]),
            field_of_view: pick(degrees, [52.0, 46.0]).clamp(5.0, 150.0).to_radians(),
        }
    }

    /// Radians from the reticle within which a pad's aim is drawn to a foe.
    pub fn assist(&self) -> f32 {
        self.sights.assist.map_or(6.0, |degrees| degrees.0).to_radians()
    }
}
