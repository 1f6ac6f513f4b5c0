//! Clustered point and spot lights, so that a pixel visits only the lights near it.
//!
//! The view frustum is divided into columns, rows and depth slices. Each of those has a bit mask of
//! the lights that touch it. A cluster's lights are the intersection of its column's, row's and
//! slice's masks.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};
use wgpu::BufferUsages;

use crate::content::fx::noise;
use crate::content::model::{LightKind, PunctualLight};
use crate::fx;
use crate::math::Bounds;
use crate::render::gpu::{Gpu, binding};
use crate::render::quality::Quality;
use crate::scene::{Frame, Frustum};

const MAX_LIGHTS: usize = Quality::HIGH.max_lights;
/// The number of columns, of rows and of slices. This and the next constant must match
/// `lights.wgsl`.
const GRID_SIZE: usize = 32;
const SLICES_PER_OCTAVE: f32 = 4.0;
/// Without full shading, lights that are closer together than this fraction of their range are
/// merged.
const MERGE_DISTANCE: f32 = 0.15;
/// Without full shading, a light's range is reduced to this fraction.
const REDUCED_RANGE: f32 = 0.7;
// Without full shading, the shaders read only the first word of each mask.
const _: () = assert!(Quality::LOW.max_lights <= 32);
/// How many times per second a flickering light changes.
const FLICKER_RATE: f32 = 9.0;

/// Mirrors `Light` in `shaders/common/lights.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GpuLight {
    position: Vec3,
    range: f32,
    color: Vec3,
    cone_offset: f32,
    /// The light's strength in a direction is the dot product of that direction with this, plus
    /// `cone_offset`.
    cone: Vec3,
    padding: f32,
}

pub struct ClusteredLights {
    lights: wgpu::Buffer,
    masks: wgpu::Buffer,
    count: usize,
}

impl ClusteredLights {
    pub const BINDINGS: [wgpu::BindingType; 2] = [binding::STORAGE; 2];

    pub fn new(gpu: &Gpu) -> Self {
        Self {
            lights: gpu.buffer("lights", BufferUsages::STORAGE, MAX_LIGHTS * size_of::<GpuLight>()),
            masks: gpu.buffer("clusters", BufferUsages::STORAGE, 3 * GRID_SIZE * MAX_LIGHTS / 8),
            count: 0,
        }
    }

    pub fn resources(&self) -> [wgpu::BindingResource<'_>; 2] {
        [self.lights.as_entire_binding(), self.masks.as_entire_binding()]
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Uploads the lights and their masks. Returns the number of 32-bit words in each mask.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        frustum: &Frustum,
        tan_half_fov: Vec2,
        quality: &Quality,
    ) -> u32 {
        let lights = select_lights(frame, frustum, quality);
        let (words, to_camera) = (lights.len().div_ceil(32), frame.camera.matrix().inverse());
        let mut masks = vec![0_u32; 3 * GRID_SIZE * words];
        for (index, light) in lights.iter().enumerate() {
            let Vec3 { x, y, z } = to_camera.transform_point3(light.position);
            let columns = touched_strips(Vec2::new(-x, z), light.range, tan_half_fov.x);
            let rows = touched_strips(Vec2::new(y, z), light.range, tan_half_fov.y)
                .map(|row| row + GRID_SIZE);
            let slices = (depth_slice(z - light.range)..=depth_slice(z + light.range))
                .map(|slice| slice + 2 * GRID_SIZE);
            for mask in columns.chain(rows).chain(slices) {
                masks[mask * words + index / 32] |= 1 << (index % 32);
            }
        }
        gpu.write(&self.lights, 0, bytemuck::cast_slice(&lights));
        gpu.write(&self.masks, 0, bytemuck::cast_slice(&masks));
        self.count = lights.len();
        words as u32
    }
}

/// Returns the columns or rows that a sphere touches. `centre` holds its sideways offset and its
/// depth.
fn touched_strips(centre: Vec2, radius: f32, tan_half_fov: f32) -> impl Iterator<Item = usize> {
    let distance_past = move |edge: usize| {
        let slope = (2.0 * edge as f32 / GRID_SIZE as f32 - 1.0) * tan_half_fov;
        centre.dot(Vec2::new(1.0, -slope).normalize())
    };
    (0..GRID_SIZE)
        .filter(move |&strip| distance_past(strip) > -radius && distance_past(strip + 1) < radius)
}

fn depth_slice(depth: f32) -> usize {
    ((depth.max(1.0).log2() * SLICES_PER_OCTAVE) as usize).min(GRID_SIZE - 1)
}

/// Returns the lights that reach into the view, keeping the brightest if there are too many.
fn select_lights(frame: &Frame, frustum: &Frustum, quality: &Quality) -> Vec<GpuLight> {
    let effect_lights = frame.effects.lights.iter();
    let effect_lights = effect_lights.map(|&fx::PointLight { position, color, range }| {
        (GpuLight::point(position, color, range), 1.0)
    });
    let shine = |source: &PunctualLight, transform: &Affine3A, seed: f32, opacity: f32| {
        let wave = noise(Vec2::new(frame.seconds * FLICKER_RATE, seed));
        let intensity = opacity * (1.0 + source.flicker * (2.0 * wave - 1.0));
        (GpuLight::from_punctual(source, transform), intensity)
    };
    let model_lights = frame.instances.iter().flat_map(|instance| {
        let (joints, opacity) = (&frame.joints[instance.joints.clone()], instance.opacity());
        let model_lights = instance.model.lights.iter().filter(|source| {
            source.kind != LightKind::Directional
                && instance.shows_joint(source.joint, &frame.morph_weights)
        });
        model_lights
            .map(move |source| shine(source, &joints[source.joint], source.joint as f32, opacity))
    });
    let scenery_lights = frame.scenery.lights.iter().filter(|light| {
        frustum.intersects_box(light.transform.translation.into(), Vec3::splat(light.source.range))
    });
    let scenery_lights =
        scenery_lights.map(|light| shine(&light.source, &light.transform, light.seed, 1.0));
    // Lights are ranked without their flicker, so that two of them never keep swapping places.
    let rank = |(light, intensity): (GpuLight, f32)| {
        let bounds = Bounds::from_points([light.position]).expanded(Vec3::splat(light.range));
        let distance_squared = light.position.distance_squared(frame.camera.position);
        let importance =
            light.color.abs().max_element().sqrt() * light.range / (1.0 + distance_squared);
        let is_visible = importance > 0.0 && light.color.is_finite() && frustum.intersects(&bounds);
        is_visible.then_some((importance, GpuLight { color: light.color * intensity, ..light }))
    };
    let mut ranked: Vec<_> =
        effect_lights.chain(scenery_lights).chain(model_lights).filter_map(rank).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let max_count = quality.max_lights;
    if !quality.has_full_shading {
        ranked = merge_nearby(ranked, max_count + 1);
    }
    // A light dims as its importance nears the cutoff, so that it does not pop.
    let cutoff = ranked.get(max_count).map_or(0.0, |(importance, _)| *importance);
    let dimmed = |(importance, light): (f32, GpuLight)| GpuLight {
        color: light.color * (3.0 * (1.0 - cutoff / importance)).min(1.0),
        ..light
    };
    ranked.into_iter().take(max_count).map(dimmed).collect()
}

/// Keeps the first `max_count` lights, shortens their range, and merges nearby fainter lights into
/// them.
fn merge_nearby(ranked: Vec<(f32, GpuLight)>, max_count: usize) -> Vec<(f32, GpuLight)> {
    let mut kept: Vec<(f32, GpuLight)> = Vec::new();
    for (importance, light) in ranked {
        let is_near = |other: &GpuLight| {
            other.cone == light.cone
                && other.position.distance(light.position)
                    < light.range.min(other.range) * MERGE_DISTANCE
        };
        if let Some((_, other)) = kept.iter_mut().find(|(_, other)| is_near(other)) {
            other.color += light.color;
        } else if kept.len() < max_count {
            kept.push((importance, GpuLight { range: light.range * REDUCED_RANGE, ..light }));
        }
    }
    kept
}

impl GpuLight {
    fn point(position: Vec3, color: Vec3, range: f32) -> Self {
        Self { position, color, range, cone_offset: 1.0, ..Self::zeroed() }
    }

    fn from_punctual(source: &PunctualLight, joint: &Affine3A) -> Self {
        let light =
            Self::point(joint.translation.into(), source.color * source.intensity, source.range);
        let LightKind::Spot(inner, outer) = source.kind else { return light };
        let falloff = (inner.cos() - outer.cos()).max(1e-3).recip();
        let cone = Vec3::from(-joint.matrix3.z_axis).normalize_or_zero() * falloff;
        Self { cone, cone_offset: -outer.cos() * falloff, ..light }
    }
}
