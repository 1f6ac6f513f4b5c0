//! A fighter's state, as the named bits that effect scripts test.

use glam::{Quat, Vec3};

use crate::anim::RigHierarchy;
use crate::content::moves::TimelineEntry;
use crate::sim::{FighterRef, Sim};

/// A fighter that moves fewer metres a tick than this is standing still.
const MIN_MOVING_SPEED: f32 = 0.005;

pub fn is_set(sim: &Sim, fighter: &FighterRef, bit: &str) -> bool {
    let (body, playing) = (fighter.body, fighter.playing());
    let displacement = (body.now.position - body.last.position).with_y(0.0);
    let is_moving = displacement.length() > MIN_MOVING_SPEED;
    // Moving diagonally sets the bits of both neighbouring directions.
    let is_heading = |direction: Vec3| {
        is_moving
            && displacement.normalize().dot(Quat::from_rotation_y(body.now.yaw) * direction) > 0.5
    };
    let is_in =
        |window: fn(&TimelineEntry) -> bool| playing.is_some_and(|playing| playing.is_in(window));
    match bit {
        "AIR" => !body.is_grounded,
        "CROUCH" => body.is_crouching,
        "MOVING" => is_moving,
        "FORWARD" => is_heading(Vec3::Z),
        "BACKWARD" => is_heading(Vec3::NEG_Z),
        "LEFT" => is_heading(Vec3::X),
        "RIGHT" => is_heading(Vec3::NEG_X),
        "STRIKE" => is_in(|entry| entry.strike.is_some()),
        "GUARDING" => is_in(|entry| entry.guard),
        "INVULNERABLE" => is_in(|entry| entry.invulnerable),
        "REELING" => fighter.move_state.is_in_hitstun(),
        "LOCKED_ON" => fighter.lock.target.is_some(),
        "DEAD" => !fighter.vitals.is_alive(),
        "ANIMAL_HEAD" => {
            fighter.moveset.rig.hierarchy.find_hook(RigHierarchy::BODY, bit, false).is_some()
        }
        _ => {
            let content = sim.content();
            let names = [
                Some(content.name(fighter.identity.character)),
                fighter.identity.weapon.map(|weapon| content.name(weapon)),
                playing.map(|playing| content.name(playing.active.action)),
                sim.level().ambience.surface_at(body.now.position).filter(|_| body.is_grounded),
            ];
            names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case(bit))
        }
    }
}
