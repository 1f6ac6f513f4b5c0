//! A move's instants and windows. All times are clip times, before any change of speed.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Move;
use super::camera_shot::CameraShot;
use super::tracer::Tracer;
use crate::anim::{Anchor, RootMotion};
use crate::content::damage::{Damage, PainMode, Rehit};
use crate::content::defs::rig::Motion;
use crate::content::rulebook::Block;
use crate::content::scripting::Expression;
use crate::content::{Feedback, Id};
use crate::math::FloatOps;
use crate::math::time::{Flicks, TICK, seconds};

/// Marks the [`Id`] of a move group.
#[derive(Debug)]
pub enum MoveGroup {}

#[derive(Debug)]
pub struct Timeline {
    pub duration: Flicks,
    /// Sorted by start time, and then in file order.
    pub entries: Vec<TimelineEntry>,
    /// Multiplies the playback speed of the whole move, on top of any `speed` window.
    pub speed: f32,
    /// Multiplies the root motion of the whole move, on top of any `travel` window.
    pub travel: f32,
}

#[derive(Clone, Debug, Default)]
pub struct TimelineEntry {
    pub from: Flicks,
    /// `None` for an instant. A window that lasts to the move's end has `Flicks::MAX`.
    pub to: Option<Flicks>,
    /// While it is false, the instant does not happen and the window is shut.
    pub condition: Option<Expression>,
    /// They happen when the entry starts.
    pub actions: Option<Arc<Block>>,
    /// Plays when the entry starts. A window's effect stops when the window closes.
    pub feedback: Feedback,
    /// The hash of the name of the sound's channel.
    pub channel: Option<u64>,
    pub anchor: Option<Anchor>,
    pub strike: Option<Strike>,
    pub shoot: Option<Strike>,
    /// It lands on the victim of a paired move.
    pub hit: Option<Box<Damage>>,
    /// Lets the victim go. The number is the direction of a throw, in radians to the left.
    pub release: Option<f32>,
    /// The number of presses with which the victim breaks free.
    pub escape: Option<u8>,
    /// Fires the skill section that is playing this move.
    pub fire: bool,
    pub leap: Option<f32>,
    pub switch_weapon: bool,
    pub cancel: Option<Cancel>,
    pub invulnerable: bool,
    pub armour: bool,
    pub guard: bool,
    pub parry: bool,
    pub exposed: bool,
    pub override_legs: bool,
    pub ragdoll: bool,
    pub shot: Option<Box<CameraShot>>,
    pub gravity: Option<f32>,
    pub pain: Option<PainMode>,
    pub speed: Option<f32>,
    pub travel: Option<f32>,
    /// The fraction of its normal speed at which the fighter can walk.
    pub walk: Option<f32>,
    /// The rate at which the fighter can turn, in radians a second.
    pub turn: Option<f32>,
}

#[derive(Clone, Debug)]
pub struct Strike {
    pub tracers: Vec<Tracer>,
    pub mult: f32,
    pub rehit: Rehit,
}

#[derive(Clone, Debug)]
pub struct Cancel {
    pub into: Vec<CancelTarget>,
    /// The outcomes that open the window. If it is empty, the window always opens.
    pub on: Vec<HitOutcome>,
}

/// What a move can be cancelled into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CancelTarget {
    Any,
    Chain,
    Walk,
    Attack,
    Group(Id<MoveGroup>),
    Move(Id<Move>),
}

/// The most recent outcome of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HitOutcome {
    /// The move has hit nobody.
    #[default]
    Miss,
    Hit,
    /// The move was blocked, or blocked a hit.
    Block,
    /// The move parried a hit.
    Parry,
}

impl Timeline {
    /// The open windows of a running move are the bits of a `u64`.
    pub const MAX_ENTRIES: usize = u64::BITS as usize;

    pub fn first_attack_time(&self) -> Option<Flicks> {
        self.next_attack_time(-1)
    }

    /// The start time of the first strike or shot after `after`.
    pub fn next_attack_time(&self, after: Flicks) -> Option<Flicks> {
        let attacks =
            self.entries.iter().filter(|entry| entry.strike.is_some() || entry.shoot.is_some());
        attacks.map(|entry| entry.from).find(|&from| from > after)
    }

    /// The playback time in seconds from `time` to the next `fire` marker.
    pub fn until_fire(&self, time: Flicks) -> Option<f32> {
        let marker = self.entries.iter().find(|entry| entry.fire && entry.from >= time)?;
        Some(self.seconds_between(time, marker.from))
    }

    /// The clip time that is `ticks` after `time`, allowing for changes of speed on the way.
    pub fn advance(&self, time: Flicks, ticks: f32) -> Flicks {
        let mut remaining = TICK as f64 * f64::from(ticks);
        for (from, to, speed) in self.spans(time, self.duration, |entry| entry.speed) {
            let speed = f64::from(speed * self.speed);
            let needed = (to - from) as f64 / speed;
            // The tolerance lets a span that is a whole number of ticks long end on that tick.
            if needed > remaining + 64.0 {
                return from + (remaining * speed).round() as Flicks;
            }
            remaining = (remaining - needed).at_least(0.0);
        }
        self.duration
    }

    /// The playback time in seconds between two clip times.
    pub fn seconds_between(&self, from: Flicks, to: Flicks) -> f32 {
        let spans = self.spans(from, to, |entry| entry.speed);
        spans.map(|(from, to, speed)| seconds(to - from) / (speed * self.speed)).sum()
    }

    /// The root motion between two clip times, in the fighter's local space at `from`.
    pub fn travel(&self, motion: &Motion, from: Flicks, to: Flicks) -> RootMotion {
        let spans = self.spans(from, to, |entry| entry.travel);
        spans.fold(RootMotion::default(), |total, (from, to, scale)| {
            let RootMotion { offset, yaw } = motion.travel(seconds(from), seconds(to));
            let offset = if total.yaw == 0.0 { offset } else { offset.rotate_y(total.yaw) };
            let offset = offset * scale * self.travel;
            RootMotion { offset: total.offset + offset, yaw: total.yaw + yaw }
        })
    }

    /// Splits `from..to` wherever the value of `key` changes, and yields the start, end and value
    /// of each span. Where windows overlap, the latest one wins.
    fn spans(
        &self,
        mut from: Flicks,
        to: Flicks,
        key: fn(&TimelineEntry) -> Option<f32>,
    ) -> impl Iterator<Item = (Flicks, Flicks, f32)> {
        let windows =
            self.entries.iter().filter_map(move |entry| Some((entry.from, entry.to?, key(entry)?)));
        std::iter::from_fn(move || {
            let start = from;
            let edges = windows.clone().flat_map(|(opens, closes, _)| [opens, closes]);
            from = edges.filter(|&edge| edge > start).fold(to, Flicks::min);
            let open =
                windows.clone().rfind(|(opens, closes, _)| (*opens..*closes).contains(&start));
            (start < to).then(|| (start, from, open.map_or(1.0, |(_, _, value)| value)))
        })
    }
}
