//! The Senses switch: each watchful fighter's cone of sight, its patrol and its last known place.

use egui::Color32;
use glam::Vec3;

use super::debug_draw::DebugDraw;
use crate::content::character::AlertState;
use crate::content::level::Patrol;
use crate::math::yaw_direction;
use crate::physics::Layers;
use crate::sim::{FighterRef, Sim};

/// The number of rays that outline a cone.
const RAYS: u32 = 32;
const PATROL: Color32 = Color32::LIGHT_BLUE;
/// Metres above the ground at which lines are drawn.
const LIFT: Vec3 = Vec3::new(0.0, 0.05, 0.0);

/// It draws nothing for a fighter that has no `awareness`, patrol or leader.
pub fn draw(debug: &DebugDraw, sim: &Sim, fighter: &FighterRef, alpha: f32) {
    let Some(watch) = sim.watch_debug_info(fighter).filter(|_| fighter.vitals.is_alive()) else {
        return;
    };
    let (alert, feet) = (fighter.alert(), fighter.body.position_at(alpha) + LIFT);
    let color = match alert.state {
        AlertState::Unaware | AlertState::Returning => Color32::LIGHT_GREEN,
        AlertState::Suspicious | AlertState::Searching => Color32::YELLOW,
        AlertState::Fighting => Color32::LIGHT_RED,
    };
    draw_sight(debug, sim, fighter, feet, color);
    let text = format!("{}, {:.0}%", alert.state.key(), alert.level * 100.0);
    debug.tag(fighter.chest(), &text, color);
    if let Some((patrol, next)) = watch.patrol {
        draw_patrol(debug, patrol, next);
    }
    if let Some(place) = watch.last_known_place.map(|place| place + LIFT) {
        debug.ring(place, 0.5, color);
        debug.path(&[feet, place], 1.0, color);
        debug.tag(place, "last known place", color);
    }
    if let Some(leader) = watch.leader.and_then(|id| sim.grid().find(id)) {
        debug.arrow(feet, leader.position + LIFT, PATROL);
    }
}

/// The cone is cut off where the level blocks it at eye height. The inner arc is for a crouching foe.
fn draw_sight(debug: &DebugDraw, sim: &Sim, fighter: &FighterRef, feet: Vec3, color: Color32) {
    let (behaviour, eye) = (&fighter.character.behaviour, feet + Vec3::Y * fighter.height() * 0.9);
    let rays = (0..=RAYS).map(|step| {
        let turn = (step as f32 / RAYS as f32 - 0.5) * fighter.field_of_view();
        let direction = yaw_direction(fighter.body.now.yaw + turn);
        let wall = sim.collision().cast_ray(Layers::SIGHT, eye, direction, behaviour.sight);
        (direction, wall.map_or(behaviour.sight, |wall| wall.distance))
    });
    let rays: Vec<_> = rays.collect();
    let arc = |range: f32| {
        rays.iter().map(move |&(direction, clear)| feet + direction * clear.min(range))
    };
    debug.outline(arc(behaviour.sight).chain([feet]), 2.0, color);
    let crouched: Vec<_> = arc(behaviour.sight * behaviour.awareness.crouch_sight).collect();
    debug.path(&crouched, 1.0, color);
    if behaviour.awareness.near > 0.0 {
        debug.ring(feet, behaviour.awareness.near.min(behaviour.sight), color.gamma_multiply(0.4));
    }
}

fn draw_patrol(debug: &DebugDraw, patrol: &Patrol, next: usize) {
    let end_of = |leg| patrol.points[patrol.end_of(leg)].position + LIFT;
    for leg in 0..patrol.legs() {
        debug.arrow(end_of(leg), end_of(leg + 1), PATROL);
    }
    for (index, point) in patrol.points.iter().enumerate() {
        let color = if index == next { Color32::GOLD } else { PATROL };
        debug.ring(point.position + LIFT, 0.25, color);
        debug.label(point.position, &(index + 1).to_string(), color);
    }
}
