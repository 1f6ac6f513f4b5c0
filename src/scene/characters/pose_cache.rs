//! Poses each fighter at most once for a tick or a frame, the first time that an effect needs it.

use std::cell::OnceCell;

use glam::Vec3;

use super::pose_stats::PoseStats;
use crate::scene::bodies::Bodies;
use crate::scene::spatial;
use crate::sim::{FighterId, FighterRef, Posed, Sim};

#[derive(Default)]
pub struct PoseCache {
    pub bodies: Bodies,
    pub stats: PoseStats,
    /// One slot for each fighter, in spawn order.
    poses: Vec<OnceCell<Box<Posed>>>,
}

impl PoseCache {
    /// Advances the bodies of the fighters nearest to `eyes`.
    pub fn tick(&mut self, sim: &Sim, viewers: &[FighterId], eyes: &[Vec3]) {
        self.bodies.tick(sim, viewers, eyes, &self.stats);
    }

    /// Forgets all poses. Call it before asking for the poses of a different moment.
    pub fn clear(&mut self, sim: &Sim) {
        self.poses.clear();
        self.poses.resize_with(spatial::fighter_count(sim), OnceCell::new);
    }

    /// `index` is the fighter's index in spawn order.
    pub fn get(&self, index: usize, fighter: &FighterRef, alpha: f32) -> Option<&Posed> {
        let pose = || self.stats.measure(1, || self.bodies.pose(fighter, alpha).into());
        Some(self.poses.get(index)?.get_or_init(pose))
    }
}
