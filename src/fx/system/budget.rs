//! Keeps the total numbers of effects and particles within limits. The least visible go first.

use glam::{Affine3A, Vec3};

use super::root::RootEffect;
use crate::fx::effect::Effect;
use crate::fx::interpreter::shared::SharedState;
use crate::fx::world::EffectWorld;

pub const MAX_EFFECTS: usize = 4096;
pub const MAX_PARTICLES: u32 = 1 << 20;

/// The score is higher for an effect that is near the camera, and for one in front of it.
fn visibility(effect: &Effect, camera: &Affine3A) -> f32 {
    let position = effect.nodes.first().map_or(&effect.origin, |node| &node.transform).translation;
    let offset = position - Vec3::from(camera.translation);
    let ahead = offset.normalize_or_zero().dot(camera.matrix3.z_axis.into());
    (1.1 + ahead) / (1.0 + offset.length())
}

/// Removes excess effects, and clears the particles of others until few enough are left.
pub fn enforce(roots: &mut Vec<RootEffect>, shared: &mut SharedState, world: &dyn EffectWorld) {
    let excess = roots.len().saturating_sub(MAX_EFFECTS);
    if excess == 0 && shared.births.live_particles <= MAX_PARTICLES {
        return;
    }
    let camera = world.camera();
    let mut order: Vec<(f32, usize)> =
        roots.iter().map(|root| visibility(&root.effect, &camera)).zip(0..).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (rank, (_, index)) in order.into_iter().enumerate() {
        if rank >= excess && shared.births.live_particles <= MAX_PARTICLES {
            break;
        }
        let root = &mut roots[index];
        root.is_dropped = rank < excess;
        root.effect.visit_mut(&mut |effect| {
            for emitter in effect.nodes.iter_mut().flat_map(|node| &mut node.emitters) {
                let cleared = emitter.clear(shared.next_serial());
                shared.births.live_particles = shared.births.live_particles.saturating_sub(cleared);
                shared.births.dropped_particles += u64::from(cleared);
            }
        });
    }
    shared.dropped_effects += excess as u64;
    roots.retain(|root| !root.is_dropped);
}
