//! Checks that no frame rate, focus change, debugger or pad swap loses, repeats or sticks a press.

use gilrs::{Button, EventType};
use glam::Vec2;
use winit::event::MouseButton;
use winit::event::MouseScrollDelta::{self, LineDelta, PixelDelta};
use winit::keyboard::KeyCode;

use super::InputTest;
use crate::app::input::control_names::key_name;
use crate::app::input::devices::InputDevices;
use crate::app::input::wheel::Wheel;
use crate::app::play::{Gameplay, SimulatedTick};
use crate::overlay::{Debugger, DebuggerLayout};
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::DEMO;
use crate::sim::{ButtonEdge, Outcome, Setup};

#[test]
fn a_fight_is_the_same_at_any_frame_rate_and_through_a_stall() {
    let setup = Setup { seed: 1, ..Setup::of(DEMO.start) };
    let mut bot = Session::new(DEMO.clone(), setup.clone(), InputSource::Bot).unwrap();
    while bot.sim.outcome() == Outcome::Running {
        bot.step([]);
    }
    let hit_log = |rate: f32, stalls: bool| {
        let mut play = Gameplay::new(
            Session::new(DEMO.clone(), setup.clone(), InputSource::Replay(bot.recorded().into()))
                .unwrap(),
        );
        let (mut log, mut seconds) = (Vec::new(), 0.0);
        for frame in 0.. {
            let length = if stalls && frame % 50 == 49 { 0.25 } else { 1.0 / rate };
            seconds += f64::from(length);
            play.advance(length, |SimulatedTick { sim, .. }| {
                let hits = sim.report().events.iter().filter(|event| event.key() == "hit");
                log.extend(hits.map(|event| event.to_json(sim.tick(), &DEMO)));
            });
            if play.session.sim.outcome() != Outcome::Running {
                break;
            }
        }
        assert!(
            (seconds * 60.0 - f64::from(play.session.sim.tick())).abs() < 1.5,
            "{rate} fps drifts"
        );
        log
    };
    let expected = hit_log(60.0, false);
    assert!(expected.len() > 10);
    for (rate, stalls) in [(15.0, false), (30.0, false), (240.0, false), (60.0, true)] {
        assert_eq!(hit_log(rate, stalls), expected);
    }
}

#[test]
fn a_long_gap_runs_a_capped_number_of_ticks() {
    assert_eq!(InputTest::new().frame(3600).play.session.sim.tick(), 15);
}

fn presses(player: &InputTest) -> usize {
    player
        .play
        .session
        .recorded()
        .iter()
        .flat_map(|intent| &intent.edges)
        .filter(|edge| matches!(edge, ButtonEdge::Down(_)))
        .count()
}

#[test]
fn a_tap_is_one_press_in_a_frame_of_no_ticks_or_of_four() {
    for ticks in [0, 4] {
        let mut player = InputTest::new();
        player.key(KeyCode::KeyJ, true).key(KeyCode::KeyJ, false).frame(ticks).wait(60);
        assert_eq!((presses(&player), player.moves), (1, vec!["slash".into()]));
    }
    let mut player = InputTest::new();
    player
        .key(KeyCode::KeyA, true)
        .key(KeyCode::KeyA, false)
        .key(KeyCode::KeyA, true)
        .key(KeyCode::KeyA, false)
        .frame(4);
    assert_eq!((presses(&player), player.moves), (2, vec!["dodge_left".into()]));
}

#[test]
fn losing_the_focus_clears_the_keys_and_fires_nothing() {
    let mut player = InputTest::new();
    player.key(KeyCode::KeyS, true).key(KeyCode::KeyK, true).wait(90).play.people.clear_held();
    assert_eq!(player.wait(60).speed(), 0.0);
    player.key(KeyCode::KeyK, false).wait(10);
    assert_eq!(player.moves, ["heavy", "charge"]);
}

#[test]
fn using_the_debugger_does_not_drive_the_game_or_stick_a_key() {
    let (mut player, context, mut debugger) =
        (InputTest::new(), egui::Context::default(), Debugger::default());
    let stats = crate::render::RenderStats::default();
    player.key(KeyCode::KeyS, true).wait(10).play.people.mouse_button(MouseButton::Right, true);
    // Tab moves egui's focus on, until it reaches the filter's text field.
    for _ in 0..100 {
        let tab = egui::Event::Key {
            key: egui::Key::Tab,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        };
        let input = egui::RawInput { events: vec![tab], ..Default::default() };
        let (mut overlay, _) = crate::ui::paint(&context, input, |context| {
            debugger.draw(
                context,
                &mut DebuggerLayout::default(),
                player.play.panel_context(&stats, &crate::content::Files::Demo),
            )
        });
        overlay.textures.clear();
        if context.text_edit_focused() {
            break;
        }
    }
    player.play.people.share_with_debugger(Some(&context));
    player.key(KeyCode::KeyS, false).play.people.mouse_button(MouseButton::Right, false);
    player
        .wait(100)
        .key(KeyCode::KeyJ, true)
        .key(KeyCode::KeyW, true)
        .play
        .people
        .mouse_button(MouseButton::Left, true);
    assert_eq!(player.wait(30).speed(), 0.0);
    assert_eq!(player.moves, ["heavy"]);
}

#[test]
fn a_pad_that_is_swapped_leaves_nothing_held_and_one_pad_has_control() {
    let mut player = InputTest::new();
    player.play.people.pad_event(0, EventType::Connected);
    player.stick(0, Vec2::NEG_Y).button(0, Button::North, true).wait(90);
    player.play.people.pad_event(0, EventType::Disconnected);
    for _ in 0..2 {
        player.play.people.pad_event(1, EventType::Connected);
    }
    assert_eq!(player.wait(30).speed(), 0.0);
    assert_eq!(player.moves, ["heavy", "charge"]);
    assert!(player.stick(1, Vec2::X).stick(2, Vec2::NEG_X).wait(30).speed() > 4.0);
    assert_eq!(player.stick(1, Vec2::splat(0.1)).wait(30).speed(), 0.0);
}

#[test]
fn a_held_modifier_turns_a_pad_button_into_a_skill() {
    let mut player = InputTest::new();
    player
        .button(0, Button::LeftTrigger2, true)
        .button(0, Button::West, true)
        .button(0, Button::LeftTrigger2, false)
        .button(0, Button::West, false);
    let skill = DEMO.bindings.names.find("skill_1").unwrap();
    assert_eq!(
        player.play.people.all_mut()[0].input.intent().edges[..],
        [ButtonEdge::Down(skill), ButtonEdge::Up(skill)]
    );
}

#[test]
fn one_notch_of_the_wheel_is_one_press_on_every_system() {
    let presses = |wheel: Wheel, deltas: &[MouseScrollDelta]| {
        let mut devices = InputDevices::default();
        deltas.iter().for_each(|&delta| devices.wheel(wheel.notches(delta)));
        let presses = devices.take_changes().into_iter().filter(|change| change.is_down);
        presses.map(|change| change.control.replace("wheel_", "")).collect::<Vec<_>>().join(" ")
    };
    let plain = Wheel { is_accelerated: false, is_shifted: false, scale_factor: 1.0 };
    let mac = Wheel { is_accelerated: true, scale_factor: 2.0, ..plain };
    assert_eq!(presses(mac, &[0.1, 0.0, 4.3, -0.1].map(|y| LineDelta(0.0, y))), "up up down");
    let sideways = [LineDelta(0.1, 0.0), PixelDelta((-200.0, 0.0).into())];
    assert_eq!(presses(Wheel { is_shifted: true, ..mac }, &sideways), "up down");
    assert_eq!(presses(mac, &sideways), "");
    assert_eq!(presses(mac, &[PixelDelta((0.0, 20.0).into()); 12]), "up up");
    assert_eq!(presses(plain, &[LineDelta(0.0, 1.0 / 12.0); 24]), "up up");
    assert_eq!(presses(plain, &[0.5, -1.0, f32::NAN, 1.0].map(|y| LineDelta(0.0, y))), "down up");
}

#[test]
fn keys_have_the_names_that_bindings_use() {
    let codes = [
        KeyCode::KeyW,
        KeyCode::Digit1,
        KeyCode::ShiftLeft,
        KeyCode::F12,
        KeyCode::Numpad4,
        KeyCode::NumpadAdd,
        KeyCode::PageUp,
    ];
    assert_eq!(
        codes.map(key_name),
        ["w", "1", "shift_left", "f12", "numpad4", "numpad_add", "page_up"]
    );
}

#[test]
fn going_back_to_a_tick_plays_on_as_it_did_before() {
    let setup = Setup::of(DEMO.start);
    let mut player = InputTest {
        play: Gameplay::new(Session::new(DEMO.clone(), setup.clone(), InputSource::Bot).unwrap()),
        moves: Vec::new(),
    };
    let first = player.wait(300).play.session.sim.state_hash();
    player.play.debug_controls.seek_to = Some(100);
    assert_eq!(player.wait(200).play.session.sim.state_hash(), first);
}
