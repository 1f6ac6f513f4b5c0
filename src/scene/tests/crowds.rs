//! Which fighters of a crowd are posed, how often, and how much accuracy that costs.

use glam::{Vec3, Vec4};

use super::CrowdFixture;
use crate::anim::RigHierarchy;
use crate::scene::Instance;
use crate::scene::crowd::significance::{ENTER_RANK, EXIT_RANK};

impl CrowdFixture {
    /// Steps once, and returns the body's joint positions and the tint of each fighter drawn.
    fn bodies(&mut self) -> Vec<(Vec<Vec3>, Vec4)> {
        let frame = self.step();
        let is_body = |instance: &&Instance| instance.has_rim && !instance.model.skins.is_empty();
        let near = frame.instances.iter().filter(is_body).map(|instance| {
            let joints = frame.joints[instance.joints.clone()].iter();
            (joints.map(|joint| joint.translation.into()).collect(), instance.tint)
        });
        let far = frame.crowd.iter().map(|distant| {
            let poses = &frame.cached_poses[distant.cache_index];
            let joints = &poses.joints[poses.instances[distant.instances.start].joints.clone()];
            let joints = joints
                .iter()
                .map(|joint| distant.transform.transform_point(joint.translation.into()));
            (joints.collect(), distant.tint.tint)
        });
        near.chain(far).collect()
    }

    /// The largest number of poses that any of the next `ticks` ticks needs.
    fn max_poses(&mut self, ticks: u32) -> usize {
        (0..ticks).map(|_| (self.step(), self.scene.pose_count).1).max().unwrap()
    }
}

const FAR_AHEAD: (u32, [f32; 2], [f32; 2]) = (400, [0.0, 150.0], [60.0, 40.0]);
const FAR_BEHIND: (u32, [f32; 2], [f32; 2]) = (400, [0.0, -150.0], [60.0, 40.0]);

#[test]
fn culled_fighters_are_never_posed_and_distant_ones_seldom() {
    let mut fixture = CrowdFixture::new(&[FAR_AHEAD, FAR_BEHIND], "");
    assert_eq!(fixture.bodies().len(), 401);
    let poses = fixture.max_poses(30);
    assert!((50..100).contains(&poses), "{poses}");
    assert_eq!(fixture.set_free_camera(Vec3::Y * 9.0, Vec3::X).bodies().len(), 1);
}

#[test]
fn with_full_detail_everyone_is_posed_for_every_frame() {
    let mut fixture = CrowdFixture::new(&[FAR_AHEAD, FAR_BEHIND], "full_detail = true");
    for _ in 0..3 {
        let frame = fixture.step();
        assert!(frame.crowd.is_empty() && fixture.scene.pose_count >= 801);
        assert_eq!(fixture.bodies().len(), 801);
    }
    assert!(fixture.scene.pose_count < 810, "{}", fixture.scene.pose_count);
}

#[test]
fn a_cached_pose_follows_its_fighter_to_within_a_few_pixels() {
    let mut fixture = CrowdFixture::new(&[(100, [0.0, 8.0], [16.0, 12.0])], "");
    for distance in [45.0, 100.0, 200.0] {
        fixture.set_free_camera(Vec3::new(0.0, 3.0, -distance), Vec3::Z);
        let (mut errors, pixel) = (Vec::new(), distance * 2.0 * 0.5_f32.tan() / 1080.0);
        for _ in 0..20 {
            let (bodies, fighters) = (fixture.bodies(), fixture.lab.sim.fighters());
            for ((drawn, _), fighter) in bodies.iter().zip(fighters.iter()).skip(1) {
                let posed = fighter.pose(1.0);
                let joints = fighter.moveset.rig.hierarchy.joints(&posed.world, RigHierarchy::BODY);
                let pairs = drawn.iter().zip(joints);
                errors.extend(pairs.map(|(drawn, exact)| drawn.distance(exact.translation.into())));
                assert!(drawn[0].distance(joints[0].translation.into()) < 1e-3);
            }
        }
        errors.sort_by(f32::total_cmp);
        let p99 = errors[errors.len() * 99 / 100] / pixel;
        assert!(p99 > 0.0 && p99 < 3.0, "{p99} pixels at {distance} m");
    }
}

#[test]
fn a_fighter_just_out_of_view_is_drawn_if_its_shadow_falls_into_it() {
    let drawn = |azimuth: i32| {
        let look = format!("look = {{ sun_azimuth = {azimuth}, sun_elevation = 10 }}");
        let mut fixture = CrowdFixture::new(&[FAR_BEHIND, (1, [50.0, 40.0], [0.0; 2])], &look);
        fixture.set_free_camera(Vec3::new(0.0, 2.0, 0.0), Vec3::Z).bodies().len()
    };
    assert_eq!(drawn(90), drawn(-90) + 1);
}

#[test]
fn only_the_nearest_wear_effects_and_all_keep_their_colour_as_the_camera_moves() {
    let mut fixture = CrowdFixture::new(&[(900, [0.0, 90.0], [40.0, 100.0])], "");
    let mut tints = Vec::new();
    for step in 0..30_u8 {
        fixture.set_free_camera(Vec3::new(0.0, 3.0, 30.0 + f32::from(step) * 2.0), Vec3::Z);
        tints.extend(fixture.bodies().into_iter().skip(1).map(|(_, tint)| tint));
        let worn = fixture.step().effects.host_tints.len();
        assert!((ENTER_RANK - 1..=EXIT_RANK).contains(&worn), "{worn}");
    }
    assert!(tints[0] != Vec4::ONE && tints.iter().all(|tint| *tint == tints[0]));
}

#[test]
fn a_frame_reuses_the_storage_of_the_last() {
    let mut fixture = CrowdFixture::new(&[FAR_AHEAD], "");
    let mut frame = fixture.step();
    frame.crowd.reserve(9000);
    drop(frame);
    assert!(fixture.step().crowd.capacity() > 9000);
}
