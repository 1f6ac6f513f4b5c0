//! The end of a tick: retired projectiles are removed, and whatever they requested is spawned.

use std::f32::consts::TAU;

use glam::Vec3;
use hecs::Entity;

use super::{Launch, ProjectileSource, launch, launch_volley};
use crate::content::level::{Faction, Spawn};
use crate::content::projectile::{MAX_GENERATIONS, PayloadTrigger};
use crate::content::{Content, Id, Projectile};
use crate::math::time::ticks;
use crate::math::yaw_of;
use crate::sim::ai::Brain;
use crate::sim::combat::aim::AimTarget;
use crate::sim::event::Limit;
use crate::sim::level::spawn_if_room;
use crate::sim::{Sim, ViewAngles};

/// Metres to the aim of a projectile that has nothing to aim at.
const DEFAULT_AIM_DISTANCE: f32 = 10.0;

#[derive(Clone)]
pub struct Retired {
    pub entity: Entity,
    pub serial: u32,
    pub storm: Option<u8>,
    pub pool: Option<usize>,
}

#[derive(Clone)]
pub enum SpawnRequest {
    Launch(Launch),
    Offspring(Offspring),
}

#[derive(Clone)]
pub struct Offspring {
    pub parent: Id<Projectile>,
    pub moment: PayloadTrigger,
    pub from: Vec3,
    pub direction: Vec3,
    pub faction: Faction,
    pub source: ProjectileSource,
}

pub fn run(sim: &mut Sim) {
    let projectiles = &mut sim.state.projectiles;
    for Retired { entity, serial, storm, pool } in sim.projectile_scratch.retired.drain(..) {
        projectiles.forget(serial, storm);
        match pool {
            // Looking them up in one short loop fetches many at once, ready for their reuse.
            Some(pool) if sim.state.world.contains(entity) => projectiles.pools[pool].push(entity),
            _ => drop(sim.state.world.despawn(entity)),
        }
    }
    let (content, tick) = (sim.content.clone(), sim.state.tick);
    let due: Vec<_> = sim.state.projectiles.waiting.extract_if(.., |(at, _)| *at <= tick).collect();
    let due = due.into_iter().map(|(_, launch)| SpawnRequest::Launch(launch));
    let mut requests = std::mem::take(&mut sim.projectile_scratch.requests);
    for request in due.chain(requests.drain(..)) {
        match request {
            SpawnRequest::Launch(request) => drop(launch(sim, request)),
            SpawnRequest::Offspring(request) => spawn_offspring(sim, &content, request),
        }
    }
    sim.projectile_scratch.requests = requests;
    refill_storms(sim);
}

fn spawn_offspring(sim: &mut Sim, content: &Content, offspring: Offspring) {
    let Offspring { parent, moment, from, direction, faction, source } = offspring;
    let Some(payload) =
        content.projectiles.get(parent).map(|definition| definition.payload(moment))
    else {
        return;
    };
    if source.generation > MAX_GENERATIONS {
        return sim.report.report_limit(Limit::Generations(parent));
    }
    let target = source.target.filter(|target| !source.excluded.contains(&target.serial));
    let target = target.and_then(|target| sim.grid.find(target)).filter(|proxy| proxy.is_alive);
    let aim = target.map_or(AimTarget::at(from + direction * DEFAULT_AIM_DISTANCE), AimTarget::on);
    for volley in &payload.volleys {
        launch_volley(
            sim,
            volley,
            Launch::new(volley.projectile, faction, from, aim, source.clone()),
        );
    }
    for &character in &payload.characters {
        let above = from + Vec3::Y * 0.1;
        let position = sim.collision().ground_below(above, 3.0).unwrap_or(from);
        let spawn = Spawn { position, yaw: yaw_of(direction), faction };
        spawn_if_room(sim, character, spawn, Some(Brain::hunting(None)));
    }
}

pub fn refill_storms(sim: &mut Sim) {
    let content = sim.content.clone();
    let storms = &content.level(sim.state.setup.level).storms;
    let counts = &mut sim.state.projectiles.storms;
    counts.resize(counts.len().max(storms.len()), 0);
    for (index, storm) in (0..=u8::MAX).zip(storms) {
        let (mut random, live) = (
            sim.state.random_of(index.into(), "storm"),
            sim.state.projectiles.storms[usize::from(index)],
        );
        let life = sim
            .content
            .projectiles
            .get(storm.projectile)
            .map_or(0, |definition| ticks(definition.life));
        for _ in live..storm.count {
            let from = storm.centre
                + (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * storm.size;
            let aim = AimTarget::at(
                from + ViewAngles::new(random.f32() * TAU, storm.pitch).direction()
                    * DEFAULT_AIM_DISTANCE,
            );
            // The first ones get random ages, or they would all expire and be replaced in waves.
            let head_start = if live == 0 { random.u32(..=life) } else { 0 };
            let is_launched = launch(
                sim,
                Launch {
                    head_start,
                    storm: Some(index),
                    ..Launch::new(
                        storm.projectile,
                        storm.faction,
                        from,
                        aim,
                        ProjectileSource::default(),
                    )
                },
            );
            if !is_launched {
                break;
            }
            sim.state.projectiles.storms[usize::from(index)] += 1;
        }
    }
}
