//! Several projectiles launched together, in a pattern.

use std::f32::consts::TAU;
use std::num::NonZeroU16;

use glam::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Projectile;
use crate::content::Id;
use crate::content::context::Library;
use crate::content::data::values::{NonNegative, Positive};
use crate::content::data::{Name, Spanned};
use crate::math::FloatOps;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Volley")]
pub struct VolleyData {
    /// A file of `data/projectiles/`.
    projectile: Name,
    /// How they spread. Default: `fan`.
    #[serde(default)]
    pattern: Pattern,
    /// How many. All start from one point. Default: 1.
    count: Option<NonZeroU16>,
    /// Degrees, for the pattern. Default: 30.
    angle: Option<f32>,
    /// Degrees by which they are all lifted.
    #[serde(default)]
    pitch: f32,
    /// Seconds between them.
    #[serde(default)]
    interval: NonNegative,
    /// Aims each at a point this many metres off, and at no fighter. So do a ring and a spiral.
    /// Default: the target's.
    distance: Option<Positive>,
    /// Aims at the nearest foe in sight within this many metres, and launches nothing if there is
    /// none. That is how lightning jumps.
    seek: Option<Positive>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Pattern {
    /// Evenly across `angle`.
    #[default]
    Fan,
    /// Evenly all round, and level.
    Ring,
    /// Level, each `angle` further round than the last.
    Spiral,
    /// At random, within `angle` of the aim.
    Burst,
}

#[derive(Clone, Copy, Debug)]
pub struct Volley {
    pub projectile: Id<Projectile>,
    pattern: Pattern,
    pub count: u32,
    /// Radians.
    angle: f32,
    pitch: f32,
    /// Seconds from one launch to the next.
    pub interval: f32,
    /// Metres to the point that each is aimed at, in place of the target's own distance.
    pub distance: Option<f32>,
    /// Metres within which it picks the nearest foe for itself. With none there, it is not launched.
    pub seek: Option<f32>,
}

impl Volley {
    pub fn compile(written: &Spanned<VolleyData>, library: &mut Library) -> Option<Self> {
        let data = written.get_ref();
        if data.pattern == Pattern::Ring && data.angle.is_some() {
            library.loader.error(written.span(), "a ring goes all the way round; remove `angle`");
        }
        Some(Self {
            projectile: library.loader.refer_in("projectiles", "projectile", &data.projectile)?,
            pattern: data.pattern,
            count: data.count.map_or(1, |count| count.get().into()),
            angle: data.angle.unwrap_or(30.0).to_radians(),
            pitch: data.pitch.to_radians(),
            interval: data.interval.0,
            seek: data.seek.map(|range| range.0),
            distance: data.distance.map(|distance| distance.0),
        })
    }

    /// Whether it ignores how high or low the aim is.
    pub fn is_level(&self) -> bool {
        matches!(self.pattern, Pattern::Ring | Pattern::Spiral)
    }

    /// Radians leftwards and upwards from the aim.
    pub fn turn(&self, shot: u32, random: &mut fastrand::Rng) -> Vec2 {
        let (shot, count) = (shot as f32, self.count as f32);
        let turn = match self.pattern {
            Pattern::Fan => {
                Vec2::X * self.angle * (shot - (count - 1.0) / 2.0) / (count - 1.0).at_least(1.0)
            }
            Pattern::Ring => Vec2::X * TAU * shot / count,
            Pattern::Spiral => Vec2::X * self.angle * shot,
            Pattern::Burst => Self::stray(self.angle, random),
        };
        turn + Vec2::Y * self.pitch
    }

    /// Evenly at random, over a disc.
    pub fn stray(radius: f32, random: &mut fastrand::Rng) -> Vec2 {
        radius * random.f32().sqrt() * Vec2::from_angle(TAU * random.f32())
    }
}
