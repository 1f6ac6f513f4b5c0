//! Computes the skinning matrices and the bounds of each part of a list of posed instances.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3, Vec4};
use rayon::prelude::*;

use super::models::{GpuMesh, ModelCache};
use crate::math::Bounds;
use crate::render::gpu::Gpu;
use crate::render::visibility::lod::LodSettings;
use crate::scene::Instance;

const PARTS_PER_JOB: usize = 128;

/// The three rows of an affine transform.
pub type MatrixRows = [Vec4; 3];

/// One posed instance of a model part.
pub struct PosedPart {
    pub mesh: Arc<GpuMesh>,
    /// The index of its instance.
    pub instance: usize,
    /// Its index among the parts of that instance's model.
    part_index: usize,
    /// Its range in the palette's matrices.
    pub matrices: Range<usize>,
    /// Its offset in the morph weights that came with its instance.
    pub first_weight: usize,
    pub bounds: Bounds,
    pub mirrored: bool,
    /// Metres per mesh unit.
    pub scale: f32,
}

#[derive(Default)]
pub struct MatrixPalette {
    pub parts: Vec<PosedPart>,
    /// The index of each instance's first part, followed by the total number of parts.
    first_parts: Vec<usize>,
}

impl MatrixPalette {
    /// Lists the parts, and uploads any new model. The parts are not valid until [`Self::pose`]
    /// runs.
    pub fn allocate(
        &mut self,
        gpu: &Gpu,
        models: &mut ModelCache,
        instances: &[Instance],
        morph_weights: &[f32],
    ) {
        self.parts.clear();
        self.first_parts.clear();
        for (index, instance) in instances.iter().enumerate() {
            self.first_parts.push(self.parts.len());
            let model = &instance.model;
            let lod_settings =
                if instance.has_rim { LodSettings::CHARACTER } else { LodSettings::SCENERY };
            let parts =
                model.parts.iter().zip(models.get_or_upload(gpu, model, lod_settings)).enumerate();
            for (part_index, (part, mesh)) in
                parts.filter(|(_, (part, _))| instance.shows_joint(part.joint, morph_weights))
            {
                let first = self.matrix_count();
                let count = part.skin.map_or(1, |skin| model.skins[skin].joints.len());
                self.parts.push(PosedPart {
                    mesh: mesh.clone(),
                    instance: index,
                    part_index,
                    matrices: first..first + count,
                    first_weight: instance.morph_weights.start
                        + model.skeleton.morphs(part.joint).start,
                    bounds: Bounds::EMPTY,
                    mirrored: false,
                    scale: 0.0,
                });
            }
        }
        self.first_parts.push(self.parts.len());
    }

    pub fn matrix_count(&self) -> usize {
        self.parts.last().map_or(0, |last| last.matrices.end)
    }

    pub fn parts_of(&self, instances: &Range<usize>) -> Range<usize> {
        self.first_parts[instances.start]..self.first_parts[instances.end]
    }

    /// `instances` must be those given to [`Self::allocate`], and `matrices` must have room for
    /// [`Self::matrix_count`] entries.
    pub fn pose(
        &mut self,
        instances: &[Instance],
        joints: &[Affine3A],
        mut matrices: &mut [MatrixRows],
    ) {
        let jobs = self.parts.chunks_mut(PARTS_PER_JOB).filter_map(|parts| {
            let count = parts.iter().map(|part| part.matrices.len()).sum();
            Some((parts, matrices.split_off_mut(..count)?))
        });
        jobs.collect::<Vec<_>>().into_par_iter().for_each(|(parts, mut matrices)| {
            for part in parts {
                let instance = &instances[part.instance];
                let part_matrices =
                    matrices.split_off_mut(..part.matrices.len()).unwrap_or_default();
                part.pose(instance, &joints[instance.joints.clone()], part_matrices);
            }
        });
    }
}

impl PosedPart {
    fn pose(&mut self, instance: &Instance, joints: &[Affine3A], matrices: &mut [MatrixRows]) {
        let part = &instance.model.parts[self.part_index];
        match part.skin.map(|skin| &instance.model.skins[skin]) {
            Some(skin) => {
                let slots = skin.joints.iter().zip(&skin.inverse_binds);
                for (matrix, (&joint, bind)) in matrices.iter_mut().zip(slots) {
                    *matrix = to_rows(joints[joint] * *bind);
                }
            }
            None => matrices.fill(to_rows(part.transform(joints))),
        }
        let [x, y, z] = matrices.first().copied().unwrap_or_default().map(Vec4::truncate);
        self.bounds = part.loose_bounds(joints).expanded(Vec3::splat(self.mesh.max_sway));
        self.mirrored = x.cross(y).dot(z) < 0.0;
        self.scale = (x * x + y * y + z * z).max_element().sqrt();
    }
}

#[inline]
fn to_rows(transform: Affine3A) -> MatrixRows {
    let rows = Mat4::from(transform).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis]
}
