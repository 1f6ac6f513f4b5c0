//! Computes ambient occlusion and sunbeams from a half-size depth prepass, before surfaces are
//! shaded.

use wgpu::BindingResource::TextureView;

use super::shadows::ShadowMaps;
use crate::render::gpu::fullscreen::{self, FullscreenPipeline};
use crate::render::gpu::targets;
use crate::render::gpu::{Gpu, binding};
use crate::render::resources::view::ViewBindings;

/// Red holds ambient visibility, green holds the depth in metres, and blue holds the sunbeam
/// intensity.
const FORMAT: wgpu::TextureFormat = targets::HDR;

pub struct OcclusionPass {
    layout: wgpu::BindGroupLayout,
    /// Each pipeline reads one of `textures` and draws to the next.
    pipelines: [wgpu::RenderPipeline; 2],
    /// The depth, the noisy occlusion, and the blurred occlusion.
    textures: [wgpu::TextureView; 3],
}

impl OcclusionPass {
    pub fn new(gpu: &Gpu, view: &ViewBindings) -> Self {
        let bindings = [&[binding::UNFILTERABLE_TEXTURE][..], &ShadowMaps::BINDINGS].concat();
        let layout = gpu.bind_group_layout("occlusion", wgpu::ShaderStages::FRAGMENT, &bindings);
        let (module, layouts) = (gpu.shader_module("passes/occlusion"), &[&view.layout, &layout]);
        let pipelines = ["fs_occlusion", "fs_blur"].map(|entry_point| {
            FullscreenPipeline {
                entry_point,
                layouts,
                color: Some(FORMAT.into()),
                ..Default::default()
            }
            .build(gpu, &module)
        });
        Self { layout, pipelines, textures: create_textures(gpu, [1, 1]) }
    }

    pub fn resize(&mut self, gpu: &Gpu, render_size: [u32; 2]) {
        self.textures = create_textures(gpu, render_size.map(|side| side.div_ceil(2)));
    }

    /// Returns the target of the depth prepass, which must be drawn before [`Self::draw`].
    pub fn depth(&self) -> &wgpu::TextureView {
        &self.textures[0]
    }

    pub fn result(&self) -> &wgpu::TextureView {
        &self.textures[2]
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &ViewBindings,
        shadows: &ShadowMaps,
    ) {
        for (pipeline, pair) in self.pipelines.iter().zip(self.textures.windows(2)) {
            let source = gpu.bind_group(
                &self.layout,
                [TextureView(&pair[0])].into_iter().chain(shadows.resources()),
            );
            let mut pass = targets::color_pass(encoder, "occlusion", &pair[1], targets::CLEAR);
            fullscreen::draw(&mut pass, pipeline, &[&view.bind_group, &source]);
        }
    }
}

fn create_textures(gpu: &Gpu, size: [u32; 2]) -> [wgpu::TextureView; 3] {
    [targets::DEPTH, FORMAT, FORMAT].map(|format| gpu.render_target("occlusion", size, format, 1))
}
