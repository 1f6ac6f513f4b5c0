//! A level's settings for effects: its `[ambience]` table, and grids of repeated effects.

use std::num::NonZeroU8;

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Script;
use crate::content::Id;
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{Positive, within};

#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Ambience")]
pub struct AmbienceData {
    /// The time of day, from 0 to 24, for the sun, the sky and effects' `On TimeOfDay`.
    /// Default: 12.
    hour: Hour,
    /// The wind velocity in metres per second, for cloth, clouds and swaying materials.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    wind: Vec3,
    /// The ground's surface type. Effects see it as a state bit on each fighter that stands on it.
    surface: Option<String>,
    /// Areas with a different surface type.
    patches: Vec<Patch>,
    /// An effect that always plays on the player.
    player_fx: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "f32")]
#[schemars(transform = within(0.0..=24.0))]
struct Hour(f32);

/// A sphere within which the ground has a different surface type.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Patch")]
struct Patch {
    /// The surface type within the patch.
    surface: String,
    /// The centre, in metres.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// The radius, in metres.
    radius: Positive,
}

#[derive(Clone)]
pub struct Ambience {
    pub hour: f32,
    /// In metres per second.
    pub wind: Vec3,
    /// Plays on the player for the whole level.
    pub player_fx: Option<Id<Script>>,
    surface: Option<String>,
    patches: Vec<Patch>,
}

impl Default for AmbienceData {
    fn default() -> Self {
        let breeze = Vec3::new(1.0, 0.0, -0.5);
        Self { hour: Hour(12.0), wind: breeze, surface: None, patches: Vec::new(), player_fx: None }
    }
}

impl TryFrom<f32> for Hour {
    type Error = String;

    fn try_from(hour: f32) -> Result<Self, String> {
        let error = || format!("{hour} is out of range; use a number from 0 to 24");
        (0.0..=24.0).contains(&hour).then_some(Self(hour % 24.0)).ok_or_else(error)
    }
}

impl Ambience {
    pub(in crate::content) fn load(data: AmbienceData, context: &mut LoadContext) -> Self {
        let AmbienceData { hour: Hour(hour), wind, surface, patches, player_fx } = data;
        Self { hour, wind, player_fx: context.feedback(&None, &player_fx).fx, surface, patches }
    }

    /// The surface type at a point. If patches overlap, the last one wins.
    pub fn surface_at(&self, point: Vec3) -> Option<&str> {
        let patch =
            self.patches.iter().rfind(|patch| patch.position.distance(point) <= patch.radius.0);
        patch.map(|patch| &patch.surface).or(self.surface.as_ref()).map(String::as_str)
    }
}

/// Copies of an effect, in columns along X and rows along Z, centred on the effect's position.
#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Grid")]
pub struct EffectGrid {
    /// Copies along X.
    columns: NonZeroU8,
    /// Copies along Z.
    rows: NonZeroU8,
    /// Metres between copies.
    spacing: Positive,
}

impl Default for EffectGrid {
    fn default() -> Self {
        Self { columns: NonZeroU8::MIN, rows: NonZeroU8::MIN, spacing: Positive(1.0) }
    }
}

impl EffectGrid {
    pub fn offsets(&self) -> impl Iterator<Item = Vec3> {
        let axis_offsets = move |count: NonZeroU8| {
            (0..count.get())
                .map(move |at| (f32::from(at) - f32::from(count.get() - 1) / 2.0) * self.spacing.0)
        };
        axis_offsets(self.rows)
            .flat_map(move |z| axis_offsets(self.columns).map(move |x| Vec3::new(x, 0.0, z)))
    }
}
