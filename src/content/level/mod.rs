//! `data/levels/NAME.toml`: a place, its light, and who stands in it.

mod collider;
mod holes;
mod navmesh;
mod terrain;

use std::num::NonZeroU16;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use toml::Spanned;

pub use collider::Collider;
pub use terrain::Terrain;

use super::data::Name;
use super::data::values::{Numbers, OneOrMany};
use super::fx::{Ambience, AmbienceData, Grid};
use super::library::Library;
use super::{Character, Cue, Environment, Id, Look, Model, Projectile, Show, unknown_name};
use crate::anim::{rigid, yaw_of};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelData {
    model: Name,
    #[serde(default)]
    look: Look,
    player: Spanned<SpawnData>,
    #[serde(default)]
    fighters: Vec<Spanned<SpawnData>>,
    #[serde(default)]
    effects: Vec<EffectData>,
    #[serde(default)]
    storms: Vec<StormData>,
    #[serde(default)]
    ambience: AmbienceData,
    #[serde(default)]
    practice: bool,
    #[serde(default)]
    sounds: Sounds<Name>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpawnData {
    character: Option<Name>,
    marker: Option<Name>,
    #[serde(default, deserialize_with = "crate::content::data::values::vector")]
    position: Vec3,
    yaw: Option<f32>,
    faction: Option<String>,
    count: Option<NonZeroU16>,
    area: Option<Numbers<2>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StormData {
    projectile: Name,
    count: u32,
    #[serde(default, deserialize_with = "crate::content::data::values::vector")]
    position: Vec3,
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    size: Vec3,
    #[serde(default)]
    pitch: f32,
    faction: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EffectData {
    fx: Name,
    marker: Option<Spanned<OneOrMany<String>>>,
    #[serde(default, deserialize_with = "crate::content::data::values::vector")]
    position: Vec3,
    #[serde(default)]
    grid: Grid,
}

/// What plays for the level as a whole.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds<S> {
    pub calm: Option<S>,
    pub fight: Option<S>,
    pub won: Option<S>,
    pub lost: Option<S>,
    pub lock_on: Option<S>,
}

impl<S> Default for Sounds<S> {
    fn default() -> Self {
        Self { calm: None, fight: None, won: None, lost: None, lock_on: None }
    }
}

#[derive(Clone)]
pub struct Level {
    pub model: Arc<Model>,
    pub terrain: Arc<Terrain>,
    pub look: Environment,
    pub player: Spawn,
    /// The character that the player takes here, in place of the game's.
    pub player_character: Option<Id<Character>>,
    pub fighters: Vec<(Id<Character>, Spawn)>,
    pub effects: Vec<(Show, Affine3A)>,
    pub storms: Vec<Storm>,
    pub ambience: Ambience,
    /// Nobody dies, and the screen shows damage, inputs and moves.
    pub practice: bool,
    pub sounds: Sounds<Id<Cue>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawn {
    pub position: Vec3,
    pub yaw: f32,
    pub faction: Faction,
    /// How many start here, scattered over this many metres of X and Z.
    pub count: u16,
    pub area: Vec2,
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

/// Factions are hostile to each other, but for the one named `neutral`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Faction {
    name: Id<Faction>,
    pub is_neutral: bool,
}

impl Faction {
    fn named(library: &mut Library, name: &str) -> Self {
        Self { name: library.loader.names.intern(name), is_neutral: name == "neutral" }
    }

    pub fn opposes(self, other: Self) -> bool {
        self.name != other.name && !self.is_neutral && !other.is_neutral
    }
}

impl Level {
    pub(super) fn load(library: &mut Library, name: &str) -> Option<Self> {
        let data: LevelData = library.loader.thing("levels", name)?;
        let model = library.loader.named_model(&data.model)?;
        let terrain =
            library.loader.derived(&format!("terrain {}", model.id), || Terrain::build(&model));
        let terrain = library.loader.report(&data.model, terrain)?;
        let place = (&*model, &*terrain);
        let character =
            |library: &mut Library, name| library.loader.refer_in("characters", "character", name);

        let mut fighters = Vec::new();
        for fighter in &data.fighters {
            let spawn = spawn(library, place, fighter, "enemy");
            match &fighter.get_ref().character {
                Some(name) => fighters.extend(character(library, name).zip(spawn)),
                None => {
                    library.loader.error(fighter.span(), "the key `character` is missing; add it")
                }
            }
        }
        let mut effects = Vec::new();
        for effect in &data.effects {
            let show = library.show(&None, &Some(effect.fx.clone()));
            let frames = effect.marker.as_ref().map_or(vec![Affine3A::IDENTITY], |markers| {
                OneOrMany::names(markers)
                    .filter_map(|name| marker(library, &model, &name))
                    .collect()
            });
            for offset in effect.grid.offsets() {
                let offset = Affine3A::from_translation(effect.position + offset);
                effects.extend(frames.iter().map(|frame| (show, offset * *frame)));
            }
        }
        let storms = data.storms.iter().filter_map(|storm| storm.compile(library)).collect();
        if let Some(extra) = data.storms.get(256) {
            library.loader.error(extra.projectile.span(), "a level has at most 256 storms");
        }
        if data.player.get_ref().count.is_some() {
            library.loader.error(data.player.span(), "there is one player; remove `count`");
        }
        let Sounds { calm, fight, won, lost, lock_on } = &data.sounds;
        let [calm, fight, won, lost, lock_on] =
            [calm, fight, won, lost, lock_on].map(|name| library.sound(name.as_ref()?));
        let ambience = Ambience::load(data.ambience, library);
        Some(Self {
            player_character: data
                .player
                .get_ref()
                .character
                .as_ref()
                .and_then(|name| character(library, name)),
            player: spawn(library, place, &data.player, "player")?,
            look: data.look.resolve(ambience.hour, &model),
            model,
            terrain,
            fighters,
            effects,
            ambience,
            storms,
            practice: data.practice,
            sounds: Sounds { calm, fight, won, lost, lock_on },
        })
    }
}

impl StormData {
    fn compile(&self, library: &mut Library) -> Option<Storm> {
        Some(Storm {
            projectile: library.loader.refer_in("projectiles", "projectile", &self.projectile)?,
            count: self.count,
            centre: self.position,
            size: self.size,
            pitch: self.pitch.to_radians(),
            faction: Faction::named(library, self.faction.as_deref().unwrap_or("enemy")),
        })
    }
}

fn spawn(
    library: &mut Library,
    (model, terrain): (&Model, &Terrain),
    written: &Spanned<SpawnData>,
    faction: &str,
) -> Option<Spawn> {
    let data = written.get_ref();
    let frame = data
        .marker
        .as_ref()
        .map_or(Some(Affine3A::IDENTITY), |name| marker(library, model, name))?;
    let position = Vec3::from(frame.translation) + data.position;
    let area = data.area.as_ref().map_or(Vec2::ZERO, |area| area.0.into());
    let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]];
    let corners = corners.map(|[x, z]| position + Vec3::new(area.x * x, 0.0, area.y * z));
    let is_in_space = |corner: &Vec3| {
        terrain.walls.cast_ray(corner + Vec3::Y * 0.3, Vec3::NEG_Y, f32::MAX).is_none()
    };
    if let Some(position) = corners.into_iter().find(is_in_space) {
        let message =
            format!("there is no ground under {position}; move this start onto the level");
        library.loader.error(written.span(), message);
    }
    Some(Spawn {
        position,
        yaw: data.yaw.map_or(yaw_of(Quat::from_affine3a(&frame) * Vec3::Z), f32::to_radians),
        faction: Faction::named(library, data.faction.as_deref().unwrap_or(faction)),
        count: data.count.map_or(1, u16::from),
        area,
    })
}

fn marker(library: &mut Library, model: &Model, name: &Name) -> Option<Affine3A> {
    let joint = model.skeleton.find(name.get_ref());
    let joint = joint.ok_or_else(|| unknown_name("marker", name.get_ref(), model.skeleton.names()));
    library.loader.report(name, joint).map(|joint| rigid(&model.skeleton.rest_matrices()[joint]))
}
