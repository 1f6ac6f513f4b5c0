//! Prefilters the environment into a cube map, in which each mip level is rougher than the one
//! before. The last level holds the diffuse light.

use wgpu::BindingResource::{self, Sampler, TextureView};
use wgpu::TextureViewDimension;

use crate::content::Environment;
use crate::render::gpu::targets::HDR;
use crate::render::gpu::{self, Gpu, binding};

/// These constants must match `reflections.wgsl`.
const FACE_SIZE: u32 = 64;
const MIP_LEVELS: u32 = 5;
const WORKGROUP_SIZE: u32 = 4;

pub struct ReflectionProbe {
    cube: wgpu::TextureView,
    sampler: wgpu::Sampler,
    pipeline: wgpu::ComputePipeline,
    /// The view uniform alone. The shared view bind group contains the cube map, so it cannot be
    /// bound while the cube map is written.
    view: wgpu::BindGroup,
    levels: Vec<wgpu::BindGroup>,
    environment: Option<Environment>,
    is_stale: bool,
}

impl ReflectionProbe {
    pub const BINDINGS: [wgpu::BindingType; 2] =
        [binding::texture(true, TextureViewDimension::Cube), binding::SAMPLER];

    pub fn new(gpu: &Gpu, view: &wgpu::Buffer) -> Self {
        let mut descriptor = gpu::texture_descriptor("reflections", [FACE_SIZE; 2], HDR);
        (descriptor.size.depth_or_array_layers, descriptor.mip_level_count) = (6, MIP_LEVELS);
        descriptor.usage =
            wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let texture = gpu.device.create_texture(&descriptor);
        let create_view = |dimension, base_mip_level, count| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(dimension),
                base_mip_level,
                mip_level_count: Some(count),
                ..Default::default()
            })
        };
        let faces = wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: HDR,
            view_dimension: TextureViewDimension::D2Array,
        };
        let [view_layout, level_layout] = [binding::UNIFORM, faces].map(|binding| {
            gpu.bind_group_layout("reflections", wgpu::ShaderStages::COMPUTE, &[binding])
        });
        let level = |level| {
            gpu.bind_group(
                &level_layout,
                [TextureView(&create_view(TextureViewDimension::D2Array, level, 1))],
            )
        };
        let layout = gpu.pipeline_layout(&[&view_layout, &level_layout]);
        Self {
            cube: create_view(TextureViewDimension::Cube, 0, MIP_LEVELS),
            sampler: gpu.trilinear_sampler(),
            pipeline: gpu.compute_pipeline(
                &gpu.shader_module("passes/reflections"),
                &layout,
                "prefilter",
            ),
            view: gpu.bind_group(&view_layout, [view.as_entire_binding()]),
            levels: (0..MIP_LEVELS).map(level).collect(),
            environment: None,
            is_stale: true,
        }
    }

    pub fn resources(&self) -> [BindingResource<'_>; 2] {
        [TextureView(&self.cube), Sampler(&self.sampler)]
    }

    pub fn set_environment(&mut self, environment: &Environment) {
        self.is_stale |= self.environment.replace(*environment) != Some(*environment);
    }

    /// Does nothing unless the environment has changed.
    pub fn bake(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.view, &[]);
        for (level, group) in self.levels.iter().enumerate() {
            let workgroups = (FACE_SIZE >> level) / WORKGROUP_SIZE;
            pass.set_bind_group(1, group, &[]);
            pass.dispatch_workgroups(workgroups, workgroups, 6);
        }
    }
}
