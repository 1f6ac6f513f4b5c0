//! When a mover is where along its path. Its clock counts ticks.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::math::FloatOps;

/// How a mover that runs by itself goes on from the end of its path.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Repeat {
    /// It starts again, so the path must end where it began.
    Loop,
    /// It goes back the way that it came.
    BackAndForth,
}

/// How a mover's speed varies between two points of its path.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ease {
    /// It starts and stops gently.
    Smooth,
    /// Its speed is constant.
    Linear,
}

/// The ticks that it takes to reach a point from the one before, and that it waits there.
#[derive(Clone, Copy)]
pub struct PointTiming {
    pub travel: f32,
    pub wait: f32,
}

/// A journey between two neighbouring points or, if they are the same, a wait.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub from: usize,
    pub to: usize,
    pub start: f32,
    pub end: f32,
}

#[derive(Clone, Debug)]
pub struct Schedule {
    legs: Vec<Leg>,
    pub repeat: Option<Repeat>,
    ease: Ease,
    /// How much faster it shuts than it opens.
    return_rate: f32,
    /// Where the clock of a repeating mover starts, as a fraction of its cycle.
    pub phase: f32,
}

impl Schedule {
    /// There are at least two points, and each takes at least a tick to reach.
    pub fn new(
        points: &[PointTiming],
        repeat: Option<Repeat>,
        ease: Ease,
        return_ticks: Option<f32>,
        phase: f32,
    ) -> Self {
        let last = points.len() - 1;
        let back = (0..last).rev().filter(|_| repeat == Some(Repeat::BackAndForth));
        let visits: Vec<usize> = (0..=last).chain(back).collect();
        let (mut legs, mut start) = (Vec::new(), 0.0);
        for (index, pair) in visits.windows(2).enumerate() {
            let (from, to) = (pair[0], pair[1]);
            let wait = if index == 0 && repeat.is_none() { 0.0 } else { points[from].wait };
            for (to, ticks) in [(from, wait), (to, points[from.max(to)].travel)] {
                legs.extend((ticks > 0.0).then_some(Leg { from, to, start, end: start + ticks }));
                start += ticks;
            }
        }
        let return_rate = return_ticks.map_or(1.0, |ticks| start / ticks.at_least(1.0));
        Self { legs, repeat, ease, return_rate, phase }
    }

    /// The ticks that it takes to open, or that one cycle takes.
    pub fn duration(&self) -> f32 {
        self.legs.last().map_or(0.0, |leg| leg.end)
    }

    /// The clock of a mover that has been open, or shut, since the level began.
    pub fn initial_clock(&self, is_shut: bool) -> f32 {
        match self.repeat {
            _ if is_shut => 0.0,
            Some(_) => (self.phase * self.duration()).floor() % self.duration(),
            None => self.duration(),
        }
    }

    /// The clock a number of ticks later. A repeating mover that is shut finishes its cycle.
    pub fn advance(&self, clock: f32, is_shut: bool, ticks: f32) -> f32 {
        let (duration, later) = (self.duration(), clock + ticks);
        match (self.repeat, is_shut) {
            (None, false) => later.at_most(duration),
            (None, true) => (clock.at_most(duration) - ticks * self.return_rate).at_least(0.0),
            (Some(_), true) if clock == 0.0 || later >= duration => 0.0,
            (Some(_), _) => later % duration,
        }
    }

    /// A clock between those of two ticks in a row.
    pub fn interpolate(&self, last: f32, now: f32, alpha: f32) -> f32 {
        let has_wrapped = self.repeat.is_some() && now < last;
        last + (if has_wrapped { self.duration() } else { now } - last) * alpha
    }

    fn leg_at(&self, clock: f32) -> Leg {
        self.legs[self.legs.partition_point(|leg| leg.end <= clock).min(self.legs.len() - 1)]
    }

    /// The two points that it is between, and how far it is from the first to the second.
    pub fn progress(&self, clock: f32) -> (usize, usize, f32) {
        let leg = self.leg_at(clock);
        let time = ((clock - leg.start) / (leg.end - leg.start)).at_least(0.0).at_most(1.0);
        let fraction = match self.ease {
            Ease::Smooth => time * time * (3.0 - 2.0 * time),
            Ease::Linear => time,
        };
        // Interpolating between two equal points is not exact, and a waiting mover must be still.
        (leg.from, leg.to, if leg.from == leg.to { 0.0 } else { fraction })
    }

    /// Clocks that are spread over its whole path, and that include each point.
    pub fn samples(&self) -> impl Iterator<Item = f32> {
        let spread = (0..=16).map(|sample| self.duration() * sample as f32 / 16.0);
        spread.chain(self.legs.iter().map(|leg| leg.start))
    }

    /// The places at which it rests, in order: the waits of a repeating mover, or else its two ends.
    pub fn stops(&self) -> Vec<Leg> {
        let rest = |point, clock| Leg { from: point, to: point, start: clock, end: clock };
        match self.repeat {
            Some(_) => self.legs.iter().copied().filter(|leg| leg.from == leg.to).collect(),
            None => vec![rest(0, 0.0), rest(self.leg_at(self.duration()).to, self.duration())],
        }
    }

    /// If a repeating mover has just left an end of its path: whether it is on its way back.
    pub fn departure(&self, [last, now]: [f32; 2]) -> Option<bool> {
        let leg = Some(self.leg_at(last))
            .filter(|leg| leg.start == last && leg.from != leg.to && now != last)?;
        let is_at_end = self.legs.iter().all(|other| other.to <= leg.from);
        (self.repeat.is_some() && (leg.from == 0 || is_at_end)).then_some(is_at_end)
    }

    /// The point that it rests at, and the ticks for which it will stay.
    pub fn resting_at(&self, clock: f32, is_shut: bool) -> Option<(usize, f32)> {
        let leg = self.leg_at(clock);
        match self.advance(clock, is_shut, 1.0) == clock {
            true => Some((if clock == 0.0 { 0 } else { leg.to }, f32::INFINITY)),
            false => {
                (self.repeat.is_some() && leg.from == leg.to).then_some((leg.to, leg.end - clock))
            }
        }
    }
}
