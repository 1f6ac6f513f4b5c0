//! The effect system's output: what to draw and play. It is plain data and it is complete, so a
//! renderer that has missed any number of frames can still draw this one.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::world::HostId;
use crate::content::fx::{BlendMode, Particles, SoundAttachment};
use crate::content::{Cue, Id, Model};

/// A sound to start now.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub cue: Id<Cue>,
    /// If `None`, the sound is not spatialised.
    pub position: Option<Vec3>,
    /// Multiplies the cue's volume.
    pub volume: f32,
    /// Overrides the cue's radius and fade distance, in metres.
    pub falloff: Option<(f32, f32)>,
    /// The sound cuts off any other that is still playing on the same channel.
    pub channel: Option<u64>,
    /// The time scale of the fighter that made it. With none, it follows the world's.
    pub time_scale: Option<f32>,
    /// A later frame can silence it by this.
    pub tag: Option<u64>,
}

impl Sound {
    /// The sound of a script's `Sound` line.
    pub(super) fn from_script(sound: &SoundAttachment, position: Vec3) -> Self {
        let SoundAttachment { cue, volume, radius, fade, .. } = *sound;
        Self { volume, falloff: Some((radius, fade)), ..Self::new(cue, Some(position)) }
    }

    /// A sound with the cue's own volume and falloff.
    pub fn new(cue: Id<Cue>, position: Option<Vec3>) -> Self {
        Self {
            cue,
            position,
            volume: 1.0,
            falloff: None,
            channel: None,
            time_scale: None,
            tag: None,
        }
    }
}

/// A shadowless point light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointLight {
    pub position: Vec3,
    /// The linear colour of a white matte surface that faces the light from one metre away.
    pub color: Vec3,
    /// The distance at which it has faded to nothing, in metres.
    pub range: f32,
}

/// Everything that effects add to one rendered frame.
#[derive(Default)]
pub struct Visuals {
    pub lights: Vec<PointLight>,
    /// How much of a flash each light is: 1 as it appears, falling to 0 once it is a steady light.
    pub flash_fractions: Vec<f32>,
    /// The camera shake offset, in metres.
    pub shake: Vec3,
    /// The looping sounds that are playing. Each has a key that stays the same while it plays.
    pub loops: Vec<(u64, Sound)>,
    pub particles: ParticlePool,
    /// Ribbons and decals.
    pub quad_grids: Vec<QuadGrid>,
    pub quad_grid_vertices: Vec<QuadGridVertex>,
    /// Models that the scene draws as ordinary instances.
    pub models: Vec<EffectModel>,
    pub model_joints: Vec<Affine3A>,
    /// Every model that a script may show, so that the renderer can upload it before it is needed.
    pub preload_models: Arc<[Arc<Model>]>,
    /// Models with a blend mode of their own.
    pub blended_models: Vec<BlendedModel>,
    /// How effects tint their hosts, sorted by host.
    pub host_tints: Vec<HostTint>,
}

impl Visuals {
    pub fn tint_of(&self, host: HostId) -> HostTint {
        self.find_tint(host).map_or(HostTint::plain(host), |found| self.host_tints[found])
    }

    /// The index of a host's tint, or else the index at which to insert it.
    pub(super) fn find_tint(&self, host: HostId) -> Result<usize, usize> {
        self.host_tints.binary_search_by_key(&host.0, |tint| tint.host.0)
    }
}

#[derive(Default)]
pub struct ParticlePool {
    /// When this changes, every particle made so far is gone.
    pub epoch: u64,
    pub tick: u32,
    /// How far the rendered frame lies from the last tick to this one.
    pub alpha: f32,
    /// An upper bound on the number of living particles.
    pub live: u32,
    pub systems: Vec<Arc<Particles>>,
    /// Sorted by id. A particle whose emitter is not here is gone.
    pub emitters: Vec<EmitterState>,
    /// Every birth that may still have a living particle, oldest first.
    pub births: Vec<Arc<BirthBatch>>,
}

/// Mirrors `Emitter` in `shaders/effects/pool.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct EmitterState {
    pub position: Vec3,
    pub id: u32,
    pub rotation: Quat,
    pub scale: Vec3,
    /// An index into [`ParticlePool::systems`].
    pub system: u32,
    pub magnet: Vec3,
    /// The time step, in script frames per tick.
    pub step: f32,
    pub tint: Vec4,
}

/// The births of one tick.
#[derive(Clone)]
pub struct BirthBatch {
    /// How many births came before these.
    pub first: u64,
    /// The tick by which all their particles are gone.
    pub expires: u32,
    pub list: Vec<Birth>,
}

/// The particles that one emitter released on one tick. Mirrors `Birth` in
/// `shaders/effects/simulate.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Birth {
    /// The emitter's path during the tick.
    pub from: Vec3,
    pub emitter: u32,
    pub to: Vec3,
    pub seed: u32,
    pub rotation: Quat,
    pub scale: Vec3,
    /// The height of the plane that they bounce on.
    pub ground: f32,
    /// The vector from the emitter to the far end of a `Line`.
    pub line: Vec3,
    pub tick: u32,
    /// When the first particle is born, as a fraction of the tick.
    pub start: f32,
    /// The time between particles, as a fraction of the tick.
    pub stride: f32,
    /// From 0 to 1.
    pub power: f32,
    pub count: u32,
}

/// An unlit, textured grid of quads.
pub struct QuadGrid {
    pub system: Arc<Particles>,
    /// A range of [`Visuals::quad_grid_vertices`], row by row.
    pub vertices: Range<usize>,
    pub columns: usize,
    /// Its age in frames, which picks the cell of a flipbook.
    pub age: f32,
    /// Decals are drawn under all other effects.
    pub is_decal: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct QuadGridVertex {
    pub position: Vec3,
    /// Nothing is drawn where this is outside 0..1.
    pub uv: Vec2,
    pub color: Vec4,
}

pub struct EffectModel {
    /// The host of its effect.
    pub host: Option<HostId>,
    pub model: Arc<Model>,
    /// A range of [`Visuals::model_joints`].
    pub joints: Range<usize>,
    pub tint: Vec4,
    /// The host's dissolve, if the effect inherits its host's opacity.
    pub dissolve: Vec4,
}

pub struct BlendedModel {
    pub model: Arc<Model>,
    pub transform: Affine3A,
    pub tint: Vec4,
    pub blend: BlendMode,
}

/// Each tint is a linear colour, which a pulse can take above 1, and an opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostTint {
    pub host: HostId,
    pub body: Vec4,
    pub hangers: Vec4,
    /// The colour of the dissolving edge, and in `w` the fraction that has dissolved.
    pub dissolve: Vec4,
}

impl HostTint {
    pub fn plain(host: HostId) -> Self {
        Self { host, body: Vec4::ONE, hangers: Vec4::ONE, dissolve: Vec4::ZERO }
    }
}
