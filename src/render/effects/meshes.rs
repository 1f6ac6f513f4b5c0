//! The models that effects draw: mesh particles, and meshes with a blend mode of their own. Each
//! model is flattened into a single rigid mesh.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2, Vec3, Vec4};

use super::sprites::SpriteArray;
use crate::content::Model;
use crate::content::fx::Sprite;
use crate::content::model::Topology;
use crate::fx::BlendedModel;
use crate::render::gpu::Gpu;

/// Flattening copies each instance of a mesh, so a small file could otherwise fill the memory.
const MAX_TRIANGLES: usize = 500_000;

/// Mirrors `Vertex` in `shaders/effects/meshes.wgsl`.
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

pub const BLENDED_INSTANCES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        6 => Float32x4, 7 => Float32x3, 8 => Float32x3, 9 => Float32x3, 10 => Float32x3, 11 => Uint32
    ],
};

/// Gives every vertex the index at which a bucket starts, because not every GPU supports a first
/// instance in an indirect draw.
pub const BUCKET_START: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 0,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![6 => Uint32],
};

/// A triangle list without indices.
#[derive(Clone)]
pub struct FlatMesh {
    pub vertices: wgpu::Buffer,
    pub count: u32,
}

pub struct EffectMeshes {
    by_model: HashMap<u64, Option<FlatMesh>>,
    /// The instance data of the blended meshes.
    pub instances: wgpu::Buffer,
    /// One batch for each model, with its instances sorted back to front.
    pub batches: Vec<(FlatMesh, Range<u32>)>,
}

impl EffectMeshes {
    pub fn new(gpu: &Gpu) -> Self {
        let instances =
            gpu.buffer("blended meshes", wgpu::BufferUsages::VERTEX, size_of::<Instance>());
        Self { by_model: HashMap::new(), instances, batches: Vec::new() }
    }

    /// Returns `None` for a model with no triangles.
    pub fn get_or_upload(
        &mut self,
        gpu: &Gpu,
        sprites: &mut SpriteArray,
        model: &Model,
    ) -> Option<FlatMesh> {
        let upload = || {
            let vertices = flatten(gpu, sprites, model);
            (!vertices.is_empty()).then(|| FlatMesh {
                vertices: gpu.buffer_with_data(
                    "mesh",
                    wgpu::BufferUsages::VERTEX,
                    bytemuck::cast_slice(&vertices),
                ),
                count: vertices.len() as u32,
            })
        };
        self.by_model.entry(model.id).or_insert_with(upload).clone()
    }

    pub fn batch(
        &mut self,
        gpu: &Gpu,
        sprites: &mut SpriteArray,
        blended_meshes: &[BlendedModel],
        eye: Vec3,
    ) {
        let distance =
            |blended: &BlendedModel| eye.distance_squared(blended.transform.translation.into());
        let mut blended_meshes: Vec<_> = blended_meshes.iter().collect();
        blended_meshes
            .sort_by(|a, b| a.model.id.cmp(&b.model.id).then(distance(b).total_cmp(&distance(a))));
        let mut instances = Vec::new();
        self.batches.clear();
        for group in blended_meshes.chunk_by(|a, b| a.model.id == b.model.id) {
            let first = instances.len() as u32;
            instances.extend(group.iter().map(|mesh| Instance {
                tint: mesh.tint,
                axes: mesh.transform.matrix3.into(),
                origin: mesh.transform.translation.into(),
                blend: mesh.blend as u32,
                padding: [0; 3],
            }));
            let mesh = self.get_or_upload(gpu, sprites, &group[0].model);
            self.batches.extend(mesh.map(|mesh| (mesh, first..instances.len() as u32)));
        }
        gpu.write_growing(&mut self.instances, bytemuck::cast_slice(&instances));
    }
}

/// Returns the model's triangles in its rest pose, with each material's colour baked into the
/// vertices.
fn flatten(gpu: &Gpu, sprites: &mut SpriteArray, model: &Model) -> Vec<Vertex> {
    let (joints, weights) = (model.skeleton.rest_matrices(), &model.skeleton.rest().morph_weights);
    let mut vertices = Vec::new();
    let instanced = model.parts.iter().flat_map(|part| &model.meshes[part.mesh].primitives);
    if instanced.map(|primitive| primitive.indices.len() / 3).sum::<usize>() > MAX_TRIANGLES {
        tracing::warn!("an effect's mesh is not drawn, as it has over {MAX_TRIANGLES} triangles");
        return vertices;
    }
    for part in model.visible_parts(weights) {
        let primitives = model.meshes[part.mesh].primitives.iter();
        for primitive in primitives.filter(|primitive| primitive.topology == Topology::Triangles) {
            let material = &model.materials[primitive.material];
            let map = material.base_color_map.as_ref();
            let sprite = map.map(|map| Arc::new(Sprite::new(map.image.clone())));
            let sprite =
                sprite.map_or(SpriteArray::WHITE, |sprite| sprites.get_or_upload(gpu, &sprite));
            let positions: Vec<_> = model.positions(part, primitive, joints, weights).collect();
            for triangle in primitive.indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| positions[index as usize]);
                let face_normal = (b - a).cross(c - a).normalize_or_zero();
                vertices.extend(triangle.map(|index| {
                    let vertex = &primitive.vertices[index as usize];
                    let normal = part.transform(joints).transform_vector3(vertex.normal.into());
                    let uv = map.map(|map| {
                        map.uv_transform
                            .transform_point2(primitive.uv(index as usize, map.uv_slot).into())
                    });
                    Vertex {
                        color: material.base_color * Vec4::from(vertex.color),
                        position: positions[index as usize],
                        sprite,
                        normal: if part.skin.is_some() {
                            face_normal
                        } else {
                            normal.normalize_or(face_normal)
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
