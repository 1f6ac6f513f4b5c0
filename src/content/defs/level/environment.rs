//! A level's lighting, sky, fog and colour grading. The time of day gives the defaults, and the
//! `[look]` table overrides them.

use glam::{FloatExt, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::Model;
use crate::content::data::values::{Color, Fraction, NonNegative, Positive};
use crate::content::model::LightKind;
use crate::math;
use crate::math::{yaw_direction, yaw_of};

macro_rules! environment_keys {
    ($($(#[$doc:meta])* $key:ident: $kind:ty,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Environment {
            $($(#[$doc])* pub $key: $kind,)+
        }

        /// The environment keys that a level overrides.
        #[derive(Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(title = "Level look")]
        pub struct EnvironmentData {
            $($(#[$doc])* $key: Option<$kind>,)+
        }

        impl EnvironmentData {
            fn merge_over(&self, defaults: Environment) -> Environment {
                Environment { $($key: self.$key.unwrap_or(defaults.$key),)+ }
            }
        }
    };
}

environment_keys! {
    /// The direction towards the sun, as a yaw in degrees. 0 is +Z, and 90 is +X. Default: set by
    /// the hour.
    sun_azimuth: f32,
    /// The sun's angle above the horizon, in degrees. The lower it is, the more its colour spreads
    /// over the sky. Default: set by the hour.
    sun_elevation: f32,
    /// The colour of sunlight. Default: set by the hour.
    sun_color: Color,
    /// The sun's intensity. At 1, a white matte surface that faces the sun has the sun's colour. It
    /// is 1.6 at noon and 3 at dusk. Default: set by the hour.
    sun_strength: NonNegative,
    /// The colour of the sky straight overhead. Default: set by the hour.
    sky_color: Color,
    /// The colour of the sky at the horizon, and of the haze that distant objects fade into.
    /// Default: set by the hour.
    horizon_color: Color,
    /// The colour of the light that bounces up from the ground. Default: set by the hour.
    ground_color: Color,
    /// Cloud cover, from 0 (clear) to 1 (overcast). Clouds drift with `ambience.wind`.
    /// Default: 0.45.
    clouds: Fraction,
    /// The brightness of the stars, which is 1 at night. Default: set by the hour.
    stars: NonNegative,
    /// The intensity of ambient light, and of reflections in metal. Default: 1.
    ambient_strength: NonNegative,
    /// At 1, a room of `indoor_color` replaces the sky and ground in ambient light, reflections and
    /// haze. The sun and sky still show through openings. Default: 0, or 1 with a `room`.
    indoor: Fraction,
    /// The colour of the room that `indoor` uses. Default: `#54443c`.
    indoor_color: Color,
    /// The box in which `indoor` applies. Put its sides inside the walls and below the floor.
    /// Daylight reaches 1.5 m into it. Default: everywhere.
    room: Room,
    /// The strength of ambient occlusion, which darkens creases and corners. Default: 1.
    occlusion: NonNegative,
    /// The colour of the rim light on characters. Default: `#b4ccff`.
    rim_color: Color,
    /// The intensity of the rim light on characters. Default: 0.5.
    rim_strength: NonNegative,
    /// The distance in metres at which sky-coloured haze is 50% opaque. Default: 400.
    haze_distance: Positive,
    /// The distance in metres at which fog is 50% opaque, at `fog_height`. Default: no fog.
    fog_distance: Positive,
    /// The height in metres at which the fog has the density that `fog_distance` gives. Default: 0.
    fog_height: f32,
    /// The fog's density halves for each rise of this many metres above `fog_height`, and doubles
    /// for each such drop below it, so fog fills pits. Default: 4.
    fog_falloff: Positive,
    /// The fog's colour. It brightens towards the sun. Default: the horizon's colour, or the
    /// room's.
    fog_color: Color,
    /// The strength of light shafts (god rays). At 1 they are clearly visible. They are stronger
    /// indoors and towards the sun. Default: 0.
    sunbeams: NonNegative,
    /// The strength of the glow around bright objects. Default: 0.4.
    bloom: NonNegative,
    /// A multiplier for the image's brightness, applied before tone mapping. Default: 1.
    exposure: Positive,
    /// Contrast around middle grey. Useful values are from 0.8 to 1.3. Default: 1.
    contrast: Positive,
    /// A multiplier for colour saturation. 0 gives greyscale. Default: 1.
    saturation: NonNegative,
    /// The tint of the image's dark areas. Use a pale colour, such as `#dce6ff`.
    /// Default: `#ffffff`.
    shadow_tint: Color,
    /// The tint of the image's bright areas. Use a pale colour, such as `#fff0dc`.
    /// Default: `#ffffff`.
    highlight_tint: Color,
    /// The fraction by which the corners of the image are darkened. Default: 0.25.
    vignette: Fraction,
}

/// An axis-aligned box, given by any two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Room")]
pub struct Room {
    /// One corner, in metres.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    pub from: Vec3,
    /// The opposite corner, in metres.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    pub to: Vec3,
}

/// The lighting at one time of day.
#[derive(Clone, Copy)]
struct DayKey {
    hour: f32,
    /// The sun's azimuth, elevation and strength, and the brightness of the stars.
    values: [f32; 4],
    /// The colours of the sun, sky, horizon and ground.
    colors: [u32; 4],
}

const fn day_key(hour: f32, values: [f32; 4], colors: [u32; 4]) -> DayKey {
    DayKey { hour, values, colors }
}

/// The sun and the moon share one light. They swap at a moment when its strength is zero.
const DAY_CYCLE: [DayKey; 14] = [
    day_key(0.0, [35.0, 50.0, 0.5, 1.0], [0x9db8ff, 0x142244, 0x2a3a60, 0x181b26]),
    day_key(3.0, [-10.0, 30.0, 0.5, 1.0], [0x9db8ff, 0x142244, 0x2a3a60, 0x181b26]),
    day_key(4.5, [-30.0, 15.0, 0.0, 0.6], [0x9db8ff, 0x1e2e5c, 0x555882, 0x22222c]),
    day_key(4.5, [147.0, -2.0, 0.0, 0.6], [0xff7a48, 0x1e2e5c, 0x555882, 0x22222c]),
    day_key(6.0, [125.0, 10.0, 2.4, 0.0], [0xffb478, 0x4268aa, 0xb8a8b8, 0x4e4440]),
    day_key(9.0, [80.0, 32.0, 1.9, 0.0], [0xffe6c4, 0x6089cc, 0xbcc8dc, 0x665e56]),
    day_key(12.0, [35.0, 45.0, 1.6, 0.0], [0xfff1dd, 0x6f93cf, 0xc3cedd, 0x6b645c]),
    day_key(16.0, [-25.0, 34.0, 2.0, 0.0], [0xffe4bc, 0x5c86c8, 0xbcc4d6, 0x6b6054]),
    day_key(18.0, [-55.0, 21.0, 2.8, 0.0], [0xffc590, 0x456eb4, 0xa4aecc, 0x5e5048]),
    day_key(19.0, [-70.0, 13.0, 3.0, 0.1], [0xffac6c, 0x3a5ea6, 0x9096be, 0x524442]),
    day_key(20.5, [-92.0, -2.0, 0.0, 0.6], [0xff6a40, 0x1e2e5c, 0x585482, 0x24212c]),
    day_key(20.5, [88.0, 15.0, 0.0, 0.6], [0x9db8ff, 0x1e2e5c, 0x585482, 0x24212c]),
    day_key(22.0, [65.0, 35.0, 0.5, 1.0], [0x9db8ff, 0x142244, 0x2a3a60, 0x181b26]),
    day_key(24.0, [35.0, 50.0, 0.5, 1.0], [0x9db8ff, 0x142244, 0x2a3a60, 0x181b26]),
];

impl EnvironmentData {
    /// An explicit key overrides the sun in the level's model, which overrides the time of day.
    pub fn resolve(&self, hour: f32, model: Option<&Model>) -> Environment {
        let mut defaults = Environment::at(hour);
        if let Some(model) = model
            && let Some(sun) = model.lights.iter().find(|lamp| lamp.kind == LightKind::Directional)
        {
            let towards = model.skeleton.rest_matrices()[sun.joint].matrix3.z_axis;
            let towards = Vec3::from(towards).normalize_or(Vec3::Y);
            defaults.sun_azimuth = yaw_of(towards).to_degrees();
            defaults.sun_elevation = math::asin(towards.y.clamp(-1.0, 1.0)).to_degrees();
            (defaults.sun_color, defaults.sun_strength) =
                (Color(sun.color), NonNegative(sun.intensity));
        }
        defaults.indoor.0 = f32::from(self.room.is_some());
        let merged = self.merge_over(defaults);
        let indoor = if self.room.is_some() { 0.0 } else { merged.indoor.0 };
        let fog_color = merged.horizon_color.0.lerp(merged.indoor_color.0, indoor);
        self.merge_over(Environment { fog_color: Color(fog_color), ..defaults })
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self::at(12.0)
    }
}

impl Environment {
    /// `hour` is from 0 to 24.
    pub fn at(hour: f32) -> Self {
        let next = DAY_CYCLE.partition_point(|key| key.hour <= hour).clamp(1, DAY_CYCLE.len() - 1);
        let (from, to) = (DAY_CYCLE[next - 1], DAY_CYCLE[next]);
        let fraction = f32::inverse_lerp(from.hour, to.hour, hour);
        let [sun_azimuth, sun_elevation, sun_strength, stars] =
            std::array::from_fn(|index| from.values[index].lerp(to.values[index], fraction));
        let [sun_color, sky_color, horizon_color, ground_color] = std::array::from_fn(|index| {
            let [from, to] = [from, to].map(|key| Color::from_hex(key.colors[index]).0);
            Color(from.lerp(to, fraction))
        });
        Self {
            sun_azimuth,
            sun_elevation,
            sun_color,
            sun_strength: NonNegative(sun_strength),
            sky_color,
            horizon_color,
            ground_color,
            clouds: Fraction(0.45),
            stars: NonNegative(stars),
            ambient_strength: NonNegative(1.0),
            indoor: Fraction(0.0),
            indoor_color: Color::from_hex(0x54443c),
            room: Room { from: Vec3::splat(-1e9), to: Vec3::splat(1e9) },
            occlusion: NonNegative(1.0),
            rim_color: Color::from_hex(0xb4ccff),
            rim_strength: NonNegative(0.5),
            haze_distance: Positive(400.0),
            fog_distance: Positive(f32::INFINITY),
            fog_height: 0.0,
            fog_falloff: Positive(4.0),
            fog_color: horizon_color,
            sunbeams: NonNegative(0.0),
            bloom: NonNegative(0.4),
            exposure: Positive(1.0),
            contrast: Positive(1.0),
            saturation: NonNegative(1.0),
            shadow_tint: Color(Vec3::ONE),
            highlight_tint: Color(Vec3::ONE),
            vignette: Fraction(0.25),
        }
    }

    pub fn towards_sun(&self) -> Vec3 {
        let (rise, run) = math::sin_cos(self.sun_elevation.to_radians());
        yaw_direction(self.sun_azimuth.to_radians()) * run + Vec3::Y * rise
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::content::model::fixture::GltfFixture;

    #[test]
    fn lighting_changes_smoothly_through_the_day() {
        let light = |minute: u16| {
            let look = Environment::at(f32::from(minute % 1440) / 60.0);
            [look.towards_sun() * look.sun_strength.0, look.sky_color.0]
        };
        for minute in 0..1440 {
            let steps = light(minute).into_iter().zip(light(minute + 1));
            assert!(steps.map(|(a, b)| a.distance(b)).all(|step| step < 0.05), "minute {minute}");
        }
        assert!(light(720)[1].length() > 8.0 * light(0)[1].length());
    }

    #[test]
    fn keys_override_the_models_sun_which_overrides_the_hour() {
        let lit = json!({ "KHR_lights_punctual": { "light": 0 } });
        let quarter_turn = glam::Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
        let mut fixture =
            GltfFixture::new(json!([{ "extensions": lit, "rotation": quarter_turn }]));
        fixture.json["extensions"]["KHR_lights_punctual"]["lights"] =
            json!([{ "type": "directional" }]);
        let look: EnvironmentData =
            toml::from_str("sun_strength = 7\nhorizon_color = '#ff0000'").unwrap();
        let found = look.resolve(19.0, Some(&fixture.parse().unwrap()));
        assert!(found.towards_sun().distance(Vec3::X) < 1e-4);
        assert_eq!((found.sun_strength.0, found.fog_color.0), (7.0, Vec3::X));
        assert_eq!(found.sky_color, Environment::at(19.0).sky_color);
    }
}
