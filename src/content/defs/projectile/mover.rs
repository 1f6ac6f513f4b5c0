//! Movers: the ways in which a projectile can travel.

use std::ops::Range;

use glam::FloatExt;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::Loader;
use crate::content::data::Spanned;
use crate::content::data::most_derived;
use crate::content::data::values::{MinMax, NonNegative, Numbers, Positive};
use crate::math::FloatOps;

#[derive(Debug)]
pub enum Mover {
    Static,
    /// The speed, in metres a second.
    Straight(f32),
    Interpolated(Interpolated),
    Ballistic(Ballistic),
    Tracking(Tracking),
    /// It stays attached to its caster and points along the aim until the cast ends.
    Carried,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Straight")]
pub(super) struct StraightData {
    /// The speed, in metres a second.
    speed: Positive,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Interpolated")]
pub struct Interpolated {
    /// The speed, in metres a second.
    pub speed: Positive,
    /// Offsets the path to the right.
    #[serde(default)]
    side: Sway,
    /// Offsets the path forwards.
    #[serde(default)]
    along: Sway,
    /// Offsets the path upwards.
    #[serde(default)]
    lift: Sway,
}

/// An offset from the straight path, which varies over the flight.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Sway")]
pub struct Sway {
    /// Offsets in metres, evenly spaced from launch to arrival.
    curve: Vec<f32>,
    /// `curve` is multiplied by a random number between these two. Default: `[1, 1]`.
    gain: Option<Numbers<2>>,
    /// Maps the distance to the target at launch to a second multiplier. It is clamped at both
    /// ends.
    by_distance: Option<GainMap>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Gain by distance")]
struct GainMap {
    /// Two distances, as `[near, far]` in metres.
    distance: MinMax,
    /// The multiplier at each of those distances.
    gain: Numbers<2>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Ballistic")]
pub(super) struct BallisticData {
    /// The downward acceleration, in metres a second squared. Default: 10.
    gravity: Option<Positive>,
    /// The launch angle, in degrees upwards. Give either this or `speed`, and the other is
    /// calculated.
    pitch: Option<f32>,
    /// The launch speed, in metres a second. Give either this or `pitch`, and the other is
    /// calculated.
    speed: Option<Positive>,
    /// With `speed`, whether to use the higher of the two possible arcs.
    #[serde(default)]
    high_arc: bool,
    /// The maximum launch speed, in metres a second. If the shot needs more, nothing is launched
    /// and the log says so.
    max_speed: Option<Positive>,
    /// The number of iterations used to lead a moving target.
    #[serde(default)]
    lead: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Ballistic {
    pub gravity: f32,
    pub solver: BallisticSolver,
    pub max_speed: f32,
    /// The number of iterations used to lead a moving target.
    pub lead: u8,
}

/// The launch parameter that is fixed. The other is calculated from the landing point.
#[derive(Clone, Copy, Debug)]
pub enum BallisticSolver {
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
    /// The speed at launch, in metres a second.
    pub speed: NonNegative,
    /// The maximum speed that it accelerates to, in metres a second.
    pub max_speed: Option<NonNegative>,
    /// The forward acceleration, in metres a second squared.
    #[serde(default)]
    pub acceleration: f32,
    /// The sideways acceleration, in metres a second squared. The turning radius is speed² divided
    /// by this. 0 turns instantly.
    #[serde(default)]
    pub lateral_acceleration: NonNegative,
    /// How far it leads a moving target. 1 allows for all of the target's motion.
    #[serde(default)]
    pub prediction: NonNegative,
}

/// The keys of a projectile that each select a mover.
pub(super) struct MoverKeys<'a> {
    pub straight: &'a Option<Spanned<StraightData>>,
    pub interpolated: &'a Option<Spanned<Interpolated>>,
    pub ballistic: &'a Option<Spanned<BallisticData>>,
    pub tracking: &'a Option<Spanned<Tracking>>,
    pub carried: &'a Option<Spanned<bool>>,
}

impl Mover {
    pub(super) fn compile(loader: &mut Loader, keys: MoverKeys) -> Option<Self> {
        fn candidate<T>(
            table: &Option<Spanned<T>>,
            compile: impl FnOnce(&T) -> Result<Mover, &'static str>,
        ) -> Option<(Range<usize>, Result<Mover, &'static str>)> {
            table.as_ref().map(|table| (table.span(), compile(table.get_ref())))
        }
        let candidates = [
            candidate(keys.straight, |data| Ok(Self::Straight(data.speed.0))),
            candidate(keys.interpolated, |data| Ok(Self::Interpolated(data.clone()))),
            candidate(keys.ballistic, |data| data.compile().map(Self::Ballistic)),
            candidate(keys.tracking, |data| Ok(Self::Tracking(*data))),
            candidate(&keys.carried.clone().filter(|is_on| *is_on.get_ref()), |_| {
                Ok(Self::Carried)
            }),
        ];
        let mut candidates = candidates.into_iter().flatten();
        let Some((span, mover)) = candidates.next() else { return Some(Self::Static) };
        if let Some((second, _)) = candidates.next() {
            let movers = "`straight`, `interpolated`, `ballistic`, `tracking` and `carried`";
            let fix = format!("keep one of {movers}, counting any that it inherits");
            let message = format!("a projectile can have only one mover; {fix}");
            loader.error(most_derived([span.clone(), second])?, message);
        }
        mover.map_err(|message| loader.error_in(span, message)).ok()
    }
}

impl BallisticData {
    fn compile(&self) -> Result<Ballistic, &'static str> {
        let solver = match (self.pitch, self.speed) {
            (Some(_), None) if self.high_arc => return Err("`high_arc` goes with `speed`"),
            (Some(pitch), None) if pitch.abs() < 90.0 => BallisticSolver::Pitch(pitch.to_radians()),
            (Some(_), None) => return Err("`pitch` is in degrees; keep it between -90 and 90"),
            (None, Some(speed)) => {
                BallisticSolver::Speed { speed: speed.0, high_arc: self.high_arc }
            }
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
    /// The offsets to the right, forwards and upwards.
    pub fn sways(&self) -> [&Sway; 3] {
        [&self.side, &self.along, &self.lift]
    }
}

impl Sway {
    /// The multiplier for one flight. `roll` is a random number from 0 to 1.
    pub fn gain(&self, distance: f32, roll: f32) -> f32 {
        let factor = self.gain.as_ref().map_or(1.0, |Numbers([a, b])| a.lerp(*b, roll));
        let map = |GainMap { distance: MinMax([near, far]), gain: Numbers([a, b]) }: &GainMap| {
            a.lerp(*b, ((distance - near) / (far - near).at_least(1e-6)).clamp(0.0, 1.0))
        };
        factor * self.by_distance.as_ref().map_or(1.0, map)
    }

    /// Samples a Catmull-Rom spline through the points, so that the path has no corners.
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
