//! Resolves multisampled depth, so that later passes see one sample per pixel at every quality.

use crate::render::gpu::Gpu;
use crate::render::gpu::fullscreen::{self, FullscreenPipeline};
use crate::render::gpu::targets::{self, RenderTargets};

pub struct DepthResolvePass {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

impl DepthResolvePass {
    pub fn new(gpu: &Gpu) -> Self {
        let samples = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: true,
        };
        let layout =
            gpu.bind_group_layout("depth samples", wgpu::ShaderStages::FRAGMENT, &[samples]);
        let pipeline = FullscreenPipeline {
            entry_point: "fs_main",
            layouts: &[&layout],
            depth: Some(targets::depth_test(true)),
            ..Default::default()
        };
        Self { pipeline: pipeline.build(gpu, &gpu.shader_module("passes/depth_resolve")), layout }
    }

    pub fn draw(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, targets: &RenderTargets) {
        let Some(samples) = &targets.multisampled else { return };
        let group =
            gpu.bind_group(&self.layout, [wgpu::BindingResource::TextureView(&samples.depth)]);
        let mut pass = targets::depth_pass(encoder, "resolve depth", &targets.depth);
        fullscreen::draw(&mut pass, &self.pipeline, &[&group]);
    }
}
