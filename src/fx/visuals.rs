//! What effects give to be drawn and heard. It is plain data, and whole: a renderer that has
//! missed any number of pictures can still draw this one.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::HostId;
use crate::content::fx::{Blend, Particles};
use crate::content::{Cue, Id, Model};

/// A sound to start now.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub cue: Id<Cue>,
    /// `None` is heard evenly, wherever the listener is.
    pub position: Option<Vec3>,
    /// Multiplies the cue's own.
    pub volume: f32,
    /// Radius and fade in metres, in place of the cue's own.
    pub reach: Option<(f32, f32)>,
    /// It cuts off any sound that is still playing with the same key.
    pub channel: Option<u64>,
}

impl Sound {
    /// As the cue says.
    pub fn of(cue: Id<Cue>, position: Option<Vec3>) -> Self {
        Self { cue, position, volume: 1.0, reach: None, channel: None }
    }
}

/// A shadowless point light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub position: Vec3,
    /// Linear: how bright a white matte surface is that faces it from one metre.
    pub color: Vec3,
    /// Metres at which it has faded to nothing.
    pub range: f32,
}

/// All that effects add to one picture.
#[derive(Default)]
pub struct Visuals {
    pub lights: Vec<Light>,
    /// How much of a flash each light is: 1 as it appears, and 0 once it has lasted.
    pub suddenness: Vec<f32>,
    /// Metres by which to move the camera.
    pub shake: Vec3,
    /// The looping sounds that are playing, each under a key that lasts as long as it does.
    pub loops: Vec<(u64, Sound)>,
    pub particles: ParticlePool,
    /// Ribbons and decals.
    pub sheets: Vec<Sheet>,
    pub sheet_points: Vec<SheetPoint>,
    /// Models for the scene to draw among its own.
    pub props: Vec<Prop>,
    pub prop_joints: Vec<Affine3A>,
    /// Every model that a script may show, to be made ready before it is first needed.
    pub wardrobe: Arc<[Arc<Model>]>,
    /// Models with a blend mode of their own.
    pub shells: Vec<Shell>,
    /// How effects change the characters that they are on, in order of host.
    pub host_tints: Vec<HostTint>,
}

impl Visuals {
    pub fn tint_of(&self, host: HostId) -> HostTint {
        self.find_tint(host).map_or(HostTint::plain(host), |found| self.host_tints[found])
    }

    /// Where a host's tint is, or else where it belongs.
    pub(super) fn find_tint(&self, host: HostId) -> Result<usize, usize> {
        self.host_tints.binary_search_by_key(&host.0, |tint| tint.host.0)
    }
}

#[derive(Default)]
pub struct ParticlePool {
    /// When this changes, every particle made so far is gone.
    pub epoch: u64,
    pub tick: u32,
    /// How far the picture lies from the tick before to this one.
    pub alpha: f32,
    /// No more than this many are alive.
    pub live: u32,
    pub systems: Vec<Arc<Particles>>,
    /// Sorted by id. A particle whose emitter is not here is gone.
    pub emitters: Vec<EmitterState>,
    /// Every birth that may still have a living particle, oldest first.
    pub births: Vec<Arc<Births>>,
}

/// `Emitter` in `shaders/effects/pool.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct EmitterState {
    pub position: Vec3,
    pub id: u32,
    pub rotation: Quat,
    pub scale: Vec3,
    /// In [`ParticlePool::systems`].
    pub system: u32,
    pub magnet: Vec3,
    /// Frames a tick.
    pub step: f32,
    pub tint: Vec4,
}

/// The births of one tick.
#[derive(Clone)]
pub struct Births {
    /// How many births came before these.
    pub first: u64,
    /// The tick by which all their particles are gone.
    pub expires: u32,
    pub list: Vec<Birth>,
}

/// Particles that one emitter let go on one tick: `Birth` in `shaders/effects/simulate.wgsl`.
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
    /// From the emitter to the far end of a `Line`.
    pub line: Vec3,
    pub tick: u32,
    /// The share of the tick at which the first is born, and between each and the next.
    pub start: f32,
    pub stride: f32,
    /// From 0 to 1.
    pub power: f32,
    pub count: u32,
}

/// An unlit, textured grid of quads.
pub struct Sheet {
    pub system: Arc<Particles>,
    /// In [`Visuals::sheet_points`], row by row.
    pub points: Range<usize>,
    pub columns: usize,
    /// Its age in frames, which picks the cell of a flipbook.
    pub age: f32,
    /// A decal, which lies under all other effects.
    pub is_on_ground: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct SheetPoint {
    pub position: Vec3,
    /// Nothing shows outside 0..1.
    pub uv: Vec2,
    pub color: Vec4,
}

pub struct Prop {
    /// Whom its effect is on.
    pub host: Option<HostId>,
    pub model: Arc<Model>,
    /// In [`Visuals::prop_joints`].
    pub joints: Range<usize>,
    pub tint: Vec4,
    /// Its host's, if it shares the host's opacity.
    pub dissolve: Vec4,
}

pub struct Shell {
    pub model: Arc<Model>,
    pub place: Affine3A,
    pub tint: Vec4,
    pub blend: Blend,
}

/// Linear colour, which a pulse takes above 1, and opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostTint {
    pub host: HostId,
    pub body: Vec4,
    pub hangers: Vec4,
    /// The light of the burning edge, and the share that has burnt away.
    pub dissolve: Vec4,
}

impl HostTint {
    pub fn plain(host: HostId) -> Self {
        Self { host, body: Vec4::ONE, hangers: Vec4::ONE, dissolve: Vec4::ZERO }
    }
}
