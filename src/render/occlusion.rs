//! Ambient occlusion and sunbeams, found from a half-size picture of depth before surfaces are shaded.

use wgpu::BindingResource::TextureView;

use super::fullscreen::{self, Fullscreen};
use super::gpu::{Gpu, binding};
use super::shadow::Shadows;
use super::targets;
use super::view::View;

/// How open a point is, how many metres ahead, and how much sunlit air lies before it.
const FORMAT: wgpu::TextureFormat = targets::HDR;

pub struct Occlusion {
    layout: wgpu::BindGroupLayout,
    /// Each reads one of `pictures` and draws the next.
    steps: [wgpu::RenderPipeline; 2],
    /// Depth, noisy occlusion, and smooth occlusion.
    pictures: [wgpu::TextureView; 3],
}

impl Occlusion {
    pub fn new(gpu: &Gpu, view: &View) -> Self {
        let bindings = [&[binding::TEXELS][..], &Shadows::BINDINGS].concat();
        let layout = gpu.layout("occlusion", wgpu::ShaderStages::FRAGMENT, &bindings);
        let (module, groups) = (gpu.shader("occlusion"), &[&view.layout, &layout]);
        let steps = ["occlude", "blur"].map(|entry_point| {
            Fullscreen { entry_point, groups, color: Some(FORMAT.into()), ..Default::default() }
                .build(gpu, &module)
        });
        Self { layout, steps, pictures: pictures(gpu, [1, 1]) }
    }

    pub fn resize(&mut self, gpu: &Gpu, world_size: [u32; 2]) {
        self.pictures = pictures(gpu, world_size.map(|side| side.div_ceil(2)));
    }

    /// To be drawn before [`Self::draw`].
    pub fn depth(&self) -> &wgpu::TextureView {
        &self.pictures[0]
    }

    pub fn result(&self) -> &wgpu::TextureView {
        &self.pictures[2]
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        shadows: &Shadows,
    ) {
        for (step, pair) in self.steps.iter().zip(self.pictures.windows(2)) {
            let source = gpu.group(
                &self.layout,
                [TextureView(&pair[0])].into_iter().chain(shadows.resources()),
            );
            let mut pass = targets::color_pass(encoder, "occlusion", &pair[1], targets::CLEAR);
            fullscreen::draw(&mut pass, step, &[&view.group, &source]);
        }
    }
}

fn pictures(gpu: &Gpu, size: [u32; 2]) -> [wgpu::TextureView; 3] {
    [targets::DEPTH, FORMAT, FORMAT].map(|format| gpu.target("occlusion", size, format, 1))
}
