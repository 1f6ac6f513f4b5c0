//! The `if` and the `cost` of modes.
//!
//! Modes advance on worker threads, where one fighter cannot read another or a shared counter. So
//! these are worked out before.

use hecs::Entity;
use smallvec::SmallVec;

use super::ModeState;
use crate::content::character::ModeRequirements;
use crate::math::FloatOps;
use crate::sim::world::fighter::Identity;
use crate::sim::{FighterId, FighterRef, RuleContext, Sim};

pub fn run(sim: &mut Sim) {
    let mut picked: SmallVec<[FighterId; 32]> = SmallVec::new();
    let all = sim.state.world.query_mut::<(Entity, &Identity, &mut ModeState)>();
    for (entity, identity, state) in all {
        (state.poses[0], state.barred) = (state.poses[1], 0);
        let character = sim.content.characters.get(identity.character);
        if character.is_some_and(|character| !character.modes.requirements.is_empty()) {
            picked.push(FighterId { serial: identity.serial, entity });
        }
    }
    picked.sort_unstable();
    for id in picked {
        pay(sim, id);
        let barred = sim.with_fighters(|fighters| {
            let fighter = fighters.get(id).filter(|fighter| fighter.vitals.is_alive())?;
            let all = fighter.character.modes.requirements.iter();
            let unmet = all.filter(|requirements| !are_met(sim, &fighter, requirements));
            Some(unmet.fold(0, |bits, requirements| bits | 1 << requirements.kind as u8))
        });
        if let Ok(state) = sim.state.world.query_one_mut::<&mut ModeState>(id.entity) {
            state.barred = barred.unwrap_or(0);
        }
    }
}

fn pay(sim: &mut Sim, id: FighterId) -> Option<()> {
    let is_choosing = sim.is_choosing();
    let fighter = sim.state.fighter_mut(&sim.content, id)?;
    let kind = fighter.modes.kind().filter(|_| !is_choosing && !fighter.clock.is_stopped)?;
    let (events, mut shared) = (&mut sim.report.events, SmallVec::<[_; 2]>::new());
    for &(counter, each_second) in fighter.character.modes.cost_of(kind) {
        let amount = fighter.as_ref().cost_in(counter, each_second) * fighter.clock.seconds();
        match fighter.counters.get(counter) {
            Some(_) => fighter.counters.drain(counter, amount, id, events),
            None => shared.push((counter, amount)),
        }
    }
    for (counter, amount) in shared {
        sim.state.rules.counters.drain(counter, amount, FighterId::NOBODY, events);
    }
    Some(())
}

/// It takes a second's cost to start, so that a mode does not flicker as its counter refills.
fn are_met(sim: &Sim, fighter: &FighterRef, requirements: &ModeRequirements) -> bool {
    let is_running = fighter.modes.kind() == Some(requirements.kind);
    let can_pay = requirements.cost.iter().all(|&(id, each_second)| {
        let amount = fighter.cost_in(id, each_second);
        sim.counter(Some(fighter), id).is_some_and(|counter| {
            let needed = if is_running { counter.min } else { counter.min + amount };
            amount == 0.0
                || counter.value > counter.min && counter.value >= needed.at_most(counter.max)
        })
    });
    can_pay
        && requirements.condition.as_ref().is_none_or(|condition| {
            sim.holds(Some(condition), &RuleContext::of(fighter.id, sim.foe_of(fighter)))
        })
}
