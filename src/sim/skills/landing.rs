//! The end of a scheduled shot: it lands, or a stun keeps it from being launched.

use glam::Vec3;

use super::companion::CompanionState;
use super::message::{Message, Recipients};
use super::{Schedule, ScheduledAttack, ScheduledShot};
use crate::content::Content;
use crate::content::damage::Damage;
use crate::math::yaw_direction;
use crate::sim::combat::aim::AimTarget;
use crate::sim::combat::hit::{Hit, HitGeometry};
use crate::sim::projectiles::{Launch, ProjectileSource};
use crate::sim::{Event, FighterId, Sim, projectiles};

/// Metres above a point of the ground at which things start, so that they are clear of it.
const GROUND_CLEARANCE: f32 = 0.05;

/// Death or a stun stops whatever has not been launched.
pub fn cancel_stunned(sim: &mut Sim, schedule: &mut Schedule) {
    let tick = sim.tick();
    let (mut stopped, kept) = sim.with_fighters(|fighters| {
        let is_stunned = |id: FighterId, is_by_companion: bool| {
            fighters.get(id).is_none_or(|fighter| {
                !fighter.vitals.is_alive() || fighter.move_state.is_in_hitstun() && !is_by_companion
            })
        };
        let is_stopped = |attack: &ScheduledAttack| {
            attack.at >= tick && is_stunned(attack.caster, attack.is_by_companion)
        };
        let shots =
            schedule.shots.extract_if(.., |shot| is_stopped(&shot.attack)).map(|shot| shot.attack);
        let stopped = schedule.attacks.extract_if(.., |attack| is_stopped(attack)).chain(shots);
        let stopped: Vec<(FighterId, u32)> =
            stopped.map(|attack| (attack.caster, attack.source.attack)).collect();
        let is_kept = |(_, launch): &(u32, Launch)| {
            launch.source.generation > 0
                || !launch
                    .source
                    .instigator
                    .fighter
                    .is_some_and(|id| is_stunned(id, launch.is_by_companion))
        };
        let kept: Vec<bool> = sim.state.projectiles.waiting.iter().map(is_kept).collect();
        (stopped, kept)
    });
    let mut kept = kept.into_iter();
    sim.state.projectiles.waiting.retain(|_| kept.next() == Some(true));
    stopped.sort_unstable();
    stopped.dedup();
    for (id, attack) in stopped {
        let position = sim.grid.find(id).map_or(Vec3::ZERO, |proxy| proxy.position);
        Message::CastInterrupted { caster: id.serial, attack, tick }.post(
            id,
            Recipients::Near(position),
            &mut sim.report.events,
        );
    }
}

pub fn land(sim: &mut Sim, content: &Content, shot: &ScheduledShot) -> Option<()> {
    let ScheduledAttack { caster, faction, source: attack_source, aim, is_by_companion, .. } =
        shot.attack;
    let attack_definition = attack_source.definition;
    let origin = sim.grid.find(caster).map_or(aim.point, |proxy| proxy.position);
    let target = aim.target.and_then(|target| sim.grid.find(target));
    if let Some(proxy) = target.filter(|proxy| shot.hurts && proxy.is_alive)
        && let Some(damage) = attack_definition.damage(content)
    {
        let damage =
            damage_of_shot(damage, attack_source.shot, attack_definition.composer(content)?.count);
        let geometry = HitGeometry {
            volume: None,
            origin,
            point: aim.point,
            normal: origin - proxy.position,
            direction: (proxy.position - origin).normalize_or_zero(),
        };
        match proxy.is_invulnerable {
            true => sim.report.events.push(Event::evaded(proxy.id, shot.attack.instigator())),
            false => sim.hits.push(Hit::new(shot.attack.instigator(), proxy.id, damage, geometry)),
        }
    }

    let section = attack_definition.section(content)?;
    let source = ProjectileSource::of(shot.attack.instigator());
    let is_occluded = !shot.hurts && aim.target.is_some_and(|target| target != caster);
    let is_occluded = is_occluded && target.is_some_and(|proxy| proxy.is_alive);
    for volley in section.on_impact.iter().filter(|_| !is_occluded) {
        let from = aim.point + Vec3::Y * GROUND_CLEARANCE;
        let onwards = AimTarget::at(from + (from - origin).with_y(0.0).normalize_or(Vec3::Z));
        let source = ProjectileSource { generation: 1, ..source.clone() };
        projectiles::launch_volley(
            sim,
            volley,
            Launch::new(volley.projectile, faction, from, onwards, source),
        );
    }
    let mut fighter = sim.state.fighter_mut(content, caster)?;
    if let Some(companion) = &section.companion {
        let hand = fighter.as_ref().hand(section, false, &sim.collision);
        fighter.caster.get_mut()?.companion =
            Some(Box::new(CompanionState::new(attack_definition, hand, companion)));
    }
    let volley = section.launch.as_ref()?;
    let cast = fighter
        .caster
        .cast
        .as_ref()
        .filter(|cast| cast.attack == attack_source.attack && section.area.is_none());
    let (aim, from) = (
        cast.map_or(aim, |cast| cast.aim),
        fighter.as_ref().hand(section, is_by_companion, &sim.collision),
    );
    let aim = if aim.target == Some(caster) {
        AimTarget::at(from + yaw_direction(fighter.body.now.yaw))
    } else {
        aim
    };
    let first =
        Launch { is_by_companion, ..Launch::new(volley.projectile, faction, from, aim, source) };
    projectiles::launch_volley(sim, volley, first);
    Some(())
}

/// Each shot of a volley deals an equal, whole part of the total, and the last also deals the
/// remainder.
fn damage_of_shot(total: Damage, shot: u32, count: u8) -> Damage {
    let (shots, each) = (f32::from(count), (total.amount / f32::from(count)).floor());
    Damage {
        amount: if shot + 1 < count.into() { each } else { total.amount - each * (shots - 1.0) },
        health_fraction: total.health_fraction / shots,
        over_time_share: 1.0 / shots,
        ..total
    }
}
