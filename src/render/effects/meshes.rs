//! Flattens models into single rigid meshes, and batches the shells that are drawn with them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2, Vec3, Vec4};

use super::sprites::Sprites;
use crate::content::Model;
use crate::content::fx::Sprite;
use crate::content::model::Topology;
use crate::fx::Shell;
use crate::render::gpu::Gpu;

/// `Vertex` in `meshes.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    color: Vec4,
    position: Vec3,
    sprite: u32,
    normal: Vec3,
    emissive: Vec3,
    uv: Vec2,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    tint: Vec4,
    axes: Mat3,
    origin: Vec3,
    blend: u32,
    padding: [u32; 3],
}

pub const VERTICES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x3, 2 => Uint32, 3 => Float32x3, 4 => Float32x3, 5 => Float32x2
    ],
};

pub const SHELLS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        6 => Float32x4, 7 => Float32x3, 8 => Float32x3, 9 => Float32x3, 10 => Float32x3, 11 => Uint32
    ],
};

/// One number for every vertex: where a bucket starts. Not every GPU lets an indirect draw say so.
pub const BUCKET_START: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 0,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![6 => Uint32],
};

/// Triangles, with no indices.
#[derive(Clone)]
pub struct Mesh {
    pub vertices: wgpu::Buffer,
    pub count: u32,
}

pub struct Meshes {
    by_model: HashMap<u64, Option<Mesh>>,
    pub shells: wgpu::Buffer,
    /// One for each model, with its copies farthest first.
    pub batches: Vec<(Mesh, Range<u32>)>,
}

impl Meshes {
    pub fn new(gpu: &Gpu) -> Self {
        let shells = gpu.buffer("shells", wgpu::BufferUsages::VERTEX, size_of::<Instance>());
        Self { by_model: HashMap::new(), shells, batches: Vec::new() }
    }

    /// None for a model with no triangles.
    pub fn of(&mut self, gpu: &Gpu, sprites: &mut Sprites, model: &Model) -> Option<Mesh> {
        let upload = || {
            let vertices = flatten(gpu, sprites, model);
            (!vertices.is_empty()).then(|| Mesh {
                vertices: gpu.buffer_of(
                    "mesh",
                    wgpu::BufferUsages::VERTEX,
                    bytemuck::cast_slice(&vertices),
                ),
                count: vertices.len() as u32,
            })
        };
        self.by_model.entry(model.id).or_insert_with(upload).clone()
    }

    pub fn batch(&mut self, gpu: &Gpu, sprites: &mut Sprites, shells: &[Shell], eye: Vec3) {
        let distance = |shell: &Shell| eye.distance_squared(shell.place.translation.into());
        let mut shells: Vec<_> = shells.iter().collect();
        shells
            .sort_by(|a, b| a.model.id.cmp(&b.model.id).then(distance(b).total_cmp(&distance(a))));
        let mut instances = Vec::new();
        self.batches.clear();
        for copies in shells.chunk_by(|a, b| a.model.id == b.model.id) {
            let first = instances.len() as u32;
            instances.extend(copies.iter().map(|shell| Instance {
                tint: shell.tint,
                axes: shell.place.matrix3.into(),
                origin: shell.place.translation.into(),
                blend: shell.blend as u32,
                padding: [0; 3],
            }));
            let mesh = self.of(gpu, sprites, &copies[0].model);
            self.batches.extend(mesh.map(|mesh| (mesh, first..instances.len() as u32)));
        }
        gpu.refill(&mut self.shells, bytemuck::cast_slice(&instances));
    }
}

/// The model at rest, with each material's colour baked into its vertices.
fn flatten(gpu: &Gpu, sprites: &mut Sprites, model: &Model) -> Vec<Vertex> {
    let (joints, weights) = (model.skeleton.rest_matrices(), &model.skeleton.rest().morph_weights);
    let mut vertices = Vec::new();
    for part in &model.parts {
        let primitives = model.meshes[part.mesh].primitives.iter();
        for primitive in primitives.filter(|primitive| primitive.topology == Topology::Triangles) {
            let material = &model.materials[primitive.material];
            let map = material.base_color_map.as_ref();
            let sprite = map.map(|map| Arc::new(Sprite::new(map.image.clone())));
            let sprite = sprite.map_or(Sprites::WHITE, |sprite| sprites.code(gpu, &sprite));
            let positions: Vec<_> = model.positions(part, primitive, joints, weights).collect();
            for triangle in primitive.indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| positions[index as usize]);
                let facet = (b - a).cross(c - a).normalize_or_zero();
                vertices.extend(triangle.map(|index| {
                    let own = &primitive.vertices[index as usize];
                    let normal = joints[part.joint].transform_vector3(own.normal.into());
                    let uv = map
                        .map(|map| map.uv_transform.transform_point2(own.uvs[map.uv_set].into()));
                    Vertex {
                        color: material.base_color * Vec4::from(own.color),
                        position: positions[index as usize],
                        sprite,
                        normal: if part.skin.is_some() {
                            facet
                        } else {
                            normal.normalize_or(facet)
                        },
                        emissive: if material.emissive_map.is_some() {
                            Vec3::ZERO
                        } else {
                            material.emissive
                        },
                        uv: uv.unwrap_or_default(),
                    }
                }));
            }
        }
    }
    vertices
}
