//! A level's light and air: its `[look]` table.

use glam::Vec3;
use serde::Deserialize;

use super::data::values::{Color, Fraction, NonNegative, Positive};
use crate::anim::heading;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Environment {
    /// Degrees: the yaw that faces the sun.
    pub sun_azimuth: f32,
    /// Degrees above the horizon.
    pub sun_elevation: f32,
    pub sun_color: Color,
    /// A white matte surface that faces the sun is this bright.
    pub sun_strength: NonNegative,
    /// The sky straight overhead.
    pub sky_color: Color,
    /// The sky at the horizon, and the haze that distant things fade into.
    pub horizon_color: Color,
    /// The light that comes back up from the ground.
    pub ground_color: Color,
    /// How strongly sky and ground light the scene.
    pub ambient_strength: NonNegative,
    /// Metres at which haze hides half of a thing.
    pub haze_distance: Positive,
    /// How much of the sky is cloud.
    pub clouds: Fraction,
    /// How strongly bright things glow.
    pub bloom: NonNegative,
    /// Multiplies the picture before tone mapping.
    pub exposure: Positive,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            sun_azimuth: 35.0,
            sun_elevation: 45.0,
            sun_color: Color::from_hex(0xfff1dd),
            sun_strength: NonNegative(1.6),
            sky_color: Color::from_hex(0x6f93cf),
            horizon_color: Color::from_hex(0xc3cedd),
            ground_color: Color::from_hex(0x6b645c),
            ambient_strength: NonNegative(1.0),
            haze_distance: Positive(400.0),
            clouds: Fraction(0.45),
            bloom: NonNegative(0.4),
            exposure: Positive(1.0),
        }
    }
}

impl Environment {
    pub fn towards_sun(&self) -> Vec3 {
        let (rise, run) = self.sun_elevation.to_radians().sin_cos();
        heading(self.sun_azimuth.to_radians()) * run + Vec3::Y * rise
    }
}
