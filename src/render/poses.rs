//! The buffers that place and pose a picture's models.

use wgpu::BufferUsages;

use super::batches::Batches;
use super::gpu::Gpu;

pub struct Poses {
    matrices: wgpu::Buffer,
    morph_weights: wgpu::Buffer,
    placements: wgpu::Buffer,
}

impl Poses {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            matrices: gpu.buffer("matrices", BufferUsages::STORAGE, 1024),
            morph_weights: gpu.buffer("morph weights", BufferUsages::STORAGE, 1024),
            placements: gpu.buffer("placements", BufferUsages::VERTEX, 1024),
        }
    }

    pub fn update(&mut self, gpu: &Gpu, batches: &Batches, morph_weights: &[f32]) {
        gpu.refill(&mut self.matrices, bytemuck::cast_slice(&batches.matrices));
        gpu.refill(&mut self.morph_weights, bytemuck::cast_slice(morph_weights));
        gpu.refill(&mut self.placements, bytemuck::cast_slice(&batches.placements));
    }

    /// Binds the placements, and group 1: these buffers followed by the pass's `own`.
    pub fn bind(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        layout: &wgpu::BindGroupLayout,
        own: &[wgpu::BindingResource],
    ) {
        let shared = [self.matrices.as_entire_binding(), self.morph_weights.as_entire_binding()];
        pass.set_bind_group(1, &gpu.group(layout, shared.iter().chain(own).cloned()), &[]);
        pass.set_vertex_buffer(1, self.placements.slice(..));
    }
}
