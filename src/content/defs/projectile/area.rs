//! Area of effect: the sphere or beam within which a projectile deals damage.

use glam::{Quat, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::filter::HitFilter;
use crate::content::Loader;
use crate::content::data::values::{Fraction, OneOrMany, Positive, vector};
use crate::content::data::{Spanned, most_derived};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Area")]
pub(super) struct AreaData {
    /// It damages every fighter whose capsule is within this many metres of its centre, or of the
    /// beam's axis.
    radius: Positive,
    /// The length of a beam, in metres. A beam must have one.
    length: Option<Positive>,
    /// Where a beam starts, in metres, in the projectile's local space.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Option<Vec3>,
    /// The direction of a beam, in the projectile's local space. Default: `[0, 0, 1]`.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    direction: Option<Vec3>,
    /// Which fighters the area can damage, other than its launcher. Default: `foes`.
    #[serde(default)]
    hits: HitFilter,
    /// Whether it can also damage the fighter who launched it, whatever `hits` says.
    #[serde(default)]
    hits_launcher: bool,
    /// Whether level geometry shields fighters who are behind it.
    #[serde(default)]
    spares_hidden: bool,
    /// What falls off from full at the centre to nothing at `radius`, measured to the fighter's
    /// centre. The debuffs are `push`, `lift`, `over_time` and `slow`.
    #[serde(default)]
    falloff: OneOrMany<FalloffTarget>,
    /// The minimum fraction that falloff leaves. Without it, a giant whose centre is far from a hit
    /// on its shin takes no damage. Default: 0.
    least: Option<Fraction>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum FalloffTarget {
    Damage,
    Debuffs,
}

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub shape: AreaShape,
    pub radius: f32,
    pub hits: HitFilter,
    pub hits_launcher: bool,
    /// Whether level geometry shields fighters who are behind it.
    pub spares_hidden: bool,
    /// The minimum falloff multipliers, for damage and for debuffs.
    min_falloff: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum AreaShape {
    Radial,
    /// In the projectile's local space.
    Beam {
        offset: Vec3,
        span: Vec3,
    },
}

impl AreaShape {
    /// The start of its axis in world space, and the vector from there to its end.
    pub fn world_axis(self, position: Vec3, rotation: Quat) -> (Vec3, Vec3) {
        match self {
            Self::Radial => (position, Vec3::ZERO),
            Self::Beam { offset, span } => (position + rotation * offset, rotation * span),
        }
    }
}

impl Area {
    pub(super) fn compile(
        loader: &mut Loader,
        radial: Option<&Spanned<AreaData>>,
        beam: Option<&Spanned<AreaData>>,
    ) -> Option<Self> {
        let spanned = beam.or(radial)?;
        let (data, is_beam) = (spanned.get_ref(), beam.is_some());
        if let Some(radial) = radial.filter(|_| is_beam) {
            let span = most_derived([spanned.span(), radial.span()])?;
            loader.error(span, "keep either `radial` or `beam`");
            return None;
        }
        let shape = match data.length {
            _ if data.least.is_some() && data.falloff.0.is_empty() => {
                Err("`least` is the minimum of a `falloff`; add one")
            }
            _ if data.direction == Some(Vec3::ZERO) => Err("`direction` must point somewhere"),
            Some(length) if is_beam => Ok(AreaShape::Beam {
                offset: data.offset.unwrap_or_default(),
                span: data.direction.unwrap_or(Vec3::Z).normalize_or(Vec3::Z) * length.0,
            }),
            None if is_beam => Err("a beam needs a `length`; add one"),
            None if data.offset.or(data.direction).is_none() => Ok(AreaShape::Radial),
            _ => Err("`length`, `offset` and `direction` belong to a `beam`"),
        };
        let min_falloff = |target| match data.falloff.0.contains(&target) {
            true => data.least.unwrap_or_default().0,
            false => 1.0,
        };
        Some(Self {
            shape: shape.map_err(|message| loader.error_in(spanned.span(), message)).ok()?,
            radius: data.radius.0,
            hits: data.hits,
            hits_launcher: data.hits_launcher,
            spares_hidden: data.spares_hidden,
            min_falloff: [FalloffTarget::Damage, FalloffTarget::Debuffs].map(min_falloff),
        })
    }

    /// The multipliers for damage and for debuffs at this distance from the centre or axis.
    pub fn falloff(&self, distance: f32) -> [f32; 2] {
        self.min_falloff.map(|min_falloff| (1.0 - distance / self.radius).clamp(min_falloff, 1.0))
    }
}
