//! The `if` of moves and timeline entries, and costs other than stamina.
//!
//! Moves start on worker threads, where one fighter cannot read another. So their conditions are
//! worked out just before, and their costs are paid just after.

use smallvec::SmallVec;

use super::actions;
use super::context::RuleContext;
use crate::content::Id;
use crate::content::input::InputPriority;
use crate::content::moves::Move;
use crate::sim::combat::targeting;
use crate::sim::moves::state::{MoveState, MoveVerdict};
use crate::sim::world::fighter::Identity;
use crate::sim::{BlockedReason, FighterId, FighterRef, Sim};

type Verdicts = SmallVec<[MoveVerdict; 8]>;

pub fn run(sim: &mut Sim) {
    if !sim.content.rulebook.needs.conditional_moves {
        return;
    }
    let picked = sim.state.pick(|identity| identity.traits.has_conditional_moves);
    let verdicts: SmallVec<[(FighterId, Verdicts); 8]> = sim.with_fighters(|fighters| {
        let judged = picked.iter().filter_map(|&id| fighters.get(id)).filter_map(|fighter| {
            match needs_verdicts(&fighter) {
                true => Some((fighter.id, judge_all(sim, &fighter))),
                false => (!fighter.move_state.verdicts.is_empty())
                    .then_some((fighter.id, Verdicts::new())),
            }
        });
        judged.collect()
    });
    for (id, verdicts) in verdicts {
        if let Ok(state) = sim.state.world.query_one_mut::<&mut MoveState>(id.entity) {
            state.verdicts.clear();
            state.verdicts.extend(verdicts);
        }
    }
}

fn needs_verdicts(fighter: &FighterRef) -> bool {
    if fighter.moveset.conditional.is_empty() {
        return false;
    }
    let is_conditional = |id| fighter.moveset.conditional.contains(&id);
    let is_playing_one = fighter.playing().is_some_and(|playing| {
        is_conditional(playing.active.action) || playing.definition.then.is_some_and(is_conditional)
    });
    fighter.identity.is_player
        || is_playing_one
        || !fighter.controls.buffered.is_empty()
        || !fighter.controls.history.held().is_empty()
        || fighter.moveset.has_conditional_opening
}

/// Whether anything can read a move's verdict on this tick. Expressions cost too much to run idly.
fn is_in_question(fighter: &FighterRef, id: Id<Move>, definition: &Move) -> bool {
    let is_it = |other| fighter.replacement_of(other) == id;
    definition.skill.is_some()
        || fighter.moveset.has_conditional_opening
        || fighter.controls.buffered.iter().any(|buffered| is_it(buffered.action))
        || fighter
            .moveset
            .inputs
            .iter()
            .any(|(input, action)| input.priority == InputPriority::Hold && is_it(*action))
        || fighter.playing().is_some_and(|playing| {
            playing.active.action == id || playing.definition.then.is_some_and(is_it)
        })
}

fn judge_all(sim: &Sim, fighter: &FighterRef) -> Verdicts {
    let judge = |&action: &Id<Move>| {
        let definition = fighter.moveset.moves.get(action);
        let definition =
            definition.filter(|definition| is_in_question(fighter, action, definition))?;
        let running = fighter.playing().filter(|playing| playing.active.action == action);
        let aimed = || {
            targeting::choose_target(fighter, definition, sim.aim_context().spatial)
                .map(|proxy| proxy.id)
        };
        let victim = fighter.choose_victim(definition, sim.aim_context().spatial);
        let lacks_victim = definition.pair.is_some() && victim.is_none();
        let foe = victim
            .or(running.and_then(|playing| playing.active.target))
            .or_else(aimed)
            .or_else(|| sim.foe_of(fighter));
        let context = RuleContext::of(fighter.id, foe);
        let entries = definition.timeline.entries.iter().enumerate();
        let barred = entries.filter(|(_, entry)| !sim.holds(entry.condition.as_ref(), &context));
        Some(MoveVerdict {
            action,
            blocked: lacks_victim
                .then_some(BlockedReason::NeedsVictim)
                .or_else(|| sim.unmet_by(definition, &context)),
            barred: barred.fold(0, |bits, (index, _)| bits | 1 << index),
        })
    };
    fighter.moveset.conditional.iter().filter_map(judge).collect()
}

impl Sim {
    /// Why a move's `pair`, `if` or `cost` keeps it from starting, if any does.
    pub(in crate::sim) fn unmet_by(
        &self,
        definition: &Move,
        context: &RuleContext,
    ) -> Option<BlockedReason> {
        let can_seize = |pairing| {
            self.with_fighters(|fighters| {
                let both = fighters.get(context.subject).zip(fighters.get(context.other));
                both.is_some_and(|(holder, victim)| holder.can_seize(pairing, &victim))
            })
        };
        if !definition.pair.as_ref().is_none_or(can_seize) {
            return Some(BlockedReason::NeedsVictim);
        }
        if !self.holds(definition.condition.as_ref(), context) {
            return Some(BlockedReason::ConditionFalse);
        }
        let payment = self.quote(&definition.other_costs, context);
        (!payment.is_some_and(|payment| self.can_pay(context.subject, &payment)))
            .then_some(BlockedReason::CannotPay)
    }
}

/// Pays for the moves that have been chosen on this tick.
pub fn pay_for_moves(sim: &mut Sim) {
    if !sim.content.rulebook.needs.conditional_moves {
        return;
    }
    let content = sim.content.clone();
    for id in sim.state.pick(|identity| identity.traits.has_conditional_moves) {
        let Ok((identity, state)) =
            sim.state.world.query_one_mut::<(&Identity, &mut MoveState)>(id.entity)
        else {
            continue;
        };
        let Some(action) = state.unpaid.take() else { continue };
        let moveset =
            content.characters.get(identity.character).map(|found| found.moveset(identity.weapon));
        let cost =
            moveset.and_then(|moveset| moveset.moves.get(action)).map(|found| &found.other_costs);
        let context = RuleContext::of(id, state.active.as_ref().and_then(|active| active.target));
        if let Some(payment) = cost.and_then(|cost| actions::price(sim, cost, &context)) {
            actions::pay(sim, id, &payment);
        }
    }
}
