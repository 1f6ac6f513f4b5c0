//! The settings for all of a game's effects, from `data/fx/settings.toml`.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::values::{NonNegative, Positive};
use crate::content::{AssetCache, Files, Loader, Names, Problem};

#[derive(Clone, Copy, Debug)]
pub struct FxSettings {
    /// Metres per script unit of length.
    pub unit: f32,
    pub physics: bool,
    pub hardware: bool,
    /// Effects nearer than this to the camera are hidden.
    pub suppress_distance: f32,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Effect settings")]
pub struct FxSettingsData {
    /// Metres per script unit of length. Use 0.3048 for scripts written in feet. It does not affect
    /// scales, models or defaults. Default: 1.
    fx_unit: Option<Positive>,
    /// If false, rigid bodies move as plain nodes and `PhysicsOnly` events are skipped.
    /// Default: true.
    fx_physics: Option<bool>,
    /// If false, `HardwareOnly` and `SoftwareOnly` events are skipped. Default: true.
    fx_hardware: Option<bool>,
    /// An effect whose origin is within this many metres of the camera still runs, but is hidden.
    #[serde(default)]
    fx_suppress_distance: NonNegative,
}

impl FxSettings {
    /// Returns `None` if the game has no settings file.
    pub fn load(loader: &mut Loader) -> Option<Self> {
        loader
            .has_toml("fx/settings")
            .then(|| loader.read_toml::<FxSettingsData>("fx/settings").unwrap_or_default().into())
    }

    /// Loads the settings of a game other than the one being loaded.
    pub fn of_game(folder: &Path, problems: &mut Vec<Problem>) -> Option<Self> {
        let (files, mut cache) = (Files::Folder(folder.into()), AssetCache::default());
        let mut loader = Loader::new(&files, Names::default(), &mut cache);
        let settings = Self::load(&mut loader);
        problems.append(&mut loader.problems);
        settings
    }
}

impl Default for FxSettings {
    fn default() -> Self {
        FxSettingsData::default().into()
    }
}

impl From<FxSettingsData> for FxSettings {
    fn from(data: FxSettingsData) -> Self {
        Self {
            unit: data.fx_unit.map_or(1.0, |unit| unit.0),
            physics: data.fx_physics.unwrap_or(true),
            hardware: data.fx_hardware.unwrap_or(true),
            suppress_distance: data.fx_suppress_distance.0,
        }
    }
}
