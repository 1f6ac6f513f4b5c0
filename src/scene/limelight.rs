//! The fighters who get effects and sounds of their own. In a crowd, those are the nearest.

use glam::Vec3;

use super::Camera;
use super::nearby::{Bosses, is_crowded, nearest};
use crate::sim::{FighterId, Sim};

/// One comes in when it is among the first so many, and stays while it is among the second.
pub const MAX_LIT: [usize; 2] = [160, 200];
/// Metres before the camera from which they are counted, and within which.
const AHEAD: f32 = 7.0;
const FARTHEST: f32 = 90.0;

#[derive(Default)]
pub struct Limelight {
    /// In order of spawning.
    pub lit: Vec<FighterId>,
    bosses: Bosses,
}

impl Limelight {
    pub fn tick(&mut self, sim: &Sim, camera: &Camera) {
        let fighters = sim.fighters();
        if !is_crowded(sim) {
            self.lit.clear();
            return self.lit.extend(fighters.order());
        }
        self.bosses.tick(sim);
        let centre = camera.position + camera.rotation * Vec3::Z * AHEAD;
        let near = nearest(sim, centre, (MAX_LIT[1], FARTHEST), None).into_iter().enumerate();
        let near = near.filter(|&(rank, who)| rank < MAX_LIT[0] || self.has(who));
        let mut lit: Vec<FighterId> = near.map(|(_, who)| who).collect();
        lit.extend(self.bosses.all(sim).into_iter().take(MAX_LIT[0]));
        lit.push(sim.player());
        lit.extend(fighters.get(sim.player()).and_then(|player| player.lock.target));
        lit.sort_unstable();
        lit.dedup();
        self.lit = lit;
    }

    pub fn has(&self, who: FighterId) -> bool {
        self.with_serial(who.serial).is_some()
    }

    pub fn with_serial(&self, serial: u32) -> Option<FighterId> {
        let index = self.lit.binary_search_by_key(&serial, |who| who.serial);
        index.ok().map(|index| self.lit[index])
    }
}
