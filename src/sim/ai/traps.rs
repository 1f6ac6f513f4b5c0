//! The bot waits for a moving trap to pass, and gets out of its way. Enemies do not, so they can be
//! lured into one.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Perception;
use crate::content::level::Mover;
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
    /// The steering that it wants, unless a trap would strike it.
    pub fn steer(&mut self, perception: &Perception, wanted: Vec3, is_boarding: bool) -> Vec3 {
        let velocity = wanted * perception.fighter.character.movement.speed.0;
        let is_in_danger = striking_trap(perception, velocity, is_boarding).is_some();
        self.waited = if is_in_danger { self.waited + 1 } else { 0 };
        if !is_in_danger || self.waited >= PATIENCE && wanted != Vec3::ZERO {
            return wanted;
        }
        let overhead = striking_trap(perception, Vec3::ZERO, is_boarding);
        overhead.map_or(Vec3::ZERO, |trap| perception.way_out_of(trap.swept_bounds))
    }
}

/// A trap that would soon touch the fighter, if it kept to a velocity.
fn striking_trap<'a>(
    perception: &Perception<'a>,
    velocity: Vec3,
    is_boarding: bool,
) -> Option<&'a Mover> {
    let (sim, start) = (perception.sim, perception.position());
    let controller = perception.fighter.controller(perception.spatial.collision);
    let (capsule, end) = (controller.capsule, start + velocity * HORIZON as f32 * TICK_SECONDS);
    let way = capsule.bounds(start).union(capsule.bounds(end)).expanded(Vec3::splat(1.0 + MARGIN));
    let is_underfoot = |index: usize| {
        let part = controller.ground(start, 0.1, 0.0).and_then(|ground| ground.mover);
        part.is_some_and(|part| usize::from(part.mover) == index)
    };
    let movers = sim.level().movers.iter().zip(&sim.progress().movers).enumerate();
    let mut traps = movers.filter(|&(index, (mover, state))| {
        mover.swept_bounds.intersects(&way)
            && !state.is_parked(mover)
            && (mover.damage.is_some()
                || mover.crush.is_some() && !is_boarding && !is_underfoot(index))
    });
    let striking = traps.find(|&(index, (mover, state))| {
        (0..=HORIZON).step_by(SAMPLE_TICKS).any(|tick| {
            let axis = capsule.axis(start + velocity * tick as f32 * TICK_SECONDS);
            let clock = mover.schedule.advance(state.clock, state.is_shut, tick as f32);
            let parts = mover.instances(index, clock, state.is_shut);
            parts.iter().any(|part| part.deepest_contact(axis, capsule.radius + MARGIN).is_some())
        })
    });
    striking.map(|(_, (mover, _))| mover)
}
