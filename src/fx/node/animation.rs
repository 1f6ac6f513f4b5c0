//! Plays the clips of a node's `Anim`.

use std::sync::Arc;

use glam::Affine3A;

use crate::anim::Pose;
use crate::content::fx::AnimatedModel;
use crate::fx::util::FRAMES_PER_SECOND;

pub struct ClipPlayer {
    pub animated: Arc<AnimatedModel>,
    clip: Option<usize>,
    /// The node's clock when the clip began.
    start_time: f32,
}

impl ClipPlayer {
    pub fn new(animated: Arc<AnimatedModel>) -> Self {
        Self { animated, clip: None, start_time: 0.0 }
    }

    /// Picks a clip whose name is a set bit, trying each of `tests` in turn. Falls back to the idle
    /// clip, and then to the first.
    pub fn choose_clip(&mut self, clock: f32, tests: [&dyn Fn(&str) -> bool; 3]) {
        let bits = &self.animated.clip_bits;
        let find = |test: &dyn Fn(&str) -> bool| bits.iter().position(|bit| test(bit));
        let chosen = tests.into_iter().find_map(find).or_else(|| find(&|bit| bit == "IDLE"));
        let chosen = chosen.or((!bits.is_empty()).then_some(0));
        if chosen != self.clip {
            (self.clip, self.start_time) = (chosen, clock);
        }
    }

    pub fn append_joints(&self, clock: f32, root: &Affine3A, joints: &mut Vec<Affine3A>) {
        let skeleton = &self.animated.model.skeleton;
        let mut pose = Pose::default();
        pose.reset(skeleton);
        if let Some(clip) = self.clip.map(|clip| &self.animated.clips[clip]) {
            let seconds = (clock - self.start_time).max(0.0) / FRAMES_PER_SECOND;
            clip.sample(skeleton, seconds % clip.duration.max(1e-6), &mut pose);
        }
        skeleton.append_matrices(&pose, root, joints);
    }

    pub fn joint(&self, name: &str, clock: f32, root: &Affine3A) -> Option<Affine3A> {
        let joint = self.animated.model.skeleton.find(name)?;
        let mut joints = Vec::new();
        self.append_joints(clock, root, &mut joints);
        Some(joints[joint])
    }
}
