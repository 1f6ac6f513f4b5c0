//! Chooses the significant fighters: those that get their own effects and sounds. In a crowd they
//! are the nearest to each camera, the bosses, the viewers and their lock-on targets.

use glam::Vec3;

use super::bosses::BossTracker;
use crate::scene::camera::projection::Camera;
use crate::scene::spatial::{is_crowded, nearest_fighters};
use crate::sim::{FighterId, Sim};

/// A fighter becomes significant when it is among this many nearest.
pub const ENTER_RANK: usize = 160;
/// It stays significant while it is among this many, so that its effects do not flicker.
pub const EXIT_RANK: usize = 200;
/// Distances are measured from a point this many metres in front of the camera.
const FOCUS_DISTANCE: f32 = 7.0;
/// Fighters further than this many metres from that point are not ranked.
const MAX_RANGE: f32 = 90.0;

#[derive(Default)]
pub struct SignificanceSet {
    /// In spawn order.
    fighters: Vec<FighterId>,
    bosses: BossTracker,
}

impl SignificanceSet {
    pub fn tick(&mut self, sim: &Sim, viewers: &[FighterId], cameras: &[Camera]) {
        let fighters = sim.fighters();
        if !is_crowded(sim) {
            self.fighters.clear();
            return self.fighters.extend(fighters.order());
        }
        self.bosses.tick(sim);
        let mut significant = viewers.to_vec();
        for camera in cameras {
            let focus = camera.position + camera.rotation * Vec3::Z * FOCUS_DISTANCE;
            let ranked =
                nearest_fighters(sim, focus, (EXIT_RANK, MAX_RANGE), None).into_iter().enumerate();
            let ranked = ranked.filter(|&(rank, id)| rank < ENTER_RANK || self.contains(id));
            significant.extend(ranked.map(|(_, id)| id));
        }
        significant.extend(self.bosses.all(sim).into_iter().take(ENTER_RANK));
        significant.extend(viewers.iter().filter_map(|&id| fighters.get(id)?.lock.target));
        significant.sort_unstable();
        significant.dedup();
        self.fighters = significant;
    }

    /// The significant fighters, in spawn order.
    pub fn iter(&self) -> impl Iterator<Item = FighterId> {
        self.fighters.iter().copied()
    }

    pub fn contains(&self, id: FighterId) -> bool {
        self.find_by_serial(id.serial).is_some()
    }

    pub fn find_by_serial(&self, serial: u32) -> Option<FighterId> {
        let index = self.fighters.binary_search_by_key(&serial, |id| id.serial);
        index.ok().map(|index| self.fighters[index])
    }
}
