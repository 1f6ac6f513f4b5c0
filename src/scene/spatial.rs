//! The scene's queries of the simulation's spatial grid. They find the few fighters that matter
//! without visiting a whole army. Nothing else in the scene reads the grid.

use glam::Vec3;

use crate::content::level::Faction;
use crate::sim::{AimTarget, FighterId, Sim};

/// More fighters than this are a crowd. Without a crowd, all are shown in full wherever they are.
pub const CROWD_THRESHOLD: usize = 64;
/// A search in a crowd starts with this radius, in metres, and doubles it until it finds enough.
const INITIAL_SEARCH_RANGE: f32 = 4.0;

/// A fighter's collision capsule.
pub struct FighterCapsule {
    pub id: FighterId,
    pub feet: Vec3,
    pub height: f32,
    pub radius: f32,
}

pub struct NearbyEnemy {
    pub height: f32,
    /// The distance from the centre of the search to its capsule, in metres.
    pub gap: f32,
}

pub fn fighter_count(sim: &Sim) -> usize {
    sim.grid().proxies.len()
}

pub fn is_crowded(sim: &Sim) -> bool {
    fighter_count(sim) > CROWD_THRESHOLD
}

/// Every fighter's capsule, in spawn order.
pub fn capsules(sim: &Sim) -> impl Iterator<Item = FighterCapsule> {
    sim.grid().proxies.iter().map(|proxy| FighterCapsule {
        id: proxy.id,
        feet: proxy.position,
        height: proxy.height,
        radius: proxy.radius,
    })
}

/// The fighters whose serial is `first_serial` or later, in spawn order.
pub fn spawned_from(sim: &Sim, first_serial: u32) -> impl DoubleEndedIterator<Item = FighterId> {
    let proxies = &sim.grid().proxies;
    let first = proxies.partition_point(|proxy| proxy.id.serial < first_serial);
    proxies[first..].iter().map(|proxy| proxy.id)
}

/// A fighter's index in spawn order, which is less than [`fighter_count`], and its id.
pub fn find_by_serial(sim: &Sim, serial: u32) -> Option<(usize, FighterId)> {
    let proxies = &sim.grid().proxies;
    let index = proxies.binary_search_by_key(&serial, |proxy| proxy.id.serial).ok()?;
    Some((index, proxies[index].id))
}

/// The fighters whose moves are aimed at this one.
pub fn attackers_of(sim: &Sim, id: FighterId) -> impl Iterator<Item = FighterId> {
    sim.grid().attackers_of(id).map(|proxy| proxy.id)
}

pub fn chest_of(sim: &Sim, id: FighterId) -> Option<Vec3> {
    sim.grid().find(id).map(|proxy| proxy.chest())
}

/// Where the targeted fighter stands, or else the targeted point.
pub fn position_of(sim: &Sim, target: AimTarget) -> Vec3 {
    target.position(sim.grid())
}

pub fn enemies_within(sim: &Sim, point: Vec3, range: f32, faction: Faction) -> Vec<NearbyEnemy> {
    let enemies = sim.grid().foes_within(point, range, faction);
    enemies.map(|proxy| NearbyEnemy { height: proxy.height, gap: proxy.gap(point) }).collect()
}

/// Up to `max_count` fighters within `max_range` metres, nearest first. If `enemies_of` is given,
/// only that faction's enemies are returned.
pub fn nearest_fighters(
    sim: &Sim,
    point: Vec3,
    (max_count, max_range): (usize, f32),
    enemies_of: Option<Faction>,
) -> Vec<FighterId> {
    let grid = sim.grid();
    let mut range = if is_crowded(sim) { INITIAL_SEARCH_RANGE.min(max_range) } else { max_range };
    let mut found = Vec::new();
    loop {
        found.clear();
        match enemies_of {
            Some(faction) => {
                let enemies = grid.foes_within(point, range, faction);
                enemies.for_each(|proxy| found.push((proxy.gap(point), proxy.id)));
            }
            None => {
                let fighters = grid.within(point, range);
                fighters.for_each(|proxy| found.push((proxy.gap(point), proxy.id)));
            }
        }
        if found.len() >= max_count || range >= max_range {
            found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            return found.into_iter().take(max_count).map(|(_, id)| id).collect();
        }
        range = (range * 2.0).min(max_range);
    }
}

pub fn nearest_enemy(
    sim: &Sim,
    point: Vec3,
    max_range: f32,
    faction: Faction,
) -> Option<FighterId> {
    nearest_fighters(sim, point, (1, max_range), Some(faction)).pop()
}
