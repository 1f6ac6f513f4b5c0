//! The sun's cascaded shadow maps: a sharp one around the shadow focus, and wider ones for the
//! distance.

use glam::{Affine3A, Mat3, Mat4, Vec3};
use wgpu::{BindingResource, BufferUsages};

use super::depth_only::DepthTarget;
use crate::render::gpu::targets;
use crate::render::gpu::{self, Gpu, binding};
use crate::render::quality::Quality;
use crate::render::resources::pipelines::ModelPass;
use crate::render::visibility::pass_view::PassView;
use crate::scene::{Frame, Frustum};

/// Must match the size of `cascade_matrices` in the shaders.
const MAX_CASCADES: usize = 3;
/// How far towards and away from the sun objects cast and receive shadows, in radii of the shadow
/// focus.
const DEPTH_RANGE: f32 = 12.0;
/// A wide cascade is shifted ahead of the camera by this fraction of its margin around the focus.
const FORWARD_SHIFT: f32 = 0.7;

struct Cascade {
    /// The cascade's radius, as a multiple of the radius of the shadow focus.
    relative_radius: f32,
    map: wgpu::TextureView,
    view_projection: wgpu::Buffer,
}

pub struct ShadowMaps {
    cascades: Vec<Cascade>,
    size: u32,
    maps: wgpu::TextureView,
    view_projections: wgpu::Buffer,
    sampler: wgpu::Sampler,
}

impl ShadowMaps {
    /// The binding types of [`Self::resources`], for a pass that receives shadows.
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
        let mut descriptor =
            gpu::texture_descriptor("shadows", [quality.shadow_map_size; 2], targets::DEPTH);
        descriptor.size.depth_or_array_layers = quality.cascade_radii.len() as u32;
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
        let cascade = |(layer, &relative_radius)| Cascade {
            relative_radius,
            map: layers(wgpu::TextureViewDimension::D2, layer..layer + 1),
            view_projection: matrices(1),
        };
        let all_layers = 0..quality.cascade_radii.len() as u32;
        Self {
            cascades: all_layers.clone().zip(quality.cascade_radii).map(cascade).collect(),
            size: quality.shadow_map_size,
            maps: layers(wgpu::TextureViewDimension::D2Array, all_layers),
            view_projections: matrices(MAX_CASCADES),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..gpu::bilinear_descriptor()
            }),
        }
    }

    pub fn resources(&self) -> [BindingResource<'_>; 3] {
        [
            self.view_projections.as_entire_binding(),
            BindingResource::TextureView(&self.maps),
            BindingResource::Sampler(&self.sampler),
        ]
    }

    /// Positions the cascades, and returns the view of each for culling.
    pub fn update(&self, gpu: &Gpu, frame: &Frame, camera: &PassView) -> Vec<PassView> {
        let (towards_sun, (focus, radius)) = (frame.environment.towards_sun(), frame.shadow_focus);
        let shift = frame.camera.rotation * Vec3::Z * radius * FORWARD_SHIFT;
        let caster_volume = Some(camera.frustum.extended_towards(towards_sun));
        let fit = |(index, cascade): (usize, &Cascade)| {
            let centre = focus + shift * (cascade.relative_radius - 1.0).max(0.0);
            let matrix = cascade_view_projection(
                towards_sun,
                centre,
                radius,
                cascade.relative_radius,
                self.size,
            );
            let bytes = bytemuck::bytes_of(&matrix);
            gpu.write(&cascade.view_projection, 0, bytes);
            gpu.write(&self.view_projections, (index * bytes.len()) as u64, bytes);
            let texel_size = 2.0 * radius * cascade.relative_radius / self.size as f32;
            PassView { frustum: Frustum::new(matrix), caster_volume, texel_size, ..*camera }
        };
        self.cascades.iter().enumerate().map(fit).collect()
    }

    /// Returns the render target of each cascade.
    pub fn targets(&self) -> impl Iterator<Item = DepthTarget<'_>> {
        self.cascades.iter().map(|cascade| DepthTarget {
            kind: ModelPass::Shadow,
            world_to_clip: &cascade.view_projection,
            texture: &cascade.map,
        })
    }
}

/// Returns the matrix from world space to a cascade's clip space, in which depth increases towards
/// the sun. It is snapped to whole texels, so that shadow edges do not shimmer as the focus moves.
fn cascade_view_projection(
    towards_sun: Vec3,
    centre: Vec3,
    radius: f32,
    relative_radius: f32,
    texels: u32,
) -> Mat4 {
    let radius = radius.max(1e-6);
    let across = Vec3::Y.cross(towards_sun).normalize_or(Vec3::X);
    let rotation = Mat3::from_cols(across, towards_sun.cross(across), towards_sun).transpose();
    let texel = 2.0 * radius * relative_radius / texels as f32;
    let centre = (rotation * centre / texel).round() * texel;
    let scale = Vec3::new(relative_radius, relative_radius, 2.0 * DEPTH_RANGE).recip() / radius;
    let offset = Vec3::Z * 0.5 - centre * scale;
    Affine3A::from_mat3_translation(Mat3::from_diagonal(scale) * rotation, offset).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_keeps_its_place_in_a_texel_as_the_focus_moves() {
        let sun = Vec3::new(-0.6, 0.4, 0.5).normalize();
        let texel = |step: u8| {
            let focus = Vec3::new(0.0137, 0.004, -0.029) * f32::from(step);
            let matrix = cascade_view_projection(sun, focus, 12.0, 1.1, 1024);
            (matrix.project_point3(Vec3::ONE) * 512.0).truncate()
        };
        assert!(texel(0).distance(texel(99)) > 10.0);
        for step in 1..100 {
            let moved = texel(step) - texel(0);
            assert!(moved.distance(moved.round()) < 0.01, "{moved} at step {step}");
        }
    }
}
