//! Draws all projectile trails in one call.

use crate::render::gpu::Gpu;
use crate::scene::Streak;

/// With this limit, the instance buffer fits on any GPU.
const MAX_STREAKS: usize = 1 << 21;

pub const INSTANCES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Streak>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x3, 3 => Float32, 4 => Float32x4],
};

pub struct StreakBuffer {
    buffer: wgpu::Buffer,
    count: u32,
}

impl StreakBuffer {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer("streaks", wgpu::BufferUsages::VERTEX, size_of::<Streak>());
        Self { buffer, count: 0 }
    }

    pub fn upload(&mut self, gpu: &Gpu, streaks: &[Streak]) {
        let streaks = &streaks[..streaks.len().min(MAX_STREAKS)];
        gpu.write_growing(&mut self.buffer, bytemuck::cast_slice(streaks));
        self.count = streaks.len() as u32;
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Returns the number of draw calls.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) -> u32 {
        if self.is_empty() {
            return 0;
        }
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..6, 0..self.count);
        1
    }
}
