//! Draws only the depth of models, for a shadow map or for the camera's depth prepass.

use crate::render::gpu::targets;
use crate::render::gpu::{Gpu, binding};
use crate::render::resources::pipelines::ModelPass;
use crate::render::resources::poses::PoseBuffers;
use crate::render::resources::view::ViewBindings;
use crate::render::visibility::draw_lists::DrawBatch;

pub struct DepthTarget<'a> {
    pub kind: ModelPass,
    /// A buffer that starts with the matrix from world space to the clip space of `texture`.
    pub world_to_clip: &'a wgpu::Buffer,
    pub texture: &'a wgpu::TextureView,
}

pub struct DepthOnlyPass {
    pub layout: wgpu::BindGroupLayout,
}

impl DepthOnlyPass {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [binding::STORAGE, binding::STORAGE, binding::UNIFORM];
        Self { layout: gpu.bind_group_layout("depth only", wgpu::ShaderStages::VERTEX, &bindings) }
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        view: &ViewBindings,
        poses: &PoseBuffers,
        target: DepthTarget,
        batches: &[DrawBatch],
    ) {
        let mut pass = targets::depth_pass(encoder, "depth only", target.texture);
        pass.set_bind_group(0, &view.bind_group, &[]);
        poses.bind(gpu, &mut pass, &self.layout, &[target.world_to_clip.as_entire_binding()]);
        batches.iter().for_each(|batch| batch.draw(&mut pass, target.kind));
    }
}
