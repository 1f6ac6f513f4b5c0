//! From a wish to cast to its acceptance: the caster's own check, the request, and validation.

use glam::Vec3;

use super::caster::Cast;
use super::message::{Audience, Form, Message, Refusal, Request};
use crate::anim::turn_between;
use crate::content::Skill;
use crate::content::input::Buttons;
use crate::content::skill::Targeting;
use crate::sim::fighter::Actor;
use crate::sim::grid::Spot;
use crate::sim::sight::{Outlook, Sight};
use crate::sim::{Event, Seen, What, aim};

/// A foe is looked for this far beyond a skill's range, so that the caster can be told to close in.
const BEYOND_RANGE: f32 = 2.0;

impl Outlook<'_> {
    /// What a skill would be cast at now. `angle` is how far round a foe may be.
    pub fn pick(&self, me: &Seen, skill: &Skill, angle: f32) -> Sight {
        let has_reticle = me.who == self.player && me.stance.has_sights;
        let range = skill.range * if skill.target == Targeting::Foe { BEYOND_RANGE } else { 1.0 };
        let likely = || match has_reticle {
            true => self.reticle(me).target.and_then(|target| self.around.0.find(target)),
            false => aim::best_foe(me, me.forward(), (angle, range), self.around),
        };
        let foe = || self.forced(me, angle, range).or(self.locked(me)).or_else(likely);
        let feet = me.body.now.position;
        match skill.target {
            Targeting::Caster => Sight { target: Some(me.who), point: me.chest() },
            Targeting::Foe => foe().map_or(Sight::at(feet), Sight::on),
            Targeting::Aim => {
                let is_near = |spot: &&Spot| {
                    me.lock.target.is_some() || spot.position.distance(feet) <= range
                };
                foe().filter(is_near).map(Sight::on).unwrap_or_else(|| {
                    let point = if has_reticle { self.reticle(me) } else { self.ahead(me) }.point;
                    Sight::at(feet + (point - feet).clamp_length_max(skill.range * 0.999))
                })
            }
            Targeting::Ground => {
                let foe = if me.who == self.player { self.locked(me) } else { foe() };
                Sight::at(foe.map_or_else(|| self.ground(me, skill.range), |spot| self.under(spot)))
            }
        }
    }

    /// While the caster forces an attack: whoever it is looking at most directly, friend or foe.
    fn forced(&self, me: &Seen, angle: f32, range: f32) -> Option<&Spot> {
        let feet = me.body.now.position;
        let off = |spot: &Spot| turn_between(me.forward(), spot.bearing(feet)).abs();
        let near = is_forcing(me).then(|| self.around.0.near(feet, range))?.into_iter();
        let others = near.filter(|spot| spot.is_alive && spot.who != me.who && off(spot) <= angle);
        others.min_by(|a, b| off(a).total_cmp(&off(b)))
    }

    fn under(&self, spot: &Spot) -> Vec3 {
        let ground = self.around.1.solid.cast_ray(spot.centre(), Vec3::NEG_Y, spot.height * 3.0);
        ground.map_or(spot.position, |hit| spot.centre() - Vec3::Y * hit.distance)
    }

    pub fn request(&self, me: &Seen, skill: &Skill, sight: Sight) -> Request {
        let pvp = self.content.rules.pvp;
        let bits = [
            (is_forcing(me), Request::FORCE_ATTACK),
            (pvp.neutral, Request::NEUTRAL_PLAYERS),
            (pvp.allies, Request::ALLIES),
        ];
        Request {
            caster: me.who.serial,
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
        me: &Seen,
        request: &Request,
        by_companion: bool,
    ) -> Result<Sight, Refusal> {
        let knows = |skill: &&Skill| {
            let mut own = me.stance.moves.iter().filter_map(|(_, own)| own.skill.as_ref());
            by_companion || own.any(|own| own.id == skill.id)
        };
        let skill = self.content.skill(request.skill);
        let skill = skill.filter(knows).ok_or(Refusal::UnknownSkill)?;
        let is_casting = me.caster.cast.as_ref().is_some_and(|cast| cast.release.is_some());
        let is_busy =
            !me.vitals.is_alive() || !by_companion && (is_casting || me.action.is_reeling());
        refuse_if(is_busy, Refusal::Busy)?;
        refuse_if(me.caster.cooldown_left(skill) > 0, Refusal::Cooldown)?;
        let named = request.targets.first().map(|&serial| self.around.0.with_serial(serial));
        let sight = match (skill.target, named, request.point.filter(|point| point.is_finite())) {
            (Targeting::Caster, ..) => Sight { target: Some(me.who), point: me.chest() },
            (Targeting::Foe | Targeting::Aim, Some(Some(spot)), _)
                if spot.is_alive && spot.who != me.who =>
            {
                refuse_if(!self.permits(request.pvp_mask, me, spot), Refusal::Forbidden)?;
                Sight::on(spot)
            }
            (Targeting::Aim | Targeting::Ground, None, Some(point)) => Sight::at(point),
            _ => return Err(Refusal::BadTarget),
        };
        refuse_if(self.is_out_of_range(me, skill, sight), Refusal::OutOfRange)?;
        refuse_if(me.caster.mana < skill.mana, Refusal::NoMana)?;
        Ok(sight)
    }

    fn permits(&self, mask: u8, me: &Seen, target: &Spot) -> bool {
        let category = match target.faction == me.fighter.faction {
            _ if target.who != self.player => 0,
            true => Request::ALLIES,
            false => Request::NEUTRAL_PLAYERS,
        };
        let needed = Request::FORCE_ATTACK | category;
        target.faction.opposes(me.fighter.faction) || mask & needed == needed
    }

    fn is_out_of_range(&self, me: &Seen, skill: &Skill, sight: Sight) -> bool {
        sight.place(self.around.0).distance(me.body.now.position) > skill.range + 1e-4
    }
}

fn is_forcing(me: &Seen) -> bool {
    me.controls.history.held().has(Buttons::FORCE_ATTACK)
}

fn refuse_if(fails: bool, reason: Refusal) -> Result<(), Refusal> {
    if fails { Err(reason) } else { Ok(()) }
}

/// Returns the cast, paid for, if it is accepted. The move that is started next is its own.
pub fn ask(
    actor: &mut Actor,
    skill: &Skill,
    angle: f32,
    outlook: Outlook,
    events: &mut Vec<Event>,
) -> Option<Cast> {
    let (me, who) = (actor.seen(), actor.who);
    let sight = outlook.pick(&me, skill, angle);
    let local = refuse_if(me.caster.cooldown_left(skill) > 0, Refusal::Cooldown)
        .and(refuse_if(outlook.is_out_of_range(&me, skill, sight), Refusal::OutOfRange));
    if let Err(reason) = local {
        events.push(Event { who, what: What::Refused { skill: skill.id, reason } });
        return None;
    }
    let request = outlook.request(&me, skill, sight);
    let verdict = outlook.validate(&me, &request, false);
    Message::CastRequest(request).post(who, Audience::Authority, events);
    let rejection = |reason| Message::CastRejected { caster: who.serial, skill: skill.id, reason };
    let sight =
        verdict.map_err(|reason| rejection(reason).post(who, Audience::Only(who), events)).ok()?;
    Some(Cast {
        attack: accept(actor, skill, sight, events),
        skill: skill.id,
        sight,
        angle,
        action: actor.action.started + 1,
        started: outlook.tick,
        release: Some(outlook.tick.saturating_add(skill.cast_time)),
    })
}

/// Takes the cost, tells everyone near, and returns the attack's number.
pub fn accept(actor: &mut Actor, skill: &Skill, sight: Sight, events: &mut Vec<Event>) -> u32 {
    actor.caster.pay_for(skill);
    let duration = Some(skill.cast_time).filter(|&ticks| ticks > 0);
    let form = match skill.target {
        Targeting::Ground => Form::AtPosition { point: sight.point, duration },
        _ => duration.map_or(Form::Instant, |duration| Form::Timed { duration }),
    };
    let (attack, target) = (actor.caster.next_attack(), sight.target.map(|target| target.serial));
    let started =
        Message::CastStarted { caster: actor.who.serial, skill: skill.id, attack, target, form };
    started.post(actor.who, Audience::Near(actor.body.now.position), events);
    attack
}
