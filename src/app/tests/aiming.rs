//! The mouse and the sticks under fixed cameras, and as the camera changes.

use glam::{Vec2, Vec3};
use winit::keyboard::KeyCode;

use super::InputTest;
use crate::app::play::Gameplay;
use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::lab::Game;
use crate::sim::{FighterRef, Setup};

impl InputTest {
    fn in_room(level: &str) -> Self {
        let game = Game::new("");
        game.write("data/levels/room.toml", format!("model = 'room.gltf'\nplayer = {{}}\n{level}"));
        let content = game.load();
        let session = Session::new(content.clone(), Setup::of(content.start), InputSource::Person);
        Self { play: Gameplay::new(session.unwrap()), moves: Vec::new() }
    }

    fn player<T>(&self, read: impl FnOnce(FighterRef) -> T) -> T {
        let sim = &self.play.session.sim;
        read(sim.fighters().get(sim.first_player()).unwrap())
    }

    fn position(&self) -> Vec3 {
        self.player(|player| player.body.now.position)
    }
}

#[test]
fn the_player_aims_at_what_is_under_the_cursor_and_a_replay_repeats_it() {
    for (camera, ground) in [("yaw = 30", Vec3::NEG_Y * 1.26), ("plane = true", Vec3::ZERO)] {
        let mut test = InputTest::in_room(&format!("cameras.default = {{ aim = true, {camera} }}"));
        for counts in [[200.0, 0.0], [-500.0, -90.0], [100.0, 350.0]] {
            test.play.move_mouse(counts.into());
            let camera = test.wait(30).play.frame().camera;
            let point = test.player(|player| player.chest() + player.aim_offset().unwrap());
            let seen = camera.view_projection(1.0).project_point3(point + ground).truncate();
            assert!(
                seen.distance(test.play.huds.of(test.play.viewer()).cursor.unwrap()) < 0.01,
                "{seen}"
            );
            let facing = test.player(|player| Vec3::Z.rotate_y(player.body.now.yaw));
            assert!(facing.dot((point - test.position()).with_y(0.0).normalize()) > 0.999);
        }
        let (session, content) = (&test.play.session, test.play.session.sim.content());
        let replay = Replay::parse(&Replay::of(session).to_json()).unwrap();
        assert_eq!(replay.resolve(content).unwrap().1[0], session.recorded());
    }
}

#[test]
fn the_look_stick_aims_while_the_other_walks() {
    let mut test = InputTest::in_room("cameras.default = { aim = true, yaw = 90 }");
    test.key(KeyCode::ArrowRight, true).stick(0, Vec2::Y).wait(30);
    assert!(test.position().normalize().abs_diff_eq(Vec3::X, 1e-2), "{}", test.position());
    assert!(test.player(|player| player.aim_direction()).abs_diff_eq(Vec3::Z, 1e-2));
    test.key(KeyCode::ArrowRight, false).wait(1);
    assert!(test.player(|player| player.aim_direction()).abs_diff_eq(Vec3::X, 1e-2));
}

#[test]
fn a_held_stick_keeps_its_direction_through_changes_of_camera_until_it_is_let_go() {
    let level = "cameras = { back.yaw = 180, side.yaw = 90 }
        areas.first = { position = [0, 0, 4], area = [40, 4], camera = 'back' }
        areas.second = { position = [0, 0, 10], area = [40, 8], camera = 'side' }";
    let mut test = InputTest::in_room(level);
    test.key(KeyCode::KeyW, true).wait(150);
    let there = test.position();
    assert!(there.z > 8.0 && there.x.abs() < 0.05, "{there}");
    test.key(KeyCode::KeyW, false).wait(20).key(KeyCode::KeyW, true).wait(30);
    assert!(test.position().x > 1.0, "{}", test.position());

    // The camera that the player turns comes back behind it.
    test.key(KeyCode::KeyW, false).wait(20).key(KeyCode::KeyD, true);
    let x = test.wait(10).position().x;
    let camera = test.wait(170).play.frame().camera;
    assert!(test.position().z > 18.0 && (test.position().x - x).abs() < 0.1, "{}", test.position());
    assert!((camera.rotation * Vec3::Z).z > 0.95);
}
