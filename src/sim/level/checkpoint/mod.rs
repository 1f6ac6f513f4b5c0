//! The world as it was at a checkpoint, in a form that outlives changes to the game's files.
//!
//! While the level is unchanged, what was saved is restored exactly. Where the level has changed,
//! or nothing was saved, the level's own steps say what must have happened, and a doubt is settled
//! in the way that leaves the level winnable.

mod barriers;
mod cameras;
mod capture;
mod earnings;
mod fighters;
mod identity;
mod posts;
mod request;
mod restore;

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(super) use capture::{capture, earnings};
pub(super) use earnings::restore_earnings;
pub use earnings::restore_newcomer;
use identity::SavedIdentity;
pub use request::save_requested_checkpoint;
pub use restore::is_valid_position;
pub(super) use restore::restore;

use crate::content::{Content, Id, Level};
use crate::sim::ai::Post;
use crate::sim::extension::SavedSystems;
use crate::sim::rules::holdings::{SavedHoldings, SavedParty};

/// Everything is identified by name or by [`SavedIdentity`], and never by its index in a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedWorld {
    /// Weapons and skills that the run has earned, in any level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unlocked: Vec<String>,
    /// Pickups for which `when.taken` holds. A run that has no history does not know.
    #[serde(skip_serializing_if = "Option::is_none")]
    taken: Option<Vec<String>>,
    /// A hash of the level's ground, gates, spawn groups and plot, which tells whether it has
    /// changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
    /// The cue that a step or a trigger had chosen. An empty name is the level's own music.
    #[serde(skip_serializing_if = "Option::is_none")]
    music: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cameras: Vec<cameras::SavedCamera>,
    /// By slot, the area whose camera each player has, or "".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    camera_areas: Vec<String>,
    /// The slots that were filled, if that was not only the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    slots: Option<Vec<usize>>,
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
    /// The living fighters that rules, scripts and projectiles had spawned.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    summoned: Vec<SavedSummons>,
    /// The counters, statuses and items that the level or the run keeps.
    #[serde(skip_serializing_if = "SavedParty::is_empty")]
    held: SavedParty,
    /// Those that outlast the run. The latest are always taken, whatever the checkpoint had.
    #[serde(skip_serializing_if = "SavedParty::is_empty")]
    pub profile: SavedParty,
    /// The state of a Rust program's saved systems.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub systems: SavedSystems,
    /// The rules' clock, in a game that has rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::sim) clock: Option<u32>,
    /// Only for a checkpoint that an action saved, and that is therefore no step's.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<SavedPlace>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedPlace {
    position: Vec3,
    /// Radians.
    yaw: f32,
    /// The last named step that had run, and how many steps had run after it.
    after: Option<String>,
    steps: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedSummons {
    character: String,
    faction: String,
    fighter: SavedFighter,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedTrigger {
    id: SavedIdentity,
    runs: u32,
    /// The ticks and the player actions counted towards its next run.
    waited: u32,
    deeds: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedGroup {
    id: SavedIdentity,
    /// How many were still waiting for room to arrive.
    waiting: u32,
    alive: Vec<SavedFighter>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct SavedFighter {
    position: Vec3,
    /// Radians.
    yaw: f32,
    /// Where it started.
    home: Vec3,
    /// A fraction of full health.
    health: f32,
    /// When it spawned, on the rules' clock, if that is saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    born: Option<u32>,
    /// Its faction, if an action has taken it out of its group's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    new_faction: Option<String>,
    /// What variables know it by, in a game whose variables hold fighters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    serial: Option<u32>,
    /// If it keeps watch: the leg of its patrol, or 0 if it has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    watch: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    post: Option<Post>,
    #[serde(default, skip_serializing_if = "SavedHoldings::is_empty")]
    held: SavedHoldings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedPickup {
    pickup: String,
    position: Vec3,
    /// Ticks since it was placed.
    age: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    amount: Option<f32>,
}

impl SavedWorld {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether play has reached it. A run can also be started at a checkpoint.
    pub(super) fn was_reached(&self) -> bool {
        self.layout.is_some()
    }

    /// Whether it is a checkpoint that an action saved.
    pub fn has_place(&self) -> bool {
        self.place.is_some()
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
        for (number, trigger) in (0..).zip(&level.plot[level.step_count..]) {
            if numbers.contains(&number) && trigger.active_range.start <= checkpoint {
                let id = SavedIdentity::of_plot_step(content, level, trigger);
                self.triggers.push(SavedTrigger { id, runs: 1, waited: 0, deeds: 0 });
            }
        }
    }
}

fn ids<T>(content: &Content, names: &[String]) -> impl Iterator<Item = Id<T>> {
    names.iter().filter_map(|name| content.names.find(name))
}
