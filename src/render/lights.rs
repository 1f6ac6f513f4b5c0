//! Point and spot lights, sorted into clusters so that a pixel visits only those near it.
//!
//! The picture is cut into columns, rows and slices of depth, and each keeps one bit for each
//! light that touches it. A cluster's lights are those that its column, row and slice all have.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use wgpu::BufferUsages;

use super::gpu::{Gpu, binding};
use super::quality::Quality;
use crate::content::fx::noise;
use crate::content::model::{Beam, Lamp};
use crate::fx;
use crate::math::Bounds;
use crate::scene::{Frame, Frustum};

const MOST: usize = Quality::HIGH.most_lights;
/// Columns, rows and slices alike. This and the next are as in `lights.wgsl`.
const CUTS: usize = 32;
const SLICES_AN_OCTAVE: f32 = 4.0;
/// Short of fine quality, a light is one with another this near, and ends this far out: both as
/// shares of its range.
const NEAR_ENOUGH: f32 = 0.15;
const COARSE_REACH: f32 = 0.7;
/// Short of fine quality, shaders read one word of each cut.
const _: () = assert!(Quality::LOW.most_lights <= 32);
/// Changes a second.
const FLICKER_RATE: f32 = 9.0;

/// `Light` in `lights.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Light {
    position: Vec3,
    range: f32,
    color: Vec3,
    cone_offset: f32,
    /// Its share in a direction is that direction's product with this, plus `cone_offset`.
    cone: Vec3,
    padding: f32,
}

pub struct Lights {
    lights: wgpu::Buffer,
    cuts: wgpu::Buffer,
    count: usize,
}

impl Lights {
    pub const BINDINGS: [wgpu::BindingType; 2] = [binding::STORAGE; 2];

    pub fn new(gpu: &Gpu) -> Self {
        Self {
            lights: gpu.buffer("lights", BufferUsages::STORAGE, MOST * size_of::<Light>()),
            cuts: gpu.buffer("clusters", BufferUsages::STORAGE, 3 * CUTS * MOST / 8),
            count: 0,
        }
    }

    pub fn resources(&self) -> [wgpu::BindingResource<'_>; 2] {
        [self.lights.as_entire_binding(), self.cuts.as_entire_binding()]
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Returns how many words of bits each cut has.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        frustum: &Frustum,
        spread: Vec2,
        quality: &Quality,
    ) -> u32 {
        let lights = brightest(frame, frustum, quality);
        let (words, to_camera) = (lights.len().div_ceil(32), frame.camera.matrix().inverse());
        let mut bits = vec![0_u32; 3 * CUTS * words];
        for (index, light) in lights.iter().enumerate() {
            let Vec3 { x, y, z } = to_camera.transform_point3(light.position);
            let columns = strips(Vec2::new(-x, z), light.range, spread.x);
            let rows = strips(Vec2::new(y, z), light.range, spread.y).map(|row| row + CUTS);
            let slices = (slice(z - light.range)..=slice(z + light.range)).map(|at| at + 2 * CUTS);
            for cut in columns.chain(rows).chain(slices) {
                bits[cut * words + index / 32] |= 1 << (index % 32);
            }
        }
        gpu.write(&self.lights, 0, bytemuck::cast_slice(&lights));
        gpu.write(&self.cuts, 0, bytemuck::cast_slice(&bits));
        self.count = lights.len();
        words as u32
    }
}

/// The columns or rows that a ball touches, given its centre across and ahead.
fn strips(centre: Vec2, radius: f32, spread: f32) -> impl Iterator<Item = usize> {
    let beyond = move |edge: usize| {
        let slope = (2.0 * edge as f32 / CUTS as f32 - 1.0) * spread;
        centre.dot(Vec2::new(1.0, -slope).normalize())
    };
    (0..CUTS).filter(move |&strip| beyond(strip) > -radius && beyond(strip + 1) < radius)
}

fn slice(depth: f32) -> usize {
    ((depth.max(1.0).log2() * SLICES_AN_OCTAVE) as usize).min(CUTS - 1)
}

/// The lights that reach into the picture, or as many of those as seem brightest.
fn brightest(frame: &Frame, frustum: &Frustum, quality: &Quality) -> Vec<Light> {
    let sparks = frame.effects.lights.iter();
    let sparks = sparks
        .map(|&fx::Light { position, color, range }| (Light::point(position, color, range), 1.0));
    let lamps = frame.instances.iter().flat_map(|instance| {
        let (joints, shown) = (&frame.joints[instance.joints.clone()], instance.presence());
        let lamps = instance.model.lamps.iter().filter(|lamp| lamp.beam != Beam::Sun);
        lamps.map(move |lamp| {
            let wave = noise(Vec2::new(frame.seconds * FLICKER_RATE, lamp.joint as f32));
            (
                Light::of(lamp, &joints[lamp.joint]),
                shown * (1.0 + lamp.flicker * (2.0 * wave - 1.0)),
            )
        })
    });
    // Ranked before they flicker, so that two never keep changing places.
    let rank = |(light, share): (Light, f32)| {
        let reach = Bounds::around([light.position]).grown(Vec3::splat(light.range));
        let distance_squared = light.position.distance_squared(frame.camera.position);
        let importance =
            light.color.abs().max_element().sqrt() * light.range / (1.0 + distance_squared);
        let shows = importance > 0.0 && light.color.is_finite() && frustum.touches(&reach);
        shows.then_some((importance, Light { color: light.color * share, ..light }))
    };
    let mut ranked: Vec<_> = sparks.chain(lamps).filter_map(rank).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let most = quality.most_lights;
    if !quality.is_fine {
        ranked = coarsened(ranked, most + 1);
    }
    // A light dims as it nears the cut, and so does not pop.
    let cut = ranked.get(most).map_or(0.0, |(importance, _)| *importance);
    let dimmed = |(importance, light): (f32, Light)| Light {
        color: light.color * (3.0 * (1.0 - cut / importance)).min(1.0),
        ..light
    };
    ranked.into_iter().take(most).map(dimmed).collect()
}

/// The first few lights, each made shorter and joined by the fainter ones at its place.
fn coarsened(ranked: Vec<(f32, Light)>, most: usize) -> Vec<(f32, Light)> {
    let mut kept: Vec<(f32, Light)> = Vec::new();
    for (importance, light) in ranked {
        let is_near = |own: &Light| {
            own.cone == light.cone
                && own.position.distance(light.position) < light.range.min(own.range) * NEAR_ENOUGH
        };
        if let Some((_, own)) = kept.iter_mut().find(|(_, own)| is_near(own)) {
            own.color += light.color;
        } else if kept.len() < most {
            kept.push((importance, Light { range: light.range * COARSE_REACH, ..light }));
        }
    }
    kept
}

impl Light {
    fn point(position: Vec3, color: Vec3, range: f32) -> Self {
        Self { position, color, range, cone_offset: 1.0, ..Self::zeroed() }
    }

    fn of(lamp: &Lamp, joint: &glam::Affine3A) -> Self {
        let light = Self::point(joint.translation.into(), lamp.color * lamp.strength, lamp.range);
        let Beam::Spot(inner, outer) = lamp.beam else { return light };
        let steepness = (inner.cos() - outer.cos()).max(1e-3).recip();
        let cone = Vec3::from(-joint.matrix3.z_axis).normalize_or_zero() * steepness;
        Self { cone, cone_offset: -outer.cos() * steepness, ..light }
    }
}
