//! Draws the depth of models, as the sun or the camera sees them.

use super::batches::Batch;
use super::gpu::{Gpu, binding};
use super::pipelines::Stage;
use super::poses::Poses;
use super::targets;
use super::view::View;

pub struct Casters {
    pub layout: wgpu::BindGroupLayout,
}

impl Casters {
    pub fn new(gpu: &Gpu) -> Self {
        let bindings = [binding::STORAGE, binding::STORAGE, binding::UNIFORM];
        Self { layout: gpu.layout("casters", wgpu::ShaderStages::VERTEX, &bindings) }
    }

    /// `matrix` starts with the matrix from the world to the clip space of `target`.
    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (view, poses): (&View, &Poses),
        (matrix, target): (&wgpu::Buffer, &wgpu::TextureView),
        batches: &[Batch],
        stage: Stage,
    ) {
        let mut pass = targets::depth_pass(encoder, "casters", target);
        pass.set_bind_group(0, &view.group, &[]);
        poses.bind(gpu, &mut pass, &self.layout, &[matrix.as_entire_binding()]);
        batches.iter().for_each(|batch| batch.draw(&mut pass, stage));
    }
}
