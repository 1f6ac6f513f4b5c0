//! Named cameras, the blends between them, and the shots that moves carry.

use std::f32::consts::PI;

use glam::Vec3;

use crate::scene::{Camera, CameraAngles, Scene};
use crate::sim::tests::lab::{Game, Lab, assert_near};
use crate::sim::{Intent, ViewAngles};

struct Studio {
    lab: Lab,
    scene: Scene,
    /// Two for each tick.
    cameras: Vec<Camera>,
}

impl Studio {
    fn new(weapon: &str, level: &str) -> Self {
        let game = Game::new(weapon);
        game.write("data/levels/room.toml", format!("model = 'room.gltf'\nplayer = {{}}\n{level}"));
        let mut lab = game.start();
        lab.intent.view = ViewAngles::new(0.0, ViewAngles::RESTING_PITCH);
        Self { lab, scene: Scene::default(), cameras: Vec::new() }
    }

    fn run(&mut self, ticks: u32) -> Camera {
        for _ in 0..ticks {
            self.scene.tick(&self.lab.run(1).sim);
            for alpha in [0.5, 1.0] {
                let angles = CameraAngles::of_viewer(&self.lab.sim, alpha);
                self.cameras.push(self.scene.frame(&self.lab.sim, alpha, angles).camera);
            }
        }
        *self.cameras.last().unwrap()
    }

    /// The most metres and radians that the camera has moved in half a tick.
    fn largest_jump(&self) -> (f32, f32) {
        self.cameras.windows(2).fold((0.0, 0.0), |(metres, radians), pair| {
            let turn = pair[0].rotation.angle_between(pair[1].rotation);
            (pair[0].position.distance(pair[1].position).max(metres), turn.max(radians))
        })
    }
}

fn is_in_view(camera: &Camera, point: Vec3) -> bool {
    let clip = camera.view_projection(16.0 / 9.0) * point.extend(1.0);
    clip.x.abs().max(clip.y.abs()) < clip.w
}

#[test]
fn an_area_changes_the_camera_smoothly_and_the_player_stays_in_view() {
    let level = "cameras.above = { yaw = 90, pitch = 30, distance = 10, height = 1 }
        areas.hall = { position = [0, 0, 12], area = [20, 20], camera = 'above' }";
    let mut studio = Studio::new("", level);
    // It turns back and forth across the area's edge, so that several blends overlap.
    for (forward, ticks) in [(127, 40), (-127, 25), (127, 25), (-127, 25), (127, 90), (0, 90)] {
        studio.lab.intent.movement = [0, forward];
        for _ in 0..ticks {
            assert!(is_in_view(&studio.run(1), studio.lab.position(0) + Vec3::Y));
        }
    }
    let (metres, radians) = studio.largest_jump();
    assert!(metres < 0.3 && radians < 0.035, "{metres} {radians}");
    assert_near(studio.run(1).position - studio.lab.position(0), [-8.66, 6.0, 0.0], 0.01);
}

#[test]
fn a_camera_that_frames_a_group_keeps_it_in_view_and_comes_in_as_it_shrinks() {
    let foes = "[{ character = 'foe', position = [12, 0, 0] }, { character = 'foe', position = [-3, 0, 9] }]";
    for fixed in ["", "pitch = 40,"] {
        let level =
            format!("cameras.default = {{ {fixed} distance = 4, frame = 15 }}\nfighters = {foes}");
        let mut studio = Studio::new("", &level);
        // Facing the room's wall leaves the camera room to draw back.
        studio.lab.intent.view = ViewAngles::new(PI, ViewAngles::RESTING_PITCH);
        studio.lab.run(2);
        let camera = studio.run(60);
        for (fighter, height) in [0, 1, 2].into_iter().flat_map(|it| [(it, 0.0), (it, 1.8)]) {
            assert!(
                is_in_view(&camera, studio.lab.position(fighter) + Vec3::Y * height),
                "{fixed}"
            );
        }
        studio.lab.despawn(1);
        studio.lab.despawn(2);
        let (distance, (jump, _)) = (studio.run(300).position.length(), studio.largest_jump());
        assert!(distance < 5.5 && jump < 0.25, "{distance} {jump}");
    }
}

const SHOWY: &str = "[moves.showy]\nclip = 'still'\ninput = 'primary'\nface = 'target'
    timeline = [{ to = 20, shot = { from = [3, 1, 0], look = [0, 1, 0], field_of_view = 30 } }]";

#[test]
fn a_shot_blends_in_beside_its_two_fighters_and_out_again() {
    let foe = "fighters = [{ character = 'foe', position = [0, 0, 2], yaw = 180 }]";
    for (mover, side) in [(0, 3.0), (1, -3.0)] {
        let mut studio = Studio::new(SHOWY, foe);
        let usual = studio.run(60);
        let request = studio.lab.sim.content().names.find("showy");
        if mover == 0 {
            studio.lab.intent.request = request;
        } else {
            let (id, intent) = (studio.lab.id_of(1), Intent::default());
            studio.lab.sim.override_intent(id, Intent { request, ..intent.clone() });
            studio.run(1);
            studio.lab.sim.override_intent(id, intent);
        }
        let shot = studio.run(30);
        assert_near(shot.position, [side, 1.0, 1.0], 0.01);
        assert!((shot.field_of_view.to_degrees() - 30.0).abs() < 0.01);
        assert_near(studio.run(80).position, usual.position.into(), 0.01);
        assert!(studio.largest_jump().0 < 0.5, "{:?}", studio.largest_jump());
    }
}

#[test]
fn a_shot_takes_the_side_with_room_and_never_enters_a_wall() {
    let wall = |x: f32| format!("{{ box = [1, 9, 30], position = [{x}, 0, 0] }}");
    for (walls, x) in [(wall(1.5), -3.0), (format!("{}, {}", wall(1.5), wall(-1.5)), 0.9)] {
        let mut studio = Studio::new(SHOWY, &format!("pieces = [{walls}]"));
        studio.run(30);
        studio.lab.request_move("showy");
        assert!((studio.run(30).position.x - x).abs() < 0.02, "{:?}", studio.cameras.last());
        studio.run(80);
        assert!(studio.cameras.iter().all(|camera| camera.position.x < 0.95));
    }
}
