//! `data/scenarios/NAME.toml`: who stands where, what is pressed when, and what must come of it.

mod expectation;
mod input;

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;

pub use expectation::{Claim, Expectation, Sought};
pub use input::{Act, Cue};

use super::character::Weapon;
use super::level::{Site, SpawnData};
use crate::content::context::Library;
use crate::content::data::{Name, Spanned};
use crate::content::{Character, Id, Level, Problem, Severity, Table};

pub const FOLDER: &str = "data/scenarios/";
/// Ticks for which a scenario runs on after the last that it names.
const AFTERMATH: u32 = 180;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Scenario")]
pub struct ScenarioData {
    /// Where it takes place. Default: the game's `start`.
    level: Option<Name>,
    /// The player's start. With only a `character`, the place stays the level's. Default: the
    /// level's.
    player: Option<Spanned<SpawnData>>,
    /// What the player holds. Default: the character's first.
    weapon: Option<Name>,
    /// Who else is there. With it, the level lends only its ground: its plot, gates, storms, locks
    /// and `practice` are left out. Default: the level's.
    fighters: Option<Vec<Spanned<SpawnData>>>,
    /// Whether the others fight by themselves. One with `input` of its own never does.
    /// Default: true, unless there are `fighters`.
    ai: Option<bool>,
    /// Whether the bot plays the player.
    #[serde(default)]
    bot: bool,
    /// Starts the random numbers.
    #[serde(default)]
    seed: u32,
    /// How long it runs, unless the fight is won or lost first. Default: 180 past the last that is
    /// named.
    ticks: Option<NonZeroU32>,
    /// What is pressed, and when. Lines may overlap.
    #[serde(default)]
    input: Vec<Spanned<input::CueData>>,
    /// What must come of it.
    expect: Spanned<Vec<Spanned<expectation::ExpectationData>>>,
}

pub struct Scenario {
    /// Its own version of the level, which [`crate::content::Content::level`] finds by the scenario's id.
    pub level: Level,
    pub weapon: Option<Id<Weapon>>,
    pub has_ai: bool,
    pub has_bot: bool,
    pub seed: u64,
    pub ticks: u32,
    pub cues: Vec<Cue>,
    pub expectations: Vec<Expectation>,
}

/// Every scenario, by the name of its file.
#[derive(Default)]
pub struct Scenarios(pub Vec<Listed>);

pub struct Listed {
    pub name: String,
    /// No level has this id.
    pub id: Id<Level>,
    /// Or why it cannot be run.
    pub scenario: Result<Scenario, Vec<Problem>>,
}

/// The loaded game that scenarios are set in.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub characters: &'a Table<Character>,
    pub levels: &'a Table<Level>,
    pub start: Option<Id<Level>>,
    pub player: Option<Id<Character>>,
}

impl Scenarios {
    pub(in crate::content) fn load(library: &mut Library, setting: Setting) -> Self {
        let is_game_sound = !library.loader.problems.iter().any(Problem::is_error);
        let mut all = Vec::new();
        for name in library.loader.whole_things_in("scenarios") {
            let data = library.loader.thing::<ScenarioData>("scenarios", &name);
            let Some(data) = data.filter(|_| is_game_sound) else { continue };
            let first = library.loader.problems.len();
            let scenario = data.compile(library, setting);
            // Renaming a move must not stop the game from playing, so a stale scenario only warns.
            let own = &mut library.loader.problems[first..];
            let scenario = scenario.filter(|_| own.is_empty()).ok_or_else(|| own.to_vec());
            own.iter_mut().for_each(|problem| problem.severity = Severity::Warning);
            let id = library.loader.names.intern(&format!("{FOLDER}{name}"));
            all.push(Listed { name, id, scenario });
        }
        Self(all)
    }

    pub fn level(&self, id: Id<Level>) -> Option<&Level> {
        let listed = self.0.iter().find(|listed| listed.id == id)?;
        Some(&listed.scenario.as_ref().ok()?.level)
    }
}

impl ScenarioData {
    fn compile(&self, library: &mut Library, setting: Setting) -> Option<Scenario> {
        let base = match &self.level {
            Some(name) => library.loader.refer_in("levels", "level", name),
            None => setting.start,
        };
        let base = setting.levels.get(base?)?;
        let characters = setting.characters;
        let mut site = Site { library, characters, model: &base.model, terrain: &base.terrain };
        let level = self.staged(base, &mut site)?;
        let player = characters.get(level.player_character.or(setting.player)?)?;
        let loader = &mut site.library.loader;
        let held = player.movesets().filter_map(|moveset| moveset.weapon);
        let held: Vec<String> = held.map(|id| loader.names.text(id).into()).collect();
        let weapon = self.weapon.as_ref().and_then(|name| loader.refer("weapon", name, &held));

        let cues = self.input.iter().filter_map(|cue| input::compile(cue, &mut site, self.bot));
        let cues: Vec<Cue> = cues.collect();
        let expected = self.expect.get_ref().iter();
        let expectations: Vec<Expectation> =
            expected.filter_map(|own| expectation::compile(own, &mut site)).collect();
        let loader = &mut site.library.loader;
        if self.expect.get_ref().is_empty() {
            loader.error(
                self.expect.span(),
                "a scenario that expects nothing cannot fail; add something",
            );
        }
        let named = cues.iter().map(|cue| (cue.last_tick(), cue.span.clone()));
        let named = named.chain(expectations.iter().map(|own| (own.last_tick(), own.span.clone())));
        let last = named.clone().map(|(tick, _)| tick).max().unwrap_or(0);
        let ticks = self.ticks.map_or(last + AFTERMATH, u32::from);
        for (_, span) in named.filter(|(tick, _)| *tick > ticks) {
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
            seed: self.seed.into(),
            ticks,
            cues,
            expectations,
        })
    }

    fn staged(&self, base: &Level, site: &mut Site) -> Option<Level> {
        let mut level = Level { next: None, ..base.clone() };
        if let Some(fighters) = &self.fighters {
            level.fighters = site.crowd(fighters);
            (level.plot, level.storms, level.gates, level.locked) = Default::default();
            (level.step_count, level.practice, level.endless) = (0, false, false);
        }
        if let Some(written) = &self.player {
            let (character, spawn) = site.player(written)?;
            level.player_character = character.or(level.player_character);
            if written.get_ref().is_placed() {
                level.player = spawn;
            }
        }
        Some(level)
    }
}

/// A move of any character.
fn any_move(site: &mut Site, name: &Name) -> Option<Id<super::moves::Move>> {
    let characters = site.characters;
    site.move_of(characters.iter().map(|(id, _)| id), name)
}
