//! Behaviours (`.bhvr`): how a node moves, grows and fades.
//!
//! Times are in frames, lengths in metres and angles in radians.

use glam::{Vec3, Vec4};

use super::BlendMode;
use super::keys::{KeyReader, NON_NEGATIVE};
use super::syntax::ScriptLine;
use crate::math::FloatOps;

/// The keys that a `BhvrOverride` may not change.
const NOT_OVERRIDABLE: [&str; 9] = [
    "FadeInLength",
    "FadeIn",
    "FadeOutLength",
    "FadeOut",
    "ScaleRate",
    "EndScale",
    "PulseBrightness",
    "PulsePeakTime",
    "PulseClamp",
];

#[derive(Debug)]
pub struct Behaviour {
    pub offset: Vec3,
    pub offset_jitter: Vec3,
    pub velocity: Vec3,
    pub velocity_jitter: Vec3,
    pub gravity: f32,
    pub drag: f32,
    pub track_rate: f32,
    pub magnetism: f32,
    /// Pitch, yaw and roll.
    pub angles: Vec3,
    pub spin: Vec3,
    pub spin_jitter: Vec3,
    pub faces_travel: bool,
    /// How fast a beam lengthens; infinite if it is instant.
    pub stretch: Option<f32>,
    pub scale: Vec3,
    pub scale_rate: Vec3,
    pub end_scale: Option<Vec3>,
    /// Linear colour, and opacity.
    pub tint: Vec4,
    pub blend: Option<BlendMode>,
    pub fade_in: f32,
    pub fade_out: f32,
    pub pulse: Pulse,
    pub dissolve: Option<Dissolve>,
    pub shake: Option<Shake>,
    pub body: Option<RigidBodySettings>,
    pub force: Option<Force>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pulse {
    pub brightness: f32,
    pub peak: f32,
    pub is_clamped: bool,
}

/// Animates the fraction of the host that has dissolved.
#[derive(Clone, Copy, Debug)]
pub struct Dissolve {
    frames: f32,
    from: f32,
    to: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Shake {
    pub amplitude: f32,
    pub frames: f32,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct RigidBodySettings {
    pub radius: f32,
    pub restitution: f32,
    pub friction: f32,
    pub joint: Option<JointKind>,
    pub anchor: Vec3,
    /// In newtons. A joint with 0 never breaks.
    pub break_force: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointKind {
    Ball,
    Hinge,
    Fixed,
}

#[derive(Clone, Copy, Debug)]
pub struct Force {
    pub direction: ForceDirection,
    /// The speed added at the force's centre, in metres per second.
    pub power: f32,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ForceDirection {
    Out,
    In,
    Up,
    Forward,
}

impl Behaviour {
    /// `overrides` replace the `file`'s keys.
    pub(super) fn read(mut file: Vec<ScriptLine>, overrides: &[&ScriptLine], unit: f32) -> Self {
        for &line in overrides {
            if NOT_OVERRIDABLE.iter().any(|key| line.key.is(key)) {
                line.warn("this key cannot be overridden and is ignored; put it in a .bhvr file");
            } else {
                file.push(line.clone());
            }
        }
        let keys = KeyReader::new(&file, unit);
        let angles = |key| keys.vector(key).map(f32::to_radians);
        let fade = |spellings| {
            let frames = |line: &ScriptLine| {
                Some(line.clamp_with_warning(line.numbers(&[1])?[0], NON_NEGATIVE))
            };
            keys.all(spellings).into_iter().filter_map(frames).fold(0.0, |_, frames| frames)
        };
        let alpha = keys.within("Alpha", 0.0..=255.0).map_or(1.0, |alpha| alpha / 255.0);
        let glow = keys.within("Glow", NON_NEGATIVE).unwrap_or(1.0);
        let stretch = keys.length("Stretch").filter(|speed| *speed != 0.0);
        let behaviour = Self {
            offset: keys.vector("PositionOffset") * unit,
            offset_jitter: keys.vector("StartJitter") * unit,
            velocity: keys.vector("InitialVelocity") * unit,
            velocity_jitter: keys.vector("InitialVelocityJitter") * unit,
            gravity: keys.length("Gravity").unwrap_or(0.0),
            drag: keys.within("Drag", 0.0..=1.0).unwrap_or(0.0),
            track_rate: keys.length("TrackRate").unwrap_or(0.0),
            magnetism: keys.length("Magnetism").unwrap_or(0.0),
            angles: angles("PyrRotate"),
            spin: angles("Spin"),
            spin_jitter: angles("SpinJitter"),
            faces_travel: keys.choice("Face", &[("Parent", false), ("Velocity", true)])
                == Some(true),
            stretch: stretch.map(|speed| if speed < 0.0 { f32::INFINITY } else { speed }),
            scale: keys.scale("Scale").unwrap_or(Vec3::ONE),
            scale_rate: keys.scale("ScaleRate").unwrap_or_default(),
            end_scale: keys.scale("EndScale"),
            tint: (keys.color("StartColor") * glow).extend(alpha),
            blend: BlendMode::read(&keys),
            fade_in: fade(&["FadeInLength", "FadeIn"]),
            fade_out: fade(&["FadeOutLength", "FadeOut"]),
            pulse: Pulse {
                brightness: keys.within("PulseBrightness", NON_NEGATIVE).unwrap_or(1.0),
                peak: keys.amount("PulsePeakTime"),
                is_clamped: keys.flag("PulseClamp"),
            },
            dissolve: keys.read("Dissolve", Dissolve::read),
            shake: keys.read("Shake", |line| Shake::read(line, unit)),
            body: RigidBodySettings::read(&keys),
            force: Force::read(&keys),
        };
        keys.finish();
        behaviour
    }
}

impl Pulse {
    /// The host's brightness when the node is `age` frames old.
    pub fn at(&self, age: f32, lifespan: Option<u32>) -> f32 {
        if self.is_clamped || self.peak == 0.0 {
            return self.brightness;
        }
        let (age, end) = match lifespan {
            Some(end) => (age, end as f32),
            None => (age % (2.0 * self.peak), 2.0 * self.peak),
        };
        let fraction = match age <= self.peak {
            true => age / self.peak,
            false => (end - age) / (end - self.peak).abs(),
        };
        1.0 + (self.brightness - 1.0) * fraction.at_least(0.0)
    }
}

impl Dissolve {
    fn read(line: &ScriptLine) -> Option<Self> {
        let numbers = line.numbers(&[1, 3])?;
        let fraction = |index: usize| {
            numbers.get(index).map(|fraction| line.clamp_with_warning(*fraction, 0.0..=1.0))
        };
        let frames = line.clamp_with_warning(numbers[0], NON_NEGATIVE);
        Some(Self { frames, from: fraction(1).unwrap_or(0.0), to: fraction(2).unwrap_or(1.0) })
    }

    pub fn at(&self, age: f32) -> f32 {
        let progress = if age < self.frames { age / self.frames } else { 1.0 };
        self.from + (self.to - self.from) * progress
    }
}

impl Shake {
    fn read(line: &ScriptLine, unit: f32) -> Option<Self> {
        let numbers = line.numbers(&[1, 2, 3])?;
        let part = |index: usize| {
            numbers.get(index).map(|part| line.clamp_with_warning(*part, NON_NEGATIVE))
        };
        Some(Self {
            amplitude: part(0)? * unit,
            frames: part(1).unwrap_or(10.0),
            radius: part(2).map_or(20.0, |radius| radius * unit),
        })
    }
}

impl RigidBodySettings {
    fn read(keys: &KeyReader) -> Option<Self> {
        use JointKind::{Ball, Fixed, Hinge};
        let body = Self {
            radius: keys.size("physRadius").unwrap_or(0.1),
            restitution: keys.within("physRestitution", 0.0..=1.0).unwrap_or(0.3),
            friction: keys.within("physFriction", NON_NEGATIVE).unwrap_or(0.5),
            joint: keys.choice("physJoint", &[("Ball", Ball), ("Hinge", Hinge), ("Fixed", Fixed)]),
            anchor: keys.vector("physJointAnchor") * keys.unit,
            break_force: keys.amount("physJointBreakForce"),
        };
        keys.flag("Physics").then_some(body)
    }
}

impl Force {
    fn read(keys: &KeyReader) -> Option<Self> {
        use ForceDirection::{Forward, In, Out, Up};
        let directions = [("Out", Out), ("In", In), ("Up", Up), ("Forward", Forward)];
        let (way, power) =
            (keys.choice("physForceType", &directions), keys.number("physForcePower"));
        let radius = keys.size("physForceRadius").unwrap_or(3.0);
        (way.is_some() || power.is_some()).then(|| Self {
            direction: way.unwrap_or(Out),
            power: power.unwrap_or(0.0),
            radius,
        })
    }
}
