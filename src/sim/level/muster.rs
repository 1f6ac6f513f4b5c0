//! Brings bands of fighters into the level, and keeps them at strength.

use glam::Vec3;

use crate::content::level::{Band, Spawn};
use crate::sim::action::Cause;
use crate::sim::brain::Brain;
use crate::sim::{Event, Limit, Sim, What, Who, moves};

pub fn place_residents(sim: &mut Sim) {
    let (content, mut random) = (sim.content.clone(), sim.state.random(Who::NOBODY, "scatter"));
    for (index, band) in (0..=u16::MAX).zip(&content.level(sim.state.setup.level).fighters) {
        for _ in 0..band.count_in(sim.state.score.wave) {
            enlist(sim, (band, Some(index)), &mut random, Brain::hunting(None), false);
        }
    }
}

/// They are seen to arrive, and already know where the player is.
pub fn send(sim: &mut Sim, band: &Band, random: &mut fastrand::Rng) {
    for _ in 0..band.count_in(sim.state.score.wave) {
        if !has_room(sim) {
            return;
        }
        enlist(sim, (band, None), random, Brain::hunting(Some(sim.player())), true);
    }
}

/// Replaces the dead of reinforced bands, as soon as there is room.
pub fn reinforce(sim: &mut Sim) {
    for &who in &sim.report.slain {
        let band = sim.state.actor(&sim.content, who).and_then(|dead| dead.fighter.band);
        sim.state.progress.vacancies.extend(band);
    }
    let (content, mut random) = (sim.content.clone(), sim.state.random(Who::NOBODY, "reinforce"));
    while !sim.state.progress.vacancies.is_empty() && has_room(sim) {
        let Some(index) = sim.state.progress.vacancies.pop_front() else { return };
        let band = content.level(sim.state.setup.level).fighters.get(usize::from(index));
        if let Some(band) = band.filter(|band| band.is_reinforced) {
            enlist(sim, (band, Some(index)), &mut random, Brain::hunting(None), true);
        }
    }
}

/// For one more fighter.
pub fn has_room(sim: &mut Sim) -> bool {
    let count = sim.state.order.len() as u32;
    let is_allowed = count < sim.content.rules.most_fighters;
    if !is_allowed {
        sim.report.reach(Limit::Fighters);
    }
    is_allowed && count < sim.level().capacity
}

fn enlist(
    sim: &mut Sim,
    (band, index): (&Band, Option<u16>),
    random: &mut fastrand::Rng,
    brain: Brain,
    is_seen_to_arrive: bool,
) {
    let Sim { state, content, grid, report, .. } = sim;
    let terrain = &*content.level(state.setup.level).terrain;
    let [x, z] = band.area.to_array().map(|metres| metres * (random.f32() - 0.5));
    let spawn = Spawn { position: band.spawn.position + Vec3::new(x, 0.0, z), ..band.spawn };
    let Ok(who) = state.spawn(content, band.character, spawn, Some(brain)) else { return };
    let arrived = is_seen_to_arrive.then_some(state.tick);
    let Some(mut actor) = state.actor(content, who) else { return };
    (actor.fighter.drops, actor.fighter.arrived) = (band.drops, arrived);
    actor.fighter.band = index.filter(|_| band.is_reinforced);
    report.events.extend(arrived.map(|_| Event { who, what: What::Arrived }));
    if let Some(entrance) = band.enters {
        moves::start(
            &mut actor,
            entrance,
            Cause::Circumstance,
            (grid, terrain),
            &mut report.events,
        );
    }
}
