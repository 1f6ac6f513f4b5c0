//! Removes the dead, and brings them back.

use crate::content::Id;
use crate::content::rulebook::Trigger;
use crate::sim::rules::holdings::{refresh, statuses};
use crate::sim::{Event, FighterId, Outcome, Sim, moves};

pub(super) fn despawn(sim: &mut Sim, corpse: FighterId) {
    let Some(mut fighter) = sim.state.fighter_mut(&sim.content, corpse) else { return };
    moves::end(&mut fighter, true, &mut sim.report.events);
    let character = fighter.identity.character;
    sim.state.progress.record_despawn(character);
    sim.state.despawn(corpse);
}

/// Removes a fighter, alive or dead. One that has just died stays until the level has dealt with
/// its death, or the key that it drops would be lost.
pub fn remove(sim: &mut Sim, id: FighterId) -> Option<()> {
    if sim.report.deaths.contains(&id) {
        sim.report.removals.push(id);
        return Some(());
    }
    let character = sim.state.fighter_mut(&sim.content, id)?.identity.character;
    sim.state.progress.record_despawn(character);
    sim.state.despawn(id);
    sim.is_grid_stale = true;
    Some(())
}

/// Runs once this tick's dead have left their drops and their vacancies.
pub(super) fn finish_deaths(sim: &mut Sim) {
    sim.report.deaths.clear();
    for id in std::mem::take(&mut sim.report.removals) {
        remove(sim, id);
    }
}

/// Gives a corpse a fraction of its health. A fight that is lost stays lost.
pub fn revive(sim: &mut Sim, serial: u32, fraction: f32, helper: Option<FighterId>) -> Option<()> {
    let id = sim.state.find(serial).filter(|&id| sim.is_corpse(id))?;
    (sim.outcome() != Outcome::Lost).then_some(())?;
    let Sim { state, content, report, .. } = sim;
    let (now, mut fighter) = (state.rules.now, state.fighter_mut(content, id)?);
    match report.deaths.iter().position(|&dead| dead == id) {
        Some(index) => _ = report.deaths.remove(index),
        None => fighter.identity.drops = None,
    }
    let full = fighter.vitals.full_health;
    let health = ((fraction * full as f32).round() as i32).min(full).max(1);
    fighter.vitals.health = health;
    moves::end(&mut fighter, true, &mut report.events);
    statuses::clear_timed(&mut fighter);
    refresh(&mut fighter, content, now, &mut report.events);
    let event = Event::of_rule(id, Trigger::Revived, Id::<()>::NONE, health as f32);
    report.events.push(helper.into_iter().fold(event, Event::with_other));
    sim.is_grid_stale = true;
    Some(())
}

impl Sim {
    /// Whether it is dead, and has not been removed.
    pub(in crate::sim) fn is_corpse(&self, id: FighterId) -> bool {
        self.with_fighters(|fighters| fighters.get(id).is_some_and(|it| !it.vitals.is_alive()))
            && !self.report.removals.contains(&id)
    }
}
