//! The world as it was at a checkpoint, in a form that outlives changes to the game's files.
//!
//! While the level is unchanged, what was saved is restored exactly. Where the level has changed,
//! or nothing was saved, the level's own steps say what must have happened, and a doubt is settled
//! in the way that leaves the level winnable.

mod capture;
mod fighters;
mod identity;
mod restore;

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(super) use capture::{capture, earnings};
use identity::Identity;
pub(super) use restore::{restore, restore_earnings};

use crate::content::level::{Beat, Ending};
use crate::content::{Content, Id, Level};

/// Everything goes by name or by [`Identity`], and nothing by its place in a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedWorld {
    /// Weapons and skills that the run has earned, in any level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unlocked: Vec<String>,
    /// Pickups for which `when.taken` holds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    taken: Vec<String>,
    /// A hash of the level's ground, gates, cast and plot, which tells whether it has changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
    /// The cue that a step or a trigger had chosen. An empty name is the level's own music.
    #[serde(skip_serializing_if = "Option::is_none")]
    music: Option<String>,
    /// Characters of which at least one had died.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    defeated: Vec<String>,
    /// For each gate, whether it was shut.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    shut: BTreeMap<String, bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    triggers: Vec<SavedTrigger>,
    /// Every spawn group that had appeared, even if all of it had died.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<SavedGroup>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pickups: Vec<SavedPickup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedTrigger {
    id: Identity,
    runs: u32,
    /// Ticks, and deeds, towards its next run.
    waited: u32,
    deeds: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedGroup {
    id: Identity,
    /// How many were still waiting for room to arrive.
    waiting: u32,
    alive: Vec<SavedFighter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct SavedFighter {
    position: Vec3,
    /// Radians.
    yaw: f32,
    /// Where it started.
    home: Vec3,
    /// A fraction of full health.
    health: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedPickup {
    pickup: String,
    position: Vec3,
    /// Ticks for which it had lain.
    age: u32,
}

impl SavedWorld {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds the triggers that format 1 lists by number. It cannot tell whether the level has
    /// changed since, so nothing is concluded about a trigger that it does not list.
    pub fn add_numbered_triggers(
        &mut self,
        content: &Content,
        level: &Level,
        checkpoint: usize,
        numbers: &[u32],
    ) {
        for (number, trigger) in (0..).zip(&level.beats[level.steps..]) {
            if numbers.contains(&number) && trigger.watches.start <= checkpoint {
                let id = Identity::of_beat(content, level, trigger);
                self.triggers.push(SavedTrigger { id, runs: 1, waited: 0, deeds: 0 });
            }
        }
    }

    /// Adds what anyone must have earned on the way from one level to another, which a save made
    /// before a patch, or in format 1, does not hold.
    pub fn add_certain_unlocks(&mut self, content: &Content, from: Id<Level>, to: Id<Level>) {
        let route = std::iter::successors(Some(from), |&id| content.level(id).next);
        let route: Vec<_> = route.take(content.levels.len()).collect();
        let Some(passed) = route.iter().position(|&id| id == to) else { return };
        for step in route[..passed].iter().flat_map(|&id| certain_steps(content.level(id))) {
            let awaited = step.when.taken.filter(|_| step.when.or_after == u32::MAX);
            let pickup = awaited.and_then(|kind| content.pickups.get(kind));
            for &ability in step.unlock.iter().chain(pickup.iter().flat_map(|found| &found.unlock))
            {
                let name = content.name(ability).to_owned();
                if !self.unlocked.contains(&name) {
                    self.unlocked.push(name);
                }
            }
        }
    }
}

/// The steps that have run by the time that the level is won, however it was played.
fn certain_steps(level: &Level) -> &[Beat] {
    let winning = level.beats.iter().enumerate().filter(|(_, beat)| beat.end == Some(Ending::Won));
    let steps_run =
        winning.map(|(index, beat)| beat.watches.start + usize::from(index < level.steps));
    &level.beats[..steps_run.min().unwrap_or(level.steps)]
}
