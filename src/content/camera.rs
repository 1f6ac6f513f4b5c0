//! The `[camera]` of `data/game.toml`.

use serde::Deserialize;

use super::data::values::{NonNegative, Positive};

/// Metres, for a player of scale 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CameraRules {
    pub distance: NonNegative,
    /// Of the point that it turns about, above the player's feet.
    pub height: NonNegative,
    /// To the right, so that the player does not hide the foe.
    pub shoulder: f32,
    /// Degrees, top to bottom.
    pub field_of_view: Positive,
}

impl Default for CameraRules {
    fn default() -> Self {
        Self {
            distance: NonNegative(4.0),
            height: NonNegative(1.45),
            shoulder: 0.55,
            field_of_view: Positive(52.0),
        }
    }
}
