//! A locomotion blend space: cycles blended by speed and direction, and synchronised by one phase.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use crate::math::time::{Flicks, SECOND};
use crate::math::{FloatOps, yaw_of};

/// The length of one stride on the phase clock, from one left footfall to the next.
pub const PHASE_CYCLE: Flicks = SECOND;

/// A locomotion cycle, with the ground speed and direction at which its feet do not slide.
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

/// The gaits of one posture, such as standing or crouching.
#[derive(Debug)]
pub struct GaitSet<C> {
    /// The gaits, grouped and sorted by direction. Each group is sorted from slowest to fastest.
    directions: Vec<Vec<Gait<C>>>,
}

/// Gaits and their weights. If the weights sum to less than 1, the idle pose takes the rest.
pub struct GaitBlend<'a, C>(pub SmallVec<[(&'a Gait<C>, f32); 4]>);

impl<C: Clone> GaitSet<C> {
    pub fn new(mut gaits: Vec<Gait<C>>) -> Self {
        for gait in &mut gaits {
            gait.direction = gait.direction.rem_euclid(TAU);
        }
        gaits.sort_by(|a, b| a.direction.total_cmp(&b.direction).then(a.speed.total_cmp(&b.speed)));
        let directions = gaits.chunk_by(|a, b| (a.direction - b.direction).abs() < 1e-3);
        Self { directions: directions.map(<[_]>::to_vec).collect() }
    }

    /// The blend for a velocity in the character's local space.
    pub fn blend(&self, velocity: Vec3) -> GaitBlend<'_, C> {
        let mut blend = GaitBlend(SmallVec::new());
        let (speed, count) = (velocity.with_y(0.0).length(), self.directions.len());
        if count == 0 || speed < 1e-3 {
            return blend;
        }
        if let [only] = &self.directions[..] {
            blend.add_direction(only, speed, 1.0);
            return blend;
        }
        let direction = yaw_of(velocity).rem_euclid(TAU);
        let next = self.directions.partition_point(|group| group[0].direction <= direction);
        let (before, after) =
            (&self.directions[(next + count - 1) % count], &self.directions[next % count]);
        let gap = (after[0].direction - before[0].direction).rem_euclid(TAU);
        let past = (direction - before[0].direction).rem_euclid(TAU);
        let fraction = (past / gap).at_most(1.0);
        blend.add_direction(before, speed, 1.0 - fraction);
        blend.add_direction(after, speed, fraction);
        blend
    }
}

impl<'a, C> GaitBlend<'a, C> {
    fn add_direction(&mut self, group: &'a [Gait<C>], speed: f32, weight: f32) {
        let faster = group.partition_point(|gait| gait.speed < speed).min(group.len() - 1);
        let slower = faster.checked_sub(1).map(|index| &group[index]);
        let slower_speed = slower.map_or(0.0, |gait| gait.speed);
        let fraction = ((speed - slower_speed)
            / (group[faster].speed - slower_speed).at_least(1e-6))
        .at_most(1.0);
        let mut add = |gait, gait_weight: f32| {
            if gait_weight * weight > 1e-3 {
                self.0.push((gait, gait_weight * weight));
            }
        };
        if let Some(slower) = slower {
            add(slower, 1.0 - fraction);
        }
        add(&group[faster], fraction);
    }

    /// The total weight of the gaits, which is the fraction of the pose that is not idle.
    pub fn weight(&self) -> f32 {
        self.0.iter().map(|(_, weight)| weight).sum()
    }

    /// The strides per second that keep the blended feet from sliding at `speed`.
    pub fn stride_rate(&self, speed: f32) -> f32 {
        let stride = |(gait, weight): &(&Gait<C>, f32)| gait.speed * gait.duration * weight;
        let along: Vec2 =
            self.0.iter().map(|entry| Vec2::from_angle(entry.0.direction) * stride(entry)).sum();
        // Opposite gaits cancel out. The lower limit keeps the legs from racing to compensate.
        let length = along.length().at_least(0.6 * self.0.iter().map(stride).sum::<f32>());
        if length > 1e-4 { speed / length } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gait_set() -> GaitSet<&'static str> {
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
        gait_set().blend(velocity).0.iter().map(percent).collect()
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
        let rate = |speed: f32| gait_set().blend(Vec3::Z * speed).stride_rate(speed);
        assert_eq!([1.0, 2.0, 4.0, 6.0, 9.0].map(rate), [1.0, 1.0, 1.6, 2.0, 3.0]);
    }
}
