//! Plays the moves of `ai.uses`, such as a drink or a buff, whenever their conditions hold.

use super::input_synthesis::InputSynthesis;
use super::offence::{Offence, is_free};
use super::{Perception, SCAN_INTERVAL};
use crate::content::level::Pickup;
use crate::content::rulebook::Action;
use crate::sim::FighterId;

/// Starts the first that is due, and returns whether there was one.
pub fn start(
    perception: &Perception,
    synthesis: &mut InputSynthesis,
    offence: &mut Offence,
    foe: Option<FighterId>,
) -> bool {
    let (fighter, tick) = (&perception.fighter, perception.tick);
    let uses = &fighter.character.behaviour.uses;
    if uses.is_empty()
        || !(tick + fighter.id.serial).is_multiple_of(SCAN_INTERVAL)
        || !is_free(fighter, synthesis)
        || fighter.pain.recovery > 0
        || offence.plan.as_ref().is_some_and(|plan| plan.is_started)
    {
        return false;
    }
    let due = uses.iter().find_map(|entry| {
        let definition = fighter.moveset.moves.get(entry.action)?;
        (synthesis.can_start(definition)
            && offence.cooldowns.remaining(entry.action, perception.own_tick()) == 0
            && perception.may_use(entry.action, definition, entry.condition.as_ref(), foe))
        .then_some((entry, definition))
    });
    let Some((entry, definition)) = due else { return false };
    synthesis.start(entry.action, definition, None);
    offence.cooldowns.start(entry.action, perception.own_tick(), entry.cooldown);
    offence.cancel_plan();
    true
}

/// Whether a pickup gives something that one of those moves costs, and that the fighter has run out of.
pub fn is_restocked_by(perception: &Perception, pickup: &Pickup) -> bool {
    let (sim, fighter) = (perception.sim, &perception.fighter);
    let uses = fighter.character.behaviour.uses.iter();
    let moves = uses.filter_map(|entry| fighter.moveset.moves.get(entry.action));
    moves.flat_map(|definition| &definition.other_costs.0).any(|&(resource, _)| {
        sim.count_of(fighter.id, resource) < 1.0
            && pickup
                .block
                .has(&|action| matches!(action, Action::Add(given, _) if *given == resource))
    })
}
