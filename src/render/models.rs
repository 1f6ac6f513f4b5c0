//! The GPU's copies of models, made when first seen and dropped when long unused.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Weak};

use wgpu::BufferUsages;

use super::gpu::{Gpu, binding};
use super::materials::{Materials, Textures};
use super::pipelines::{Pipelines, Style};
use super::quality::Quality;
use crate::content::Model;
use crate::content::model::Primitive;

/// Pictures for which a copy outlives its model. A reload may bring the same model back.
pub const GRACE: u32 = 60;

/// A primitive, ready to draw.
pub struct Drawable {
    /// Tells drawables apart, and orders them the same way on every run.
    pub serial: u64,
    pub style: Style,
    pub surface: wgpu::RenderPipeline,
    pub fading: wgpu::RenderPipeline,
    pub shadow: Option<wgpu::RenderPipeline>,
    pub material: wgpu::BindGroup,
    pub morphs: wgpu::BindGroup,
    pub vertices: wgpu::Buffer,
    /// Forwards, then backwards: the second half keeps a mirrored copy's faces outward.
    pub indices: wgpu::Buffer,
    index_count: u32,
}

impl Drawable {
    pub fn index_range(&self, mirrored: bool) -> Range<u32> {
        let first = u32::from(mirrored) * self.index_count;
        first..first + self.index_count
    }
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
    /// `surfaces` and `shadows` are group 1 of those passes.
    pub fn new(
        gpu: &Gpu,
        quality: Quality,
        view: &wgpu::BindGroupLayout,
        surfaces: &wgpu::BindGroupLayout,
        shadows: &wgpu::BindGroupLayout,
    ) -> Self {
        let materials = Materials::new(gpu, quality.anisotropy);
        let morph_layout = gpu.layout("morphs", wgpu::ShaderStages::VERTEX, &[binding::STORAGE]);
        let groups = |pass| [view, pass, &materials.layout, &morph_layout];
        let pipelines = Pipelines::new(gpu, quality, &groups(surfaces), &groups(shadows));
        Self { materials, pipelines, morph_layout, uploaded: HashMap::new(), last_serial: 0 }
    }

    /// What to draw for each of a model's parts.
    pub fn parts(&mut self, gpu: &Gpu, model: &Arc<Model>) -> &[Vec<Arc<Drawable>>] {
        let fresh = (!self.uploaded.contains_key(&model.id)).then(|| self.upload(gpu, model));
        let uploaded = self.uploaded.entry(model.id).or_insert_with(|| Uploaded {
            parts: fresh.unwrap_or_default(),
            source: Weak::new(),
            unused_for: 0,
        });
        uploaded.source = Arc::downgrade(model);
        uploaded.unused_for = 0;
        &uploaded.parts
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
                Arc::new(self.drawable(gpu, primitive, style, group.clone()))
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
        primitive: &Primitive,
        style: Style,
        material: wgpu::BindGroup,
    ) -> Drawable {
        let Primitive { vertices, indices, morphs, .. } = primitive;
        let both_ways: Vec<u32> = indices.iter().chain(indices.iter().rev()).copied().collect();
        // `Morphs` in `posing.wgsl`, whose array may not be empty.
        let mut words = vec![morphs.len() as u32, vertices.len() as u32];
        words.extend(morphs.iter().flat_map(|deltas| bytemuck::cast_slice::<_, u32>(deltas)));
        words.push(0);
        let morphs = gpu.buffer_of("morphs", BufferUsages::STORAGE, bytemuck::cast_slice(&words));
        self.last_serial += 1;
        Drawable {
            serial: self.last_serial,
            style,
            surface: self.pipelines.surface(gpu, style),
            fading: self.pipelines.surface(gpu, style.fading()),
            shadow: self.pipelines.shadow(gpu, style),
            material,
            morphs: gpu.group(&self.morph_layout, [morphs.as_entire_binding()]),
            vertices: gpu.buffer_of("mesh", BufferUsages::VERTEX, bytemuck::cast_slice(vertices)),
            indices: gpu.buffer_of("mesh", BufferUsages::INDEX, bytemuck::cast_slice(&both_ways)),
            index_count: indices.len() as u32,
        }
    }
}
