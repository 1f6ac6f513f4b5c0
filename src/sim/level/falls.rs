//! Whoever falls out of the level dies of it, or is put back.

use glam::Vec3;

use crate::content::damage::Damage;
use crate::physics::Collider;
use crate::sim::combat::hit::Hit;
use crate::sim::movement::body::Body;
use crate::sim::{Event, EventKind, Sim};

/// Metres of level ground on every side that make a place safe to be put back on.
const SAFE: f32 = 1.2;

pub fn run(sim: &mut Sim) {
    let (level, player) = (sim.content.level(sim.state.setup.level), sim.state.player);
    if let Some(me) =
        sim.state.fighter_mut(&sim.content, player).filter(|_| level.falls.damage.is_some())
    {
        let position = me.body.now.position;
        let stands = me.vitals.is_alive() && me.body.is_grounded && position.y > level.kill_plane();
        if stands && is_safe(position, &level.terrain.walls) {
            sim.state.progress.last_safe_position = position;
        }
    }
    let (foothold, abyss) = (sim.state.progress.last_safe_position, level.kill_plane());
    let has_fallen = |body: &Body| body.now.position.y <= abyss || body.now.position.y.is_nan();
    sim.state.for_each_where(&sim.content, has_fallen, |actor| {
        let (position, yaw) = (actor.body.now.position, actor.body.now.yaw);
        let toll = level.falls.damage.filter(|_| actor.id == player && actor.vitals.is_alive());
        if level.practice {
            *actor.body = Body::at(actor.identity.home, yaw);
            return;
        }
        let point = if toll.is_some() { foothold } else { position.with_y(level.kill_plane()) };
        *actor.body = Body::at(point, yaw);
        if actor.vitals.is_alive() {
            let amount = toll.map_or(actor.vitals.health as f32, |toll| toll.0);
            let damage = Damage { amount, unblockable: true, ..Damage::default() };
            sim.hits.push(Hit { point, is_exact: true, ..Hit::on(actor.id, damage) });
            sim.report.events.push(Event { fighter: actor.id, kind: EventKind::Fell });
        }
    });
}

fn is_safe(feet: Vec3, level: &Collider) -> bool {
    let has_ground = |way: Vec3| level.cast_ray(feet + way * SAFE + Vec3::Y, Vec3::NEG_Y, 1.7);
    [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(|way| has_ground(way).is_some())
}
