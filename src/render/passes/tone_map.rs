//! Tone-maps HDR colour to the output, and scales it if the world was rendered at another size.

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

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
    scaler: TextureBlitter,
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
        let scaler = TextureBlitterBuilder::new(&gpu.device, format);
        Self {
            pipeline: pipeline.build(gpu, &gpu.shader_module("passes/tone_map")),
            layout,
            sampler: gpu.bilinear_sampler(),
            format,
            scaler: scaler.sample_type(wgpu::FilterMode::Linear).build(),
            unscaled: None,
        }
    }

    pub fn resize(&mut self, gpu: &Gpu, targets: &RenderTargets, output_size: [u32; 2]) {
        let unscaled = || gpu.render_target("unscaled image", targets.size, self.format, 1);
        self.unscaled = (targets.size != output_size).then(unscaled);
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &ViewBindings,
        ToneMapInputs { hdr, bloom, sunbeams }: ToneMapInputs,
        output: &wgpu::TextureView,
    ) {
        let sources =
            [TextureView(hdr), TextureView(bloom), TextureView(sunbeams), Sampler(&self.sampler)];
        let group = gpu.bind_group(&self.layout, sources);
        let target = self.unscaled.as_ref().unwrap_or(output);
        let mut pass = targets::color_pass(encoder, "tone map", target, targets::CLEAR);
        fullscreen::draw(&mut pass, &self.pipeline, &[&view.bind_group, &group]);
        drop(pass);
        if let Some(unscaled) = &self.unscaled {
            self.scaler.copy(&gpu.device, encoder, unscaled, output);
        }
    }
}
