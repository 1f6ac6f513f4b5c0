//! The one kind of hit, and the only system that takes health away.

use glam::Vec3;

use super::action::Cause;
use super::credit::Credit;
use super::event::Impact;
use super::fighter::Actor;
use super::pain::{Blow, Response};
use super::reactions::{Reaction, Reason};
use super::skills::message;
use super::{Event, Seen, Sim, What, Who};
use crate::anim::{heading, turn_between, yaw_of};
use crate::content::Character;
use crate::content::character::Situation;
use crate::content::damage::{Damage, PainMode};
use crate::content::moves::Outcome;

/// Ticks of hit-stop that a parry adds to the blow's own, so that it is felt.
const PARRY_STOP: u32 = 5;

#[derive(Clone, Debug)]
pub struct Hit {
    pub attacker: Option<Who>,
    pub victim: Who,
    pub damage: Damage,
    pub mult: f32,
    /// Counts only where the damage's own mode is `allow`.
    pub attacker_pain: PainMode,
    pub is_combo: bool,
    pub credit: Option<Credit>,
    /// The share of its damage, and of its debuffs, that reaches the victim.
    pub falloff: [f32; 2],
    /// It is not melee, but a parry turns it aside all the same.
    pub is_parryable: bool,
    /// It is a part of damage over time: already resisted, and no cause of pain.
    pub is_lingering: bool,
    /// In the victim's volumes.
    pub volume: Option<usize>,
    /// Where the attacker stood.
    pub origin: Vec3,
    pub point: Vec3,
    /// Out of the victim, towards the hilt.
    pub normal: Vec3,
    /// The way that the blade was going.
    pub direction: Vec3,
}

impl Hit {
    /// From nobody and nowhere.
    pub fn on(victim: Who, damage: Damage) -> Self {
        Self {
            attacker: None,
            victim,
            damage,
            mult: 1.0,
            attacker_pain: PainMode::Allow,
            is_combo: false,
            credit: None,
            falloff: [1.0; 2],
            is_parryable: false,
            is_lingering: false,
            volume: None,
            origin: Vec3::ZERO,
            point: Vec3::ZERO,
            normal: Vec3::ZERO,
            direction: Vec3::ZERO,
        }
    }

    /// Its damage after the multiplier, truncation and resistance.
    fn resisted(&self, victim: &Character) -> f64 {
        let (Damage { amount, element, share, .. }, resist) = (self.damage, &victim.resist);
        let flat = if self.is_lingering { 1.0 } else { 1.0 - resist.to(element) };
        let by_health = victim.health as f32 * share * (1.0 - resist.percent.0);
        multiplied(amount, self.mult) * f64::from(flat) + f64::from(by_health)
    }

    fn blunt(&mut self) {
        let pain =
            if self.pain_mode() == PainMode::Deny { PainMode::Deny } else { PainMode::Allow };
        self.damage = Damage { knockdown: false, launch: 0.0, pain, ..self.damage };
        self.attacker_pain = pain;
    }

    fn pain_mode(&self) -> PainMode {
        match self.damage.pain {
            PainMode::Allow => self.attacker_pain,
            own => own,
        }
    }
}

/// The margins here and in [`round_up`] keep 10 × 0.7 from being 6, or 8.
pub fn multiplied(damage: f32, mult: f32) -> f64 {
    (f64::from(damage) * f64::from(mult) * (1.0 + 1e-6)).trunc()
}

/// `scale` is of falloff, a critical and the zone.
pub fn round_up(damage: f64, scale: f32, guard_share: f32) -> i32 {
    (damage * f64::from(scale) * f64::from(guard_share) * (1.0 - 1e-6)).ceil() as i32
}

/// Blows of a combo each set the pace of the slide. Anything else adds to it.
fn knock_back(victim: &mut Actor, hit: &Hit, share: f32) {
    let (Damage { push, lift, melee, .. }, share) =
        (hit.damage, share * hit.falloff[1] * (1.0 - victim.character.resist.push.0));
    if push != 0.0 {
        let kept = if melee { Vec3::ZERO } else { victim.body.shove };
        victim.body.shove = kept - hit.normal.with_y(0.0).normalize_or_zero() * push * share;
    }
    if lift * share > 0.0 && !victim.character.body.fixed {
        victim.body.leap(victim.body.velocity.y + lift * share);
    }
}

struct Ledger<'a> {
    tick: u32,
    is_practice: bool,
    random: fastrand::Rng,
    events: &'a mut Vec<Event>,
    reactions: &'a mut Vec<Reaction>,
}

pub fn run(sim: &mut Sim) {
    let mut ledger = Ledger {
        tick: sim.state.tick,
        is_practice: sim.level().practice,
        random: sim.state.random(Who::NOBODY, "criticals"),
        events: &mut sim.report.events,
        reactions: &mut sim.reactions,
    };
    for mut hit in sim.hits.drain(..) {
        let victim = sim.state.actor(&sim.content, hit.victim);
        let Some(mut victim) = victim.filter(|victim| victim.vitals.is_alive()) else { continue };
        if victim.character.pain.unyielding {
            hit.blunt();
        }
        let health = victim.vitals.health;
        let outcome = ledger.land(&mut victim, &hit);
        let lost = health - victim.vitals.health.max(0);
        let hit_stop = hit.damage.hit_stop + if outcome == Outcome::Parry { PARRY_STOP } else { 0 };
        victim.clock.hit_stop = victim.clock.hit_stop.max(hit_stop);
        let Some(attacker) = hit.attacker.and_then(|who| sim.state.actor(&sim.content, who)) else {
            continue;
        };
        let drained = (lost as f32 * hit.damage.drain).round() as i32;
        if drained > 0 && attacker.vitals.is_alive() {
            attacker.vitals.heal(drained);
            ledger.events.push(Event { who: attacker.who, what: What::Healed(drained) });
        }
        if hit.credit.is_some() || hit.is_lingering || hit.is_parryable {
            continue;
        }
        if hit.damage.melee {
            attacker.clock.hit_stop = attacker.clock.hit_stop.max(hit_stop);
        }
        if let Some(active) = &mut attacker.action.active {
            active.outcome = if outcome == Outcome::Parry { Outcome::Block } else { outcome };
        }
        if outcome == Outcome::Parry {
            ledger.react(attacker.who, Reason::To(Situation::Parried), &hit);
        }
    }
}

impl Ledger<'_> {
    fn land(&mut self, victim: &mut Actor, hit: &Hit) -> Outcome {
        let character = victim.character;
        let volume = hit.volume.and_then(|volume| character.volumes.get(volume));
        let zone = volume.and_then(|volume| character.zones.get(volume.zone?));
        let outcome = defence(victim, hit);
        let is_critical =
            hit.damage.crit_chance > 0.0 && self.random.f32() < hit.damage.crit_chance;
        let critical = if is_critical { hit.damage.crit_mult } else { 1.0 };
        let scale = hit.falloff[0] * critical * zone.map_or(1.0, |zone| zone.scale);
        let (resisted, health) = (hit.resisted(character), victim.vitals.health);
        let amount = |share| round_up(resisted, scale, share);
        let (share, push) = match outcome {
            Outcome::Parry => (0.0, 0.0),
            Outcome::Block => (character.guard.chip.0, 0.6),
            _ => (1.0, 1.0),
        };
        let impact = Impact {
            attacker: hit.attacker,
            amount: amount(share),
            zone: zone.map(|zone| zone.name),
            joint: volume.map(|volume| volume.name),
            point: hit.point,
            direction: hit.direction,
            show: hit.damage.show,
            is_critical,
            is_lingering: hit.is_lingering,
            is_routed: hit.credit.is_some(),
        };
        if impact.amount > 0 {
            let least = i32::from(self.is_practice);
            victim.vitals.health = victim.vitals.health.saturating_sub(impact.amount).max(least);
            victim.vitals.wounded_at = self.tick;
        }
        knock_back(victim, hit, push);
        if outcome == Outcome::Hit {
            victim.afflictions.suffer(hit, &character.resist);
        }
        victim.pain.attacker =
            hit.attacker.map(|attacker| (attacker, self.tick)).or(victim.pain.attacker);
        if let Some(active) = victim.action.active.as_mut().filter(|_| outcome != Outcome::Hit) {
            active.outcome = outcome;
        }

        let lost = impact.amount;
        let what = match outcome {
            Outcome::Parry => What::Parry(impact),
            Outcome::Block => {
                victim.vitals.spend(amount(1.0) as f32 * character.guard.cost.0);
                let holds = victim.vitals.stamina > 0.0;
                let situation = if holds { Situation::Blocked } else { Situation::GuardBreak };
                self.react(victim.who, Reason::To(situation), hit);
                if holds { What::Block(impact) } else { What::GuardBreak(impact) }
            }
            _ => What::Hit(impact),
        };
        self.events.push(Event { who: victim.who, what });
        if let Some((caster, credit)) = hit.attacker.zip(hit.credit) {
            let result = message::Outcome {
                caster: caster.serial,
                target: victim.who.serial,
                credit,
                tick: self.tick,
                damage: if self.is_practice { lost } else { lost.min(health) },
                point: hit.point,
                critical: is_critical,
                guarded: outcome != Outcome::Hit,
                fatal: !victim.vitals.is_alive(),
            };
            result.route(caster, victim.who, self.events);
        }
        if !victim.vitals.is_alive() {
            self.react(victim.who, Reason::To(Situation::Death), hit);
        } else if outcome == Outcome::Hit && !hit.is_lingering {
            self.hurt(victim, hit, lost, volume.and_then(|volume| volume.zone));
        }
        outcome
    }

    fn hurt(&mut self, victim: &mut Actor, hit: &Hit, amount: i32, zone: Option<usize>) {
        let (mode, fells) = (hit.pain_mode(), hit.damage.knockdown || hit.damage.launch > 0.0);
        let is_armoured =
            victim.seen().playing().is_some_and(|own| own.is_in(|entry| entry.armour));
        let blow = Blow {
            amount,
            zone: zone.and_then(|zone| victim.character.zones.get(zone)),
            is_melee: hit.damage.melee,
            mode: if fells { PainMode::Force } else { mode },
            fells,
            is_numb: victim.action.cause() == Some(Cause::Fall)
                || is_armoured && mode != PainMode::Force,
        };
        let Response { cries, flinch } =
            victim.pain.suffer(&victim.character.pain, &blow, self.tick);
        if cries {
            self.events.push(Event { who: victim.who, what: What::Cry });
        }
        if victim.action.cause() == Some(Cause::Launch) && amount > 0 {
            self.react(victim.who, Reason::To(Situation::Juggled), hit);
        } else if let Some(is_high) = flinch {
            self.react(victim.who, Reason::Pain { is_high, zone }, hit);
        }
    }

    /// One reaction starts for a fighter each tick: the gravest, and of those the first.
    fn react(&mut self, who: Who, reason: Reason, hit: &Hit) {
        let reaction = Reaction { who, reason, hit: hit.clone() };
        match self.reactions.iter_mut().find(|earlier| earlier.who == who) {
            Some(earlier) if earlier.reason.gravity() < reason.gravity() => *earlier = reaction,
            Some(_) => {}
            None => self.reactions.push(reaction),
        }
    }
}

fn defence(victim: &Actor, hit: &Hit) -> Outcome {
    let me = victim.seen();
    let is_parryable = hit.damage.melee || hit.is_parryable;
    match me.playing().filter(|_| me.covers(hit)) {
        Some(playing) if is_parryable && playing.is_in(|entry| entry.parry) => Outcome::Parry,
        Some(playing) if playing.is_in(|entry| entry.guard || entry.parry) => Outcome::Block,
        _ => Outcome::Hit,
    }
}

impl Seen<'_> {
    /// Whether a guard or a parry would meet this blow.
    pub(super) fn covers(&self, hit: &Hit) -> bool {
        let (yaw, from) = (self.body.now.yaw, hit.origin - self.body.now.position);
        let off = turn_between(yaw, yaw_of(from.with_y(0.0).normalize_or(heading(yaw))));
        off.abs() <= self.character.guard.arc.0.to_radians() / 2.0 && !hit.damage.unblockable
    }
}
