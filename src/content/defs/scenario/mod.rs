//! `data/scenarios/NAME.toml`: a gameplay test, with a set-up, scripted input and expected results.

mod event;
mod expectation;
mod input;
mod state;

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;

pub use event::ExpectedEvent;
pub use expectation::{Assertion, Expectation};
pub use input::{Answer, InputAction, ScriptedInput};
pub use state::StateCheck;

use super::level::{LevelCompiler, PlayerStart, SpawnData};
use super::rulebook::WithActions;
use super::weapon::Weapon;
use crate::content::context::LoadContext;
use crate::content::data::{Name, Spanned};
use crate::content::{Character, Id, Level, Problem, Severity, Table};

pub const FOLDER: &str = "data/scenarios/";
/// Ticks for which a scenario keeps running after the last tick that it mentions.
const EXTRA_TICKS: u32 = 180;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Scenario")]
pub struct ScenarioData {
    /// The level that the scenario runs in. Default: the game's `start`.
    level: Option<Name>,
    /// The player's spawn point. If it has only a `character`, the level's position is kept.
    /// Default: the level's.
    player: Option<Spanned<SpawnData>>,
    /// The weapon that the player starts with. Default: the character's first.
    weapon: Option<Name>,
    /// The other fighters. If this is set, the level's plot, gates, storms, locks and `practice`
    /// are ignored. Its rules, counters, areas and things stay. Default: the level's.
    fighters: Option<Vec<Spanned<SpawnData>>>,
    /// Whether the AI controls the other fighters. A fighter that has its own `input` never uses
    /// the AI. Default: true, unless there are `fighters`.
    ai: Option<bool>,
    /// Whether the bot controls the player.
    #[serde(default)]
    bot: bool,
    /// Whether a loss leads to a retry from the last checkpoint. If not, the scenario ends there.
    #[serde(default)]
    retry: bool,
    /// Whether winning the level leads on to its `next`. If not, the scenario ends there. A `go_to`
    /// is always followed.
    #[serde(default)]
    follow_next: bool,
    /// The random seed.
    #[serde(default)]
    seed: u32,
    /// The scenario's length in ticks, unless the fight is won or lost first. Default: 180 after
    /// the last tick that it mentions.
    ticks: Option<NonZeroU32>,
    /// The scripted input. Entries may overlap in time.
    #[serde(default)]
    input: Vec<Spanned<WithActions<input::ScriptedInputData>>>,
    /// The results that must happen for the scenario to pass.
    expect: Spanned<Vec<Spanned<expectation::ExpectationData>>>,
}

pub struct Scenario {
    /// The scenario's own version of the level. [`crate::content::Content::level`] finds it by the
    /// scenario's id.
    pub level: Level,
    pub weapon: Option<Id<Weapon>>,
    pub has_ai: bool,
    pub has_bot: bool,
    pub retries: bool,
    pub seed: u64,
    pub ticks: u32,
    pub inputs: Vec<ScriptedInput>,
    pub expectations: Vec<Expectation>,
}

/// Every scenario, by the name of its file.
#[derive(Default)]
pub struct Scenarios(pub Vec<ScenarioEntry>);

pub struct ScenarioEntry {
    pub name: String,
    /// An id for the scenario's version of the level. No real level has it.
    pub id: Id<Level>,
    /// The scenario, or the problems that stop it from running.
    pub scenario: Result<Scenario, Vec<Problem>>,
}

/// The parts of the loaded game that scenarios refer to.
#[derive(Clone, Copy)]
pub struct ScenarioContext<'a> {
    pub characters: &'a Table<Character>,
    pub levels: &'a Table<Level>,
    pub start: Option<Id<Level>>,
    pub player: Option<Id<Character>>,
}

impl Scenarios {
    pub(in crate::content) fn load(context: &mut LoadContext, game: ScenarioContext) -> Self {
        let is_game_valid = !context.loader.problems.iter().any(Problem::is_error);
        let mut all = Vec::new();
        for name in context.loader.concrete_definition_names("scenarios") {
            let data = context.loader.read_definition::<ScenarioData>("scenarios", &name);
            let Some(data) = data.filter(|_| is_game_valid) else { continue };
            let first = context.loader.problems.len();
            let scenario = context.aside(game.levels, |context| data.compile(context, game));
            // Renaming a move must not stop the game from loading, so a stale scenario only causes
            // warnings.
            let problems = &mut context.loader.problems[first..];
            let scenario =
                scenario.filter(|_| problems.is_empty()).ok_or_else(|| problems.to_vec());
            problems.iter_mut().for_each(|problem| problem.severity = Severity::Warning);
            let id = context.loader.names.intern(&format!("{FOLDER}{name}"));
            all.push(ScenarioEntry { name, id, scenario });
        }
        Self(all)
    }

    pub fn level(&self, id: Id<Level>) -> Option<&Level> {
        let listed = self.0.iter().find(|listed| listed.id == id)?;
        Some(&listed.scenario.as_ref().ok()?.level)
    }
}

impl ScenarioData {
    fn compile(&self, context: &mut LoadContext, game: ScenarioContext) -> Option<Scenario> {
        let base = match &self.level {
            Some(name) => context.loader.resolve_in_folder("levels", "level", name),
            None => game.start,
        };
        let base = game.levels.get(base?)?;
        let characters = game.characters;
        let mut compiler = LevelCompiler::new(context, characters, &base.markers);
        let level = self.override_level(base, &mut compiler)?;
        let player = characters.get(level.player_character.or(game.player)?)?;
        let loader = &mut compiler.context.loader;
        let held = player.movesets().filter_map(|moveset| moveset.weapon);
        let held: Vec<String> = held.map(|id| loader.names.text(id).into()).collect();
        let weapon = self.weapon.as_ref().and_then(|name| loader.resolve("weapon", name, &held));

        let inputs =
            self.input.iter().filter_map(|entry| input::compile(entry, &mut compiler, self.bot));
        let inputs: Vec<ScriptedInput> = inputs.collect();
        let expected = self.expect.get_ref().iter();
        let expectations: Vec<Expectation> =
            expected.flat_map(|entry| expectation::compile(entry, &mut compiler)).collect();
        let loader = &mut compiler.context.loader;
        if self.expect.get_ref().is_empty() {
            loader.error(
                self.expect.span(),
                "a scenario that expects nothing cannot fail; add something",
            );
        }
        let mentioned_ticks = inputs.iter().map(|input| (input.last_tick(), input.span.clone()));
        let mentioned_ticks = mentioned_ticks.chain(
            expectations
                .iter()
                .map(|expectation| (expectation.last_tick(), expectation.span.clone())),
        );
        let last = mentioned_ticks.clone().map(|(tick, _)| tick).max().unwrap_or(0);
        let ticks = self.ticks.map_or(last.saturating_add(EXTRA_TICKS), u32::from);
        for (_, span) in mentioned_ticks.filter(|(tick, _)| *tick > ticks) {
            loader.error(
                span,
                format!("the scenario ends on tick {ticks}, before this; raise `ticks`"),
            );
        }
        Some(Scenario {
            level,
            weapon,
            has_ai: self.ai.unwrap_or(self.fighters.is_none()),
            has_bot: self.bot,
            retries: self.retry,
            seed: self.seed.into(),
            ticks,
            inputs,
            expectations,
        })
    }

    fn override_level(&self, base: &Level, compiler: &mut LevelCompiler) -> Option<Level> {
        let mut level = Level { next: base.next.filter(|_| self.follow_next), ..base.clone() };
        if let Some(fighters) = &self.fighters {
            level.fighters = compiler.initial_fighters(fighters.iter().cloned());
            level.remove_plot();
            (level.storms, level.locked) = Default::default();
            level.movers.retain(|mover| {
                matches!(mover.body, crate::content::level::MoverBody::Piece { .. })
            });
            (level.practice, level.endless) = (false, false);
        }
        if let Some(spanned) = &self.player {
            let PlayerStart { character, spawn } = compiler.player_start(spanned)?;
            level.player_character = character.or(level.player_character);
            if spanned.get_ref().is_placed() {
                level.player = spawn;
            }
        }
        compiler.check_ground(&level.pieces, &level.movers);
        Some(level)
    }
}
