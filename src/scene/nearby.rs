//! Finds the few fighters that matter to a place, without visiting a whole army.

use glam::Vec3;

use crate::content::character::Role;
use crate::content::level::Faction;
use crate::sim::{FighterId, Sim};

/// More fighters than this are a crowd. Fewer are all shown in full, wherever they are.
pub const FEW: usize = 64;
/// Metres. A search starts this wide, and doubles.
const FIRST_RANGE: f32 = 4.0;
/// Ticks after which everyone is looked at again, as a reload can change a role.
const RECOUNT: u32 = 240;

pub fn is_crowded(sim: &Sim) -> bool {
    sim.grid().proxies.len() > FEW
}

/// At most `most` fighters within `farthest` metres, nearest first. Given a faction, only its foes.
pub fn nearest(
    sim: &Sim,
    point: Vec3,
    (most, farthest): (usize, f32),
    foes_of: Option<Faction>,
) -> Vec<FighterId> {
    let grid = sim.grid();
    let (mut range, mut found) =
        (if is_crowded(sim) { FIRST_RANGE.min(farthest) } else { farthest }, Vec::new());
    loop {
        found.clear();
        match foes_of {
            Some(faction) => {
                let foes = grid.foes_within(point, range, faction);
                foes.for_each(|spot| found.push((spot.gap(point), spot.id)));
            }
            None => {
                grid.within(point, range).for_each(|spot| found.push((spot.gap(point), spot.id)))
            }
        }
        if found.len() >= most || range >= farthest {
            found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            return found.into_iter().take(most).map(|(_, who)| who).collect();
        }
        range = (range * 2.0).min(farthest);
    }
}

/// Remembers who is a boss, so that only newcomers need looking at.
#[derive(Default)]
pub struct Bosses {
    known: Vec<FighterId>,
    /// The first serial that has not been looked at.
    unknown_from: u32,
    tick: u32,
}

impl Bosses {
    pub fn tick(&mut self, sim: &Sim) {
        let (known, spots) = (self.all(sim), &sim.grid().proxies);
        let unknown_from = spots.last().map_or(0, |spot| spot.id.serial + 1);
        *self = Self { known, unknown_from, tick: sim.tick() };
    }

    /// In order of spawning.
    pub fn all(&self, sim: &Sim) -> Vec<FighterId> {
        let is_fresh = (self.tick..=self.tick + 1).contains(&sim.tick())
            && is_crowded(sim)
            && !sim.tick().is_multiple_of(RECOUNT);
        let (known, from) =
            if is_fresh { (&self.known[..], self.unknown_from) } else { (&[][..], 0) };
        let (fighters, spots) = (sim.fighters(), &sim.grid().proxies);
        let newcomers = &spots[spots.partition_point(|spot| spot.id.serial < from)..];
        let is_boss = |who: &FighterId| {
            fighters.get(*who).is_some_and(|seen| seen.character.role == Role::Boss)
        };
        known.iter().copied().chain(newcomers.iter().map(|spot| spot.id)).filter(is_boss).collect()
    }
}
