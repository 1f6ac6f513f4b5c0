//! What an attack looks like on its way to each target, and how long it takes to get there.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::anim::{Anchor, Fallback, OffsetSpace};
use crate::content::context::Library;
use crate::content::data::Name;
use crate::content::data::values::{NonNegative, Positive, ShortOr, vector};
use crate::content::fx::Script;
use crate::content::{Cue, Id, Show};
use crate::math::time::ticks;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Composer")]
pub(super) struct ComposerData {
    /// An effect from launch to impact. Its origin is carried along, facing its way, and its
    /// `Target` is the far end.
    fly_fx: Option<Name>,
    /// An effect at impact, upright and facing away from the caster. One with no `LifeSpan` is
    /// stopped after 3 s.
    hit_fx: Option<Name>,
    /// A cue for the flight.
    fly_sound: Option<Name>,
    /// A cue at impact.
    hit_sound: Option<Name>,
    /// Multiplies the size of the fly effect. Default: 1.
    fly_scale: Option<Positive>,
    /// Multiplies the size of the hit effect. Default: 1.
    hit_scale: Option<Positive>,
    /// `false` keeps its effects from shaking the camera. Default: true.
    shake: Option<bool>,
    /// Where on the caster it starts: a hook's name, or an anchor.
    fly_start: Option<ShortOr<String, AnchorData>>,
    /// Scheduled: where on the target it flies to.
    fly_end: Option<ShortOr<String, AnchorData>>,
    /// Scheduled: where on the target the hit effect plays.
    hit: Option<ShortOr<String, AnchorData>>,
    /// Seconds from firing to the first launch.
    delay: NonNegative,
    /// Shots at each target. They share the damage: the last takes what does not divide. Each slows
    /// and pushes in full. Default: 1.
    count: Option<std::num::NonZeroU8>,
    /// Seconds between shots.
    interval: NonNegative,
    /// Scheduled: seconds of flight. Give this or `speed`. Default: the section's `damage_delay`.
    flight_time: Option<NonNegative>,
    /// Scheduled: metres a second, reckoned between the two fighters' feet at release.
    speed: Option<Positive>,
    /// Scheduled: it flies from `fly_start` on the target to `fly_end` on the caster. The hit stays
    /// on the target.
    reverse: bool,
    /// Scheduled: the hit effect follows the target.
    trace_target: bool,
    /// The fly effect fades over a second where it ended, and is not stopped.
    fade_out: bool,
    /// Scheduled: the shape of its flight. Default: `straight`.
    path: Option<PathName>,
    /// Metres that an `arc` rises, or that `falling` drops. Default: 2 for `arc`, and 12 for
    /// `falling`.
    height: Option<f32>,
    /// What `homing` sets out along. It turns with the caster. Default: `[3, 0, 0]`.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    kick: Option<Vec3>,
    /// Metres from the line at which `spiral` winds. Default: 0.5.
    radius: Option<f32>,
    /// How many times `spiral` winds round. Default: 2.
    turns: Option<f32>,
    /// Degrees round at which `spiral` starts. Default: 0.
    phase: Option<f32>,
    /// Metres towards the caster at which `falling` starts. Default: 4.
    back: Option<f32>,
    /// Seconds for which `beam` stays after impact. Default: 0.
    hold: Option<NonNegative>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Anchor")]
struct AnchorData {
    /// It is looked for only on the body, or only on the `hanger`.
    hook: Option<String>,
    /// The hanger that has the hook, such as `weapon`.
    hanger: Option<String>,
    /// Metres from the hook.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Vec3,
    /// What `offset` turns with. Default: `hook`.
    offset_space: OffsetSpace,
    /// Where on the fighter it lies if there is no such hook. Default: `centre`.
    fallback: Fallback,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum PathName {
    Straight,
    /// A lob.
    Arc,
    /// It sets out along `kick`, and curves in.
    Homing,
    /// It winds about the line.
    Spiral,
    /// It drops on the target from above.
    Falling,
    /// It stays at the start, pointing at the target.
    Beam,
    /// It sits on the target.
    OnTarget,
}

#[derive(Clone, Debug)]
pub struct Composer {
    pub fly_fx: Option<Id<Script>>,
    pub fly_sound: Option<Id<Cue>>,
    pub on_hit: Show,
    pub fly_scale: f32,
    pub hit_scale: f32,
    /// Whether its effects may shake the camera.
    pub shakes: bool,
    /// On the caster.
    pub fly_start: Anchor,
    /// These two are on the target.
    pub fly_end: Anchor,
    pub hit: Anchor,
    /// Ticks from firing to the first launch, and between launches.
    pub delay: u32,
    pub interval: u32,
    /// Shots at each target.
    pub count: u8,
    pub flight_time: FlightTime,
    pub path: Path,
    /// It flies from the target to the caster.
    pub reverse: bool,
    /// The hit effect follows the target.
    pub trace_target: bool,
    pub fade_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlightTime {
    Seconds(f32),
    /// Metres a second.
    Speed(f32),
    /// The fly effect flies itself, by this many metres in each of its frames.
    Scripted(f32),
}

/// Metres, radians and ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Path {
    Straight,
    Arc { height: f32 },
    Homing { kick: Vec3 },
    Spiral { radius: f32, turns: f32, phase: f32 },
    Falling { height: f32, back: f32 },
    Beam { hold: u32 },
    OnTarget,
}

impl Composer {
    /// A straight flight from middle to middle, with nothing else said.
    pub fn plain(fly_fx: Option<Id<Script>>, on_hit: Show, seconds: f32) -> Self {
        Self {
            fly_fx,
            fly_sound: None,
            on_hit,
            fly_scale: 1.0,
            hit_scale: 1.0,
            shakes: true,
            fly_start: Anchor::default(),
            fly_end: Anchor::default(),
            hit: Anchor::default(),
            delay: 0,
            interval: 0,
            count: 1,
            flight_time: FlightTime::Seconds(seconds),
            path: Path::Straight,
            reverse: false,
            trace_target: false,
            fade_out: false,
        }
    }
}

impl FlightTime {
    pub fn ticks(self, distance: f32) -> u32 {
        match self {
            Self::Seconds(seconds) => ticks(seconds),
            Self::Speed(speed) => ticks(distance / speed),
            // A script notices an arrival only on its whole frames, which are two ticks long.
            Self::Scripted(rate) => ticks((distance / rate - 1e-3).ceil() / 30.0),
        }
    }
}

impl ComposerData {
    pub fn compile(&self, library: &mut Library, damage_delay: f32) -> Composer {
        let anchor = |data: &Option<ShortOr<String, AnchorData>>| match data {
            None => Anchor::default(),
            Some(ShortOr::Short(hook)) => Anchor { hook: Some(hook.clone()), ..Anchor::default() },
            Some(ShortOr::Long(own)) => Anchor {
                hook: own.hook.clone(),
                hanger: own.hanger.clone(),
                offset: own.offset,
                space: own.offset_space,
                fallback: own.fallback,
            },
        };
        let Show { sound: fly_sound, fx: fly_fx } = library.show(&self.fly_sound, &self.fly_fx);
        Composer {
            fly_fx,
            fly_sound,
            on_hit: library.show(&self.hit_sound, &self.hit_fx),
            fly_scale: self.fly_scale.map_or(1.0, |scale| scale.0),
            hit_scale: self.hit_scale.map_or(1.0, |scale| scale.0),
            shakes: self.shake.unwrap_or(true),
            fly_start: anchor(&self.fly_start),
            fly_end: anchor(&self.fly_end),
            hit: anchor(&self.hit),
            delay: ticks(self.delay.0),
            interval: ticks(self.interval.0),
            count: self.count.map_or(1, u8::from),
            flight_time: match (self.flight_time, self.speed) {
                (None, Some(speed)) => FlightTime::Speed(speed.0),
                (seconds, _) => FlightTime::Seconds(seconds.map_or(damage_delay, |own| own.0)),
            },
            path: self.path(),
            reverse: self.reverse,
            trace_target: self.trace_target,
            fade_out: self.fade_out,
        }
    }

    fn path(&self) -> Path {
        match self.path.unwrap_or(PathName::Straight) {
            PathName::Straight => Path::Straight,
            PathName::Arc => Path::Arc { height: self.height.unwrap_or(2.0) },
            PathName::Homing => Path::Homing { kick: self.kick.unwrap_or(Vec3::X * 3.0) },
            PathName::Spiral => Path::Spiral {
                radius: self.radius.unwrap_or(0.5),
                turns: self.turns.unwrap_or(2.0),
                phase: self.phase.unwrap_or(0.0).to_radians(),
            },
            PathName::Falling => Path::Falling {
                height: self.height.unwrap_or(12.0),
                back: self.back.unwrap_or(4.0),
            },
            PathName::Beam => Path::Beam { hold: ticks(self.hold.unwrap_or_default().0) },
            PathName::OnTarget => Path::OnTarget,
        }
    }

    pub fn is_timed(&self) -> bool {
        self.flight_time.is_some() || self.speed.is_some()
    }

    pub fn has_path(&self) -> bool {
        self.path.is_some()
    }

    /// The keys that shape a scheduled flight, and whether each is used.
    pub fn flight_keys(&self) -> [(&'static str, bool); 7] {
        [
            ("path", self.path.is_some()),
            ("fly_end", self.fly_end.is_some()),
            ("hit", self.hit.is_some()),
            ("flight_time", self.flight_time.is_some()),
            ("speed", self.speed.is_some()),
            ("reverse", self.reverse),
            ("trace_target", self.trace_target),
        ]
    }

    pub fn misuse(&self) -> Option<String> {
        use PathName::*;
        let keys: [(&str, bool, &[PathName], &str); 7] = [
            ("height", self.height.is_some(), &[Arc, Falling], "`arc` or `falling`"),
            ("kick", self.kick.is_some(), &[Homing], "`homing`"),
            ("radius", self.radius.is_some(), &[Spiral], "`spiral`"),
            ("turns", self.turns.is_some(), &[Spiral], "`spiral`"),
            ("phase", self.phase.is_some(), &[Spiral], "`spiral`"),
            ("back", self.back.is_some(), &[Falling], "`falling`"),
            ("hold", self.hold.is_some(), &[Beam], "`beam`"),
        ];
        let is_adrift = |anchor: &&Option<_>| matches!(anchor, Some(ShortOr::Long(AnchorData { hook: None, offset, hanger, .. })) if *offset != Vec3::ZERO || hanger.is_some());
        if [&self.fly_start, &self.fly_end, &self.hit].iter().any(is_adrift) {
            return Some("an anchor's `offset` and `hanger` need a `hook`; add one".into());
        }
        let path = self.path.unwrap_or(Straight);
        match keys.iter().find(|(_, is_used, paths, _)| *is_used && !paths.contains(&path)) {
            Some((key, _, _, paths)) => Some(format!("`{key}` needs the `path` {paths}")),
            None => (self.flight_time.is_some() && self.speed.is_some())
                .then(|| "give either `flight_time` or `speed`".into()),
        }
    }
}
