//! The backdrop, drawn wherever no opaque surface is.

use super::fullscreen::{self, Fullscreen};
use super::gpu::Gpu;
use super::quality::Quality;
use super::targets;
use super::view::View;

pub struct Sky(wgpu::RenderPipeline);

impl Sky {
    pub fn new(gpu: &Gpu, quality: Quality, view: &View) -> Self {
        let pipeline = Fullscreen {
            entry_point: "sky",
            groups: &[&view.layout],
            constants: &[("FINE", quality.is_fine.into())],
            color: Some(targets::HDR.into()),
            depth: Some(targets::depth_test(false)),
            multisample: wgpu::MultisampleState { count: quality.samples, ..Default::default() },
        };
        Self(pipeline.build(gpu, &gpu.shader("sky")))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, view: &View) {
        fullscreen::draw(pass, &self.0, &[&view.group]);
    }
}
