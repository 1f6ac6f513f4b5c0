//! The only system that takes health away.

mod breaking;
mod guard;
mod knockback;
mod response;

pub use knockback::knock_back;

use crate::content::character::ReactionKind;
use crate::content::damage::PainMode;
use crate::content::moves::HitOutcome;
use crate::content::{Content, Id};
use crate::sim::combat::grabs::PendingGrab;
use crate::sim::combat::hit::Hit;
use crate::sim::combat::impacts::{self, FlungBodies};
use crate::sim::combat::reactions::{Reaction, ReactionCause};
use crate::sim::event::HitEvent;
use crate::sim::multiplayer::balance::DamageScales;
use crate::sim::rules::before_hit::{self, HitFilter};
use crate::sim::rules::holdings::statuses;
use crate::sim::skills::message;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::iteration::{HitVisitor, for_each_hit};
use crate::sim::world::players::slot_of;
use crate::sim::world::query_cache::FightersMut;
use crate::sim::{DamageBreakdown, Event, EventKind, FighterId, FighterRef, Report, Sim};

/// Ticks of hit-stop that a parry adds to the hit's own, so that the player feels it.
const PARRY_HIT_STOP: u32 = 5;

struct DamageResolver<'a> {
    tick: u32,
    is_practice: bool,
    /// Whether any rule could ask where a hit came from.
    has_rules: bool,
    scales: DamageScales<'a>,
    /// The rules' clock.
    now: u32,
    random: &'a mut fastrand::Rng,
    content: &'a Content,
    report: &'a mut Report,
    reactions: &'a mut Vec<Reaction>,
    grabs: &'a mut Vec<PendingGrab>,
    flung: &'a mut FlungBodies,
}

pub fn run(sim: &mut Sim) {
    if sim.hits.is_empty() {
        return;
    }
    let are_all_safe = sim.is_held() || sim.progress().leaving.is_some();
    if are_all_safe || sim.awaits_choice() {
        // What a rule deals is meant, as when a player pays for a boon with health.
        let is_meant =
            |hit: &Hit| hit.is_from_rule || hit.is_exact && hit.damage.pain == PainMode::None;
        let players = &sim.state.players;
        let is_safe = |slot: usize| are_all_safe || players[slot].is_sheltered();
        sim.hits.retain(|hit| !slot_of(players, hit.victim).is_some_and(is_safe) || is_meant(hit));
    }
    let mut random = sim.state.random_of(u32::MAX - sim.report.rules.depth(), "criticals");
    let mut hits = std::mem::take(&mut sim.hits);
    let (filter, content) = (HitFilter::new(sim), sim.content.clone());
    let mut rest = &mut hits[..];
    // A hit's rules must see what the hits before it have done.
    while !filter.takes_none()
        && let Some(index) = rest.iter().position(|hit| filter.takes(hit, &content))
    {
        let (earlier, later) = rest.split_at_mut(index + 1);
        settle(sim, &mut earlier[..index], &mut random);
        let mut prepared = before_hit::prepare(sim, &content, earlier[index].clone(), &mut random);
        settle(sim, prepared.as_mut_slice(), &mut random);
        rest = later;
    }
    settle(sim, rest, &mut random);
    hits.clear();
    hits.append(&mut sim.hits);
    sim.hits = hits;
}

fn settle(sim: &mut Sim, hits: &mut [Hit], random: &mut fastrand::Rng) {
    if hits.is_empty() {
        return;
    }
    let is_practice = sim.level().practice;
    let mut resolver = DamageResolver {
        scales: DamageScales::new(&sim.content, &sim.state.setup, &sim.state.players),
        tick: sim.state.tick,
        now: sim.state.rules.now,
        is_practice,
        has_rules: !sim.content.rulebook.needs.triggers.is_empty(),
        random,
        content: &sim.content,
        report: &mut sim.report,
        reactions: &mut sim.reactions,
        grabs: &mut sim.grabs,
        flung: &mut sim.state.flung,
    };
    for_each_hit(&mut sim.state.world, hits, &mut resolver);
}

/// Takes health at once and with no hit, as a cost does. If that would kill, it takes none and
/// returns false, since a death needs a hit.
pub fn deduct(victim: &mut FighterMut, amount: u32, tick: u32) -> bool {
    let left = victim.vitals.health.saturating_sub_unsigned(amount);
    if left > 0 {
        (victim.vitals.health, victim.vitals.damaged_at) = (left, tick);
    }
    left > 0
}

/// How a hit would go if it landed now.
pub fn forecast(sim: &Sim, victim: &FighterRef, hit: &Hit) -> (HitOutcome, DamageBreakdown) {
    let difficulty =
        DamageScales::new(&sim.content, sim.setup(), sim.players()).of(hit, victim.character);
    reckon(victim, hit, hit.is_critical(), difficulty)
}

#[inline]
fn reckon(
    victim: &FighterRef,
    hit: &Hit,
    is_critical: bool,
    difficulty: f32,
) -> (HitOutcome, DamageBreakdown) {
    let (character, outcome) = (victim.character, guard::hit_outcome(victim, hit));
    let breakdown = DamageBreakdown {
        critical: if is_critical { hit.damage.crit_mult } else { 1.0 },
        zone: hit.zone(character).map_or(1.0, |zone| zone.scale),
        difficulty,
        guard: match outcome {
            HitOutcome::Parry => 0.0,
            HitOutcome::Block => character.guard.chip.0,
            _ => 1.0,
        },
        ..hit.breakdown(character, victim.vitals.full_health)
    };
    (outcome, breakdown)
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
        if victim.identity.traits.is_invulnerable && !hit.is_exact {
            return;
        }
        if victim.character.pain.unyielding && !hit.is_from_rule {
            hit.remove_forced_reactions();
        }
        let health = victim.vitals.health;
        hit.roll_for_critical(self.random);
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
            let gained = attacker.vitals.heal(attacker.as_ref().healing(drained));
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
        let is_critical = hit.is_critical();
        let difficulty = self.scales.of(hit, character);
        let (outcome, breakdown) = reckon(&victim.as_ref(), hit, is_critical, difficulty);
        let health = victim.vitals.health;
        let knockback_scale = match outcome {
            HitOutcome::Parry => 0.0,
            HitOutcome::Block => 0.6,
            _ => 1.0,
        };
        self.report.breakdowns.push(breakdown);
        let amount = breakdown.total();
        let hit_event = HitEvent {
            attacker: hit.instigator.fighter,
            by: hit.instigator.action(),
            amount,
            lost: amount.min(health),
            breakdown: self.report.breakdowns.len() as u32 - 1,
            zone: zone.map(|zone| zone.name),
            joint: volume.map(|volume| volume.name),
            point: hit.geometry.point,
            direction: hit.geometry.direction,
            feedback: hit.damage.feedback,
            is_critical,
            is_over_time: hit.is_over_time,
            has_attack_source: hit.instigator.attack.is_some(),
            kind: hit.damage.kind,
            projectile: hit.projectile,
            interrupted: victim.move_state.active.as_ref().map_or(Id::NONE, |active| active.action),
            is_melee: hit.damage.melee,
            is_direct: hit.is_direct(),
            is_from_behind: self.has_rules && hit.is_from_behind(victim.body),
            is_lethal: amount >= health && !self.is_practice,
        };
        if hit_event.amount > 0 {
            let min_health = i32::from(self.is_practice);
            victim.vitals.health =
                victim.vitals.health.saturating_sub(hit_event.amount).max(min_health);
            victim.vitals.damaged_at = self.tick;
        }
        // What a holder does to its victim must not break its own hold.
        let is_in_grasp =
            victim.as_ref().holder().is_some_and(|it| Some(it) == hit.instigator.fighter);
        if !is_in_grasp {
            knock_back(victim, hit, knockback_scale);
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
                let cost = DamageBreakdown { guard: 1.0, ..breakdown }.total() as f32
                    * character.guard.cost.0;
                let cost = victim.as_ref().stamina_cost(cost);
                victim.counters.spend_stamina(cost, victim.id, &mut self.report.events);
                let holds = victim.counters.stamina().value > 0.0;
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
        if outcome == HitOutcome::Hit {
            impacts::watch(self.flung, hit);
            if let Some(zone) = zone {
                self.wear_down(victim, hit, zone, lost);
            }
        }
        if !victim.vitals.is_alive() {
            // Its statuses end with it.
            victim.identity.traits.next_due = 0;
            self.react(victim.id, ReactionCause::To(ReactionKind::Death), hit);
            return outcome;
        }
        if outcome == HitOutcome::Hit {
            statuses::add_from_hit(victim, hit, self.content, self.now, &mut self.report.events);
            let grab = hit.instigator.fighter.zip(hit.damage.grab);
            self.grabs.extend(grab.map(|(holder, action)| PendingGrab {
                holder,
                victim: victim.id,
                action,
            }));
        }
        if outcome == HitOutcome::Hit && hit.damage.pain != PainMode::None && !is_in_grasp {
            self.apply_pain(victim, hit, lost, volume.and_then(|volume| volume.zone));
        }
        outcome
    }
}
