//! Bloom: blurs bright light down a chain of ever smaller textures, and back up it.

use wgpu::BindingResource;

use crate::render::gpu::fullscreen::{self, FullscreenPipeline};
use crate::render::gpu::targets::{self, RenderTargets};
use crate::render::gpu::{Gpu, binding};
use crate::render::resources::view::ViewBindings;

/// The chain ends at about this height in pixels, so that the glow is equally wide at any
/// resolution.
const MIN_HEIGHT: u32 = 16;

/// One texture of the chain, and the bind group that reads it.
struct BloomLevel {
    target: wgpu::TextureView,
    source: wgpu::BindGroup,
}

pub struct BloomPass {
    layout: wgpu::BindGroupLayout,
    threshold: wgpu::RenderPipeline,
    downsample: wgpu::RenderPipeline,
    upsample: wgpu::RenderPipeline,
    /// The HDR target, followed by at least one smaller texture. Each is half the size of the one
    /// before.
    levels: Vec<BloomLevel>,
}

impl BloomPass {
    pub fn new(gpu: &Gpu, view: &ViewBindings, targets: &RenderTargets) -> Self {
        let bindings = [binding::TEXTURE, binding::SAMPLER];
        let layout = gpu.bind_group_layout("bloom", wgpu::ShaderStages::FRAGMENT, &bindings);
        let module = gpu.shader_module("passes/bloom");
        let pipeline = |entry_point, blend| {
            let color = Some(wgpu::ColorTargetState { blend, ..targets::HDR.into() });
            let layouts = &[&view.layout, &layout];
            FullscreenPipeline { entry_point, layouts, color, ..Default::default() }
                .build(gpu, &module)
        };
        let mut bloom = Self {
            threshold: pipeline("fs_threshold", None),
            downsample: pipeline("fs_downsample", None),
            upsample: pipeline("fs_upsample", Some(wgpu::BlendState::ALPHA_BLENDING)),
            layout,
            levels: Vec::new(),
        };
        bloom.resize(gpu, targets);
        bloom
    }

    pub fn resize(&mut self, gpu: &Gpu, targets: &RenderTargets) {
        let sampler = gpu.bilinear_sampler();
        let level = |target: wgpu::TextureView| {
            let source =
                [BindingResource::TextureView(&target), BindingResource::Sampler(&sampler)];
            BloomLevel { source: gpu.bind_group(&self.layout, source), target }
        };
        self.levels = vec![level(targets.hdr.clone())];
        let mut size = targets.size;
        while self.levels.len() < 2 || size[1] > MIN_HEIGHT {
            size = size.map(|side| side.div_ceil(2));
            self.levels.push(level(gpu.render_target("bloom", size, targets::HDR, 1)));
        }
    }

    /// Returns the bloom texture, to which exposure has already been applied.
    pub fn result(&self) -> &wgpu::TextureView {
        &self.levels[1].target
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, view: &ViewBindings) {
        let mut step = |pipeline, from: &BloomLevel, to: &BloomLevel, load| {
            let mut pass = targets::color_pass(encoder, "bloom", &to.target, load);
            fullscreen::draw(&mut pass, pipeline, &[&view.bind_group, &from.source]);
        };
        step(&self.threshold, &self.levels[0], &self.levels[1], targets::CLEAR);
        let pairs = self.levels[1..].windows(2);
        for pair in pairs.clone() {
            step(&self.downsample, &pair[0], &pair[1], targets::CLEAR);
        }
        for pair in pairs.rev() {
            step(&self.upsample, &pair[1], &pair[0], wgpu::LoadOp::Load);
        }
    }
}
