//! Tests the menus with each kind of device alone.

use gilrs::{Button, EventType};
use winit::keyboard::KeyCode::{self, *};

use super::harness::{TestApp, game};
use crate::app::input::layout::tests::{AZERTY, layout};
use crate::session::InputSource;
use crate::sim::ButtonEdge;
use crate::sim::tests::lab::Game;
use crate::ui::menu::{HitTarget, MenuInput};

const SETTINGS: [KeyCode; 3] = [ArrowUp, ArrowUp, Enter];

fn row(index: usize) -> HitTarget {
    HitTarget::Row(index, 0, Some(MenuInput::Accept))
}

#[test]
fn the_bot_plays_behind_the_title_again_and_again() {
    let game = game();
    game.write(
        "data/levels/room.toml",
        "model = 'room.gltf'\nplayer = {}\nsteps = [{ when.after = 1, end = 'won' }]",
    );
    let mut app = TestApp::at_title(&game);
    assert_eq!(app.wait(200).play().session.sim.tick(), 200);
    assert!(
        app.wait(200).play().session.sim.tick() < 200 && !app.play().session.is_played_by_person()
    );
    assert_eq!(app.screen(), "title");
}

#[test]
fn a_pad_alone_chooses_a_difficulty_pauses_rebinds_a_chord_and_quits() {
    use Button::*;
    let game = game().with_rules("[difficulties]\nmild = {}\nharsh = { damage_taken = 3 }");
    let mut app = TestApp::at_title(&game);
    assert_eq!(app.buttons(&[South]).screen(), "difficulty");
    assert_eq!(app.buttons(&[DPadDown, South]).screen(), "fight");
    assert_eq!(app.play().session.sim.save_point().difficulty.as_deref(), Some("harsh"));

    let tick = app.buttons(&[Start]).play().session.sim.tick();
    assert_eq!(app.buttons(&[DPadDown, South]).screen(), "moves");
    app.buttons(&[East, DPadDown, South, RightTrigger, South]);
    app.hold(RightTrigger2, true).buttons(&[North]).hold(RightTrigger2, false);
    assert_eq!(app.controls("forward"), ["w", "pad_rt + pad_north"]);
    assert_eq!(app.play().session.sim.tick(), tick);

    assert_eq!(app.buttons(&[Start]).screen(), "fight");
    let pressed = app.play().session.recorded().iter().flat_map(|intent| intent.edges.clone());
    assert_eq!(pressed.filter(|edge| matches!(edge, ButtonEdge::Down(_))).count(), 0);
    assert!(!app.buttons(&[Start, DPadUp, South]).shell.has_quit);
    assert!(app.buttons(&[South]).shell.has_quit);
}

#[test]
fn a_mouse_alone_drags_a_volume_rebinds_and_starts_a_fight() {
    let game = game();
    let mut app = TestApp::at_title(&game);
    let bar = app.click(row(3)).click(HitTarget::Tab(2)).find(HitTarget::Slider(1));
    app.press_at(bar.center(), true);
    assert_eq!(app.shell.profile.settings.sound.music, 50);
    app.press_at(egui::Pos2::ZERO, false);
    let volumes = app.shell.profile.settings.volumes();
    assert_eq!((volumes.music, volumes.effects), (0.0, 1.0));

    app.click(HitTarget::Tab(1)).click(HitTarget::Row(0, 2, Some(MenuInput::Accept)));
    assert_eq!(app.screen(), "rebind");
    assert_eq!(app.press_at(bar.center(), true).press_at(bar.center(), false).screen(), "settings");
    app.click(HitTarget::Row(0, 1, Some(MenuInput::Accept)))
        .press_at(bar.min, true)
        .press_at(bar.min, false);
    assert_eq!(app.controls("forward"), ["w", "left_stick_up", "mouse_left"]);
    assert_eq!(app.controls("primary"), ["j", "pad_west"]);
    assert_eq!(app.click(HitTarget::Input(MenuInput::Back)).click(row(0)).screen(), "fight");
}

#[test]
fn a_key_in_use_is_swapped_and_a_reset_puts_all_back() {
    let game = game();
    let mut app = TestApp::at_title(&game);
    app.keys(&SETTINGS).keys(&[KeyE, Enter, KeyS]);
    assert_eq!(
        [app.controls("forward"), app.controls("backward")].map(|controls| controls[0].clone()),
        ["s", "w"]
    );
    assert_eq!(app.keys(&[Enter, PrintScreen]).screen(), "rebind");
    assert_eq!(app.keys(&[Escape, Delete]).controls("forward"), ["left_stick_up"]);
    assert_eq!(app.keys(&[Enter]).wait(600).screen(), "settings");
    app.keys(&[ArrowUp, Enter, Enter]);
    assert_eq!(app.controls("forward"), ["w", "left_stick_up"]);
    assert_eq!(app.controls("backward"), ["s", "left_stick_down"]);
}

#[test]
fn a_held_direction_repeats_and_the_camera_follows_its_settings_at_once() {
    let game = game();
    let mut app = TestApp::open(&game, Some("yard"), InputSource::Person);
    let turn = |app: &mut TestApp| {
        let yaw = |app: &mut TestApp| app.wait(1).play().session.idle_intent().view.yaw();
        let before = yaw(app);
        app.play().move_mouse(glam::Vec2::X * 50.0);
        crate::math::angle_delta(before, yaw(app))
    };
    let default_turn = turn(&mut app);
    app.keys(&[Escape, ArrowDown, ArrowDown, Enter]).play().people.key(ArrowRight, true);
    app.wait(300).play().people.key(ArrowRight, false);
    app.keys(&[ArrowDown, ArrowDown, ArrowDown, Enter, Escape, Escape]);
    assert!((turn(&mut app) / default_turn + 4.0).abs() < 0.01);
}

#[test]
fn losing_the_focus_or_the_pad_pauses_unless_someone_may_be_editing() {
    let game = game();
    let losses: [fn(&mut TestApp); 2] = [
        |app| app.shell.set_focus(false),
        |app| app.buttons(&[Button::South]).shell.pad_event(0, EventType::Disconnected),
    ];
    for lose in losses {
        for (level, debugs, screen) in
            [("room", false, "pause"), ("room", true, "fight"), ("yard", false, "fight")]
        {
            let mut app = TestApp::open(&game, Some(level), InputSource::Person);
            app.shell.debugger.is_open = debugs;
            lose(&mut app);
            assert_eq!(app.screen(), screen);
        }
    }
    let mut app = TestApp::open(&game, Some("room"), InputSource::Person);
    app.buttons(&[Button::South]).keys(&[KeyJ]).shell.pad_event(0, EventType::Disconnected);
    assert_eq!(app.screen(), "fight");
}

#[test]
fn mashing_as_one_dies_chooses_nothing_and_a_stray_retry_loses_no_fight() {
    let game = game();
    let mut app = TestApp::open(&game, Some("room"), InputSource::Person);
    assert_eq!(app.wait(50).keys(&[KeyR]).play().session.sim.tick(), 52);
    assert_eq!(app.walk(KeyW).keys(&[Space]).screen(), "defeat");
    assert_eq!(app.wait(60).keys(&[Space]).screen(), "fight");
    assert_eq!(app.walk(KeyW).keys(&[KeyR]).screen(), "fight");
}

#[test]
fn a_hit_rumbles_the_pad_as_strongly_as_the_settings_say() {
    let game = game();
    let weak_motor = |percent| {
        let mut app = TestApp::open(&game, Some("arena"), InputSource::Person);
        app.shell.profile.settings.game.rumble = percent;
        app.wait(1).shell.take_rumble();
        assert_eq!(app.buttons(&[Button::South]).shell.take_rumble(), None);
        app.buttons(&[Button::West]).wait(30).shell.take_rumble().map(|(_, pulse)| pulse.weak)
    };
    assert_eq!([100, 50, 0].map(weak_motor), [Some(0.5), Some(0.25), None]);
}

#[test]
fn rumble_is_offered_and_keys_are_named_as_the_hardware_has_them() {
    let game = game();
    game.write("data/input.toml", "[buttons]\nforward = ['w']");
    let mut app = TestApp::open(&game, Some("yard"), InputSource::Person);
    let count = |app: &mut TestApp, text: &str| app.texts().iter().filter(|it| *it == text).count();
    assert_eq!(app.keys(&[Escape, ArrowDown, ArrowDown, Enter]).screen(), "settings");
    assert!(count(app.wait(30), "Rumble") > 0);
    app.shell.profile.hardware.lacks_rumble = true;
    assert_eq!(count(&mut app, "Rumble"), 0);

    // Q changes tab, and W is the first binding.
    assert!(count(&mut app, "Q") > 0);
    app.shell.profile.hardware.key_labels = layout(AZERTY);
    assert!(count(&mut app, "Q") == 0 && count(&mut app, "A") > 0);
    app.keys(&[KeyE]).wait(30);
    assert!(count(&mut app, "W") == 0 && count(&mut app, "Z") > 0);
}

#[test]
fn shake_and_flashes_can_be_turned_off_and_steady_lights_stay() {
    let game = Game::copy_of_demo();
    let peaks = |percent| {
        let mut app = TestApp::open(&game, Some("duel"), InputSource::Bot);
        let display = &mut app.shell.profile.settings.display;
        (display.shake, display.flashes) = (percent, percent);
        let mut peaks = glam::Vec3::ZERO;
        for _ in 0..600 {
            let frame = app.shell.advance(1.0 / 60.0, |_| {}).unwrap();
            assert_eq!(frame.flash_reduction, 1.0 - percent as f32 / 100.0);
            let glow = frame.instances.iter().map(|instance| instance.glow.length()).sum();
            let light = frame.effects.lights.iter().map(|light| light.color.length()).sum();
            peaks = peaks.max([frame.effects.shake.length(), glow, light].into());
        }
        peaks
    };
    let (full, none) = (peaks(100), peaks(0));
    assert!(full.min_element() > 0.0 && none.x + none.y == 0.0, "{full} and {none}");
    assert!(none.z < full.z && none.z > full.z / 4.0, "{full} and {none}");
}

/// Visits every screen of the demo that can be reached without fighting.
#[test]
fn no_window_size_breaks_a_screen_or_puts_a_control_outside_it() {
    let game = Game::copy_of_demo();
    let mut app = TestApp::open(&game, Some("training"), InputSource::Person);
    let tours: [&[KeyCode]; 5] = [
        &[Escape, ArrowDown, Enter, KeyE, Escape],
        &[ArrowDown, Enter, KeyE, KeyE, KeyE, KeyE, Escape],
        &[ArrowDown, Enter, KeyE, Enter, Escape, KeyE, KeyE, ArrowUp, Enter, Escape, Escape],
        &[ArrowDown, ArrowDown, Enter, Enter, Enter],
        &[ArrowUp, ArrowUp, Enter, Enter],
    ];
    let sizes =
        [[0.0, 0.0], [800.0, 0.0], [1.0, 1.0], [400.0, 900.0], [1280.0, 720.0], [3440.0, 900.0]];
    let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::ONE);
    for &key in tours.into_iter().flatten() {
        app.keys(&[key]);
        for (size, scale) in sizes.into_iter().flat_map(|size| [(size, 100), (size, 150)]) {
            (app.size, app.shell.profile.settings.display.interface_scale) = (size.into(), scale);
            assert!(app.draw().iter().all(|vertex| vertex.is_finite()), "{size:?}");
            for (area, target) in app.shell.menus.hit_areas().iter().filter(|_| size[1] > 1.0) {
                assert!(window.contains_rect(*area), "{target:?} of {} at {size:?}", app.screen());
            }
        }
    }
    assert_eq!(app.screen(), "difficulty");
}

#[test]
fn mistakes_in_the_menus_file_are_named() {
    let game = game();
    game.write(
        "data/menus.toml",
        "music = 'tune'\nlevels.rom = {}\ncontrols.jmp = 'Leap'\nmoves.cot = {}\ntext.qiut = 'Go'",
    );
    let problems = game.try_load(Default::default()).problems;
    let all = problems.iter().map(ToString::to_string).collect::<String>();
    for expected in ["`tune`", "mean `room`", "mean `jump`", "mean `cut`", "mean `quit`"] {
        assert!(all.contains(expected), "no {expected} in {all}");
    }
}
