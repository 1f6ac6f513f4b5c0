//! Holds fighters to the plane of a side-on camera, whatever has moved them off it.

use std::sync::atomic::{AtomicBool, Ordering};

use glam::{Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use crate::math::{FloatOps, yaw_direction, yaw_of};
use crate::physics::CollisionWorld;
use crate::sim::level::cameras::{self, CameraChoice};
use crate::sim::world::fighter::FighterMut;
use crate::sim::{FighterRef, Sim};

/// Metres a second at which a fighter that arrives beside the plane is drawn on to it.
const PULL_SPEED: f32 = 4.0;
/// A fighter within this many metres of the plane is on it.
const TOLERANCE: f32 = 1e-3;
/// Steering that has less than this fraction of itself along the plane is ignored.
const DEAD_ZONE: f32 = 0.25;
/// A fighter that was within this many metres of the plane is held to it, even over a pit.
const HELD_WITHIN: f32 = 0.02;
/// The way to the plane is tried for this many of a body's radii.
const LOOK_AHEAD: usize = 24;

/// It runs before separation, so that fighters are pushed apart along the plane.
pub fn run(sim: &mut Sim) {
    if !sim.level().cameras.has_plane {
        return;
    }
    // A player may have been teleported since the last tick ended.
    cameras::run(sim);
    for_each_fighter(sim, |fighter, plane, collision| {
        if let Some(controls) = fighter.controls.get_mut() {
            controls.plane_normal = plane.map(|(normal, _)| normal.xz());
        }
        if let Some((normal, point)) = plane {
            hold(fighter, normal, point, collision);
            face_along(fighter, normal);
        }
    });
}

/// Undoes what separation has done across the plane.
pub fn run_again(sim: &mut Sim) {
    if !sim.level().cameras.has_plane {
        return;
    }
    let has_moved = AtomicBool::new(false);
    for_each_fighter(sim, |fighter, plane, collision| {
        if plane.is_some_and(|(normal, point)| hold(fighter, normal, point, collision)) {
            has_moved.store(true, Ordering::Relaxed);
        }
    });
    if has_moved.into_inner() {
        sim.rebuild_grid();
    }
}

/// Visits each fighter with the normal of its plane and a point on it. One that cannot be drawn on to
/// its plane has none, and so is free to find its own way there.
fn for_each_fighter(
    sim: &mut Sim,
    visit: impl Fn(&mut FighterMut, Option<(Vec3, Vec3)>, &CollisionWorld) + Sync,
) {
    let level = sim.content.level(sim.state.setup.level);
    let players: SmallVec<[_; 8]> =
        sim.present_players().map(|it| (sim.position_of(it), it.camera, it.fighter)).collect();
    let (collision, kill_plane) = (&sim.collision, level.kill_plane());
    sim.state.par_for_each::<()>(&sim.content, &mut sim.report.events, |fighter, _| {
        let from = fighter.body.last.position;
        let own = players.iter().find(|(.., id)| *id == fighter.id);
        let choice = own.map(|(_, choice, _)| *choice).unwrap_or_else(|| {
            let gap = |(position, ..): &&(Vec3, _, _)| position.distance_squared(from);
            let nearest = players.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
            let ruled = nearest.and_then(|(_, choice, _)| choice.ruled);
            let mut choice = CameraChoice { ruled, area: fighter.as_ref().controls.area };
            choice.follow(level, &fighter.as_ref());
            if let Some(controls) = fighter.controls.get_mut() {
                controls.area = choice.area;
            }
            choice
        });
        let (camera, point) = choice.resolve(level);
        let normal = level.cameras.get(Some(camera)).plane_normal();
        let normal = normal.filter(|&normal| {
            can_be_drawn(&fighter.as_ref(), normal, point, collision, kill_plane)
        });
        visit(fighter, normal.map(|normal| (normal, point)), collision);
    });
}

/// Whether the straight way to the plane has ground all along it, and no wall across it.
fn can_be_drawn(
    fighter: &FighterRef,
    normal: Vec3,
    point: Vec3,
    collision: &CollisionWorld,
    kill_plane: f32,
) -> bool {
    let (body, controller) = (fighter.body, fighter.controller(collision));
    let (radius, gap) = (controller.capsule.radius, |at: Vec3| (point - at).dot(normal));
    let mut at = body.now.position;
    if gap(body.last.position).abs() <= HELD_WITHIN
        || fighter.character.body.fixed
        || collision.open_ground_at(at, at + normal * gap(at), radius, controller.capsule).is_some()
    {
        return true;
    }
    for _ in 0..LOOK_AHEAD {
        let before = gap(at);
        let stride = normal * before.clamp(-radius, radius);
        at = controller.move_and_slide(at, body.is_grounded, stride).position;
        let above = at + Vec3::Y * controller.capsule.climb();
        let depth = (above.y - kill_plane).at_least(0.0);
        if !fighter.modes.is_flying() && collision.ground_below(above, depth).is_none() {
            return false;
        }
        // What stands on the plane itself must not free a fighter that it has nudged aside.
        if before.abs() <= radius {
            break;
        }
        if before.abs() - gap(at).abs() < radius / 2.0 {
            return false;
        }
    }
    true
}

/// Returns whether the fighter had to be moved.
fn hold(fighter: &mut FighterMut, normal: Vec3, point: Vec3, collision: &CollisionWorld) -> bool {
    if fighter.character.body.fixed || fighter.modes.is_attached() {
        return false;
    }
    let body = &mut *fighter.body;
    body.velocity = body.velocity.reject_from_normalized(normal);
    body.knockback = body.knockback.reject_from_normalized(normal);
    let [before, now] = [body.last, body.now].map(|at| (at.position - point).dot(normal));
    let pull = if fighter.clock.is_stopped { 0.0 } else { PULL_SPEED * fighter.clock.seconds() };
    let allowed = (before.abs() - pull).at_least(0.0);
    let correction = now.clamp(-allowed, allowed) - now;
    if correction.abs() > TOLERANCE {
        let (from, is_grounded) = (body.now.position, body.is_grounded);
        let controller = fighter.as_ref().controller(collision);
        fighter.body.now.position =
            controller.move_and_slide(from, is_grounded, normal * correction).position;
    }
    correction.abs() > TOLERANCE
}

/// A fighter that has nothing else to face turns to the nearer way along the plane.
fn face_along(fighter: &mut FighterMut, normal: Vec3) {
    let it = fighter.as_ref();
    let is_idle = it.move_state.active.is_none() && !it.strafes() && it.steering() == Vec3::ZERO;
    if is_idle && it.vitals.is_alive() && !it.clock.is_stopped && !it.character.body.fixed {
        let right = normal.cross(Vec3::Y);
        let along = if yaw_direction(it.body.now.yaw).dot(right) < -1e-3 { -right } else { right };
        let max_turn = it.character.movement.turn.0.to_radians() * it.clock.seconds();
        fighter.body.turn_to(yaw_of(along), max_turn);
    }
}

impl FighterRef<'_> {
    /// The part of some steering that its plane allows. A diagonal keeps its full speed.
    pub(in crate::sim) fn along_plane(&self, steering: Vec3) -> Vec3 {
        let Some(normal) = self.controls.plane_normal else { return steering };
        let along = steering.reject_from_normalized(Vec3::new(normal.x, 0.0, normal.y));
        match along.length() > steering.length() * DEAD_ZONE {
            true => (along * 1.5).clamp_length_max(steering.length()),
            false => Vec3::ZERO,
        }
    }
}
