//! How far a level has got. It holds indices into the level's lists, and never their contents.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::movers::MoverState;
use crate::content::level::{Faction, LevelEnding, Pickup};
use crate::content::rulebook::Notice;
use crate::content::{Character, Cue, Id, Level};
use crate::sim::FighterId;
use crate::sim::Sim;
use crate::sim::multiplayer::rounds::MatchState;
use crate::sim::world::state_hash::unless_none;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    pub steps_run: usize,
    /// The player who set off the latest step.
    pub last_step_by: Option<FighterId>,
    /// One for each step and trigger of the level's plot.
    pub waits: Vec<WaitState>,
    /// One for each of the level's movers.
    pub movers: Vec<MoverState>,
    pub pickups: Vec<PlacedPickup>,
    pickups_placed: u32,
    /// Those that the run or the profile keeps, and that lie in other levels.
    pub pickups_elsewhere: Vec<(Id<Level>, PlacedPickup)>,
    /// Each kind of pickup that a player has taken since the plot last placed one, or spawned a
    /// carrier of one.
    pub taken: Vec<Id<Pickup>>,
    /// The characters of the corpses that have been cleared away.
    pub despawned: Vec<Id<Character>>,
    /// For each dead fighter that has yet to be replaced, the index of its spawn group.
    pub vacancies: VecDeque<u32>,
    /// Fighters that the plot has spawned, and for which there is no room yet.
    pub arrivals: VecDeque<Arrivals>,
    /// The latest of each kind, with the tick on which it was shown.
    pub notices: Vec<(Notice, u32)>,
    pub cutscene: Option<Activation>,
    /// The music that an action has chosen. `Some(None)` is the level's own again.
    pub music: Option<Option<Id<Cue>>>,
    /// The ending that a step has set, and the faction of the player who triggered that step.
    pub ending: Option<(LevelEnding, Faction)>,
    /// The ticks on which the players arrived from the previous level, and began to leave for the
    /// next.
    pub arrived: Option<u32>,
    pub leaving: Option<u32>,
    /// Only in a level that has `rounds`.
    #[serde(serialize_with = "unless_none")]
    pub match_state: Option<MatchState>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct WaitState {
    /// The ticks and the player actions counted since it began to wait, or last ran.
    pub waited: u32,
    pub actions: u32,
    pub runs: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PlacedPickup {
    pub serial: u32,
    pub kind: Id<Pickup>,
    pub position: Vec3,
    /// Its actions read this as `event.amount`.
    pub amount: f32,
    /// Ticks.
    pub age: u32,
    /// The serial of the player who has put it down, and cannot take it before stepping away.
    pub dropped_by: Option<u32>,
}

/// A number of fighters from one of the level's spawn groups.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Arrivals {
    pub group: u32,
    pub count: u32,
}

/// The index of the step or trigger that started something, and the tick on which it did.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Activation {
    pub plot_step: usize,
    pub tick: u32,
}

impl Progress {
    /// Resizes its lists to match the level's.
    pub fn fit(&mut self, level: &Level) {
        self.match_state = level.rounds.map(|_| self.match_state.take().unwrap_or_default());
        self.waits.resize(level.plot.len(), WaitState::default());
        self.movers.truncate(level.movers.len());
        self.movers.iter_mut().zip(&level.movers).for_each(|(state, mover)| state.fit(mover));
        let new = level.movers[self.movers.len()..].iter();
        self.movers.extend(new.map(|mover| MoverState::at_rest(mover, !mover.starts_open)));
    }

    pub fn place_pickup(&mut self, kind: Id<Pickup>, position: Vec3, amount: f32, age: u32) {
        self.pickups.push(PlacedPickup {
            dropped_by: None,
            serial: self.pickups_placed,
            kind,
            position,
            amount,
            age,
        });
        self.pickups_placed += 1;
    }

    /// Removes every pickup of some kinds, in this level and in the others.
    pub fn remove_pickups(&mut self, is_removed: impl Fn(Id<Pickup>) -> bool) {
        self.pickups.retain(|placed| !is_removed(placed.kind));
        self.pickups_elsewhere.retain(|(_, placed)| !is_removed(placed.kind));
    }

    /// One that was taken earlier no longer satisfies `when.taken`.
    pub fn require_another(&mut self, kind: Id<Pickup>) {
        self.taken.retain(|&taken| taken != kind);
    }

    pub fn has_taken(&self, kind: Id<Pickup>) -> bool {
        self.taken.contains(&kind) && self.pickups.iter().all(|placed| placed.kind != kind)
    }

    pub fn record_despawn(&mut self, character: Id<Character>) {
        if !self.despawned.contains(&character) {
            self.despawned.push(character);
        }
    }
}

impl Sim {
    pub fn progress(&self) -> &Progress {
        &self.state.progress
    }
}
