//! Applies stats to a hit that is about to be settled, and lets rules change or cancel it.

use smallvec::SmallVec;

use super::context::{HitInfo, RuleContext};
use super::dispatch;
use crate::content::rulebook::{Resource, Stat, Trigger};
use crate::content::{Content, Id};
use crate::math::FloatOps;
use crate::sim::combat::damage;
use crate::sim::combat::hit::Hit;
use crate::sim::command::HitChange;
use crate::sim::{FighterId, FighterRef, Sim};

pub struct UnsettledHit {
    hit: Hit,
    is_cancelled: bool,
}

/// Tells which hits a stat or a rule could change. The rest are settled together, which is faster.
pub struct HitFilter {
    takes_all: bool,
    has_projectile_rules: bool,
    fighters: SmallVec<[FighterId; 8]>,
}

impl HitFilter {
    pub fn new(sim: &mut Sim) -> Self {
        let (book, needs) = (&sim.content.rulebook, sim.content.rulebook.needs);
        let takes_all =
            book.rules.triggers.has_before_hit() || sim.level().rules.triggers.has_before_hit();
        let fighters =
            match !takes_all && (needs.hit_stats || needs.fighter_triggers.has_before_hit()) {
                true => sim.state.pick(|identity| identity.traits.changes_hits),
                false => SmallVec::new(),
            };
        Self {
            takes_all,
            has_projectile_rules: needs.projectile_triggers.has_before_hit(),
            fighters,
        }
    }

    pub fn takes_none(&self) -> bool {
        !self.takes_all && !self.has_projectile_rules && self.fighters.is_empty()
    }

    pub fn takes(&self, hit: &Hit, content: &Content) -> bool {
        let has_rules = || {
            content
                .projectiles
                .get(hit.projectile)
                .is_some_and(|found| found.rules.triggers.has_before_hit())
        };
        let is_listed = |id: FighterId| self.fighters.binary_search(&id).is_ok();
        self.takes_all
            || is_listed(hit.victim)
            || hit.instigator.fighter.is_some_and(is_listed)
            || self.has_projectile_rules && has_rules()
    }
}

/// `None` if a rule has cancelled it.
pub fn prepare(
    sim: &mut Sim,
    content: &Content,
    mut hit: Hit,
    random: &mut fastrand::Rng,
) -> Option<Hit> {
    if hit.is_exact {
        return Some(hit);
    }
    if content.rulebook.needs.hit_stats {
        sim.with_fighters(|fighters| {
            let attacker = hit.instigator.fighter.and_then(|id| fighters.get(id));
            let victim = fighters.get(hit.victim);
            apply_stats(&mut hit, attacker, victim);
        });
    }
    for trigger in [Trigger::BeforeHitDealt, Trigger::BeforeHitTaken, Trigger::BeforeDeath] {
        if !content.rulebook.needs.triggers.has(trigger) {
            continue;
        }
        hit.roll_for_critical(random);
        let facts = facts(sim, &hit)?;
        if trigger == Trigger::BeforeDeath && !facts.is_lethal {
            continue;
        }
        let context = RuleContext::of_hit(
            trigger,
            hit.instigator.fighter,
            hit.victim,
            facts,
            hit.geometry.point,
        );
        let Some(context) = context else { continue };
        sim.report.rules.unsettled = Some(UnsettledHit { hit, is_cancelled: false });
        dispatch::hear(sim, content, context);
        hit = sim.report.rules.unsettled.take().filter(|unsettled| !unsettled.is_cancelled)?.hit;
    }
    Some(hit)
}

fn apply_stats(hit: &mut Hit, attacker: Option<FighterRef>, victim: Option<FighterRef>) {
    let kind = hit.damage.kind;
    if let Some(attacker) = attacker {
        hit.stats *=
            (attacker.stat(Stat::DamageDealt) * attacker.stat(Stat::Dealt(kind))).at_least(0.0);
        if hit.is_direct() {
            hit.damage.crit_chance += attacker.stat(Stat::CritChance);
            hit.damage.crit_mult *= attacker.stat(Stat::CritDamage).at_least(0.0);
            hit.damage.drain += attacker.stat(Stat::LifeSteal).at_least(0.0);
        }
    }
    if let Some(victim) = victim {
        hit.stats *=
            (victim.stat(Stat::DamageTaken) * victim.stat(Stat::Taken(kind))).at_least(0.0);
        hit.damage.push *= victim.stat(Stat::Knockback).clamp(0.0, 100.0);
    }
}

/// What the hit would do if it landed now. `None` if its victim is dead or invulnerable.
fn facts(sim: &Sim, hit: &Hit) -> Option<HitInfo> {
    sim.with_fighters(|fighters| {
        let victim = fighters.get(hit.victim).filter(|victim| victim.vitals.is_alive())?;
        (!victim.identity.traits.is_invulnerable).then_some(())?;
        let (outcome, breakdown) = damage::forecast(sim, &victim, hit);
        Some(HitInfo {
            amount: breakdown.total(),
            lost: breakdown.total().min(victim.vitals.health),
            kind: hit.damage.kind,
            by: hit.instigator.action().unwrap_or(Id::NONE),
            projectile: hit.projectile,
            zone: hit.zone(victim.character).map_or(Id::NONE, |zone| zone.name),
            interrupted: victim.move_state.active.as_ref().map_or(Id::NONE, |active| active.action),
            outcome,
            is_melee: hit.damage.melee,
            is_direct: hit.is_direct(),
            is_critical: hit.is_critical(),
            is_from_behind: hit.is_from_behind(victim.body),
            is_lethal: breakdown.total() >= victim.vitals.health,
        })
    })
}

impl Sim {
    /// The hit that rules are deciding on, as they have left it so far.
    pub(super) fn unsettled_hit(&self) -> Option<HitInfo> {
        facts(self, &self.report.rules.unsettled.as_ref()?.hit)
    }

    pub(super) fn is_hit_cancelled(&self) -> bool {
        self.report.rules.unsettled.as_ref().is_some_and(|unsettled| unsettled.is_cancelled)
    }

    /// Spends as much of a counter as the hit would take in health, or all that there is.
    fn absorb_hit(&mut self, serial: u32, counter: Id<Resource>) -> Option<()> {
        let (damage, owner) = (self.unsettled_hit()?.amount, self.state.find(serial)?);
        let [count, min, _] =
            self.with_fighters(|fighters| self.holding(fighters.get(owner).as_ref(), counter))?;
        let absorbed = damage.min((count - min) as i32);
        self.report.rules.unsettled.as_mut()?.hit.absorbed += absorbed;
        // Its bound limits what it loses, and even an empty one starts its `delay` again.
        self.change_resource(serial, counter, |value| value - damage as f32)
    }

    pub(in crate::sim) fn change_hit(&mut self, change: HitChange) {
        let Some(UnsettledHit { hit, is_cancelled }) = &mut self.report.rules.unsettled else {
            return;
        };
        match change {
            HitChange::Absorb { fighter, counter } => _ = self.absorb_hit(fighter, counter),
            HitChange::Multiply(factor) => hit.rules = (hit.rules * factor).clamp(0.0, 1e9),
            HitChange::Bonus(amount) => hit.bonus += amount,
            HitChange::Cancel => *is_cancelled = true,
            HitChange::Keys(keys) => hit.damage = keys.over(hit.damage),
        }
    }
}
