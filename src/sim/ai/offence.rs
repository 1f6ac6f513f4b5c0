//! Picks attacks, waits for an attack token, and chains follow-ups.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Perception;
use super::input_synthesis::InputSynthesis;
use super::scheduler::Claim;
use crate::content::Id;
use crate::content::character::AiAttack;
use crate::content::moves::{CancelTarget, HitOutcome, Move, MoveRequirement};
use crate::math::FloatOps;
use crate::sim::FighterRef;
use crate::sim::combat::warping::Warp;
use crate::sim::world::grid::Proxy;
use crate::sim::world::timer::{Cooldowns, Timer};

/// Ticks after which an attack that has not got within range is given up, and its token with it.
const APPROACH_TIMEOUT: u32 = 180;
/// Ticks allowed for a move to start once it has been asked for.
const START_DELAY: u32 = 4;
/// Metres beyond its spacing from which a fighter may claim a token and rush in.
const RUSH_DISTANCE: f32 = 2.0;
/// A range must be this many times the fighter's radius, or it may never get close enough.
const CLOSEST_RANGE: f32 = 1.25;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Offence {
    pub(super) plan: Option<Plan>,
    pub(super) rest: Timer,
    pub(super) cooldowns: Cooldowns<Move>,
    /// The index of the phase that it last attacked in, which tells when a new phase opens.
    phase_index: usize,
    /// The serial of the last move whose follow-up it has decided on.
    followed: u32,
}

/// An attack from the moment it is picked until it is over. It holds one of the target's tokens.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Plan {
    pub action: Id<Move>,
    pub range: f32,
    cooldown: u32,
    since: u32,
    pub is_started: bool,
}

impl Offence {
    pub fn cancel_plan(&mut self) -> Option<f32> {
        self.plan = None;
        None
    }

    /// Returns the distance that it wants to close to, while it has an attack planned.
    pub fn attack(
        &mut self,
        perception: &mut Perception,
        synthesis: &mut InputSynthesis,
        target: &Proxy,
        phase_index: usize,
        is_occupied: bool,
    ) -> Option<f32> {
        let (fighter, tick) = (perception.fighter, perception.own_tick());
        let is_free = is_free(&fighter, synthesis);
        let is_over = |plan: &mut Plan| match plan.is_started {
            true => is_free && tick - plan.since > START_DELAY,
            false => tick - plan.since > APPROACH_TIMEOUT,
        };
        if self.plan.take_if(|plan| fighter.move_state.is_in_hitstun() || is_over(plan)).is_some() {
            let [min, max] = perception.phase.pause;
            self.rest = Timer::start(
                tick,
                (perception.random.u32(min..=max) as f32 * perception.pause) as u32,
            );
        }
        if is_occupied {
            return None;
        }
        let is_untouchable = target.is_invulnerable
            && perception.fighters.get(target.id).is_some_and(|foe| foe.move_state.is_in_hitstun());
        let may_plan = is_free && fighter.pain.recovery == 0 && !is_untouchable;
        if may_plan && !self.plan.as_ref().is_some_and(|plan| plan.is_started) {
            if let Some(urgent) = self.urgent(perception, target, phase_index) {
                self.plan = Some(urgent);
            } else if self.plan.is_none() && switch_weapon(perception, synthesis, target) {
                return None;
            } else if self.plan.is_none() && self.rest.is_finished(tick) {
                let claim = |plan| Claim { id: fighter.id, target: target.id, plan };
                let claim = self.pick(perception, synthesis, target).map(claim);
                perception.requests.claims.extend(claim);
            }
        }
        let plan = self.plan.as_mut()?;
        let is_level = (target.position.y - fighter.floor()).abs()
            < fighter.height().at_least(plan.range - 2.0)
            && fighter.is_placed_for(plan.action);
        if plan.is_started {
            self.follow_up(perception, synthesis, target);
        } else if may_plan
            && target.gap(perception.position()) <= plan.range
            && is_level
            && perception.can_see(target)
        {
            synthesis.start(plan.action, fighter.moveset.moves.get(plan.action)?, None);
            (plan.is_started, plan.since) = (true, tick);
            self.cooldowns.start(plan.action, tick, plan.cooldown);
        }
        self.plan.as_ref().map(|plan| plan.range)
    }

    /// A riposte, or the move that opens a new phase. Neither waits for a token.
    fn urgent(
        &mut self,
        perception: &Perception,
        target: &Proxy,
        phase_index: usize,
    ) -> Option<Plan> {
        let plan = |action, range| Plan {
            action,
            range,
            cooldown: 0,
            since: perception.own_tick(),
            is_started: false,
        };
        if std::mem::replace(&mut self.phase_index, phase_index) < phase_index
            && let Some(opener) = perception.phase.opens_with
        {
            return Some(plan(opener, f32::MAX));
        }
        target.is_exposed.then(|| perception.observed_move(target.id))??;
        let mut moves = perception.fighter.moveset.moves.iter();
        let riposte = moves.find(|(id, definition)| {
            definition.when == MoveRequirement::Riposte
                && perception.may_use(*id, definition, None, Some(target.id))
        });
        riposte.map(|(id, definition)| plan(id, definition.reach()))
    }

    fn pick(
        &self,
        perception: &mut Perception,
        synthesis: &InputSynthesis,
        target: &Proxy,
    ) -> Option<Plan> {
        let (fighter, tick, gap) =
            (perception.fighter, perception.own_tick(), target.gap(perception.position()));
        let usable = |attack: &'_ AiAttack| {
            let definition = fighter
                .moveset
                .moves
                .get(attack.action)
                .filter(|definition| synthesis.can_start(definition))?;
            let [min, max] = attack.range.unwrap_or([0.0, definition.reach()]);
            let is_off_cooldown = self.cooldowns.remaining(attack.action, tick) == 0;
            // A minimum range leaves close quarters to melee, which is no use against a target that it
            // cannot get to.
            let is_in_range = (gap >= min || perception.is_cut_off && definition.is_ranged())
                && (gap <= max
                    || attack.approaches && gap <= perception.phase.spacing() + RUSH_DISTANCE);
            let plan = Plan {
                action: attack.action,
                range: max,
                cooldown: attack.cooldown,
                since: tick,
                is_started: false,
            };
            let has_room = || gap > max || !perception.lunges_into_drop(definition, target);
            (is_off_cooldown
                && is_in_range
                && has_room()
                && perception.may_use(
                    attack.action,
                    definition,
                    attack.condition.as_ref(),
                    Some(target.id),
                ))
            .then_some((plan, attack.weight))
        };
        let choices: SmallVec<[(Plan, f32); 8]> =
            perception.phase.attacks.iter().filter_map(usable).collect();
        let mut roll =
            perception.random.f32() * choices.iter().map(|(_, weight)| weight).sum::<f32>();
        let (plan, _) = choices.into_iter().find(|(_, weight)| {
            roll -= weight;
            roll <= 0.0
        })?;
        Some(Plan { range: fitted_range(perception, &plan, target).unwrap_or(plan.range), ..plan })
    }

    fn follow_up(
        &mut self,
        perception: &mut Perception,
        synthesis: &mut InputSynthesis,
        target: &Proxy,
    ) {
        let fighter = perception.fighter;
        let playing = fighter.playing().filter(|playing| playing.active.serial != self.followed);
        let Some(playing) =
            playing.filter(|playing| playing.has_cancel_window(|into| into == CancelTarget::Chain))
        else {
            return;
        };
        self.followed = playing.active.serial;
        let chain = &playing.definition.chain;
        if chain.is_empty() || perception.random.f32() >= perception.phase.chain {
            return;
        }
        let (input, next) = &chain[perception.random.u32(..chain.len() as u32) as usize];
        let is_in_reach = |next: &&Move| target.gap(perception.position()) <= next.reach();
        if let Some(definition) = fighter.moveset.moves.get(*next).filter(is_in_reach) {
            synthesis.start(*next, definition, Some(input));
        }
    }
}

/// Whether it has nothing to finish before it starts a move.
pub fn is_free(fighter: &FighterRef, synthesis: &InputSynthesis) -> bool {
    !synthesis.is_busy()
        && fighter.playing().is_none_or(|playing| {
            let is_resting = Some(playing.active.action) == fighter.character.behaviour.rest
                && playing.definition.held_input().is_some();
            is_resting || playing.active.outcome == HitOutcome::Parry
        })
}

/// A move with no root motion cannot step in to a target of another size, so the fighter must walk
/// closer first.
fn fitted_range(perception: &Perception, plan: &Plan, target: &Proxy) -> Option<f32> {
    let fighter = &perception.fighter;
    let definition = fighter.moveset.moves.get(plan.action).filter(|found| !found.root_motion)?;
    let warp = Warp::for_move(definition, fighter, &perception.fighters.get(target.id)?);
    let closest = (fighter.character.body.radius.0 * CLOSEST_RANGE).at_most(plan.range);
    Some((plan.range - warp.step_in).at_least(closest))
}

/// Switches to the next weapon, if it is not holding the one that it prefers against this foe.
fn switch_weapon(perception: &Perception, synthesis: &mut InputSynthesis, target: &Proxy) -> bool {
    let (fighter, arms) = (perception.fighter, &perception.fighter.character.behaviour.arms);
    let Some(foe) = (!arms.is_empty()).then(|| perception.fighters.get(target.id)).flatten() else {
        return false;
    };
    let preferred = arms.iter().filter(|(against, _)| *against == foe.identity.character);
    let all = fighter.character.movesets().filter_map(|moveset| moveset.weapon);
    let mut choices = preferred.map(|(_, weapon)| *weapon).chain(all);
    let wanted = choices.find(|weapon| !fighter.identity.locked.contains(&weapon.cast()));
    let switch =
        fighter.moveset.moves.iter().find(|(_, definition)| {
            definition.switches_weapon() && synthesis.can_start(definition)
        });
    let switch = switch.filter(|_| wanted != fighter.identity.weapon);
    switch.inspect(|&(id, definition)| synthesis.start(id, definition, None)).is_some()
}
