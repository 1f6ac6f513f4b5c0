//! Moves. An attack, a dodge, a flinch and a death are each an animation clip with a timeline.

mod aim;
mod blow;
mod camera_shot;
mod compiler;
mod data;
mod entry;
mod pairing;
mod timeline;
mod tracer;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::Deserialize;

pub use aim::{Aim, AimData};
pub use blow::{Blow, Blows};
pub use camera_shot::CameraShot;
pub use compiler::MoveCompiler;
pub use data::MoveData;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use entry::FrameClock;
pub use pairing::Pairing;
pub use timeline::{CancelTarget, HitOutcome, MoveGroup, Strike, Timeline, TimelineEntry};
pub use tracer::{Tracer, TracerData};

use super::character::BodyCapsule;
use super::input::{InputPattern, InputPriority};
use super::rig::{Motion, Rig};
use crate::anim::HookRef;
use crate::content::rulebook::{Cost, RuleSet};
use crate::content::scripting::Expression;
use crate::content::{Id, Skill};
use crate::math::FloatOps;
use crate::math::time::Flicks;

#[derive(Debug)]
pub struct Move {
    pub motion: Arc<Motion>,
    /// Clip frames a second.
    pub fps: f32,
    pub timeline: Timeline,
    pub inputs: Vec<InputPattern>,
    /// Follow-up moves, which a `chain` cancel window allows.
    pub chain: Vec<(InputPattern, Id<Move>)>,
    /// Cancel windows can refer to the group, and its moves share their cooldown.
    pub group: Option<Id<MoveGroup>>,
    pub when: MoveRequirement,
    pub root_motion: bool,
    /// It plays above the waist while the legs keep walking.
    pub upper_body: bool,
    /// It holds its last frame, and ends on landing.
    pub until_landing: bool,
    pub then: Option<Id<Move>>,
    /// Seconds.
    pub blend_in: f32,
    pub blend_out: f32,
    /// Stamina.
    pub cost: f32,
    /// What else it costs, and stamina too if that is an expression.
    pub other_costs: Cost,
    pub condition: Option<Expression>,
    pub rules: RuleSet,
    /// Ticks, counted from its end.
    pub cooldown: u32,
    /// Cast when the move starts. The move repeats until the cast is released.
    pub skill: Option<Arc<Skill>>,
    /// It seizes a victim, which plays a move of its own in step with it.
    pub pair: Option<Pairing>,
    /// The hook by which a victim that plays it is held.
    pub held_at: Option<HookRef>,
    pub face: StartFacing,
    pub aim: Aim,
    /// The `scale` of its character. `aim` is already scaled.
    scale: f32,
    /// The position of the move's name in the source files.
    pub span: Range<usize>,
    /// Cached, because every AI fighter reads it on most ticks.
    wind_up_travel: OnceLock<f32>,
    /// Measured when first needed, because that bakes the clip.
    blows: OnceLock<Option<Blows>>,
}

/// The state that a fighter must be in for input to start a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MoveRequirement {
    #[default]
    Ground,
    Air,
    Anywhere,
    /// On the ground, with an `exposed` enemy within the move's aim.
    Riposte,
}

/// Which way a fighter turns when a move starts.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StartFacing {
    /// Keeps its current facing.
    Ahead,
    /// Snaps to the direction of the movement input.
    Stick,
    /// Snaps to the lock-on target, or to the view direction if there is none.
    View,
    /// Turns towards the best target near the direction of the movement input, until the first
    /// strike.
    Target,
}

impl Move {
    pub fn duration(&self) -> Flicks {
        self.timeline.duration
    }

    /// The `hold` input that makes the move repeat, if it has one.
    pub fn held_input(&self) -> Option<&InputPattern> {
        self.inputs.iter().find(|input| input.priority == InputPriority::Hold)
    }

    /// A cast never counts as a combo, because releasing a button to cast takes no skill.
    pub fn is_combo(&self, priority: InputPriority) -> bool {
        priority == InputPriority::Combo && self.skill.is_none()
    }

    /// Whether it has a condition or a cost that depends on more than its own fighter.
    pub fn is_conditional(&self) -> bool {
        self.condition.is_some()
            || self.pair.is_some()
            || !self.other_costs.0.is_empty()
            || self.timeline.entries.iter().any(|entry| entry.condition.is_some())
    }

    /// Whether a name is that of the move, of its group or of its skill.
    pub fn is_named_by<T>(&self, id: Id<Self>, name: Id<T>) -> bool {
        id == name.cast()
            || self.group == Some(name.cast())
            || self.skill.as_ref().is_some_and(|skill| skill.id == name.cast())
    }

    pub fn is_attack(&self) -> bool {
        self.timeline.first_attack_time().is_some() || self.skill.is_some() || self.pair.is_some()
    }

    /// Whether it is a riposte or a paired move. These can seldom start, so their inputs are tried
    /// before others.
    pub fn needs_opening(&self) -> bool {
        self.when == MoveRequirement::Riposte || self.pair.is_some()
    }

    /// Whether it attacks from a distance that does not grow with the fighter.
    pub fn is_ranged(&self) -> bool {
        self.skill.is_some() || self.timeline.entries.iter().any(|entry| entry.shoot.is_some())
    }

    /// Where its strikes land. `rig` and `body` are those of the fighter whose move it is.
    pub fn blows(&self, rig: &Rig, body: &BodyCapsule) -> Option<&Blows> {
        self.blows.get_or_init(|| Blows::measure(self, rig, body)).as_ref()
    }

    /// The forward distance that the move travels before its first strike or shot, in metres.
    pub fn wind_up_travel(&self) -> f32 {
        *self.wind_up_travel.get_or_init(|| {
            let until = self.timeline.first_attack_time().filter(|_| self.root_motion).unwrap_or(0);
            self.timeline.travel(&self.motion, 0, until).offset.z
        })
    }

    pub fn switches_weapon(&self) -> bool {
        self.timeline.entries.iter().any(|entry| entry.switch_weapon)
    }

    /// The maximum distance to a target's capsule from which the move can hit.
    pub fn reach(&self) -> f32 {
        if let Some(pairing) = &self.pair {
            return pairing.range;
        }
        if let Some(skill) = &self.skill {
            // A skill's range is measured to the target's centre, so leave room for a wide target's
            // radius.
            return skill.range * 0.85;
        }
        let shots = self.timeline.entries.iter().filter_map(|entry| entry.shoot.as_ref());
        // A small fighter's tracers are shorter, but a large one's projectiles fly no farther.
        let scale = self.scale.at_most(1.0);
        let range = shots.flat_map(|shot| &shot.tracers).map(|tracer| tracer.length * scale);
        range.fold(self.aim.distance + self.aim.stretch + self.wind_up_travel(), f32::at_least)
    }
}
