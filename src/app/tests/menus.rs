//! The menus, worked by each device alone.

use gilrs::{Button, EventType};
use winit::keyboard::KeyCode::{self, *};

use super::desk::{Desk, game};
use crate::session::InputSource;
use crate::sim::ButtonEdge;
use crate::sim::tests::lab::Game;
use crate::ui::menu::{Nav, Spot};

const SETTINGS: [KeyCode; 3] = [ArrowUp, ArrowUp, Enter];

fn row(index: usize) -> Spot {
    Spot::Row(index, 0, Some(Nav::Accept))
}

#[test]
fn the_bot_plays_behind_the_title_again_and_again() {
    let game = game();
    game.write(
        "data/levels/room.toml",
        "model = 'room.gltf'\nplayer = {}\nsteps = [{ when.after = 1, end = 'won' }]",
    );
    let mut desk = Desk::at_title(&game);
    assert_eq!(desk.wait(200).play().session.sim.tick(), 200);
    assert!(
        desk.wait(200).play().session.sim.tick() < 200
            && !desk.play().session.is_played_by_person()
    );
    assert_eq!(desk.screen(), "title");
}

#[test]
fn a_pad_alone_chooses_a_difficulty_pauses_rebinds_a_chord_and_quits() {
    use Button::*;
    let game = game().with_rules("[difficulties]\nmild = {}\nharsh = { damage_taken = 3 }");
    let mut desk = Desk::at_title(&game);
    assert_eq!(desk.buttons(&[South]).screen(), "difficulty");
    assert_eq!(desk.buttons(&[DPadDown, South]).screen(), "fight");
    assert_eq!(desk.play().session.sim.save_point().difficulty.as_deref(), Some("harsh"));

    let tick = desk.buttons(&[Start]).play().session.sim.tick();
    assert_eq!(desk.buttons(&[DPadDown, South]).screen(), "moves");
    desk.buttons(&[East, DPadDown, South, RightTrigger, South]);
    desk.hold(RightTrigger2, true).buttons(&[North]).hold(RightTrigger2, false);
    assert_eq!(desk.controls("forward"), ["w", "pad_rt + pad_north"]);
    assert_eq!(desk.play().session.sim.tick(), tick);

    assert_eq!(desk.buttons(&[Start]).screen(), "fight");
    let pressed = desk.play().session.recorded().iter().flat_map(|intent| intent.edges.clone());
    assert_eq!(pressed.filter(|edge| matches!(edge, ButtonEdge::Down(_))).count(), 0);
    assert!(!desk.buttons(&[Start, DPadUp, South]).shell.has_quit);
    assert!(desk.buttons(&[South]).shell.has_quit);
}

#[test]
fn a_mouse_alone_drags_a_volume_rebinds_and_starts_a_fight() {
    let game = game();
    let mut desk = Desk::at_title(&game);
    let bar = desk.click(row(3)).click(Spot::Tab(2)).find(Spot::Bar(1));
    desk.press_at(bar.center(), true);
    assert_eq!(desk.shell.profile.settings.sound.music, 50);
    desk.press_at(egui::Pos2::ZERO, false);
    let volumes = desk.shell.profile.settings.volumes();
    assert_eq!((volumes.music, volumes.effects), (0.0, 1.0));

    desk.click(Spot::Tab(1)).click(Spot::Row(0, 2, Some(Nav::Accept)));
    assert_eq!(desk.screen(), "rebind");
    assert_eq!(
        desk.press_at(bar.center(), true).press_at(bar.center(), false).screen(),
        "settings"
    );
    desk.click(Spot::Row(0, 1, Some(Nav::Accept))).press_at(bar.min, true).press_at(bar.min, false);
    assert_eq!(desk.controls("forward"), ["w", "left_stick_up", "mouse_left"]);
    assert_eq!(desk.controls("primary"), ["j", "pad_west"]);
    assert_eq!(desk.click(Spot::Control(Nav::Back)).click(row(0)).screen(), "fight");
}

#[test]
fn a_key_in_use_is_swapped_and_a_reset_puts_all_back() {
    let game = game();
    let mut desk = Desk::at_title(&game);
    desk.keys(&SETTINGS).keys(&[KeyE, Enter, KeyS]);
    assert_eq!(
        [desk.controls("forward"), desk.controls("backward")].map(|own| own[0].clone()),
        ["s", "w"]
    );
    assert_eq!(desk.keys(&[Enter, PrintScreen]).screen(), "rebind");
    assert_eq!(desk.keys(&[Escape, Delete]).controls("forward"), ["left_stick_up"]);
    assert_eq!(desk.keys(&[Enter]).wait(600).screen(), "settings");
    desk.keys(&[ArrowUp, Enter, Enter]);
    assert_eq!(desk.controls("forward"), ["w", "left_stick_up"]);
    assert_eq!(desk.controls("backward"), ["s", "left_stick_down"]);
}

#[test]
fn a_held_direction_repeats_and_the_camera_follows_its_settings_at_once() {
    let game = game();
    let mut desk = Desk::open(&game, Some("yard"), InputSource::Person);
    let turn = |desk: &mut Desk| {
        let yaw = |desk: &mut Desk| desk.wait(1).play().session.idle_intent().view.yaw();
        let before = yaw(desk);
        desk.play().move_mouse(glam::Vec2::X * 50.0);
        crate::math::turn_between(before, yaw(desk))
    };
    let usual = turn(&mut desk);
    desk.keys(&[Escape, ArrowDown, ArrowDown, Enter]).play().devices.key(ArrowRight, true);
    desk.wait(300).play().devices.key(ArrowRight, false);
    desk.keys(&[ArrowDown, ArrowDown, ArrowDown, Enter, Escape, Escape]);
    assert!((turn(&mut desk) / usual + 4.0).abs() < 0.01);
}

#[test]
fn losing_the_focus_or_the_pad_pauses_unless_someone_may_be_editing() {
    let game = game();
    let losses: [fn(&mut Desk); 2] = [
        |desk| desk.shell.focus(false),
        |desk| desk.buttons(&[Button::South]).shell.pad_event(0, EventType::Disconnected),
    ];
    for lose in losses {
        for (level, debugs, screen) in
            [("room", false, "pause"), ("room", true, "fight"), ("yard", false, "fight")]
        {
            let mut desk = Desk::open(&game, Some(level), InputSource::Person);
            desk.shell.debugger.is_open = debugs;
            lose(&mut desk);
            assert_eq!(desk.screen(), screen);
        }
    }
    let mut desk = Desk::open(&game, Some("room"), InputSource::Person);
    desk.buttons(&[Button::South]).keys(&[KeyJ]).shell.pad_event(0, EventType::Disconnected);
    assert_eq!(desk.screen(), "fight");
}

#[test]
fn mashing_as_one_dies_chooses_nothing_and_a_stray_retry_loses_no_fight() {
    let game = game();
    let mut desk = Desk::open(&game, Some("room"), InputSource::Person);
    assert_eq!(desk.wait(50).keys(&[KeyR]).play().session.sim.tick(), 52);
    assert_eq!(desk.walk(KeyW).keys(&[Space]).screen(), "defeat");
    assert_eq!(desk.wait(60).keys(&[Space]).screen(), "fight");
    assert_eq!(desk.walk(KeyW).keys(&[KeyR]).screen(), "fight");
}

#[test]
fn a_blow_rumbles_the_pad_as_strongly_as_the_settings_say() {
    let game = game();
    let felt = |percent| {
        let mut desk = Desk::open(&game, Some("arena"), InputSource::Person);
        desk.shell.profile.settings.game.rumble = percent;
        desk.wait(1).shell.take_rumble();
        assert_eq!(desk.buttons(&[Button::South]).shell.take_rumble(), None);
        desk.buttons(&[Button::West]).wait(30).shell.take_rumble().map(|(_, pulse)| pulse.weak)
    };
    assert_eq!([100, 50, 0].map(felt), [Some(0.5), Some(0.25), None]);
}

#[test]
fn shake_and_flashes_can_be_turned_off_and_steady_lights_stay() {
    let game = Game::copy_of_demo();
    let peaks = |percent| {
        let mut desk = Desk::open(&game, Some("duel"), InputSource::Bot);
        let display = &mut desk.shell.profile.settings.display;
        (display.shake, display.flashes) = (percent, percent);
        let mut peaks = glam::Vec3::ZERO;
        for _ in 0..600 {
            let frame = desk.shell.advance(1.0 / 60.0, |_| {}).unwrap();
            let glow = frame.instances.iter().map(|own| own.glow.length()).sum();
            let light = frame.effects.lights.iter().map(|own| own.color.length()).sum();
            peaks = peaks.max([frame.effects.shake.length(), glow, light].into());
        }
        peaks
    };
    let (full, none) = (peaks(100), peaks(0));
    assert!(full.min_element() > 0.0 && none.x + none.y == 0.0, "{full} and {none}");
    assert!(none.z < full.z && none.z > full.z / 4.0, "{full} and {none}");
}

/// Every screen of the demo that can be reached without a fight being fought.
#[test]
fn no_window_size_breaks_a_screen_or_puts_a_control_outside_it() {
    let game = Game::copy_of_demo();
    let mut desk = Desk::open(&game, Some("training"), InputSource::Person);
    let tours: [&[KeyCode]; 3] = [
        &[Escape, ArrowDown, Enter, KeyE, KeyE, KeyE, KeyE, Escape],
        &[ArrowDown, Enter, KeyE, Enter, Escape, KeyE, KeyE, ArrowUp, Enter, Escape, Escape],
        &[ArrowDown, ArrowDown, Enter, Enter],
    ];
    let sizes =
        [[0.0, 0.0], [800.0, 0.0], [1.0, 1.0], [400.0, 900.0], [1280.0, 720.0], [3440.0, 900.0]];
    let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::ONE);
    for &key in tours.into_iter().flatten() {
        desk.keys(&[key]);
        for (size, scale) in sizes.into_iter().flat_map(|size| [(size, 100), (size, 150)]) {
            (desk.size, desk.shell.profile.settings.display.interface_scale) = (size.into(), scale);
            assert!(desk.draw().iter().all(|corner| corner.is_finite()), "{size:?}");
            for (area, spot) in desk.shell.front.spots().iter().filter(|_| size[1] > 1.0) {
                assert!(window.contains_rect(*area), "{spot:?} of {} at {size:?}", desk.screen());
            }
        }
    }
    assert_eq!(desk.screen(), "difficulty");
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
