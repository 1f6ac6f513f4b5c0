//! Merges all decals into one triangle list, and all ribbons into another. Each is a grid of quads.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use crate::content::fx::Particles;
use crate::fx::{QuadGrid, Visuals};
use crate::render::gpu::Gpu;

/// If the grids have more points than this, the farthest grids are left out.
const MAX_POINTS: usize = 1 << 20;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    color: Vec4,
    position: Vec3,
    system: u32,
    uv: Vec2,
    age: f32,
    padding: f32,
}

pub const VERTICES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Uint32, 3 => Float32x2, 4 => Float32],
};

pub struct QuadGridBuffers {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    pub decals: Range<u32>,
    pub ribbons: Range<u32>,
}

impl QuadGridBuffers {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            vertices: gpu.buffer(
                "decals and ribbons",
                wgpu::BufferUsages::VERTEX,
                size_of::<Vertex>(),
            ),
            indices: gpu.buffer("decals and ribbons", wgpu::BufferUsages::INDEX, 4),
            decals: 0..0,
            ribbons: 0..0,
        }
    }

    /// Adds each grid's particle system to `systems`, unless it is already there.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        visuals: &Visuals,
        eye: Vec3,
        systems: &mut Vec<Arc<Particles>>,
    ) {
        let points = |grid: &QuadGrid| &visuals.quad_grid_vertices[grid.vertices.clone()];
        let distance =
            |grid: &QuadGrid| points(grid)[grid.vertices.len() / 2].position.distance_squared(eye);
        let mut grids: Vec<_> = visuals.quad_grids.iter().collect();
        grids.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        let mut total = visuals.quad_grid_vertices.len();
        grids.retain(|grid| {
            let fits = total <= MAX_POINTS;
            total -= if fits { 0 } else { grid.vertices.len() };
            fits
        });
        // Decals keep their creation order, so that they never swap as the camera moves.
        grids.sort_by_key(|grid| if grid.is_decal { grid.vertices.start } else { usize::MAX });

        let (mut vertices, mut indices, mut decals_end) = (Vec::new(), Vec::new(), 0);
        for grid in grids {
            let known = systems.iter().position(|system| Arc::ptr_eq(system, &grid.system));
            let system = known.unwrap_or(systems.len()) as u32;
            systems.extend(known.is_none().then(|| grid.system.clone()));
            let (first, columns) = (vertices.len(), grid.columns);
            vertices.extend(points(grid).iter().map(|point| Vertex {
                color: point.color,
                position: point.position,
                system,
                uv: point.uv,
                age: grid.age,
                padding: 0.0,
            }));
            for corner in
                (0..grid.vertices.len() - columns).filter(|index| (index + 1) % columns != 0)
            {
                indices.extend(
                    [0, columns, 1, 1, columns, columns + 1]
                        .map(|step| (first + corner + step) as u32),
                );
            }
            if grid.is_decal {
                decals_end = indices.len() as u32;
            }
        }
        (self.decals, self.ribbons) = (0..decals_end, decals_end..indices.len() as u32);
        gpu.write_growing(&mut self.vertices, bytemuck::cast_slice(&vertices));
        gpu.write_growing(&mut self.indices, bytemuck::cast_slice(&indices));
    }

    /// Returns the number of draw calls.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        indices: &Range<u32>,
    ) -> u32 {
        if indices.is_empty() {
            return 0;
        }
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(indices.clone(), 0, 0..1);
        1
    }
}
