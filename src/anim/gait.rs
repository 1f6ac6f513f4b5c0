//! Locomotion: cycles blended by speed and direction, all driven by one phase.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use crate::math::time::{Flicks, SECOND};
use crate::math::{FloatOps, yaw_of};

/// One stride, left footfall to left footfall, on the phase clock.
pub const PHASE_CYCLE: Flicks = SECOND;

/// A cycle, and the ground speed and direction at which its feet do not slide.
#[derive(Clone, Debug)]
pub struct Gait<C> {
    pub clip: C,
    pub duration: f32,
    pub speed: f32,
    /// Radians from forward, turning towards the character's left.
    pub direction: f32,
    /// How far through the clip the left foot lands, from 0 to 1.
    pub footfall: f32,
}

/// The cycles of one posture.
#[derive(Debug)]
pub struct GaitSet<C> {
    /// Gaits that share a direction, slowest first, in order of direction.
    spokes: Vec<Vec<Gait<C>>>,
}

/// Gaits and their weights. Standing still makes up whatever the weights lack of 1.
pub struct GaitBlend<'a, C>(pub SmallVec<[(&'a Gait<C>, f32); 4]>);

impl<C: Clone> GaitSet<C> {
    pub fn new(mut gaits: Vec<Gait<C>>) -> Self {
        for gait in &mut gaits {
            gait.direction = gait.direction.rem_euclid(TAU);
        }
        gaits.sort_by(|a, b| a.direction.total_cmp(&b.direction).then(a.speed.total_cmp(&b.speed)));
        let spokes = gaits.chunk_by(|a, b| (a.direction - b.direction).abs() < 1e-3);
        Self { spokes: spokes.map(<[_]>::to_vec).collect() }
    }

    /// The blend for a velocity in the character's own space.
    pub fn blend(&self, velocity: Vec3) -> GaitBlend<'_, C> {
        let mut blend = GaitBlend(SmallVec::new());
        let (speed, count) = (velocity.with_y(0.0).length(), self.spokes.len());
        if count == 0 || speed < 1e-3 {
            return blend;
        }
        let direction = yaw_of(velocity).rem_euclid(TAU);
        let next = self.spokes.partition_point(|spoke| spoke[0].direction <= direction);
        let (before, after) =
            (&self.spokes[(next + count - 1) % count], &self.spokes[next % count]);
        let gap = (after[0].direction - before[0].direction).rem_euclid(TAU);
        let past = (direction - before[0].direction).rem_euclid(TAU);
        let share = if count == 1 { 0.0 } else { (past / gap).at_most(1.0) };
        blend.add_spoke(before, speed, 1.0 - share);
        blend.add_spoke(after, speed, share);
        blend
    }
}

impl<'a, C> GaitBlend<'a, C> {
    fn add_spoke(&mut self, spoke: &'a [Gait<C>], speed: f32, weight: f32) {
        let faster = spoke.partition_point(|gait| gait.speed < speed).min(spoke.len() - 1);
        let slower = faster.checked_sub(1).map(|index| &spoke[index]);
        let floor = slower.map_or(0.0, |gait| gait.speed);
        let share = ((speed - floor) / (spoke[faster].speed - floor).at_least(1e-6)).at_most(1.0);
        let both =
            slower.map(|gait| (gait, 1.0 - share)).into_iter().chain([(&spoke[faster], share)]);
        self.0.extend(both.map(|(gait, own)| (gait, own * weight)).filter(|(_, own)| *own > 1e-3));
    }

    /// The share of the pose that is not standing still.
    pub fn weight(&self) -> f32 {
        self.0.iter().map(|(_, weight)| weight).sum()
    }

    /// Strides a second that keep the blended feet planted at `speed`.
    pub fn stride_rate(&self, speed: f32) -> f32 {
        let stride = |(gait, weight): &(&Gait<C>, f32)| gait.speed * gait.duration * weight;
        let along: Vec2 = self.0.iter().map(|g| Vec2::from_angle(g.0.direction) * stride(g)).sum();
        // Opposed gaits cancel out; the floor keeps the legs from racing to make up for it.
        let length = along.length().at_least(0.6 * self.0.iter().map(stride).sum::<f32>());
        if length > 1e-4 { speed / length } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set() -> GaitSet<&'static str> {
        let gait = |clip, duration, speed, degrees: f32| Gait {
            clip,
            duration,
            speed,
            direction: degrees.to_radians(),
            footfall: 0.0,
        };
        GaitSet::new(vec![
            gait("run", 0.5, 6.0, 0.0),
            gait("right", 1.0, 2.0, -90.0),
            gait("walk", 1.0, 2.0, 0.0),
            gait("left", 1.0, 2.0, 90.0),
        ])
    }

    fn percents(velocity: Vec3) -> Vec<(&'static str, i32)> {
        let percent = |(gait, weight): &(&Gait<&'static str>, f32)| {
            (gait.clip, (weight * 100.0).round() as i32)
        };
        set().blend(velocity).0.iter().map(percent).collect()
    }

    #[test]
    fn gaits_blend_by_speed_and_direction() {
        assert_eq!(percents(Vec3::ZERO), []);
        assert_eq!(percents(Vec3::Z), [("walk", 50)]);
        assert_eq!(percents(Vec3::Z * 4.0), [("walk", 50), ("run", 50)]);
        assert_eq!(percents(Vec3::Z * 9.0), [("run", 100)]);
        assert_eq!(percents(Vec3::X * 2.0), [("left", 100)]);
        assert_eq!(
            percents(Vec3::new(-1.0, 0.0, 1.0).normalize() * 2.0),
            [("right", 50), ("walk", 50)]
        );
    }

    #[test]
    fn strides_cover_the_ground_that_is_travelled() {
        let rate = |speed: f32| set().blend(Vec3::Z * speed).stride_rate(speed);
        assert_eq!([1.0, 2.0, 4.0, 6.0, 9.0].map(rate), [1.0, 1.0, 1.6, 2.0, 3.0]);
    }
}
