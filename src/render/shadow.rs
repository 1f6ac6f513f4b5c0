//! The sun's shadow maps: a sharp one round the focus, and wider ones for the distance.

use glam::{Affine3A, Mat3, Mat4, Vec3};
use wgpu::{BindingResource, BufferUsages};

use super::gpu::{self, Gpu, binding};
use super::quality::Quality;
use super::sight::Sight;
use super::targets;
use crate::scene::{Frame, Frustum};

/// As in `sunshine.wgsl`.
const MAX_CASCADES: usize = 3;
/// How far towards the sun, and away from it, things cast and take shadows, in radii of the focus.
const REACH: f32 = 12.0;
/// The share of its room beyond the focus by which a wide map is moved ahead of the camera.
const LEAD: f32 = 0.7;

struct Cascade {
    width: f32,
    map: wgpu::TextureView,
    sun_view: wgpu::Buffer,
}

pub struct Shadows {
    cascades: Vec<Cascade>,
    size: u32,
    maps: wgpu::TextureView,
    sun_views: wgpu::Buffer,
    sampler: wgpu::Sampler,
}

impl Shadows {
    /// What [`Self::resources`] are, for a pass that takes shadows.
    pub const BINDINGS: [wgpu::BindingType; 3] = [
        binding::UNIFORM,
        wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        },
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
    ];

    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let mut descriptor = gpu::texture("shadows", [quality.shadow_size; 2], targets::DEPTH);
        descriptor.size.depth_or_array_layers = quality.cascades.len() as u32;
        let texture = gpu.device.create_texture(&descriptor);
        let layers = |dimension, layers: std::ops::Range<u32>| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(dimension),
                base_array_layer: layers.start,
                array_layer_count: Some(layers.len() as u32),
                ..Default::default()
            })
        };
        let matrices = |count| gpu.buffer("sun", BufferUsages::UNIFORM, size_of::<Mat4>() * count);
        let cascade = |(layer, &width)| Cascade {
            width,
            map: layers(wgpu::TextureViewDimension::D2, layer..layer + 1),
            sun_view: matrices(1),
        };
        let all = 0..quality.cascades.len() as u32;
        Self {
            cascades: all.clone().zip(quality.cascades).map(cascade).collect(),
            size: quality.shadow_size,
            maps: layers(wgpu::TextureViewDimension::D2Array, all),
            sun_views: matrices(MAX_CASCADES),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..gpu::bilinear()
            }),
        }
    }

    pub fn resources(&self) -> [BindingResource<'_>; 3] {
        [
            self.sun_views.as_entire_binding(),
            BindingResource::TextureView(&self.maps),
            BindingResource::Sampler(&self.sampler),
        ]
    }

    /// Aims the cascades, and returns what each sees.
    pub fn update(&self, gpu: &Gpu, frame: &Frame, camera: &Sight) -> Vec<Sight> {
        let (towards_sun, (focus, radius)) = (frame.environment.towards_sun(), frame.shadow_focus);
        let ahead = frame.camera.rotation * Vec3::Z * radius * LEAD;
        let overhead = Some(camera.frustum.swept(towards_sun));
        let aim = |(index, cascade): (usize, &Cascade)| {
            let centre = focus + ahead * (cascade.width - 1.0).max(0.0);
            let view = sun_view(towards_sun, (centre, radius), cascade.width, self.size);
            let bytes = bytemuck::bytes_of(&view);
            gpu.write(&cascade.sun_view, 0, bytes);
            gpu.write(&self.sun_views, (index * bytes.len()) as u64, bytes);
            let texel = 2.0 * radius * cascade.width / self.size as f32;
            Sight { frustum: Frustum::new(view), overhead, finest: texel, ..*camera }
        };
        self.cascades.iter().enumerate().map(aim).collect()
    }

    /// The matrix and the map of each.
    pub fn cascades(&self) -> impl Iterator<Item = (&wgpu::Buffer, &wgpu::TextureView)> {
        self.cascades.iter().map(|cascade| (&cascade.sun_view, &cascade.map))
    }
}

/// World to a cascade's clip space, where depth grows towards the sun. It moves by whole texels,
/// so that shadows' edges hold still as the focus moves.
fn sun_view(towards_sun: Vec3, (centre, radius): (Vec3, f32), width: f32, texels: u32) -> Mat4 {
    let radius = radius.max(1e-6);
    let across = Vec3::Y.cross(towards_sun).normalize_or(Vec3::X);
    let turn = Mat3::from_cols(across, towards_sun.cross(across), towards_sun).transpose();
    let texel = 2.0 * radius * width / texels as f32;
    let centre = (turn * centre / texel).round() * texel;
    let scale = Vec3::new(width, width, 2.0 * REACH).recip() / radius;
    let offset = Vec3::Z * 0.5 - centre * scale;
    Affine3A::from_mat3_translation(Mat3::from_diagonal(scale) * turn, offset).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_keeps_its_place_in_a_texel_as_the_focus_moves() {
        let sun = Vec3::new(-0.6, 0.4, 0.5).normalize();
        let texel = |step: u8| {
            let focus = (Vec3::new(0.0137, 0.004, -0.029) * f32::from(step), 12.0);
            (sun_view(sun, focus, 1.1, 1024).project_point3(Vec3::ONE) * 512.0).truncate()
        };
        assert!(texel(0).distance(texel(99)) > 10.0);
        for step in 1..100 {
            let moved = texel(step) - texel(0);
            assert!(moved.distance(moved.round()) < 0.01, "{moved} at step {step}");
        }
    }
}
