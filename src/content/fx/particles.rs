//! Particle systems (`.part`), which also define the appearance of ribbons and decals.
//!
//! Times are in frames, lengths in metres and angles in radians.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::Sprite;
use super::compiler::ScriptCompiler;
use super::keys::{ByPower, KeyReader, MAX_MAGNITUDE, NON_NEGATIVE};
use super::syntax::ScriptLine;
use crate::content::Model;
use crate::math::FloatOps;

pub const MAX_COLORS: usize = 8;

#[derive(Debug)]
pub struct Particles {
    pub burst: ByPower<f32>,
    pub rate: ByPower<f32>,
    pub emission_time: f32,
    pub shape: EmitterShape,
    pub radius: f32,
    pub start_jitter: ByPower<Vec3>,
    pub is_local: bool,
    pub velocity: ByPower<Vec3>,
    pub velocity_jitter: ByPower<Vec3>,
    pub radial_velocity: f32,
    pub gravity: f32,
    pub drag: f32,
    pub turbulence: Vec3,
    pub magnetism: f32,
    pub dies_on_magnet: bool,
    pub bounce: Option<f32>,
    pub fade_in_by: f32,
    pub fade_out_start: f32,
    pub life: f32,
    pub life_jitter: f32,
    /// The frames over which particles fade once their node is gone. With `None`, they live their
    /// full life.
    pub death_fade: Option<f32>,
    pub start_size: ByPower<f32>,
    pub size_jitter: f32,
    /// With `None`, each particle keeps its starting size.
    pub end_size: Option<ByPower<f32>>,
    pub alpha: ByPower<f32>,
    /// Gradient stops: `xyz` is a linear colour multiplied by the glow, and `w` is a fraction of
    /// the particle's life. Sorted by `w`, and never empty.
    pub colors: Vec<Vec4>,
    pub spin: f32,
    pub spin_jitter: f32,
    pub roll_jitter: f32,
    pub sprite: Arc<Sprite>,
    /// Columns, rows, and cells advanced per frame.
    pub flipbook: Vec3,
    pub blend: BlendMode,
    pub facing: Facing,
    pub streak: f32,
    pub mesh: Option<Arc<Model>>,
    pub soft_edge: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EmitterShape {
    Point,
    Sphere,
    Ring,
    Disc,
    Line,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BlendMode {
    Alpha,
    Additive,
    Premultiplied,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    Camera,
    Flat,
    Velocity,
}

impl BlendMode {
    pub(super) fn read(keys: &KeyReader) -> Option<Self> {
        use BlendMode::{Additive, Alpha, Premultiplied};
        let modes = [("Alpha", Alpha), ("Additive", Additive), ("Premultiplied", Premultiplied)];
        keys.choice("Blend", &modes)
    }
}

impl Particles {
    pub(super) fn read(keys: &KeyReader, compiler: &mut ScriptCompiler) -> Self {
        use EmitterShape::{Disc, Line, Point, Ring, Sphere};
        use Facing::{Camera, Flat, Velocity};
        let shapes =
            [("Point", Point), ("Sphere", Sphere), ("Ring", Ring), ("Disc", Disc), ("Line", Line)];
        let spaces = [("World", false), ("Local", true), ("0", false), ("1", true)];
        let facings = [("Camera", Camera), ("Flat", Flat), ("Velocity", Velocity)];
        let length = |key| keys.length(key).unwrap_or(0.0);
        let angle = |key| keys.number(key).unwrap_or(0.0).to_radians();
        let size = |key| keys.by_power(key, MAX_MAGNITUDE, keys.unit);
        let sprite =
            keys.read("TextureName", |line| compiler.sprite(line)).unwrap_or_else(Sprite::dot);
        Self {
            burst: keys.by_power("Burst", MAX_MAGNITUDE, 1.0).unwrap_or_default(),
            rate: keys.by_power("NewPerFrame", MAX_MAGNITUDE, 1.0).unwrap_or_default(),
            emission_time: keys.amount("EmissionLifeSpan"),
            shape: keys.choice("EmissionType", &shapes).unwrap_or(Point),
            radius: keys.size("EmissionRadius").unwrap_or(0.0),
            start_jitter: keys.vector_by_power("EmissionStartJitter"),
            is_local: keys.choice("WorldOrLocalPosition", &spaces) == Some(true),
            velocity: keys.vector_by_power("InitialVelocity"),
            velocity_jitter: keys.vector_by_power("InitialVelocityJitter"),
            radial_velocity: length("RadialVelocity"),
            gravity: length("Gravity"),
            drag: keys.within("Drag", 0.0..=1.0).unwrap_or(0.0),
            turbulence: keys.vector("VelocityJitter") * keys.unit,
            magnetism: length("Magnetism"),
            dies_on_magnet: keys.flag("KillOnZero"),
            bounce: keys.within("Bounce", NON_NEGATIVE),
            fade_in_by: keys.amount("FadeInBy"),
            fade_out_start: keys.amount("FadeOutStart"),
            life: keys.within("FadeOutBy", NON_NEGATIVE).unwrap_or(30.0),
            life_jitter: keys.within("LifeJitter", 0.0..=1.0).unwrap_or(0.0),
            death_fade: keys.number("DeathFade").or(Some(10.0)).filter(|frames| *frames >= 0.0),
            start_size: size("StartSize").unwrap_or(ByPower(0.2, 0.2)),
            size_jitter: length("StartSizeJitter"),
            end_size: size("EndSize"),
            alpha: keys.by_power("Alpha", 255.0, 1.0 / 255.0).unwrap_or(ByPower(1.0, 1.0)),
            colors: gradient(keys),
            spin: angle("Spin"),
            spin_jitter: angle("SpinJitter"),
            roll_jitter: angle("OrientationJitter"),
            sprite,
            flipbook: keys.read("Flipbook", flipbook).unwrap_or(Vec3::new(1.0, 1.0, 0.0)),
            blend: BlendMode::read(keys).unwrap_or(BlendMode::Alpha),
            facing: keys.choice("Facing", &facings).unwrap_or(Camera),
            streak: keys.within("StreakScale", NON_NEGATIVE).unwrap_or(1.0),
            mesh: keys.read("Mesh", |line| compiler.model(line, line.name()?)),
            soft_edge: keys.size("SoftEdge").unwrap_or(0.0),
        }
    }

    pub fn longest_life(&self) -> f32 {
        self.life * (1.0 + self.life_jitter)
    }

    /// The colour and opacity of a particle `age` frames along its timeline.
    pub fn color_at(&self, age: f32, power: f32) -> Vec4 {
        let fraction = age / self.life;
        let blend = |color: Vec3, pair: &[Vec4]| {
            let weight = (fraction - pair[0].w) / (pair[1].w - pair[0].w).at_least(1e-6);
            color.lerp(pair[1].truncate(), weight.clamp(0.0, 1.0))
        };
        let color = self.colors.windows(2).fold(self.colors[0].truncate(), blend);
        let fade_in = if self.fade_in_by > 0.0 { age / self.fade_in_by } else { 1.0 };
        let fade_out = (self.life - age) / (self.life - self.fade_out_start).at_least(1e-6);
        color.extend(self.alpha.at(power) * fade_in.at_most(fade_out).clamp(0.0, 1.0))
    }

    /// `jitter` is what this particle adds to the starting size.
    pub fn size_at(&self, age: f32, power: f32, jitter: f32) -> f32 {
        let start = (self.start_size.at(power) + jitter).at_least(0.0);
        let end = self.end_size.map_or(start, |end| end.at(power));
        start + (end - start) * (age / self.life).at_most(1.0)
    }
}

fn gradient(keys: &KeyReader) -> Vec<Vec4> {
    let glow = keys.within("Glow", NON_NEGATIVE).unwrap_or(1.0);
    let lines = keys.all(&["Color"]);
    if let Some(extra) = lines.get(MAX_COLORS) {
        extra.warn(format!("a gradient has at most {MAX_COLORS} stops; the rest are ignored"));
    }
    let stop = |line: &&ScriptLine| {
        let numbers = line.numbers(&[4])?;
        Some(
            (line.color(&numbers[1..]) * glow)
                .extend(line.clamp_with_warning(numbers[0], 0.0..=1.0)),
        )
    };
    let mut stops: Vec<Vec4> = lines.iter().filter_map(stop).take(MAX_COLORS).collect();
    stops.sort_by(|a, b| a.w.total_cmp(&b.w));
    if stops.is_empty() { vec![Vec3::splat(glow).extend(0.0)] } else { stops }
}

fn flipbook(line: &ScriptLine) -> Option<Vec3> {
    let numbers = line.numbers(&[2, 3])?;
    let count = |index: usize| line.clamp_with_warning(numbers[index], 1.0..=64.0).floor();
    let rate = numbers.get(2).map_or(0.0, |rate| line.clamp_with_warning(*rate, NON_NEGATIVE));
    Some(Vec3::new(count(0), count(1), rate))
}
