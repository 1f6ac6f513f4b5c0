//! Runs casts from acceptance to impact. The authority keeps the time, and never waits for an effect.

mod caster;
mod companion;
mod landing;
pub mod message;
mod release;
mod request;

use serde::Serialize;

pub use caster::Caster;
pub use request::ask;

use super::credit::{Credit, Recipe};
use super::fighter::Actor;
use super::sight::{Outlook, Sight};
use super::{Event, Limit, Sim, What, Who, moves};
use crate::anim::time::TICK_SECONDS;
use crate::content::Skill;
use crate::content::level::Faction;
use crate::content::skill::Targeting;
use message::{Audience, Message, Refusal, Timing};

/// Attacks and shots that may wait at once.
const MOST_SCHEDULED: usize = 20_000;

#[derive(Clone, Default, Serialize)]
pub struct Schedule {
    /// Sections and weapon attacks that have yet to be released.
    pub attacks: Vec<Attack>,
    pub shots: Vec<Shot>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Attack {
    pub caster: Who,
    /// Its shots may outlive it.
    pub faction: Faction,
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

impl Shot {
    pub fn timing(&self) -> Timing {
        Timing {
            target: self.attack.sight.target.map(|target| target.serial),
            shot: self.attack.credit.shot,
            launch_tick: self.attack.at,
            impact_tick: self.impact,
        }
    }
}

impl Schedule {
    fn is_full(&self) -> bool {
        self.attacks.len() + self.shots.len() >= MOST_SCHEDULED
    }

    fn add(
        &mut self,
        caster: &Actor,
        (skill, attack): (&Skill, u32),
        sight: Sight,
        release: u32,
        is_companions: bool,
    ) {
        self.attacks.extend((0..=u8::MAX).zip(&skill.sections).map(|(section, own)| Attack {
            caster: caster.who,
            faction: caster.fighter.faction,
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
    let is_busy = |own: &Caster| own.cast.is_some() || own.companion.is_some();
    sim.state.each(&content, is_busy, |actor| {
        tend_cast(actor, outlook, &mut schedule, events);
        companion::tend(actor, outlook, &mut schedule, events);
    });
    landing::cancel_stunned(sim, &mut schedule);
    let due: Vec<Attack> = schedule.attacks.extract_if(.., |attack| attack.at <= tick).collect();
    if schedule.attacks.len() > MOST_SCHEDULED {
        schedule.attacks.truncate(MOST_SCHEDULED);
        sim.report.reach(Limit::Shots);
    }
    sim.state.schedule = schedule;
    for attack in due {
        release::release(sim, &content, attack);
    }
    let shots = &mut sim.state.schedule.shots;
    shots.iter_mut().for_each(|shot| shot.attack.sight = shot.attack.sight.refreshed(&sim.grid));
    for shot in shots.extract_if(.., |shot| shot.impact <= tick).collect::<Vec<_>>() {
        landing::land(sim, &content, &shot);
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
        schedule.add(actor, (skill, cast.attack), cast.sight, tick, false);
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

impl Sim {
    pub fn shots(&self) -> &[Shot] {
        &self.state.schedule.shots
    }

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
