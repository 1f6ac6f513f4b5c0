//! Finds, removes and reflects the projectiles near a fighter, for rules.

use glam::Vec3;
use hecs::Entity;

use super::components::Flight;
use super::impact::MIN_REBOUND;
use super::{Launch, ProjectileSource, launch};
use crate::math::FloatOps;
use crate::math::time::TICK_SECONDS;
use crate::sim::combat::aim::AimTarget;
use crate::sim::combat::attack::Instigator;
use crate::sim::{Event, EventKind, FighterId, Sim};

impl Sim {
    /// Those of a fighter's foes that are within `radius` of its chest, nearest first.
    pub(in crate::sim) fn projectiles_near(
        &self,
        id: FighterId,
        radius: f32,
    ) -> Vec<(Entity, Flight)> {
        let found =
            self.with_fighters(|all| all.get(id).map(|it| (it.chest(), it.identity.faction)));
        let Some((chest, faction)) = found else { return Vec::new() };
        let distance = |flight: &Flight| flight.position.distance(chest);
        let mut query = self.state.world.query::<(Entity, &Flight)>();
        let near = query.iter().filter(|(_, it)| {
            it.is_active && faction.opposes(it.faction) && distance(it) <= radius
        });
        let mut near: Vec<_> = near.map(|(entity, flight)| (entity, flight.clone())).collect();
        near.sort_unstable_by(|(_, a), (_, b)| {
            distance(a).total_cmp(&distance(b)).then(a.serial.cmp(&b.serial))
        });
        near
    }
}

/// A projectile that is removed does nothing more. One that a parry could not reflect flies on.
pub fn stop_near(sim: &mut Sim, serial: u32, radius: f32, reflects: bool) -> Option<()> {
    let id = sim.state.find(serial)?;
    let faction = sim.with_fighters(|fighters| Some(fighters.get(id)?.identity.faction))?;
    sim.may_work(sim.projectile_count() / 16).then_some(())?;
    for (entity, flight) in sim.projectiles_near(id, radius) {
        let step = flight.position - flight.last;
        let scale = sim.world_time().scale();
        let can_reflect = (step != Vec3::ZERO || scale == 0.0)
            && sim.content.projectiles.get(flight.kind).is_some_and(|it| it.reflects);
        if reflects && !can_reflect {
            continue;
        }
        let source = sim
            .state
            .world
            .get::<&ProjectileSource>(entity)
            .map(|source| ProjectileSource::clone(&source));
        sim.state.projectiles.forget(flight.serial, flight.storm);
        sim.state.world.despawn(entity).ok();
        let Some(source) = source.ok().filter(|_| reflects) else { continue };
        let (from, sender) =
            (flight.position, source.instigator.fighter.and_then(|it| sim.grid.find(it)));
        let away = if step == Vec3::ZERO { from - sim.grid.find(id)?.chest() } else { -step };
        let aim = sender.map_or(AimTarget::at(from + away), AimTarget::on);
        let instigator = Instigator { fighter: Some(id), stamp: None, ..source.instigator };
        let back =
            Launch::new(flight.kind, faction, from, aim, ProjectileSource { instigator, ..source });
        // In stopped time its speed is not known, so it starts afresh.
        let speed = (scale > 0.0).then(|| step.length() / (TICK_SECONDS * scale));
        launch(sim, Launch { rebound: speed.map(|speed| speed.at_least(MIN_REBOUND)), ..back });
        let kind = EventKind::Reflected { point: from, direction: aim.point - from };
        sim.report.events.push(Event { fighter: id, kind });
    }
    Some(())
}
