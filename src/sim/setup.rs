//! What a fight starts from: by id while the game runs, and by name in saves and replays.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::multiplayer::roster::Roster;
use super::world::state_hash::unless_default;
use super::{SavedWorld, Score, Sim};
use crate::content::level::PlotStep;
use crate::content::{Character, Content, Difficulty, Id, Level, unknown_name};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub level: Id<Level>,
    /// Overrides the level's or the game's choice of character for every player. The state hash
    /// covers it through the fighters themselves.
    #[serde(skip)]
    pub player: Option<Id<Character>>,
    /// The number of player slots, filled or empty. It grows when a player joins a later one.
    pub player_count: usize,
    #[serde(serialize_with = "unless_default")]
    pub roster: Roster,
    pub seed: u64,
    /// Overrides the game's default difficulty. The state hash covers it through its effects.
    #[serde(skip)]
    pub difficulty: Option<Id<Difficulty>>,
    /// The name of one of the level's steps.
    pub checkpoint: Option<Id<PlotStep>>,
    /// The world at the checkpoint or, without a checkpoint, what was earned in earlier levels. The
    /// state hash covers it through everything that was restored from it.
    #[serde(skip)]
    pub world: Arc<SavedWorld>,
    /// The score carried over from earlier in the run.
    pub score: Score,
}

/// A place in a run, which means the same after the game's files have changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavePoint {
    pub level: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<String>,
    /// In format 1, in place of `world`: the numbers, from 0, of the triggers that had run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggered: Vec<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<String>,
    #[serde(default)]
    pub score: Score,
    #[serde(default, skip_serializing_if = "SavedWorld::is_empty")]
    pub world: SavedWorld,
}

impl Setup {
    /// Starts at the beginning of the level, with the game's defaults.
    pub fn of(level: Id<Level>) -> Self {
        let score = Score::default();
        Self {
            level,
            player: None,
            player_count: 1,
            roster: Roster::default(),
            seed: 0,
            difficulty: None,
            checkpoint: None,
            world: Arc::default(),
            score,
        }
    }

    /// Whether it starts at a checkpoint, which is a step's or was saved by an action.
    pub fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some() || self.world.has_place()
    }

    /// The time on the rules' clock as the fight starts.
    pub(super) fn starting_clock(&self) -> u32 {
        self.world.clock.filter(|_| self.has_checkpoint()).unwrap_or(0).min(u32::MAX / 2)
    }

    /// The character that a player slot has.
    pub fn character_of(&self, slot: usize, content: &Content) -> Id<Character> {
        let level = content.level(self.level);
        let chosen =
            self.seat(slot).character.filter(|id| content.playable(self.level).contains(id));
        let chosen = chosen.or(self.player).filter(|&id| content.characters.get(id).is_some());
        let of_start =
            slot.checked_sub(1).and_then(|index| level.other_players.get(index)?.character);
        chosen.or(of_start).or(level.player_character).unwrap_or(content.player)
    }

    pub fn difficulty_in<'a>(&self, content: &'a Content) -> &'a Difficulty {
        static PLAIN: Difficulty = Difficulty::DEFAULT;
        let mut choices = self.difficulty.into_iter().chain(content.difficulty);
        choices.find_map(|id| content.difficulties.get(id)).unwrap_or(&PLAIN)
    }

    pub fn save_point(&self, content: &Content) -> SavePoint {
        SavePoint {
            level: content.name(self.level).into(),
            checkpoint: self.checkpoint.map(|id| content.name(id).into()),
            triggered: Vec::new(),
            world: SavedWorld::clone(&self.world),
            difficulty: self.difficulty.or(content.difficulty).map(|id| content.name(id).into()),
            score: self.score,
        }
    }
}

impl SavePoint {
    pub fn setup(&self, content: &Content) -> Result<Setup, String> {
        let level = content.find("level", &content.levels, &self.level)?;
        let plot_steps =
            content.level(level).plot.iter().filter(|plot_step| plot_step.checkpoint.is_some());
        let known = plot_steps.filter_map(|plot_step| plot_step.name);
        let checkpoint = self.checkpoint.as_ref().map(|name| {
            let found = known.clone().find(|&id| content.name(id) == name);
            found.ok_or_else(|| unknown_name("checkpoint", name, known.map(|id| content.name(id))))
        });
        let difficulty = self.difficulty.as_ref();
        let difficulty =
            difficulty.map(|name| content.find("difficulty", &content.difficulties, name));
        let (checkpoint, mut world) = (checkpoint.transpose()?, self.world.clone());
        if let Some(step) = checkpoint.and_then(|name| content.level(level).checkpoint(name)) {
            world.add_numbered_triggers(content, content.level(level), step, &self.triggered);
        }
        Ok(Setup {
            checkpoint,
            world: Arc::new(world),
            difficulty: difficulty.transpose()?,
            score: self.score,
            ..Setup::of(level)
        })
    }
}

impl Sim {
    /// Where a retry would start: at the last checkpoint, or else at the start of this level. Time,
    /// damage taken and deaths since then still count, but points do not.
    pub fn retry_setup(&self) -> Setup {
        let (mut setup, profile) = (self.setup().clone(), self.profile());
        if profile != setup.world.profile {
            Arc::make_mut(&mut setup.world).profile = profile;
        }
        if !setup.has_checkpoint() && setup.score == Score::default() {
            return setup;
        }
        let Score { ticks, damage, deaths, best_combo, .. } = self.score();
        let deaths = deaths
            .saturating_add((self.outcome_for(self.first_player()) == super::Outcome::Lost).into());
        Setup { score: Score { ticks, damage, deaths, best_combo, ..setup.score }, ..setup }
    }

    pub fn save_point(&self) -> SavePoint {
        self.retry_setup().save_point(&self.content)
    }
}
