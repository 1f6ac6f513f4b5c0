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
            && (self.fighter.modes.is_flying()
                || collision.ground_below(ahead, 2.0 * body.step.0 + 0.6).is_some())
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
        self.way_out_of(bounds_of(parts))
    }

    /// The shortest way out from under a box that meets neither a wall nor a drop. It is zero for a
    /// fighter who is already clear of the box.
    pub(super) fn way_out_of(&self, bounds: Bounds) -> Vec3 {
        let (body, waist) =
            (&self.fighter.character.body, self.position() + Vec3::Y * self.fighter.height() / 2.0);
        let Bounds { min, max } = bounds.expanded(Vec3::splat(body.radius.0 + MOVER_GAP));
        let level = &self.spatial.collision.level.instances;
        let exits =
            (0..8).map(|eighths| yaw_direction(eighths as f32 * TAU / 8.0)).map(|direction| {
                let edge = Vec3::select(direction.signum().cmpgt(Vec3::ZERO), max, min);
                let [x, _, z] = ((edge - waist) * direction.signum()
                    / direction.abs().max(Vec3::splat(1e-3)))
                .to_array();
                (x.at_most(z), direction)
            });
        let open = exits.filter(|&(distance, direction)| {
            distance <= 0.0
                || level.cast_sphere(
                    Layers::BODIES,
                    waist,
                    0.8 * body.radius.0,
                    direction,
                    distance,
                ) >= distance
                    && !self.leads_to_drop(direction * distance)
        });
        let nearest = open.min_by(|(a, _), (b, _)| a.total_cmp(b));
        nearest
            .filter(|&(distance, _)| distance > 0.0)
            .map_or(Vec3::ZERO, |(_, direction)| direction)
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
            let away = contact.push.with_y(0.0).normalize_or_zero();
            Some(if self.leads_to_drop(away) { Vec3::ZERO } else { away })
        })
    }

    /// Whether an attack would carry it over a ledge on the way to its target.
    pub(super) fn lunges_into_drop(&self, definition: &Move, target: &Proxy) -> bool {
        let room = target.gap(self.position()) - 1.0;
        // Most attacks are made from too near to need the work of finding out.
        room > MIN_LUNGE && {
            let distance = (travel(definition).z + definition.aim.stretch).at_most(room);
            distance > MIN_LUNGE
                && self.leads_to_drop(yaw_direction(target.yaw_from(self.position())) * distance)
        }
    }

    /// Whether going this way could take it over a ledge.
    pub(super) fn leads_to_drop(&self, offset: Vec3) -> bool {
        let (collision, waist) =
            (self.spatial.collision, self.position() + Vec3::Y * self.fighter.height() / 2.0);
        !self.fighter.modes.is_flying()
            && [0.5, 1.0].map(|fraction| waist + offset * fraction).into_iter().any(|end| {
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

/// How far a move carries the fighter, with Z forwards.
pub(super) fn travel(definition: &Move) -> Vec3 {
    let travel = definition.timeline.travel(&definition.motion, 0, definition.duration());
    if definition.root_motion { travel.offset.with_y(0.0) } else { Vec3::ZERO }
}
