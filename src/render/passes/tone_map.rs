//! Tone-maps HDR colour to the output, and scales it if the world was rendered at another size or
//! fills only a part of the output.

use wgpu::BindingResource::{Sampler, TextureView};

use super::output_area::OutputArea;
use crate::render::gpu::fullscreen::{self, FullscreenPipeline};
use crate::render::gpu::targets::{self, RenderTargets};
use crate::render::gpu::{Gpu, binding};
use crate::render::resources::view::ViewBindings;

pub struct ToneMapInputs<'a> {
    pub hdr: &'a wgpu::TextureView,
    pub bloom: &'a wgpu::TextureView,
    pub sunbeams: &'a wgpu::TextureView,
}

pub struct ToneMapPass {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    format: wgpu::TextureFormat,
    scale_layout: wgpu::BindGroupLayout,
    scale_pipeline: wgpu::RenderPipeline,
    /// The tone-mapped image before scaling, if it needs any. Tone mapping first is the cheaper
    /// order.
    unscaled: Option<wgpu::TextureView>,
}

impl ToneMapPass {
    pub fn new(
        gpu: &Gpu,
        view: &ViewBindings,
        format: wgpu::TextureFormat,
        has_sunbeams: bool,
    ) -> Self {
        let bindings = [binding::TEXTURE, binding::TEXTURE, binding::TEXTURE, binding::SAMPLER];
        let layout = gpu.bind_group_layout("tone map", wgpu::ShaderStages::FRAGMENT, &bindings);
        let pipeline = FullscreenPipeline {
            entry_point: "fs_main",
            layouts: &[&view.layout, &layout],
            constants: &[
                ("ENCODE_SRGB", (!format.is_srgb()).into()),
                ("HAS_SUNBEAMS", has_sunbeams.into()),
            ],
            color: Some(format.into()),
            ..Default::default()
        };
        let bindings = [binding::TEXTURE, binding::SAMPLER];
        let scale_layout = gpu.bind_group_layout("scale", wgpu::ShaderStages::FRAGMENT, &bindings);
        let scale_pipeline = FullscreenPipeline {
            entry_point: "fs_main",
            layouts: &[&scale_layout],
            color: Some(format.into()),
            ..Default::default()
        };
        Self {
            pipeline: pipeline.build(gpu, &gpu.shader_module("passes/tone_map")),
            layout,
            sampler: gpu.bilinear_sampler(),
            format,
            scale_pipeline: scale_pipeline.build(gpu, &gpu.shader_module("passes/scale")),
            scale_layout,
            unscaled: None,
        }
    }

    pub fn resize(&mut self, gpu: &Gpu, targets: &RenderTargets, area: OutputArea) {
        let unscaled = || gpu.render_target("unscaled image", targets.size, self.format, 1);
        self.unscaled = (targets.size != area.size || area.count > 1).then(unscaled);
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &ViewBindings,
        ToneMapInputs { hdr, bloom, sunbeams }: ToneMapInputs,
        (output, area): (&wgpu::TextureView, OutputArea),
    ) {
        let sources =
            [TextureView(hdr), TextureView(bloom), TextureView(sunbeams), Sampler(&self.sampler)];
        let group = gpu.bind_group(&self.layout, sources);
        let target = self.unscaled.as_ref().unwrap_or(output);
        let mut pass = targets::color_pass(encoder, "tone map", target, targets::CLEAR);
        fullscreen::draw(&mut pass, &self.pipeline, &[&view.bind_group, &group]);
        drop(pass);
        if let Some(unscaled) = &self.unscaled {
            let sources = [TextureView(unscaled), Sampler(&self.sampler)];
            let group = gpu.bind_group(&self.scale_layout, sources);
            let load = if area.index == 0 { targets::CLEAR } else { wgpu::LoadOp::Load };
            let mut pass = targets::color_pass(encoder, "scale", output, load);
            let [[x, y], [width, height]] =
                [area.corner, area.size].map(|it| it.map(|it| it as f32));
            pass.set_viewport(x, y, width, height, 0.0, 1.0);
            fullscreen::draw(&mut pass, &self.scale_pipeline, &[&group]);
        }
    }
}
