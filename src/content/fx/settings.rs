//! What a game chooses for all its effects, in `data/fx/settings.toml`.

use serde::Deserialize;

use crate::content::Loader;
use crate::content::data::values::{NonNegative, Positive};

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Metres in one written length.
    pub unit: f32,
    pub physics: bool,
    pub hardware: bool,
    /// Effects nearer than this to the camera are hidden.
    pub suppress_distance: f32,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct SettingsData {
    fx_unit: Option<Positive>,
    fx_physics: Option<bool>,
    fx_hardware: Option<bool>,
    #[serde(default)]
    fx_suppress_distance: NonNegative,
}

impl Settings {
    /// A game need not have the file.
    pub fn load(loader: &mut Loader) -> Self {
        let exists =
            loader.things_in("fx").iter().any(|name| name.eq_ignore_ascii_case("settings"));
        let data: SettingsData =
            exists.then(|| loader.single("fx/settings")).flatten().unwrap_or_default();
        Self {
            unit: data.fx_unit.map_or(1.0, |unit| unit.0),
            physics: data.fx_physics.unwrap_or(true),
            hardware: data.fx_hardware.unwrap_or(true),
            suppress_distance: data.fx_suppress_distance.0,
        }
    }
}
