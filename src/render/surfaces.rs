//! What lit models read, whether opaque or blended.

use super::gpu::{Gpu, binding};
use super::poses::Poses;
use super::shadow::Shadows;
use super::targets;
use super::view::View;

pub struct Surfaces {
    pub layout: wgpu::BindGroupLayout,
    /// Bound where there is no occlusion, and never read.
    blank: wgpu::TextureView,
}

impl Surfaces {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings =
            [&[binding::STORAGE; 2][..], &Shadows::BINDINGS, &[binding::TEXELS]].concat();
        Self {
            layout: gpu.layout("surfaces", wgpu::ShaderStages::VERTEX_FRAGMENT, &bindings),
            blank: gpu.target("blank", [1, 1], targets::HDR, 1),
        }
    }

    pub fn bind(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        (view, poses): (&View, &Poses),
        shadows: &Shadows,
        occlusion: Option<&wgpu::TextureView>,
    ) {
        let occlusion = wgpu::BindingResource::TextureView(occlusion.unwrap_or(&self.blank));
        pass.set_bind_group(0, &view.group, &[]);
        poses.bind(gpu, pass, &self.layout, &[&shadows.resources()[..], &[occlusion]].concat());
    }
}
