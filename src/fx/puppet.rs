//! Plays the clips of a node's `Anim`.

use std::sync::Arc;

use glam::Affine3A;

use super::FRAMES_PER_SECOND;
use crate::anim::Pose;
use crate::content::fx::Puppet;

pub struct Playback {
    pub puppet: Arc<Puppet>,
    clip: Option<usize>,
    /// The node's clock when the clip began.
    began: f32,
}

impl Playback {
    pub fn new(puppet: Arc<Puppet>) -> Self {
        Self { puppet, clip: None, began: 0.0 }
    }

    /// Picks the clip whose name is a bit, by the first of `tests` that any clip passes; else idle.
    pub fn choose(&mut self, clock: f32, tests: [&dyn Fn(&str) -> bool; 3]) {
        let bits = &self.puppet.clip_bits;
        let find = |test: &dyn Fn(&str) -> bool| bits.iter().position(|bit| test(bit));
        let chosen = tests.into_iter().find_map(find).or_else(|| find(&|bit| bit == "IDLE"));
        let chosen = chosen.or((!bits.is_empty()).then_some(0));
        if chosen != self.clip {
            (self.clip, self.began) = (chosen, clock);
        }
    }

    pub fn append_joints(&self, clock: f32, root: &Affine3A, joints: &mut Vec<Affine3A>) {
        let skeleton = &self.puppet.model.skeleton;
        let mut pose = Pose::default();
        pose.reset(skeleton);
        if let Some(clip) = self.clip.map(|clip| &self.puppet.clips[clip]) {
            let seconds = (clock - self.began).max(0.0) / FRAMES_PER_SECOND;
            clip.sample(skeleton, seconds % clip.duration.max(1e-6), &mut pose);
        }
        skeleton.append_matrices(&pose, root, joints);
    }

    pub fn joint(&self, name: &str, clock: f32, root: &Affine3A) -> Option<Affine3A> {
        let joint = self.puppet.model.skeleton.find(name)?;
        let mut joints = Vec::new();
        self.append_joints(clock, root, &mut joints);
        Some(joints[joint])
    }
}
