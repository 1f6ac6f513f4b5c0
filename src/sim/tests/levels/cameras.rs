//! Which camera a player has, aiming under a fixed one, and the plane of a side-on one.

use glam::Vec3;

use super::{level, with_level};
use crate::content::Names;
use crate::sim::tests::lab::{Game, Lab, assert_near};
use crate::sim::{AimOffset, Command, EventKind, SavePoint, Sim};

fn camera(lab: &Lab) -> &str {
    lab.sim.content.name(lab.sim.camera_of(lab.sim.first_player()).0)
}

const THREE_CAMERAS: &str = "
    camera = 'wide'
    cameras = { wide.distance = 9, above.pitch = 60, close.distance = 2 }
    areas.hall = { position = [0, 0, 10], area = [8, 8], camera = 'above' }
    areas.nook = { position = [0, 0, 12], area = [2, 2], camera = 'default' }
    areas.plain = { position = [0, 0, 10], area = [8, 8] }
    rules = [
        { on = 'move_started', if = \"camera != 'close'\", camera = 'close', checkpoint = true },
        { on = 'healed', run = 'set_camera()' },
    ]";

#[test]
fn an_action_outranks_an_area_which_outranks_the_level() {
    let mut lab = level(THREE_CAMERAS).start();
    assert_eq!(camera(&lab), "wide");
    // An area keeps its camera a little beyond its edge, and high above it.
    for (place, expected) in [
        ([0.0, 0.0, 5.8], "wide"),
        ([0.0, 0.0, 6.1], "above"),
        ([0.0, 0.0, 5.8], "above"),
        ([0.0, 9.0, 7.0], "above"),
        ([0.0, 0.0, 12.0], "default"),
        ([0.0, 0.0, 5.0], "wide"),
    ] {
        assert_eq!(camera(lab.place(0, place).run(1)), expected, "{place:?}");
    }
    assert_eq!(camera(lab.place(0, [0.0, 0.0, 9.0]).tap("primary").run(2)), "close");
    lab.command(Command::Lose { fighter: 0, amount: 5 });
    assert_eq!(camera(lab.command(Command::Heal { fighter: 0, amount: 5 })), "above");
}

#[test]
fn a_chosen_camera_survives_a_checkpoint_and_a_reload_that_removes_it() {
    let game = level(THREE_CAMERAS);
    let mut lab = game.start();
    let saved = toml::to_string(&lab.tap("primary").run(5).sim.save_point()).unwrap();
    let (saved, content) = (toml::from_str::<SavePoint>(&saved).unwrap(), lab.sim.content.clone());
    lab.sim = Sim::new(content.clone(), saved.setup(&content).unwrap()).unwrap();
    assert_eq!(camera(&lab), "close");
    assert_eq!(camera(lab.reload(&with_level(game, "room", ""))), "default");
}

#[test]
fn a_camera_that_the_level_lacks_is_an_error_on_its_line() {
    for text in ["camera = 'abov'", "areas.a.camera = 'abov'", "steps = [{ camera = 'abov' }]"] {
        let game = level(&format!("{text}\ncameras.above.pitch = 50"));
        let game = with_level(game, "other", "cameras.abov.pitch = 50");
        let problem = game.try_load(Names::default()).problems[0].to_string();
        assert!(problem.contains("room.toml:3") && problem.contains("`above`"), "{problem}");
    }
}

const SIDE_ON: &str = "camera = 'side'\ncameras.side = { yaw = 0, plane = true }\n";

#[test]
fn nothing_moves_a_fighter_off_the_plane() {
    let foe = |x, z| format!("{{ character = 'foe', position = [{x}, 0, {z}] }}");
    let foes = [foe(0.0, 0.0), foe(0.0, 0.0), foe(0.1, 0.0), foe(5.0, 2.0)].join(", ");
    let mut lab = level(&format!("{SIDE_ON}fighters = [{foes}]")).start();
    let mut random = fastrand::Rng::with_seed(5);
    for tick in 0..300 {
        lab.intent.movement = [random.i8(-127..), random.i8(-127..)];
        let velocity = Vec3::Z.rotate_y(random.f32() * 6.3) * 9.0;
        lab.command(Command::KnockBack { fighter: random.u32(..5), velocity });
        // The last starts beside the plane, and is drawn on to it.
        for fighter in 0..if tick < 40 { 4 } else { 5 } {
            assert!(lab.position(fighter).z.abs() < 2e-3, "{tick}: {}", lab.position(fighter));
        }
    }
    lab.intent.movement = [0; 2];
    let mut places = [0, 1, 2, 3, 4].map(|fighter| lab.run(30).position(fighter).x);
    places.sort_by(f32::total_cmp);
    assert!(places.windows(2).all(|pair| pair[1] - pair[0] > 0.25), "{places:?}");
}

#[test]
fn an_area_keeps_those_who_climb_or_fly_out_of_its_top() {
    let game = level(
        "cameras = { side = { yaw = 0, plane = true }, above.pitch = 60 }
        areas.roof = { position = [8, 9, 0], area = [2, 2], camera = 'above' }
        areas.strip = { position = [0, 0, 0], area = [20, 6], camera = 'side' }
        pieces = [{ box = [2, 5, 2], position = [4, 0, 0] }, { box = [2, 9, 2], position = [8, 0, 0] }]
        fighters = [{ character = 'foe', position = [-6, 5, 2] }]",
    );
    let mut lab = game.with("characters/foe", "modes.fly.height = 5").start();
    assert_near(lab.run(60).position(1), [-6.0, 5.0, 0.0], 0.1);
    assert_eq!(camera(lab.place(0, [4.0, 5.0, 0.0]).run(5)), "side");
    assert_eq!(
        camera(lab.command(Command::Checkpoint(0)).run(1).resume_from_save().run(1)),
        "side"
    );
    assert_eq!(camera(lab.place(0, [8.0, 9.0, 0.0]).run(5)), "above");
}

#[test]
fn a_fighter_that_a_void_or_a_wall_keeps_from_the_plane_steers_freely() {
    let island = "{ box = [4, 1, 4], position = [0, -1, 35] }";
    let wall = "{ box = [2, 3, 0.5], position = [0, 0, 2] }";
    let mut lab = level(&format!("{SIDE_ON}pieces = [{island}, {wall}]")).start();
    let edge = lab.place(0, [0.0, 0.0, 34.0]).run(120).position(0);
    assert!(edge.z > 33.0 && edge.y.abs() < 0.01, "{edge}");
    lab.place(0, [0.0, 0.0, 2.6]).intent.movement = [0, 127];
    assert!(lab.run(20).position(0).z > 3.0);
    lab.intent.movement = [127, 0];
    assert!(lab.run(150).position(0).z.abs() < 2e-3);
}

#[test]
fn on_a_plane_a_diagonal_is_as_fast_as_sideways_and_up_does_nothing() {
    let travel = |movement| {
        let mut lab = level(SIDE_ON).start();
        lab.run(30).intent.movement = movement;
        lab.run(60).position(0)
    };
    assert!(travel([127, 0]).x < -3.0);
    assert_near(travel([90, 90]), travel([127, 0]).into(), 0.05);
    assert_near(travel([0, 127]), [0.0; 3], 1e-3);
}

#[test]
fn a_reload_that_removes_the_plane_frees_the_fighters() {
    let game = level(SIDE_ON);
    let mut lab = game.start();
    lab.run(5).reload(&with_level(game, "room", "")).intent.movement = [0, 127];
    assert!(lab.run(60).position(0).z > 3.0);
}

/// The hero walks along +Z, and aims at the foe on its left or on its right.
fn attack(game: Game, x: f32) -> Lab {
    let foes =
        [x.abs(), -x.abs()].map(|x| format!("{{ character = 'foe', position = [{x}, 0, 0] }}"));
    let text = format!("cameras.default.aim = true\nfighters = [{}]", foes.join(", "));
    let mut lab = with_level(game, "room", &text).start();
    lab.intent.aim = Some(AimOffset::new(Vec3::new(x, -0.26, 0.0)));
    lab.intent.movement = [0, 40];
    lab.tap("primary").intent.movement = [0; 2];
    lab.run(90);
    lab
}

#[test]
fn blows_shots_and_skills_go_where_the_player_aims() {
    const MOVE: &str = "[moves.go]\nclip = 'still'\ninput = 'primary'\n";
    for (side, victim) in [(1.0, 1), (-1.0, 2)] {
        let blow = Game::new(&format!("{MOVE}timeline = [{{ at = 8, strike = true }}]"));
        assert_eq!(attack(blow, side * 1.2).victims(), [victim]);
        let shot = format!(
            "tracer.length = 30\nspread.degrees = 0\n{MOVE}timeline = [{{ at = 8, shoot = true }}]"
        );
        assert_eq!(attack(Game::new(&shot), side * 9.0).victims(), [victim]);
        for target in ["aim", "foe", "ground"] {
            let game = Game::new(&format!("{MOVE}skill = 'spell'"));
            let area = if target == "ground" { "area = 1" } else { "" };
            let skill =
                format!("target = '{target}'\nrange = 12\n[[sections]]\n{area}\ndamage.amount = 5");
            game.write("data/skills/spell.toml", skill);
            let lab = attack(game, side * 7.0);
            assert_eq!(lab.victims(), [victim], "{target}");
            assert!(!lab.log.iter().any(|(_, it)| matches!(it.kind, EventKind::Refused { .. })));
        }
    }
}

#[test]
fn under_a_fixed_camera_a_lock_on_does_not_turn_the_stick() {
    let mut lab = level("fighters = [{ character = 'foe', position = [6, 0, 0] }]").start();
    lab.intent.aim = Some(AimOffset::AHEAD);
    lab.tap("lock_on").intent.movement = [0, 127];
    let end = lab.run(60).position(0);
    assert!(lab.with_fighter(0, |hero| hero.lock.target.is_some()));
    assert!(end.z > 1.0 && end.x.abs() < 1e-3, "{end}");
}
