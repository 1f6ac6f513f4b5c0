//! What a level's file adds to its model: effects, props and storms.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Faction;
use super::site::Site;
use crate::content::data::values::{OneOrMany, vector};
use crate::content::data::{Name, Spanned};
use crate::content::fx::{Grid, Script};
use crate::content::{Id, Model, Projectile};

const MAX_EFFECTS: usize = 100_000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Placed effect")]
pub struct EffectData {
    /// An effect under `data/fx/`.
    fx: Name,
    /// Nodes of the level's model. It plays at each.
    marker: Option<Spanned<OneOrMany<String>>>,
    /// Metres from the marker, or with none from the origin.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// Makes many copies, centred on its place.
    #[serde(default)]
    grid: Grid,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Decor")]
pub struct DecorData {
    /// A glTF file under `assets/`.
    model: Name,
    /// A node of the level's model.
    marker: Option<Name>,
    /// Metres from the marker, or with none from the origin.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// Degrees, in place of the marker's.
    yaw: Option<f32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Storm")]
pub struct StormData {
    /// A file of `data/projectiles/`.
    projectile: Name,
    /// How many are kept in flight.
    count: u32,
    /// The centre of the box that they start in, in metres.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// The size of that box, in metres.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    size: Vec3,
    /// Degrees upwards. Headings are random.
    #[serde(default)]
    pitch: f32,
    /// Whose they are. Default: `enemy`.
    faction: Option<String>,
}

/// Projectiles that are kept at a count. Each starts somewhere in a box, and heads any way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Storm {
    pub projectile: Id<Projectile>,
    pub count: u32,
    pub centre: Vec3,
    pub size: Vec3,
    /// Radians upwards.
    pub pitch: f32,
    pub faction: Faction,
}

impl Site<'_, '_> {
    pub fn effects(&mut self, written: &[EffectData]) -> Vec<(Id<Script>, Affine3A)> {
        let mut effects = Vec::new();
        for effect in written {
            let script = self.library.script(&effect.fx);
            let frames = effect.marker.as_ref().map_or(vec![Affine3A::IDENTITY], |markers| {
                OneOrMany::names(markers).filter_map(|name| self.marker(&name)).collect()
            });
            for offset in effect.grid.offsets() {
                let offset = Affine3A::from_translation(effect.position + offset);
                effects.extend(frames.iter().filter_map(|frame| Some((script?, offset * *frame))));
                if effects.len() > MAX_EFFECTS {
                    let message = format!("a level places at most {MAX_EFFECTS} effects");
                    self.library.loader.error(effect.fx.span(), message + "; shrink a `grid`");
                    return effects;
                }
            }
        }
        effects
    }

    pub fn decor(&mut self, data: &DecorData) -> Option<(Arc<Model>, Affine3A)> {
        let model = self.library.loader.named_model(&data.model);
        let (position, yaw) = self.stand(&data.marker, data.position, data.yaw)?;
        Some((model?, Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), position)))
    }

    pub fn storms(&mut self, written: &[StormData]) -> Vec<Storm> {
        let library = &mut *self.library;
        if let Some(extra) = written.get(256) {
            library.loader.error(extra.projectile.span(), "a level has at most 256 storms");
        }
        let storm = |data: &StormData| {
            Some(Storm {
                projectile: library.loader.refer_in(
                    "projectiles",
                    "projectile",
                    &data.projectile,
                )?,
                count: data.count,
                centre: data.position,
                size: data.size,
                pitch: data.pitch.to_radians(),
                faction: Faction::named(library, data.faction.as_deref().unwrap_or("enemy")),
            })
        };
        written.iter().filter_map(storm).collect()
    }
}
