//! Draws the level: its model, its decor and its gates.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::frame::{Frame, Instance};
use crate::content::Model;
use crate::sim::Sim;

const GATE_RISE_TICKS: f32 = 70.0;
const GATE_DROP_TICKS: f32 = 14.0;
/// An open gate is raised by this fraction of its height.
const GATE_LIFT: f32 = 0.88;

pub fn draw(frame: &mut Frame, sim: &Sim, alpha: f32) {
    let level = sim.level();
    add_scenery(frame, &level.model, Affine3A::IDENTITY).hidden = level.terrain.hidden.clone();
    for (model, transform) in &level.decor {
        add_scenery(frame, model, *transform);
    }
    for (gate, state) in level.gates.iter().zip(&sim.progress().gates) {
        let Some(look) = gate.look.and_then(|look| sim.content().gate_looks.get(look)) else {
            continue;
        };
        let Some(model) = &look.model else { continue };
        let age = state.moved.map_or(f32::MAX, |tick| (sim.tick() - tick) as f32 + alpha);
        let duration = if state.is_shut { GATE_DROP_TICKS } else { GATE_RISE_TICKS };
        let progress = (age / duration).min(1.0);
        let risen = if state.is_shut { 1.0 - progress * progress } else { progress };
        let transform = Affine3A::from_translation(Vec3::Y * risen * GATE_LIFT * gate.size.y)
            * gate.transform
            * Affine3A::from_scale((gate.size / look.size).extend(1.0));
        add_scenery(frame, model, transform);
    }
}

fn add_scenery<'a>(
    frame: &'a mut Frame,
    model: &Arc<Model>,
    transform: Affine3A,
) -> &'a mut Instance {
    let instance = frame.add_at_rest(model, transform);
    instance.fades_as_occluder = true;
    instance
}
