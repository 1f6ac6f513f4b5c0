//! Sorts a frame's visible parts into batches, so that matching instances of a primitive take one
//! draw call.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::culling::{CullInput, Culler, InstanceData, VisiblePart};
use crate::content::model::Topology;
use crate::render::resources::models::{GpuMesh, GpuPrimitive};
use crate::render::resources::pipelines::ModelPass;
use crate::render::resources::poses::{PARTS_PER_GROUP, SCENERY_BATCH};

/// If sorting blended parts by distance takes more draw calls than this, they are sorted only among
/// instances of the same primitive.
const MAX_BLENDED_DRAWS: usize = 48;
/// The number of parts, and of crowd instances, that one culling job handles.
const ITEMS_PER_JOB: usize = 8 * PARTS_PER_GROUP;

/// One instanced draw call.
pub struct DrawBatch {
    primitive: Arc<GpuPrimitive>,
    indices: Range<u32>,
    fades: bool,
    /// Its range in [`DrawLists::instances`].
    instances: Range<u32>,
    /// The distance from the eye to the far side of its first instance, in metres.
    far_distance: f32,
}

/// A frame's draw calls. It is kept between frames only to reuse its allocations.
#[derive(Default)]
pub struct DrawLists {
    pub instances: Vec<InstanceData>,
    /// Sorted front to back, so that hidden surfaces are not shaded.
    pub opaque: Vec<DrawBatch>,
    /// Sorted back to front.
    pub blended: Vec<DrawBatch>,
    /// One list for each shadow cascade.
    pub shadow_casters: Vec<Vec<DrawBatch>>,
    /// The number of part instances that the camera sees.
    pub visible_count: usize,
    cullers: Vec<Culler>,
}

/// A part and its sort key. The high half is its batch key, and the low half its allowed error.
type SortedPart<'a> = (u64, &'a VisiblePart);

/// One primitive of a visible part, at a chosen LOD.
#[derive(Clone, Copy)]
struct PrimitiveDraw<'a> {
    primitive: &'a Arc<GpuPrimitive>,
    lod: usize,
    part: &'a VisiblePart,
}

impl DrawLists {
    pub fn build(&mut self, input: CullInput) {
        let mut cullers = std::mem::take(&mut self.cullers);
        let used = cull(&mut cullers, input);
        let sorted = |view_index: usize| {
            let parts = used.iter().map(|culler| &culler.visible[view_index]);
            let mut sorted = Vec::with_capacity(parts.clone().map(Vec::len).sum());
            let sort_key = |part: &VisiblePart| {
                u64::from(part.key.0) << 32 | u64::from(part.allowed_error.to_bits())
            };
            sorted.extend(parts.flatten().map(|part| (sort_key(part), part)));
            sorted.sort_unstable_by_key(|(sort_key, _)| *sort_key);
            sorted
        };
        let per_view: Vec<Vec<SortedPart>> =
            (0..input.views.len()).into_par_iter().map(sorted).collect();

        self.instances.clear();
        if let Some((camera, cascades)) = per_view.split_first() {
            self.visible_count = camera.len();
            self.opaque = self.batch(input, camera, |primitive| !primitive.pipeline_key.blended);
            self.opaque.sort_by(|a, b| a.far_distance.total_cmp(&b.far_distance));
            self.blended = self.batch_blended(input, camera);
            let casts_shadow = |primitive: &GpuPrimitive| primitive.pipeline_key.casts_shadow();
            self.shadow_casters =
                cascades.iter().map(|parts| self.batch(input, parts, casts_shadow)).collect();
        }
        self.cullers = cullers;
    }

    /// Batches the primitives that pass `is_included`. The primitives of a part share its instance
    /// data, and each splits that into batches where its own LOD changes.
    fn batch(
        &mut self,
        input: CullInput,
        parts: &[SortedPart],
        is_included: fn(&GpuPrimitive) -> bool,
    ) -> Vec<DrawBatch> {
        let mut batches = Vec::new();
        for run in runs_by_key(parts) {
            let first = self.instances.len();
            self.instances.extend(run.iter().map(|(_, part)| part.instance));
            for primitive in mesh_of(input, run[0].1)
                .primitives
                .iter()
                .filter(|primitive| is_included(primitive))
            {
                let mut done = 0;
                while let Some((_, part)) = run.get(done)
                    && let Some(lod) = primitive.select_lod(part.allowed_error)
                {
                    let has_same_lod = |(_, other): &SortedPart| {
                        primitive.select_lod(other.allowed_error) == Some(lod)
                    };
                    let (start, end) = (done, done + run[done..].partition_point(has_same_lod));
                    batches.push(DrawBatch::new(
                        PrimitiveDraw { primitive, lod, part },
                        first + start..first + end,
                    ));
                    done = end;
                }
            }
        }
        batches
    }

    fn batch_blended(&mut self, input: CullInput, parts: &[SortedPart]) -> Vec<DrawBatch> {
        let mut draws = Vec::new();
        for run in runs_by_key(parts) {
            let primitives = mesh_of(input, run[0].1).primitives.iter();
            for primitive in primitives.filter(|primitive| primitive.pipeline_key.blended) {
                draws.extend(run.iter().filter_map(|&(_, part)| {
                    let lod = primitive.select_lod(part.allowed_error)?;
                    Some(PrimitiveDraw { primitive, lod, part })
                }));
            }
        }
        let key = |draw: &PrimitiveDraw| {
            (draw.primitive.serial, Reverse(draw.lod), draw.part.key.is_mirrored())
        };
        draws.sort_by(|a, b| b.part.distance.total_cmp(&a.part.distance));
        if draws.chunk_by(|a, b| key(a) == key(b)).count() > MAX_BLENDED_DRAWS {
            draws.sort_by_key(key);
        }
        let batch = |run: &[PrimitiveDraw]| {
            let first = self.instances.len();
            self.instances.extend(run.iter().map(|draw| draw.part.instance));
            DrawBatch::new(run[0], first..self.instances.len())
        };
        draws.chunk_by(|a, b| key(a) == key(b)).map(batch).collect()
    }
}

/// Culls the frame in parallel, and returns the cullers that hold the results.
fn cull<'a>(cullers: &'a mut Vec<Culler>, input: CullInput) -> &'a [Culler] {
    let parts = input.pose_batches.last().map_or(0, |batch| batch.palette.parts.len());
    let scenery = input.pose_batches[SCENERY_BATCH].palette.parts.len();
    let crowd = &input.frame.crowd;
    let count = parts.max(scenery).max(crowd.len()).div_ceil(ITEMS_PER_JOB);
    cullers.resize_with(cullers.len().max(count), Culler::default);
    cullers[..count].par_iter_mut().enumerate().for_each(|(index, culler)| {
        let job_range =
            |total: usize| total.min(index * ITEMS_PER_JOB)..total.min((index + 1) * ITEMS_PER_JOB);
        culler.clear(input.views.len());
        culler.add_scenery_parts(input, job_range(scenery));
        culler.add_instance_parts(input, job_range(parts));
        crowd[job_range(crowd.len())]
            .iter()
            .for_each(|instance| culler.add_crowd_instance(input, instance));
    });
    &cullers[..count]
}

/// Splits sorted parts into runs that have the same batch key.
fn runs_by_key<'a, 'b>(parts: &'a [SortedPart<'b>]) -> impl Iterator<Item = &'a [SortedPart<'b>]> {
    parts.chunk_by(|a, b| a.0 >> 32 == b.0 >> 32)
}

fn mesh_of<'a>(input: CullInput<'a>, part: &VisiblePart) -> &'a GpuMesh {
    &input.pose_batches[part.pose_batch as usize].palette.parts[part.part_index as usize].mesh
}

impl DrawBatch {
    fn new(first: PrimitiveDraw, instances: Range<usize>) -> Self {
        let PrimitiveDraw { primitive, lod, part } = first;
        Self {
            primitive: primitive.clone(),
            indices: primitive.lods.indices(lod, part.key.is_mirrored()),
            fades: part.key.fades(),
            instances: instances.start as u32..instances.end as u32,
            far_distance: part.far_distance,
        }
    }

    /// Bind groups 0 and 1 and the instance buffer must already be bound.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, kind: ModelPass) {
        let primitive = &self.primitive;
        let Some(pipelines) = &primitive.pipelines[kind as usize] else { return };
        pass.set_pipeline(if self.fades { &pipelines.fading } else { &pipelines.normal });
        pass.set_bind_group(2, &primitive.material, &[]);
        pass.set_bind_group(3, &primitive.vertex_data, &[]);
        pass.set_vertex_buffer(0, primitive.vertices.slice(..));
        pass.set_index_buffer(primitive.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(self.indices.clone(), 0, self.instances.clone());
    }

    pub fn triangles(&self) -> u64 {
        let has_triangles = self.primitive.pipeline_key.topology == Topology::Triangles;
        u64::from(has_triangles) * (self.indices.len() / 3 * self.instances.len()) as u64
    }
}
