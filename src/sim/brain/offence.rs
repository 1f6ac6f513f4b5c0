//! Picks attacks, waits for its turn, and follows them up.

use serde::Serialize;
use smallvec::SmallVec;

use super::Senses;
use super::council::Claim;
use super::hands::Hands;
use crate::content::Id;
use crate::content::character::Attack;
use crate::content::moves::{Exit, Move, Outcome, When};
use crate::math::FloatOps;
use crate::sim::grid::Spot;

/// Ticks after which an attack that has not got within range is given up, and its token with it.
const PATIENCE: u32 = 180;
/// Ticks allowed for a move to start once it has been asked for.
const START_DELAY: u32 = 4;
/// Metres beyond its spacing from which a fighter may claim a token and rush in.
const RUSH: f32 = 2.0;

#[derive(Clone, Default, Serialize)]
pub struct Offence {
    pub(super) plan: Option<Plan>,
    pub(super) rest_until: u32,
    pub(super) cooldowns: SmallVec<[(Id<Move>, u32); 2]>,
    /// The number of the phase that it has opened.
    stage: usize,
    /// The last of its moves whose follow-up it has decided on.
    followed: u32,
}

/// An attack from the moment it is picked until it is over. It holds one of the target's tokens.
#[derive(Clone, Serialize)]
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

    /// Returns the gap that it wants to close to, while it has an attack in mind.
    pub fn attack(
        &mut self,
        senses: &mut Senses,
        hands: &mut Hands,
        (target, stage): (&Spot, usize),
        is_defending: bool,
    ) -> Option<f32> {
        let (me, tick) = (senses.me, senses.tick);
        let is_free = !hands.is_busy()
            && me.playing().is_none_or(|playing| {
                let is_resting = Some(playing.active.action) == me.character.behaviour.rest
                    && playing.definition.held_input().is_some();
                is_resting || playing.active.outcome == Outcome::Parry
            });
        let is_over = |plan: &mut Plan| match plan.is_started {
            true => is_free && tick - plan.since > START_DELAY,
            false => tick - plan.since > PATIENCE,
        };
        if self.plan.take_if(|plan| me.action.is_reeling() || is_over(plan)).is_some() {
            let [least, most] = senses.phase.pause;
            self.rest_until =
                tick.saturating_add((senses.random.u32(least..=most) as f32 * senses.pause) as u32);
        }
        if is_defending {
            return None;
        }
        let is_untouchable = target.is_invulnerable
            && senses.roster.get(target.who).is_some_and(|foe| foe.action.is_reeling());
        let may_plan = is_free && me.pain.recovery == 0 && !is_untouchable;
        if may_plan && !self.plan.as_ref().is_some_and(|plan| plan.is_started) {
            if let Some(urgent) = self.urgent(senses, target, stage) {
                self.plan = Some(urgent);
            } else if self.plan.is_none() && rearm(senses, hands, target) {
                return None;
            } else if self.plan.is_none() && tick >= self.rest_until {
                let claim = |plan| Claim { who: me.who, target: target.who, plan };
                let claim = self.pick(senses, hands, target).map(claim);
                senses.requests.claims.extend(claim);
            }
        }
        let plan = self.plan.as_mut()?;
        let is_level = (target.position.y - senses.position().y).abs()
            < me.height().at_least(plan.range - 2.0);
        if plan.is_started {
            self.follow_up(senses, hands, target);
        } else if may_plan
            && target.gap(senses.position()) <= plan.range
            && is_level
            && senses.can_see(target)
        {
            hands.start(plan.action, me.stance.moves.get(plan.action)?, None);
            (plan.is_started, plan.since) = (true, tick);
            self.cooldowns.retain(|(_, until)| *until > tick);
            self.cooldowns.push((plan.action, tick + plan.cooldown));
        }
        self.plan.as_ref().map(|plan| plan.range)
    }

    /// A riposte, or the move that opens a new phase. Neither waits for a token.
    fn urgent(&mut self, senses: &Senses, target: &Spot, stage: usize) -> Option<Plan> {
        let plan = |action, range| Plan {
            action,
            range,
            cooldown: 0,
            since: senses.tick,
            is_started: false,
        };
        if std::mem::replace(&mut self.stage, stage) < stage
            && let Some(opener) = senses.phase.opens_with
        {
            return Some(plan(opener, f32::MAX));
        }
        target.is_exposed.then(|| senses.watch(target.who))??;
        let mut moves = senses.me.stance.moves.iter();
        let riposte =
            moves.find(|(id, own)| own.when == When::Riposte && senses.me.is_ready_for(*id, own));
        riposte.map(|(id, own)| plan(id, own.reach()))
    }

    fn pick(&self, senses: &mut Senses, hands: &Hands, target: &Spot) -> Option<Plan> {
        let (me, tick, gap) = (senses.me, senses.tick, target.gap(senses.position()));
        let usable = |attack: &'_ Attack| {
            let definition =
                me.stance.moves.get(attack.action).filter(|own| hands.can_start(own))?;
            let [least, most] = attack.range.unwrap_or([0.0, definition.reach()]);
            let is_cool =
                !self.cooldowns.iter().any(|&(id, until)| id == attack.action && until > tick);
            let is_placed = gap >= least
                && (gap <= most || attack.approaches && gap <= senses.phase.spacing() + RUSH);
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
            senses.phase.attacks.iter().filter_map(usable).collect();
        let mut roll = senses.random.f32() * choices.iter().map(|(_, weight)| weight).sum::<f32>();
        let (plan, _) = choices.into_iter().find(|(_, weight)| {
            roll -= weight;
            roll <= 0.0
        })?;
        Some(plan)
    }

    fn follow_up(&mut self, senses: &mut Senses, hands: &mut Hands, target: &Spot) {
        let me = senses.me;
        let playing = me.playing().filter(|own| own.active.serial != self.followed);
        let Some(playing) = playing.filter(|own| own.has_exit(|exit| exit == Exit::Chain)) else {
            return;
        };
        self.followed = playing.active.serial;
        let chain = &playing.definition.chain;
        if chain.is_empty() || senses.random.f32() >= senses.phase.chain {
            return;
        }
        let (input, next) = &chain[senses.random.u32(..chain.len() as u32) as usize];
        let is_in_reach = |own: &&Move| target.gap(senses.position()) <= own.reach();
        if let Some(definition) = me.stance.moves.get(*next).filter(is_in_reach) {
            hands.start(*next, definition, Some(input));
        }
    }
}

/// Reaches for the next weapon, if it is not holding the one that it likes against this foe.
fn rearm(senses: &Senses, hands: &mut Hands, target: &Spot) -> bool {
    let (me, arms) = (senses.me, &senses.me.character.behaviour.arms);
    let Some(foe) = (!arms.is_empty()).then(|| senses.roster.get(target.who)).flatten() else {
        return false;
    };
    let liked = arms.iter().filter(|(against, _)| *against == foe.fighter.character);
    let all = me.character.stances().filter_map(|stance| stance.weapon);
    let mut choices = liked.map(|(_, weapon)| *weapon).chain(all);
    let wanted = choices.find(|weapon| !me.fighter.withheld.contains(&weapon.cast()));
    let switch =
        me.stance.moves.iter().find(|(_, own)| own.switches_weapon() && hands.can_start(own));
    let switch = switch.filter(|_| wanted != me.fighter.weapon);
    switch.inspect(|&(id, definition)| hands.start(id, definition, None)).is_some()
}
