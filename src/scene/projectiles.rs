//! Draws the models and trails of projectiles.

use super::camera::culling::CullingView;
use super::frame::{Frame, Streak};
use crate::fx::uniform_transform;
use crate::math::time::TICK_SECONDS;
use crate::sim::{ProjectileRef, Sim};

/// After this many models, the remaining projectiles are drawn only as trails.
const MAX_MODELS: usize = 4096;
/// So is a projectile further than this many metres from the camera.
const MAX_MODEL_DISTANCE: f32 = 60.0;
/// After this many models, the rest are frustum culled.
const MAX_UNCULLED_MODELS: usize = 64;
/// A model within this many metres of the frustum is not culled.
const FRUSTUM_MARGIN: f32 = 2.0;

pub fn draw(frame: &mut Frame, sim: &Sim, culling: &CullingView, alpha: f32) {
    let (eye, mut models) = (frame.camera.position, 0);
    sim.for_each_projectile(|projectile| {
        let ProjectileRef { definition, positions: [last, now], rotations, age, .. } = projectile;
        let (look, head) = (&definition.look, last.lerp(now, alpha));
        if let Some(trail) = &look.trail {
            let ticks = (trail.length.0 / TICK_SECONDS).min((age as f32 - 2.0 + alpha).max(0.0));
            frame.streaks.push(Streak {
                head,
                width: trail.width.0,
                tail: head - (now - last) * ticks,
                glow: trail.glow.0,
                color: trail.color.0.extend(1.0).to_array(),
            });
        }
        if let Some(model) = &look.model
            && models < MAX_MODELS
            && head.distance_squared(eye) < MAX_MODEL_DISTANCE.powi(2)
            && (models < MAX_UNCULLED_MODELS
                || culling.may_see_point(head, FRUSTUM_MARGIN + definition.radius))
        {
            let rotation = rotations[0].slerp(rotations[1], alpha);
            frame.add_at_rest(model, uniform_transform(head, rotation, look.scale));
            models += 1;
        }
    });
}
