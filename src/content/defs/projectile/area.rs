//! The ball or beam within which a projectile hurts.

use glam::{Quat, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Filter, ProjectileData};
use crate::content::Loader;
use crate::content::data::last_set;
use crate::content::data::values::{Fraction, OneOrMany, Positive, vector};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Area")]
pub(super) struct AreaData {
    /// It hurts every fighter whose capsule is within this many metres of its centre, or of the
    /// beam's axis.
    radius: Positive,
    /// The metres of a beam's axis. A beam needs it.
    length: Option<Positive>,
    /// Where a beam starts, in metres in the projectile's own frame.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Option<Vec3>,
    /// Which way a beam points, in the projectile's own frame. Default: `[0, 0, 1]`.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    direction: Option<Vec3>,
    /// Whom the area can hurt. Default: `foes`.
    #[serde(default)]
    hits: Filter,
    /// Whether the level shields whoever is behind it.
    #[serde(default)]
    spares_hidden: bool,
    /// What fades from the centre to nothing at `radius`, measured to the fighter's middle. Debuffs
    /// are `push`, `lift`, `over_time` and `slow`.
    #[serde(default)]
    falloff: OneOrMany<Fading>,
    /// The share at which falloff stops. Without it a giant, whose middle is far from its shin,
    /// takes nothing. Default: 0.
    least: Option<Fraction>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Fading {
    Damage,
    Debuffs,
}

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub shape: Shape,
    pub radius: f32,
    pub hits: Filter,
    /// The level shields whoever is behind it.
    pub spares_hidden: bool,
    /// What is left at the rim: of damage, and of debuffs.
    least: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Radial,
    /// In the projectile's frame.
    Beam {
        offset: Vec3,
        span: Vec3,
    },
}

impl Shape {
    /// Where its axis starts in the world, and the way to its end.
    pub fn placed(self, position: Vec3, rotation: Quat) -> (Vec3, Vec3) {
        match self {
            Self::Radial => (position, Vec3::ZERO),
            Self::Beam { offset, span } => (position + rotation * offset, rotation * span),
        }
    }
}

impl Area {
    pub(super) fn choose(loader: &mut Loader, data: &ProjectileData) -> Option<Self> {
        let written = data.beam.as_ref().or(data.radial.as_ref())?;
        let (own, is_beam) = (written.get_ref(), data.beam.is_some());
        if let Some(radial) = data.radial.as_ref().filter(|_| is_beam) {
            let span = last_set([written.span(), radial.span()])?;
            loader.error(span, "keep either `radial` or `beam`");
            return None;
        }
        let shape = match own.length {
            _ if own.least.is_some() && own.falloff.0.is_empty() => {
                Err("`least` is where a `falloff` stops; add one")
            }
            _ if own.direction == Some(Vec3::ZERO) => Err("`direction` must point somewhere"),
            Some(length) if is_beam => Ok(Shape::Beam {
                offset: own.offset.unwrap_or_default(),
                span: own.direction.unwrap_or(Vec3::Z).normalize_or(Vec3::Z) * length.0,
            }),
            None if is_beam => Err("a beam needs a `length`; add one"),
            None if own.offset.or(own.direction).is_none() => Ok(Shape::Radial),
            _ => Err("`length`, `offset` and `direction` belong to a `beam`"),
        };
        let least = |fading| match own.falloff.0.contains(&fading) {
            true => own.least.unwrap_or_default().0,
            false => 1.0,
        };
        Some(Self {
            shape: shape.map_err(|message| loader.error_in(written.span(), message)).ok()?,
            radius: own.radius.0,
            hits: own.hits,
            spares_hidden: own.spares_hidden,
            least: [Fading::Damage, Fading::Debuffs].map(least),
        })
    }

    /// The share of damage, and of debuffs, that reaches this far from its centre or axis.
    pub fn falloff(&self, distance: f32) -> [f32; 2] {
        self.least.map(|least| (1.0 - distance / self.radius).clamp(least, 1.0))
    }
}
