//! How each mover flies.

use glam::{Quat, Vec3};

use super::{Range, SPARK, UP, cues, with_spark};
use crate::math;
use crate::sim::AimTarget;
use crate::sim::tests::lab::assert_near;

#[test]
fn an_interpolated_shot_waits_a_tick_and_ends_on_arrival() {
    let game = with_spark(&format!("interpolated.speed = 16\non_birth.{SPARK}"), 0);
    let mut range = Range::of(&game, Vec3::ZERO, &[]);
    range.fire([0.0, 0.0, 10.0]).run(8);
    assert_eq!(range.path, [0.0, 2.0, 4.0, 6.0, 8.0, 10.0].map(|z| Vec3::Z * z));
    assert_eq!(cues(&range), [(0, "Birth".into())]);
    assert_eq!(
        (range.lab.ticks_of("projectile_death"), range.lab.ticks_of("projectile_hit")),
        (vec![5], vec![])
    );
}

#[test]
fn sways_bend_a_flight_by_their_gains() {
    let sways = "[interpolated]\nspeed = 40\nside.curve = [0, 1, 0]\nlift.curve = [0, 2, 0]\n";
    assert_near(
        Range::new(sways, &[]).fire([0.0, 0.0, 10.0]).run(2).path[1],
        [-1.0, 2.0, 5.0],
        1e-4,
    );
    let mapped = format!(
        "{sways}along = {{ curve = [0, 1, 0], by_distance = {{ distance = [0, 20], gain = [1, 3] }} }}"
    );
    assert_near(
        Range::new(&mapped, &[]).fire([0.0, 0.0, 10.0]).run(2).path[1],
        [-1.0, 2.0, 7.0],
        1e-4,
    );
}

#[test]
fn a_throw_of_given_pitch_finds_its_speed() {
    let mut range = Range::new("ballistic.pitch = 45\nobstacles = 'none'", &[]);
    range.fire([0.0, 0.0, 10.0]).run(14);
    assert_near(range.path[8], [0.0, 2.07107, 7.07107], 1e-4);
    assert_eq!(range.lab.ticks_of("projectile_death"), [12]);
}

#[test]
fn a_throw_of_given_speed_finds_its_pitch_or_is_not_made() {
    for (high_arc, degrees) in [(false, 15.0_f32), (true, 75.0)] {
        let mut range =
            Range::new(&format!("ballistic = {{ speed = 20, high_arc = {high_arc} }}"), &[]);
        let direction = range.fire([0.0, 0.0, 20.0]).rotation() * Vec3::Z;
        assert!((math::asin(direction.y) - degrees.to_radians()).abs() < 1e-4);
        assert!(!range.launch_at(AimTarget::at(UP + Vec3::Z * 41.0), 0.0));
        assert!(!range.launch_at(AimTarget::at(UP * 3.0), 0.0));
    }
    assert!(
        !Range::new("ballistic = { pitch = 45, max_speed = 9.9 }", &[])
            .launch_at(AimTarget::at(UP + Vec3::Z * 10.0), 0.0)
    );
}

#[test]
fn lead_and_prediction_meet_a_runner() {
    let lands = |mover: &str| {
        let mut range = Range::new(mover, &[[0.0, 0.0, 15.0]]);
        let walk = |range: &mut Range, tick: u32| {
            let place = Vec3::new(0.5 * tick as f32, 0.0, 15.0);
            range.lab.place(1, place.into()).fighter_mut(1).body.last.position =
                place - Vec3::X * 4.0 / 60.0;
            range.lab.sim.rebuild_grid();
        };
        walk(&mut range, 0);
        let aim = AimTarget::on(range.lab.sim.grid.with_serial(1).unwrap());
        range.launch_at(aim, 0.0);
        (0..40).for_each(|tick| {
            walk(&mut range, tick);
            range.run(1);
        });
        (range.hit_ticks().first().copied(), range.path[1].x)
    };
    assert_eq!(lands("ballistic = { speed = 15, lead = 0 }").0, None);
    assert!(lands("ballistic = { speed = 15, lead = 3 }").0.is_some());
    let [chasing, predicting] = [0, 1]
        .map(|prediction| lands(&format!("tracking = {{ speed = 6, prediction = {prediction} }}")));
    assert!(predicting.0.unwrap() < chasing.0.unwrap_or(99) && predicting.1 > chasing.1);
}

#[test]
fn a_tracking_shot_turns_no_tighter_than_its_radius() {
    let mut range = Range::new("tracking = { speed = 10, lateral_acceleration = 40 }", &[]);
    range.launch_at(AimTarget::at(UP + Vec3::X * 100.0), -90.0);
    assert_near(range.run(2).path[1], [0.59928, 0.0, 1.09698], 1e-4);
    assert!((1.25 / range.rotation().angle_between(Quat::IDENTITY) - 2.5).abs() < 1e-3);
}

#[test]
fn a_turn_rate_closes_a_share_of_the_angle_each_tick() {
    let mut range = Range::new("turn_rate = 4\ntracking.speed = 1", &[]);
    range.launch_at(AimTarget::at(UP + Vec3::X * 100.0), -90.0);
    range.run(1);
    for degrees in [45.0_f32, 67.5] {
        assert!(
            range.run(1).rotation().abs_diff_eq(Quat::from_rotation_y(degrees.to_radians()), 1e-4)
        );
    }
}
