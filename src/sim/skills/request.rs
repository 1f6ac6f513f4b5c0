//! From the input for a cast to its acceptance: the caster's own check, the request, and
//! validation.

use glam::Vec3;

use super::caster::ActiveCast;
use super::message::{CastForm, Message, Recipients, Refusal, Request};
use crate::content::Skill;
use crate::content::input::Buttons;
use crate::content::skill::Targeting;
use crate::math::angle_delta;
use crate::physics::Layers;
use crate::sim::combat::aim::{AimContext, AimTarget};
use crate::sim::combat::targeting;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::grid::Proxy;
use crate::sim::{Event, EventKind, FighterRef};

/// A foe is looked for this far beyond a skill's range, so that the caster can be told to close in.
const BEYOND_RANGE: f32 = 2.0;

impl AimContext<'_> {
    /// What a skill would be cast at now. `angle` is how far to either side a foe may be.
    pub fn pick(&self, fighter: &FighterRef, skill: &Skill, angle: f32) -> AimTarget {
        let has_reticle = fighter.has_reticle();
        let range = skill.range * if skill.target == Targeting::Foe { BEYOND_RANGE } else { 1.0 };
        let nearest =
            || targeting::best_foe(fighter, fighter.forward(), angle, range, self.spatial);
        let likely = || match has_reticle {
            true => {
                let under = self.reticle(fighter).target.and_then(|id| self.spatial.grid.find(id));
                // A skill that needs a foe takes the one that is pointed at most nearly.
                let is_lenient = skill.target == Targeting::Foe && !fighter.moveset.has_sights;
                under.or_else(|| is_lenient.then(nearest).flatten())
            }
            false => nearest(),
        };
        let foe = || self.forced(fighter, angle, range).or(self.locked(fighter)).or_else(likely);
        let feet = fighter.body.now.position;
        match skill.target {
            Targeting::Caster => AimTarget { target: Some(fighter.id), point: fighter.chest() },
            Targeting::Foe => foe().map_or(AimTarget::at(feet), AimTarget::on),
            Targeting::Aim => {
                let is_near = |proxy: &&Proxy| {
                    fighter.lock.target.is_some() || proxy.position.distance(feet) <= range
                };
                foe().filter(is_near).map(AimTarget::on).unwrap_or_else(|| {
                    let point =
                        if has_reticle { self.reticle(fighter) } else { self.ahead(fighter) }.point;
                    AimTarget::at(feet + (point - feet).clamp_length_max(skill.range * 0.999))
                })
            }
            Targeting::Ground => {
                let foe = if fighter.identity.is_player { self.locked(fighter) } else { foe() };
                AimTarget::at(
                    foe.map_or_else(
                        || self.ground(fighter, skill.range),
                        |proxy| self.under(proxy),
                    ),
                )
            }
        }
    }

    /// While the caster forces an attack: whoever it is looking at most directly, friend or foe.
    fn forced(&self, fighter: &FighterRef, angle: f32, range: f32) -> Option<&Proxy> {
        let feet = fighter.body.now.position;
        let angle_to = |proxy: &Proxy| angle_delta(fighter.forward(), proxy.yaw_from(feet)).abs();
        let near = is_forcing(fighter).then(|| self.spatial.grid.near(feet, range))?.into_iter();
        let others = near
            .filter(|proxy| proxy.is_alive && proxy.id != fighter.id && angle_to(proxy) <= angle);
        others.min_by(|a, b| angle_to(a).total_cmp(&angle_to(b)))
    }

    fn under(&self, proxy: &Proxy) -> Vec3 {
        let ground = self.spatial.collision.cast_ray(
            Layers::ATTACKS,
            proxy.centre(),
            Vec3::NEG_Y,
            proxy.height * 3.0,
        );
        ground.map_or(proxy.position, |hit| proxy.centre() - Vec3::Y * hit.distance)
    }

    pub fn request(&self, fighter: &FighterRef, skill: &Skill, aim: AimTarget) -> Request {
        Request {
            caster: fighter.id.serial,
            skill: skill.id,
            pvp_mask: self.pvp_mask(is_forcing(fighter)),
            targets: aim.target.iter().map(|target| target.serial).collect(),
            point: (aim.target.is_none() && skill.target != Targeting::Foe).then_some(aim.point),
        }
    }

    /// The most that the game's rules let a request claim.
    fn pvp_mask(&self, is_forced: bool) -> u8 {
        let pvp = self.content.rules.pvp;
        let bits = [
            (is_forced, Request::FORCE_ATTACK),
            (pvp.neutral, Request::NEUTRAL_PLAYERS),
            (pvp.allies, Request::ALLIES),
        ];
        bits.iter().map(|&(is_on, bit)| u8::from(is_on) * bit).sum()
    }

    /// As [`Self::pick`], for a cast that has been accepted. It cannot be turned on anyone whom the
    /// request could not have named.
    pub fn follow(&self, fighter: &FighterRef, skill: &Skill, angle: f32) -> AimTarget {
        let aim = self.pick(fighter, skill, angle);
        match aim.target.and_then(|id| self.spatial.grid.find(id)) {
            Some(target) if !self.permits(u8::MAX, fighter, target) => AimTarget::at(aim.point),
            _ => aim,
        }
    }

    /// The authority's own check, which trusts nothing in the request.
    pub fn validate(
        &self,
        fighter: &FighterRef,
        request: &Request,
        by_companion: bool,
    ) -> Result<AimTarget, Refusal> {
        let knows = |skill: &&Skill| {
            let mut skills = fighter
                .moveset
                .moves
                .iter()
                .filter_map(|(_, definition)| definition.skill.as_ref());
            by_companion || skills.any(|known| known.id == skill.id)
        };
        let skill = self.content.skill(request.skill);
        let skill = skill.filter(knows).ok_or(Refusal::UnknownSkill)?;
        let is_casting = fighter.caster.cast.as_ref().is_some_and(|cast| cast.release.is_some());
        let is_busy = !fighter.vitals.is_alive()
            || !by_companion && (is_casting || fighter.move_state.is_in_hitstun());
        refuse_if(is_busy, Refusal::Busy)?;
        refuse_if(fighter.skill_cooldown_left(skill) > 0, Refusal::Cooldown)?;
        let named = request.targets.first().map(|&serial| self.spatial.grid.with_serial(serial));
        let aim = match (skill.target, named, request.point.filter(|point| point.is_finite())) {
            (Targeting::Caster, ..) => {
                AimTarget { target: Some(fighter.id), point: fighter.chest() }
            }
            (Targeting::Foe | Targeting::Aim, Some(Some(proxy)), _)
                if proxy.is_alive && proxy.id != fighter.id =>
            {
                refuse_if(!self.permits(request.pvp_mask, fighter, proxy), Refusal::Forbidden)?;
                AimTarget::on(proxy)
            }
            (Targeting::Aim | Targeting::Ground, None, Some(point)) => AimTarget::at(point),
            _ => return Err(Refusal::BadTarget),
        };
        refuse_if(self.is_out_of_range(fighter, skill, aim), Refusal::OutOfRange)?;
        refuse_if(fighter.counters.mana().value < fighter.mana_cost(skill.mana), Refusal::NoMana)?;
        Ok(aim)
    }

    /// A request can ask for less than the rules allow, but never for more.
    fn permits(&self, claimed: u8, fighter: &FighterRef, target: &Proxy) -> bool {
        let mask = claimed & self.pvp_mask(true);
        let category = match target.faction == fighter.identity.faction {
            _ if !target.is_player => 0,
            true => Request::ALLIES,
            false => Request::NEUTRAL_PLAYERS,
        };
        let needed = Request::FORCE_ATTACK | category;
        target.faction.opposes(fighter.identity.faction) || mask & needed == needed
    }

    fn is_out_of_range(&self, fighter: &FighterRef, skill: &Skill, aim: AimTarget) -> bool {
        aim.position(self.spatial.grid).distance(fighter.body.now.position) > skill.range + 1e-4
    }
}

fn is_forcing(fighter: &FighterRef) -> bool {
    fighter.controls.history.held().has(Buttons::FORCE_ATTACK)
}

fn refuse_if(fails: bool, reason: Refusal) -> Result<(), Refusal> {
    if fails { Err(reason) } else { Ok(()) }
}

/// Returns the cast, with its cost paid, if it is accepted. It belongs to the next move that
/// starts.
pub fn request_cast(
    fighter: &mut FighterMut,
    skill: &Skill,
    angle: f32,
    context: AimContext,
    events: &mut Vec<Event>,
) -> Option<ActiveCast> {
    let (fighter_ref, id) = (fighter.as_ref(), fighter.id);
    let aim = context.pick(&fighter_ref, skill, angle);
    let local = refuse_if(fighter_ref.skill_cooldown_left(skill) > 0, Refusal::Cooldown)
        .and(refuse_if(context.is_out_of_range(&fighter_ref, skill, aim), Refusal::OutOfRange));
    if let Err(reason) = local {
        events.push(Event { fighter: id, kind: EventKind::Refused { skill: skill.id, reason } });
        return None;
    }
    let request = context.request(&fighter_ref, skill, aim);
    let validation = context.validate(&fighter_ref, &request, false);
    Message::CastRequest(request).post(id, Recipients::Authority, events);
    let rejection = |reason| Message::CastRejected { caster: id.serial, skill: skill.id, reason };
    let aim = validation
        .map_err(|reason| rejection(reason).post(id, Recipients::Only(id), events))
        .ok()?;
    Some(ActiveCast {
        attack: accept(fighter, skill, aim, events)?,
        skill: skill.id,
        aim,
        angle,
        action: fighter.move_state.started + 1,
        started: context.tick,
        release: Some(context.tick.saturating_add(skill.cast_time)),
    })
}

/// Takes the cost, tells everyone near, and returns the attack's number.
pub fn accept(
    fighter: &mut FighterMut,
    skill: &Skill,
    aim: AimTarget,
    events: &mut Vec<Event>,
) -> Option<u32> {
    let cooldown = fighter.as_ref().scaled_cooldown(skill.cooldown);
    let mana = fighter.as_ref().mana_cost(skill.mana);
    let caster = fighter.caster.get_mut()?;
    caster.start_cooldown(skill, cooldown);
    fighter.counters.spend_mana(mana, fighter.id, events);
    let duration = Some(skill.cast_time).filter(|&ticks| ticks > 0);
    let form = match skill.target {
        Targeting::Ground => CastForm::AtPosition { point: aim.point, duration },
        _ => duration.map_or(CastForm::Instant, |duration| CastForm::Timed { duration }),
    };
    let (attack, target) = (caster.next_attack(), aim.target.map(|target| target.serial));
    let started =
        Message::CastStarted { caster: fighter.id.serial, skill: skill.id, attack, target, form };
    started.post(fighter.id, Recipients::Near(fighter.body.now.position), events);
    Some(attack)
}
