//! Turns the tick's events into what rules can be `on`.

use smallvec::SmallVec;

use super::context::{Author, HitInfo, RuleContext};
use crate::content::Id;
use crate::content::moves::HitOutcome;
use crate::content::rulebook::{Trigger, Triggers};
use crate::math::time::ticks;
use crate::sim::{Event, EventKind, FighterId, HitEvent, Message, Sim};

/// Seconds for which the last attacker is credited with a death that nobody dealt, such as a fall.
const CREDIT_TIME: f32 = 5.0;

pub type Contexts = SmallVec<[RuleContext; 2]>;

/// One for each of the `wanted` triggers that an event stands for.
pub fn contexts(sim: &Sim, event: &Event, wanted: Triggers) -> Contexts {
    let mut all = Contexts::new();
    let (hit, outcome, triggers): (_, _, &[Trigger]) = match &event.kind {
        EventKind::Hit(hit) => {
            (hit, HitOutcome::Hit, &[Trigger::HitDealt, Trigger::Hit, Trigger::HitTaken])
        }
        EventKind::Block(hit) => {
            (hit, HitOutcome::Block, &[Trigger::AttackBlocked, Trigger::Block])
        }
        EventKind::GuardBreak(hit) => {
            (hit, HitOutcome::Block, &[Trigger::AttackBlocked, Trigger::GuardBreak])
        }
        EventKind::Parry(hit) => {
            (hit, HitOutcome::Parry, &[Trigger::AttackParried, Trigger::Parry])
        }
        &EventKind::Grab { attacker, by } => {
            let sides = [
                (Trigger::GrabDealt, attacker, event.fighter),
                (Trigger::Grab, event.fighter, attacker),
            ];
            let heard = sides.into_iter().filter(|(trigger, ..)| wanted.has(*trigger));
            all.extend(heard.map(|(trigger, subject, other)| RuleContext {
                trigger: Some(trigger),
                name: by.cast(),
                ..RuleContext::new(subject, other, Author::Level)
            }));
            return all;
        }
        _ => {
            // Every hit has these triggers, and not only one that has a message. The level's start
            // is heard by way of `RuleState::opening`, as the first level has no event.
            let is_elsewhere = |trigger: &Trigger| {
                matches!(
                    trigger,
                    Trigger::HitDealt
                        | Trigger::HitTaken
                        | Trigger::LevelStarted
                        | Trigger::LevelResumed
                )
            };
            let trigger = Trigger::from_key(event.key()).filter(|trigger| !is_elsewhere(trigger));
            all.extend(
                trigger
                    .filter(|&trigger| wanted.has(trigger))
                    .map(|trigger| plain(sim, event, trigger)),
            );
            return all;
        }
    };
    let kill = hit.is_lethal.then_some(Trigger::Kill);
    for trigger in triggers.iter().copied().chain(kill).filter(|&trigger| wanted.has(trigger)) {
        all.extend(of_hit(sim, event.fighter, hit, outcome, trigger));
    }
    all
}

fn of_hit(
    sim: &Sim,
    victim: FighterId,
    hit: &HitEvent,
    outcome: HitOutcome,
    trigger: Trigger,
) -> Option<RuleContext> {
    let facts = HitInfo {
        amount: hit.amount,
        lost: hit.lost,
        kind: hit.kind,
        by: hit.by.unwrap_or(Id::NONE),
        projectile: hit.projectile,
        zone: hit.zone.unwrap_or(Id::NONE),
        interrupted: hit.interrupted,
        outcome,
        is_melee: hit.is_melee,
        is_direct: hit.is_direct,
        is_critical: hit.is_critical,
        is_from_behind: hit.is_from_behind,
        is_lethal: hit.is_lethal,
    };
    if trigger != Trigger::Kill {
        return RuleContext::of_hit(trigger, hit.attacker, victim, facts, hit.point);
    }
    let killer = hit.attacker.or_else(|| last_attacker(sim, victim));
    let context = RuleContext::of_hit(trigger, killer, victim, facts, hit.point)?;
    Some(RuleContext { name: character_of(sim, victim), ..context })
}

impl RuleContext {
    /// `None` if the attacker's rules do not hear of the hit. They hear only of direct hits and of
    /// kills, or a burn that a hit adds would add itself again with each part.
    pub(super) fn of_hit(
        trigger: Trigger,
        attacker: Option<FighterId>,
        victim: FighterId,
        facts: HitInfo,
        point: glam::Vec3,
    ) -> Option<Self> {
        let has_dealer = attacker.is_some() || facts.projectile != Id::NONE;
        let attacker = attacker.unwrap_or(FighterId::NOBODY);
        let (subject, other) = match trigger.is_attack() {
            true if has_dealer && (facts.is_direct || trigger == Trigger::Kill) => {
                (attacker, victim)
            }
            true => return None,
            false => (victim, attacker),
        };
        Some(Self {
            trigger: Some(trigger),
            name: facts.by.cast(),
            amount: facts.amount as f32,
            point: Some(point),
            hit: Some(facts),
            ..Self::new(subject, other, Author::Level)
        })
    }
}

fn last_attacker(sim: &Sim, victim: FighterId) -> Option<FighterId> {
    let (attacker, tick) = sim.with_fighters(|fighters| fighters.get(victim)?.pain.attacker)?;
    (sim.tick().saturating_sub(tick) <= ticks(CREDIT_TIME)).then_some(attacker)
}

fn character_of(sim: &Sim, id: FighterId) -> Id<()> {
    sim.with_fighters(|fighters| {
        fighters.get(id).map_or(Id::NONE, |found| found.identity.character.cast())
    })
}

fn plain(sim: &Sim, event: &Event, trigger: Trigger) -> RuleContext {
    let mut context = RuleContext::new(event.fighter, FighterId::NOBODY, Author::Level);
    context.trigger = Some(trigger);
    let (level, mut other) = (sim.level(), None);
    let (name, amount): (Id<()>, f32) = match &event.kind {
        EventKind::MoveStarted(action)
        | EventKind::Combo(action)
        | EventKind::MoveEnded { action, .. }
        | EventKind::Cue { action, .. } => (action.cast(), 0.0),
        EventKind::Shot { action, to, .. } => {
            context.point = Some(*to);
            (action.cast(), 0.0)
        }
        EventKind::Evaded { attacker, by } => {
            other = *attacker;
            (by.map_or(Id::NONE, Id::cast), 0.0)
        }
        EventKind::Cry
        | EventKind::Pain
        | EventKind::HighPain
        | EventKind::Death
        | EventKind::Fell => {
            other = Some(last_attacker(sim, event.fighter).unwrap_or(FighterId::NOBODY));
            (Id::NONE, 0.0)
        }
        EventKind::ZoneBroken(zone) => {
            other = last_attacker(sim, event.fighter);
            (zone.cast(), 0.0)
        }
        EventKind::WallStruck { speed, .. } => {
            other = last_attacker(sim, event.fighter);
            (Id::NONE, *speed)
        }
        EventKind::Land(speed) => (Id::NONE, *speed),
        EventKind::Healed(amount) => (Id::NONE, *amount as f32),
        EventKind::Scenery { point, .. } | EventKind::Reflected { point, .. } => {
            context.point = Some(*point);
            (Id::NONE, 0.0)
        }
        EventKind::ProjectileHit(info, victims) => {
            other = Some(
                victims
                    .first()
                    .and_then(|&serial| sim.state.find(serial))
                    .unwrap_or(FighterId::NOBODY),
            );
            context = context.at(info.point);
            (info.kind.cast(), victims.len() as f32)
        }
        EventKind::ProjectileDeath(info, _) => {
            context = context.at(info.point);
            (info.kind.cast(), 0.0)
        }
        EventKind::ProjectileCue(cue) => {
            context = context.at(cue.info.point);
            (cue.info.kind.cast(), 0.0)
        }
        EventKind::Refused { skill, .. } => (skill.cast(), 0.0),
        EventKind::Message(addressed) => match &addressed.message {
            Message::CastRequest(request) => (request.skill.cast(), 0.0),
            Message::CastRejected { skill, .. } | Message::CastStarted { skill, .. } => {
                (skill.cast(), 0.0)
            }
            Message::AttackReleased(release) => (release.recipe.action().cast(), 0.0),
            Message::HitSeen(report) => (report.recipe.action().cast(), report.damage as f32),
            _ => (Id::NONE, 0.0),
        },
        EventKind::WeaponSwitched(weapon) => (weapon.map_or(Id::NONE, Id::cast), 0.0),
        EventKind::LockedOn(target) => {
            other = Some(*target);
            (character_of(sim, *target), 0.0)
        }
        EventKind::StepRan(index) => {
            (level.plot.get(*index).and_then(|step| step.name).map_or(Id::NONE, Id::cast), 0.0)
        }
        EventKind::Checkpoint(name) => (name.cast(), 0.0),
        EventKind::Wave(wave) => (Id::NONE, *wave as f32),
        EventKind::Gate { gate, is_shut } => {
            let name =
                level.movers.get(*gate).and_then(|mover| sim.content.names.find(&mover.name));
            (name.unwrap_or(Id::NONE), f32::from(!is_shut))
        }
        EventKind::Pickup { kind, point, amount } => {
            context.point = Some(*point);
            (kind.cast(), *amount)
        }
        EventKind::Unlocked(ability) => (ability.cast(), 0.0),
        EventKind::Rule(happened) => {
            other = happened.other;
            (happened.name, happened.amount)
        }
        _ => (Id::NONE, 0.0),
    };
    let other =
        other.or_else(|| sim.with_fighters(|fighters| sim.foe_of(&fighters.get(event.fighter)?)));
    RuleContext { name, amount, other: other.unwrap_or(FighterId::NOBODY), ..context }
}
