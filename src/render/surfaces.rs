//! Lit models, opaque or blended.

use super::batches::Batch;
use super::gpu::{Gpu, binding};
use super::poses::Poses;
use super::shadow::Shadows;
use super::view::View;

pub struct Surfaces {
    pub layout: wgpu::BindGroupLayout,
}

impl Surfaces {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [&[binding::STORAGE; 2][..], &Shadows::BINDINGS].concat();
        Self { layout: gpu.layout("surfaces", wgpu::ShaderStages::VERTEX_FRAGMENT, &bindings) }
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        view: &View,
        poses: &Poses,
        shadows: &Shadows,
        batches: &[Batch],
    ) {
        pass.set_bind_group(0, &view.group, &[]);
        poses.bind(gpu, pass, &self.layout, &shadows.resources());
        for batch in batches {
            batch.draw(
                pass,
                if batch.fades { &batch.drawable.fading } else { &batch.drawable.surface },
            );
        }
    }
}
