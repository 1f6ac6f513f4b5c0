//! A level's `[[lights]]`.

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Markers, Origin};
use crate::content::Loader;
use crate::content::data::values::{Color, Fraction, Positive, vector};
use crate::content::data::{Name, Spanned};
use crate::content::model::{LightKind, PunctualLight};
use crate::math::look_rotation;

/// A spot light is at full strength within this fraction of its cone.
const INNER_CONE: f32 = 0.7;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Light")]
pub struct LightData {
    /// The name of a marker, which gives the position.
    marker: Option<Name>,
    /// The position in metres, relative to the marker, or to the origin if there is no marker.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    position: Vec3,
    /// The light's colour. Default: `#ffffff`.
    color: Option<Color>,
    /// At 1, it lights a white surface to full white from one metre away. A brazier is about 7.
    /// Default: 7.
    intensity: Option<Positive>,
    /// The distance in metres at which it fades to nothing. Its cost grows with this. Default: 12.
    range: Option<Positive>,
    /// The fraction by which its brightness flickers, like a flame.
    #[serde(default)]
    flicker: Fraction,
    /// Makes it a spot light, whose cone is this many degrees across, up to 180.
    cone: Option<Positive>,
    /// The direction in which a spot light shines. Default: `[0, -1, 0]`.
    #[serde(default, deserialize_with = "vector")]
    #[schemars(with = "Option<[f32; 3]>")]
    direction: Option<Vec3>,
}

#[derive(Clone, Debug)]
pub struct Light {
    pub source: PunctualLight,
    /// A spot light shines along its -Z.
    pub transform: Affine3A,
    pub origin: Origin,
}

impl Light {
    pub(super) fn compile(
        loader: &mut Loader,
        markers: &Markers,
        entry: &Spanned<LightData>,
        origin: Origin,
    ) -> Option<Self> {
        let data = entry.get_ref();
        let beam = data.beam().map_err(|message| loader.error_in(entry.span(), message));
        let position = markers.placement(loader, &data.marker, data.position, None)?.position;
        let (kind, direction) = beam.ok()?;
        let source = PunctualLight {
            joint: 0,
            kind,
            color: data.color.map_or(Vec3::ONE, |color| color.0),
            intensity: data.intensity.map_or(7.0, |intensity| intensity.0),
            range: data.range.map_or(12.0, |range| range.0),
            flicker: data.flicker.0,
        };
        let transform = Affine3A::from_rotation_translation(look_rotation(-direction), position);
        Some(Self { source, transform, origin })
    }
}

impl LightData {
    fn beam(&self) -> Result<(LightKind, Vec3), &'static str> {
        let direction = self.direction.unwrap_or(Vec3::NEG_Y).try_normalize();
        let direction = direction.ok_or("this `direction` has no length; try [0, -1, 0]")?;
        match self.cone {
            None if self.direction.is_some() => {
                Err("only a spot light has a `direction`; add a `cone`, or remove this")
            }
            None => Ok((LightKind::Point, direction)),
            Some(Positive(degrees)) if degrees > 180.0 => {
                Err("a `cone` is at most 180 degrees across; lower it")
            }
            Some(Positive(degrees)) => {
                let outer = degrees.to_radians() / 2.0;
                Ok((LightKind::Spot(outer * INNER_CONE, outer), direction))
            }
        }
    }
}
