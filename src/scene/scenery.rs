//! Draws the level: its model, its decor and its gates.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::{Frame, Instance};
use crate::content::Model;
use crate::content::level::Gate;
use crate::sim::Sim;

/// Ticks that a gate takes to rise, and to drop.
const GATE_TRAVEL: [f32; 2] = [70.0, 14.0];
/// The share of its height by which an open gate has risen.
const RAISED: f32 = 0.88;
/// The opacity of a gate that has come between the camera and the player.
const IN_THE_WAY: f32 = 0.2;

pub fn draw(frame: &mut Frame, sim: &Sim, alpha: f32) {
    let level = sim.level();
    place(frame, &level.model, Affine3A::IDENTITY).hidden = level.terrain.hidden.clone();
    for (model, at) in &level.decor {
        place(frame, model, *at);
    }
    let player =
        sim.roster().get(sim.player()).filter(|_| sim.shot().is_none()).map(|me| me.chest());
    for (gate, latch) in level.gates.iter().zip(&sim.progress().gates) {
        let Some(look) = gate.look.and_then(|look| sim.content().gate_looks.get(look)) else {
            continue;
        };
        let Some(model) = &look.model else { continue };
        let age = latch.moved.map_or(f32::MAX, |tick| (sim.tick() - tick) as f32 + alpha);
        let moved = (age / GATE_TRAVEL[usize::from(latch.is_shut)]).min(1.0);
        let risen = if latch.is_shut { 1.0 - moved * moved } else { moved };
        let at = Affine3A::from_translation(Vec3::Y * risen * RAISED * gate.size.y)
            * gate.frame
            * Affine3A::from_scale((gate.size / look.size).extend(1.0));
        let is_in_the_way = latch.is_shut && hides(gate, frame.camera.position, player);
        place(frame, model, at).tint.w = if is_in_the_way { IN_THE_WAY } else { 1.0 };
    }
}

fn hides(gate: &Gate, camera: Vec3, player: Option<Vec3>) -> bool {
    player.is_some_and(|player| gate.wall.is_between(camera, player))
}

fn place<'a>(frame: &'a mut Frame, model: &Arc<Model>, at: Affine3A) -> &'a mut Instance {
    let skeleton = &model.skeleton;
    let joints: Vec<Affine3A> = skeleton.rest_matrices().iter().map(|joint| at * *joint).collect();
    frame.add(model, &joints, &skeleton.rest().morph_weights)
}
