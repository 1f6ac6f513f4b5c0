//! `data/levels/NAME.toml`: a place, its light, who stands in it, and what happens there.

mod condition;
mod dressing;
mod gate;
mod pickup;
mod site;
mod spawn;
mod step;
mod telling;
mod terrain;

use std::sync::Arc;

use glam::Affine3A;
use schemars::JsonSchema;
use serde::Deserialize;

pub use condition::{Condition, PlayerAction};
pub use dressing::Storm;
pub use gate::{Gate, GateLook, LookData as GateLookData};
pub use pickup::{Ability, Pickup, PickupData};
pub(in crate::content) use site::Site;
pub(in crate::content) use spawn::SpawnData;
pub use spawn::{Faction, PlayerStart, Spawn, SpawnGroup};
pub use step::{Ending, PlotStep};
pub use telling::{Banner, Cutscene, Timed};
pub use terrain::Terrain;

use super::game::style::Par;
use crate::content::context::{Library, ShowData};
use crate::content::data::values::{Named, NonNegative, OneOrMany};
use crate::content::data::{Name, Spanned};
use crate::content::fx::{Ambience, AmbienceData, Script};
use crate::content::{Character, Cue, Environment, Id, Look, Model, Show, Table};
use crate::math::time::ticks;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Level")]
pub struct LevelData {
    /// The glTF file of the place, under `assets/`.
    model: Name,
    /// Light and air. Its keys override the hour, and the model's own sun.
    #[serde(default)]
    look: Look,
    /// Where the player starts. Its `character`, if given, replaces the game's.
    player: Spanned<spawn::SpawnData>,
    /// Where the second player starts, then the third, and so on. A `faction` of their own makes
    /// them rivals. Players with no start here stand beside the first.
    #[serde(default)]
    other_players: Vec<Spanned<spawn::SpawnData>>,
    /// Who else is there, each with a `character`.
    #[serde(default)]
    fighters: Vec<Spanned<spawn::SpawnData>>,
    /// Effects that stand in the level.
    #[serde(default)]
    effects: Vec<dressing::EffectData>,
    /// Models that are only drawn.
    #[serde(default)]
    decor: Vec<dressing::DecorData>,
    /// Projectiles that are kept at a count.
    #[serde(default)]
    storms: Vec<dressing::StormData>,
    /// The hour, the wind and the ground.
    #[serde(default)]
    ambience: AmbienceData,
    /// If true, nobody dies or wins, and the screen shows all damage, inputs and moves.
    #[serde(default)]
    practice: bool,
    /// If true, it is played for a best score, and the HUD shows the wave.
    #[serde(default)]
    endless: bool,
    /// If true, every fighter of a crowd is posed for every picture, however far away or out of view.
    #[serde(default)]
    full_detail: bool,
    /// Its music and other cues.
    #[serde(default)]
    sounds: Sounds<Name>,
    /// Plays for each fighter that the plot spawns.
    #[serde(default)]
    arrival: ShowData,
    /// Its gates, by name.
    #[serde(default)]
    gates: Named<gate::GateData>,
    /// Its plot. Each waits for its `when`, does all that it says, and hands on to the next.
    #[serde(default)]
    steps: Vec<Spanned<step::PlotStepData>>,
    /// Like steps, but they all watch at once.
    #[serde(default)]
    triggers: Vec<Spanned<step::PlotStepData>>,
    /// Weapons and skills that the player starts without, unless an earlier level has unlocked them.
    locked: Option<Spanned<OneOrMany<String>>>,
    /// What becomes of those who fall off.
    #[serde(default)]
    falls: Falls,
    /// The level that winning leads into.
    next: Option<Name>,
    /// The marks that a run is graded by, if this is its last level.
    grades: Option<Spanned<Par>>,
    /// Enemies that may attack one target at a time. Default: the game's.
    attack_tokens: Option<u32>,
    /// Seconds for which a dead enemy stays. Default: the game's.
    corpse_time: Option<NonNegative>,
    /// How many fighters the place has room for. Beyond it, those whom a step spawns wait their
    /// turn, and nothing is said of it. The game's `most_fighters` holds too.
    capacity: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Falls")]
pub struct Falls {
    /// Whoever drops under this height, in metres, dies. Default: 20 m under the level.
    below: Option<f32>,
    /// The player loses this much instead, and is put back on firm ground.
    pub damage: Option<NonNegative>,
}

/// What plays for the level as a whole.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Level sounds")]
pub struct Sounds<S> {
    /// The music between fights.
    pub calm: Option<S>,
    /// The music of a fight.
    pub fight: Option<S>,
    /// The cue for a win.
    pub won: Option<S>,
    /// The cue for a loss.
    pub lost: Option<S>,
    /// The cue for locking on.
    pub lock_on: Option<S>,
    /// The cue for a new prompt.
    pub prompt: Option<S>,
    /// The cue for a rise in style.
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
    pub other_players: Vec<PlayerStart>,
    pub fighters: Vec<SpawnGroup>,
    pub effects: Vec<(Id<Script>, Affine3A)>,
    /// Models that are only drawn.
    pub decor: Vec<(Arc<Model>, Affine3A)>,
    pub storms: Vec<Storm>,
    pub ambience: Ambience,
    /// Nobody dies, and the screen shows damage, inputs and moves.
    pub practice: bool,
    /// It is played for a score, and clearing it wins nothing.
    pub endless: bool,
    /// Nobody is culled before posing, and no pose serves twice.
    pub full_detail: bool,
    pub sounds: Sounds<Id<Cue>>,
    /// At the feet of each fighter that a beat spawns.
    pub arrival: Show,
    pub gates: Vec<Gate>,
    /// The steps, and then the triggers.
    pub plot: Vec<PlotStep>,
    pub step_count: usize,
    pub locked: Vec<Id<Ability>>,
    pub falls: Falls,
    pub next: Option<Id<Level>>,
    pub par: Option<Par>,
    pub attack_tokens: u32,
    /// Ticks.
    pub corpse_time: u32,
    pub capacity: u32,
}

impl Level {
    pub(in crate::content) fn load(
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
        let fighters = site.crowd(&data.fighters);
        let effects = site.effects(&data.effects);
        let decor = data.decor.iter().filter_map(|decor| site.decor(decor)).collect();
        let storms = site.storms(&data.storms);
        let gates = data
            .gates
            .0
            .iter()
            .filter_map(|(name, gate)| site.gate(name.get_ref(), gate))
            .collect();
        let gate_names: Vec<&str> = data.gates.names().collect();
        let beats = site.beats(&data.steps, &data.triggers, &gate_names);
        let player = site.player(&data.player);
        let other_players = data.other_players.iter().filter_map(|start| site.player(start));
        let other_players =
            other_players.map(|(character, spawn)| PlayerStart { character, spawn }).collect();

        if let Some(grades) = data.grades.as_ref().filter(|_| data.next.is_some()) {
            let message = "a run is graded where it ends; move this to the last level";
            library.loader.error(grades.span(), message);
        }
        let Sounds { calm, fight, won, lost, lock_on, prompt, rank } = &data.sounds;
        let [calm, fight, won, lost, lock_on, prompt, rank] =
            [calm, fight, won, lost, lock_on, prompt, rank]
                .map(|name| library.sound(name.as_ref()?));
        let ambience = Ambience::load(data.ambience, library);
        Some(Self {
            arrival: data.arrival.resolve(library),
            locked: pickup::abilities(library, &data.locked),
            next: data.next.and_then(|next| library.loader.refer_in("levels", "level", &next)),
            player_character: player?.0,
            player: player?.1,
            other_players,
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
            full_detail: data.full_detail,
            sounds: Sounds { calm, fight, won, lost, lock_on, prompt, rank },
            gates,
            plot: beats,
            step_count: data.steps.len(),
            falls: data.falls,
            par: data.grades.map(Spanned::into_inner),
            attack_tokens: data.attack_tokens.unwrap_or(library.rules.attack_tokens),
            capacity: data.capacity.unwrap_or(u32::MAX),
            corpse_time: ticks(data.corpse_time.unwrap_or(library.rules.corpse_time).0),
        })
    }

    /// Its own fighters, and all that its beats spawn.
    pub fn spawn_groups(&self) -> impl Iterator<Item = &SpawnGroup> {
        self.fighters.iter().chain(self.plot.iter().flat_map(|beat| &beat.spawns))
    }

    /// What messages call one of its beats: "step 3", or "trigger 1".
    pub fn step_label(&self, index: usize) -> String {
        match index.checked_sub(self.step_count) {
            None => format!("step {}", index + 1),
            Some(trigger) => format!("trigger {}", trigger + 1),
        }
    }

    /// Whether a step or a trigger wins it. If none does, it is won by clearing it of foes.
    pub fn has_own_win(&self) -> bool {
        self.plot.iter().any(|beat| beat.end == Some(Ending::Won))
    }

    /// Whether playing it can save a checkpoint.
    pub fn keeps_progress(&self) -> bool {
        let marks = self.next.is_some() || self.plot.iter().any(|own| own.checkpoint.is_some());
        marks && !self.endless && !self.practice
    }

    /// The height under which a fighter has fallen out of the level.
    pub fn kill_plane(&self) -> f32 {
        self.falls.below.unwrap_or(self.terrain.kill_plane)
    }

    /// The number of the step that has this name and is a checkpoint.
    pub fn checkpoint(&self, name: Id<PlotStep>) -> Option<usize> {
        self.plot.iter().position(|beat| beat.name == Some(name) && beat.checkpoint.is_some())
    }
}
