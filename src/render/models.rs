//! The GPU's copies of models, made when first seen and dropped when long unused.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use wgpu::BufferUsages;

use super::detail::Levels;
use super::gpu::{Gpu, binding};
use super::materials::{Materials, Textures};
use super::pipelines::{Pipelines, Stage, Style};
use super::quality::Quality;
use crate::content::Model;
use crate::content::model::{Material, Primitive};

/// Pictures for which a copy outlives its model. A reload may bring the same model back.
pub const GRACE: u32 = 60;

/// A primitive, ready to draw.
pub struct Drawable {
    /// Tells drawables apart, and orders them the same way on every run.
    pub serial: u64,
    pub style: Style,
    /// For each [`Stage`] that it is in: the plain pipeline, and the one that can fade.
    pub pipelines: [Option<[wgpu::RenderPipeline; 2]>; 3],
    pub material: wgpu::BindGroup,
    pub morphs: wgpu::BindGroup,
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub levels: Levels,
    /// Metres that wind can move it.
    pub sway: f32,
}

struct Uploaded {
    /// For each of the model's parts. Parts with the same mesh share theirs.
    parts: Vec<Vec<Arc<Drawable>>>,
    source: Weak<Model>,
    unused_for: u32,
}

pub struct Models {
    pub materials: Materials,
    pipelines: Pipelines,
    morph_layout: wgpu::BindGroupLayout,
    uploaded: HashMap<u64, Uploaded>,
    last_serial: u64,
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
        Self { materials, pipelines, morph_layout, uploaded: HashMap::new(), last_serial: 0 }
    }

    /// What to draw for each part of a model that has been kept.
    pub fn parts(&self, model: &Model) -> &[Vec<Arc<Drawable>>] {
        self.uploaded.get(&model.id).map_or(&[], |uploaded| &uploaded.parts)
    }

    /// Uploads a model unless the GPU has it.
    pub fn keep(&mut self, gpu: &Gpu, model: &Arc<Model>) {
        let fresh = (!self.uploaded.contains_key(&model.id)).then(|| self.upload(gpu, model));
        let uploaded = self.uploaded.entry(model.id).or_insert_with(|| Uploaded {
            parts: fresh.unwrap_or_default(),
            source: Weak::new(),
            unused_for: 0,
        });
        uploaded.source = Arc::downgrade(model);
        uploaded.unused_for = 0;
    }

    /// Call once a picture. A model that is still loaded keeps its copy, so that it never hitches
    /// on coming back into the game.
    pub fn drop_unused(&mut self) {
        self.uploaded.retain(|_, uploaded| {
            uploaded.unused_for += u32::from(uploaded.source.strong_count() == 0);
            uploaded.unused_for < GRACE
        });
    }

    pub fn count(&self) -> usize {
        self.uploaded.len()
    }

    fn upload(&mut self, gpu: &Gpu, model: &Model) -> Vec<Vec<Arc<Drawable>>> {
        let (mut textures, mut materials, mut meshes) =
            (Textures::new(), HashMap::new(), HashMap::new());
        let mut parts = Vec::new();
        for part in &model.parts {
            let drawable = |primitive: &Primitive| {
                let material = &model.materials[primitive.material];
                let group = materials
                    .entry(primitive.material)
                    .or_insert_with(|| self.materials.upload(gpu, material, &mut textures));
                let style = Style::of(primitive, material, part.skin.is_some());
                Arc::new(self.drawable(gpu, (primitive, material), style, group.clone()))
            };
            let primitives = model.meshes[part.mesh].primitives.iter();
            let drawables: &mut Vec<_> = meshes
                .entry((part.mesh, part.skin.is_some()))
                .or_insert_with(|| primitives.map(drawable).collect());
            parts.push(drawables.clone());
        }
        parts
    }

    fn drawable(
        &mut self,
        gpu: &Gpu,
        (primitive, material): (&Primitive, &Material),
        style: Style,
        group: wgpu::BindGroup,
    ) -> Drawable {
        let Primitive { vertices, morphs, .. } = primitive;
        let (levels, indices) = Levels::of(primitive, material);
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
            vertices: gpu.buffer_of("mesh", BufferUsages::VERTEX, bytemuck::cast_slice(vertices)),
            indices: gpu.buffer_of("mesh", BufferUsages::INDEX, bytemuck::cast_slice(&indices)),
            levels,
            sway: material.wind,
        }
    }
}
