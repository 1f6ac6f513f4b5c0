//! Draws the level: its model, its decor and its gates.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::{Frame, Instance};
use crate::content::Model;
use crate::sim::Sim;

/// Ticks that a gate takes to rise, and to drop.
const GATE_TRAVEL: [f32; 2] = [70.0, 14.0];
/// The share of its height by which an open gate has risen.
const RAISED: f32 = 0.88;

pub fn draw(frame: &mut Frame, sim: &Sim, alpha: f32) {
    let level = sim.level();
    place(frame, &level.model, Affine3A::IDENTITY).hidden = level.terrain.hidden.clone();
    for (model, at) in &level.decor {
        place(frame, model, *at);
    }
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
        place(frame, model, at);
    }
}

fn place<'a>(frame: &'a mut Frame, model: &Arc<Model>, at: Affine3A) -> &'a mut Instance {
    let instance = frame.add_at_rest(model, at);
    instance.gives_way = true;
    instance
}
