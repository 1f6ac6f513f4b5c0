//! The bot waits for a moving trap to pass. Enemies do not, so they can be lured into one.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Perception;
use crate::math::time::TICK_SECONDS;

/// It looks this many ticks ahead.
const HORIZON: u32 = 60;
const SAMPLE_TICKS: usize = 3;
/// Metres that it leaves between itself and a trap.
const MARGIN: f32 = 0.35;
/// After this many ticks without a safe moment, it takes the risk.
const PATIENCE: u32 = 600;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TrapAvoidance {
    waited: u32,
}

impl TrapAvoidance {
    pub fn must_wait(
        &mut self,
        perception: &Perception,
        steering: Vec3,
        is_boarding: bool,
    ) -> bool {
        let velocity = steering * perception.fighter.character.movement.speed.0;
        let is_ahead = would_be_struck(perception, velocity, is_boarding);
        self.waited = if is_ahead { self.waited + 1 } else { 0 };
        is_ahead && self.waited < PATIENCE && !would_be_struck(perception, Vec3::ZERO, is_boarding)
    }
}

/// Whether a trap would soon touch the fighter, if it kept to a velocity.
fn would_be_struck(perception: &Perception, velocity: Vec3, is_boarding: bool) -> bool {
    let (sim, capsule) =
        (perception.sim, perception.fighter.controller(perception.spatial.collision).capsule);
    let ends =
        [perception.position(), perception.position() + velocity * HORIZON as f32 * TICK_SECONDS];
    let way =
        capsule.bounds(ends[0]).union(capsule.bounds(ends[1])).expanded(Vec3::splat(1.0 + MARGIN));
    let movers = sim.level().movers.iter().zip(&sim.progress().movers).enumerate();
    let mut traps = movers.filter(|(_, (mover, state))| {
        mover.swept_bounds.intersects(&way)
            && !state.is_parked(mover)
            && (mover.damage.is_some() || mover.crush.is_some() && !is_boarding)
    });
    traps.any(|(index, (mover, state))| {
        (0..=HORIZON).step_by(SAMPLE_TICKS).any(|tick| {
            let feet = perception.position() + velocity * tick as f32 * TICK_SECONDS;
            let clock = mover.schedule.advance(state.clock, state.is_shut, tick as f32);
            let (axis, radius) = (capsule.axis(feet), capsule.radius + MARGIN);
            let parts = mover.instances(index, clock, state.is_shut);
            parts.iter().any(|part| part.deepest_contact(axis, radius).is_some())
        })
    })
}
