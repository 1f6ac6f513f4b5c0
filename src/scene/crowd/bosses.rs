//! Finds the bosses in a crowd without checking every fighter on every tick.

use crate::content::character::CharacterRole;
use crate::scene::spatial::{self, is_crowded};
use crate::sim::{FighterId, Sim};

/// Every fighter is checked again after this many ticks, because a reload can change a role.
const RESCAN_INTERVAL: u32 = 240;

/// Remembers which fighters are bosses, so that only newly spawned ones need checking.
#[derive(Default)]
pub struct BossTracker {
    known: Vec<FighterId>,
    /// The first serial that has not been checked.
    first_unchecked: u32,
    /// The tick of the last check.
    tick: u32,
}

impl BossTracker {
    pub fn tick(&mut self, sim: &Sim) {
        let first_unchecked =
            spatial::spawned_from(sim, 0).next_back().map_or(0, |id| id.serial + 1);
        *self = Self { known: self.all(sim), first_unchecked, tick: sim.tick() };
    }

    /// Every boss, in spawn order.
    pub fn all(&self, sim: &Sim) -> Vec<FighterId> {
        let is_fresh = (self.tick..=self.tick + 1).contains(&sim.tick())
            && is_crowded(sim)
            && !sim.tick().is_multiple_of(RESCAN_INTERVAL);
        let (known, first_unchecked) =
            if is_fresh { (&self.known[..], self.first_unchecked) } else { (&[][..], 0) };
        let fighters = sim.fighters();
        let is_boss = |id: &FighterId| {
            fighters.get(*id).is_some_and(|fighter| fighter.character.role == CharacterRole::Boss)
        };
        let unchecked = spatial::spawned_from(sim, first_unchecked);
        known.iter().copied().chain(unchecked).filter(is_boss).collect()
    }
}
