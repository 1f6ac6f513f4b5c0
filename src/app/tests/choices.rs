//! Dialogue, cards, shops and the inventory, by keyboard, mouse and pad.

use gilrs::Button;
use winit::keyboard::KeyCode::{
    ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Delete, Enter, Escape, KeyE, KeyG, Space,
};

use super::harness::TestApp;
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::Game;
use crate::sim::tests::rules;
use crate::ui::menu::{HitTarget, MenuInput};

const CHOICES: &str = "
counters = { picked = 0, coins = 12 }

[choices.talk]
speaker = 'Smith'
text = ['One', 'Two']
options = [
    { text = 'First', set = { picked = 1 } },
    { text = 'Second', set = { picked = 2 }, offer = 'farewell' },
    { text = 'Dear', cost = { coins = 99 }, set = { picked = 3 } },
]

[choices.farewell]
text = 'Farewell'

[choices.cards]
style = 'cards'
options = [{ text = 'A', set = { picked = 1 } }, { text = 'B', set = { picked = 2 } }]

[choices.shop]
style = 'shop'
options = [{ item = 'ring', cost = { coins = 1 } }, { item = 'potion', cost = { coins = 5 } }]";

/// The choice is offered as the level starts.
fn game(choice: &str) -> Game {
    let offer = format!("rules = [{{ after = 0, for = 'player', offer = '{choice}' }}]");
    rules::game(&[
        ("rules/choices", CHOICES),
        ("levels/room", if choice.is_empty() { "" } else { &offer }),
        ("items/ring", "slot = 'finger'\nuse = { add = { coins = 1 } }\nconsumed = false"),
        ("items/potion", "use = { if = 'picked < 1', add = { picked = 1 } }"),
    ])
}

fn start(game: &Game) -> TestApp {
    let mut app = TestApp::open(game, Some("room"), InputSource::Person);
    app.wait(40);
    app
}

impl TestApp {
    fn count(&mut self, name: &str) -> f32 {
        let sim = &self.play().session.sim;
        sim.count_of(sim.first_player(), sim.content().names.find(name).unwrap())
    }

    fn wears_first_item(&mut self) -> bool {
        let sim = &self.play().session.sim;
        sim.fighters().get(sim.first_player()).unwrap().inventory.all()[0].is_worn
    }

    /// Checks that the recorded intents alone lead to the same state.
    fn assert_recorded(&mut self) {
        let session = &self.play().session;
        let (content, source) =
            (session.sim.content(), InputSource::Replay(session.recorded().into()));
        let mut replay = Session::new(content.clone(), session.first().clone(), source).unwrap();
        session.recorded().iter().for_each(|_| replay.step([]));
        assert_eq!(replay.sim.state_hash(), session.sim.state_hash());
    }
}

#[test]
fn a_dialogue_is_read_and_answered_with_any_device_and_the_answer_is_recorded() {
    let devices: [fn(&mut TestApp); 4] = [
        |app| _ = app.keys(&[Enter, ArrowDown, Enter]),
        |app| _ = app.keys(&[KeyG]).wait(20).keys(&[ArrowDown, KeyG]),
        |app| {
            _ = app.buttons(&[Button::South]).wait(20).buttons(&[Button::DPadDown, Button::South])
        },
        |app| {
            app.click(HitTarget::Input(MenuInput::Accept)).wait(20);
            app.click(HitTarget::Row(1, 0, Some(MenuInput::Accept)));
        },
    ];
    let game = game("talk");
    for answer in devices {
        let mut app = start(&game);
        assert!(app.screen() == "offer" && !app.shell.wants_cursor_grab());
        answer(&mut app);
        assert_eq!((app.count("picked"), app.screen()), (2.0, "offer"));
        assert_eq!(app.keys(&[Enter]).screen(), "fight");
        assert!(app.shell.wants_cursor_grab());
        app.assert_recorded();
    }
}

#[test]
fn a_reply_that_cannot_be_paid_for_does_nothing_and_pausing_keeps_the_line() {
    let game = game("talk");
    let mut app = start(&game);
    assert_eq!(app.keys(&[Enter, ArrowUp, Enter]).count("picked"), 0.0);
    assert_eq!(app.keys(&[Escape]).screen(), "pause", "this choice cannot be left");
    assert_eq!(app.buttons(&[Button::Start]).screen(), "offer");
    assert_eq!(app.keys(&[ArrowDown, Enter]).count("picked"), 1.0);
}

#[test]
fn mashing_never_chooses_but_a_press_after_a_pause_does() {
    let game = game("cards");
    let mut app = TestApp::open(&game, Some("room"), InputSource::Person);
    let card = app.wait(3).find(HitTarget::Row(0, 0, Some(MenuInput::Accept))).center();
    for _ in 0..8 {
        app.press_at(card, true).press_at(card, false).wait(12);
        app.buttons(&[Button::South]).wait(12).keys(&[Space]).wait(12);
    }
    assert_eq!((app.count("picked"), app.screen()), (0.0, "offer"));
    app.wait(20).keys(&[ArrowRight, ArrowRight, ArrowLeft, Space]);
    assert_eq!((app.count("picked"), app.screen()), (2.0, "fight"));
}

#[test]
fn a_shop_stays_open_until_it_is_left() {
    let game = game("shop");
    let mut app = start(&game);
    app.keys(&[ArrowDown, Enter, Enter, Enter]);
    assert_eq!((app.count("potion"), app.count("coins"), app.screen()), (2.0, 2.0, "offer"));
    assert_eq!(app.buttons(&[Button::East]).screen(), "fight");
    app.assert_recorded();
}

#[test]
fn the_player_cannot_answer_for_the_bot() {
    let game = game("talk");
    let mut app = TestApp::open(&game, Some("room"), InputSource::Bot);
    app.wait(40).keys(&[Enter, Enter]);
    assert_eq!((app.count("picked"), app.screen()), (0.0, "fight"));
    assert!(app.wait(60).count("picked") > 0.0);
}

#[test]
fn the_inventory_uses_and_wears_items_at_once_and_takes_one_tick_for_each() {
    let game = game("").with("characters/hero", "items = { ring = 1, potion = 3 }");
    let mut app = start(&game);
    assert_eq!(app.keys(&[Escape, ArrowDown, Enter]).screen(), "inventory");
    let paused_at = app.play().session.sim.tick();
    assert!(app.wears_first_item() && !app.keys(&[Delete]).wears_first_item());
    assert!(app.buttons(&[Button::West]).wears_first_item());
    assert_eq!(app.buttons(&[Button::South]).count("coins"), 13.0);
    let potion = HitTarget::Row(1, 0, Some(MenuInput::Accept));
    assert_eq!(app.click(potion).count("potion"), 2.0);
    assert_eq!(app.click(potion).count("potion"), 2.0, "its condition no longer holds");
    assert_eq!(app.wait(30).play().session.sim.tick(), paused_at + 5);
    app.assert_recorded();
}

#[test]
fn a_failing_expression_is_drawn_until_it_is_mended_and_the_game_goes_on() {
    let game = game("");
    let clean = start(&game).draw().len();
    game.write("data/rules/bad.toml", "\nhud = [{ of = '[1][picked + 5]' }]");
    let mut app = start(&game);
    app.draw();
    let tick = app.play().session.sim.tick();
    let session = &app.wait(700).play().session;
    let failure = &session.failures()[0];
    assert_eq!(session.sim.tick(), tick + 700);
    assert_eq!(
        (&*failure.file, failure.location.as_ref().unwrap().line),
        ("data/rules/bad.toml", 2)
    );
    assert!(app.draw().len() > clean + 200);
}

#[test]
fn long_offers_and_the_inventory_fit_any_window_and_scroll_to_their_last_row() {
    let long = "The Warden of the Seventh Bell, Who Keeps the Last Gate. ".repeat(12);
    let option =
        format!("{{ text = '{long}', about = '{long}', cost = {{ coins = 1, health = 1 }} }},");
    let sizes = [[640.0, 480.0], [400.0, 900.0], [1280.0, 720.0], [3440.0, 900.0]];
    for style in ["dialogue", "cards", "shop"] {
        let game = game("long").with("characters/hero", "items = { ring = 1 }");
        let heading = format!("title = '{long}'\nspeaker = '{long}'\ntext = '{long}'");
        let options = option.repeat(30);
        let choice = format!("[choices.long]\nstyle = '{style}'\n{heading}\noptions = [{options}]");
        game.write("data/rules/long.toml", choice);
        game.write("data/items/ring.toml", format!("title = '{long}'\nabout = '{long}'"));
        let mut app = start(&game);
        let check = |app: &mut TestApp| {
            for (size, scale) in sizes.into_iter().flat_map(|size| [(size, 100), (size, 150)]) {
                (app.size, app.shell.profile.settings.display.interface_scale) =
                    (size.into(), scale);
                // The scene is dimmed a little past the window's edge.
                let window = egui::Rect::from_min_size(egui::Pos2::ZERO, app.size).expand(6.0);
                let outside = app.draw().into_iter().find(|&vertex| !window.contains(vertex));
                assert_eq!(outside, None, "{style} on {} at {size:?}, {scale}%", app.screen());
            }
        };
        check(&mut app);
        app.keys(&[ArrowUp]).find(HitTarget::Row(29, 0, Some(MenuInput::Accept)));
        assert_eq!(app.buttons(&[Button::Start]).keys(&[ArrowDown, Enter]).screen(), "inventory");
        check(app.wait(20));
        check(app.keys(&[KeyE]));
    }
}
