//! The ways in which a projectile may move.

use std::ops::Range;

use glam::FloatExt;
use schemars::JsonSchema;
use serde::Deserialize;

use super::ProjectileData;
use crate::content::Loader;
use crate::content::data::Spanned;
use crate::content::data::last_set;
use crate::content::data::values::{NonNegative, Numbers, Positive, Span};
use crate::math::FloatOps;

#[derive(Debug)]
pub enum Mover {
    Static,
    /// Metres a second.
    Straight(f32),
    Interpolated(Interpolated),
    Ballistic(Ballistic),
    Tracking(Tracking),
    /// It rides on its caster and points along the aim, until the cast ends.
    Carried,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Straight")]
pub(super) struct Straight {
    /// Metres a second.
    speed: Positive,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Interpolated")]
pub struct Interpolated {
    /// Metres a second.
    pub speed: Positive,
    /// Bends its line to the right.
    #[serde(default)]
    side: Sway,
    /// Bends its line ahead.
    #[serde(default)]
    along: Sway,
    /// Bends its line up.
    #[serde(default)]
    lift: Sway,
}

/// An offset from the straight line, over the course of a flight.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Sway")]
pub struct Sway {
    /// Metres, at even steps from launch to arrival.
    curve: Vec<f32>,
    /// `curve` is multiplied by a random number between these two. Default: `[1, 1]`.
    gain: Option<Numbers<2>>,
    /// Maps the distance at launch to a second gain, and holds at its ends.
    by_distance: Option<GainMap>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Gain by distance")]
struct GainMap {
    /// Metres, as `[near, far]`.
    distance: Span,
    /// The gain at each of those distances.
    gain: Numbers<2>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Ballistic")]
pub(super) struct BallisticData {
    /// Metres a second, each second. Default: 10.
    gravity: Option<Positive>,
    /// Degrees upwards at launch. Give this or `speed`; the other is solved for.
    pitch: Option<f32>,
    /// Metres a second at launch. Give this or `pitch`; the other is solved for.
    speed: Option<Positive>,
    /// With `speed`, it takes the higher of the two arcs.
    #[serde(default)]
    high_arc: bool,
    /// If it would need more metres a second than this, nothing is launched; the log says so.
    max_speed: Option<Positive>,
    /// Rounds of aiming at where the target will be.
    #[serde(default)]
    lead: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Ballistic {
    pub gravity: f32,
    pub solver: Solver,
    pub max_speed: f32,
    /// Rounds of aiming at where the target will be.
    pub lead: u8,
}

/// What is given of a throw. The rest follows from where it must land.
#[derive(Clone, Copy, Debug)]
pub enum Solver {
    /// Radians.
    Pitch(f32),
    Speed {
        speed: f32,
        high_arc: bool,
    },
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Tracking")]
pub struct Tracking {
    /// Metres a second at launch.
    pub speed: NonNegative,
    /// The most that it speeds up to, in metres a second.
    pub max_speed: Option<NonNegative>,
    /// Metres a second, each second.
    #[serde(default)]
    pub acceleration: f32,
    /// Metres a second, each second. Its turning radius is speed² over this; 0 turns at once.
    #[serde(default)]
    pub lateral_acceleration: NonNegative,
    /// How much of the target's own motion it allows for. 1 is all of it.
    #[serde(default)]
    pub prediction: NonNegative,
}

impl Mover {
    pub(super) fn choose(loader: &mut Loader, data: &ProjectileData) -> Option<Self> {
        fn given<T>(
            table: &Option<Spanned<T>>,
            compile: impl FnOnce(&T) -> Result<Mover, &'static str>,
        ) -> Option<(Range<usize>, Result<Mover, &'static str>)> {
            table.as_ref().map(|table| (table.span(), compile(table.get_ref())))
        }
        let written = [
            given(&data.straight, |own| Ok(Self::Straight(own.speed.0))),
            given(&data.interpolated, |own| Ok(Self::Interpolated(own.clone()))),
            given(&data.ballistic, |own| own.compile().map(Self::Ballistic)),
            given(&data.tracking, |own| Ok(Self::Tracking(*own))),
            given(&data.carried.clone().filter(|is_on| *is_on.get_ref()), |_| Ok(Self::Carried)),
        ];
        let mut written = written.into_iter().flatten();
        let Some((span, mover)) = written.next() else { return Some(Self::Static) };
        if let Some((second, _)) = written.next() {
            let movers = "`straight`, `interpolated`, `ballistic`, `tracking` and `carried`";
            loader.error(last_set([span.clone(), second])?, format!("a projectile moves in one way; keep one of {movers}, counting any that it inherits"));
        }
        mover.map_err(|message| loader.error_in(span, message)).ok()
    }
}

impl BallisticData {
    fn compile(&self) -> Result<Ballistic, &'static str> {
        let solver = match (self.pitch, self.speed) {
            (Some(_), None) if self.high_arc => return Err("`high_arc` goes with `speed`"),
            (Some(pitch), None) if pitch.abs() < 90.0 => Solver::Pitch(pitch.to_radians()),
            (Some(_), None) => return Err("`pitch` is in degrees; keep it between -90 and 90"),
            (None, Some(speed)) => Solver::Speed { speed: speed.0, high_arc: self.high_arc },
            _ => return Err("give either `pitch` or `speed`; the other follows from the target"),
        };
        Ok(Ballistic {
            gravity: self.gravity.map_or(10.0, |gravity| gravity.0),
            solver,
            max_speed: self.max_speed.map_or(f32::INFINITY, |speed| speed.0),
            lead: self.lead,
        })
    }
}

impl Interpolated {
    /// Rightwards, ahead and upwards.
    pub fn sways(&self) -> [&Sway; 3] {
        [&self.side, &self.along, &self.lift]
    }
}

impl Sway {
    /// `roll` is from 0 to 1.
    pub fn gain(&self, distance: f32, roll: f32) -> f32 {
        let factor = self.gain.as_ref().map_or(1.0, |Numbers([a, b])| a.lerp(*b, roll));
        let map = |GainMap { distance: Span([near, far]), gain: Numbers([a, b]) }: &GainMap| {
            a.lerp(*b, ((distance - near) / (far - near).at_least(1e-6)).clamp(0.0, 1.0))
        };
        factor * self.by_distance.as_ref().map_or(1.0, map)
    }

    /// A Catmull-Rom curve through its points, so that a flight has no corners.
    pub fn at(&self, alpha: f32) -> f32 {
        let points = &self.curve;
        let Some(spans) = points.len().checked_sub(1).filter(|&spans| spans > 0) else {
            return points.first().copied().unwrap_or(0.0);
        };
        let span = ((alpha * spans as f32) as usize).min(spans - 1);
        let (t, from, to) = (alpha * spans as f32 - span as f32, points[span], points[span + 1]);
        let rise = to - from;
        let leaving = span.checked_sub(1).map_or(rise, |before| (to - points[before]) / 2.0);
        let entering = points.get(span + 2).map_or(rise, |after| (after - from) / 2.0);
        from + rise * t + t * (1.0 - t) * ((leaving - rise) * (1.0 - t) - (entering - rise) * t)
    }
}
