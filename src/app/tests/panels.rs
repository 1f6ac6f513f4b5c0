//! The debugger's panels, worked with the pointer and the keys.

use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Event, Key, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec3;
use winit::keyboard::KeyCode;

use super::desk::Desk;
use crate::app::play::Play;
use crate::app::screens;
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

struct Designer(Harness<'static, Desk>);

fn game() -> Game {
    Game::new(MOVES).with_foes(&[[0.0, 1.0], [2.0, 3.0]])
}

fn camera(desk: &mut Desk) -> Camera {
    desk.play().frame().camera
}

fn on_screen(camera: &Camera, point: Vec3) -> Pos2 {
    let clip = camera.view_projection(SIZE.x / SIZE.y).project_point3(point);
    (vec2(1.0 + clip.x, 1.0 - clip.y) * SIZE / 2.0).to_pos2()
}

impl Designer {
    fn at(game: &Game, source: InputSource) -> Self {
        let mut desk = Desk::open(game, Some("room"), source);
        desk.shell.debugger.is_open = true;
        desk.wait(2);
        let draw = |ui: &mut egui::Ui, desk: &mut Desk| {
            let camera = camera(desk);
            screens::draw(&mut desk.shell, ui.ctx(), &camera, &Default::default());
            desk.play().devices.yield_to(Some(ui.ctx()));
        };
        Self(Harness::builder().with_size(SIZE).build_ui_state(draw, desk))
    }

    fn play(&mut self) -> &mut Play {
        self.0.state_mut().play()
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.0.step();
        self.0.state_mut().shell.advance(0.0, |_| {}).unwrap();
        self.0.state_mut().wait(ticks);
        self.0.run_steps(2);
        self
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.0.get_by_label(label).click();
        self.wait(0)
    }

    fn search(&mut self, field: &str, text: &str) -> &mut Self {
        self.0.get_by_role_and_label(Role::TextInput, field).focus();
        self.0.step();
        self.0.event(Event::Text(text.into()));
        self.wait(0)
    }

    fn press(&mut self, button: PointerButton, pos: Pos2, pressed: bool) -> &mut Self {
        self.0.event(Event::PointerMoved(pos));
        self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Default::default() });
        self.wait(0)
    }

    fn click_in_world(&mut self, point: Vec3) -> &mut Self {
        let pos = on_screen(&camera(self.0.state_mut()), point);
        self.0.event(Event::PointerMoved(pos));
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, Default::default());
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.wait(0)
    }

    /// Holds each action's key in turn, for its ticks.
    fn perform(&mut self, keys: &[(KeyCode, u32)]) -> &mut Self {
        for &(key, ticks) in keys {
            self.play().devices.key(key, true);
            self.0.state_mut().wait(ticks);
            self.play().devices.key(key, false);
        }
        self.wait(1)
    }

    fn combo(&mut self, second_step: u32) -> &mut Self {
        self.perform(&[(KeyCode::KeyJ, 2), (KeyCode::KeyK, second_step), (KeyCode::Space, 1)])
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "no `{text}` in {:#?}", self.0.root());
        self
    }

    fn fighters(&mut self) -> Vec<Vec3> {
        self.play().session.sim.fighters().iter().map(|seen| seen.body.now.position).collect()
    }
}

#[test]
fn a_fighter_is_picked_in_the_world_or_from_a_search() {
    let mut designer = Designer::at(&game(), InputSource::Person);
    designer.sees("hero 0, with stick").click_in_world(Vec3::new(2.0, 1.0, 3.0));
    designer.sees("foe 2, with stick").sees("Has noticed nobody");
    designer.search("Search entities", "FOE 1").sees("Fighters: 1.").click("foe 1");
    designer.sees("foe 1, with stick").click("Components").click("fighter").sees("character: foe");
}

#[test]
fn a_rehearsal_is_inspected_and_the_fight_behind_it_is_not_picked() {
    let game = game();
    let mut designer = Designer::at(&game, InputSource::Person);
    designer.click("Timeline").click("Frames").sees("rehearsal").sees("still for cut");
    designer.click_in_world(Vec3::new(0.0, 1.0, 1.0)).click("Back to the fight");
    designer.sees("hero 0, with stick");
}

#[test]
fn one_fighter_can_be_found_among_ten_thousand() {
    let game = game();
    let horde = "fighters = [{ character = 'foe', count = 10000, area = [58, 58] }]";
    game.write("data/levels/room.toml", format!("model = 'room.gltf'\nplayer = {{}}\n{horde}"));
    game.write("data/game.toml", game.read("data/game.toml") + "rules.most_fighters = 20000");
    let mut designer = Designer::at(&game, InputSource::Person);
    designer.sees("Fighters: 10001.").click("Draw").click("Hurt volumes").click("Draw");
    designer.search("Search entities", "foe 999").sees("Fighters: 1.");
}

#[test]
fn a_crowded_tick_keeps_what_happens_to_the_player() {
    let game = game().with("characters/hero", "health = 9000");
    game.write("data/projectiles/dart.toml", "radius = 0.1\nlife = 0.05\nstraight.speed = 1");
    let dart = |x| format!("{{ projectile = 'dart', position = [{x}, 1, 0] }},");
    let darts = dart(2).repeat(150) + &dart(0);
    let level = "model = 'room.gltf'\nplayer = {}\nfighters = [{ character = 'foe', position = [2, 0, 0], faction = 'player' }]";
    game.write(
        "data/levels/room.toml",
        format!("{level}\nsteps = [{{ when.after = 0.2, launch = [{darts}] }}]"),
    );
    let mut designer = Designer::at(&game, InputSource::Person);
    designer.0.state_mut().shell.debugger.is_open = false;
    designer.0.state_mut().wait(30).shell.debugger.is_open = true;
    designer.wait(0).sees("left out of crowded ticks").search("Search events", "hit hero");
    designer.sees("on body");
}

#[test]
fn at_720_lines_the_panels_hide_neither_the_player_nor_the_end_of_the_inspector() {
    let game = game();
    let mut designer = Designer::at(&game, InputSource::Person);
    let opening = designer.0.get_by_label("The fight").rect();
    assert!(opening.area() > 0.4 * SIZE.x * SIZE.y, "{opening}");
    assert!(designer.0.get_by_label("Move").rect().bottom() + 80.0 < opening.bottom());
    let (camera, feet) =
        (designer.0.state_mut().shell.advance(0.0, |_| {}).unwrap().camera, designer.fighters()[0]);
    for point in [feet, feet + Vec3::Y * 2.0] {
        assert!(opening.contains(on_screen(&camera, point)), "{point}");
    }
    designer.0.state_mut().shell.live.tell("Reloaded".into());
    assert!(opening.contains_rect(designer.wait(0).0.get_by_label("Reloaded").rect()));
}

#[test]
fn a_slow_combo_is_explained_and_so_is_a_press_that_lapses() {
    let mut designer = Designer::at(&game(), InputSource::Person);
    designer.click("Input").combo(19).sees("cut: step 2 was held 4 ticks too long");
    assert!(!designer.shows("matched"));
    designer.combo(15).sees("cut: matched").perform(&[(KeyCode::ShiftLeft, 1)]);
    let reason = "the running move has no cancel window open for it";
    designer.sees(&format!("more ticks: {reason}")).wait(30);
    designer.sees(&format!("hop: it left the buffer, as {reason}"));
    designer.click("Inspector").sees("still for cut").wait(40).sees("cut: ");
}

#[test]
fn the_log_shows_a_hits_arithmetic_and_can_be_searched() {
    let foe = "zones.body.scale = 0.5\nresist = { cap = 0.015 }";
    let mut designer = Designer::at(&game().with("characters/foe", foe), InputSource::Person);
    designer.combo(2).wait(20).sees("move_started").sees(
        "15 from hero 0 by cut on body: 25 × 1.5 move = 37, × 0.5 zone = 18.5, rounded up to 19, capped at 15",
    );
    designer.sees("985/1000").search("Search events", "hit foe").sees("capped at 15");
    assert!(!designer.shows("move_started"));
    designer.click("Reset").wait(1);
    assert!(!designer.shows("capped at 15") && !designer.shows("985/1000"));
}

#[test]
fn spawning_is_kept_by_a_replay_and_by_rewinding() {
    for source in [InputSource::Person, InputSource::Bot] {
        let (mut designer, mark) = (Designer::at(&game(), source), Vec3::new(-1.5, 0.0, 4.0));
        designer.click("Pause").click("Spawn").click_in_world(mark).click("foe");
        assert!(designer.fighters()[3].distance(mark) < 0.05, "{:?}", designer.fighters());
        designer.click_in_world(Vec3::new(2.0, 1.0, 3.0)).click("Remove").click("Step 10");
        assert_eq!(designer.fighters().len(), 3);
        let session = &designer.play().session;
        let (content, end, hash) =
            (session.sim.content().clone(), session.sim.tick(), session.sim.state_hash());

        let text = Replay::of(session).to_json();
        let (setup, inputs) = Replay::parse(&text).unwrap().resolve(&content).unwrap();
        let mut again =
            Session::new(content.clone(), setup, InputSource::Replay(inputs[0].as_slice().into()))
                .unwrap();
        (0..end).for_each(|_| again.step(again.idle_intent()));
        assert_eq!(again.sim.state_hash(), hash);
        let misnamed = Replay::parse(&text.replace("\"foe\"", "\"fo\"")).unwrap();
        assert!(misnamed.resolve(&content).is_err_and(|error| error.contains("`fo`")));

        designer.play().transport.go_to(1);
        assert_eq!(designer.wait(0).sees("Take over to change").fighters()[2].x, 2.0);
        designer.play().transport.steps = end - 1;
        assert_eq!(designer.wait(0).play().session.sim.state_hash(), hash);
    }
}

#[test]
fn slow_motion_runs_fewer_ticks() {
    let mut designer = Designer::at(&game(), InputSource::Person);
    assert_eq!(designer.click("1/4").wait(40).play().session.sim.tick(), 2 + 10);
    assert_eq!(designer.click("Full speed").wait(5).play().session.sim.tick(), 2 + 15);
}

#[test]
fn the_free_camera_flies_on_keys_that_the_fighter_does_not_hear() {
    let mut designer = Designer::at(&game(), InputSource::Person);
    let (start, stood) = (camera(designer.0.state_mut()), designer.fighters()[0]);
    let at = egui::pos2(600.0, 200.0);
    designer.press(PointerButton::Secondary, at, true).0.key_down(Key::S);
    designer.perform(&[(KeyCode::KeyS, 20)]).0.key_up(Key::S);
    designer.0.hover_at(at + vec2(100.0, 0.0));
    designer.wait(0).press(PointerButton::Secondary, at + vec2(100.0, 0.0), false);
    let flown = camera(designer.0.state_mut());
    assert!(flown.position.z < start.position.z - 1.0, "{flown:?}");
    assert!((flown.rotation * Vec3::Z).x < -0.2, "it turns to the picture's right");
    assert_eq!(designer.fighters()[0], stood);
    designer.click("Free camera");
    assert!(camera(designer.0.state_mut()).position.distance(start.position) < 0.1);
    assert_ne!(designer.perform(&[(KeyCode::KeyS, 20)]).fighters()[0], stood);
}

#[test]
fn the_layout_is_there_in_the_next_run() {
    let game = game();
    let mut designer = Designer::at(&game, InputSource::Person);
    designer.0.get_by_label("Profile").click_secondary();
    designer.wait(0).click("Move to the left").click("Entities");
    for (x, pressed) in [(220.0, true), (400.0, false)] {
        designer.0.hover_at(egui::pos2(x, 300.0));
        designer.wait(0).press(PointerButton::Primary, egui::pos2(x, 300.0), pressed);
    }
    designer.click("Draw").click("Skeletons");

    let mut next = Designer::at(&game, InputSource::Person);
    assert!(next.sees("ms a tick").0.get_by_label("Profile").rect().right() < 400.0);
    assert!(!next.shows("Search entities") && next.0.state().shell.profile.layout.gizmos.skeletons);
    assert_eq!(next.0.get_by_label("The fight").rect().left(), 404.0);
    next.click("Usual layout").sees("Search entities");
}

#[test]
fn a_broken_save_is_shown_under_the_watched_folder() {
    let game = game();
    let mut designer = Designer::at(&game, InputSource::Person);
    designer.sees(&format!("Watching {}", game.0.path().display()));
    designer.click("Files").sees("Nothing is wrong");
    let (_game, start) = (game.with("weapons/stick", "[moves.cut]\nclip = 'stil'"), Instant::now());
    while !designer.wait(0).shows("did you mean `still`?") {
        assert!(start.elapsed() < Duration::from_secs(60), "the save never arrived");
        std::thread::sleep(Duration::from_millis(20));
    }
    designer.0.state_mut().shell.live.files = crate::content::Files::Demo;
    designer.wait(0).sees("quillon new DIR --demo");
}

#[test]
fn restoring_ends_wounds_and_debuffs() {
    let game = game()
        .with("weapons/stick", &format!("damage.slow = true\ndamage.over_time = true\n{MOVES}"));
    let mut designer = Designer::at(&game, InputSource::Person);
    designer.combo(2).wait(20).click("foe 1").sees("health 963 / 1000").sees("Slowed by 100%");
    designer.sees("60 more in 6 parts").click("Spawn").click("Restore").sees("health 1000 / 1000");
    assert!(!designer.shows("Slowed by") && !designer.shows("more in"));
}

#[test]
fn every_switch_draws_something_and_effects_and_projectiles_can_be_looked_into() {
    let game = game();
    game.write("data/projectiles/dart.toml", "radius = 0.1\nlife = 9\nstraight.speed = 1");
    let event = |keys| format!("Event\n{keys}\nEnd\n");
    let events = event("EName Stem") + &event("EName Bud\nAt Stem");
    game.write("data/fx/plant.fx", format!("FxInfo\nCondition\n{events}End\nEnd"));
    let plot = "
effects = [{ fx = 'plant.fx', position = [1, 0, 2] }]
gates.door = { position = [0, 0, 6], width = 4 }
steps = [
  { launch = [{ projectile = 'dart', position = [-2, 1, 3] }] },
  { when.reach = { position = [0, 0, 5] }, open = 'door' },
]";
    game.write("data/levels/room.toml", game.read("data/levels/room.toml") + plot);
    let mut designer = Designer::at(&game, InputSource::Person);
    designer.combo(2).wait(8).click("Pause").click("dart 0").sees("A projectile");
    designer.click("Effects").0.get_by_label_contains("plant.fx").click();
    designer.wait(0).sees("Bud").click("Stem").wait(0);
    assert!(!designer.shows("Bud"), "it hangs from its parent");

    let on_at_first = ["Hurt volumes", "Swept blades", "Projectile paths"];
    let others =
        ["Skeletons", "Hooks", "Bodies", "Grid", "Navmesh", "Gates and triggers", "Effect nodes"];
    let lines = |designer: &Designer| {
        let shapes = designer.0.output().shapes.iter();
        shapes.filter(|own| matches!(own.shape, egui::Shape::Path(_))).count() as i32
    };
    designer.click("Draw");
    for switch in on_at_first.into_iter().chain(others) {
        let before = lines(&designer);
        // A ticked box is a line too.
        let change = lines(designer.click(switch)) - before;
        assert!(if on_at_first.contains(&switch) { change < -1 } else { change > 1 }, "{switch}");
    }
}
