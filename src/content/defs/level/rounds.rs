//! A level's `[rounds]`, which make it a match between teams.

use std::num::NonZeroU8;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Level;
use crate::content::data::values::{NonNegative, Positive};
use crate::math::time::ticks;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Rounds")]
pub struct RoundsData {
    /// The number of rounds. The match ends as soon as a team has won more than half of them.
    best_of: NonZeroU8,
    /// The length of a round, in seconds. Default: no limit.
    time: Option<Positive>,
    /// Who wins a round whose time runs out.
    time_out: TimeOut,
    /// How many further rounds may be played while no team leads. After them the match is drawn.
    tiebreaks: u8,
    /// The seconds for which the players stand still before each round.
    countdown: NonNegative,
    /// The seconds between the end of a round and the reset for the next.
    pause: NonNegative,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TimeOut {
    /// The team whose players have the highest mean fraction of their health.
    Health,
    /// Nobody.
    Draw,
}

impl Default for RoundsData {
    fn default() -> Self {
        Self {
            best_of: NonZeroU8::MIN.saturating_add(2),
            time: None,
            time_out: TimeOut::Health,
            tiebreaks: 1,
            countdown: NonNegative(3.0),
            pause: NonNegative(3.0),
        }
    }
}

/// Times are in ticks.
#[derive(Clone, Copy, Debug)]
pub struct Rounds {
    pub best_of: u32,
    pub time: Option<u32>,
    pub time_out: TimeOut,
    pub tiebreaks: u32,
    pub countdown: u32,
    pub pause: u32,
}

impl Rounds {
    pub(super) fn of(data: &RoundsData) -> Self {
        Self {
            best_of: data.best_of.get().into(),
            time: data.time.map(|seconds| ticks(seconds.0)),
            time_out: data.time_out,
            tiebreaks: data.tiebreaks.into(),
            countdown: ticks(data.countdown.0),
            pause: ticks(data.pause.0),
        }
    }

    /// The wins that end a match at once.
    pub fn wins_needed(&self) -> u32 {
        self.best_of / 2 + 1
    }
}

impl Level {
    /// Why this level cannot be played in rounds, if it cannot.
    pub(super) fn obstacle_to_rounds(&self) -> Option<&'static str> {
        if !self.has_rivals() {
            Some("rounds need two teams; give one of `other_players` a `faction` of its own")
        } else if self.practice || self.endless {
            Some("a match has an end; remove `rounds`, or else `practice` and `endless`")
        } else if self.plot.iter().any(|step| step.checkpoint.is_some()) {
            Some("each round starts the level afresh; remove `rounds`, or else the checkpoints")
        } else {
            None
        }
    }

    /// Whether players can be in factions that are hostile to each other.
    pub fn has_rivals(&self) -> bool {
        self.starts().any(|one| self.starts().any(|other| one.faction.opposes(other.faction)))
    }
}
