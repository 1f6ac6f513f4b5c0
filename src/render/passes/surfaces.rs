//! The bindings of the main forward pass, which shades opaque and blended models.

use super::shadows::ShadowMaps;
use crate::render::gpu::targets;
use crate::render::gpu::{Gpu, binding};
use crate::render::resources::poses::PoseBuffers;
use crate::render::resources::view::ViewBindings;

pub struct SurfacePass {
    pub layout: wgpu::BindGroupLayout,
    /// Bound when ambient occlusion is off. The shader never reads it.
    placeholder: wgpu::TextureView,
}

impl SurfacePass {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings =
            [&[binding::STORAGE; 2][..], &ShadowMaps::BINDINGS, &[binding::UNFILTERABLE_TEXTURE]]
                .concat();
        Self {
            layout: gpu.bind_group_layout(
                "surfaces",
                wgpu::ShaderStages::VERTEX_FRAGMENT,
                &bindings,
            ),
            placeholder: gpu.render_target("placeholder", [1, 1], targets::HDR, 1),
        }
    }

    pub fn bind(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        view: &ViewBindings,
        poses: &PoseBuffers,
        shadows: &ShadowMaps,
        occlusion: Option<&wgpu::TextureView>,
    ) {
        let occlusion = wgpu::BindingResource::TextureView(occlusion.unwrap_or(&self.placeholder));
        pass.set_bind_group(0, &view.bind_group, &[]);
        poses.bind(gpu, pass, &self.layout, &[&shadows.resources()[..], &[occlusion]].concat());
    }
}
