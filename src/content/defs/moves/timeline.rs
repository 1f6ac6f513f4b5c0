//! A move's instants and windows, on its clip's own clock.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Group, Move};
use crate::anim::{Anchor, Travel};
use crate::content::character::Motion;
use crate::content::damage::{PainMode, Rehit};
use crate::content::weapon::Tracer;
use crate::content::{Id, Show};
use crate::math::FloatOps;
use crate::math::time::{Flicks, TICK, seconds};

#[derive(Debug)]
pub struct Timeline {
    pub duration: Flicks,
    /// In order of their start, and then as written.
    pub entries: Vec<Entry>,
    /// Multiplies the speed of every span.
    pub speed: f32,
    /// Multiplies the travel of every span.
    pub travel: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub from: Flicks,
    /// `None` for an instant. A window that lasts to the move's end has `Flicks::MAX`.
    pub to: Option<Flicks>,
    /// The sound plays as it starts. A window's effect is stopped as it closes.
    pub show: Show,
    /// The hash of the name of the sound's channel.
    pub channel: Option<u64>,
    pub anchor: Option<Anchor>,
    pub strike: Option<Strike>,
    pub shoot: Option<Strike>,
    /// A skill's section that plays this move fires here.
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
    pub gravity: Option<f32>,
    pub pain: Option<PainMode>,
    pub speed: Option<f32>,
    pub travel: Option<f32>,
    /// The share of its usual speed at which the fighter may be steered.
    pub walk: Option<f32>,
    /// Radians a second at which the fighter may be turned.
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
    pub into: Vec<Exit>,
    /// Empty for a window that is open whatever has happened.
    pub on: Vec<HitOutcome>,
}

/// What a cancel window lets through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Any,
    Chain,
    Walk,
    Attack,
    Group(Id<Group>),
    Move(Id<Move>),
}

/// The latest thing to have come of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HitOutcome {
    /// It has touched nobody.
    #[default]
    Miss,
    Hit,
    /// It struck a guard, or was the guard.
    Block,
    /// It turned a blow aside.
    Parry,
}

impl Timeline {
    /// The open windows of a running move are the bits of a `u64`.
    pub const MAX_ENTRIES: usize = u64::BITS as usize;

    pub fn first_blow(&self) -> Option<Flicks> {
        self.next_blow(-1)
    }

    /// When the first strike or shot later than `after` starts.
    pub fn next_blow(&self, after: Flicks) -> Option<Flicks> {
        let blows = self.entries.iter().filter(|e| e.strike.is_some() || e.shoot.is_some());
        blows.map(|entry| entry.from).find(|&from| from > after)
    }

    /// The seconds of play from `time` to the next `fire` marker.
    pub fn until_fire(&self, time: Flicks) -> Option<f32> {
        let marker = self.entries.iter().find(|entry| entry.fire && entry.from >= time)?;
        Some(self.seconds_between(time, marker.from))
    }

    /// Where `ticks` take the clock from `time`, through any changes of speed on the way.
    pub fn advance(&self, time: Flicks, ticks: f32) -> Flicks {
        let mut left = TICK as f64 * f64::from(ticks);
        for (from, to, speed) in self.spans(time, self.duration, |entry| entry.speed) {
            let speed = f64::from(speed * self.speed);
            let needed = (to - from) as f64 / speed;
            // The allowance lets a span that is a whole number of ticks long end on that tick.
            if needed > left + 64.0 {
                return from + (left * speed).round() as Flicks;
            }
            left = (left - needed).at_least(0.0);
        }
        self.duration
    }

    /// The seconds of play between two moments of the clip.
    pub fn seconds_between(&self, from: Flicks, to: Flicks) -> f32 {
        let spans = self.spans(from, to, |entry| entry.speed);
        spans.map(|(from, to, speed)| seconds(to - from) / (speed * self.speed)).sum()
    }

    /// Root motion between two moments, as the fighter sees it at the first.
    pub fn travel(&self, motion: &Motion, from: Flicks, to: Flicks) -> Travel {
        let spans = self.spans(from, to, |entry| entry.travel);
        spans.fold(Travel::default(), |total, (from, to, scale)| {
            let Travel { offset, yaw } = motion.travel(seconds(from), seconds(to));
            let offset = if total.yaw == 0.0 { offset } else { offset.rotate_y(total.yaw) };
            let offset = offset * scale * self.travel;
            Travel { offset: total.offset + offset, yaw: total.yaw + yaw }
        })
    }

    /// Cuts `from..to` wherever a key changes. Where windows overlap, the latest counts.
    fn spans(
        &self,
        mut from: Flicks,
        to: Flicks,
        key: fn(&Entry) -> Option<f32>,
    ) -> impl Iterator<Item = (Flicks, Flicks, f32)> {
        let windows = self.entries.iter().filter_map(move |e| Some((e.from, e.to?, key(e)?)));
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
