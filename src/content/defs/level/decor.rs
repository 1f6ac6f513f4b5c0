//! What a level's file adds to its geometry: placed effects, decorative models and storms.

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::compiler::LevelCompiler;
use super::layout::Markers;
use crate::content::context::LoadContext;
use crate::content::data::values::{OneOrMany, vector};
use crate::content::data::{Name, Spanned};
use crate::content::defs::faction::{ENEMY, Faction};
use crate::content::fx::{EffectGrid, Script};
use crate::content::{Id, Projectile};

const MAX_EFFECTS: usize = 100_000;
const MAX_STORMS: usize = 256;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Placed effect")]
pub struct EffectData {
    /// The name of an effect under `data/fx/`.
    pub(super) fx: Name,
    /// The names of one or more markers. The effect plays at each.
    marker: Option<Spanned<OneOrMany<String>>>,
    /// The position in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// Repeats the effect in a grid that is centred on its position.
    #[serde(default)]
    grid: EffectGrid,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Decor")]
pub struct DecorData {
    /// A glTF file under `assets/`.
    pub(super) model: Name,
    /// The name of a marker, which gives the position.
    pub(super) marker: Option<Name>,
    /// The position in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    pub(super) position: Vec3,
    /// The yaw in degrees, which overrides the marker's.
    pub(super) yaw: Option<f32>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Storm")]
pub struct StormData {
    /// The name of a projectile in `data/projectiles/`.
    projectile: Name,
    /// The number of projectiles that are kept in flight.
    count: u32,
    /// The centre of the box that they spawn in, in metres.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// The size of that box, in metres.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    size: Vec3,
    /// The launch angle, in degrees upwards. The horizontal direction is random.
    #[serde(default)]
    pitch: f32,
    /// The faction that the projectiles belong to. Default: `enemy`.
    faction: Option<String>,
}

/// A spawner that keeps a fixed number of projectiles in flight. Each starts at a random point in a
/// box, with a random heading.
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

pub fn effects(
    context: &mut LoadContext,
    markers: &Markers,
    entries: &[EffectData],
) -> Vec<(Id<Script>, Affine3A)> {
    let mut effects = Vec::new();
    for effect in entries {
        let (script, loader) = (context.script(&effect.fx), &mut context.loader);
        let transforms = effect.marker.as_ref().map_or(vec![Affine3A::IDENTITY], |names| {
            OneOrMany::names(names).filter_map(|name| markers.resolve(loader, &name)).collect()
        });
        for offset in effect.grid.offsets() {
            let offset = Affine3A::from_translation(effect.position + offset);
            effects.extend(
                transforms.iter().filter_map(|transform| Some((script?, offset * *transform))),
            );
            if effects.len() > MAX_EFFECTS {
                let message = format!("a level places at most {MAX_EFFECTS} effects");
                loader.error(effect.fx.span(), message + "; shrink a `grid`");
                return Vec::new();
            }
        }
    }
    effects
}

impl LevelCompiler<'_, '_> {
    pub fn storms(&mut self, entries: &[StormData]) -> Vec<Storm> {
        let context = &mut *self.context;
        if let Some(extra) = entries.get(MAX_STORMS) {
            let message = format!("a level has at most {MAX_STORMS} storms");
            context.loader.error(extra.projectile.span(), message);
        }
        let storm = |data: &StormData| {
            Some(Storm {
                projectile: context.loader.resolve_in_folder(
                    "projectiles",
                    "projectile",
                    &data.projectile,
                )?,
                count: data.count,
                centre: data.position,
                size: data.size,
                pitch: data.pitch.to_radians(),
                faction: Faction::named(context, data.faction.as_deref().unwrap_or(ENEMY)),
            })
        };
        entries.iter().filter_map(storm).collect()
    }
}
