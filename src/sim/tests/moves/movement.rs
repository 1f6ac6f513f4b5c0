//! Walking through the demo's courtyard, and through a bare room.

use glam::Vec3;

use crate::math::FloatOps;
use crate::physics::Layers;
use crate::scene::{CameraAngles, Scene};
use crate::sim::ViewAngles;
use crate::sim::tests::lab::{DEMO, Game, Lab, assert_near};

fn walking(from: [f32; 3], degrees: f32) -> Lab {
    let mut lab = Lab::knight();
    lab.place(0, from);
    lab.intent.view = ViewAngles::new(degrees.to_radians(), 0.0);
    lab.intent.movement = [0, 127];
    lab
}

#[test]
fn stairs_and_slopes_are_walked_up_and_down_without_leaving_the_ground() {
    for x in [0.0, 12.3] {
        for (z, y, degrees, ends_at) in [(8.5, 0.0, 0.0, 1.2), (13.2, 1.2, 180.0, 0.0)] {
            let mut lab = walking([x, y, z], degrees);
            for tick in 0..64 {
                assert!(
                    lab.run(1).with_fighter(0, |hero| hero.body.is_grounded),
                    "x {x}, tick {tick}"
                );
            }
            assert!((lab.position(0).y - ends_at).abs() < 0.02, "{}", lab.position(0));
        }
    }
}

#[test]
fn the_lag_from_a_stair_dies_away_to_nothing() {
    let mut lab = walking([0.0, 0.0, 8.5], 0.0);
    let offsets: Vec<f32> =
        (0..200).map(|_| lab.run(1).with_fighter(0, |hero| hero.body.now.step_smoothing)).collect();
    assert!(offsets.iter().any(|offset| offset.abs() > 0.05) && offsets[199] == 0.0, "{offsets:?}");
}

#[test]
fn a_ledge_takes_a_jump() {
    let mut lab = walking([-9.0, 0.0, 4.4], -90.0);
    assert!(lab.run(60).position(0).y < 0.02);
    assert!((lab.tap("jump").run(60).position(0).y - 0.8).abs() < 0.02, "{}", lab.position(0));
}

#[test]
fn a_low_beam_takes_a_crouch_and_nobody_stands_up_under_it() {
    let mut lab = walking([12.2, 0.0, -6.0], 0.0);
    assert!(lab.run(60).position(0).z < -4.2);
    while lab.hold("crouch").run(1).position(0).z < -4.0 {
        assert!(lab.sim.tick() < 200, "stuck at {}", lab.position(0));
    }
    lab.intent.movement = [0, 0];
    assert!(lab.hold("").run(30).with_fighter(0, |hero| hero.body.is_crouching));
    lab.intent.movement = [0, 127];
    assert!(!lab.run(60).with_fighter(0, |hero| hero.body.is_crouching));
}

#[test]
fn a_thin_wall_stops_any_speed_and_is_slid_along() {
    let mut lab = Game::new("moves.dash.travel = 30").start();
    lab.place(0, [0.0, 0.0, -14.0]).request_move("dash").run(30);
    assert_near(lab.position(0), [0.0, 0.0, -10.15], 0.01);
    lab.intent.movement = [90, 90];
    let slid = lab.run(40).position(0);
    assert!(slid.x < -1.5 && (slid.z + 10.15).abs() < 0.01, "{slid}");
}

#[test]
fn whoever_falls_out_of_the_level_dies() {
    let mut lab = Game::new("").start();
    lab.intent.movement = [0, 127];
    lab.place(0, [0.0, 0.0, 29.0]).run(200);
    assert_eq!((lab.ticks_of("death").len(), lab.ticks_of("lost").len()), (1, 1));
}

#[test]
fn fighters_do_not_stand_inside_each_other_or_get_bulldozed() {
    let mut lab = Game::new("[moves.dash]").with_foes(&[[0.0, 2.0]]).start();
    lab.request_move("dash").run(30);
    assert_near(lab.position(0), [0.0, 0.0, 1.7], 0.06);
    assert_near(lab.position(1), [0.0, 0.0, 2.0], 0.06);

    let mut lab =
        Game::new("").with("characters/foe", "ai.leash = 9").with_foes(&[[0.0, 0.0]; 9]).start();
    lab.run(40);
    for (a, b) in (0..10).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!(lab.position(a).distance(lab.position(b)) > 0.29, "{a} and {b}");
    }
}

#[test]
fn blended_gaits_make_one_step_for_each_footfall() {
    let gaits = "locomotion.gaits = [{ clip = 'still', speed = 2 }, { clip = 'wave', speed = 6 }]
        movement = { speed = 8, strafe_speed = 8, acceleration = 1000 }";
    let content = Game::new("").with("characters/hero", gaits).load();
    // At 4 m/s the blend is even, and a stride of 2.5 m takes 37.5 ticks.
    for change_at in 60..100 {
        let mut lab = Lab::new(content.clone(), "room");
        lab.place(0, [0.0, 0.0, -9.0]).intent.movement = [0, 64];
        lab.run(change_at).intent.movement = [0, 96];
        let steps = lab.run(90).ticks_of("step");
        let gaps = |from: u32, to: u32| {
            let within: Vec<u32> =
                steps.iter().copied().filter(|tick| (from..to).contains(tick)).collect();
            within.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>()
        };
        assert!(gaps(10, change_at).iter().all(|gap| (18..=19).contains(gap)), "{steps:?}");
        assert!(
            gaps(10, u32::MAX).iter().all(|gap| (14..=19).contains(gap)) && steps.len() >= 8,
            "{steps:?}"
        );
    }
}

#[test]
fn the_camera_never_has_a_wall_between_it_and_the_player() {
    let mut random = fastrand::Rng::with_seed(5);
    let level =
        &crate::physics::CollisionWorld::new(DEMO.level(DEMO.start).terrain.collision().clone());
    let (mut lab, mut scene) = (walking([9.0, 0.0, -9.0], 0.0), Scene::default());
    let mut shortest = f32::MAX;
    for tick in 0..1200 {
        if tick % 150 == 0 {
            lab.intent.view = ViewAngles::new(random.f32() * 6.3, 0.0);
        }
        scene.tick(&lab.run(1).sim);
        let camera_angles =
            CameraAngles { yaw: random.f32() * 6.3, pitch: random.f32() * 1.9 - 1.2 };
        let eye = scene.frame(&lab.sim, 1.0, camera_angles).camera.position;
        let head = lab.position(0) + Vec3::Y * 1.45;
        assert!(
            !level.blocks_line(Layers::CAMERA, head, eye)
                && level
                    .level
                    .instances
                    .all()
                    .iter()
                    .all(|part| !part.layers.meets(Layers::CAMERA)
                        || part.deepest_contact([eye; 2], 0.1).is_none()),
            "tick {tick}: {eye}"
        );
        shortest = shortest.at_most(head.distance(eye));
    }
    assert!(shortest < 1.0, "no wall was ever near");
}

#[test]
fn with_a_wall_at_the_players_back_the_camera_cranes_up_and_keeps_its_distance() {
    let (mut lab, mut scene) = (Game::new("").start(), Scene::default());
    lab.place(0, [0.0, 0.0, -9.4]).intent.view = ViewAngles::new(0.0, ViewAngles::RESTING_PITCH);
    (0..120).for_each(|_| scene.tick(&lab.run(1).sim));
    let camera = scene.frame(&lab.sim, 1.0, CameraAngles::of_viewer(&lab.sim, 1.0)).camera;
    let way = lab.position(0) + Vec3::Y * 1.45 - camera.position;
    assert!(way.length() > 2.0 && way.angle_between(camera.rotation * Vec3::Z) < 0.2, "{way}");
}

#[test]
fn lock_on_strafes_round_its_target_and_switches_to_either_side() {
    let mut lab = Game::new("").with_foes(&[[3.0, 5.0], [0.0, 5.0], [-3.0, 5.0]]).start();
    let locked =
        |lab: &mut Lab| lab.run(1).with_fighter(0, |hero| hero.lock.target.map(|id| id.serial));
    assert_eq!(locked(lab.tap("lock_on")), Some(2));
    assert_eq!(locked(lab.tap("target_left")), Some(1));
    assert_eq!(locked(lab.tap("target_right").run(1).tap("target_right")), Some(3));
    lab.intent.movement = [127, 0];
    let (before, after) =
        (lab.position(3) - lab.position(0), lab.run(90).position(3) - lab.position(0));
    assert!((after.length() - before.length()).abs() < 0.1 && after.angle_between(before) > 0.5);
    assert!(
        crate::math::yaw_direction(lab.with_fighter(0, |hero| hero.body.now.yaw))
            .angle_between(after)
            < 0.02
    );
    lab.queue_hit(3, crate::content::damage::Damage { amount: 1e4, ..Default::default() }).run(1);
    assert!(matches!(locked(&mut lab), Some(1 | 2)));
    assert_eq!(locked(lab.tap("lock_on")), None);
}
