//! Rewind, retune and the timeline, from the pointer through to the files.

use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Event, Key, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use winit::event::MouseButton;

use super::desk::Desk;
use crate::app::play::Play;
use crate::app::screens;
use crate::math::time::TICK_SECONDS;
use crate::session::InputSource;
use crate::sim::tests::lab::Game;
use crate::sim::{Command, Extension, Extensions, Sim};

const STICK: &str = "data/weapons/stick.toml";
/// The blade is past the foe before the window opens.
const MISS: &str = "extends = '_base'\r\n\r\n[moves.cut]  # the only one\r\nclip = 'wave'\r\ninput = 'primary'\r\n\
    timeline = [\r\n  {from=10,  to = 12, strike = true}, # too late\r\n]\r\n";

struct Designer {
    harness: Harness<'static, Desk>,
    game: Game,
}

impl Designer {
    /// Has stood for 20 ticks, and then swung and missed for 60.
    fn after_a_miss(panel: &str) -> Self {
        let game = Game::new("").with_foes(&[[0.0, 1.0]]);
        game.write(STICK, MISS);
        let mut desk = Desk::open(&game, Some("room"), InputSource::Person);
        desk.wait(20);
        for is_down in [true, false] {
            desk.play().devices.mouse_button(MouseButton::Left, is_down);
        }
        desk.wait(60).shell.debugger.is_open = true;
        let draw = |ui: &mut egui::Ui, desk: &mut Desk| {
            let camera = desk.play().frame().camera;
            screens::draw(&mut desk.shell, ui.ctx(), &camera, &Default::default());
        };
        let harness = Harness::builder().with_size(vec2(1280.0, 720.0)).build_ui_state(draw, desk);
        let mut designer = Self { harness, game };
        designer.click(panel);
        designer
    }

    fn play(&mut self) -> &mut Play {
        self.harness.state_mut().play()
    }

    fn tick(&mut self) -> u32 {
        self.play().session.sim.tick()
    }

    fn foe_health(&mut self) -> i32 {
        self.play().session.sim.fighters().iter().last().unwrap().vitals.health
    }

    /// Lets the panels and the game answer each other, with no time passing.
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

    fn scrub(&mut self, label: &str, share: f32) -> &mut Self {
        let at = self.harness.get_by_label(label).rect().lerp_inside(vec2(share, 0.5));
        self.press(at, true).press(at, false)
    }

    /// Returns where the pointer is, still pressed.
    fn pull(&mut self, label: &str, frames: f32) -> Pos2 {
        let points_a_frame = self.harness.get_by_label("Frames").rect().width() / 13.0;
        let from = self.harness.get_by_label(label).rect().center();
        let to = from + vec2(frames * points_a_frame, 0.0);
        self.press(from, true).harness.event(Event::PointerMoved(to));
        self.settle();
        to
    }

    fn drag(&mut self, label: &str, frames: f32) -> &mut Self {
        let to = self.pull(label, frames);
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
fn scrubbing_back_and_playing_on_repeats_the_fight_until_it_is_taken_over() {
    let mut designer = Designer::after_a_miss("Rewind");
    let original = designer.play().session.sim.state_hash();
    assert_eq!(designer.scrub("The recent past", 0.25).wait(5).tick(), 20);
    assert_eq!(designer.click("Back 10").click("Back 1").click("On 1").tick(), 10);
    assert_eq!(designer.click("Play").wait(70).play().session.sim.state_hash(), original);

    designer.scrub("The recent past", 0.125).click("Take over").wait(70);
    let session = &designer.play().session;
    assert_eq!((session.sim.tick(), session.recorded().len()), (80, 80));
    assert_ne!(session.sim.state_hash(), original);
}

#[test]
fn a_looped_span_plays_its_input_again_under_each_save() {
    let mut designer = Designer::after_a_miss("Rewind");
    designer.scrub("The recent past", 0.125).click("Mark in");
    designer.scrub("The recent past", 0.75).click("Mark out").click("Loop");
    assert_eq!((designer.wait(95).tick(), designer.foe_health()), (55, 1000));

    let hit = MISS.replace("from=10", "from=3");
    designer.game.write(STICK, &hit);
    assert_eq!(designer.await_reload().tick(), 10);
    for _lap in 0..2 {
        assert_eq!((designer.wait(50).tick(), designer.foe_health()), (60, 975));
    }

    designer.click("Stop").game.write(STICK, hit.replace("true", "{ mult = 2 }"));
    assert_eq!((designer.await_reload().tick(), designer.foe_health()), (60, 950));
    designer.click("Events").harness.get_by_label_contains("50 from hero 0 by cut");
}

#[test]
fn a_tick_is_reported_once_however_often_it_is_played() {
    let mut designer = Designer::after_a_miss("Rewind");
    let mut reported = Vec::new();
    let mut run = |designer: &mut Designer, ticks| {
        for _ in 0..ticks {
            let shell = &mut designer.harness.state_mut().shell;
            shell.advance(TICK_SECONDS, |sim| reported.push(sim.tick())).unwrap();
        }
    };
    run(designer.click("Loop"), 200);
    run(designer.click("Loop").scrub("The recent past", 0.75).click("Play"), 22);
    assert_eq!(reported, [81, 82]);
}

#[test]
fn scrubbing_draws_the_sweep_of_a_blow_from_before_the_debugger_opened_and_keeps_the_log() {
    let mut designer = Designer::after_a_miss("Rewind");
    let sweeps = |designer: &mut Designer| {
        let is_sweep = |shape: &&egui::epaint::ClippedShape| match &shape.shape {
            egui::Shape::Path(path) => path.points.len() == 2 && path.stroke.width == 1.0,
            _ => false,
        };
        designer.harness.output().shapes.iter().filter(is_sweep).count()
    };
    let before = sweeps(designer.scrub("The recent past", 0.125));
    assert!(sweeps(designer.scrub("The recent past", 0.75)) > before + 3);
    designer.scrub("The recent past", 0.125).play().transport.go_to(80);
    designer.settle().click("Events").harness.get_by_label_contains("move_started");
}

/// Counts its ticks.
#[derive(Clone)]
struct Counter(u32);

impl Extension for Counter {
    fn run(&mut self, _: &Sim, _: &mut Vec<Command>) {
        self.0 += 1;
    }

    fn copy(&self) -> Box<dyn Extension> {
        Box::new(self.clone())
    }

    fn encode(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }
}

#[test]
fn an_added_system_keeps_step_through_a_retry_a_retune_a_new_cast_and_the_next_level() {
    let mut designer = Designer::after_a_miss("Rewind");
    let count = |designer: &mut Designer| {
        designer.play().session.sim.extensions().find::<Counter>().map(|counter| counter.0)
    };
    let mut extensions = Extensions::default();
    extensions.add(Box::new(Counter(1000)));
    designer.play().session.sim.extend(&extensions);
    assert_eq!(count(designer.wait(5).click("Reset").wait(80)), Some(1080));
    designer.scrub("The recent past", 0.5).click("Mark in").click("Loop").wait(10).click("Stop");
    assert_eq!(count(&mut designer), Some(1050));
    designer.game.write(STICK, MISS.replace("from=10", "from=3"));
    assert_eq!(count(designer.await_reload()), Some(1050));

    let room = "model = 'room.gltf'\nplayer = {}";
    designer.game.write("data/levels/yard.toml", room);
    let leads_on = format!("{room}\nnext = 'yard'\nsteps = [{{ when.after = 1.5, end = 'won' }}]");
    designer.game.write("data/levels/room.toml", leads_on);
    assert_eq!(count(designer.await_reload()), Some(1050));
    let sim = &designer.click("Take over").wait(400).play().session.sim;
    assert_eq!(sim.content().name(sim.setup().level), "yard");
    assert_eq!(count(&mut designer), Some(1450));
    assert_eq!(count(designer.click("Reset").wait(3)), Some(1003));
}

#[test]
fn a_dragged_window_and_a_typed_number_reach_the_file_and_are_undone() {
    let mut designer = Designer::after_a_miss("Rewind");
    designer.click("Loop").wait(70).click("Stop").click("Timeline");
    designer.drag("Line 1 start", -7.0);
    let dragged = MISS.replace("from=10", "from=3");
    assert_eq!(designer.game.read(STICK), dragged);
    assert_eq!(designer.await_reload().foe_health(), 975);

    designer.type_in("mult", "2.5").drag("Line 1 bar", 20.0);
    let moved = MISS.replace("from=10,  to = 12", "from=5,  to = 14");
    assert_eq!(designer.game.read(STICK), moved.replace("true", "{ mult = 2.5 }"));
    assert_eq!(designer.click("Undo").click("Undo").click("Undo").game.read(STICK), MISS);
    assert_eq!(designer.click("Redo").game.read(STICK), dragged);
    for nonsense in ["nan", "", "three"] {
        assert_eq!(designer.type_in("cost", nonsense).game.read(STICK), dragged);
    }
}

#[test]
fn a_save_from_an_editor_during_a_drag_wins() {
    let mut designer = Designer::after_a_miss("Timeline");
    let (to, theirs) = (designer.pull("Line 1 end", 1.0), MISS.replace("too late", "mine"));
    designer.game.write(STICK, &theirs);
    designer.settle().press(to, false).harness.get_by_label_contains("changed elsewhere");
    assert_eq!(designer.game.read(STICK), theirs);
    assert_eq!(designer.drag("Line 1 end", 1.0).game.read(STICK), theirs.replace("12", "13"));
}

#[test]
fn scrubbing_a_move_poses_its_character_and_leaves_the_fight_as_it_was() {
    let mut designer = Designer::after_a_miss("Timeline");
    let original = designer.play().session.sim.state_hash();
    let shown = designer.scrub("Frames", 10.0 / 13.0).wait(5).play().shown();
    let frame = shown.fighters().get(shown.player()).unwrap().playing().unwrap().frame();
    assert!((frame - 11.0).abs() < 0.01 && !shown.report().blades.is_empty(), "{frame}");
    assert_eq!(designer.click("Back to the fight").play().shown().state_hash(), original);
}

#[test]
fn a_picked_characters_own_move_is_saved_to_its_own_file() {
    const FOE: &str = "data/characters/foe.toml";
    let mut designer = Designer::after_a_miss("Timeline");
    let written = "extends = '_base'\nmoves.bow = { clip = 'still' }";
    designer.game.write(FOE, written);
    for (shown, wanted) in [("hero", "foe"), ("cut", "bow")] {
        designer.await_reload().harness.get_by_value(shown).click();
        designer.settle().click(wanted);
    }
    designer.type_in("speed", "-3");
    assert_eq!(designer.game.read(FOE), written.replace(" }", ", speed = 0.01 }"));
}
