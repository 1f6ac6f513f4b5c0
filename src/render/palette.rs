//! Turns posed instances into the matrices that their parts are drawn with, and bounds each part.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3, Vec4};
use rayon::prelude::*;

use super::detail::Ladder;
use super::gpu::Gpu;
use super::models::{Models, Shape};
use crate::content::model::Part;
use crate::math::Bounds;
use crate::scene::Instance;

const FEWEST_TO_SHARE: usize = 128;

/// The three rows of a transform.
pub type Rows = [Vec4; 3];

/// One posed copy of a part.
pub struct Piece {
    pub shape: Arc<Shape>,
    /// Of its instance, and of its part in that instance's model.
    pub instance: usize,
    part: usize,
    /// In the palette's matrices.
    pub matrices: Range<usize>,
    /// In the morph weights that came with its instance.
    pub first_weight: usize,
    pub bounds: Bounds,
    pub mirrored: bool,
    /// Metres in one of its mesh's units.
    pub scale: f32,
}

#[derive(Default)]
pub struct Palette {
    pub pieces: Vec<Piece>,
    /// Where each instance's pieces start, and then their end.
    starts: Vec<usize>,
}

impl Palette {
    /// Lists the pieces, and uploads any model that is new. They mean nothing until they are posed.
    pub fn lay_out(&mut self, gpu: &Gpu, models: &mut Models, instances: &[Instance]) {
        self.pieces.clear();
        self.starts.clear();
        for (index, instance) in instances.iter().enumerate() {
            self.starts.push(self.pieces.len());
            let model = &instance.model;
            let ladder = if instance.has_rim { Ladder::FIGURE } else { Ladder::SCENERY };
            let parts = model.parts.iter().zip(models.keep(gpu, model, ladder)).enumerate();
            for (number, (part, shape)) in parts.filter(|(_, (part, _))| instance.shows(part)) {
                let first = self.matrix_count();
                let count = part.skin.map_or(1, |skin| model.skins[skin].joints.len());
                self.pieces.push(Piece {
                    shape: shape.clone(),
                    instance: index,
                    part: number,
                    matrices: first..first + count,
                    first_weight: instance.morph_weights.start
                        + model.skeleton.morphs(part.joint).start,
                    bounds: Bounds::EMPTY,
                    mirrored: false,
                    scale: 0.0,
                });
            }
        }
        self.starts.push(self.pieces.len());
    }

    pub fn matrix_count(&self) -> usize {
        self.pieces.last().map_or(0, |last| last.matrices.end)
    }

    pub fn pieces_of(&self, instances: &Range<usize>) -> Range<usize> {
        self.starts[instances.start]..self.starts[instances.end]
    }

    /// `instances` are those that it was laid out for, and `matrices` is as long as it needs.
    pub fn pose(&mut self, instances: &[Instance], joints: &[Affine3A], mut matrices: &mut [Rows]) {
        let shares = self.pieces.chunks_mut(FEWEST_TO_SHARE).filter_map(|pieces| {
            let count = pieces.iter().map(|piece| piece.matrices.len()).sum();
            Some((pieces, matrices.split_off_mut(..count)?))
        });
        shares.collect::<Vec<_>>().into_par_iter().for_each(|(pieces, mut matrices)| {
            for piece in pieces {
                let instance = &instances[piece.instance];
                let part = &instance.model.parts[piece.part];
                let own = matrices.split_off_mut(..piece.matrices.len()).unwrap_or_default();
                piece.pose((instance, part), &joints[instance.joints.clone()], own);
            }
        });
    }
}

impl Piece {
    fn pose(
        &mut self,
        (instance, part): (&Instance, &Part),
        joints: &[Affine3A],
        own: &mut [Rows],
    ) {
        match part.skin.map(|skin| &instance.model.skins[skin]) {
            Some(skin) => {
                let slots = skin.joints.iter().zip(&skin.inverse_binds);
                for (matrix, (&joint, bind)) in own.iter_mut().zip(slots) {
                    *matrix = rows(joints[joint] * *bind);
                }
            }
            None => own.fill(rows(joints[part.joint])),
        }
        let [x, y, z] = own.first().copied().unwrap_or_default().map(Vec4::truncate);
        self.bounds = part.loose_bounds(joints).grown(Vec3::splat(self.shape.sway));
        self.mirrored = x.cross(y).dot(z) < 0.0;
        self.scale = (x * x + y * y + z * z).max_element().sqrt();
    }
}

#[inline]
fn rows(transform: Affine3A) -> Rows {
    let rows = Mat4::from(transform).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis]
}
