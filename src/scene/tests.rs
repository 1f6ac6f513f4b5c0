//! Crowds: who is posed, how often, and what they lose by it.

use glam::{Vec3, Vec4};

use super::limelight::MAX_LIT;
use super::*;
use crate::anim::Figure;
use crate::math::facing;
use crate::sim::tests::lab::{Game, Lab};

/// A field of the demo's husks, who make for the player.
pub struct Field {
    pub lab: Lab,
    pub scene: Scene,
}

impl Field {
    /// The player stands at the origin, and looks along +Z. `keys` are more of the level's.
    pub fn new(bands: &[(u32, [f32; 2], [f32; 2])], keys: &str) -> Self {
        let band = |(count, [x, z], area): &(u32, [f32; 2], [f32; 2])| {
            format!(
                "{{ character = 'husk', count = {count}, position = [{x}, 0, {z}], area = {area:?} }}"
            )
        };
        let (game, bands) = (Game::copy_of_demo(), bands.iter().map(band).collect::<Vec<_>>());
        let level = "model = 'stress/plain.glb'\npractice = true\nplayer = {}";
        let level = format!("{level}\nfighters = [{}]\n{keys}", bands.join(", "));
        game.write("data/levels/field.toml", level);
        let scene = Scene { aspect: Some(16.0 / 9.0), ..Scene::default() };
        Self { lab: Lab::new(game.load(), "field"), scene }
    }

    pub fn look(&mut self, position: Vec3, way: Vec3) -> &mut Self {
        self.scene.free_camera =
            Some(Camera { position, rotation: facing(way), ..Camera::default() });
        self
    }

    pub fn step(&mut self) -> Frame {
        self.scene.tick(&self.lab.run(1).sim);
        self.scene.frame(&self.lab.sim, 1.0, Gaze::default())
    }

    /// Each fighter that is drawn: its body's joints in the world, and its tint.
    fn bodies(&mut self) -> Vec<(Vec<Vec3>, Vec4)> {
        let frame = self.step();
        let is_body = |own: &&Instance| own.has_rim && !own.model.skins.is_empty();
        let near = frame.instances.iter().filter(is_body).map(|own| {
            let joints = frame.joints[own.joints.clone()].iter();
            (joints.map(|joint| joint.translation.into()).collect(), own.tint)
        });
        let far = frame.extras.iter().map(|extra| {
            let stills = &frame.stills[extra.stills];
            let joints = &stills.joints[stills.instances[extra.instances.start].joints.clone()];
            let joints = joints.iter().map(|joint| extra.drift.point(joint.translation.into()));
            (joints.collect(), extra.paint.tint)
        });
        near.chain(far).collect()
    }

    /// The most that any tick of these took.
    fn most_poses(&mut self, ticks: u32) -> usize {
        (0..ticks).map(|_| (self.step(), self.scene.poses).1).max().unwrap()
    }
}

const FAR_AHEAD: (u32, [f32; 2], [f32; 2]) = (400, [0.0, 150.0], [60.0, 40.0]);
const FAR_BEHIND: (u32, [f32; 2], [f32; 2]) = (400, [0.0, -150.0], [60.0, 40.0]);

#[test]
fn of_a_crowd_the_unseen_are_never_posed_and_the_distant_seldom() {
    let mut field = Field::new(&[FAR_AHEAD, FAR_BEHIND], "");
    assert_eq!(field.bodies().len(), 401);
    let poses = field.most_poses(30);
    assert!((50..100).contains(&poses), "{poses}");
    assert_eq!(field.look(Vec3::Y * 9.0, Vec3::X).bodies().len(), 1);
}

#[test]
fn with_full_detail_everyone_is_posed_for_every_picture() {
    let mut field = Field::new(&[FAR_AHEAD, FAR_BEHIND], "full_detail = true");
    for _ in 0..3 {
        let frame = field.step();
        assert!(frame.extras.is_empty() && field.scene.poses >= 801);
        assert_eq!(field.bodies().len(), 801);
    }
    assert!(field.scene.poses < 810, "{}", field.scene.poses);
}

#[test]
fn a_held_pose_goes_with_its_fighter_and_stays_within_a_few_pixels() {
    let mut field = Field::new(&[(100, [0.0, 8.0], [16.0, 12.0])], "");
    for distance in [45.0, 100.0, 200.0] {
        field.look(Vec3::new(0.0, 3.0, -distance), Vec3::Z);
        let (mut errors, pixel) = (Vec::new(), distance * 2.0 * 0.5_f32.tan() / 1080.0);
        for _ in 0..20 {
            let (bodies, fighters) = (field.bodies(), field.lab.sim.fighters());
            for ((drawn, _), seen) in bodies.iter().zip(fighters.iter()).skip(1) {
                let posed = seen.pose(1.0);
                let joints = seen.moveset.rig.figure.joints(&posed.figure, Figure::BODY);
                let pairs = drawn.iter().zip(joints);
                errors.extend(pairs.map(|(drawn, own)| drawn.distance(own.translation.into())));
                assert!(drawn[0].distance(joints[0].translation.into()) < 1e-3);
            }
        }
        errors.sort_by(f32::total_cmp);
        let usual = errors[errors.len() * 99 / 100] / pixel;
        assert!(usual > 0.0 && usual < 3.0, "{usual} pixels at {distance} m");
    }
}

#[test]
fn a_fighter_just_out_of_view_is_drawn_if_its_shadow_falls_into_it() {
    let drawn = |azimuth: i32| {
        let look = format!("look = {{ sun_azimuth = {azimuth}, sun_elevation = 10 }}");
        let mut field = Field::new(&[FAR_BEHIND, (1, [50.0, 40.0], [0.0; 2])], &look);
        field.look(Vec3::new(0.0, 2.0, 0.0), Vec3::Z).bodies().len()
    };
    assert_eq!(drawn(90), drawn(-90) + 1);
}

#[test]
fn only_the_nearest_wear_effects_and_all_keep_their_colour_as_the_camera_moves() {
    let mut field = Field::new(&[(900, [0.0, 90.0], [40.0, 100.0])], "");
    let mut tints = Vec::new();
    for step in 0..30_u8 {
        field.look(Vec3::new(0.0, 3.0, 30.0 + f32::from(step) * 2.0), Vec3::Z);
        tints.extend(field.bodies().into_iter().skip(1).map(|(_, tint)| tint));
        let worn = field.step().effects.host_tints.len();
        assert!((MAX_LIT[0] - 1..=MAX_LIT[1]).contains(&worn), "{worn}");
    }
    assert!(tints[0] != Vec4::ONE && tints.iter().all(|tint| *tint == tints[0]));
}

#[test]
fn a_frame_takes_over_the_storage_of_the_last() {
    let mut field = Field::new(&[FAR_AHEAD], "");
    let mut frame = field.step();
    frame.extras.reserve(9000);
    drop(frame);
    assert!(field.step().extras.capacity() > 9000);
}
