//! From the input for a cast to its acceptance: the caster's own check, the request, and
//! validation.

use glam::Vec3;

use super::caster::Cast;
use super::message::{Form, Message, Recipients, Refusal, Request};
use crate::content::Skill;
use crate::content::input::Buttons;
use crate::content::skill::Targeting;
use crate::math::turn_between;
use crate::sim::combat::aim::{AimContext, AimTarget};
use crate::sim::combat::targeting;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::grid::Proxy;
use crate::sim::{Event, EventKind, FighterRef};

/// A foe is looked for this far beyond a skill's range, so that the caster can be told to close in.
const BEYOND_RANGE: f32 = 2.0;

impl AimContext<'_> {
    /// What a skill would be cast at now. `angle` is how far to either side a foe may be.
    pub fn pick(&self, me: &FighterRef, skill: &Skill, angle: f32) -> AimTarget {
        let has_reticle = me.identity.is_player && me.moveset.has_sights;
        let range = skill.range * if skill.target == Targeting::Foe { BEYOND_RANGE } else { 1.0 };
        let likely = || match has_reticle {
            true => self.reticle(me).target.and_then(|target| self.around.grid.find(target)),
            false => targeting::best_foe(me, me.forward(), angle, range, self.around),
        };
        let foe = || self.forced(me, angle, range).or(self.locked(me)).or_else(likely);
        let feet = me.body.now.position;
        match skill.target {
            Targeting::Caster => AimTarget { target: Some(me.id), point: me.chest() },
            Targeting::Foe => foe().map_or(AimTarget::at(feet), AimTarget::on),
            Targeting::Aim => {
                let is_near = |proxy: &&Proxy| {
                    me.lock.target.is_some() || proxy.position.distance(feet) <= range
                };
                foe().filter(is_near).map(AimTarget::on).unwrap_or_else(|| {
                    let point = if has_reticle { self.reticle(me) } else { self.ahead(me) }.point;
                    AimTarget::at(feet + (point - feet).clamp_length_max(skill.range * 0.999))
                })
            }
            Targeting::Ground => {
                let foe = if me.identity.is_player { self.locked(me) } else { foe() };
                AimTarget::at(
                    foe.map_or_else(|| self.ground(me, skill.range), |proxy| self.under(proxy)),
                )
            }
        }
    }

    /// While the caster forces an attack: whoever it is looking at most directly, friend or foe.
    fn forced(&self, me: &FighterRef, angle: f32, range: f32) -> Option<&Proxy> {
        let feet = me.body.now.position;
        let off = |proxy: &Proxy| turn_between(me.forward(), proxy.bearing(feet)).abs();
        let near = is_forcing(me).then(|| self.around.grid.near(feet, range))?.into_iter();
        let others =
            near.filter(|proxy| proxy.is_alive && proxy.id != me.id && off(proxy) <= angle);
        others.min_by(|a, b| off(a).total_cmp(&off(b)))
    }

    fn under(&self, proxy: &Proxy) -> Vec3 {
        let ground =
            self.around.terrain.solid.cast_ray(proxy.centre(), Vec3::NEG_Y, proxy.height * 3.0);
        ground.map_or(proxy.position, |hit| proxy.centre() - Vec3::Y * hit.distance)
    }

    pub fn request(&self, me: &FighterRef, skill: &Skill, sight: AimTarget) -> Request {
        let pvp = self.content.rules.pvp;
        let bits = [
            (is_forcing(me), Request::FORCE_ATTACK),
            (pvp.neutral, Request::NEUTRAL_PLAYERS),
            (pvp.allies, Request::ALLIES),
        ];
        Request {
            caster: me.id.serial,
            skill: skill.id,
            pvp_mask: bits.iter().map(|&(is_on, bit)| u8::from(is_on) * bit).sum(),
            targets: sight.target.iter().map(|target| target.serial).collect(),
            point: (sight.target.is_none() && skill.target != Targeting::Foe)
                .then_some(sight.point),
        }
    }

    /// The authority's own check, which trusts nothing in the request.
    pub fn validate(
        &self,
        me: &FighterRef,
        request: &Request,
        by_companion: bool,
    ) -> Result<AimTarget, Refusal> {
        let knows = |skill: &&Skill| {
            let mut skills = me.moveset.moves.iter().filter_map(|(_, own)| own.skill.as_ref());
            by_companion || skills.any(|known| known.id == skill.id)
        };
        let skill = self.content.skill(request.skill);
        let skill = skill.filter(knows).ok_or(Refusal::UnknownSkill)?;
        let is_casting = me.caster.cast.as_ref().is_some_and(|cast| cast.release.is_some());
        let is_busy =
            !me.vitals.is_alive() || !by_companion && (is_casting || me.action.is_in_hitstun());
        refuse_if(is_busy, Refusal::Busy)?;
        refuse_if(me.caster.cooldown_left(skill) > 0, Refusal::Cooldown)?;
        let named = request.targets.first().map(|&serial| self.around.grid.with_serial(serial));
        let sight = match (skill.target, named, request.point.filter(|point| point.is_finite())) {
            (Targeting::Caster, ..) => AimTarget { target: Some(me.id), point: me.chest() },
            (Targeting::Foe | Targeting::Aim, Some(Some(proxy)), _)
                if proxy.is_alive && proxy.id != me.id =>
            {
                refuse_if(!self.permits(request.pvp_mask, me, proxy), Refusal::Forbidden)?;
                AimTarget::on(proxy)
            }
            (Targeting::Aim | Targeting::Ground, None, Some(point)) => AimTarget::at(point),
            _ => return Err(Refusal::BadTarget),
        };
        refuse_if(self.is_out_of_range(me, skill, sight), Refusal::OutOfRange)?;
        refuse_if(me.caster.mana < skill.mana, Refusal::NoMana)?;
        Ok(sight)
    }

    fn permits(&self, mask: u8, me: &FighterRef, target: &Proxy) -> bool {
        let category = match target.faction == me.identity.faction {
            _ if !target.is_player => 0,
            true => Request::ALLIES,
            false => Request::NEUTRAL_PLAYERS,
        };
        let needed = Request::FORCE_ATTACK | category;
        target.faction.opposes(me.identity.faction) || mask & needed == needed
    }

    fn is_out_of_range(&self, me: &FighterRef, skill: &Skill, sight: AimTarget) -> bool {
        sight.place(self.around.grid).distance(me.body.now.position) > skill.range + 1e-4
    }
}

fn is_forcing(me: &FighterRef) -> bool {
    me.controls.history.held().has(Buttons::FORCE_ATTACK)
}

fn refuse_if(fails: bool, reason: Refusal) -> Result<(), Refusal> {
    if fails { Err(reason) } else { Ok(()) }
}

/// Returns the cast, with its cost paid, if it is accepted. It belongs to the next move that
/// starts.
pub fn ask(
    actor: &mut FighterMut,
    skill: &Skill,
    angle: f32,
    context: AimContext,
    events: &mut Vec<Event>,
) -> Option<Cast> {
    let (me, who) = (actor.as_ref(), actor.id);
    let sight = context.pick(&me, skill, angle);
    let local = refuse_if(me.caster.cooldown_left(skill) > 0, Refusal::Cooldown)
        .and(refuse_if(context.is_out_of_range(&me, skill, sight), Refusal::OutOfRange));
    if let Err(reason) = local {
        events.push(Event { fighter: who, kind: EventKind::Refused { skill: skill.id, reason } });
        return None;
    }
    let request = context.request(&me, skill, sight);
    let verdict = context.validate(&me, &request, false);
    Message::CastRequest(request).post(who, Recipients::Authority, events);
    let rejection = |reason| Message::CastRejected { caster: who.serial, skill: skill.id, reason };
    let sight = verdict
        .map_err(|reason| rejection(reason).post(who, Recipients::Only(who), events))
        .ok()?;
    Some(Cast {
        attack: accept(actor, skill, sight, events),
        skill: skill.id,
        sight,
        angle,
        action: actor.action.started + 1,
        started: context.tick,
        release: Some(context.tick.saturating_add(skill.cast_time)),
    })
}

/// Takes the cost, tells everyone near, and returns the attack's number.
pub fn accept(
    actor: &mut FighterMut,
    skill: &Skill,
    sight: AimTarget,
    events: &mut Vec<Event>,
) -> u32 {
    actor.caster.pay_for(skill);
    let duration = Some(skill.cast_time).filter(|&ticks| ticks > 0);
    let form = match skill.target {
        Targeting::Ground => Form::AtPosition { point: sight.point, duration },
        _ => duration.map_or(Form::Instant, |duration| Form::Timed { duration }),
    };
    let (attack, target) = (actor.caster.next_attack(), sight.target.map(|target| target.serial));
    let started =
        Message::CastStarted { caster: actor.id.serial, skill: skill.id, attack, target, form };
    started.post(actor.id, Recipients::Near(actor.body.now.position), events);
    attack
}
