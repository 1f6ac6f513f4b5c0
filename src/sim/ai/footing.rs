//! What a fighter's AI can tell about the ground around it.

use std::f32::consts::TAU;

use glam::Vec3;

use super::Perception;
use crate::content::level::MoverBody;
use crate::content::moves::Move;
use crate::math::{Bounds, FloatOps, yaw_direction};
use crate::physics::Layers;
use crate::physics::collision::{Instance, bounds_of};
use crate::physics::navmesh::Platform;
use crate::sim::world::grid::Proxy;

/// A move that travels fewer metres than this is not checked for what is in its way.
const MIN_LUNGE: f32 = 1.0;
/// Metres that it keeps from a door that is moving.
const MOVER_GAP: f32 = 0.6;
/// Metres below the waist.
const MAX_SAFE_DROP: f32 = 4.0;

impl Perception<'_> {
    /// Whether a step in this direction meets neither a wall nor a drop.
    pub(super) fn is_walkable(&self, direction: Vec3) -> bool {
        let (collision, body) = (self.spatial.collision, &self.fighter.character.body);
        let knee = self.position() + Vec3::Y * (body.step.0 + 0.3);
        let ahead = knee + direction.normalize_or_zero() * (body.radius.0 + 0.3);
        !collision.blocks_line(Layers::BODIES, knee, ahead)
            && collision.ground_below(ahead, 2.0 * body.step.0 + 0.6).is_some()
    }

    /// If it stands on a mover that is under way: whether that mover ever stops.
    pub(super) fn moving_ground(&self) -> Option<bool> {
        let (collision, feet) = (self.spatial.collision, self.position());
        collision
            .movers()
            .indices_in(Layers::BODIES, Bounds::from_points([feet]).expanded(Vec3::ONE))
            .next()?;
        let index =
            usize::from(self.fighter.controller(collision).ground(feet, 0.1, 0.0)?.mover?.mover);
        let (schedule, state) =
            (&self.sim.level().movers[index].schedule, &self.sim.progress().movers[index]);
        schedule
            .resting_at(state.clock, state.is_shut)
            .is_none()
            .then(|| !schedule.stops().is_empty())
    }

    /// The ticks for which a platform will stay where it is wanted. It is 0 if it is elsewhere.
    pub(super) fn ticks_left_at(&self, platform: Platform) -> f32 {
        let index = usize::from(platform.mover);
        let mover = self.sim.level().movers.get(index).zip(self.sim.progress().movers.get(index));
        let resting =
            mover.and_then(|(mover, state)| mover.schedule.resting_at(state.clock, state.is_shut));
        resting
            .filter(|&(point, _)| point == usize::from(platform.stop))
            .map_or(0.0, |(_, ticks)| ticks)
    }

    /// The way out from under a platform that is not at its stop.
    pub(super) fn away_from(&self, platform: Platform) -> Vec3 {
        let is_its_part =
            |part: &&Instance| part.mover.is_some_and(|part| part.mover == platform.mover);
        let parts = self.spatial.collision.movers().all().iter().filter(is_its_part);
        let centre = bounds_of(parts).centre();
        let backwards = -yaw_direction(self.fighter.body.now.yaw);
        self.unless_over_drop((self.position() - centre).with_y(0.0).normalize_or(backwards))
    }

    /// The way back from a door, or any mover that a step has set going, if it is about to touch one.
    pub(super) fn away_from_swinging_mover(&self) -> Option<Vec3> {
        let (collision, sim) = (self.spatial.collision, self.sim);
        let capsule = self.fighter.controller(collision).capsule;
        let bounds = capsule.bounds(self.position()).expanded(Vec3::splat(MOVER_GAP));
        collision.movers().overlapping(Layers::BODIES, bounds).find_map(|part| {
            let index = usize::from(part.mover?.mover);
            let (mover, state) = (&sim.level().movers[index], &sim.progress().movers[index]);
            let is_under_way = mover.schedule.repeat.is_none()
                && !state.is_parked(mover)
                && matches!(mover.body, MoverBody::Piece { .. });
            let contact = is_under_way.then(|| {
                part.deepest_contact(capsule.axis(self.position()), capsule.radius + MOVER_GAP)
            })??;
            Some(self.unless_over_drop(contact.push.with_y(0.0).normalize_or_zero()))
        })
    }

    fn unless_over_drop(&self, direction: Vec3) -> Vec3 {
        if self.leads_to_drop(direction) { Vec3::ZERO } else { direction }
    }

    /// Whether a move would carry it as far towards a target as it should, and not into a wall or a pit.
    pub(super) fn can_lunge(&self, definition: &Move, target: &Proxy) -> bool {
        let (from, distance) = (
            self.position(),
            definition.wind_up_travel().at_most(target.gap(self.position()) - 1.0),
        );
        if distance < MIN_LUNGE || !self.fighter.body.is_grounded {
            return true;
        }
        let (direction, controller) =
            (yaw_direction(target.yaw_from(from)), self.fighter.controller(self.spatial.collision));
        let strides = (distance / self.fighter.character.body.radius.0).ceil().at_most(64.0);
        let end = (0..strides as u32).try_fold(from, |position, _| {
            let result = controller.move_and_slide(position, true, direction * distance / strides);
            result.is_grounded.then_some(result.position)
        });
        end.is_some_and(|end| (end - from).dot(direction) > 0.7 * distance)
    }

    /// Whether going this way could take it over a ledge.
    pub(super) fn leads_to_drop(&self, offset: Vec3) -> bool {
        let (collision, waist) =
            (self.spatial.collision, self.position() + Vec3::Y * self.fighter.height() / 2.0);
        [0.5, 1.0].map(|fraction| waist + offset * fraction).into_iter().any(|end| {
            collision.ground_below(end, MAX_SAFE_DROP).is_none()
                && !collision.blocks_line(Layers::BODIES, waist, end)
        })
    }

    /// The steering, turned as little as it takes for a dodge of this length to end on the ground.
    pub(super) fn steer_clear_of_drops(&self, steering: Vec3, distance: f32) -> Vec3 {
        let ahead = steering.normalize_or(yaw_direction(self.fighter.body.now.yaw));
        let mut turns = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0]
            .into_iter()
            .map(|eighths| ahead.rotate_y(eighths * TAU / 8.0));
        match self.leads_to_drop(ahead * distance) {
            true => turns
                .find(|&direction| !self.leads_to_drop(direction * distance))
                .unwrap_or(steering),
            false => steering,
        }
    }
}
