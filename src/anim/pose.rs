//! A skeleton's local transforms and morph weights at one moment.

use glam::Quat;
use wide::f32x4;

use super::soa_transform::SoaTransform;
use super::{ClipSample, Skeleton};
use crate::math::Transform;

#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// Lanes past the last joint hold the identity.
    pub(super) transforms: Vec<SoaTransform>,
    /// These end with the visibility of each joint that can be hidden, which blends in the same way.
    pub morph_weights: Vec<f32>,
}

impl Pose {
    pub(super) fn new(locals: &[Transform], morph_weights: Vec<f32>) -> Self {
        let transforms = vec![SoaTransform::IDENTITY; locals.len().div_ceil(SoaTransform::JOINTS)];
        let mut pose = Self { transforms, morph_weights };
        locals.iter().enumerate().for_each(|(joint, local)| pose.set_local(joint, *local));
        pose
    }

    /// Returns to the rest pose, keeping the allocations.
    pub fn reset(&mut self, skeleton: &Skeleton) {
        self.transforms.clone_from(&skeleton.rest().transforms);
        self.morph_weights.clone_from(&skeleton.rest().morph_weights);
    }

    pub fn local(&self, joint: usize) -> Transform {
        self.transforms[joint / SoaTransform::JOINTS].get(joint % SoaTransform::JOINTS)
    }

    pub fn set_local(&mut self, joint: usize, local: Transform) {
        self.transforms[joint / SoaTransform::JOINTS].set(joint % SoaTransform::JOINTS, local);
    }

    pub fn update_local(&mut self, joint: usize, update: impl FnOnce(&mut Transform)) {
        let mut local = self.local(joint);
        update(&mut local);
        self.set_local(joint, local);
    }

    /// Replaces the pose with the sample, even if the pose was for another skeleton.
    pub fn set_from_sample(&mut self, sample: &ClipSample) {
        self.transforms.clear();
        self.transforms.extend(sample.transforms());
        self.morph_weights.clear();
        self.morph_weights.extend(sample.morph_weights());
    }

    /// Interpolates towards the sample by `weight`.
    pub fn blend(&mut self, sample: &ClipSample, weight: f32) {
        let weights = f32x4::splat(weight);
        for (current, other) in self.transforms.iter_mut().zip(sample.transforms()) {
            *current = current.blend(&other, weights);
        }
        for (current, other) in self.morph_weights.iter_mut().zip(sample.morph_weights()) {
            *current += (other - *current) * weight;
        }
    }

    /// Blends in the sample through a mask, which scales `weight` for each joint. The mask's root
    /// joint keeps the model-space orientation that it has in the sample, however its ancestors are
    /// rotated, so a weapon stays on target while the hips swing.
    pub fn blend_masked(
        &mut self,
        skeleton: &Skeleton,
        sample: &ClipSample,
        weight: f32,
        mask: &[f32],
    ) {
        let Some(mask_root) = mask.iter().position(|&joint_weight| joint_weight > 0.0) else {
            return;
        };
        let (mut parent_rotation, mut sample_parent_rotation) = (Quat::IDENTITY, Quat::IDENTITY);
        for joint in skeleton.ancestors(mask_root) {
            parent_rotation = self.local(joint).rotation * parent_rotation;
            sample_parent_rotation = sample.local(joint).rotation * sample_parent_rotation;
        }
        let desired =
            parent_rotation.inverse() * sample_parent_rotation * sample.local(mask_root).rotation;
        let root_rotation = self.local(mask_root).rotation.lerp(desired, weight);

        let pairs = self.transforms.iter_mut().zip(sample.transforms());
        for ((current, other), joint_weights) in pairs.zip(mask.chunks(SoaTransform::JOINTS)) {
            let joint_weights =
                std::array::from_fn(|lane| joint_weights.get(lane).copied().unwrap_or(0.0));
            *current = current.blend(&other, f32x4::from_array(joint_weights) * weight);
        }
        self.update_local(mask_root, |local| local.rotation = root_rotation);
        if !self.morph_weights.is_empty() {
            let joint_weights =
                skeleton.weight_owners().map(|joint| mask.get(joint).copied().unwrap_or(0.0));
            let pairs = self.morph_weights.iter_mut().zip(sample.morph_weights());
            pairs.zip(joint_weights).for_each(|((current, other), joint_weight)| {
                *current += (other - *current) * weight * joint_weight
            });
        }
    }
}
