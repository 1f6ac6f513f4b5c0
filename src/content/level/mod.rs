//! `data/levels/NAME.toml`: a place, its light, who stands in it, and what happens there.

mod beat;
mod collider;
mod condition;
mod dressing;
mod gate;
mod holes;
mod lints;
mod navmesh;
mod pickup;
mod site;
mod spawn;
mod telling;
mod terrain;

use std::sync::Arc;

use glam::Affine3A;
use serde::Deserialize;
use toml::Spanned;

pub use beat::{Beat, Ending};
pub use collider::Collider;
pub use condition::{Condition, Deed};
pub use dressing::Storm;
pub use gate::{Gate, GateLook};
pub use pickup::{Ability, Pickup};
pub(super) use site::Site;
pub(super) use spawn::SpawnData;
pub use spawn::{Band, Faction, Spawn};
pub use telling::{Banner, Shot, Timed};
pub use terrain::Terrain;

use super::data::Name;
use super::data::values::{Named, NonNegative, OneOrMany};
use super::fx::{Ambience, AmbienceData, Script};
use super::library::{Library, ShowData};
use super::style::Par;
use super::{Character, Cue, Environment, Id, Look, Model, Show, Table};
use crate::anim::time::ticks;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelData {
    model: Name,
    #[serde(default)]
    look: Look,
    player: Spanned<spawn::SpawnData>,
    #[serde(default)]
    fighters: Vec<Spanned<spawn::SpawnData>>,
    #[serde(default)]
    effects: Vec<dressing::EffectData>,
    #[serde(default)]
    decor: Vec<dressing::DecorData>,
    #[serde(default)]
    storms: Vec<dressing::StormData>,
    #[serde(default)]
    ambience: AmbienceData,
    #[serde(default)]
    practice: bool,
    #[serde(default)]
    endless: bool,
    #[serde(default)]
    sounds: Sounds<Name>,
    #[serde(default)]
    arrival: ShowData,
    #[serde(default)]
    gates: Named<gate::GateData>,
    #[serde(default)]
    steps: Vec<Spanned<beat::BeatData>>,
    #[serde(default)]
    triggers: Vec<Spanned<beat::BeatData>>,
    locked: Option<Spanned<OneOrMany<String>>>,
    #[serde(default)]
    falls: Falls,
    next: Option<Name>,
    grades: Option<Spanned<Par>>,
    attack_tokens: Option<u32>,
    corpse_time: Option<NonNegative>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Falls {
    below: Option<f32>,
    /// What a fall costs the player, who is then put back. With none it is fatal.
    pub damage: Option<NonNegative>,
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
    pub prompt: Option<S>,
    pub rank: Option<S>,
}

impl<S> Default for Sounds<S> {
    fn default() -> Self {
        let [calm, fight, won, lost, lock_on, prompt, rank] = Default::default();
        Self { calm, fight, won, lost, lock_on, prompt, rank }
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
    pub fighters: Vec<Band>,
    pub effects: Vec<(Id<Script>, Affine3A)>,
    /// Models that are only drawn.
    pub decor: Vec<(Arc<Model>, Affine3A)>,
    pub storms: Vec<Storm>,
    pub ambience: Ambience,
    /// Nobody dies, and the screen shows damage, inputs and moves.
    pub practice: bool,
    /// It is played for a score, and clearing it wins nothing.
    pub endless: bool,
    pub sounds: Sounds<Id<Cue>>,
    /// At the feet of each fighter that a beat spawns.
    pub arrival: Show,
    pub gates: Vec<Gate>,
    /// The steps, and then the triggers.
    pub beats: Vec<Beat>,
    pub steps: usize,
    pub locked: Vec<Id<Ability>>,
    pub falls: Falls,
    pub next: Option<Id<Level>>,
    pub par: Option<Par>,
    pub attack_tokens: u32,
    /// Ticks.
    pub corpse_time: u32,
}

impl Level {
    pub(super) fn load(
        library: &mut Library,
        name: &str,
        characters: &Table<Character>,
    ) -> Option<Self> {
        let data: LevelData = library.loader.thing("levels", name)?;
        let model = library.loader.named_model(&data.model)?;
        let terrain =
            library.loader.derived(&format!("terrain {}", model.id), || Terrain::build(&model));
        let terrain = library.loader.report(&data.model, terrain)?;

        let mut site = Site { library, characters, model: &model, terrain: &terrain };
        let fighters = data.fighters.iter().filter_map(|band| site.residents(band)).collect();
        let effects = site.effects(&data.effects);
        let decor = data.decor.iter().filter_map(|decor| site.decor(decor)).collect();
        let storms = site.storms(&data.storms);
        let gates = data.gates.0.iter().filter_map(|(_, gate)| site.gate(gate)).collect();
        let gate_names: Vec<&str> = data.gates.names().collect();
        let beats = site.beats(&data.steps, &data.triggers, &gate_names);
        let player = site.player(&data.player);

        if let Some(grades) = data.grades.as_ref().filter(|_| data.next.is_some()) {
            let message = "a run is graded where it ends; move this to the last level";
            library.loader.error(grades.span(), message);
        }
        let Sounds { calm, fight, won, lost, lock_on, prompt, rank } = &data.sounds;
        let [calm, fight, won, lost, lock_on, prompt, rank] =
            [calm, fight, won, lost, lock_on, prompt, rank]
                .map(|name| library.sound(name.as_ref()?));
        let ambience = Ambience::load(data.ambience, library);
        let level = Self {
            arrival: data.arrival.resolve(library),
            locked: pickup::abilities(library, &data.locked),
            next: data.next.and_then(|next| library.loader.refer_in("levels", "level", &next)),
            player_character: player?.0,
            player: player?.1,
            look: data.look.resolve(ambience.hour, &model),
            model,
            terrain,
            fighters,
            effects,
            decor,
            ambience,
            storms,
            practice: data.practice,
            endless: data.endless,
            sounds: Sounds { calm, fight, won, lost, lock_on, prompt, rank },
            gates,
            beats,
            steps: data.steps.len(),
            falls: data.falls,
            par: data.grades.map(Spanned::into_inner),
            attack_tokens: data.attack_tokens.unwrap_or(library.rules.attack_tokens),
            corpse_time: ticks(data.corpse_time.unwrap_or(library.rules.corpse_time).0),
        };
        lints::check(&mut library.loader, name, &level);
        Some(level)
    }

    /// Its own fighters, and all that its beats spawn.
    pub fn bands(&self) -> impl Iterator<Item = &Band> {
        self.fighters.iter().chain(self.beats.iter().flat_map(|beat| &beat.bands))
    }

    /// Whether playing it can save a checkpoint.
    pub fn keeps_progress(&self) -> bool {
        let marks = self.next.is_some() || self.beats.iter().any(|own| own.checkpoint.is_some());
        marks && !self.endless && !self.practice
    }

    /// The height under which a fighter has fallen out of the level.
    pub fn abyss(&self) -> f32 {
        self.falls.below.unwrap_or(self.terrain.abyss)
    }

    /// The number of the step that has this name and is a checkpoint.
    pub fn checkpoint(&self, name: Id<Beat>) -> Option<usize> {
        self.beats.iter().position(|beat| beat.name == Some(name) && beat.checkpoint.is_some())
    }
}
