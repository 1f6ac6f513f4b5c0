//! How far a level has got. It holds places in the level's lists, and never their contents.

use std::collections::VecDeque;

use glam::Vec3;
use serde::Serialize;

use crate::content::level::{Ability, Ending, Pickup};
use crate::content::{Character, Id, Level};

#[derive(Clone, Default, Serialize)]
pub struct Progress {
    pub steps_run: usize,
    /// One for each of the level's beats.
    pub watches: Vec<Watch>,
    /// One for each of the level's gates.
    pub gates: Vec<Latch>,
    pub pickups: Vec<Lying>,
    pickups_laid: u32,
    /// Each pickup of which the player has taken one since the plot last laid one, or spawned a
    /// bearer of one.
    pub taken: Vec<Id<Pickup>>,
    /// Weapons and skills that the run has earned, in any level.
    pub unlocked: Vec<Id<Ability>>,
    /// The characters of the corpses that have been cleared away.
    pub buried: Vec<Id<Character>>,
    /// In the level's own fighters: a band for each of the dead who has yet to be replaced.
    pub vacancies: VecDeque<u32>,
    /// Those whom a beat has spawned, and for whom there is no room yet.
    pub arrivals: VecDeque<Arrivals>,
    pub prompt: Option<Since>,
    pub banner: Option<Since>,
    pub shot: Option<Since>,
    /// The last beat that chose it.
    pub music: Option<usize>,
    pub ending: Option<Ending>,
    /// The ticks on which the player came from the last level, and set out for the next.
    pub arrived: Option<u32>,
    pub leaving: Option<u32>,
    /// The last safe ground that the player stood on.
    pub foothold: Vec3,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Watch {
    /// Ticks and deeds since it began to watch, or last ran.
    pub waited: u32,
    pub deeds: u32,
    pub runs: u32,
}

#[derive(Clone, Copy, Serialize)]
pub struct Latch {
    pub is_shut: bool,
    /// The tick.
    pub moved: Option<u32>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Lying {
    pub serial: u32,
    pub kind: Id<Pickup>,
    pub position: Vec3,
    /// Ticks.
    pub age: u32,
}

/// So many of one of the level's spawn groups.
#[derive(Clone, Copy, Serialize)]
pub struct Arrivals {
    pub group: u32,
    pub count: u32,
}

/// Which beat, and on which tick.
#[derive(Clone, Copy, Serialize)]
pub struct Since {
    pub beat: usize,
    pub tick: u32,
}

impl Progress {
    /// Makes its lists as long as the level's.
    pub fn fit(&mut self, level: &Level) {
        self.watches.resize(level.beats.len(), Watch::default());
        self.gates.truncate(level.gates.len());
        let new = level.gates[self.gates.len()..].iter();
        self.gates.extend(new.map(|gate| Latch { is_shut: !gate.starts_open, moved: None }));
    }

    pub fn lay(&mut self, kind: Id<Pickup>, position: Vec3, age: u32) {
        self.pickups.push(Lying { serial: self.pickups_laid, kind, position, age });
        self.pickups_laid += 1;
    }

    /// One that was taken earlier no longer satisfies `when.taken`.
    pub fn await_another(&mut self, kind: Id<Pickup>) {
        self.taken.retain(|&taken| taken != kind);
    }

    pub fn has_taken(&self, kind: Id<Pickup>) -> bool {
        self.taken.contains(&kind) && self.pickups.iter().all(|lying| lying.kind != kind)
    }

    pub fn bury(&mut self, character: Id<Character>) {
        if !self.buried.contains(&character) {
            self.buried.push(character);
        }
    }
}
