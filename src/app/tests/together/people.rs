//! Several people at one machine, from the keyboard's and gilrs's events inwards.

use gilrs::Button::{self, *};
use gilrs::{Axis, EventType};
use glam::{Vec2, Vec3};
use winit::keyboard::KeyCode::*;

use crate::app::input::devices::Device;
use crate::app::tests::harness::{TestApp, game};
use crate::scene::Frame;
use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::lab::Game;
use crate::sim::tests::rules;
use crate::sim::{FighterRef, Seat, Setup};

const DUEL: &str = "model = 'room.gltf'\nplayable = ['hero', 'foe']\nplayer = {}
    other_players = [{ position = [0, 0, 9], faction = 'blue' }]";

impl TestApp {
    fn in_yard(game: &Game) -> Self {
        let mut app = Self::open(game, Some("yard"), InputSource::Person);
        app.keys(&[KeyC]);
        app
    }

    fn pad(&mut self, pad: usize, button: Button, is_down: bool) -> &mut Self {
        let event = if is_down { EventType::ButtonPressed } else { EventType::ButtonReleased };
        self.shell.pad_event(pad, event(button, button.to_nec().unwrap()));
        self.wait(1)
    }

    fn taps(&mut self, pad: usize, buttons: &[Button]) -> &mut Self {
        buttons.iter().fold(self, |app, &button| app.pad(pad, button, true).pad(pad, button, false))
    }

    fn tilt(&mut self, pad: usize, axis: Axis, value: f32) -> &mut Self {
        self.shell.pad_event(pad, EventType::AxisChanged(axis, value, South.to_nec().unwrap()));
        self
    }

    fn hold_start(&mut self, pad: usize) -> &mut Self {
        self.pad(pad, Start, true).wait(70).pad(pad, Start, false)
    }

    fn seating(&mut self) -> Vec<(Device, Option<usize>)> {
        self.play().people.all().iter().map(|person| (person.device, person.slot)).collect()
    }

    fn present(&mut self) -> Vec<usize> {
        self.play().session.sim.present_slots().collect()
    }

    fn read<T>(&mut self, slot: usize, read: impl FnOnce(FighterRef) -> T) -> T {
        let sim = &self.play().session.sim;
        read(sim.fighters().get(sim.players()[slot].fighter).unwrap())
    }

    fn position(&mut self, slot: usize) -> Vec3 {
        self.read(slot, |fighter| fighter.body.now.position)
    }

    fn next_frame(&mut self) -> Frame {
        self.shell.advance(1.0 / 60.0, |_| {}).unwrap()
    }
}

#[test]
fn somebody_alone_changes_device_freely_and_a_second_joins_only_by_holding_start() {
    let game = game();
    let mut app = TestApp::in_yard(&game);
    assert_eq!(app.taps(0, &[West, Start]).wait(90).screen(), "pause");
    // This is the pad that they are playing with now.
    assert_eq!(app.hold_start(0).screen(), "fight");
    assert_eq!(app.keys(&[KeyJ]).seating(), [(Device::Keyboard, Some(0))]);

    assert_eq!(app.hold_start(3).screen(), "fight");
    assert_eq!(app.seating(), [(Device::Keyboard, Some(0)), (Device::Pad(3), Some(1))]);
    assert_eq!((app.present(), app.next_frame().other_views.len()), (vec![0, 1], 1));
    app.taps(4, &[South, West]);
    assert_eq!(app.present().len(), 2);
    for pad in 4..7 {
        app.taps(pad, &[Start]);
    }
    assert_eq!(app.present(), [0, 1, 2, 3], "a fifth is not let in");
}

#[test]
fn a_game_can_refuse_a_second_person() {
    let game = game();
    let rules = game.read("data/game.toml");
    game.write("data/game.toml", format!("local_players = 1\n{rules}"));
    let mut app = TestApp::in_yard(&game);
    assert_eq!(app.hold_start(0).taps(0, &[LeftTrigger]).screen(), "pause");
    assert_eq!(app.seating().len(), 1);
    game.write("data/game.toml", format!("local_players = 5\n{rules}"));
    assert!(game.try_load(Default::default()).problems[0].to_string().contains("from 1 to 4"));
}

#[test]
fn each_device_moves_its_own_fighter_and_camera_and_the_replay_has_it_all() {
    let game = game();
    let mut app = TestApp::in_yard(&game);
    let before = [app.hold_start(0).wait(30).position(0), app.position(1)];
    app.tilt(0, Axis::LeftStickY, 1.0).tilt(7, Axis::LeftStickX, 1.0).wait(30);
    assert_eq!(app.position(0), before[0]);
    assert!(app.position(1).z > before[1].z + 1.0);
    let frame = app.tilt(0, Axis::RightStickX, 1.0).wait(20).next_frame();
    let ahead = |frame: &Frame| (frame.camera.rotation * Vec3::Z).with_y(0.0).normalize().z;
    assert!(ahead(&frame) > 0.999 && ahead(&frame.other_views[0]) < 0.9);
    assert!(app.draw().iter().all(|vertex| vertex.is_finite()));

    let session = &app.play().session;
    let mut replay = Session::playing(session.sim.content().clone(), &Replay::of(session)).unwrap();
    (0..session.sim.tick()).for_each(|_| replay.step([]));
    assert_eq!(replay.sim.state_hash(), session.sim.state_hash());
}

#[test]
fn a_pause_menu_obeys_its_owner_and_the_settings_are_each_persons_own() {
    let game = game();
    let mut app = TestApp::in_yard(&game);
    app.hold_start(0).taps(0, &[Start]);
    assert_eq!(app.keys(&[Enter, Space]).screen(), "pause");
    app.taps(0, &[DPadDown, DPadDown, South, RightTrigger, South, North]);
    let forward = |app: &mut TestApp, number: usize| {
        let bound = app.play().people.all_mut()[number].input.bindings.action_mut("forward");
        bound.unwrap().last().unwrap().to_notation()
    };
    assert_eq!([forward(&mut app, 0), forward(&mut app, 1)], ["left_stick_up", "pad_north"]);
    assert_eq!(app.keys(&[Escape]).screen(), "fight", "anybody can end a pause");
    app.shell.close();
    let mut app = TestApp::in_yard(&game);
    assert_eq!(forward(app.hold_start(5), 1), "pad_north");
}

#[test]
fn an_unplugged_pad_pauses_and_comes_back_or_is_replaced_or_is_dropped() {
    let game = game();
    game.write("data/levels/yard.toml", "model = 'room.gltf'\nplayer = {}");
    let mut app = TestApp::in_yard(&game);
    app.hold_start(0)
        .tilt(0, Axis::LeftStickY, 1.0)
        .wait(10)
        .shell
        .pad_event(0, EventType::Disconnected);
    assert_eq!(app.screen(), "pause");
    assert!(app.shell.live.notice().unwrap().starts_with("Player 2"));
    assert_eq!(app.keys(&[Enter]).wait(40).read(1, |it| it.body.velocity.length()), 0.0);
    app.shell.pad_event(0, EventType::Connected);
    assert_eq!(app.seating()[1], (Device::Pad(0), Some(1)));

    app.shell.pad_event(0, EventType::Disconnected);
    assert_eq!(app.taps(2, &[West]).seating()[1], (Device::Pad(2), Some(1)));
    app.shell.pad_event(2, EventType::Disconnected);
    assert_eq!(app.keys(&[KeyQ, Enter]).wait(2).present(), [0]);
    assert!(app.screen() == "fight" && app.play().people.is_alone());
}

#[test]
fn the_first_person_can_leave_and_the_other_plays_on_in_their_own_slot() {
    let game = game();
    let mut app = TestApp::in_yard(&game);
    assert_eq!(app.hold_start(0).keys(&[Escape, KeyQ, Delete]).wait(2).screen(), "fight");
    assert_eq!((app.present(), app.seating()), (vec![1], vec![(Device::Pad(0), Some(1))]));
    let before = app.position(1);
    app.play().people.key(KeyW, true);
    assert!(app.wait(30).position(1).z > before.z + 1.0);
    let frame = app.next_frame();
    assert!(frame.other_views.is_empty() && frame.camera.position.distance(app.position(1)) < 6.0);
    assert_eq!(app.keys(&[KeyR]).wait(2).present(), [1]);
}

#[test]
fn the_character_select_gives_each_a_character_and_a_team() {
    let game = game();
    game.write("data/levels/room.toml", DUEL);
    let mut app = TestApp::at_title(&game);
    assert_eq!(app.keys(&[Enter]).screen(), "players");
    app.taps(0, &[South, DPadRight, DPadUp]).keys(&[ArrowDown, Enter, ArrowRight]);
    assert!(app.screen() == "players" && !app.draw().is_empty());
    assert_eq!(app.taps(0, &[South]).screen(), "fight");
    let sim = &app.play().session.sim;
    let seats = [(None, 1), (sim.content().names.find("foe"), 0)];
    let seats = seats.map(|(character, team)| Some(Seat { character, team: Some(team) }));
    assert_eq!(sim.setup().seats(), seats);
    assert!(app.position(0).z > 8.0 && app.position(1).z < 1.0);

    // Somebody who drops in chooses while the others' buttons do nothing.
    assert_eq!(app.taps(1, &[Start]).taps(0, &[West, East]).screen(), "players");
    assert_eq!(app.taps(1, &[DPadDown, South]).wait(2).present(), [0, 1, 2]);
    assert_eq!(app.play().session.sim.setup().seat(2).team, Some(1));
}

#[test]
fn somebody_alone_in_a_versus_level_faces_the_bot_until_a_second_person_takes_over() {
    let game = game();
    game.write("data/levels/room.toml", DUEL);
    let mut app = TestApp::at_title(&game);
    assert_eq!(app.keys(&[Enter, Escape]).screen(), "title");
    assert_eq!(app.keys(&[Enter, Enter]).present(), [0, 1]);
    assert!(matches!(app.play().session.source(1), Some(InputSource::Bot)));
    assert_eq!((app.hold_start(0).screen(), app.present()), ("fight", vec![0, 1]));
    assert!(matches!(app.play().session.source(1), Some(InputSource::Person)));
}

#[test]
fn two_people_answer_their_own_choices_at_once() {
    let choices = "[choices.cards]\nstyle = 'cards'
        options = [{ text = 'A', set = { picked = 1 } }, { text = 'B', set = { picked = 2 } }]";
    let offer = "rules = [{ after = 2, for = 'player', offer = 'cards' }]";
    let game = rules::game(&[
        ("rules/choices", choices),
        ("levels/room", offer),
        ("characters/hero", "counters.picked = 0"),
    ]);
    let mut app = TestApp::open(&game, Some("room"), InputSource::Person);
    app.hold_start(0).wait(180).draw();
    assert!(app.shell.offers[0].is_open() && app.shell.offers[1].is_open());
    app.taps(0, &[DPadRight, South]);
    assert!(app.shell.offers[0].is_open() && !app.shell.offers[1].is_open());
    let sim = &app.keys(&[Enter]).play().session.sim;
    let picked = sim.content().names.find("picked").unwrap();
    assert_eq!([0, 1].map(|slot| sim.count_of(sim.players()[slot].fighter, picked)), [1.0, 2.0]);
}

#[test]
fn a_hit_rumbles_only_the_pad_of_the_one_who_deals_it() {
    let game = game();
    let mut app = TestApp::open(&game, Some("arena"), InputSource::Person);
    app.taps(4, &[RightTrigger]).hold_start(5).taps(4, &[West]).wait(30);
    let pads: Vec<_> = std::iter::from_fn(|| app.shell.take_rumble()).map(|it| it.0).collect();
    assert_eq!(pads, [4]);
}

#[test]
fn a_shared_camera_frames_everybody_and_up_is_the_same_way_for_all() {
    let game = game();
    game.write(
        "data/levels/yard.toml",
        "split_screen = false\n".to_owned() + &*game.read("data/levels/yard.toml"),
    );
    let mut app = TestApp::in_yard(&game);
    app.play().move_mouse(Vec2::X * 400.0);
    let start = app.hold_start(0).wait(30).position(0);
    app.play().people.key(KeyW, true);
    app.tilt(0, Axis::LeftStickY, -1.0);
    for _ in 0..150 {
        let frame = app.next_frame();
        assert!(frame.other_views.is_empty());
        for slot in [0, 1] {
            let seen = frame.camera.view_projection(16.0 / 9.0).project_point3(app.position(slot));
            assert!(seen.truncate().abs().max_element() < 1.0, "{slot} is at {seen}");
        }
    }
    assert!((app.position(0) - start).normalize().z > 0.99 && app.position(1).z < -8.0);
    assert!(app.draw().iter().all(|vertex| vertex.is_finite()));
}

#[test]
fn a_person_can_have_any_slot_and_a_spectator_views_each_in_turn() {
    let game = game();
    let mut app = TestApp::in_yard(&game);
    let (content, level) =
        (app.play().session.sim.content().clone(), app.play().session.first().level);
    let seats: Vec<_> = (0..6).map(|slot| [2, 5].contains(&slot).then(Seat::default)).collect();
    let session = Session::new(content, Setup::of(level).with_roster(&seats), InputSource::Person);
    app.play().begin(session.unwrap());
    app.play().people.all_mut()[0].slot = Some(5);
    let viewed = |app: &mut TestApp| {
        let viewer = app.next_frame().viewers[0];
        app.draw();
        app.play().session.sim.slot_of(viewer).unwrap()
    };
    let before = [app.wait(30).position(2), app.position(5)];
    app.play().people.key(KeyW, true);
    assert!(app.wait(20).position(5) != before[1] && app.position(2) == before[0]);
    assert_eq!(viewed(&mut app), 5);
    app.play().people.remove(0);
    assert_eq!([(); 3].map(|()| viewed(app.wait(1).taps(0, &[RightTrigger]))), [5, 2, 5]);
    assert_eq!(app.keys(&[Escape]).screen(), "pause");
}
