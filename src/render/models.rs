//! The GPU's copies of models, made when first seen and dropped when long unused.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use wgpu::BufferUsages;

use super::detail::{Ladder, Levels, hulls};
use super::gpu::{Gpu, binding};
use super::hulls::Patch;
use super::materials::{Materials, Textures};
use super::pipelines::{Pipelines, Stage, Style};
use super::quality::Quality;
use crate::content::Model;
use crate::content::model::{Material, Primitive, Topology};

/// Pictures for which a copy outlives its model. A reload may bring the same model back.
pub const GRACE: u32 = 60;

/// A primitive, ready to draw.
pub struct Drawable {
    /// Tells drawables apart, and orders them the same way on every run.
    pub serial: u32,
    pub style: Style,
    /// For each [`Stage`] that it is in: the plain pipeline, and the one that can fade.
    pub pipelines: [Option<[wgpu::RenderPipeline; 2]>; 3],
    pub material: wgpu::BindGroup,
    pub morphs: wgpu::BindGroup,
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub levels: Levels,
}

/// A part's mesh, ready to draw.
pub struct Shape {
    /// As a drawable's.
    pub serial: u32,
    pub drawables: Vec<Arc<Drawable>>,
    /// Metres that wind can move it.
    pub sway: f32,
}

impl Drawable {
    /// The simplest level that is off by less than this, or None if it need not be drawn at all.
    pub fn level(&self, tolerance: f32) -> Option<usize> {
        let is_a_speck = tolerance == f32::INFINITY && self.style.topology == Topology::Triangles;
        self.levels.within(tolerance).filter(|_| !is_a_speck)
    }
}

struct Uploaded {
    id: u64,
    /// For each of the model's parts. Parts with the same mesh share theirs.
    parts: Vec<Arc<Shape>>,
    source: Weak<Model>,
    unused_for: u32,
}

pub struct Models {
    pub materials: Materials,
    pipelines: Pipelines,
    morph_layout: wgpu::BindGroupLayout,
    /// In order of the models' ids.
    uploaded: Vec<Uploaded>,
    last_serial: u32,
}

impl Models {
    /// `surfaces` and `casters` are group 1 of those passes.
    pub fn new(
        gpu: &Gpu,
        quality: Quality,
        view: &wgpu::BindGroupLayout,
        surfaces: &wgpu::BindGroupLayout,
        casters: &wgpu::BindGroupLayout,
    ) -> Self {
        let materials = Materials::new(gpu, &quality);
        let morph_layout = gpu.layout("morphs", wgpu::ShaderStages::VERTEX, &[binding::STORAGE]);
        let groups = |pass| [view, pass, &materials.layout, &morph_layout];
        let pipelines = Pipelines::new(gpu, quality, &groups(surfaces), &groups(casters));
        Self { materials, pipelines, morph_layout, uploaded: Vec::new(), last_serial: 0 }
    }

    /// What to draw for each of a model's parts. It is uploaded unless the GPU has it.
    pub fn keep(&mut self, gpu: &Gpu, model: &Arc<Model>, ladder: Ladder) -> &[Arc<Shape>] {
        let found = self.uploaded.binary_search_by_key(&model.id, |uploaded| uploaded.id);
        let index = found.unwrap_or_else(|index| {
            let (id, parts) = (model.id, self.upload(gpu, model, ladder));
            self.uploaded.insert(index, Uploaded { id, parts, source: Weak::new(), unused_for: 0 });
            index
        });
        let uploaded = &mut self.uploaded[index];
        if uploaded.source.as_ptr() != Arc::as_ptr(model) {
            (uploaded.source, uploaded.unused_for) = (Arc::downgrade(model), 0);
        }
        &uploaded.parts
    }

    /// Call once a picture. A model that is still loaded keeps its copy, so that it never hitches
    /// on coming back into the game.
    pub fn drop_unused(&mut self) {
        self.uploaded.retain_mut(|uploaded| {
            uploaded.unused_for += u32::from(uploaded.source.strong_count() == 0);
            uploaded.unused_for < GRACE
        });
    }

    pub fn count(&self) -> usize {
        self.uploaded.len()
    }

    fn upload(&mut self, gpu: &Gpu, model: &Model, ladder: Ladder) -> Vec<Arc<Shape>> {
        let (mut textures, mut materials, mut meshes) =
            (Textures::new(), HashMap::new(), HashMap::new());
        let mut parts = Vec::new();
        for part in &model.parts {
            let shape = || {
                let primitives = model.meshes[part.mesh].primitives.iter();
                let sways = primitives.clone().map(|own| model.materials[own.material].wind);
                let mut hulls = match part.skin {
                    Some(_) => hulls(primitives.as_slice(), &model.materials).into_iter(),
                    None => Default::default(),
                };
                let drawable = |primitive: &Primitive| {
                    let material = &model.materials[primitive.material];
                    let group = materials
                        .entry(primitive.material)
                        .or_insert_with(|| self.materials.upload(gpu, material, &mut textures));
                    let style = Style::of(primitive, material, part.skin.is_some());
                    let detail = (ladder, hulls.next().flatten());
                    Arc::new(self.drawable(
                        gpu,
                        (primitive, material),
                        detail,
                        style,
                        group.clone(),
                    ))
                };
                let drawables = primitives.map(drawable).collect();
                self.last_serial += 1;
                Arc::new(Shape {
                    serial: self.last_serial,
                    drawables,
                    sway: sways.fold(0.0, f32::max),
                })
            };
            parts
                .push(meshes.entry((part.mesh, part.skin.is_some())).or_insert_with(shape).clone());
        }
        parts
    }

    fn drawable(
        &mut self,
        gpu: &Gpu,
        (primitive, material): (&Primitive, &Material),
        (ladder, hull): (Ladder, Option<(Patch, f32)>),
        style: Style,
        group: wgpu::BindGroup,
    ) -> Drawable {
        let Primitive { vertices, morphs, .. } = primitive;
        let (levels, indices) = Levels::of((primitive, material), ladder, hull.as_ref());
        let all_vertices = [&vertices[..], &hull.unwrap_or_default().0.vertices].concat();
        let bytes: usize = morphs.iter().map(|deltas| size_of_val(&deltas[..])).sum();
        let fits = (bytes as u64) + 12 <= gpu.device.limits().max_storage_buffer_binding_size;
        if !fits {
            let (count, size) = (morphs.len(), vertices.len());
            tracing::warn!(
                "a mesh of {size} vertices is drawn without its {count} morph targets, as they are too large for this GPU"
            );
        }
        let morphs = if fits { &morphs[..] } else { &[] };
        // `Morphs` in `posing.wgsl`, whose array may not be empty.
        let mut words = vec![morphs.len() as u32, vertices.len() as u32];
        words.extend(morphs.iter().flat_map(|deltas| bytemuck::cast_slice::<_, u32>(deltas)));
        words.push(0);
        let morphs = gpu.buffer_of("morphs", BufferUsages::STORAGE, bytemuck::cast_slice(&words));
        self.last_serial += 1;
        Drawable {
            serial: self.last_serial,
            style,
            pipelines: Stage::ALL.map(|stage| self.pipelines.pair(gpu, stage, style)),
            material: group,
            morphs: gpu.group(&self.morph_layout, [morphs.as_entire_binding()]),
            vertices: gpu.buffer_of(
                "mesh",
                BufferUsages::VERTEX,
                bytemuck::cast_slice(&all_vertices),
            ),
            indices: gpu.buffer_of("mesh", BufferUsages::INDEX, bytemuck::cast_slice(&indices)),
            levels,
        }
    }
}
