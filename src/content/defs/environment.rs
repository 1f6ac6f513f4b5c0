//! A level's light and air: what its hour gives, and its `[look]` table on top.

use glam::{FloatExt, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::Model;
use crate::content::data::values::{Color, Fraction, NonNegative, Positive};
use crate::content::model::Beam;
use crate::math;
use crate::math::{heading, yaw_of};

macro_rules! keys {
    ($($(#[$doc:meta])* $key:ident: $kind:ty,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Environment {
            $($(#[$doc])* pub $key: $kind,)+
        }

        /// The keys that a level gives.
        #[derive(Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[schemars(title = "Level look")]
        pub struct Look {
            $($(#[$doc])* $key: Option<$kind>,)+
        }

        impl Look {
            fn over(&self, usual: Environment) -> Environment {
                Environment { $($key: self.$key.unwrap_or(usual.$key),)+ }
            }
        }
    };
}

keys! {
    /// Degrees: the yaw that faces the sun. 0 is +Z, and 90 is +X. Default: by the hour.
    sun_azimuth: f32,
    /// Degrees above the horizon. The lower the sun, the more its colour spreads over the sky.
    /// Default: by the hour.
    sun_elevation: f32,
    /// The colour of sunlight. Default: by the hour.
    sun_color: Color,
    /// At 1, a white matte surface that faces the sun has the sun's colour. Noon is 1.6 and dusk 3.
    /// Default: by the hour.
    sun_strength: NonNegative,
    /// The sky straight overhead. Default: by the hour.
    sky_color: Color,
    /// The sky at the horizon, and the haze that distant things fade into. Default: by the hour.
    horizon_color: Color,
    /// The light that comes back up from the ground. Default: by the hour.
    ground_color: Color,
    /// From 0, clear, to 1, overcast. They drift with `ambience.wind`. Default: 0.45.
    clouds: Fraction,
    /// How bright the stars are: 1 at night. Default: by the hour.
    stars: NonNegative,
    /// How strongly the surroundings light the scene and show in metal. Default: 1.
    ambient_strength: NonNegative,
    /// At 1, a room of `indoor_color` replaces sky and ground in ambient light, reflections and
    /// haze. Sun and sky still show through openings. Default: 0, or 1 with a `room`.
    indoor: Fraction,
    /// The colour of that room. Default: `#54443c`.
    indoor_color: Color,
    /// The box in which `indoor` applies. Put its sides inside the walls and below the floor;
    /// daylight reaches 1.5 m in. Default: everywhere.
    room: Room,
    /// How dark creases and corners are. Default: 1.
    occlusion: NonNegative,
    /// The colour of the light on the outlines of characters. Default: `#b4ccff`.
    rim_color: Color,
    /// The strength of the light on the outlines of characters. Default: 0.5.
    rim_strength: NonNegative,
    /// Metres at which haze, of the sky's colour, hides half of a thing. Default: 400.
    haze_distance: Positive,
    /// Metres at which fog hides half of a thing, at `fog_height`. Default: no fog.
    fog_distance: Positive,
    /// The height, in metres, at which `fog_distance` holds. Default: 0.
    fog_height: f32,
    /// Fog halves with each rise of this many metres above `fog_height`, and doubles below it, so
    /// it fills a drop. Default: 4.
    fog_falloff: Positive,
    /// The fog's colour. It brightens towards the sun. Default: the horizon's, or the room's.
    fog_color: Color,
    /// Shafts of light where the sun shines through the air; 1 is plain to see. They are stronger
    /// indoors and towards the sun. Default: 0.
    sunbeams: NonNegative,
    /// How strongly bright things glow. Default: 0.4.
    bloom: NonNegative,
    /// Multiplies the picture before tone mapping. Default: 1.
    exposure: Positive,
    /// It turns about middle grey; 0.8 to 1.3 is its useful range. Default: 1.
    contrast: Positive,
    /// Multiplies the strength of colours. 0 is grey. Default: 1.
    saturation: NonNegative,
    /// The hue of dark parts. Use a pale colour, such as `#dce6ff`. Default: `#ffffff`.
    shadow_tint: Color,
    /// The hue of bright parts. Use a pale colour, such as `#fff0dc`. Default: `#ffffff`.
    highlight_tint: Color,
    /// The share of light that the corners lose. Default: 0.25.
    vignette: Fraction,
}

/// A box, by any two opposite corners.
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

/// The hour; the sun's azimuth, elevation and strength; the stars; and the colours of sun, sky,
/// horizon and ground. The moon takes the sun's place while neither gives any light.
const DAY: [(f32, [f32; 4], [u32; 4]); 14] = [
    (0.0, [35.0, 50.0, 0.5, 1.0], [0x9db8ff, 0x142244, 0x2a3a60, 0x181b26]),
    (3.0, [-10.0, 30.0, 0.5, 1.0], [0x9db8ff, 0x142244, 0x2a3a60, 0x181b26]),
    (4.5, [-30.0, 15.0, 0.0, 0.6], [0x9db8ff, 0x1e2e5c, 0x555882, 0x22222c]),
    (4.5, [147.0, -2.0, 0.0, 0.6], [0xff7a48, 0x1e2e5c, 0x555882, 0x22222c]),
    (6.0, [125.0, 10.0, 2.4, 0.0], [0xffb478, 0x4268aa, 0xb8a8b8, 0x4e4440]),
    (9.0, [80.0, 32.0, 1.9, 0.0], [0xffe6c4, 0x6089cc, 0xbcc8dc, 0x665e56]),
    (12.0, [35.0, 45.0, 1.6, 0.0], [0xfff1dd, 0x6f93cf, 0xc3cedd, 0x6b645c]),
    (16.0, [-25.0, 34.0, 2.0, 0.0], [0xffe4bc, 0x5c86c8, 0xbcc4d6, 0x6b6054]),
    (18.0, [-55.0, 21.0, 2.8, 0.0], [0xffc590, 0x456eb4, 0xa4aecc, 0x5e5048]),
    (19.0, [-70.0, 13.0, 3.0, 0.1], [0xffac6c, 0x3a5ea6, 0x9096be, 0x524442]),
    (20.5, [-92.0, -2.0, 0.0, 0.6], [0xff6a40, 0x1e2e5c, 0x585482, 0x24212c]),
    (20.5, [88.0, 15.0, 0.0, 0.6], [0x9db8ff, 0x1e2e5c, 0x585482, 0x24212c]),
    (22.0, [65.0, 35.0, 0.5, 1.0], [0x9db8ff, 0x142244, 0x2a3a60, 0x181b26]),
    (24.0, [35.0, 50.0, 0.5, 1.0], [0x9db8ff, 0x142244, 0x2a3a60, 0x181b26]),
];

impl Look {
    /// A key wins over the level model's own sun, and that over the hour.
    pub fn resolve(&self, hour: f32, model: &Model) -> Environment {
        let mut usual = Environment::at(hour);
        if let Some(sun) = model.lamps.iter().find(|lamp| lamp.beam == Beam::Sun) {
            let towards = model.skeleton.rest_matrices()[sun.joint].matrix3.z_axis;
            let towards = Vec3::from(towards).normalize_or(Vec3::Y);
            usual.sun_azimuth = yaw_of(towards).to_degrees();
            usual.sun_elevation = math::asin(towards.y.clamp(-1.0, 1.0)).to_degrees();
            (usual.sun_color, usual.sun_strength) = (Color(sun.color), NonNegative(sun.strength));
        }
        usual.indoor.0 = f32::from(self.room.is_some());
        let given = self.over(usual);
        let indoor = if self.room.is_some() { 0.0 } else { given.indoor.0 };
        let air = given.horizon_color.0.lerp(given.indoor_color.0, indoor);
        self.over(Environment { fog_color: Color(air), ..usual })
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
        let next = DAY.partition_point(|key| key.0 <= hour).clamp(1, DAY.len() - 1);
        let (from, to) = (DAY[next - 1], DAY[next]);
        let share = f32::inverse_lerp(from.0, to.0, hour);
        let [sun_azimuth, sun_elevation, sun_strength, stars] =
            std::array::from_fn(|at| from.1[at].lerp(to.1[at], share));
        let [sun_color, sky_color, horizon_color, ground_color] = std::array::from_fn(|at| {
            Color(Color::from_hex(from.2[at]).0.lerp(Color::from_hex(to.2[at]).0, share))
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
        heading(self.sun_azimuth.to_radians()) * run + Vec3::Y * rise
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::content::model::fixture::Fixture;

    #[test]
    fn the_light_never_jumps_as_the_day_goes_by() {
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
    fn a_key_wins_over_the_models_sun_and_that_over_the_hour() {
        let lit = json!({ "KHR_lights_punctual": { "light": 0 } });
        let quarter_turn = glam::Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
        let mut fixture = Fixture::new(json!([{ "extensions": lit, "rotation": quarter_turn }]));
        fixture.json["extensions"]["KHR_lights_punctual"]["lights"] =
            json!([{ "type": "directional" }]);
        let look: Look = toml::from_str("sun_strength = 7\nhorizon_color = '#ff0000'").unwrap();
        let found = look.resolve(19.0, &fixture.parse().unwrap());
        assert!(found.towards_sun().distance(Vec3::X) < 1e-4);
        assert_eq!((found.sun_strength.0, found.fog_color.0), (7.0, Vec3::X));
        assert_eq!(found.sky_color, Environment::at(19.0).sky_color);
    }
}
