//! Tests what the app keeps of a game that uses rules: its profile, and the checkpoints of its actions.

use std::fs;

use winit::keyboard::KeyCode::*;

use super::harness::{TestApp, TickCounter, saves};
use crate::session::tests::commands::{holdings, id, market};
use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::lab::Game;
use crate::sim::tests::rules;
use crate::sim::{Command, Extensions};

const PROFILE: &str = "saves/profile.toml";

/// No level has a `next` or a step. Adding to `rest`, `leave`, `die` or `win` does what it says.
fn game(more: &str) -> Game {
    let rules = format!(
        "{more}\ncounters.gold.keep = 'run'\ncounters.fame.keep = 'profile'\ncounters.luck.keep = 'profile'
        counters.rest = 0\ncounters.leave = 0\ncounters.die = 0\ncounters.win = 0
        rules = [
            {{ on = 'counter_changed', of = 'rest', checkpoint = true }},
            {{ on = 'counter_changed', of = 'leave', go_to = 'cellar' }},
            {{ on = 'counter_changed', of = 'die', end = 'lost' }},
            {{ on = 'counter_changed', of = 'win', end = 'won' }},
        ]"
    );
    rules::game(&[
        ("rules/a", &rules),
        ("levels/room", "fighters = []"),
        ("levels/cellar", "fighters = []"),
        ("items/relic", "max = 9\nkeep = 'profile'"),
    ])
}

impl TestApp {
    fn add(&mut self, name: &str, amount: f32) -> &mut Self {
        let session = &mut self.play().session;
        session.send_command(0, Command::Add { fighter: 0, resource: id(session, name), amount });
        self.wait(2)
    }

    fn counts<const N: usize>(&mut self, names: [&str; N]) -> [f32; N] {
        let session = &self.play().session;
        names.map(|name| session.sim.count_of(session.sim.first_player(), id(session, name)))
    }

    fn end_by(&mut self, name: &str) -> &'static str {
        self.add(name, 1.0).wait(180).screen()
    }

    fn level(&mut self) -> String {
        let sim = &self.play().session.sim;
        sim.content().name(sim.setup().level).into()
    }
}

fn new_run(game: &Game) -> TestApp {
    let mut app = TestApp::open(game, Some("room"), InputSource::Person);
    app.wait(1);
    app
}

fn continued(game: &Game) -> TestApp {
    let mut app = TestApp::at_title(game);
    app.keys(&[Enter]);
    app
}

#[test]
fn the_profile_outlasts_a_death_quitting_winning_and_a_new_run() {
    let (game, names) = (game(""), ["gold", "fame", "relic"]);
    let gift = |app: &mut TestApp| names.iter().for_each(|name| _ = app.add(name, 1.0));
    let mut app = continued(&game);
    gift(&mut app);
    gift(app.add("rest", 1.0));
    assert_eq!(app.end_by("die"), "defeat");
    assert_eq!(app.keys(&[Enter]).counts(names), [1.0, 2.0, 2.0]);
    gift(&mut app);
    app.shell.close();

    let mut app = continued(&game);
    assert_eq!(app.counts(names), [1.0, 3.0, 3.0]);
    app.add("relic", -3.0).add("fame", 1.0);
    assert_eq!(app.end_by("win"), "results");
    assert_eq!(app.keys(&[Enter]).counts(names), [0.0, 4.0, 0.0]);
    assert_eq!(TestApp::at_title(&game).shell.profile.progress.checkpoint, None);
    assert_eq!(new_run(&game).counts(names), [0.0, 4.0, 0.0]);
}

#[test]
fn a_profile_that_changes_on_every_tick_is_written_now_and_then() {
    let game = game("counters.age_of_world = { rate = 60, keep = 'profile' }");
    let mut app = new_run(&game);
    let mut versions: Vec<String> = (0..300).map(|_| (app.wait(1), game.read(PROFILE)).1).collect();
    versions.dedup();
    assert_eq!(versions.len(), 3);
    let [last] = app.counts(["age_of_world"]);
    app.shell.close();
    let [next] = new_run(&game).counts(["age_of_world"]);
    assert_eq!((last.round(), next.round()), (301.0, 302.0));
}

#[test]
fn the_title_the_bot_a_replay_and_a_rewind_never_write_the_profile() {
    let game = game("counters.age_of_world = { rate = 60, keep = 'profile' }");
    let mut app = new_run(&game);
    app.wait(40).add("fame", 5.0).wait(200);
    let replay = InputSource::Replay(app.play().session.recorded().into());
    app.shell.profile.kept.synchronise(&mut Vec::new());
    let stored = game.read(PROFILE);

    app.play().debug_controls.seek(10);
    assert_eq!(app.wait(200).counts(["fame"]), [0.0]);
    app.play().debug_controls.wants_reset = true;
    assert_eq!(app.wait(1).counts(["fame"]), [5.0], "a retry has the latest");
    app.shell.close();
    assert_eq!(game.read(PROFILE), stored);

    for (level, source) in
        [(None, InputSource::Person), (Some("room"), InputSource::Bot), (None, replay)]
    {
        let mut app = TestApp::open(&game, level, source);
        assert_eq!(app.wait(1).counts(["fame"]), [0.0]);
        app.wait(300).add("luck", 1.0);
        app.shell.close();
        assert_eq!(game.read(PROFILE), stored);
    }

    let mut app = new_run(&game);
    app.wait(60).play().debug_controls.seek(10);
    app.wait(1).play().debug_controls.wants_take_over = true;
    app.wait(1).add("fame", 1.0);
    app.shell.close();
    assert_eq!(new_run(&game).counts(["fame"]), [5.0]);
}

#[test]
fn two_copies_keep_each_others_changes_to_the_profile() {
    let (game, names) = (game(""), ["fame", "luck", "relic"]);
    let (mut first, mut second) = (new_run(&game), new_run(&game));
    first.add("fame", 1.0).add("relic", 2.0).wait(150);
    second.add("luck", 3.0).wait(150).add("luck", 1.0).wait(150);
    first.end_by("die");
    assert_eq!(first.keys(&[Enter]).counts(names), [1.0, 4.0, 2.0]);
}

#[test]
fn a_damaged_profile_is_set_aside_and_names_that_the_game_lacks_are_kept() {
    let game = game("");
    let mut app = continued(&game);
    app.add("gold", 7.0).add("rest", 1.0);
    let damaged = [
        "format = 1\n[kept.shared.counters]\nfame = nan",
        "format = 1\n[kept.shared.countres]\nfame = 3",
        "format = 1\n[kep.shared.counters]\nfame = 3",
        "format = 1\n[[kept.players]]\nitems = [{ item = 'relic', count = -1 }]",
        "format = 1\n[kept.sha",
    ];
    for (number, text) in (1..).zip(damaged) {
        game.write(PROFILE, text);
        let mut app = continued(&game);
        assert!(app.shell.live.notice().unwrap().contains("profile.toml is damaged"), "{text}");
        assert_eq!(app.counts(["gold", "fame"]), [7.0, 0.0]);
        let aside = saves(&game).join(format!("profile.aside-{number}.toml"));
        assert_eq!(fs::read_to_string(aside).unwrap(), text);
    }
    game.write(
        PROFILE,
        "format = 1\n[kept.shared.counters]\nfame = 1e30\nluck = inf\nrenown = 8
        [[kept.players]]\nitems = [{ item = 'relic', count = 4000000000 }, { item = 'idol', count = 2 }]",
    );
    let mut app = continued(&game);
    assert_eq!(app.add("relic", -1.0).counts(["fame", "luck", "relic"]), [16e6, 0.0, 8.0]);
    let text = game.read(PROFILE);
    assert!(["renown = 8", "idol", "count = 8"].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn a_checkpoints_step_adds_to_the_profile_once_however_often_it_is_retried() {
    let game = game("");
    let steps = "steps = [{ when.after = 0.1, name = 'camp', checkpoint = {}, add.fame = 1 }]";
    game.write("data/levels/room.toml", format!("model = 'room.gltf'\nplayer = {{}}\n{steps}"));
    let mut app = continued(&game);
    app.wait(20).end_by("die");
    assert_eq!(app.keys(&[Enter]).counts(["fame"]), [1.0]);
}

#[test]
fn an_actions_checkpoint_and_a_level_reached_by_go_to_are_continued_and_retried() {
    let game = game("");
    let mut app = continued(&game);
    let offers_checkpoint = |app: &mut TestApp| {
        assert_eq!(app.end_by("die"), "defeat");
        let label = app.play().session.sim.content().menus.text.retry_checkpoint.clone();
        let shell = &app.shell;
        let sim = &shell.live.play.as_ref().unwrap().session.sim;
        let is_offered = shell.menus.first_label(sim, &shell.profile) == label;
        app.keys(&[Enter]);
        is_offered
    };
    assert!(!offers_checkpoint(&mut app));
    app.add("gold", 1.0).add("rest", 1.0).add("gold", 1.0);
    assert!(offers_checkpoint(&mut app));
    assert_eq!((app.counts(["gold"]), continued(&game).counts(["gold"])), ([1.0], [1.0]));
    assert!(game.read("saves/progress.toml").starts_with("format = 3\n"));
    assert_eq!(TestApp::at_title(&game).keys(&[ArrowDown, Enter]).screen(), "replace");

    app.add("gold", 4.0).add("leave", 1.0).wait(60).add("gold", 1.0).end_by("die");
    app.keys(&[Enter]);
    for mut app in [app, continued(&game)] {
        assert_eq!((app.level(), app.counts(["gold"])), ("cellar".into(), [5.0]));
    }
}

#[test]
fn continue_grants_nothing_of_a_level_that_go_to_skipped() {
    let game = game("");
    for (level, text) in [
        ("room", "next = 'hall'\nsteps = [{ when.after = 99, end = 'won' }]"),
        ("hall", "next = 'cellar'\nsteps = [{ unlock = 'stick', end = 'won' }]"),
    ] {
        let text = format!("model = 'room.gltf'\nplayer = {{}}\n{text}");
        game.write(&format!("data/levels/{level}.toml"), text);
    }
    continued(&game).add("leave", 1.0).wait(60);
    let mut app = continued(&game);
    let world = serde_json::to_string(&*app.play().session.first().world).unwrap();
    assert!(app.level() == "cellar" && !world.contains("stick"), "{world}");
}

#[test]
fn what_was_chosen_survives_a_save_and_a_replay_that_starts_with_a_profile() {
    let game = market("steps = [{ go_to = 'cellar' }]");
    let shop = |app: &mut TestApp| {
        let session = &mut app.play().session;
        for option in [Some(0), Some(1), Some(1), None] {
            session.send_command(0, Command::Choose { fighter: 0, option });
        }
        session.send_command(0, Command::UseItem { fighter: 0, item: id(session, "potion") });
        app.wait(200);
    };
    let mut app = continued(&game);
    shop(&mut app);
    app.shell.close();
    let mut app = continued(&game);
    assert_eq!(app.level(), "cellar");
    assert_eq!(holdings(&app.play().session), ([5.0, 2.0, 1.0], 1, true));

    let mut app = TestApp::open(&game, Some("room"), InputSource::Person);
    app.play().session.hash_check.is_recording = true;
    shop(app.wait(1));
    let played = app.shell.close().unwrap();
    let replay = Replay::parse(&Replay::of(&played).to_json()).unwrap();
    let mut again = Session::playing(game.load(), &replay).unwrap();
    assert_eq!(holdings(&again).0, [25.0, 2.0, 0.0]);
    (0..played.sim.tick()).for_each(|_| again.step([]));
    assert_eq!(holdings(&again), ([5.0, 4.0, 1.0], 1, true));
    assert_eq!(again.hash_check.matched_until, played.sim.tick());
}

#[test]
fn a_systems_state_is_continued_even_after_a_program_without_it_has_saved() {
    let game = game("");
    let with_clock = || {
        let (mut app, mut extensions) = (TestApp::at_title(&game), Extensions::default());
        extensions.add(Box::new(TickCounter(0, Some("clock"))));
        app.play().session.sim.extend(&extensions);
        app.keys(&[Enter]);
        let sim = &app.play().session.sim;
        (sim.extensions().find::<TickCounter>().unwrap().0 - sim.tick(), app)
    };
    let (_, mut app) = with_clock();
    let saved_at = app.wait(30).play().session.sim.tick() + 1;
    app.add("rest", 1.0).wait(30);
    assert_eq!(with_clock().0, saved_at);
    continued(&game).add("leave", 1.0).wait(60);
    assert_eq!(with_clock().0, saved_at);

    let file = "saves/progress.toml";
    game.write(file, game.read(file).replace(" ticks", " tocks"));
    let (ticks, app) = with_clock();
    assert_eq!(ticks, 0);
    assert!(app.shell.live.notice().unwrap().contains("`clock` cannot be read (no number)"));
}
