//! Draws the sky wherever no opaque surface has been drawn.

use crate::render::gpu::Gpu;
use crate::render::gpu::fullscreen::{self, FullscreenPipeline};
use crate::render::gpu::targets;
use crate::render::quality::Quality;
use crate::render::resources::view::ViewBindings;

pub struct SkyPass(wgpu::RenderPipeline);

impl SkyPass {
    pub fn new(gpu: &Gpu, quality: Quality, view: &ViewBindings) -> Self {
        let pipeline = FullscreenPipeline {
            entry_point: "fs_main",
            layouts: &[&view.layout],
            constants: &[("FULL_SHADING", quality.has_full_shading.into())],
            color: Some(targets::HDR.into()),
            depth: Some(targets::depth_test(false)),
            multisample: wgpu::MultisampleState {
                count: quality.msaa_samples,
                ..Default::default()
            },
        };
        Self(pipeline.build(gpu, &gpu.shader_module("passes/sky")))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, view: &ViewBindings) {
        fullscreen::draw(pass, &self.0, &[&view.bind_group]);
    }
}
