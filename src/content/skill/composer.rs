//! What an attack looks like on its way to each target, and how long it takes to get there.

use glam::Vec3;
use serde::Deserialize;

use crate::anim::time::ticks;
use crate::anim::{Anchor, Fallback, OffsetSpace};
use crate::content::data::Name;
use crate::content::data::values::{NonNegative, Positive, ShortOr, vector};
use crate::content::fx::Script;
use crate::content::library::Library;
use crate::content::{Cue, Id, Show};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ComposerData {
    fly_fx: Option<Name>,
    hit_fx: Option<Name>,
    fly_sound: Option<Name>,
    hit_sound: Option<Name>,
    fly_scale: Option<Positive>,
    hit_scale: Option<Positive>,
    shake: Option<bool>,
    fly_start: Option<ShortOr<String, AnchorData>>,
    fly_end: Option<ShortOr<String, AnchorData>>,
    hit: Option<ShortOr<String, AnchorData>>,
    delay: NonNegative,
    count: Option<std::num::NonZeroU8>,
    interval: NonNegative,
    flight_time: Option<NonNegative>,
    speed: Option<Positive>,
    reverse: bool,
    trace_target: bool,
    fade_out: bool,
    path: Option<PathName>,
    height: Option<f32>,
    #[serde(deserialize_with = "vector")]
    kick: Option<Vec3>,
    radius: Option<f32>,
    turns: Option<f32>,
    phase: Option<f32>,
    back: Option<f32>,
    hold: Option<NonNegative>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AnchorData {
    hook: Option<String>,
    hanger: Option<String>,
    #[serde(deserialize_with = "vector")]
    offset: Vec3,
    offset_space: OffsetSpace,
    fallback: Fallback,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PathName {
    Straight,
    Arc,
    Homing,
    Spiral,
    Falling,
    Beam,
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
