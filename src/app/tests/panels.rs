//! Tests the debugger's panels with the pointer and the keyboard.

use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Event, Key, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec3;
use winit::keyboard::KeyCode;

use super::harness::TestApp;
use crate::app::play::Gameplay;
use crate::scene::Camera;
use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::lab::Game;

const SIZE: egui::Vec2 = vec2(1280.0, 720.0);
const MOVES: &str = "
[moves.cut]
clip = 'still'
input = 'primary, secondary, jump'
cooldown = 2
timeline = [{ from = 3, strike = { mult = 1.5 } }]
[moves.hop]
clip = 'short'
input = 'dodge'";

pub struct PanelTest(pub Harness<'static, TestApp>);

fn game() -> Game {
    Game::new(MOVES).with_foes(&[[0.0, 1.0], [2.0, 3.0]])
}

pub fn camera(app: &mut TestApp) -> Camera {
    app.play().frame().camera
}

pub fn on_screen(camera: &Camera, point: Vec3) -> Pos2 {
    let clip = camera.view_projection(SIZE.x / SIZE.y).project_point3(point);
    (vec2(1.0 + clip.x, 1.0 - clip.y) * SIZE / 2.0).to_pos2()
}

impl PanelTest {
    pub fn open(game: &Game, source: InputSource) -> Self {
        let mut app = TestApp::open(game, Some("room"), source);
        app.shell.debugger.is_open = true;
        app.wait(2);
        let draw = |ui: &mut egui::Ui, app: &mut TestApp| {
            let camera = camera(app);
            app.shell.draw_ui(ui.ctx(), &camera, &Default::default());
            app.play().people.share_with_debugger(Some(ui.ctx()));
        };
        Self(Harness::builder().with_size(SIZE).build_ui_state(draw, app))
    }

    pub fn play(&mut self) -> &mut Gameplay {
        self.0.state_mut().play()
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.0.step();
        self.0.state_mut().shell.advance(0.0, |_| {}).unwrap();
        self.0.state_mut().wait(ticks);
        self.0.run_steps(2);
        self
    }

    pub fn click(&mut self, label: &str) -> &mut Self {
        self.0.get_by_label(label).click();
        self.wait(0)
    }

    pub fn search(&mut self, field: &str, text: &str) -> &mut Self {
        self.0.get_by_role_and_label(Role::TextInput, field).focus();
        self.0.step();
        self.0.event(Event::Text(text.into()));
        self.wait(0)
    }

    pub fn press(&mut self, button: PointerButton, pos: Pos2, pressed: bool) -> &mut Self {
        self.0.event(Event::PointerMoved(pos));
        self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Default::default() });
        self.wait(0)
    }

    pub fn click_in_world(&mut self, point: Vec3) -> &mut Self {
        let pos = on_screen(&camera(self.0.state_mut()), point);
        self.0.event(Event::PointerMoved(pos));
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, Default::default());
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.wait(0)
    }

    /// Holds each key in turn for the given number of ticks.
    pub fn perform(&mut self, keys: &[(KeyCode, u32)]) -> &mut Self {
        for &(key, ticks) in keys {
            self.play().people.key(key, true);
            self.0.state_mut().wait(ticks);
            self.play().people.key(key, false);
        }
        self.wait(1)
    }

    fn combo(&mut self, second_step: u32) -> &mut Self {
        self.perform(&[(KeyCode::KeyJ, 2), (KeyCode::KeyK, second_step), (KeyCode::Space, 1)])
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn assert_shows(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "no `{text}` in {:#?}", self.0.root());
        self
    }

    pub fn fighters(&mut self) -> Vec<Vec3> {
        self.play().session.sim.fighters().iter().map(|fighter| fighter.body.now.position).collect()
    }
}

#[test]
fn a_fighter_is_picked_in_the_world_or_from_a_search() {
    let mut test = PanelTest::open(&game(), InputSource::Person);
    test.assert_shows("hero 0, with stick").click_in_world(Vec3::new(2.0, 1.0, 3.0));
    test.assert_shows("foe 2, with stick").assert_shows("Has noticed nobody");
    test.search("Search entities", "FOE 1").assert_shows("Fighters: 1.").click("foe 1");
    test.assert_shows("foe 1, with stick")
        .click("Components")
        .click("fighter")
        .assert_shows("character: foe");
}

#[test]
fn a_move_preview_is_inspected_and_the_fight_behind_it_is_not_picked() {
    let game = game();
    let mut test = PanelTest::open(&game, InputSource::Person);
    test.click("Timeline")
        .click("Frames")
        .assert_shows("move preview")
        .assert_shows("still for cut");
    test.click_in_world(Vec3::new(0.0, 1.0, 1.0)).click("Back to the fight");
    test.assert_shows("hero 0, with stick");
}

#[test]
fn one_fighter_can_be_found_among_ten_thousand() {
    let game = game();
    let horde = "fighters = [{ character = 'foe', count = 10000, area = [58, 58] }]";
    game.write("data/levels/room.toml", format!("model = 'room.gltf'\nplayer = {{}}\n{horde}"));
    game.write("data/game.toml", game.read("data/game.toml") + "rules.most_fighters = 20000");
    let mut test = PanelTest::open(&game, InputSource::Person);
    test.assert_shows("Fighters: 10001.").click("Draw").click("Hurt volumes").click("Draw");
    test.search("Search entities", "foe 999").assert_shows("Fighters: 1.");
}

#[test]
fn a_crowded_tick_keeps_what_happens_to_the_player() {
    let game = game().with("characters/hero", "health = 9000");
    game.write("data/projectiles/dart.toml", "radius = 0.1\nlife = 0.05\nstraight.speed = 1");
    let dart = |x| format!("{{ projectile = 'dart', position = [{x}, 1, 0] }},");
    let darts = dart(2).repeat(150) + &*dart(0);
    let level = "model = 'room.gltf'\nplayer = {}\nfighters = [{ character = 'foe', position = [2, 0, 0], faction = 'player' }]";
    game.write(
        "data/levels/room.toml",
        format!("{level}\nsteps = [{{ when.after = 0.2, launch = [{darts}] }}]"),
    );
    let mut test = PanelTest::open(&game, InputSource::Person);
    test.0.state_mut().shell.debugger.is_open = false;
    test.0.state_mut().wait(30).shell.debugger.is_open = true;
    test.wait(0).assert_shows("left out of crowded ticks").search("Search events", "hit hero");
    test.assert_shows("on body");
}

#[test]
fn at_720_lines_the_panels_hide_neither_the_player_nor_the_end_of_the_inspector() {
    let game = game();
    let mut test = PanelTest::open(&game, InputSource::Person);
    let opening = test.0.get_by_label("The fight").rect();
    assert!(opening.area() > 0.4 * SIZE.x * SIZE.y, "{opening}");
    assert!(test.0.get_by_label("Move").rect().bottom() + 80.0 < opening.bottom());
    let (camera, feet) =
        (test.0.state_mut().shell.advance(0.0, |_| {}).unwrap().camera, test.fighters()[0]);
    for point in [feet, feet + Vec3::Y * 2.0] {
        assert!(opening.contains(on_screen(&camera, point)), "{point}");
    }
    test.0.state_mut().shell.live.show_notice("Reloaded".into());
    assert!(opening.contains_rect(test.wait(0).0.get_by_label("Reloaded").rect()));
}

#[test]
fn a_slow_combo_is_explained_and_so_is_a_press_that_lapses() {
    let mut test = PanelTest::open(&game(), InputSource::Person);
    test.click("Input").combo(19).assert_shows("cut: step 2 was held 4 ticks too long");
    assert!(!test.shows("matched"));
    test.combo(15).assert_shows("cut: matched").perform(&[(KeyCode::ShiftLeft, 1)]);
    let reason = "the running move has no cancel window open for it";
    test.assert_shows(&format!("more ticks: {reason}")).wait(30);
    test.assert_shows(&format!("hop: it left the buffer, as {reason}"));
    test.click("Inspector").assert_shows("still for cut").wait(40).assert_shows("cut: ");
}

#[test]
fn the_log_shows_a_hits_arithmetic_and_can_be_searched() {
    let foe = "zones.body.scale = 0.5\nresist = { cap = 0.015 }";
    let mut test = PanelTest::open(&game().with("characters/foe", foe), InputSource::Person);
    test.combo(2).wait(20).assert_shows("move_started").assert_shows(
        "15 from hero 0 by cut on body: 25 × 1.5 move = 37, × 0.5 zone = 18.5, rounded up to 19, capped at 15",
    );
    test.assert_shows("985/1000").search("Search events", "hit foe").assert_shows("capped at 15");
    assert!(!test.shows("move_started"));
    test.click("Reset").wait(1);
    assert!(!test.shows("capped at 15") && !test.shows("985/1000"));
}

#[test]
fn spawning_is_kept_by_a_replay_and_by_rewinding() {
    for source in [InputSource::Person, InputSource::Bot] {
        let (mut test, mark) = (PanelTest::open(&game(), source), Vec3::new(-1.5, 0.0, 4.0));
        test.click("Pause").click("Spawn").click_in_world(mark).click("foe");
        assert!(test.fighters()[3].distance(mark) < 0.05, "{:?}", test.fighters());
        test.click_in_world(Vec3::new(2.0, 1.0, 3.0)).click("Remove").click("Step 10");
        assert_eq!(test.fighters().len(), 3);
        let session = &test.play().session;
        let (content, end, hash) =
            (session.sim.content().clone(), session.sim.tick(), session.sim.state_hash());

        let text = Replay::of(session).to_json();
        let (setup, inputs) = Replay::parse(&text).unwrap().resolve(&content).unwrap();
        let mut again =
            Session::new(content.clone(), setup, InputSource::Replay(inputs[0].as_slice().into()))
                .unwrap();
        (0..end).for_each(|_| again.step([]));
        assert_eq!(again.sim.state_hash(), hash);
        let misnamed = Replay::parse(&text.replace("\"foe\"", "\"fo\"")).unwrap();
        assert!(misnamed.resolve(&content).is_err_and(|error| error.contains("`fo`")));

        test.play().debug_controls.seek(1);
        assert_eq!(test.wait(0).assert_shows("Take over to change").fighters()[2].x, 2.0);
        test.play().debug_controls.pending_steps = end - 1;
        assert_eq!(test.wait(0).play().session.sim.state_hash(), hash);
    }
}

#[test]
fn slow_motion_runs_fewer_ticks() {
    let mut test = PanelTest::open(&game(), InputSource::Person);
    assert_eq!(test.click("1/4").wait(40).play().session.sim.tick(), 2 + 10);
    assert_eq!(test.click("Full speed").wait(5).play().session.sim.tick(), 2 + 15);
}

#[test]
fn the_free_camera_flies_on_keys_that_the_fighter_does_not_hear() {
    let mut test = PanelTest::open(&game(), InputSource::Person);
    let (start, start_position) = (camera(test.0.state_mut()), test.fighters()[0]);
    let at = egui::pos2(600.0, 200.0);
    test.press(PointerButton::Secondary, at, true).0.key_down(Key::S);
    test.perform(&[(KeyCode::KeyS, 20)]).0.key_up(Key::S);
    test.0.hover_at(at + vec2(100.0, 0.0));
    test.wait(0).press(PointerButton::Secondary, at + vec2(100.0, 0.0), false);
    let flown = camera(test.0.state_mut());
    assert!(flown.position.z < start.position.z - 1.0, "{flown:?}");
    assert!((flown.rotation * Vec3::Z).x < -0.2, "it turns to the right of the screen");
    assert_eq!(test.fighters()[0], start_position);
    test.click("Free camera");
    assert!(camera(test.0.state_mut()).position.distance(start.position) < 0.1);
    assert_ne!(test.perform(&[(KeyCode::KeyS, 20)]).fighters()[0], start_position);
}

#[test]
fn the_layout_is_there_in_the_next_run() {
    let game = game();
    let mut test = PanelTest::open(&game, InputSource::Person);
    test.0.get_by_label("Profile").click_secondary();
    test.wait(0).click("Move to the left").click("Entities");
    for (x, pressed) in [(220.0, true), (400.0, false)] {
        test.0.hover_at(egui::pos2(x, 300.0));
        test.wait(0).press(PointerButton::Primary, egui::pos2(x, 300.0), pressed);
    }
    test.click("Draw").click("Skeletons");

    let mut next = PanelTest::open(&game, InputSource::Person);
    assert!(next.assert_shows("ms per tick").0.get_by_label("Profile").rect().right() < 400.0);
    assert!(!next.shows("Search entities") && next.0.state().shell.profile.layout.gizmos.skeletons);
    assert_eq!(next.0.get_by_label("The fight").rect().left(), 404.0);
    next.click("Default layout").assert_shows("Search entities");
}

#[test]
fn a_broken_save_is_shown_under_the_watched_folder() {
    let game = game();
    let mut test = PanelTest::open(&game, InputSource::Person);
    test.assert_shows(&format!("Watching {}", game.0.path().display()));
    test.click("Files").assert_shows("Nothing is wrong");
    let (_game, start) = (game.with("weapons/stick", "[moves.cut]\nclip = 'stil'"), Instant::now());
    while !test.wait(0).shows("did you mean `still`?") {
        assert!(start.elapsed() < Duration::from_secs(60), "the save never arrived");
        std::thread::sleep(Duration::from_millis(20));
    }
    test.0.state_mut().shell.live.files = crate::content::Files::Demo;
    test.wait(0).assert_shows("quillon new DIR --demo");
}

#[test]
fn restoring_ends_damage_over_time_and_debuffs() {
    let game = game()
        .with("weapons/stick", &format!("damage.slow = true\ndamage.over_time = true\n{MOVES}"));
    let mut test = PanelTest::open(&game, InputSource::Person);
    test.combo(2)
        .wait(20)
        .click("foe 1")
        .assert_shows("health 963 / 1000")
        .assert_shows("Slowed by 100%");
    test.assert_shows("60 more in 6 parts")
        .click("Spawn")
        .click("Restore")
        .assert_shows("health 1000 / 1000");
    assert!(!test.shows("Slowed by") && !test.shows("more in"));
}

#[test]
fn every_switch_draws_something_and_effects_and_projectiles_can_be_looked_into() {
    let game = game();
    game.write("data/projectiles/dart.toml", "radius = 0.1\nlife = 9\nstraight.speed = 1");
    let event = |keys| format!("Event\n{keys}\nEnd\n");
    let events = event("EName Stem") + &*event("EName Bud\nAt Stem");
    game.write("data/fx/plant.fx", format!("FxInfo\nCondition\n{events}End\nEnd"));
    let plot = "
effects = [{ fx = 'plant.fx', position = [1, 0, 2] }]
areas.pit = { position = [0, 0, 3] }
things.bell = { position = [1, 0, 3], heal = 1 }
gates.door = { position = [0, 0, 6], width = 4 }
steps = [
  { launch = [{ projectile = 'dart', position = [-2, 1, 3] }] },
  { when.reach = { position = [0, 0, 5] }, open = 'door' },
]";
    game.write("data/levels/room.toml", game.read("data/levels/room.toml") + plot);
    let mut test = PanelTest::open(&game, InputSource::Person);
    test.combo(2).wait(8).click("Pause").click("dart 0").assert_shows("A projectile");
    test.click("Effects").0.get_by_label_contains("plant.fx").click();
    test.wait(0).assert_shows("Bud").click("Stem").wait(0);
    assert!(!test.shows("Bud"), "it hangs from its parent");

    let on_at_first = ["Hurt volumes", "Swept blades", "Projectile paths"];
    let others = [
        "Skeletons",
        "Hooks",
        "Bodies",
        "Grid",
        "Navmesh",
        "Gates and triggers",
        "Areas and things",
        "Effect nodes",
    ];
    let lines = |test: &PanelTest| {
        let shapes = test.0.output().shapes.iter();
        shapes.filter(|clipped| matches!(clipped.shape, egui::Shape::Path(_))).count() as i32
    };
    test.click("Draw");
    for switch in on_at_first.into_iter().chain(others) {
        let before = lines(&test);
        // The checkbox's tick mark also counts as a line.
        let mut change = lines(test.click(switch)) - before;
        // The navmesh is found in the background, and drawn once it is ready.
        for _ in 0..3_000 {
            if switch != "Navmesh" || change > 1 {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
            change = lines(test.wait(0)) - before;
        }
        assert!(if on_at_first.contains(&switch) { change < -1 } else { change > 1 }, "{switch}");
    }
}
