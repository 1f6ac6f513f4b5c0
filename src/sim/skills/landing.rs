//! The end of a scheduled shot: it lands, or a stun keeps it from being launched.

use glam::Vec3;

use super::companion::Familiar;
use super::message::{Audience, Message};
use super::{Attack, Schedule, Shot};
use crate::anim::heading;
use crate::content::Content;
use crate::content::damage::{Damage, OverTime};
use crate::sim::hit::Hit;
use crate::sim::projectiles::{self, Launch, Source};
use crate::sim::sight::Sight;
use crate::sim::{Sim, Who};

/// Metres above a point of the ground at which things start, so that they are clear of it.
const CLEAR: f32 = 0.05;

/// Death or a stun stops whatever has not been launched.
pub fn cancel_stunned(sim: &mut Sim, schedule: &mut Schedule) {
    let tick = sim.tick();
    let (mut stopped, kept) = sim.with_roster(|roster| {
        let is_stunned = |who: Who, is_companions: bool| {
            roster
                .get(who)
                .is_none_or(|me| !me.vitals.is_alive() || me.action.is_reeling() && !is_companions)
        };
        let is_stopped = |own: &Attack| own.at >= tick && is_stunned(own.caster, own.is_companions);
        let shots =
            schedule.shots.extract_if(.., |shot| is_stopped(&shot.attack)).map(|shot| shot.attack);
        let stopped = schedule.attacks.extract_if(.., |attack| is_stopped(attack)).chain(shots);
        let stopped: Vec<(Who, u32)> = stopped.map(|own| (own.caster, own.credit.attack)).collect();
        let is_kept = |(_, launch): &(u32, Launch)| {
            launch.source.generation > 0
                || !launch
                    .source
                    .instigator
                    .is_some_and(|who| is_stunned(who, launch.is_companions))
        };
        let kept: Vec<bool> = sim.state.swarm.waiting.iter().map(is_kept).collect();
        (stopped, kept)
    });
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

pub fn land(sim: &mut Sim, content: &Content, shot: &Shot) -> Option<()> {
    let Attack { caster, faction, credit, sight, is_companions, .. } = shot.attack;
    let (recipe, terrain) = (credit.recipe, &content.level(sim.state.setup.level).terrain);
    let origin = sim.grid.find(caster).map_or(sight.point, |spot| spot.position);
    let target = sight.target.and_then(|target| sim.grid.find(target));
    if let Some(spot) = target.filter(|spot| shot.hurts && spot.is_alive && !spot.is_invulnerable)
        && let Some(damage) = recipe.damage(content)
    {
        let damage = share_of(damage, credit.shot, recipe.composer(content)?.count);
        sim.hits.push(Hit {
            attacker: Some(caster),
            credit: Some(credit),
            origin,
            point: sight.point,
            normal: origin - spot.position,
            direction: (spot.position - origin).normalize_or_zero(),
            ..Hit::on(spot.who, damage)
        });
    }

    let section = recipe.section(content)?;
    let source = Source { instigator: Some(caster), credit: Some(credit), ..Source::default() };
    let is_out_of_sight = !shot.hurts && sight.target.is_some_and(|target| target != caster);
    let is_out_of_sight = is_out_of_sight && target.is_some_and(|spot| spot.is_alive);
    for volley in section.on_impact.iter().filter(|_| !is_out_of_sight) {
        let from = sight.point + Vec3::Y * CLEAR;
        let onwards = Sight::at(from + (from - origin).with_y(0.0).normalize_or(Vec3::Z));
        let source = Source { generation: 1, ..source.clone() };
        projectiles::launch_volley(
            sim,
            volley,
            Launch::new(volley.projectile, faction, from, onwards, source),
        );
    }
    let actor = sim.state.actor(content, caster)?;
    if let Some(own) = &section.companion {
        let hand = actor.seen().hand(section, false, terrain);
        actor.caster.companion = Some(Box::new(Familiar::new(recipe, hand, own)));
    }
    let volley = section.launch.as_ref()?;
    let cast = actor
        .caster
        .cast
        .as_ref()
        .filter(|cast| cast.attack == credit.attack && section.area.is_none());
    let (sight, from) =
        (cast.map_or(sight, |cast| cast.sight), actor.seen().hand(section, is_companions, terrain));
    let sight = if sight.target == Some(caster) {
        Sight::at(from + heading(actor.body.now.yaw))
    } else {
        sight
    };
    let first =
        Launch { is_companions, ..Launch::new(volley.projectile, faction, from, sight, source) };
    projectiles::launch_volley(sim, volley, first);
    Some(())
}

/// Each shot of a volley carries a whole share of the total, and the last also what is left over.
fn share_of(total: Damage, shot: u32, count: u8) -> Damage {
    let (shots, each) = (f32::from(count), (total.amount / f32::from(count)).floor());
    Damage {
        amount: if shot + 1 < count.into() { each } else { total.amount - each * (shots - 1.0) },
        share: total.share / shots,
        over_time: total.over_time.map(|own| OverTime { total: own.total / shots, ..own }),
        ..total
    }
}
