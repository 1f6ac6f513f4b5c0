//! The surroundings in a cube map whose levels are ever rougher. The last is diffuse light.

use wgpu::BindingResource::{self, Sampler, TextureView};
use wgpu::TextureViewDimension;

use super::gpu::{self, Gpu, binding};
use super::targets::HDR;
use crate::content::Environment;

/// These are as in `reflections.wgsl`.
const SIDE: u32 = 64;
const LEVELS: u32 = 5;
const THREADS_A_SIDE: u32 = 4;

pub struct Reflections {
    cube: wgpu::TextureView,
    sampler: wgpu::Sampler,
    pipeline: wgpu::ComputePipeline,
    /// The view's own group holds the cube, so it cannot be bound while that is written.
    view: wgpu::BindGroup,
    levels: Vec<wgpu::BindGroup>,
    look: Option<Environment>,
    is_stale: bool,
}

impl Reflections {
    pub const BINDINGS: [wgpu::BindingType; 2] =
        [binding::texture(true, TextureViewDimension::Cube), binding::SAMPLER];

    pub fn new(gpu: &Gpu, view: &wgpu::Buffer) -> Self {
        let mut descriptor = gpu::texture("reflections", [SIDE; 2], HDR);
        (descriptor.size.depth_or_array_layers, descriptor.mip_level_count) = (6, LEVELS);
        descriptor.usage =
            wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let texture = gpu.device.create_texture(&descriptor);
        let part = |dimension, base_mip_level, count| {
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
        let [view_layout, level_layout] = [binding::UNIFORM, faces]
            .map(|binding| gpu.layout("reflections", wgpu::ShaderStages::COMPUTE, &[binding]));
        let level = |level| {
            gpu.group(&level_layout, [TextureView(&part(TextureViewDimension::D2Array, level, 1))])
        };
        let layout = gpu.pipeline_layout(&[&view_layout, &level_layout]);
        Self {
            cube: part(TextureViewDimension::Cube, 0, LEVELS),
            sampler: gpu.trilinear(),
            pipeline: gpu.compute_pipeline(&gpu.shader("reflections"), &layout, "prefilter"),
            view: gpu.group(&view_layout, [view.as_entire_binding()]),
            levels: (0..LEVELS).map(level).collect(),
            look: None,
            is_stale: true,
        }
    }

    pub fn resources(&self) -> [BindingResource<'_>; 2] {
        [TextureView(&self.cube), Sampler(&self.sampler)]
    }

    pub fn follow(&mut self, look: &Environment) {
        self.is_stale |= self.look.replace(*look) != Some(*look);
    }

    /// Does nothing unless the look has changed.
    pub fn bake(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.view, &[]);
        for (level, group) in self.levels.iter().enumerate() {
            let tiles = (SIDE >> level) / THREADS_A_SIDE;
            pass.set_bind_group(1, group, &[]);
            pass.dispatch_workgroups(tiles, tiles, 6);
        }
    }
}
