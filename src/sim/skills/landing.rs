//! The end of a scheduled shot: it lands, or a stun keeps it from being launched.

use glam::Vec3;

use super::companion::CompanionState;
use super::message::{Message, Recipients};
use super::{Schedule, ScheduledAttack, ScheduledShot};
use crate::content::Content;
use crate::content::damage::{Damage, OverTime};
use crate::math::heading;
use crate::sim::combat::aim::AimTarget;
use crate::sim::combat::hit::{Hit, HitGeometry};
use crate::sim::projectiles::{Launch, ProjectileSource};
use crate::sim::{FighterId, Sim, projectiles};

/// Metres above a point of the ground at which things start, so that they are clear of it.
const CLEAR: f32 = 0.05;

/// Death or a stun stops whatever has not been launched.
pub fn cancel_stunned(sim: &mut Sim, schedule: &mut Schedule) {
    let tick = sim.tick();
    let (mut stopped, kept) = sim.with_fighters(|fighters| {
        let is_stunned = |who: FighterId, is_companions: bool| {
            fighters.get(who).is_none_or(|me| {
                !me.vitals.is_alive() || me.action.is_in_hitstun() && !is_companions
            })
        };
        let is_stopped =
            |own: &ScheduledAttack| own.at >= tick && is_stunned(own.caster, own.is_companions);
        let shots =
            schedule.shots.extract_if(.., |shot| is_stopped(&shot.attack)).map(|shot| shot.attack);
        let stopped = schedule.attacks.extract_if(.., |attack| is_stopped(attack)).chain(shots);
        let stopped: Vec<(FighterId, u32)> =
            stopped.map(|own| (own.caster, own.credit.attack)).collect();
        let is_kept = |(_, launch): &(u32, Launch)| {
            launch.source.generation > 0
                || !launch
                    .source
                    .instigator
                    .fighter
                    .is_some_and(|who| is_stunned(who, launch.is_companions))
        };
        let kept: Vec<bool> = sim.state.projectiles.waiting.iter().map(is_kept).collect();
        (stopped, kept)
    });
    let mut kept = kept.into_iter();
    sim.state.projectiles.waiting.retain(|_| kept.next() == Some(true));
    stopped.sort_unstable();
    stopped.dedup();
    for (who, attack) in stopped {
        let place = sim.grid.find(who).map_or(Vec3::ZERO, |proxy| proxy.position);
        Message::CastInterrupted { caster: who.serial, attack, tick }.post(
            who,
            Recipients::Near(place),
            &mut sim.report.events,
        );
    }
}

pub fn land(sim: &mut Sim, content: &Content, shot: &ScheduledShot) -> Option<()> {
    let ScheduledAttack { caster, faction, credit, sight, is_companions, .. } = shot.attack;
    let (recipe, terrain) = (credit.recipe, &content.level(sim.state.setup.level).terrain);
    let origin = sim.grid.find(caster).map_or(sight.point, |proxy| proxy.position);
    let target = sight.target.and_then(|target| sim.grid.find(target));
    if let Some(proxy) =
        target.filter(|proxy| shot.hurts && proxy.is_alive && !proxy.is_invulnerable)
        && let Some(damage) = recipe.damage(content)
    {
        let damage = share_of(damage, credit.shot, recipe.composer(content)?.count);
        let geometry = HitGeometry {
            volume: None,
            origin,
            point: sight.point,
            normal: origin - proxy.position,
            direction: (proxy.position - origin).normalize_or_zero(),
        };
        sim.hits.push(Hit::new(shot.attack.instigator(), proxy.id, damage, geometry));
    }

    let section = recipe.section(content)?;
    let source = ProjectileSource::of(shot.attack.instigator());
    let is_out_of_sight = !shot.hurts && sight.target.is_some_and(|target| target != caster);
    let is_out_of_sight = is_out_of_sight && target.is_some_and(|proxy| proxy.is_alive);
    for volley in section.on_impact.iter().filter(|_| !is_out_of_sight) {
        let from = sight.point + Vec3::Y * CLEAR;
        let onwards = AimTarget::at(from + (from - origin).with_y(0.0).normalize_or(Vec3::Z));
        let source = ProjectileSource { generation: 1, ..source.clone() };
        projectiles::launch_volley(
            sim,
            volley,
            Launch::new(volley.projectile, faction, from, onwards, source),
        );
    }
    let actor = sim.state.fighter_mut(content, caster)?;
    if let Some(own) = &section.companion {
        let hand = actor.as_ref().hand(section, false, terrain);
        actor.caster.companion = Some(Box::new(CompanionState::new(recipe, hand, own)));
    }
    let volley = section.launch.as_ref()?;
    let cast = actor
        .caster
        .cast
        .as_ref()
        .filter(|cast| cast.attack == credit.attack && section.area.is_none());
    let (sight, from) = (
        cast.map_or(sight, |cast| cast.sight),
        actor.as_ref().hand(section, is_companions, terrain),
    );
    let sight = if sight.target == Some(caster) {
        AimTarget::at(from + heading(actor.body.now.yaw))
    } else {
        sight
    };
    let first =
        Launch { is_companions, ..Launch::new(volley.projectile, faction, from, sight, source) };
    projectiles::launch_volley(sim, volley, first);
    Some(())
}

/// Each shot of a volley deals an equal, whole part of the total, and the last also deals the
/// remainder.
fn share_of(total: Damage, shot: u32, count: u8) -> Damage {
    let (shots, each) = (f32::from(count), (total.amount / f32::from(count)).floor());
    Damage {
        amount: if shot + 1 < count.into() { each } else { total.amount - each * (shots - 1.0) },
        share: total.share / shots,
        over_time: total.over_time.map(|own| OverTime { total: own.total / shots, ..own }),
        ..total
    }
}
