//! Resolves multisampled depth, so that later passes see one sample a pixel at any quality.

use super::fullscreen::{self, Fullscreen};
use super::gpu::Gpu;
use super::targets::{self, Targets};

pub struct DepthResolve {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
}

impl DepthResolve {
    pub fn new(gpu: &Gpu) -> Self {
        let samples = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: true,
        };
        let layout = gpu.layout("depth samples", wgpu::ShaderStages::FRAGMENT, &[samples]);
        let pipeline = Fullscreen {
            entry_point: "resolve",
            groups: &[&layout],
            depth: Some(targets::depth_test(true)),
            ..Default::default()
        };
        Self { pipeline: pipeline.build(gpu, &gpu.shader("depth")), layout }
    }

    pub fn draw(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, targets: &Targets) {
        let Some(samples) = &targets.multisampled else { return };
        let group = gpu.group(&self.layout, [wgpu::BindingResource::TextureView(&samples.depth)]);
        let mut pass = targets::depth_pass(encoder, "resolve depth", &targets.depth);
        fullscreen::draw(&mut pass, &self.pipeline, &[&group]);
    }
}
