//! Runs casts from acceptance to impact. The authority keeps the time, and never waits for an effect.

mod caster;
mod companion;
mod landing;
pub mod message;
mod release;
mod request;

use serde::{Deserialize, Serialize};

pub use caster::Caster;
pub use request::request_cast;

use super::combat::aim::{AimContext, AimTarget};
use super::combat::attack::{AttackDefinition, AttackSource, Instigator, MoveStamp};
use super::world::clock::Clock;
use super::world::fighter::FighterMut;
use super::{Event, EventKind, FighterId, Limit, Sim, moves};
use crate::content::Skill;
use crate::content::level::Faction;
use crate::content::skill::Targeting;
use message::{Message, Recipients, Refusal, ShotTiming};

/// The maximum number of attacks and shots that can be scheduled at once.
const MAX_SCHEDULED: usize = 20_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Schedule {
    /// Sections and weapon attacks that have yet to be released.
    pub attacks: Vec<ScheduledAttack>,
    pub shots: Vec<ScheduledShot>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ScheduledAttack {
    pub caster: FighterId,
    /// The caster's faction, which is kept because its shots may outlive it.
    pub faction: Faction,
    pub source: AttackSource,
    /// A companion's casts belong to no move.
    pub stamp: Option<MoveStamp>,
    pub aim: AimTarget,
    /// The tick of its release or, in a shot, of its launch.
    pub at: u32,
    /// The companion began it, so nothing short of its owner's death stops it.
    pub is_by_companion: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ScheduledShot {
    pub attack: ScheduledAttack,
    pub impact: u32,
    hurts: bool,
}

impl ScheduledAttack {
    fn instigator(&self) -> Instigator {
        Instigator { fighter: Some(self.caster), stamp: self.stamp, attack: Some(self.source) }
    }
}

impl ScheduledShot {
    pub fn timing(&self) -> ShotTiming {
        ShotTiming {
            target: self.attack.aim.target.map(|target| target.serial),
            shot: self.attack.source.shot,
            launch_tick: self.attack.at,
            impact_tick: self.impact,
        }
    }
}

impl Schedule {
    fn is_full(&self) -> bool {
        self.attacks.len() + self.shots.len() >= MAX_SCHEDULED
    }

    fn add(
        &mut self,
        caster: &FighterMut,
        skill: &Skill,
        attack: u32,
        aim: AimTarget,
        release: u32,
        is_by_companion: bool,
    ) {
        let stamp = caster.as_ref().playing().filter(|_| !is_by_companion).map(MoveStamp::of);
        self.attacks.extend((0..=u8::MAX).zip(&skill.sections).map(|(section, definition)| {
            ScheduledAttack {
                caster: caster.id,
                faction: caster.identity.faction,
                source: AttackSource {
                    attack,
                    definition: AttackDefinition::Skill { skill: skill.id, section },
                    shot: 0,
                },
                stamp,
                aim,
                at: release.saturating_add(definition.at),
                is_by_companion,
            }
        }));
    }
}

pub fn run(sim: &mut Sim) {
    let (content, tick) = (sim.content.clone(), sim.state.tick);
    let context = AimContext::new(&sim.state, &content, &sim.grid, &sim.collision);
    let (mut schedule, events) = (std::mem::take(&mut sim.state.schedule), &mut sim.report.events);
    for attack in &mut schedule.attacks {
        let clock = sim.state.world.query_one_mut::<&Clock>(attack.caster.entity);
        attack.at = clock.map_or(attack.at, |clock| rescheduled(attack.at, clock.time.ticks()));
    }
    let is_busy = |caster: &Caster| caster.cast.is_some() || caster.companion.is_some();
    sim.state.for_each_where(&content, is_busy, |fighter| {
        update_cast(fighter, context, &mut schedule, events);
        companion::update(fighter, context, &mut schedule, events);
    });
    landing::cancel_stunned(sim, &mut schedule);
    let due: Vec<ScheduledAttack> =
        schedule.attacks.extract_if(.., |attack| attack.at <= tick).collect();
    if schedule.attacks.len() > MAX_SCHEDULED {
        schedule.attacks.truncate(MAX_SCHEDULED);
        sim.report.report_limit(Limit::Shots);
    }
    sim.state.schedule = schedule;
    for attack in due {
        release::release(sim, &content, attack);
    }
    restamp_launches(sim);
    let shots = &mut sim.state.schedule.shots;
    shots.iter_mut().for_each(|shot| shot.attack.aim = shot.attack.aim.refreshed(&sim.grid));
    for shot in shots.extract_if(.., |shot| shot.impact <= tick).collect::<Vec<_>>() {
        landing::land(sim, &content, &shot);
    }
}

/// When something is due, given that its caster has lived through `ticks` of its own in this one.
fn rescheduled(due: u32, ticks: u32) -> u32 {
    due.saturating_add_signed(1 - ticks as i32)
}

/// A shot takes what its move's timeline says on the tick that it leaves, as a blade does.
fn restamp_launches(sim: &mut Sim) {
    let (mut shots, tick) = (std::mem::take(&mut sim.state.schedule.shots), sim.tick());
    for ScheduledShot { attack, .. } in shots.iter_mut().filter(|shot| shot.attack.at == tick) {
        if let Some(stamp) = &mut attack.stamp
            && let Some(caster) = sim.state.fighter_mut(&sim.content, attack.caster)
            && let Some(playing) = caster.as_ref().playing()
            && playing.active.serial == stamp.serial
        {
            *stamp = stamp.renewed(playing);
        }
    }
    sim.state.schedule.shots = shots;
}

/// `None` if the fighter has no cast, or no longer has one.
fn update_cast(
    fighter: &mut FighterMut,
    context: AimContext,
    schedule: &mut Schedule,
    events: &mut Vec<Event>,
) -> Option<()> {
    let mut cast = fighter.caster.get_mut()?.cast.take()?;
    let (id, tick) = (fighter.id, context.tick);
    let is_on =
        fighter.move_state.active.as_ref().is_some_and(|active| active.serial == cast.action);
    let Some(skill) =
        context.content.skill(cast.skill).filter(|_| is_on && fighter.vitals.is_alive())
    else {
        if cast.release.is_some() {
            let interrupted =
                Message::CastInterrupted { caster: id.serial, attack: cast.attack, tick };
            interrupted.post(id, Recipients::Near(fighter.body.now.position), events);
        }
        return None;
    };
    cast.aim = match skill.target {
        Targeting::Aim if fighter.identity.is_player => {
            context.follow(&fighter.as_ref(), skill, cast.angle)
        }
        _ => cast.aim.refreshed(context.spatial.grid),
    };
    if let Some(release) = &mut cast.release {
        let ticks = fighter.clock.time.ticks();
        (cast.started, *release) = (rescheduled(cast.started, ticks), rescheduled(*release, ticks));
        cast.started = cast.started.min(tick);
    }
    if cast.release.take_if(|release| *release <= tick).is_some() {
        schedule.add(fighter, skill, cast.attack, cast.aim, tick, false);
    } else if let Some(upkeep) = skill.upkeep.filter(|_| cast.release.is_none()) {
        let cost = fighter.as_ref().mana_cost(upkeep * fighter.clock.seconds());
        let runs_out = fighter.counters.mana().value < cost;
        fighter.counters.spend_mana(cost, id, events);
        if runs_out {
            events.push(Event {
                fighter: id,
                kind: EventKind::Refused { skill: skill.id, reason: Refusal::NoMana },
            });
            moves::end(fighter, true, events);
            return None;
        }
    }
    fighter.caster.get_mut()?.cast = Some(cast);
    Some(())
}

impl Sim {
    pub fn scheduled_shots(&self) -> &[ScheduledShot] {
        &self.state.schedule.shots
    }

    /// Each cast or shot that is aimed somewhere and has not landed, with its caster and attack
    /// number.
    pub fn pending_casts(&self) -> Vec<((FighterId, u32), &Skill, AimTarget)> {
        let fighters = self.fighters();
        let casts = fighters.iter().filter_map(|fighter| {
            let cast = fighter.caster.cast.as_ref().filter(|cast| cast.release.is_some())?;
            Some(((fighter.id, cast.attack), self.content.skill(cast.skill)?, cast.aim))
        });
        let Schedule { attacks, shots } = &self.state.schedule;
        let released =
            attacks.iter().chain(shots.iter().map(|shot| &shot.attack)).filter_map(|attack| {
                Some((
                    (attack.caster, attack.source.attack),
                    attack.source.definition.skill(&self.content)?,
                    attack.aim,
                ))
            });
        casts.chain(released).collect()
    }
}
