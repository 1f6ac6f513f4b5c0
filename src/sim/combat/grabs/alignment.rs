//! Keeps a victim at its holder's hook. Both move as capsules, so neither can end up in a wall.

use glam::Vec3;

use super::Pair;
use crate::content::Content;
use crate::content::moves::Pairing;
use crate::math::{FloatOps, angle_delta};
use crate::sim::{FighterId, Sim};

// Each of these is a fraction of the holder's height.

/// The pair breaks if something has put the victim this far from the hook.
const MAX_GAP: f32 = 0.8;
/// A victim stays on the ground while the hook is up to this far above it, since an arm can reach
/// down. The first is for any victim, and the second for one that is shorter or stands lower.
const SLACK: [f32; 2] = [0.03, 0.2];
/// The height at which fighters are usually held.
const HOLD_HEIGHT: f32 = 0.8;
/// Metres of the victim's movement that may be blocked before the holder gives way.
const TOLERANCE: f32 = 0.005;

/// Returns where the victim is held, or `None` if the two have been pulled apart.
pub fn align(sim: &mut Sim, pair: &mut Pair, pairing: &Pairing, content: &Content) -> Option<Vec3> {
    let holder = sim.state.fighter_mut(content, pair.holder.id)?;
    let holder = holder.as_ref();
    let hierarchy = &holder.moveset.rig.hierarchy;
    let hand = holder.with_pose(1.0, |posed| hierarchy.hook_position(&posed.world, pairing.hook));
    let (stance, height) = (holder.body.now, holder.character.body.height.0);
    let seconds = if holder.clock.is_stopped { 0.0 } else { holder.clock.seconds() };
    let was_aligned = pair.aligning == 0.0 && pair.played >= 0;
    let fraction = if pair.aligning > seconds { seconds / pair.aligning } else { 1.0 };
    pair.aligning = (pair.aligning - seconds).at_least(0.0);

    let victim = sim.state.fighter_mut(content, pair.victim.id)?;
    let yaw = stance.yaw + pairing.facing;
    victim.body.turn_to(yaw, angle_delta(victim.body.now.yaw, yaw).abs() * fraction);
    victim.body.now.step_smoothing = 0.0;
    let (held, feet) = (victim.as_ref(), victim.body.now.position);
    let point = held.with_pose(1.0, |posed| held.held_point(posed));
    let is_far = (hand - point).with_y(0.0).length() > height * MAX_GAP
        || (hand - point).y.abs() > (height + held.height()) * MAX_GAP;
    if !(hand - point).is_finite() || was_aligned && is_far {
        return None;
    }
    let controller = held.controller(&sim.collision);
    let ground = controller.ground(feet, height, 0.0).map_or(stance.position.y, |it| it.height);
    let mismatch = stance.position.y - ground + (height - held.height()) * HOLD_HEIGHT;
    let slack = (mismatch + height * SLACK[0]).clamp(height * SLACK[0], height * SLACK[1]);
    let displacement = (hand - point - Vec3::Y * slack) * fraction;
    let result = controller.move_and_slide(feet, false, displacement);
    victim.body.now.position = result.position;
    (victim.body.velocity, victim.body.knockback) = (Vec3::ZERO, Vec3::ZERO);
    victim.body.set_grounded(result.is_grounded);
    shift_proxy(sim, pair.victim.id, result.position);

    // Where a wall keeps the victim from moving, the holder gives way instead. It is not dragged to a
    // distant one.
    let blocked = (feet + displacement - result.position).with_y(0.0);
    if blocked.length() > TOLERANCE && is_far {
        return None;
    }
    let holder = sim.state.fighter_mut(content, pair.holder.id)?;
    if blocked.length() > TOLERANCE && !holder.character.body.fixed {
        let controller = holder.as_ref().controller(&sim.collision);
        let moved = controller.move_and_slide(stance.position, holder.body.is_grounded, -blocked);
        holder.body.now.position = moved.position;
        shift_proxy(sim, pair.holder.id, moved.position);
    }
    Some(point + result.position - feet)
}

fn shift_proxy(sim: &mut Sim, id: FighterId, position: Vec3) {
    let index = sim.grid.index_of(id);
    sim.grid.shift(index.map(|index| (index as u32, position)).into_iter());
}
