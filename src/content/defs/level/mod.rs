//! `data/levels/NAME.toml`: a level's geometry, lighting, fighters and plot.

mod compiler;
mod condition;
mod cutscene;
mod decor;
pub mod environment;
mod ground;
mod layout;
mod model_collider;
mod movers;
mod patrol;
mod pickup;
mod rounds;
mod spawn;
mod step;
mod terrain;

use std::sync::Arc;

use glam::Affine3A;
use schemars::JsonSchema;
use serde::Deserialize;

pub use super::faction::Faction;
pub use super::weapon::Ability;
pub(in crate::content) use compiler::LevelCompiler;
pub use condition::{PlayerAction, PlotCondition, ReachArea};
pub use cutscene::Cutscene;
pub use layout::{Blocks, GameBudget, Light, Markers, Piece, PlacedLadder};
pub use movers::{GateLook, GateLookData, Mover, MoverBody};
pub use patrol::Patrol;
pub use pickup::{Pickup, PickupData};
pub use rounds::{Rounds, TimeOut};
pub(super) use spawn::SpawnData;
pub use spawn::{PlayerStart, Spawn, SpawnGroup};
pub use step::{LevelEnding, PlotStep};
pub use terrain::Terrain;

use super::game::party::{PartyData, PartyRules};
use super::game::style::GradeThresholds;
use crate::content::context::{FeedbackData, LoadContext};
use crate::content::data::values::{NamedTable, NonNegative, OneOrMany};
use crate::content::data::{Name, Spanned};
use crate::content::fx::{Ambience, AmbienceData, Script};
use crate::content::interface::HudPartList;
use crate::content::rulebook::HudPart;
use crate::content::rulebook::{
    Action, Area, AreaData, ChoiceData, Counter, CounterTable, NameKind, RuleList, RuleSet, Scope,
    Thing, ThingData, WithActions,
};
use crate::content::{
    CameraRig, Cameras, Character, Cue, Environment, EnvironmentData, Feedback, Id, Loader, Table,
};
use crate::math::FloatOps;
use crate::math::time::ticks;
use decor::Storm;
use layout::{Layout, LayoutBuilder};
use spawn::PrefabStart;

/// The distance from the level's lowest point down to the default kill plane, in metres.
const KILL_PLANE_DEPTH: f32 = 20.0;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Level")]
pub struct LevelData {
    /// A glTF file under `assets/` that holds the level's geometry, or the part that `pieces` do
    /// not.
    model: Option<Name>,
    /// The models, boxes, ramps, stairs and prefabs that are placed in the level. They are added to
    /// those of a file that this one extends.
    #[serde(default)]
    pieces: Vec<Spanned<layout::PieceData>>,
    /// Point and spot lights. They are added to those of a file that this one extends.
    #[serde(default)]
    lights: Vec<Spanned<layout::LightData>>,
    /// Ladders, for characters that have `modes.ladder`. They are added to those of a file that this
    /// one extends.
    #[serde(default)]
    ladders: Vec<Spanned<layout::LadderData>>,
    /// Named places, which any `marker` can refer to. Each node of `model` is a marker too.
    #[serde(default)]
    markers: NamedTable<layout::MarkerData>,
    /// Lighting, sky, fog and colour grading. These keys override the time of day and the sun in
    /// the model.
    #[serde(default)]
    look: EnvironmentData,
    /// The player's spawn point. Its `character`, if given, replaces the game's. Only a prefab
    /// can do without one.
    player: Option<Spanned<spawn::SpawnData>>,
    /// The spawn points of the second player, the third, and so on. A different `faction` makes one
    /// a rival. Players with no spawn point stand beside the first.
    #[serde(default)]
    other_players: Vec<Spanned<spawn::SpawnData>>,
    /// The characters that players can choose from in this level. Default: the `character` of
    /// `player` if it has one, or else the game's `playable`.
    #[serde(default)]
    playable: Vec<Name>,
    /// Changes keys of the game's `party` for this level.
    #[serde(default)]
    party: PartyData,
    /// Makes the level a match between the players' factions.
    rounds: Option<Spanned<rounds::RoundsData>>,
    /// The other fighters that are present at the start. Each needs a `character`.
    #[serde(default)]
    fighters: Vec<Spanned<spawn::SpawnData>>,
    /// Effects that are placed in the level.
    #[serde(default)]
    effects: Vec<decor::EffectData>,
    /// Decorative models, which have no collision.
    #[serde(default)]
    decor: Vec<decor::DecorData>,
    /// Spawners that each keep a fixed number of projectiles in flight.
    #[serde(default)]
    storms: Vec<decor::StormData>,
    /// The time of day, the wind and the ground surface.
    #[serde(default)]
    ambience: AmbienceData,
    /// Training mode: nobody dies or wins, and the screen shows all damage, inputs and moves.
    #[serde(default)]
    practice: bool,
    /// Endless mode: the level is played for a high score, and the HUD shows the wave.
    #[serde(default)]
    endless: bool,
    /// Disables animation LOD: every fighter in a crowd is posed on every frame, even when far away
    /// or off screen.
    #[serde(default)]
    full_detail: bool,
    /// The level's music and other sound cues.
    #[serde(default)]
    sounds: LevelSounds<Name>,
    /// The sound and effect that play for each fighter that the plot spawns.
    #[serde(default)]
    arrival: FeedbackData,
    /// The level's gates, by name.
    #[serde(default)]
    gates: NamedTable<movers::GateData>,
    /// The level's lifts, doors, bridges and traps, by name.
    #[serde(default)]
    movers: NamedTable<Spanned<movers::MoverData>>,
    /// The plot's steps, which run in order. Each waits for its `when`, performs its actions, and
    /// then the next step starts waiting.
    #[serde(default)]
    steps: Vec<Spanned<WithActions<step::PlotStepData>>>,
    /// Triggers are like steps, but they all wait at the same time.
    #[serde(default)]
    triggers: Vec<Spanned<WithActions<step::PlotStepData>>>,
    /// Rules that hold in this level, for every fighter. They are added to the game's.
    #[serde(default)]
    rules: RuleList,
    /// Counters that everybody in the level shares, by name. A plain number is the start value.
    #[serde(default)]
    counters: CounterTable,
    /// The name of the camera that is used outside any area that has its own. Default: `default`.
    camera: Option<Name>,
    /// The level's own cameras, by name. They are added to the game's.
    #[serde(default)]
    cameras: NamedTable<CameraRig>,
    /// Whether several people at one machine each have a view of their own, or share one camera.
    /// Default: the game's `split_screen`.
    split_screen: Option<bool>,
    /// Areas that rules can ask about, or that have a camera, by name.
    #[serde(default)]
    areas: NamedTable<AreaData>,
    /// Things that a player can use, such as levers, chests and shrines, by name.
    #[serde(default)]
    things: NamedTable<ThingData>,
    /// Dialogue, cards and shops that `offer` can show, by name.
    #[serde(default)]
    choices: NamedTable<ChoiceData>,
    /// Parts that are added to the HUD in this level, or that change those that it has.
    #[serde(default)]
    hud: HudPartList,
    /// Weapons and skills that the player starts without, unless an earlier level unlocked them.
    locked: Option<Spanned<OneOrMany<String>>>,
    /// What happens to fighters who fall out of the level.
    #[serde(default)]
    falls: Falls,
    /// The level that loads when this one is won.
    next: Option<Name>,
    /// The thresholds that a run is graded by, if this is its last level.
    grades: Option<Spanned<GradeThresholds>>,
    /// The number of enemies that can attack one target at the same time. Default: the game's.
    attack_tokens: Option<u32>,
    /// Seconds before a dead enemy is removed. Default: the game's.
    corpse_time: Option<NonNegative>,
    /// The maximum number of fighters in this level. Beyond it, fighters that a step spawns wait
    /// silently for room. The game's `most_fighters` also applies.
    capacity: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Falls")]
pub struct Falls {
    /// The height of the kill plane, in metres. A fighter who falls below it dies. Default: 20 m
    /// below the level.
    below: Option<f32>,
    /// If set, the player takes this much damage instead of dying, and is returned to safe ground.
    pub damage: Option<NonNegative>,
}

/// The music and sound cues of a level.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Level sounds")]
pub struct LevelSounds<S> {
    /// The music between fights.
    pub calm: Option<S>,
    /// The music during a fight.
    pub fight: Option<S>,
    /// The cue for winning.
    pub won: Option<S>,
    /// The cue for losing.
    pub lost: Option<S>,
    /// The cue for locking on.
    pub lock_on: Option<S>,
    /// The cue for a new prompt.
    pub prompt: Option<S>,
    /// The cue for reaching a higher style rank.
    pub rank: Option<S>,
}

impl<S> Default for LevelSounds<S> {
    fn default() -> Self {
        let [calm, fight, won, lost, lock_on, prompt, rank] = Default::default();
        Self { calm, fight, won, lost, lock_on, prompt, rank }
    }
}

#[derive(Clone)]
pub struct Level {
    /// What rules know it by. A scenario's version of a level has another id, but the same name.
    pub name: Id<Level>,
    /// Everything that is placed: the `model` if there is one, then the `pieces` with their grids
    /// and prefabs expanded, and then the `decor`.
    pub pieces: Arc<[Piece]>,
    /// The `lights` of the level and its prefabs. The pieces' models may hold more.
    pub lights: Arc<[Light]>,
    pub ladders: Arc<[PlacedLadder]>,
    pub markers: Arc<Markers>,
    /// A hash that changes whenever a solid piece does.
    pub collision_id: u64,
    pub terrain: Arc<Terrain>,
    pub look: Environment,
    pub player: Spawn,
    /// The player's character in this level, if it replaces the game's.
    pub player_character: Option<Id<Character>>,
    pub other_players: Vec<PlayerStart>,
    /// Its own list. See [`Content::playable`](crate::content::Content::playable).
    pub(in crate::content) playable: Vec<Id<Character>>,
    pub party: PartyRules,
    pub rounds: Option<Rounds>,
    pub fighters: Vec<SpawnGroup>,
    pub effects: Vec<(Id<Script>, Affine3A)>,
    pub storms: Vec<Storm>,
    pub ambience: Ambience,
    /// Nobody dies, and the screen shows damage, inputs and moves.
    pub practice: bool,
    /// The level is played for a score, and defeating every enemy does not win it.
    pub endless: bool,
    /// No fighter is culled before posing, and no pose is reused.
    pub full_detail: bool,
    pub sounds: LevelSounds<Id<Cue>>,
    /// Plays at the feet of each fighter that the plot spawns.
    pub arrival: Feedback,
    /// The gates, and then the other movers.
    pub movers: Vec<Mover>,
    /// The steps, and then the triggers.
    pub plot: Vec<PlotStep>,
    pub step_count: usize,
    pub rules: RuleSet,
    pub counters: Vec<Counter>,
    pub cameras: Cameras,
    pub areas: Vec<Area>,
    pub things: Vec<Thing>,
    /// Every part of the HUD, in the order in which they are stacked.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub hud: Arc<[HudPart]>,
    /// An action in its own file wins it, or leaves it.
    pub(in crate::content) is_won_by_rule: bool,
    /// An action somewhere in the game saves a checkpoint, or goes to another level.
    pub(in crate::content) is_saved_by_rule: bool,
    pub locked: Vec<Id<Ability>>,
    pub falls: Falls,
    pub next: Option<Id<Level>>,
    pub grade_thresholds: Option<GradeThresholds>,
    pub attack_tokens: u32,
    /// Ticks.
    pub corpse_time: u32,
    pub capacity: u32,
}

impl Level {
    pub(in crate::content) fn load(
        context: &mut LoadContext,
        name: &str,
        characters: &Table<Character>,
        cameras: &Cameras,
        party: &PartyRules,
        budget: &mut GameBudget,
    ) -> Option<Self> {
        context.rulebook.mention.level = Some(context.loader.names.intern(name));
        let level = Self::compile(context, name, characters, cameras, party, budget);
        context.rulebook.mention.level = None;
        level
    }

    fn compile(
        context: &mut LoadContext,
        name: &str,
        characters: &Table<Character>,
        cameras: &Cameras,
        party: &PartyRules,
        budget: &mut GameBudget,
    ) -> Option<Self> {
        let data: LevelData = context.loader.read_definition("levels", name)?;
        let cameras =
            cameras.of_level(context, &data.cameras, data.camera.as_ref(), data.split_screen);
        let layout = LayoutBuilder::new(context, budget, name).build(&data);
        let Some(player) = &data.player else {
            let fix = "add it, or start the file's name with `_` if it is only a prefab";
            report_missing(&mut context.loader, name, "player", fix);
            return None;
        };
        let collision_id = layout.as_ref()?.collision_id();
        let Layout { model, pieces, lights, ladders, effects, fighters, markers, .. } = layout?;
        let terrain = terrain(&mut context.loader, name, &pieces, collision_id)?;

        let mut compiler = LevelCompiler::new(context, characters, &markers);
        let in_prefabs = fighters.iter().map(PrefabStart::in_level);
        let fighters = compiler.initial_fighters(data.fighters.into_iter().chain(in_prefabs));
        let storms = compiler.storms(&data.storms);
        let movers = compiler.movers(&data.gates, &data.movers);
        let mover_names: Vec<&str> = data.gates.names().chain(data.movers.names()).collect();
        let (plot, counting_rules) = compiler.plot(&data.steps, &data.triggers, &mover_names);
        let (things, areas) = (compiler.things(&data.things), compiler.areas(&data.areas));
        let player = compiler.player_start(player);
        let other_players = data
            .other_players
            .iter()
            .filter_map(|start| compiler.other_player_start(start, player))
            .collect();
        let playable = data.playable.iter().filter_map(|name| compiler.character(name)).collect();
        compiler.check_ground(&pieces, &movers);
        // The plot refers to movers by index.
        if movers.len() < mover_names.len() {
            return None;
        }

        if let Some(grades) = data.grades.as_ref().filter(|_| data.next.is_some()) {
            let message = "a run is graded where it ends; move this to the last level";
            context.loader.error(grades.span(), message);
        }
        let LevelSounds { calm, fight, won, lost, lock_on, prompt, rank } = &data.sounds;
        let [calm, fight, won, lost, lock_on, prompt, rank] =
            [calm, fight, won, lost, lock_on, prompt, rank]
                .map(|name| context.sound(name.as_ref()?));
        let ambience = Ambience::load(data.ambience, context);
        let mut rules = context.rule_set(&data.rules, Scope::Level);
        rules.extend(counting_rules);
        let choices = context.add_choices(&data.choices);
        let options = choices
            .iter()
            .filter_map(|&id| context.rulebook.choices.get(id))
            .flat_map(|choice| &choice.options);
        let mut blocks = (rules.rules.iter().map(|rule| &rule.block))
            .chain(things.iter().map(|thing| &thing.block))
            .chain(plot.iter().map(|step| &step.block))
            .chain(options.map(|option| &option.block));
        let is_won_by_rule = blocks.any(|block| block.has(&Action::wins));
        drop(blocks);
        context.add_hud(data.hud);
        let level = Self {
            name: context.loader.names.intern(name),
            is_won_by_rule,
            is_saved_by_rule: false,
            rules,
            counters: data.counters.of_level(context),
            cameras,
            areas,
            things,
            hud: Arc::default(),
            arrival: data.arrival.resolve(context),
            locked: context.refer_to_all(NameKind::Ability, &data.locked),
            next: data
                .next
                .and_then(|next| context.loader.resolve_in_folder("levels", "level", &next)),
            player_character: player?.character,
            player: player?.spawn,
            other_players,
            playable,
            party: party.with(context, &data.party),
            rounds: data.rounds.as_ref().map(|rounds| Rounds::of(rounds.get_ref())),
            look: data.look.resolve(ambience.hour, model.as_deref()),
            pieces: pieces.into(),
            lights: lights.into(),
            ladders: ladders.into(),
            markers,
            collision_id,
            terrain,
            fighters,
            effects,
            ambience,
            storms,
            practice: data.practice,
            endless: data.endless,
            full_detail: data.full_detail,
            sounds: LevelSounds { calm, fight, won, lost, lock_on, prompt, rank },
            movers,
            plot,
            step_count: data.steps.len(),
            falls: data.falls,
            grade_thresholds: data.grades.map(Spanned::into_inner),
            attack_tokens: data.attack_tokens.unwrap_or(context.rules.attack_tokens),
            capacity: data.capacity.unwrap_or(u32::MAX),
            corpse_time: ticks(data.corpse_time.unwrap_or(context.rules.corpse_time).0),
        };
        if let Some((rounds, message)) = data.rounds.zip(level.obstacle_to_rounds()) {
            context.loader.error(rounds.span(), message);
        }
        Some(level)
    }

    /// Removes its steps and triggers, for a scenario that brings its own fighters.
    pub(in crate::content) fn remove_plot(&mut self) {
        self.rounds = None;
        if self.plot.iter().any(|step| step.block.has(&Action::wins)) {
            let rules = self.rules.rules.iter().map(|rule| &rule.block);
            let mut blocks = rules.chain(self.things.iter().map(|thing| &thing.block));
            self.is_won_by_rule = blocks.any(|block| block.has(&Action::wins));
        }
        (self.plot, self.step_count) = Default::default();
        let kept = self
            .rules
            .rules
            .iter()
            .filter(|rule| !rule.block.has(&|action| matches!(action, Action::CountFor(_))));
        self.rules.rules = kept.cloned().collect();
    }

    /// The initial fighters, and every group that the plot spawns.
    pub fn spawn_groups(&self) -> impl Iterator<Item = &SpawnGroup> {
        self.fighters.iter().chain(self.plot.iter().flat_map(|step| &step.spawns))
    }

    /// One of [`Self::spawn_groups`].
    #[inline]
    pub fn spawn_group(&self, index: u32) -> Option<&SpawnGroup> {
        let mut index = index as usize;
        let mut lists = [&self.fighters].into_iter().chain(self.plot.iter().map(|it| &it.spawns));
        lists.find_map(|groups| {
            let found = groups.get(index);
            index = index.saturating_sub(groups.len());
            found
        })
    }

    /// The players' starts, by slot.
    pub fn starts(&self) -> impl Iterator<Item = Spawn> + Clone {
        [self.player].into_iter().chain(self.other_players.iter().map(|start| start.spawn))
    }

    /// The factions that players can be in, in the order of their first starts.
    pub fn teams(&self) -> impl Iterator<Item = Faction> {
        let factions = self.starts().map(|start| start.faction);
        let is_first = move |&(index, faction): &(usize, Faction)| {
            self.starts().take(index).all(|earlier| earlier.faction != faction)
        };
        factions.enumerate().filter(is_first).map(|(_, faction)| faction)
    }

    /// The label of a plot entry in messages, such as "step 3" or "trigger 1".
    pub fn step_label(&self, index: usize) -> String {
        match index.checked_sub(self.step_count) {
            None => format!("step {}", index + 1),
            Some(trigger) => format!("trigger {}", trigger + 1),
        }
    }

    /// Whether an action wins the level. If none does, defeating every enemy wins it.
    pub fn has_scripted_win(&self) -> bool {
        self.is_won_by_rule
    }

    /// Whether playing it can save a checkpoint.
    pub fn can_save_checkpoint(&self) -> bool {
        let has_save_point = self.next.is_some()
            || self.is_saved_by_rule
            || self.plot.iter().any(|step| step.checkpoint.is_some());
        has_save_point && !self.endless && !self.practice && self.rounds.is_none()
    }

    /// The height below which a fighter has fallen out of the level.
    pub fn kill_plane(&self) -> f32 {
        let lowest = self.movers.iter().map(|mover| mover.swept_bounds.min.y);
        self.falls
            .below
            .unwrap_or_else(|| lowest.fold(self.terrain.lowest, f32::at_most) - KILL_PLANE_DEPTH)
    }

    /// The index of the checkpoint step with this name.
    pub fn checkpoint(&self, name: Id<PlotStep>) -> Option<usize> {
        self.plot.iter().position(|step| step.name == Some(name) && step.checkpoint.is_some())
    }
}

/// Builds a level's collision geometry, unless an earlier load built the same.
fn terrain(loader: &mut Loader, level: &str, pieces: &[Piece], id: u64) -> Option<Arc<Terrain>> {
    let document = loader.sources.outline.document(&format!("levels/{level}"))?;
    let span = document.locate(&["model", "pieces"]);
    if !pieces.iter().any(|piece| piece.roles.is_solid()) {
        loader.error(span, "the level has nothing to stand on; add a `model`, or solid `pieces`");
        return None;
    }
    Terrain::load(loader, id, pieces)
}

/// Reports that a level lacks `key`, unless it has one whose value was refused.
fn report_missing(loader: &mut Loader, level: &str, key: &str, fix: &str) {
    let document = loader.sources.outline.document(&format!("levels/{level}"));
    if let Some(document) = document.filter(|document| document.select(key).is_empty()) {
        loader.error(document.span(), format!("the key `{key}` is missing; {fix}"));
    }
}
