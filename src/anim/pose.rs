//! A skeleton's local transforms and morph weights at one moment.

use super::{Skeleton, Transform};

#[derive(Clone, Debug, Default)]
pub struct Pose {
    pub locals: Vec<Transform>,
    pub morph_weights: Vec<f32>,
}

impl Pose {
    /// Returns to the rest pose, keeping the allocations.
    pub fn reset(&mut self, skeleton: &Skeleton) {
        self.locals.clone_from(&skeleton.rest().locals);
        self.morph_weights.clone_from(&skeleton.rest().morph_weights);
    }

    /// Blends a masked part towards `other`. The part keeps the bearing that it has in `other`,
    /// however the joints below it are turned, so a weapon stays on its aim while the hips swing.
    pub fn overlay(
        &mut self,
        skeleton: &Skeleton,
        other: &Self,
        weight: f32,
        mask: Option<&[f32]>,
    ) {
        let base = mask.and_then(|mask| mask.iter().position(|&share| share > 0.0));
        let Some(base) = base else { return self.blend(skeleton, other, weight, mask) };
        let below = |pose: &Self| {
            let parents =
                std::iter::successors(skeleton.parent(base), |&joint| skeleton.parent(joint));
            parents.fold(glam::Quat::IDENTITY, |turn, joint| pose.locals[joint].rotation * turn)
        };
        let (own, wanted) = (
            self.locals[base].rotation,
            below(self).inverse() * below(other) * other.locals[base].rotation,
        );
        self.blend(skeleton, other, weight, mask);
        self.locals[base].rotation = own.lerp(wanted, weight);
    }

    /// Moves `weight` of the way to `other`. A mask scales the weight joint by joint.
    pub fn blend(&mut self, skeleton: &Skeleton, other: &Self, weight: f32, mask: Option<&[f32]>) {
        for (joint, (own, target)) in self.locals.iter_mut().zip(&other.locals).enumerate() {
            let weight = mask.map_or(weight, |mask| weight * mask[joint]);
            if weight > 0.0 {
                *own = own.blend(target, weight);
                for morph in skeleton.morphs(joint) {
                    let own = &mut self.morph_weights[morph];
                    *own += (other.morph_weights[morph] - *own) * weight;
                }
            }
        }
    }
}
