//! The one kind of hit, and the only system that takes health away.

use glam::Vec3;

use super::action::Cause;
use super::event::Impact;
use super::fighter::Actor;
use super::pain::{Blow, Response};
use super::reactions::{Reaction, Reason};
use super::{Event, Sim, What, Who};
use crate::anim::{heading, turn_between, yaw_of};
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
            volume: None,
            origin: Vec3::ZERO,
            point: Vec3::ZERO,
            normal: Vec3::ZERO,
            direction: Vec3::ZERO,
        }
    }

    fn pain_mode(&self) -> PainMode {
        match self.damage.pain {
            PainMode::Allow => self.attacker_pain,
            own => own,
        }
    }
}

/// Multiplier, truncate, zone, guard, round up. The margins keep 10 × 0.7 from being 6, or 8.
pub fn amount(damage: f32, mult: f32, zone_scale: f32, guard_share: f32) -> i32 {
    let multiplied = (f64::from(damage) * f64::from(mult) * (1.0 + 1e-6)).trunc();
    (multiplied * f64::from(zone_scale) * f64::from(guard_share) * (1.0 - 1e-6)).ceil() as i32
}

struct Ledger<'a> {
    tick: u32,
    is_practice: bool,
    events: &'a mut Vec<Event>,
    reactions: &'a mut Vec<Reaction>,
}

pub fn run(sim: &mut Sim) {
    let mut ledger = Ledger {
        tick: sim.state.tick,
        is_practice: sim.level().practice,
        events: &mut sim.report.events,
        reactions: &mut sim.reactions,
    };
    for hit in sim.hits.drain(..) {
        let victim = sim.state.actor(&sim.content, hit.victim);
        let Some(mut victim) = victim.filter(|victim| victim.vitals.is_alive()) else { continue };
        let outcome = ledger.land(&mut victim, &hit);
        let hit_stop = hit.damage.hit_stop + if outcome == Outcome::Parry { PARRY_STOP } else { 0 };
        victim.clock.hit_stop = victim.clock.hit_stop.max(hit_stop);
        let Some(attacker) = hit.attacker.and_then(|who| sim.state.actor(&sim.content, who)) else {
            continue;
        };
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
        let amount =
            |share| amount(hit.damage.amount, hit.mult, zone.map_or(1.0, |zone| zone.scale), share);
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
        };
        if impact.amount > 0 {
            let least = i32::from(self.is_practice);
            victim.vitals.health = victim.vitals.health.saturating_sub(impact.amount).max(least);
            victim.vitals.wounded_at = self.tick;
        }
        if hit.damage.push != 0.0 {
            victim.body.shove =
                -hit.normal.with_y(0.0).normalize_or_zero() * hit.damage.push * push;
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
        if !victim.vitals.is_alive() {
            self.react(victim.who, Reason::To(Situation::Death), hit);
        } else if outcome == Outcome::Hit {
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
    let (me, from) = (victim.seen(), hit.origin - victim.body.now.position);
    let off = turn_between(me.body.now.yaw, yaw_of(from.normalize_or(heading(me.body.now.yaw))));
    let is_covered =
        off.abs() <= me.character.guard.arc.0.to_radians() / 2.0 && !hit.damage.unblockable;
    match me.playing().filter(|_| is_covered) {
        Some(playing) if hit.damage.melee && playing.is_in(|entry| entry.parry) => Outcome::Parry,
        Some(playing) if playing.is_in(|entry| entry.guard || entry.parry) => Outcome::Block,
        _ => Outcome::Hit,
    }
}
