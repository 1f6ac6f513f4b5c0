//! A skeleton's local transforms and morph weights at one moment.

use glam::Quat;
use wide::f32x4;

use super::quartet::Quartet;
use super::{Sample, Skeleton};
use crate::math::Transform;

#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// Lanes past the last joint hold the identity.
    pub(super) quartets: Vec<Quartet>,
    pub morph_weights: Vec<f32>,
}

impl Pose {
    pub(super) fn new(locals: &[Transform], morph_weights: Vec<f32>) -> Self {
        let quartets = vec![Quartet::IDENTITY; locals.len().div_ceil(Quartet::JOINTS)];
        let mut pose = Self { quartets, morph_weights };
        locals.iter().enumerate().for_each(|(joint, local)| pose.set_local(joint, *local));
        pose
    }

    /// Returns to the rest pose, keeping the allocations.
    pub fn reset(&mut self, skeleton: &Skeleton) {
        self.quartets.clone_from(&skeleton.rest().quartets);
        self.morph_weights.clone_from(&skeleton.rest().morph_weights);
    }

    pub fn local(&self, joint: usize) -> Transform {
        self.quartets[joint / Quartet::JOINTS].get(joint % Quartet::JOINTS)
    }

    pub fn set_local(&mut self, joint: usize, local: Transform) {
        self.quartets[joint / Quartet::JOINTS].set(joint % Quartet::JOINTS, local);
    }

    pub fn change(&mut self, joint: usize, change: impl FnOnce(&mut Transform)) {
        let mut local = self.local(joint);
        change(&mut local);
        self.set_local(joint, local);
    }

    /// Becomes the sample, whatever skeleton it was of before.
    pub fn take(&mut self, sample: &Sample) {
        self.quartets.clear();
        self.quartets.extend(sample.quartets());
        self.morph_weights.clear();
        self.morph_weights.extend(sample.morph_weights());
    }

    /// Moves `weight` of the way to the sample.
    pub fn blend(&mut self, sample: &Sample, weight: f32) {
        let weights = f32x4::splat(weight);
        for (own, other) in self.quartets.iter_mut().zip(sample.quartets()) {
            *own = own.blend(&other, weights);
        }
        for (own, other) in self.morph_weights.iter_mut().zip(sample.morph_weights()) {
            *own += (other - *own) * weight;
        }
    }

    /// Blends a part, given by joint as a share of the weight. The part keeps the bearing that it
    /// has in the sample, however the joints below it are turned, so a weapon stays on its aim
    /// while the hips swing.
    pub fn overlay(&mut self, skeleton: &Skeleton, sample: &Sample, weight: f32, part: &[f32]) {
        let Some(base) = part.iter().position(|&share| share > 0.0) else { return };
        let (mut own_below, mut other_below) = (Quat::IDENTITY, Quat::IDENTITY);
        for joint in skeleton.ancestors(base) {
            own_below = self.local(joint).rotation * own_below;
            other_below = sample.local(joint).rotation * other_below;
        }
        let wanted = own_below.inverse() * other_below * sample.local(base).rotation;
        let turned = self.local(base).rotation.lerp(wanted, weight);

        let pairs = self.quartets.iter_mut().zip(sample.quartets());
        for ((own, other), shares) in pairs.zip(part.chunks(Quartet::JOINTS)) {
            let shares = std::array::from_fn(|lane| shares.get(lane).copied().unwrap_or(0.0));
            *own = own.blend(&other, f32x4::from_array(shares) * weight);
        }
        self.change(base, |local| local.rotation = turned);
        if !self.morph_weights.is_empty() {
            let joints = part.iter().enumerate();
            let shares =
                joints.flat_map(|(joint, share)| skeleton.morphs(joint).map(move |_| share));
            let pairs = self.morph_weights.iter_mut().zip(sample.morph_weights());
            pairs
                .zip(shares)
                .for_each(|((own, other), share)| *own += (other - *own) * weight * share);
        }
    }
}
