//! Picks attacks, waits for an attack token, and chains follow-ups.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Perception;
use super::input_synthesis::InputSynthesis;
use super::scheduler::Claim;
use crate::content::Id;
use crate::content::character::Attack;
use crate::content::moves::{Exit, HitOutcome, Move, When};
use crate::math::FloatOps;
use crate::sim::world::grid::Proxy;
use crate::sim::world::timer::{Cooldowns, Timer};

/// Ticks after which an attack that has not got within range is given up, and its token with it.
const PATIENCE: u32 = 180;
/// Ticks allowed for a move to start once it has been asked for.
const START_DELAY: u32 = 4;
/// Metres beyond its spacing from which a fighter may claim a token and rush in.
const RUSH: f32 = 2.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Offence {
    pub(super) plan: Option<Plan>,
    pub(super) rest: Timer,
    pub(super) cooldowns: Cooldowns<Move>,
    /// The index of the phase that it last attacked in, which tells when a new phase opens.
    stage: usize,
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
    pub fn stand_down(&mut self) -> Option<f32> {
        self.plan = None;
        None
    }

    /// Returns the distance that it wants to close to, while it has an attack planned.
    pub fn attack(
        &mut self,
        perception: &mut Perception,
        hands: &mut InputSynthesis,
        target: &Proxy,
        stage: usize,
        is_defending: bool,
    ) -> Option<f32> {
        let (me, tick) = (perception.me, perception.tick);
        let is_free = !hands.is_busy()
            && me.playing().is_none_or(|playing| {
                let is_resting = Some(playing.active.action) == me.character.behaviour.rest
                    && playing.definition.held_input().is_some();
                is_resting || playing.active.outcome == HitOutcome::Parry
            });
        let is_over = |plan: &mut Plan| match plan.is_started {
            true => is_free && tick - plan.since > START_DELAY,
            false => tick - plan.since > PATIENCE,
        };
        if self.plan.take_if(|plan| me.action.is_in_hitstun() || is_over(plan)).is_some() {
            let [least, most] = perception.phase.pause;
            self.rest = Timer::start(
                tick,
                (perception.random.u32(least..=most) as f32 * perception.pause) as u32,
            );
        }
        if is_defending {
            return None;
        }
        let is_untouchable = target.is_invulnerable
            && perception.fighters.get(target.id).is_some_and(|foe| foe.action.is_in_hitstun());
        let may_plan = is_free && me.pain.recovery == 0 && !is_untouchable;
        if may_plan && !self.plan.as_ref().is_some_and(|plan| plan.is_started) {
            if let Some(urgent) = self.urgent(perception, target, stage) {
                self.plan = Some(urgent);
            } else if self.plan.is_none() && rearm(perception, hands, target) {
                return None;
            } else if self.plan.is_none() && self.rest.is_finished(tick) {
                let claim = |plan| Claim { who: me.id, target: target.id, plan };
                let claim = self.pick(perception, hands, target).map(claim);
                perception.requests.claims.extend(claim);
            }
        }
        let plan = self.plan.as_mut()?;
        let is_level = (target.position.y - perception.position().y).abs()
            < me.height().at_least(plan.range - 2.0);
        if plan.is_started {
            self.follow_up(perception, hands, target);
        } else if may_plan
            && target.gap(perception.position()) <= plan.range
            && is_level
            && perception.can_see(target)
        {
            hands.start(plan.action, me.moveset.moves.get(plan.action)?, None);
            (plan.is_started, plan.since) = (true, tick);
            self.cooldowns.start(plan.action, tick, plan.cooldown);
        }
        self.plan.as_ref().map(|plan| plan.range)
    }

    /// A riposte, or the move that opens a new phase. Neither waits for a token.
    fn urgent(&mut self, perception: &Perception, target: &Proxy, stage: usize) -> Option<Plan> {
        let plan = |action, range| Plan {
            action,
            range,
            cooldown: 0,
            since: perception.tick,
            is_started: false,
        };
        if std::mem::replace(&mut self.stage, stage) < stage
            && let Some(opener) = perception.phase.opens_with
        {
            return Some(plan(opener, f32::MAX));
        }
        target.is_exposed.then(|| perception.watch(target.id))??;
        let mut moves = perception.me.moveset.moves.iter();
        let riposte = moves
            .find(|(id, own)| own.when == When::Riposte && perception.me.is_ready_for(*id, own));
        riposte.map(|(id, own)| plan(id, own.reach()))
    }

    fn pick(
        &self,
        perception: &mut Perception,
        hands: &InputSynthesis,
        target: &Proxy,
    ) -> Option<Plan> {
        let (me, tick, gap) = (perception.me, perception.tick, target.gap(perception.position()));
        let usable = |attack: &'_ Attack| {
            let definition =
                me.moveset.moves.get(attack.action).filter(|own| hands.can_start(own))?;
            let [least, most] = attack.range.unwrap_or([0.0, definition.reach()]);
            let is_cool = self.cooldowns.remaining(attack.action, tick) == 0;
            let is_placed = gap >= least
                && (gap <= most || attack.approaches && gap <= perception.phase.spacing() + RUSH);
            let plan = Plan {
                action: attack.action,
                range: most,
                cooldown: attack.cooldown,
                since: tick,
                is_started: false,
            };
            (is_cool && is_placed && me.is_ready_for(attack.action, definition))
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
        Some(plan)
    }

    fn follow_up(
        &mut self,
        perception: &mut Perception,
        hands: &mut InputSynthesis,
        target: &Proxy,
    ) {
        let me = perception.me;
        let playing = me.playing().filter(|own| own.active.serial != self.followed);
        let Some(playing) = playing.filter(|own| own.has_exit(|exit| exit == Exit::Chain)) else {
            return;
        };
        self.followed = playing.active.serial;
        let chain = &playing.definition.chain;
        if chain.is_empty() || perception.random.f32() >= perception.phase.chain {
            return;
        }
        let (input, next) = &chain[perception.random.u32(..chain.len() as u32) as usize];
        let is_in_reach = |next: &&Move| target.gap(perception.position()) <= next.reach();
        if let Some(definition) = me.moveset.moves.get(*next).filter(is_in_reach) {
            hands.start(*next, definition, Some(input));
        }
    }
}

/// Switches to the next weapon, if it is not holding the one that it prefers against this foe.
fn rearm(perception: &Perception, hands: &mut InputSynthesis, target: &Proxy) -> bool {
    let (me, arms) = (perception.me, &perception.me.character.behaviour.arms);
    let Some(foe) = (!arms.is_empty()).then(|| perception.fighters.get(target.id)).flatten() else {
        return false;
    };
    let liked = arms.iter().filter(|(against, _)| *against == foe.identity.character);
    let all = me.character.movesets().filter_map(|moveset| moveset.weapon);
    let mut choices = liked.map(|(_, weapon)| *weapon).chain(all);
    let wanted = choices.find(|weapon| !me.identity.locked.contains(&weapon.cast()));
    let switch =
        me.moveset.moves.iter().find(|(_, own)| own.switches_weapon() && hands.can_start(own));
    let switch = switch.filter(|_| wanted != me.identity.weapon);
    switch.inspect(|&(id, definition)| hands.start(id, definition, None)).is_some()
}
