//! Moves. An attack, a dodge, a flinch and a death are each a clip and a timeline.

mod compile;
mod entry;
mod timeline;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::Deserialize;

pub use compile::{AimData, MoveData, Workshop};
pub use entry::Frames;
pub use timeline::{Cancel, Entry, Exit, HitOutcome, Strike, Timeline};

use super::character::Motion;
use super::input::{Pattern, Rank};
use crate::content::{Id, Skill};
use crate::math::FloatOps;
use crate::math::time::Flicks;

#[derive(Debug)]
pub struct Move {
    pub motion: Arc<Motion>,
    /// Clip frames a second.
    pub fps: f32,
    pub timeline: Timeline,
    pub inputs: Vec<Pattern>,
    /// Follow-ups, which a `chain` cancel window lets through.
    pub chain: Vec<(Pattern, Id<Move>)>,
    /// Cancel windows name it, and its moves share their cooldown.
    pub group: Option<Id<Group>>,
    pub when: When,
    pub root_motion: bool,
    /// It plays above the waist, and the legs go on walking.
    pub upper_body: bool,
    /// It waits on its last frame, and ends on touching the ground.
    pub until_landing: bool,
    pub then: Option<Id<Move>>,
    /// Seconds.
    pub blend_in: f32,
    pub blend_out: f32,
    /// Stamina.
    pub cost: f32,
    /// Ticks, counted from its end.
    pub cooldown: u32,
    /// Starting the move casts it. The move repeats until the cast is released.
    pub skill: Option<Arc<Skill>>,
    pub face: Face,
    pub aim: Aim,
    /// Of its name, in the load's sources.
    pub span: Range<usize>,
    /// Every brain asks for it on most ticks.
    wind_up_travel: OnceLock<f32>,
}

#[derive(Debug)]
pub enum Group {}

/// Where a fighter must be for input to start a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum When {
    #[default]
    Ground,
    Air,
    Anywhere,
    /// On the ground, with an `exposed` foe within the move's aim.
    Riposte,
}

/// Which way a fighter turns as a move starts.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Face {
    /// No way: it keeps its facing.
    Ahead,
    /// At once, the way that it is steered.
    Stick,
    /// At once, to its locked target or else along the view.
    View,
    /// To the best target near the way that it is steered, until the first strike.
    Target,
}

/// How far a move may bend towards its target.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// Radians to either side.
    pub angle: f32,
    /// Radians a second.
    pub turn: f32,
    /// Metres from the target's skin at which the move lands best.
    pub distance: f32,
    /// Metres that it may add to its travel to get there.
    pub stretch: f32,
    /// Metres from the target's skin at which it travels no further.
    pub stop: f32,
    /// Metres within which a target is picked without a lock.
    pub range: f32,
}

impl Move {
    pub fn duration(&self) -> Flicks {
        self.timeline.duration
    }

    /// The input that keeps it going, if it repeats while buttons are held.
    pub fn held_input(&self) -> Option<&Pattern> {
        self.inputs.iter().find(|input| input.rank == Rank::Hold)
    }

    /// A cast is never one: letting go of a button to cast takes no skill.
    pub fn is_combo(&self, rank: Rank) -> bool {
        rank == Rank::Combo && self.skill.is_none()
    }

    pub fn is_attack(&self) -> bool {
        self.timeline.first_blow().is_some() || self.skill.is_some()
    }

    /// Metres of level ground that the move covers before its first blow.
    pub fn wind_up_travel(&self) -> f32 {
        *self.wind_up_travel.get_or_init(|| {
            let until = self.timeline.first_blow().filter(|_| self.root_motion).unwrap_or(0);
            self.timeline.travel(&self.motion, 0, until).offset.z
        })
    }

    pub fn switches_weapon(&self) -> bool {
        self.timeline.entries.iter().any(|entry| entry.switch_weapon)
    }

    /// The widest gap to a target's skin that the move can close and still land.
    pub fn reach(&self) -> f32 {
        if let Some(skill) = &self.skill {
            // A range is measured to the middle, so it must cover a wide target's radius too.
            return skill.range * 0.85;
        }
        let shots = self.timeline.entries.iter().filter_map(|entry| entry.shoot.as_ref());
        let range = shots.flat_map(|shot| &shot.tracers).map(|tracer| tracer.length);
        range.fold(self.aim.distance + self.aim.stretch + self.wind_up_travel(), f32::at_least)
    }
}
