//! The buffers that hold a frame's poses and per-instance data. Cached poses are uploaded only
//! once.

use std::ops::Range;

use glam::Affine3A;
use wgpu::BufferUsages;

use super::matrix_palette::{MatrixPalette, MatrixRows, PosedPart};
use super::models::ModelCache;
use crate::math::Bounds;
use crate::render::gpu::Gpu;
use crate::render::visibility::culling::InstanceData;
use crate::scene::{Frame, Instance};

/// The scenery's index in [`PoseBuffers::batches`].
pub const SCENERY_BATCH: usize = 0;
/// The index there of the frame's first set of cached poses.
pub const FIRST_CACHED_BATCH: usize = 1;
/// Scenery is culled in groups of this many parts, before the parts of a visible group are.
pub const PARTS_PER_GROUP: usize = 64;

/// Poses that were computed together, and their location in the buffers.
#[derive(Default)]
pub struct UploadedPoses {
    pub palette: MatrixPalette,
    pub matrices: Range<usize>,
    pub first_weight: usize,
    /// For the scenery, the bounds of each run of [`PARTS_PER_GROUP`] parts.
    pub group_bounds: Vec<Bounds>,
    /// The id of the cached poses that it holds, or `None` for the frame's own instances.
    id: Option<u64>,
    is_uploaded: bool,
}

pub struct PoseBuffers {
    /// One for the scenery, one for each of the frame's sets of cached poses, and then one for the
    /// frame's own instances.
    pub batches: Vec<UploadedPoses>,
    matrices: wgpu::Buffer,
    morph_weights: wgpu::Buffer,
    instances: wgpu::Buffer,
    scratch: Vec<MatrixRows>,
}

/// The data from which a [`UploadedPoses`] is built.
struct PoseSource<'a> {
    id: Option<u64>,
    instances: &'a [Instance],
    joints: &'a [Affine3A],
    morph_weights: &'a [f32],
}

impl PoseBuffers {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            batches: Vec::new(),
            matrices: gpu.buffer("matrices", BufferUsages::STORAGE, 1024),
            morph_weights: gpu.buffer("morph weights", BufferUsages::STORAGE, 1024),
            instances: gpu.buffer("instances", BufferUsages::VERTEX, 1024),
            scratch: Vec::new(),
        }
    }

    pub fn update(&mut self, gpu: &Gpu, models: &mut ModelCache, frame: &Frame) {
        let cached = frame.cached_poses.iter().map(|poses| &**poses);
        let cached = std::iter::once(&frame.scenery.poses).chain(cached).map(|poses| PoseSource {
            id: Some(poses.id),
            instances: &poses.instances,
            joints: &poses.joints,
            morph_weights: &poses.morph_weights,
        });
        let uncached = PoseSource {
            id: None,
            instances: &frame.instances,
            joints: &frame.joints,
            morph_weights: &frame.morph_weights,
        };
        let sources: Vec<_> = cached.chain([uncached]).collect();
        self.batches.resize_with(sources.len(), UploadedPoses::default);

        let mut weights = Vec::new();
        for (batch, &PoseSource { id, instances, morph_weights, .. }) in
            self.batches.iter_mut().zip(&sources)
        {
            if id.is_none() || id != batch.id {
                batch.palette.allocate(gpu, models, instances, morph_weights);
                (batch.id, batch.matrices, batch.is_uploaded) = (id, 0..0, false);
            }
            batch.first_weight = weights.len();
            weights.extend_from_slice(morph_weights);
        }
        gpu.write_growing(&mut self.morph_weights, bytemuck::cast_slice(&weights));
        self.allocate_matrices(gpu);

        let is_scenery_new = !self.batches[SCENERY_BATCH].is_uploaded;
        for (batch, &PoseSource { instances, joints, .. }) in self.batches.iter_mut().zip(&sources)
        {
            if !std::mem::replace(&mut batch.is_uploaded, true) {
                self.scratch
                    .resize(self.scratch.len().max(batch.matrices.len()), MatrixRows::default());
                let matrices = &mut self.scratch[..batch.matrices.len()];
                batch.palette.pose(instances, joints, matrices);
                let offset = batch.matrices.start * size_of::<MatrixRows>();
                gpu.write(&self.matrices, offset as u64, bytemuck::cast_slice(matrices));
            }
        }
        if is_scenery_new {
            let scenery = &mut self.batches[SCENERY_BATCH];
            let bounds = |parts: &[PosedPart]| {
                parts.iter().map(|part| part.bounds).fold(Bounds::EMPTY, Bounds::union)
            };
            scenery.group_bounds =
                scenery.palette.parts.chunks(PARTS_PER_GROUP).map(bounds).collect();
        }
    }

    /// Gives each new batch the first gap in the matrix buffer that is large enough.
    fn allocate_matrices(&mut self, gpu: &Gpu) {
        let mut used: Vec<_> = self.batches.iter().map(|batch| batch.matrices.clone()).collect();
        for batch in self.batches.iter_mut().filter(|batch| !batch.is_uploaded) {
            let count = batch.palette.matrix_count();
            let is_free = |&start: &usize| {
                used.iter().all(|range| range.end <= start || start + count <= range.start)
            };
            let start = used.iter().map(|range| range.end).filter(is_free).min().unwrap_or(0);
            batch.matrices = start..start + count;
            used.push(batch.matrices.clone());
        }
        let bytes = used.iter().map(|range| range.end).max().unwrap_or(0) * size_of::<MatrixRows>();
        if gpu.ensure_size(&mut self.matrices, bytes) {
            self.batches.iter_mut().for_each(|batch| batch.is_uploaded = false);
        }
    }

    pub fn upload_instances(&mut self, gpu: &Gpu, instances: &[InstanceData]) {
        gpu.write_growing(&mut self.instances, bytemuck::cast_slice(instances));
    }

    /// Binds the instance buffer and bind group 1, which holds the pose buffers followed by
    /// `pass_resources`.
    pub fn bind(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        layout: &wgpu::BindGroupLayout,
        pass_resources: &[wgpu::BindingResource],
    ) {
        let shared = [self.matrices.as_entire_binding(), self.morph_weights.as_entire_binding()];
        pass.set_bind_group(
            1,
            &gpu.bind_group(layout, shared.iter().chain(pass_resources).cloned()),
            &[],
        );
        pass.set_vertex_buffer(1, self.instances.slice(..));
    }
}
