//! Draws the level: its pieces, its lights and its movers.

use std::sync::Arc;

use glam::Affine3A;

use super::crowd::cached_poses::CachedPoses;
use super::frame::{Frame, Instance};
use crate::content::Model;
use crate::content::level::{Light, MoverBody, Piece};
use crate::content::model::{LightKind, PunctualLight};
use crate::sim::Sim;

/// Pieces are sorted into cubes of this size, in metres.
const CELL_SIZE: f32 = 32.0;

/// The pieces and lights of a level. They never move, so they are posed and uploaded once.
#[derive(Default)]
pub struct Scenery {
    /// Pieces that are near each other are together, so that they can be culled in groups.
    pub poses: CachedPoses,
    pub lights: Vec<SceneryLight>,
}

pub struct SceneryLight {
    pub source: PunctualLight,
    pub transform: Affine3A,
    /// Keeps lights from flickering in step.
    pub seed: f32,
}

#[derive(Default)]
pub struct SceneryDrawer {
    /// The pieces that `scenery` was made from. Each load of a level has its own.
    pieces: Option<Arc<[Piece]>>,
    scenery: Arc<Scenery>,
}

impl SceneryDrawer {
    pub fn draw(&mut self, frame: &mut Frame, sim: &Sim, alpha: f32) {
        let level = sim.level();
        if !self.pieces.as_ref().is_some_and(|pieces| Arc::ptr_eq(pieces, &level.pieces)) {
            self.scenery = Arc::new(Scenery::new(&level.pieces, &level.lights));
            self.pieces = Some(level.pieces.clone());
        }
        frame.scenery = self.scenery.clone();
        draw_movers(frame, sim, alpha);
    }
}

impl Scenery {
    pub fn new(pieces: &[Piece], level_lights: &[Light]) -> Self {
        let mut lights = Vec::new();
        let mut first_seed = 0;
        for Piece { model, transform, roles, .. } in
            pieces.iter().filter(|piece| !piece.model.lights.is_empty())
        {
            let sources = model.lights.iter().filter(|source| {
                source.kind != LightKind::Directional
                    && roles.is_placed[source.joint]
                    && model.skeleton.is_visible(source.joint, &model.skeleton.rest().morph_weights)
            });
            lights.extend(sources.map(|source| SceneryLight {
                source: source.clone(),
                transform: *transform * model.skeleton.rest_matrices()[source.joint],
                seed: (first_seed + source.joint) as f32,
            }));
            first_seed += model.skeleton.len();
        }
        lights.extend(level_lights.iter().zip(first_seed..).map(|(light, seed)| SceneryLight {
            source: light.source.clone(),
            transform: light.transform,
            seed: seed as f32,
        }));

        let mut sorted: Vec<&Piece> = pieces.iter().collect();
        sorted.sort_by_cached_key(|piece| {
            let cell = (piece.transform.translation / CELL_SIZE).floor().as_ivec3();
            (cell.x, cell.z, cell.y)
        });
        let mut posed = Frame::default();
        for Piece { model, transform, roles, .. } in sorted {
            add_scenery(&mut posed, model, *transform).hidden = roles.hidden.clone();
        }
        let poses = CachedPoses {
            id: CachedPoses::new_id(),
            instances: std::mem::take(&mut posed.instances),
            joints: std::mem::take(&mut posed.joints),
            morph_weights: posed.morph_weights,
        };
        Self { poses, lights }
    }
}

fn draw_movers(frame: &mut Frame, sim: &Sim, alpha: f32) {
    for (mover, state) in sim.level().movers.iter().zip(&sim.progress().movers) {
        let clock = mover.schedule.interpolate(state.last_clock, state.clock, alpha);
        if let MoverBody::Piece { model, roles, scale, .. } = &mover.body {
            let transform = mover.frame(clock) * *scale;
            let instance = add_scenery(frame, model, transform);
            instance.hidden = roles.hidden.clone();
            let (joints, weights) = (instance.joints.clone(), instance.morph_weights.clone());
            if !weights.is_empty()
                && let Some(pose) = mover.pose(clock)
            {
                frame.morph_weights[weights].copy_from_slice(&pose.morph_weights);
            }
            for (drawn, joint) in frame.joints[joints].iter_mut().zip(&*mover.joints(clock)) {
                *drawn = transform * *joint;
            }
        } else if let Some((look, size)) = mover.gate_look(&sim.content().gate_looks)
            && let Some(model) = &look.model
        {
            let stretch = Affine3A::from_scale((size / look.size).extend(1.0));
            add_scenery(frame, model, mover.frame(clock) * stretch);
        }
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
