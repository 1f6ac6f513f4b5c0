//! A fighter that falls below the kill plane dies, or is put back at its last safe position.

use glam::Vec3;

use crate::physics::{CollisionWorld, Layers};
use crate::sim::combat::hit::{Hit, HitGeometry};
use crate::sim::movement::body::Body;
use crate::sim::movement::modes;
use crate::sim::world::players::slot_of;
use crate::sim::{Event, EventKind, Sim};

/// A position is safe to be put back on if it has this many metres of ground on every side.
const SAFE_MARGIN: f32 = 1.2;

pub fn run(sim: &mut Sim) {
    let level = sim.content.level(sim.state.setup.level);
    let kill_plane = level.kill_plane();
    let mut players = std::mem::take(&mut sim.state.players);
    let is_party = players.len() > 1;
    for player in players.iter_mut().filter(|_| level.falls.damage.is_some() || is_party) {
        let Some(fighter) = sim.state.fighter_mut(&sim.content, player.fighter) else { continue };
        let position = fighter.body.now.position;
        let stands = fighter.vitals.is_alive() && fighter.body.is_grounded;
        if stands && position.y > kill_plane && is_safe(position, &sim.collision) {
            player.last_safe_position = position;
        }
    }
    let has_fallen =
        |body: &Body| body.now.position.y <= kill_plane || body.now.position.y.is_nan();
    sim.state.for_each_where(&sim.content, has_fallen, |fighter| {
        let (position, yaw) = (fighter.body.now.position, fighter.body.now.yaw);
        if level.practice {
            let home = fighter.identity.home;
            return modes::relocate(fighter, home, yaw, &mut sim.report.events);
        }
        let slot = slot_of(&players, fighter.id);
        // A player's body is put where the others can get to it.
        if let Some(slot) = slot.filter(|_| is_party && !fighter.vitals.is_alive()) {
            let place = players[slot].last_safe_position;
            return modes::relocate(fighter, place, yaw, &mut sim.report.events);
        }
        let slot = slot.filter(|_| fighter.vitals.is_alive());
        let (point, amount) = match slot.zip(level.falls.damage) {
            Some((slot, damage)) => (players[slot].last_safe_position, damage.0),
            None => (position.with_y(kill_plane), fighter.vitals.health as f32),
        };
        modes::relocate(fighter, point, yaw, &mut sim.report.events);
        if fighter.vitals.is_alive() {
            let mut hit =
                Hit::exact(fighter.id, amount, HitGeometry { point, ..Default::default() });
            // A fall causes a flinch however recent the last pain was.
            hit.damage.melee = true;
            sim.hits.push(hit);
            sim.report.events.push(Event { fighter: fighter.id, kind: EventKind::Fell });
        }
    });
    sim.state.players = players;
}

/// A mover does not count as ground, because it may have gone by the time that the player is put back.
fn is_safe(feet: Vec3, collision: &CollisionWorld) -> bool {
    let has_ground = |way: Vec3| {
        let hit = collision.cast_ray(
            Layers::BODIES,
            feet + way * SAFE_MARGIN + Vec3::Y,
            Vec3::NEG_Y,
            1.7,
        );
        hit.is_some_and(|hit| hit.mover.is_none())
    };
    [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::ZERO].into_iter().all(has_ground)
}
