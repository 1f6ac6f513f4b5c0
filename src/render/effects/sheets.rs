//! Joins all decals, and all ribbons, into one list of triangles each.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use crate::content::fx::Particles;
use crate::fx::{Sheet, Visuals};
use crate::render::gpu::Gpu;

/// Past this, the farthest sheets are left out.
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

pub struct Sheets {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    pub decals: Range<u32>,
    pub ribbons: Range<u32>,
}

impl Sheets {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            vertices: gpu.buffer("sheets", wgpu::BufferUsages::VERTEX, size_of::<Vertex>()),
            indices: gpu.buffer("sheets", wgpu::BufferUsages::INDEX, 4),
            decals: 0..0,
            ribbons: 0..0,
        }
    }

    /// Each sheet's system is added to `systems` unless it is there.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        visuals: &Visuals,
        eye: Vec3,
        systems: &mut Vec<Arc<Particles>>,
    ) {
        let points = |sheet: &Sheet| &visuals.sheet_points[sheet.points.clone()];
        let distance =
            |sheet: &Sheet| points(sheet)[sheet.points.len() / 2].position.distance_squared(eye);
        let mut sheets: Vec<_> = visuals.sheets.iter().collect();
        sheets.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        let mut total = visuals.sheet_points.len();
        sheets.retain(|sheet| {
            let fits = total <= MAX_POINTS;
            total -= if fits { 0 } else { sheet.points.len() };
            fits
        });
        // Decals keep the order that they were made in, so that they never swap as the eye moves.
        sheets
            .sort_by_key(|sheet| if sheet.is_on_ground { sheet.points.start } else { usize::MAX });

        let (mut vertices, mut indices, mut decals_end) = (Vec::new(), Vec::new(), 0);
        for sheet in sheets {
            let known = systems.iter().position(|system| Arc::ptr_eq(system, &sheet.system));
            let system = known.unwrap_or(systems.len()) as u32;
            systems.extend(known.is_none().then(|| sheet.system.clone()));
            let (first, columns) = (vertices.len(), sheet.columns);
            vertices.extend(points(sheet).iter().map(|point| Vertex {
                color: point.color,
                position: point.position,
                system,
                uv: point.uv,
                age: sheet.age,
                padding: 0.0,
            }));
            for corner in (0..sheet.points.len() - columns).filter(|at| (at + 1) % columns != 0) {
                indices.extend(
                    [0, columns, 1, 1, columns, columns + 1]
                        .map(|step| (first + corner + step) as u32),
                );
            }
            if sheet.is_on_ground {
                decals_end = indices.len() as u32;
            }
        }
        (self.decals, self.ribbons) = (0..decals_end, decals_end..indices.len() as u32);
        gpu.refill(&mut self.vertices, bytemuck::cast_slice(&vertices));
        gpu.refill(&mut self.indices, bytemuck::cast_slice(&indices));
    }

    /// Returns the number of draws.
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
