//! Several projectiles launched together, in a pattern.

use std::f32::consts::TAU;
use std::num::NonZeroU16;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Projectile;
use crate::content::Id;
use crate::content::context::LoadContext;
use crate::content::data::values::{NonNegative, Positive};
use crate::content::data::{Name, Spanned};
use crate::math::FloatOps;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Volley")]
pub struct VolleyData {
    /// The name of a projectile in `data/projectiles/`.
    pub projectile: Name,
    /// The pattern in which the projectiles spread. Default: `fan`.
    #[serde(default)]
    pub pattern: VolleyPattern,
    /// The number of projectiles. They all start from the same point. Default: 1.
    pub count: Option<NonZeroU16>,
    /// The pattern's angle, in degrees. Default: 30.
    pub angle: Option<f32>,
    /// An upward angle added to every projectile, in degrees.
    #[serde(default)]
    pub pitch: f32,
    /// Seconds between one launch and the next.
    #[serde(default)]
    pub interval: NonNegative,
    /// Aims each projectile at a point this many metres away, instead of at a fighter. A ring or a
    /// spiral always aims at points. Default: the target's distance.
    pub distance: Option<Positive>,
    /// Aims at the nearest visible enemy within this many metres, and launches nothing if there is
    /// none. Use it for chain lightning.
    pub seek: Option<Positive>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum VolleyPattern {
    /// Spread evenly across `angle`.
    #[default]
    Fan,
    /// Spread evenly around a horizontal circle.
    Ring,
    /// Horizontal, with each projectile turned `angle` further than the last.
    Spiral,
    /// Scattered at random within `angle` of the aim direction.
    Burst,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Volley {
    pub projectile: Id<Projectile>,
    pattern: VolleyPattern,
    pub count: u32,
    /// Radians.
    angle: f32,
    pitch: f32,
    /// Seconds from one launch to the next.
    pub interval: f32,
    /// The distance to the aim point in metres, which replaces the distance to the target.
    pub distance: Option<f32>,
    /// The range in metres within which it targets the nearest enemy. If there is none, nothing is
    /// launched.
    pub seek: Option<f32>,
}

impl Volley {
    pub fn single(projectile: Id<Projectile>) -> Self {
        let (pattern, distance, seek) = Default::default();
        Self {
            projectile,
            pattern,
            count: 1,
            angle: 0.0,
            pitch: 0.0,
            interval: 0.0,
            distance,
            seek,
        }
    }

    pub fn compile(spanned: &Spanned<VolleyData>, context: &mut LoadContext) -> Option<Self> {
        let data = spanned.get_ref();
        if data.pattern == VolleyPattern::Ring && data.angle.is_some() {
            context
                .loader
                .error(spanned.span(), "a ring always covers a full circle; remove `angle`");
        }
        Some(Self {
            projectile: context.loader.resolve_in_folder(
                "projectiles",
                "projectile",
                &data.projectile,
            )?,
            pattern: data.pattern,
            count: data.count.map_or(1, |count| count.get().into()),
            angle: data.angle.unwrap_or(30.0).to_radians(),
            pitch: data.pitch.to_radians(),
            interval: data.interval.0,
            seek: data.seek.map(|range| range.0),
            distance: data.distance.map(|distance| distance.0),
        })
    }

    /// Whether the pattern is horizontal, and so ignores the aim's pitch.
    pub fn is_horizontal(&self) -> bool {
        matches!(self.pattern, VolleyPattern::Ring | VolleyPattern::Spiral)
    }

    /// One shot's offset from the aim direction, in radians to the left and upwards.
    pub fn aim_offset(&self, shot: u32, random: &mut fastrand::Rng) -> Vec2 {
        let (shot, count) = (shot as f32, self.count as f32);
        let turn = match self.pattern {
            VolleyPattern::Fan => {
                Vec2::X * self.angle * (shot - (count - 1.0) / 2.0) / (count - 1.0).at_least(1.0)
            }
            VolleyPattern::Ring => Vec2::X * TAU * shot / count,
            VolleyPattern::Spiral => Vec2::X * self.angle * shot,
            VolleyPattern::Burst => Self::random_in_disc(self.angle, random),
        };
        turn + Vec2::Y * self.pitch
    }

    /// A uniformly random point on a disc.
    pub fn random_in_disc(radius: f32, random: &mut fastrand::Rng) -> Vec2 {
        radius * random.f32().sqrt() * Vec2::from_angle(TAU * random.f32())
    }
}
