//! What a level tells its effects: its `[ambience]` table, and grids to play them on.

use std::num::NonZeroU8;

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Script;
use crate::content::Id;
use crate::content::context::Library;
use crate::content::data::Name;
use crate::content::data::values::{Positive, within};

#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Ambience")]
pub struct AmbienceData {
    /// The time of day, from 0 to 24, for the sun, the sky and effects' `On TimeOfDay`.
    /// Default: 12.
    hour: Hour,
    /// Metres a second, for cloth, clouds and whatever sways.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    wind: Vec3,
    /// The name of the ground, which effects see as a state bit of whoever stands on it.
    surface: Option<String>,
    /// Ground of other kinds.
    patches: Vec<Patch>,
    /// An effect that is always on the player.
    player_fx: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "f32")]
#[schemars(transform = within(0.0..=24.0))]
struct Hour(f32);

/// A ball within which the ground is of another kind.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Patch")]
struct Patch {
    /// The name of the ground within it.
    surface: String,
    /// Its centre, in metres.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// How far it reaches, in metres.
    radius: Positive,
}

#[derive(Clone)]
pub struct Ambience {
    pub hour: f32,
    /// Metres a second.
    pub wind: Vec3,
    /// It plays on the player for as long as the level lasts.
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
        let refusal = || format!("{hour} is out of range; use a number from 0 to 24");
        (0.0..=24.0).contains(&hour).then_some(Self(hour % 24.0)).ok_or_else(refusal)
    }
}

impl Ambience {
    pub(in crate::content) fn load(data: AmbienceData, library: &mut Library) -> Self {
        let AmbienceData { hour: Hour(hour), wind, surface, patches, player_fx } = data;
        Self { hour, wind, player_fx: library.show(&None, &player_fx).fx, surface, patches }
    }

    /// The last patch that holds the point wins.
    pub fn surface_at(&self, point: Vec3) -> Option<&str> {
        let patch =
            self.patches.iter().rfind(|patch| patch.position.distance(point) <= patch.radius.0);
        patch.map(|patch| &patch.surface).or(self.surface.as_ref()).map(String::as_str)
    }
}

/// Copies of an effect, in columns along X and rows along Z, centred on its place.
#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Grid")]
pub struct Grid {
    /// Copies along X.
    columns: NonZeroU8,
    /// Copies along Z.
    rows: NonZeroU8,
    /// Metres between copies.
    spacing: Positive,
}

impl Default for Grid {
    fn default() -> Self {
        Self { columns: NonZeroU8::MIN, rows: NonZeroU8::MIN, spacing: Positive(1.0) }
    }
}

impl Grid {
    pub fn offsets(&self) -> impl Iterator<Item = Vec3> {
        let line = move |count: NonZeroU8| {
            (0..count.get())
                .map(move |at| (f32::from(at) - f32::from(count.get() - 1) / 2.0) * self.spacing.0)
        };
        line(self.rows).flat_map(move |z| line(self.columns).map(move |x| Vec3::new(x, 0.0, z)))
    }
}
