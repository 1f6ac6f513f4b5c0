//! Keeps all effects together within their limits. The least visible give way first.

use glam::{Affine3A, Vec3};

use super::{Effects, Running, Stage};

pub const MAX_EFFECTS: usize = 4096;
/// A stop to runaway scripts: past this, no more are made.
pub const MAX_NODES: usize = 1 << 16;
pub const MAX_PARTICLES: u32 = 1 << 20;

/// Larger for what is near, and for what is in front of the camera.
fn visibility(running: &Running, camera: &Affine3A) -> f32 {
    let effect = &running.effect;
    let place = effect.nodes.first().map_or(&effect.origin, |node| &node.world).translation;
    let offset = place - Vec3::from(camera.translation);
    let ahead = offset.normalize_or_zero().dot(camera.matrix3.z_axis.into());
    (1.1 + ahead) / (1.0 + offset.length())
}

impl Effects {
    pub(super) fn keep_to_budget(&mut self, stage: &dyn Stage) {
        let excess = self.running.len().saturating_sub(MAX_EFFECTS);
        if excess == 0 && self.shared.particles <= MAX_PARTICLES {
            return;
        }
        let camera = stage.camera();
        let mut order: Vec<_> =
            self.running.iter().map(|own| visibility(own, &camera)).zip(0..).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        let shared = &mut self.shared;
        for (rank, (_, index)) in order.into_iter().enumerate() {
            if rank >= excess && shared.particles <= MAX_PARTICLES {
                break;
            }
            let running: &mut Running = &mut self.running[index];
            running.is_dropped = rank < excess;
            running.effect.visit_mut(&mut |effect| {
                for emitter in effect.nodes.iter_mut().flat_map(|node| &mut node.emitters) {
                    let cleared = emitter.clear(shared.serial());
                    shared.particles = shared.particles.saturating_sub(cleared);
                    shared.dropped.particles += u64::from(cleared);
                }
            });
        }
        shared.dropped.effects += excess as u64;
        self.running.retain(|running| !running.is_dropped);
    }
}
