//! The GPU's copies of models. Each is uploaded on first use, and dropped some time after it is
//! unloaded.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Weak};

use rayon::prelude::*;
use wgpu::BufferUsages;

use super::materials::MaterialUploader;
use super::pipelines::{ModelPass, ModelPipelines, PipelineKey, PipelinePair};
use super::tangents::with_tangents;
use super::vertex_extras::{self, Extras, NO_EXTRAS};
use crate::content::Model;
use crate::content::model::{Material, Primitive, Topology};
use crate::render::gpu::{Gpu, binding};
use crate::render::quality::Quality;
use crate::render::visibility::lod::{LodChain, LodSettings, PrimitiveProxy, build_proxies};
use crate::scene::Preload;

/// A GPU copy outlives its model by this many frames, because a reload may bring the model back.
pub const UNUSED_FRAMES_BEFORE_DROP: u32 = 60;

/// A primitive that is ready to draw.
pub struct GpuPrimitive {
    /// Identifies the primitive, and gives the same sort order on every run.
    pub serial: u32,
    pub pipeline_key: PipelineKey,
    /// Indexed by [`ModelPass`]. `None` for a pass that does not draw this primitive.
    pub pipelines: [Option<PipelinePair>; 3],
    pub material: wgpu::BindGroup,
    /// Its morph targets and its vertex extras.
    pub vertex_data: wgpu::BindGroup,
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub lods: LodChain,
}

/// The mesh of a model part, ready to draw.
pub struct GpuMesh {
    /// Identifies the mesh, and gives the same sort order on every run.
    pub serial: u32,
    pub primitives: Vec<Arc<GpuPrimitive>>,
    /// How far wind can move a vertex, in metres.
    pub max_sway: f32,
}

impl GpuPrimitive {
    /// Returns the coarsest LOD with less than this error, or `None` if nothing needs to be drawn.
    pub fn select_lod(&self, allowed_error: f32) -> Option<usize> {
        let is_too_small =
            allowed_error == f32::INFINITY && self.pipeline_key.topology == Topology::Triangles;
        self.lods.select(allowed_error).filter(|_| !is_too_small)
    }
}

struct GpuModel {
    id: u64,
    /// The mesh of each of the model's parts. Several parts may share one.
    parts: Vec<Arc<GpuMesh>>,
    source: Weak<Model>,
    unused_frames: u32,
}

/// The data from which a [`GpuPrimitive`] is built.
struct PrimitiveSource<'a> {
    primitive: &'a Primitive,
    material: &'a Material,
    is_skinned: bool,
    proxy: Option<PrimitiveProxy>,
}

pub struct ModelCache {
    materials: MaterialUploader,
    pipelines: ModelPipelines,
    vertex_data_layout: wgpu::BindGroupLayout,
    /// Bound for each primitive that has no vertex extras.
    no_extras: wgpu::Buffer,
    /// Sorted by model id.
    uploaded: Vec<GpuModel>,
    last_serial: u32,
    preloaded: Option<Arc<Preload>>,
}

impl ModelCache {
    /// `surface_layout` and `depth_only_layout` describe bind group 1 of those passes.
    pub fn new(
        gpu: &Gpu,
        quality: Quality,
        view_layout: &wgpu::BindGroupLayout,
        surface_layout: &wgpu::BindGroupLayout,
        depth_only_layout: &wgpu::BindGroupLayout,
    ) -> Self {
        let materials = MaterialUploader::new(gpu, &quality);
        let vertex_data_layout = gpu.bind_group_layout(
            "vertex data",
            wgpu::ShaderStages::VERTEX,
            &[binding::STORAGE; 2],
        );
        let layouts = |pass| [view_layout, pass, &materials.layout, &vertex_data_layout];
        let pipelines = ModelPipelines::new(
            gpu,
            quality,
            &layouts(surface_layout),
            &layouts(depth_only_layout),
        );
        Self {
            materials,
            pipelines,
            vertex_data_layout,
            no_extras: extras_buffer(gpu, &NO_EXTRAS),
            uploaded: Vec::new(),
            last_serial: 0,
            preloaded: None,
        }
    }

    /// Returns the mesh of each of a model's parts, uploading the model if the GPU does not have
    /// it.
    pub fn get_or_upload(
        &mut self,
        gpu: &Gpu,
        model: &Arc<Model>,
        lod_settings: LodSettings,
    ) -> &[Arc<GpuMesh>] {
        let found = self.uploaded.binary_search_by_key(&model.id, |uploaded| uploaded.id);
        let index = found.unwrap_or_else(|index| {
            let (id, parts) = (model.id, self.upload(gpu, model, lod_settings));
            self.uploaded
                .insert(index, GpuModel { id, parts, source: Weak::new(), unused_frames: 0 });
            index
        });
        let uploaded = &mut self.uploaded[index];
        if uploaded.source.as_ptr() != Arc::as_ptr(model) {
            (uploaded.source, uploaded.unused_frames) = (Arc::downgrade(model), 0);
        }
        &uploaded.parts
    }

    /// Uploads a level's textures, unless that has been done. If earlier levels have used much of
    /// the budget for textures, what they uploaded is dropped first.
    pub fn preload(&mut self, gpu: &Gpu, preload: &Arc<Preload>) {
        let (last, textures) =
            (self.preloaded.replace(preload.clone()), &mut self.materials.textures);
        if last.as_ref().is_some_and(|last| Arc::ptr_eq(last, preload)) {
            return;
        }
        if last.is_some_and(|last| last.level != preload.level) && textures.is_crowded() {
            textures.clear();
            self.uploaded.clear();
        }
        textures.upload(gpu, &preload.textures);
    }

    /// Call this once per frame. A model that is still loaded keeps its GPU copy, so that it does
    /// not cause a hitch when it reappears.
    pub fn drop_unused(&mut self) {
        self.uploaded.retain_mut(|uploaded| {
            uploaded.unused_frames += u32::from(uploaded.source.strong_count() == 0);
            uploaded.unused_frames < UNUSED_FRAMES_BEFORE_DROP
        });
        self.materials.textures.drop_unused();
    }

    pub fn count(&self) -> usize {
        self.uploaded.len()
    }

    fn upload(&mut self, gpu: &Gpu, model: &Model, lod_settings: LodSettings) -> Vec<Arc<GpuMesh>> {
        self.materials.textures.upload(gpu, &model.textures().collect::<Vec<_>>());
        let generated = generate_tangents(model);
        let mut materials = HashMap::new();
        let mut meshes = HashMap::new();
        let mut parts = Vec::new();
        for part in &model.parts {
            let is_skinned = part.skin.is_some();
            let upload_mesh = || {
                let sources = &model.meshes[part.mesh].primitives;
                let proxies =
                    if is_skinned { build_proxies(sources, &model.materials) } else { Vec::new() };
                let mut proxies = proxies.into_iter();
                let upload_primitive = |(index, primitive): (usize, &Primitive)| {
                    let primitive = generated.get(&(part.mesh, index)).unwrap_or(primitive);
                    let material = &model.materials[primitive.material];
                    let material_group = materials
                        .entry(primitive.material)
                        .or_insert_with(|| self.materials.upload(gpu, material))
                        .clone();
                    let proxy = proxies.next().flatten();
                    let source = PrimitiveSource { primitive, material, is_skinned, proxy };
                    Arc::new(self.upload_primitive(gpu, source, lod_settings, material_group))
                };
                let primitives = sources.iter().enumerate().map(upload_primitive).collect();
                let sways =
                    sources.iter().map(|primitive| model.materials[primitive.material].wind);
                self.last_serial += 1;
                Arc::new(GpuMesh {
                    serial: self.last_serial,
                    primitives,
                    max_sway: sways.fold(0.0, f32::max),
                })
            };
            parts.push(meshes.entry((part.mesh, is_skinned)).or_insert_with(upload_mesh).clone());
        }
        parts
    }

    fn upload_primitive(
        &mut self,
        gpu: &Gpu,
        source: PrimitiveSource,
        lod_settings: LodSettings,
        material_group: wgpu::BindGroup,
    ) -> GpuPrimitive {
        let PrimitiveSource { primitive, material, is_skinned, proxy } = source;
        let Primitive { vertices, morphs, .. } = primitive;
        let (lods, indices) = LodChain::new(primitive, material, lod_settings, proxy.as_ref());
        let proxy_vertices = proxy.map(|proxy| proxy.mesh.vertices).unwrap_or_default();
        let all_vertices = [&vertices[..], &proxy_vertices].concat();
        let max_bytes = gpu.device.limits().max_storage_buffer_binding_size;
        let mut extras = vertex_extras::pack(primitive, all_vertices.len());
        if extras.take_if(|words| size_of_val(&words[..]) as u64 > max_bytes).is_some() {
            let size = vertices.len();
            tracing::warn!(
                "a mesh of {size} vertices is drawn with four joints, two UV sets and no tangents, as it is too large for this GPU"
            );
        }
        let used = if extras.is_some() { Extras::of(primitive) } else { Extras::default() };
        let pipeline_key = PipelineKey::new(primitive, material, is_skinned, used);
        let extras = extras.map_or_else(|| self.no_extras.clone(), |it| extras_buffer(gpu, &it));
        let bytes: usize = morphs.iter().map(|deltas| size_of_val(&deltas[..])).sum();
        let fits = (bytes as u64) + 12 <= max_bytes;
        if !fits {
            let (count, size) = (morphs.len(), vertices.len());
            tracing::warn!(
                "a mesh of {size} vertices is drawn without its {count} morph targets, as they are too large for this GPU"
            );
        }
        let morphs = if fits { &morphs[..] } else { &[] };
        // This mirrors `Morphs` in `skinning.wgsl`, whose array must not be empty.
        let mut morph_data = vec![morphs.len() as u32, vertices.len() as u32];
        morph_data.extend(morphs.iter().flat_map(|deltas| bytemuck::cast_slice::<_, u32>(deltas)));
        morph_data.push(0);
        let morphs = gpu.buffer_with_data(
            "morphs",
            BufferUsages::STORAGE,
            bytemuck::cast_slice(&morph_data),
        );
        self.last_serial += 1;
        GpuPrimitive {
            serial: self.last_serial,
            pipeline_key,
            pipelines: ModelPass::ALL.map(|pass| self.pipelines.for_pass(gpu, pass, pipeline_key)),
            material: material_group,
            vertex_data: gpu.bind_group(
                &self.vertex_data_layout,
                [morphs.as_entire_binding(), extras.as_entire_binding()],
            ),
            vertices: gpu.buffer_with_data(
                "mesh",
                BufferUsages::VERTEX,
                bytemuck::cast_slice(&all_vertices),
            ),
            indices: gpu.buffer_with_data(
                "mesh",
                BufferUsages::INDEX,
                bytemuck::cast_slice(&indices),
            ),
            lods,
        }
    }
}

/// A copy of each primitive that needs tangents, by the index of its mesh and its index there.
fn generate_tangents(model: &Model) -> HashMap<(usize, usize), Primitive> {
    let meshes: BTreeSet<_> = model.parts.iter().map(|part| part.mesh).collect();
    let of_mesh = |mesh: usize| {
        model.meshes[mesh].primitives.par_iter().enumerate().filter_map(
            move |(index, primitive)| {
                Some((
                    (mesh, index),
                    with_tangents(primitive, &model.materials[primitive.material])?,
                ))
            },
        )
    };
    meshes.into_par_iter().flat_map(of_mesh).collect()
}

fn extras_buffer(gpu: &Gpu, words: &[u32]) -> wgpu::Buffer {
    gpu.buffer_with_data("vertex extras", BufferUsages::STORAGE, bytemuck::cast_slice(words))
}
