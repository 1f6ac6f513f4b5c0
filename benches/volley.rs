//! Times `stress_volley` against the same work done with parry: `cargo bench --bench volley`.

use std::f32::consts::TAU;
use std::process::{Command, ExitCode};
use std::time::Instant;

use glam::Vec3;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{ShapeCastOptions, cast_shapes};
use parry3d::shape::{Ball, Capsule, Shape};
use rayon::prelude::*;
use serde_json::Value;

const TICKS: usize = 60;
/// The two sides take turns, so that a busy spell on the machine slows both.
const ROUNDS: usize = 5;
const LEAST_RATIO: f64 = 8.0;

/// A tick's median milliseconds, and its mean count of contacts.
struct Timing(f64, f64);

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Each tick builds a tree of the targets, and finds every projectile's first contact in it.
fn parry() -> Timing {
    let mut random = fastrand::Rng::with_seed(0);
    let mut scatter = |low: f32, high: f32| {
        Vec3::new(random.f32() * 400.0, low + random.f32() * (high - low), random.f32() * 400.0)
    };
    let (target, dart) = (Capsule::new_y(0.5, 0.4), Ball::new(0.1));
    let targets: Vec<Pose> =
        (0..10_000).map(|_| Pose::from_translation(scatter(0.9, 0.9))).collect();
    let starts: Vec<Vec3> = (0..100_000).map(|_| scatter(0.2, 1.7)).collect();
    let heading = |_| Vec3::X.rotate_y(random.f32() * TAU) * 30.0 / 60.0;
    let steps: Vec<Vec3> = (0..starts.len()).map(heading).collect();
    let mut contacts = 0;
    let tick = |tick: usize| {
        let clock = Instant::now();
        let bounds: Vec<_> = targets.iter().map(|pose| target.aabb(pose)).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds);
        let first_contact = |(&start, &step): (&Vec3, &Vec3)| {
            let [from, to] =
                [tick, tick + 1].map(|tick| Pose::from_translation(start + step * tick as f32));
            let swept = dart.compute_swept_aabb(&from, &to);
            let times = tree.intersect_aabb(&swept).filter_map(|leaf| {
                let (place, options) =
                    (&targets[leaf as usize], ShapeCastOptions::with_max_time_of_impact(1.0));
                Some(
                    cast_shapes(&from, step, &dart, place, Vec3::ZERO, &target, options)
                        .ok()??
                        .time_of_impact,
                )
            });
            times.reduce(f32::min)
        };
        contacts += starts.par_iter().zip(&steps).filter_map(first_contact).count();
        clock.elapsed().as_secs_f64() * 1e3
    };
    Timing(median((0..TICKS).map(tick).collect()), contacts as f64 / TICKS as f64)
}

/// Its `grid` and `projectiles` systems.
fn quillon(level: &str) -> Result<Timing, Box<dyn std::error::Error>> {
    let arguments = ["sim", "--json", "--level", level, "--ticks", &TICKS.to_string()];
    let output = Command::new(env!("CARGO_BIN_EXE_quillon")).args(arguments).output()?;
    let summary: Value = serde_json::from_slice(&output.stdout)?;
    let number = |path| {
        summary.pointer(path).and_then(Value::as_f64).ok_or(format!("no {path} in {summary}"))
    };
    let time = number("/system_ms/grid")? + number("/system_ms/projectiles")?;
    Ok(Timing(time, number("/events/projectile_hit")? / TICKS as f64))
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push([parry(), quillon("stress_volley")?, quillon("stress_volley_posed")?]);
    }
    let ratio =
        |side: usize| median(rounds.iter().map(|round| round[0].0 / round[side].0).collect());
    for (side, name) in ["parry", "stress_volley", "stress_volley_posed"].into_iter().enumerate() {
        let time = median(rounds.iter().map(|round| round[side].0).collect());
        println!(
            "{name:<20}{time:>8.2} ms{:>7.0} contacts{:>7.1}x",
            rounds[0][side].1,
            ratio(side)
        );
    }
    Ok(if ratio(1) >= LEAST_RATIO { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
