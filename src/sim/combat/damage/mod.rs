//! The only system that takes health away.

mod guard;
mod knockback;
mod response;

use crate::content::character::ReactionKind;
use crate::content::moves::HitOutcome;
use crate::content::{Content, Difficulty};
use crate::sim::combat::hit::Hit;
use crate::sim::combat::reactions::{Reaction, ReactionCause};
use crate::sim::event::HitEvent;
use crate::sim::skills::message;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::iteration::{HitVisitor, for_each_hit};
use crate::sim::world::players::{Player, slot_of};
use crate::sim::world::query_cache::FightersMut;
use crate::sim::{DamageBreakdown, Event, EventKind, FighterId, Report, Sim};

/// Ticks of hit-stop that a parry adds to the hit's own, so that the player feels it.
const PARRY_HIT_STOP: u32 = 5;

struct DamageResolver<'a> {
    tick: u32,
    is_practice: bool,
    players: &'a [Player],
    difficulty: &'a Difficulty,
    random: fastrand::Rng,
    content: &'a Content,
    report: &'a mut Report,
    reactions: &'a mut Vec<Reaction>,
}

pub fn run(sim: &mut Sim) {
    if sim.hits.is_empty() {
        return;
    }
    if sim.cutscene().is_some() || sim.progress().leaving.is_some() {
        sim.hits.retain(|hit| slot_of(&sim.state.players, hit.victim).is_none());
    }
    let mut resolver = DamageResolver {
        players: &sim.state.players,
        difficulty: sim.state.setup.difficulty_in(&sim.content),
        tick: sim.state.tick,
        is_practice: sim.level().practice,
        random: sim.state.random(FighterId::NOBODY, "criticals"),
        content: &sim.content,
        report: &mut sim.report,
        reactions: &mut sim.reactions,
    };
    for_each_hit(&mut sim.state.world, &mut sim.hits, &mut resolver);
    sim.hits.clear();
}

fn find_fighter<'a>(
    fighters: &'a mut FightersMut,
    content: &'a Content,
    id: FighterId,
) -> Option<FighterMut<'a>> {
    FighterMut::of(fighters.get_mut(id.entity)?, content)
}

impl HitVisitor for DamageResolver<'_> {
    fn visit(&mut self, fighters: &mut FightersMut, hit: &mut Hit) {
        let victim = find_fighter(fighters, self.content, hit.victim);
        let Some(mut victim) = victim.filter(|victim| victim.vitals.is_alive()) else { return };
        if victim.character.pain.unyielding {
            hit.remove_forced_reactions();
        }
        let health = victim.vitals.health;
        let outcome = self.apply(&mut victim, hit);
        let lost = health - victim.vitals.health.max(0);
        let hit_stop =
            hit.damage.hit_stop + if outcome == HitOutcome::Parry { PARRY_HIT_STOP } else { 0 };
        victim.clock.hit_stop = victim.clock.hit_stop.max(hit_stop);
        let Some(attacker) =
            hit.instigator.fighter.and_then(|id| find_fighter(fighters, self.content, id))
        else {
            return;
        };
        let drained = (lost as f32 * hit.damage.drain).round() as i32;
        if drained > 0 && attacker.vitals.is_alive() {
            let gained = attacker.vitals.heal(drained);
            let healed = Event { fighter: attacker.id, kind: EventKind::Healed(gained) };
            self.report.events.extend((gained > 0).then_some(healed));
        }
        // The rest concerns the move that dealt the hit, if the attacker is still in it.
        let serial = hit.instigator.stamp.filter(|_| !hit.is_over_time).map(|stamp| stamp.serial);
        let active = attacker.move_state.active.as_mut();
        let Some(active) = active.filter(|active| Some(active.serial) == serial) else { return };
        active.outcome = if outcome == HitOutcome::Parry { HitOutcome::Block } else { outcome };
        if hit.damage.melee {
            attacker.clock.hit_stop = attacker.clock.hit_stop.max(hit_stop);
            if outcome == HitOutcome::Parry {
                self.react(attacker.id, ReactionCause::To(ReactionKind::Parried), hit);
            }
        }
    }

    fn report(&self) -> &Report {
        self.report
    }
}

impl DamageResolver<'_> {
    fn apply(&mut self, victim: &mut FighterMut, hit: &Hit) -> HitOutcome {
        let character = victim.character;
        let volume = hit.geometry.volume.and_then(|volume| character.volumes.get(volume));
        let zone = volume.and_then(|volume| character.zones.get(volume.zone?));
        let outcome = guard::hit_outcome(victim, hit);
        let is_critical =
            hit.damage.crit_chance > 0.0 && self.random.f32() < hit.damage.crit_chance;
        let unguarded = DamageBreakdown {
            critical: if is_critical { hit.damage.crit_mult } else { 1.0 },
            zone: zone.map_or(1.0, |zone| zone.scale),
            difficulty: self.difficulty_scale(hit),
            ..hit.breakdown(character)
        };
        let health = victim.vitals.health;
        let (guard, knockback_scale) = match outcome {
            HitOutcome::Parry => (0.0, 0.0),
            HitOutcome::Block => (character.guard.chip.0, 0.6),
            _ => (1.0, 1.0),
        };
        let breakdown = DamageBreakdown { guard, ..unguarded };
        self.report.breakdowns.push(breakdown);
        let hit_event = HitEvent {
            attacker: hit.instigator.fighter,
            by: hit.instigator.action(),
            amount: breakdown.total(),
            breakdown: self.report.breakdowns.len() as u32 - 1,
            zone: zone.map(|zone| zone.name),
            joint: volume.map(|volume| volume.name),
            point: hit.geometry.point,
            direction: hit.geometry.direction,
            feedback: hit.damage.feedback,
            is_critical,
            is_over_time: hit.is_over_time,
            has_attack_source: hit.instigator.attack.is_some(),
        };
        if hit_event.amount > 0 {
            let min_health = i32::from(self.is_practice);
            victim.vitals.health =
                victim.vitals.health.saturating_sub(hit_event.amount).max(min_health);
            victim.vitals.damaged_at = self.tick;
        }
        knockback::knock_back(victim, hit, knockback_scale);
        if outcome == HitOutcome::Hit {
            victim.status_effects.add_from_hit(hit, &character.resist);
        }
        victim.pain.attacker =
            hit.instigator.fighter.map(|attacker| (attacker, self.tick)).or(victim.pain.attacker);
        if let Some(active) =
            victim.move_state.active.as_mut().filter(|_| outcome != HitOutcome::Hit)
        {
            active.outcome = outcome;
        }

        let lost = hit_event.amount;
        let kind = match outcome {
            HitOutcome::Parry => EventKind::Parry(hit_event),
            HitOutcome::Block => {
                victim.vitals.spend(unguarded.total() as f32 * character.guard.cost.0);
                let holds = victim.vitals.stamina > 0.0;
                let reaction = if holds { ReactionKind::Blocked } else { ReactionKind::GuardBreak };
                self.react(victim.id, ReactionCause::To(reaction), hit);
                if holds { EventKind::Block(hit_event) } else { EventKind::GuardBreak(hit_event) }
            }
            _ => EventKind::Hit(hit_event),
        };
        self.report.events.push(Event { fighter: victim.id, kind });
        if let Some((caster, attack_source)) = hit.instigator.fighter.zip(hit.instigator.attack) {
            let hit_report = message::HitReport {
                caster: caster.serial,
                target: victim.id.serial,
                attack: attack_source.attack,
                recipe: attack_source.definition,
                shot: attack_source.shot,
                tick: self.tick,
                damage: if self.is_practice { lost } else { lost.min(health) },
                point: hit.geometry.point,
                critical: is_critical,
                guarded: outcome != HitOutcome::Hit,
                fatal: !victim.vitals.is_alive(),
            };
            hit_report.route(caster, victim.id, &mut self.report.events);
        }
        if !victim.vitals.is_alive() {
            self.react(victim.id, ReactionCause::To(ReactionKind::Death), hit);
        } else if outcome == HitOutcome::Hit && !hit.is_over_time {
            self.apply_pain(victim, hit, lost, volume.and_then(|volume| volume.zone));
        }
        outcome
    }

    fn difficulty_scale(&self, hit: &Hit) -> f32 {
        let is_player = |id| slot_of(self.players, id).is_some();
        match (hit.instigator.fighter.is_some_and(is_player), is_player(hit.victim)) {
            _ if hit.is_exact => 1.0,
            (false, true) => self.difficulty.damage_taken.0,
            (true, false) => self.difficulty.damage_dealt.0,
            // Difficulty does not apply between two players, or between two other fighters.
            _ => 1.0,
        }
    }
}
