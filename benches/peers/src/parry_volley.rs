//! The work of `stress_volley`, with parry: building a BVH of the targets, and finding each
//! projectile's first contact.

use std::f32::consts::TAU;

use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Vector as Vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{ShapeCastOptions, cast_shapes};
use parry3d::shape::{Ball, Capsule};
use rayon::prelude::*;

use crate::median_milliseconds;

const TICKS: usize = 60;

pub fn run() -> f64 {
    let mut random = fastrand::Rng::with_seed(0);
    let mut scatter = |low: f32, high: f32| {
        Vec3::new(random.f32() * 400.0, low + random.f32() * (high - low), random.f32() * 400.0)
    };
    let (target, projectile) = (Capsule::new_y(0.5, 0.4), Ball::new(0.1));
    // The boxes are computed directly, which saves parry from rotating shapes that never rotate.
    let half_size = target.local_aabb().half_extents();
    let targets: Vec<Pose> =
        (0..10_000).map(|_| Pose::from_translation(scatter(0.9, 0.9))).collect();
    let starts: Vec<Vec3> = (0..100_000).map(|_| scatter(0.2, 1.7)).collect();
    let heading = |_| Vec3::X.rotate_y(random.f32() * TAU) * 30.0 / 60.0;
    let steps: Vec<Vec3> = (0..starts.len()).map(heading).collect();
    let mut contacts = 0;
    let time = median_milliseconds(TICKS, |tick| {
        let bound = |pose: &Pose| Aabb::from_half_extents(pose.translation, half_size);
        let bounds: Vec<_> = targets.iter().map(bound).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds);
        let first_contact = |(&start, &step): (&Vec3, &Vec3)| {
            let from = Pose::from_translation(start + step * tick as f32);
            let swept = Aabb::from_half_extents(
                from.translation + step / 2.0,
                step.abs() / 2.0 + projectile.radius,
            );
            let times = tree.intersect_aabb(&swept).filter_map(|leaf| {
                let (pose, options) =
                    (&targets[leaf as usize], ShapeCastOptions::with_max_time_of_impact(1.0));
                Some(
                    cast_shapes(&from, step, &projectile, pose, Vec3::ZERO, &target, options)
                        .ok()??
                        .time_of_impact,
                )
            });
            times.reduce(f32::min)
        };
        contacts += starts.par_iter().zip(&steps).filter_map(first_contact).count();
    });
    assert!(contacts > 5000 * TICKS, "too little was hit");
    time
}
