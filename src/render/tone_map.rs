//! Turns HDR light into the finished picture, and stretches it if the world was drawn at another size.

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use super::fullscreen::{self, Fullscreen};
use super::gpu::{Gpu, binding};
use super::targets::{self, Targets};
use super::view::View;

pub struct ToneMap {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    format: wgpu::TextureFormat,
    stretcher: TextureBlitter,
    /// The picture before it is stretched. Mapping it at this size is the cheaper order.
    unstretched: Option<wgpu::TextureView>,
}

impl ToneMap {
    pub fn new(gpu: &Gpu, view: &View, format: wgpu::TextureFormat, has_beams: bool) -> Self {
        let bindings = [binding::TEXTURE, binding::TEXTURE, binding::TEXTURE, binding::SAMPLER];
        let layout = gpu.layout("tone map", wgpu::ShaderStages::FRAGMENT, &bindings);
        let pipeline = Fullscreen {
            entry_point: "tone_map",
            groups: &[&view.layout, &layout],
            constants: &[("ENCODE", (!format.is_srgb()).into()), ("BEAMS", has_beams.into())],
            color: Some(format.into()),
            ..Default::default()
        };
        let stretcher = TextureBlitterBuilder::new(&gpu.device, format);
        Self {
            pipeline: pipeline.build(gpu, &gpu.shader("tone_map")),
            layout,
            sampler: gpu.bilinear(),
            format,
            stretcher: stretcher.sample_type(wgpu::FilterMode::Linear).build(),
            unstretched: None,
        }
    }

    pub fn resize(&mut self, gpu: &Gpu, targets: &Targets, output_size: [u32; 2]) {
        let unstretched = || gpu.target("unstretched picture", targets.size, self.format, 1);
        self.unstretched = (targets.size != output_size).then(unstretched);
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        [light, glow, beams]: [&wgpu::TextureView; 3],
        output: &wgpu::TextureView,
    ) {
        let sources =
            [TextureView(light), TextureView(glow), TextureView(beams), Sampler(&self.sampler)];
        let group = gpu.group(&self.layout, sources);
        let target = self.unstretched.as_ref().unwrap_or(output);
        let mut pass = targets::color_pass(encoder, "tone map", target, targets::CLEAR);
        fullscreen::draw(&mut pass, &self.pipeline, &[&view.group, &group]);
        drop(pass);
        if let Some(unstretched) = &self.unstretched {
            self.stretcher.copy(&gpu.device, encoder, unstretched, output);
        }
    }
}
