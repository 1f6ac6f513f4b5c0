//! A fighter's state, as the named bits that effect scripts test.

use glam::{Quat, Vec3};

use crate::anim::Figure;
use crate::content::moves::Entry;
use crate::sim::{FighterRef, Sim};

/// Metres a tick below which a fighter is standing still.
const STILL: f32 = 0.005;

pub fn is_set(sim: &Sim, seen: &FighterRef, bit: &str) -> bool {
    let (body, playing) = (seen.body, seen.playing());
    let stride = (body.now.position - body.last.position).with_y(0.0);
    let is_moving = stride.length() > STILL;
    // A diagonal sets both of its neighbours.
    let heads = |way: Vec3| {
        is_moving && stride.normalize().dot(Quat::from_rotation_y(body.now.yaw) * way) > 0.5
    };
    let is_in = |window: fn(&Entry) -> bool| playing.is_some_and(|playing| playing.is_in(window));
    match bit {
        "AIR" => !body.is_grounded,
        "CROUCH" => body.is_crouching,
        "MOVING" => is_moving,
        "FORWARD" => heads(Vec3::Z),
        "BACKWARD" => heads(Vec3::NEG_Z),
        "LEFT" => heads(Vec3::X),
        "RIGHT" => heads(Vec3::NEG_X),
        "STRIKE" => is_in(|entry| entry.strike.is_some()),
        "GUARDING" => is_in(|entry| entry.guard),
        "INVULNERABLE" => is_in(|entry| entry.invulnerable),
        "REELING" => seen.action.is_in_hitstun(),
        "LOCKED_ON" => seen.lock.target.is_some(),
        "DEAD" => !seen.vitals.is_alive(),
        "ANIMAL_HEAD" => seen.moveset.rig.figure.find_hook(Figure::BODY, bit, false).is_some(),
        _ => {
            let content = sim.content();
            let names = [
                Some(content.name(seen.identity.character)),
                seen.identity.weapon.map(|weapon| content.name(weapon)),
                playing.map(|playing| content.name(playing.active.action)),
                sim.level().ambience.surface_at(body.now.position).filter(|_| body.is_grounded),
            ];
            names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case(bit))
        }
    }
}
