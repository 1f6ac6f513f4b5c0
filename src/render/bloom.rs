//! The glow round bright things.

use wgpu::BindingResource;

use super::fullscreen::{self, Fullscreen};
use super::gpu::{Gpu, binding};
use super::targets::{self, Targets};
use super::view::View;

/// The chain ends at about this many rows, so the glow is as wide at any resolution.
const FEWEST_ROWS: u32 = 16;

/// One picture of the chain, and the group that reads it.
struct Level {
    target: wgpu::TextureView,
    source: wgpu::BindGroup,
}

pub struct Bloom {
    layout: wgpu::BindGroupLayout,
    gather: wgpu::RenderPipeline,
    shrink: wgpu::RenderPipeline,
    spread: wgpu::RenderPipeline,
    /// The HDR target, then at least one smaller picture, each half the one before.
    levels: Vec<Level>,
}

impl Bloom {
    pub fn new(gpu: &Gpu, view: &View, targets: &Targets) -> Self {
        let bindings = [binding::TEXTURE, binding::SAMPLER];
        let layout = gpu.layout("bloom", wgpu::ShaderStages::FRAGMENT, &bindings);
        let module = gpu.shader("bloom");
        let pipeline = |entry_point, blend| {
            let color = Some(wgpu::ColorTargetState { blend, ..targets::HDR.into() });
            let groups = &[&view.layout, &layout];
            Fullscreen { entry_point, groups, color, ..Default::default() }.build(gpu, &module)
        };
        let mut bloom = Self {
            gather: pipeline("gather", None),
            shrink: pipeline("shrink", None),
            spread: pipeline("spread", Some(wgpu::BlendState::ALPHA_BLENDING)),
            layout,
            levels: Vec::new(),
        };
        bloom.resize(gpu, targets);
        bloom
    }

    pub fn resize(&mut self, gpu: &Gpu, targets: &Targets) {
        let sampler = gpu.bilinear();
        let level = |target: wgpu::TextureView| {
            let source =
                [BindingResource::TextureView(&target), BindingResource::Sampler(&sampler)];
            Level { source: gpu.group(&self.layout, source), target }
        };
        self.levels = vec![level(targets.hdr.clone())];
        let mut size = targets.size;
        while self.levels.len() < 2 || size[1] > FEWEST_ROWS {
            size = size.map(|side| side.div_ceil(2));
            self.levels.push(level(gpu.target("bloom", size, targets::HDR, 1)));
        }
    }

    /// Returns the glow, already exposed.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, view: &View) -> &wgpu::TextureView {
        let mut step = |pipeline, from: &Level, to: &Level, load| {
            let mut pass = targets::color_pass(encoder, "bloom", &to.target, load);
            fullscreen::draw(&mut pass, pipeline, &[&view.group, &from.source]);
        };
        step(&self.gather, &self.levels[0], &self.levels[1], targets::CLEAR);
        let pairs = self.levels[1..].windows(2);
        for pair in pairs.clone() {
            step(&self.shrink, &pair[0], &pair[1], targets::CLEAR);
        }
        for pair in pairs.rev() {
            step(&self.spread, &pair[1], &pair[0], wgpu::LoadOp::Load);
        }
        &self.levels[1].target
    }
}
