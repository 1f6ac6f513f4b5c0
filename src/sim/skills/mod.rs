//! Runs casts from acceptance to impact. The authority keeps the time, and never waits for an effect.

mod caster;
mod companion;
pub mod message;
mod release;
mod request;

use glam::Vec3;
use serde::Serialize;

pub use caster::Caster;
pub use request::ask;

use super::credit::{Credit, Recipe};
use super::damage::Hit;
use super::fighter::Actor;
use super::projectiles::{self, Launch, Source};
use super::sight::{Outlook, Sight};
use super::{Event, Sim, What, Who, moves};
use crate::anim::heading;
use crate::anim::time::TICK_SECONDS;
use crate::content::damage::Damage;
use crate::content::skill::Targeting;
use crate::content::{Content, Skill};
use companion::Familiar;
use message::{Audience, Message, Refusal};

/// Metres above a point of the ground at which things start, so that they are clear of it.
const CLEAR: f32 = 0.05;

#[derive(Clone, Default, Serialize)]
pub struct Schedule {
    /// Sections and weapon attacks that have yet to be released.
    pub attacks: Vec<Attack>,
    pub shots: Vec<Shot>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Attack {
    pub caster: Who,
    pub credit: Credit,
    pub sight: Sight,
    /// The tick of its release or, in a shot, of its launch.
    pub at: u32,
    /// The companion began it, so nothing short of its owner's death stops it.
    pub is_companions: bool,
}

#[derive(Clone, Serialize)]
pub struct Shot {
    pub attack: Attack,
    pub impact: u32,
    hurts: bool,
}

impl Schedule {
    fn add(
        &mut self,
        caster: Who,
        (skill, attack): (&Skill, u32),
        sight: Sight,
        release: u32,
        is_companions: bool,
    ) {
        self.attacks.extend((0..=u8::MAX).zip(&skill.sections).map(|(section, own)| Attack {
            caster,
            credit: Credit { attack, recipe: Recipe::Skill { skill: skill.id, section }, shot: 0 },
            sight,
            at: release.saturating_add(own.at),
            is_companions,
        }));
    }
}

pub fn run(sim: &mut Sim) {
    let (content, tick) = (sim.content.clone(), sim.state.tick);
    let outlook = Outlook::new(&sim.state, &content, &sim.grid);
    let (mut schedule, events) = (std::mem::take(&mut sim.state.schedule), &mut sim.report.events);
    sim.state.each(&content, |actor| {
        tend_cast(actor, outlook, &mut schedule, events);
        companion::tend(actor, outlook, &mut schedule, events);
    });
    cancel_stunned(sim, &mut schedule);
    let due: Vec<Attack> = schedule.attacks.extract_if(.., |attack| attack.at <= tick).collect();
    sim.state.schedule = schedule;
    for attack in due {
        release::release(sim, &content, attack);
    }
    let shots = &mut sim.state.schedule.shots;
    shots.iter_mut().for_each(|shot| shot.attack.sight = shot.attack.sight.refreshed(&sim.grid));
    for shot in shots.extract_if(.., |shot| shot.impact <= tick).collect::<Vec<_>>() {
        land(sim, &content, &shot);
    }
}

fn tend_cast(
    actor: &mut Actor,
    outlook: Outlook,
    schedule: &mut Schedule,
    events: &mut Vec<Event>,
) {
    let Some(mut cast) = actor.caster.cast.take() else { return };
    let (who, tick) = (actor.who, outlook.tick);
    let is_on = actor.action.active.as_ref().is_some_and(|active| active.serial == cast.action);
    let Some(skill) =
        outlook.content.skill(cast.skill).filter(|_| is_on && actor.vitals.is_alive())
    else {
        if cast.release.is_some() {
            let interrupted =
                Message::CastInterrupted { caster: who.serial, attack: cast.attack, tick };
            interrupted.post(who, Audience::Near(actor.body.now.position), events);
        }
        return;
    };
    cast.sight = match skill.target {
        Targeting::Aim if who == outlook.player => outlook.pick(&actor.seen(), skill, cast.angle),
        _ => cast.sight.refreshed(outlook.around.0),
    };
    if cast.release.take_if(|release| *release <= tick).is_some() {
        schedule.add(who, (skill, cast.attack), cast.sight, tick, false);
    } else if let Some(upkeep) = skill.upkeep.filter(|_| cast.release.is_none()) {
        actor.caster.mana -= upkeep * TICK_SECONDS;
        if actor.caster.mana < 0.0 {
            actor.caster.mana = 0.0;
            events.push(Event {
                who,
                what: What::Refused { skill: skill.id, reason: Refusal::NoMana },
            });
            return moves::end(actor, true, events);
        }
    }
    actor.caster.cast = Some(cast);
}

/// Death or a stun stops whatever has not been launched.
fn cancel_stunned(sim: &mut Sim, schedule: &mut Schedule) {
    let (roster, tick) = (sim.roster(), sim.tick());
    let is_stunned = |who: Who, is_companions: bool| {
        roster
            .get(who)
            .is_none_or(|me| !me.vitals.is_alive() || me.action.is_reeling() && !is_companions)
    };
    let is_stopped = |own: &Attack| own.at >= tick && is_stunned(own.caster, own.is_companions);
    let shots =
        schedule.shots.extract_if(.., |shot| is_stopped(&shot.attack)).map(|shot| shot.attack);
    let stopped = schedule.attacks.extract_if(.., |attack| is_stopped(attack)).chain(shots);
    let mut stopped: Vec<(Who, u32)> = stopped.map(|own| (own.caster, own.credit.attack)).collect();
    let is_kept = |(_, launch): &(u32, Launch)| {
        launch.source.generation > 0
            || !launch.source.instigator.is_some_and(|who| is_stunned(who, false))
    };
    let kept: Vec<bool> = sim.state.swarm.waiting.iter().map(is_kept).collect();
    drop(roster);
    let mut kept = kept.into_iter();
    sim.state.swarm.waiting.retain(|_| kept.next() == Some(true));
    stopped.sort_unstable();
    stopped.dedup();
    for (who, attack) in stopped {
        let place = sim.grid.find(who).map_or(Vec3::ZERO, |spot| spot.position);
        Message::CastInterrupted { caster: who.serial, attack, tick }.post(
            who,
            Audience::Near(place),
            &mut sim.report.events,
        );
    }
}

fn land(sim: &mut Sim, content: &Content, shot: &Shot) -> Option<()> {
    let Attack { caster, credit, mut sight, is_companions, .. } = shot.attack;
    let (recipe, terrain) = (credit.recipe, &content.level(sim.state.setup.level).terrain);
    let origin = sim.grid.find(caster).map_or(sight.point, |spot| spot.position);
    let target = sight.target.and_then(|target| sim.grid.find(target));
    if let Some(spot) = target.filter(|spot| shot.hurts && spot.is_alive && !spot.is_invulnerable)
        && let Some(damage) = recipe.damage(content)
    {
        let amount = share_of(damage.amount, credit.shot, recipe.composer(content)?.count);
        let share = damage.share / f32::from(recipe.composer(content)?.count);
        sim.hits.push(Hit {
            attacker: Some(caster),
            credit: Some(credit),
            origin,
            point: sight.point,
            normal: origin - spot.position,
            direction: (spot.position - origin).normalize_or_zero(),
            ..Hit::on(spot.who, Damage { amount, share, ..damage })
        });
    }

    let section = recipe.section(content)?;
    let actor = sim.state.actor(content, caster)?;
    let (faction, ahead) = (actor.fighter.faction, heading(actor.body.now.yaw));
    let source = Source { instigator: Some(caster), credit: Some(credit), ..Source::default() };
    if let Some(own) = &section.companion {
        let hand = actor.seen().hand(section, false, terrain);
        actor.caster.companion = Some(Box::new(Familiar::new(recipe, hand, own)));
    }
    if let Some(volley) = &section.launch {
        let cast = actor
            .caster
            .cast
            .as_ref()
            .filter(|cast| cast.attack == credit.attack && section.area.is_none());
        sight = cast.map_or(sight, |cast| cast.sight);
        let from = actor.seen().hand(section, is_companions, terrain);
        let sight = if sight.target == Some(caster) { Sight::at(from + ahead) } else { sight };
        projectiles::launch_volley(
            sim,
            volley,
            Launch::new(volley.projectile, faction, from, sight, source.clone()),
        );
    }
    for volley in &section.on_impact {
        let from = sight.point + Vec3::Y * CLEAR;
        let onwards = Sight::at(from + (from - origin).with_y(0.0).normalize_or(ahead));
        let source = Source { generation: 1, ..source.clone() };
        projectiles::launch_volley(
            sim,
            volley,
            Launch::new(volley.projectile, faction, from, onwards, source),
        );
    }
    Some(())
}

/// Each shot of a volley carries a whole share of the total, and the last also what is left over.
fn share_of(total: f32, shot: u32, count: u8) -> f32 {
    let (count, share) = (u32::from(count), (total / f32::from(count)).floor());
    if shot + 1 < count { share } else { total - share * (count - 1) as f32 }
}

impl Sim {
    /// Each cast or shot that is bound for somewhere and has not landed, with its caster and number.
    pub fn bound_casts(&self) -> Vec<((Who, u32), &Skill, Sight)> {
        let roster = self.roster();
        let casts = roster.iter().filter_map(|seen| {
            let cast = seen.caster.cast.as_ref().filter(|cast| cast.release.is_some())?;
            Some(((seen.who, cast.attack), self.content.skill(cast.skill)?, cast.sight))
        });
        let Schedule { attacks, shots } = &self.state.schedule;
        let released =
            attacks.iter().chain(shots.iter().map(|shot| &shot.attack)).filter_map(|own| {
                Some((
                    (own.caster, own.credit.attack),
                    own.credit.recipe.skill(&self.content)?,
                    own.sight,
                ))
            });
        casts.chain(released).collect()
    }
}
