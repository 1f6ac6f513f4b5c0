//! A composer: the flight and impact effects of an attack, and the timing of its flight.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::anim::{Anchor, Fallback, OffsetSpace};
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{NonNegative, Positive, ShortOr, vector};
use crate::content::fx::Script;
use crate::content::{Cue, Feedback, Id};
use crate::math::time::ticks;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Composer")]
pub(super) struct ComposerData {
    /// An effect that plays from launch to impact. Its origin moves along the path and faces the
    /// direction of travel. Its `Target` is the destination.
    fly_fx: Option<Name>,
    /// An effect that plays on impact, upright and facing away from the caster. If it has no
    /// `LifeSpan`, it is stopped after 3 s.
    hit_fx: Option<Name>,
    /// A sound cue for the flight.
    fly_sound: Option<Name>,
    /// A sound cue for the impact.
    hit_sound: Option<Name>,
    /// A multiplier for the size of the fly effect. Default: 1.
    fly_scale: Option<Positive>,
    /// A multiplier for the size of the hit effect. Default: 1.
    hit_scale: Option<Positive>,
    /// Whether its effects can shake the camera. Default: true.
    shake: Option<bool>,
    /// Where on the caster the flight starts: the name of a hook (socket), or an anchor table.
    fly_start: Option<ShortOr<String, AnchorData>>,
    /// Scheduled: where on the target the flight ends.
    fly_end: Option<ShortOr<String, AnchorData>>,
    /// Scheduled: where on the target the hit effect plays.
    hit: Option<ShortOr<String, AnchorData>>,
    /// Seconds from firing to the first launch.
    delay: NonNegative,
    /// The number of shots at each target. The damage is divided among them, and the last takes the
    /// remainder. Each applies the full slow and push. Default: 1.
    count: Option<std::num::NonZeroU8>,
    /// Seconds between shots.
    interval: NonNegative,
    /// Scheduled: the flight time, in seconds. Give either this or `speed`. Default: the section's
    /// `damage_delay`.
    flight_time: Option<NonNegative>,
    /// Scheduled: the speed in metres a second. The distance is measured between the two fighters'
    /// feet at release.
    speed: Option<Positive>,
    /// Scheduled: the shot flies from `fly_start` on the target to `fly_end` on the caster. The hit
    /// still happens on the target.
    reverse: bool,
    /// Scheduled: whether the hit effect follows the target.
    trace_target: bool,
    /// Whether the fly effect fades out over one second where it ended, instead of being stopped.
    fade_out: bool,
    /// Scheduled: the shape of the flight path. Default: `straight`.
    path: Option<PathName>,
    /// The height in metres that an `arc` rises, or that `falling` drops from. Default: 2 for
    /// `arc`, and 12 for `falling`.
    height: Option<f32>,
    /// The initial direction and strength of a `homing` path, in the caster's local space.
    /// Default: `[3, 0, 0]`.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    kick: Option<Vec3>,
    /// The radius of a `spiral`, in metres. Default: 0.5.
    radius: Option<f32>,
    /// The number of turns in a `spiral`. Default: 2.
    turns: Option<f32>,
    /// The starting angle of a `spiral`, in degrees. Default: 0.
    phase: Option<f32>,
    /// How far towards the caster a `falling` path starts, in metres. Default: 4.
    back: Option<f32>,
    /// Seconds for which a `beam` remains after impact. Default: 0.
    hold: Option<NonNegative>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Anchor")]
struct AnchorData {
    /// The name of a hook (socket). It is looked up only on the body, or only on the `hanger` if
    /// one is given.
    hook: Option<String>,
    /// The hanger (attachment) that has the hook, such as `weapon`.
    hanger: Option<String>,
    /// The offset from the hook, in metres.
    #[serde(deserialize_with = "vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Vec3,
    /// The coordinate space of `offset`. Default: `hook`.
    offset_space: OffsetSpace,
    /// The point on the fighter to use if it has no such hook. Default: `centre`.
    fallback: Fallback,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum PathName {
    Straight,
    /// Rises and falls in an arc.
    Arc,
    /// Starts along `kick`, and curves towards the target.
    Homing,
    /// Winds around the straight line.
    Spiral,
    /// Drops on the target from above.
    Falling,
    /// Stays at the start, pointing at the target.
    Beam,
    /// Plays on the target, without travelling.
    OnTarget,
}

#[derive(Clone, Debug)]
pub struct Composer {
    pub fly_fx: Option<Id<Script>>,
    pub fly_sound: Option<Id<Cue>>,
    pub on_hit: Feedback,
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
    /// The number of shots at each target.
    pub count: u8,
    pub flight_time: FlightTime,
    pub path: FlightPath,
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
    /// The fly effect moves itself, by this many metres in each effect frame.
    Scripted(f32),
}

/// Lengths are in metres, angles in radians and times in ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlightPath {
    Straight,
    Arc { height: f32 },
    Homing { kick: Vec3 },
    Spiral { radius: f32, turns: f32, phase: f32 },
    Falling { height: f32, back: f32 },
    Beam { hold: u32 },
    OnTarget,
}

impl Composer {
    /// A single straight shot from centre to centre, with default settings.
    pub fn straight(fly_fx: Option<Id<Script>>, on_hit: Feedback, seconds: f32) -> Self {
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
            path: FlightPath::Straight,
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
            // A script detects arrival only on whole effect frames, which are two ticks long.
            Self::Scripted(rate) => ticks((distance / rate - 1e-3).ceil() / 30.0),
        }
    }
}

impl ComposerData {
    pub fn compile(&self, context: &mut LoadContext, damage_delay: f32) -> Composer {
        let anchor = |data: &Option<ShortOr<String, AnchorData>>| match data {
            None => Anchor::default(),
            Some(ShortOr::Short(hook)) => Anchor { hook: Some(hook.clone()), ..Anchor::default() },
            Some(ShortOr::Long(table)) => Anchor {
                hook: table.hook.clone(),
                hanger: table.hanger.clone(),
                offset: table.offset,
                space: table.offset_space,
                fallback: table.fallback,
            },
        };
        let Feedback { sound: fly_sound, fx: fly_fx } =
            context.feedback(&self.fly_sound, &self.fly_fx);
        Composer {
            fly_fx,
            fly_sound,
            on_hit: context.feedback(&self.hit_sound, &self.hit_fx),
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
                (seconds, _) => FlightTime::Seconds(seconds.map_or(damage_delay, |time| time.0)),
            },
            path: self.path(),
            reverse: self.reverse,
            trace_target: self.trace_target,
            fade_out: self.fade_out,
        }
    }

    fn path(&self) -> FlightPath {
        match self.path.unwrap_or(PathName::Straight) {
            PathName::Straight => FlightPath::Straight,
            PathName::Arc => FlightPath::Arc { height: self.height.unwrap_or(2.0) },
            PathName::Homing => FlightPath::Homing { kick: self.kick.unwrap_or(Vec3::X * 3.0) },
            PathName::Spiral => FlightPath::Spiral {
                radius: self.radius.unwrap_or(0.5),
                turns: self.turns.unwrap_or(2.0),
                phase: self.phase.unwrap_or(0.0).to_radians(),
            },
            PathName::Falling => FlightPath::Falling {
                height: self.height.unwrap_or(12.0),
                back: self.back.unwrap_or(4.0),
            },
            PathName::Beam => FlightPath::Beam { hold: ticks(self.hold.unwrap_or_default().0) },
            PathName::OnTarget => FlightPath::OnTarget,
        }
    }

    pub fn is_timed(&self) -> bool {
        self.flight_time.is_some() || self.speed.is_some()
    }

    pub fn has_path(&self) -> bool {
        self.path.is_some()
    }

    /// The keys that apply only to a scheduled flight, and whether each is set.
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

    pub fn validation_error(&self) -> Option<String> {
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
        let lacks_hook = |anchor: &&Option<_>| match anchor {
            Some(ShortOr::Long(AnchorData { hook: None, offset, hanger, .. })) => {
                *offset != Vec3::ZERO || hanger.is_some()
            }
            _ => false,
        };
        if [&self.fly_start, &self.fly_end, &self.hit].iter().any(lacks_hook) {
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
