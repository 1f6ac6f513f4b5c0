//! Tests rewinding, retuning and the timeline editor, from pointer events through to the files.

use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Event, Key, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::harness::{TestApp, TickCounter, game};
use crate::app::play::Gameplay;
use crate::math::time::TICK_SECONDS;
use crate::session::InputSource;
use crate::sim::Extensions;
use crate::sim::tests::lab::Game;

const STICK: &str = "data/weapons/stick.toml";
/// The blade passes the enemy before the strike window opens.
const MISS: &str = "extends = '_base'\r\n\r\n[moves.cut]  # the only one\r\nclip = 'wave'\r\ninput = 'primary'\r\n\
    timeline = [\r\n  {from=10,  to = 12, strike = true}, # too late\r\n]\r\n";

struct RewindTest {
    harness: Harness<'static, TestApp>,
    game: Game,
}

impl RewindTest {
    /// The player has stood for 20 ticks, and then spent 60 on a swing that misses.
    fn after_a_miss(panel: &str) -> Self {
        let game = Game::new("").with_foes(&[[0.0, 1.0]]);
        game.write(STICK, MISS);
        let mut app = TestApp::open(&game, Some("room"), InputSource::Person);
        app.wait(20);
        for is_down in [true, false] {
            app.play().people.mouse_button(MouseButton::Left, is_down);
        }
        app.wait(60).shell.debugger.is_open = true;
        let draw = |ui: &mut egui::Ui, app: &mut TestApp| {
            let camera = app.play().frame().camera;
            app.shell.draw_ui(ui.ctx(), &camera, &Default::default());
        };
        let harness = Harness::builder().with_size(vec2(1280.0, 720.0)).build_ui_state(draw, app);
        let mut test = Self { harness, game };
        test.click(panel);
        test
    }

    fn play(&mut self) -> &mut Gameplay {
        self.harness.state_mut().play()
    }

    fn tick(&mut self) -> u32 {
        self.play().session.sim.tick()
    }

    fn foe_health(&mut self) -> i32 {
        self.play().session.sim.fighters().iter().last().unwrap().vitals.health
    }

    /// Lets the panels and the game react to each other, without advancing time.
    fn settle(&mut self) -> &mut Self {
        self.harness.step();
        self.harness.state_mut().shell.advance(0.0, |_| {}).unwrap();
        self.harness.step();
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.harness.state_mut().wait(ticks);
        self.settle()
    }

    fn await_reload(&mut self) -> &mut Self {
        let (start, wanted) = (Instant::now(), self.game.load().hash());
        while self.play().session.sim.content().hash() != wanted {
            assert!(start.elapsed() < Duration::from_secs(60), "the save never arrived");
            std::thread::sleep(Duration::from_millis(5));
            self.harness.state_mut().shell.live.poll().unwrap();
        }
        self.settle()
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.harness.get_by_label(label).click();
        self.settle()
    }

    fn press(&mut self, pos: Pos2, pressed: bool) -> &mut Self {
        let (button, modifiers) = (PointerButton::Primary, Default::default());
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.settle()
    }

    fn scrub(&mut self, label: &str, fraction: f32) -> &mut Self {
        let at = self.harness.get_by_label(label).rect().lerp_inside(vec2(fraction, 0.5));
        self.press(at, true).press(at, false)
    }

    /// Returns the pointer's position. Its button is still down.
    fn begin_drag(&mut self, label: &str, frames: f32) -> Pos2 {
        let points_per_frame = self.harness.get_by_label("Frames").rect().width() / 13.0;
        let from = self.harness.get_by_label(label).rect().center();
        let to = from + vec2(frames * points_per_frame, 0.0);
        self.press(from, true).harness.event(Event::PointerMoved(to));
        self.settle();
        to
    }

    fn drag(&mut self, label: &str, frames: f32) -> &mut Self {
        let to = self.begin_drag(label, frames);
        self.press(to, false)
    }

    fn type_in(&mut self, label: &str, text: &str) -> &mut Self {
        self.harness.get_by_role_and_label(Role::SpinButton, label).click();
        self.settle().harness.event(Event::Text(text.into()));
        self.harness.key_press(Key::Enter);
        self.settle()
    }
}

#[test]
fn a_packed_game_takes_no_rewind_snapshots_and_plays_the_same_fight() {
    let game = game();
    let [mut packed, mut unpacked] = [TestApp::packed(&game), TestApp::at_title(&game)];
    // The title screen's fight, a new game, and a retry from the pause menu.
    let retry = [
        KeyCode::Escape,
        KeyCode::ArrowDown,
        KeyCode::ArrowDown,
        KeyCode::ArrowDown,
        KeyCode::Enter,
    ];
    for (keys, screen) in [(&[][..], "title"), (&[KeyCode::Enter], "fight"), (&retry, "fight")] {
        let [packed, unpacked] = [&mut packed, &mut unpacked].map(|app| {
            assert_eq!(app.keys(keys).wait(20).screen(), screen);
            app.play()
        });
        assert_eq!(packed.snapshot_bytes(), 0);
        assert!(unpacked.snapshot_bytes() > 0);
        assert!((20..30).contains(&packed.session.sim.tick()));
        assert_eq!(packed.session.sim.state_hash(), unpacked.session.sim.state_hash());
    }
}

#[test]
fn scrubbing_back_and_playing_on_repeats_the_fight_until_it_is_taken_over() {
    let mut test = RewindTest::after_a_miss("Rewind");
    let original = test.play().session.sim.state_hash();
    assert_eq!(test.scrub("The recent past", 0.25).wait(5).tick(), 20);
    assert_eq!(test.click("Back 10").click("Back 1").click("Forward 1").tick(), 10);
    assert_eq!(test.click("Play").wait(70).play().session.sim.state_hash(), original);

    test.scrub("The recent past", 0.125).click("Take over").wait(70);
    let session = &test.play().session;
    assert_eq!((session.sim.tick(), session.recorded().len()), (80, 80));
    assert_ne!(session.sim.state_hash(), original);
}

#[test]
fn a_looped_span_plays_its_input_again_under_each_save() {
    let mut test = RewindTest::after_a_miss("Rewind");
    test.scrub("The recent past", 0.125).click("Mark in");
    test.scrub("The recent past", 0.75).click("Mark out").click("Loop");
    assert_eq!((test.wait(95).tick(), test.foe_health()), (55, 1000));

    let hit = MISS.replace("from=10", "from=3");
    test.game.write(STICK, &hit);
    assert_eq!(test.await_reload().tick(), 10);
    for _lap in 0..2 {
        assert_eq!((test.wait(50).tick(), test.foe_health()), (60, 975));
    }

    test.click("Stop").game.write(STICK, hit.replace("true", "{ mult = 2 }"));
    assert_eq!((test.await_reload().tick(), test.foe_health()), (60, 950));
    test.click("Events").harness.get_by_label_contains("50 from hero 0 by cut");
}

#[test]
fn a_tick_is_reported_once_however_often_it_is_played() {
    let mut test = RewindTest::after_a_miss("Rewind");
    let mut reported = Vec::new();
    let mut run = |test: &mut RewindTest, ticks| {
        for _ in 0..ticks {
            let shell = &mut test.harness.state_mut().shell;
            shell.advance(TICK_SECONDS, |sim| reported.push(sim.tick())).unwrap();
        }
    };
    run(test.click("Loop"), 200);
    run(test.click("Loop").scrub("The recent past", 0.75).click("Play"), 22);
    assert_eq!(reported, [81, 82]);
}

#[test]
fn scrubbing_draws_a_sweep_from_before_the_debugger_opened_and_keeps_the_log() {
    let mut test = RewindTest::after_a_miss("Rewind");
    let sweeps = |test: &mut RewindTest| {
        let is_sweep = |shape: &&egui::epaint::ClippedShape| match &shape.shape {
            egui::Shape::Path(path) => path.points.len() == 2 && path.stroke.width == 1.0,
            _ => false,
        };
        test.harness.output().shapes.iter().filter(is_sweep).count()
    };
    let before = sweeps(test.scrub("The recent past", 0.125));
    assert!(sweeps(test.scrub("The recent past", 0.75)) > before + 3);
    test.scrub("The recent past", 0.125).play().debug_controls.seek(80);
    test.settle().click("Events").harness.get_by_label_contains("move_started");
}

#[test]
fn an_added_system_stays_in_sync_through_a_retry_a_retune_a_level_edit_and_the_next_level() {
    let mut test = RewindTest::after_a_miss("Rewind");
    let count = |test: &mut RewindTest| {
        test.play().session.sim.extensions().find::<TickCounter>().map(|counter| counter.0)
    };
    let mut extensions = Extensions::default();
    extensions.add(Box::new(TickCounter(1000, None)));
    test.play().session.sim.extend(&extensions);
    assert_eq!(count(test.wait(5).click("Reset").wait(80)), Some(1080));
    test.scrub("The recent past", 0.5).click("Mark in").click("Loop").wait(10).click("Stop");
    assert_eq!(count(&mut test), Some(1050));
    test.game.write(STICK, MISS.replace("from=10", "from=3"));
    assert_eq!(count(test.await_reload()), Some(1050));

    let room = "model = 'room.gltf'\nplayer = {}";
    test.game.write("data/levels/yard.toml", room);
    let leads_on = format!("{room}\nnext = 'yard'\nsteps = [{{ when.after = 1.5, end = 'won' }}]");
    test.game.write("data/levels/room.toml", leads_on);
    assert_eq!(count(test.await_reload()), Some(1050));
    let sim = &test.click("Take over").wait(400).play().session.sim;
    assert_eq!(sim.content().name(sim.setup().level), "yard");
    assert_eq!(count(&mut test), Some(1450));
    assert_eq!(count(test.click("Reset").wait(3)), Some(1003));
}

#[test]
fn a_dragged_window_and_a_typed_number_reach_the_file_and_are_undone() {
    let mut test = RewindTest::after_a_miss("Rewind");
    test.click("Loop").wait(70).click("Stop").click("Timeline");
    test.drag("Line 1 start", -7.0);
    let dragged = MISS.replace("from=10", "from=3");
    assert_eq!(test.game.read(STICK), dragged);
    assert_eq!(test.await_reload().foe_health(), 975);

    test.type_in("mult", "2.5").drag("Line 1 bar", 20.0);
    let moved = MISS.replace("from=10,  to = 12", "from=5,  to = 14");
    assert_eq!(test.game.read(STICK), moved.replace("true", "{ mult = 2.5 }"));
    assert_eq!(test.click("Undo").click("Undo").click("Undo").game.read(STICK), MISS);
    assert_eq!(test.click("Redo").game.read(STICK), dragged);
    for nonsense in ["nan", "", "three"] {
        assert_eq!(test.type_in("cost", nonsense).game.read(STICK), dragged);
    }
}

#[test]
fn a_save_from_an_editor_during_a_drag_wins() {
    let mut test = RewindTest::after_a_miss("Timeline");
    let (to, theirs) = (test.begin_drag("Line 1 end", 1.0), MISS.replace("too late", "mine"));
    test.game.write(STICK, &theirs);
    test.settle().press(to, false).harness.get_by_label_contains("changed elsewhere");
    assert_eq!(test.game.read(STICK), theirs);
    assert_eq!(test.drag("Line 1 end", 1.0).game.read(STICK), theirs.replace("12", "13"));
}

#[test]
fn scrubbing_a_move_poses_its_character_and_leaves_the_fight_as_it_was() {
    let mut test = RewindTest::after_a_miss("Timeline");
    let original = test.play().session.sim.state_hash();
    let shown = test.scrub("Frames", 10.0 / 13.0).wait(5).play().visible_sim();
    let frame = shown.fighters().get(shown.first_player()).unwrap().playing().unwrap().frame();
    assert!((frame - 11.0).abs() < 0.01 && !shown.report().blades.is_empty(), "{frame}");
    assert_eq!(test.click("Back to the fight").play().visible_sim().state_hash(), original);
}

#[test]
fn a_picked_characters_own_move_is_saved_to_its_own_file() {
    const FOE: &str = "data/characters/foe.toml";
    let mut test = RewindTest::after_a_miss("Timeline");
    let written = "extends = '_base'\nmoves.bow = { clip = 'still' }";
    test.game.write(FOE, written);
    for (shown, wanted) in [("hero", "foe"), ("cut", "bow")] {
        test.await_reload().harness.get_by_value(shown).click();
        test.settle().click(wanted);
    }
    test.type_in("speed", "-3");
    assert_eq!(test.game.read(FOE), written.replace(" }", ", speed = 0.01 }"));
}
