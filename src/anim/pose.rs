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
