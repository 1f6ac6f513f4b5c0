//! Diagnostics for mistakes in the data, and that no number can break a fight.

use super::lab::{Game, Lab};
use crate::content::Names;
use crate::scene::{CameraAngles, Scene};
use crate::session::{InputSource, Session};
use crate::sim::Setup;

fn problems(game: &Game) -> Vec<String> {
    let problems = game.try_load(Names::default()).problems;
    problems.iter().map(|problem| problem.to_string().lines().next().unwrap().into()).collect()
}

#[test]
fn every_problem_is_reported_at_once_where_it_was_written() {
    let game = Game::new("[moves.cut]\nclip = 'stlil'\ninput = 'primray'\n[moves.other]\nclip = 'short'\nthen = 'cutt'")
        .with("characters/foe", "helth = 3\nbody.radius = -1");
    let expected = [
        "error: data/characters/foe.toml:2:1: no key `helth`; did you mean `health`?",
        "error: data/characters/foe.toml:3:15: -1 is out of range; use a number above 0 (0.0001 or more)",
        "error: data/weapons/stick.toml:3:8: no clip `stlil`; did you mean `still`?",
        "error: data/weapons/stick.toml:4:9: no button `primray`; did you mean `primary`?",
        "error: data/weapons/stick.toml:7:8: no move `cutt`; did you mean `cut`?",
    ];
    assert_eq!(problems(&game), expected);
}

#[test]
fn a_timeline_that_could_not_do_what_it_says_is_refused() {
    let slips = [
        (
            "{ at = 40, strike = true }",
            "frame 40 is outside the clip; at 24 fps it has frames 1 to 15",
        ),
        ("{ from = 5, to = 5, guard = true }", "must be later than"),
        ("{ at = 5, guard = true }", "`guard` belongs to a window"),
        ("{ from = 5, leap = 3 }", "`leap` happens at an instant"),
        ("{ on = 'hit' }", "condition of a `cancel`"),
        ("{ cancel = ['chian'] }", "did you mean `chain`?"),
        ("{ strike = { mutl = 2 } }", "did you mean `mult`?"),
        ("{ strike.tracers = ['claw'] }", "no tracer `claw`"),
        ("{ at = 1, sound = 'boom' }", "no sound `boom`"),
        ("{ at = 1, fx = 'boom.fx' }", "boom.fx"),
    ];
    for (entry, remedy) in slips {
        let found = problems(&Game::new(&format!("moves.short.timeline = [{entry}]")));
        assert!(
            found.len() == 1 && found[0].contains(remedy) && found[0].contains("stick.toml:2:"),
            "{entry}: {found:?}"
        );
    }
    assert!(problems(&Game::new("moves.short.then = 'short'"))[0].contains("would never end"));
}

#[test]
fn a_newer_format_is_refused_and_nothing_else_is_blamed() {
    let game = Game::new("key_of_the_future = 1");
    game.write("data/game.toml", "format = 2\nkey_of_the_future = 1");
    assert_eq!(
        problems(&game),
        [
            "error: data/game.toml:1:10: this Quillon reads format 1; use the Quillon that this game was made for"
        ]
    );
}

#[test]
fn a_character_or_level_can_vanish_from_under_a_fight() {
    let game = Game::new("").with_foes(&[[0.0, 3.0]]);
    game.write("data/levels/other.toml", "extends = 'room'");
    let mut lab = Lab::new(game.load(), "other");
    let game = game.with_foes(&[]);
    for gone in ["data/characters/foe.toml", "data/levels/other.toml"] {
        std::fs::remove_file(game.0.path().join(gone)).unwrap();
    }
    assert_eq!(lab.run(5).reload(&game).run(5).sim.fighters().iter().count(), 1);
}

#[test]
fn no_number_in_the_demos_files_makes_a_fight_panic() {
    let game = Game::copy_of_demo();
    let files = [
        "game",
        "characters/_humanoid",
        "characters/knight",
        "characters/revenant",
        "weapons/longsword",
        "weapons/cleaver",
        "levels/duel",
    ];
    let (mut random, mut cache, mut fought) = (fastrand::Rng::with_seed(11), Default::default(), 0);
    for _ in 0..120 {
        let path = format!("data/{}.toml", files[random.usize(..files.len())]);
        let good = game.read(&path);
        let starts: Vec<usize> = good
            .match_indices("= ")
            .map(|(at, _)| at + 2)
            .filter(|&at| good.as_bytes()[at].is_ascii_digit())
            .collect();
        let start = starts[random.usize(..starts.len())];
        let end = start + good[start..].find(|c: char| !c.is_ascii_digit() && c != '.').unwrap();
        let wild = ["0", "0.0001", "-1", "1000000", "-1000000", "0.5"][random.usize(..6)];
        game.write(&path, format!("{}{wild}{}", &good[..start], &good[end..]));
        if let Some(content) =
            crate::content::Content::load(&game.files(), Names::default(), &mut cache).content
        {
            let setup = Setup::of(content.start);
            let (mut session, mut scene) =
                (Session::new(content.into(), setup, InputSource::Bot).unwrap(), Scene::default());
            for _ in 0..300 {
                session.step([]);
                scene.tick(&session.sim);
            }
            assert!(
                scene.frame(&session.sim, 0.5, CameraAngles::default()).camera.position.is_finite(),
                "{path}: {wild} at {start}"
            );
            fought += 1;
        }
        game.write(&path, good);
    }
    assert!(fought > 30);
}

#[test]
fn what_loads_but_cannot_work_is_warned_of_or_refused() {
    let slips = [
        (
            "moves.short.input = 'jump'\nmoves.dash.input = 'jump'",
            "warning",
            "`short` has the same input",
        ),
        ("moves.deth.clip = 'short'", "warning", "a move named `death`"),
        ("moves.short.cost = 500", "warning", "more than the maximum stamina"),
        ("moves.short.chain.jump = 'short'", "warning", "add a window"),
        ("moves.short.timeline = [{ strike.amount = 0 }]", "warning", "no damage"),
        ("moves.short.blend_in = 5", "warning", "in seconds"),
        ("moves.short.input = 'left + right'", "error", "count as neither"),
        ("moves.short.chain.'hold jump' = 'short'", "error", "a chain cannot use a hold"),
        ("moves.short = { upper_body = true, travel = 2 }", "error", "only affect root motion"),
        ("offset = [1, 2, 3, 4]", "error", "takes 3 numbers, not 4"),
        ("title =\u{a0}'x'", "error", "a special space"),
        ("title = “x”", "error", "curly quotes"),
        ("rotation = [1, 2]", "error", "takes 3 numbers, not 2"),
    ];
    for (stick, severity, remedy) in slips {
        let found = problems(&Game::new(stick));
        assert!(found[0].starts_with(severity) && found[0].contains(remedy), "{stick}: {found:?}");
    }
    assert!(
        problems(&Game::new("").with("characters/foe", "ai.pause = [3, 1]"))[0]
            .contains("[min, max]")
    );
    assert!(problems(&Game::new("").with("weapons/spare", ""))[0].contains("no character holds"));
}

#[test]
fn a_problem_in_a_shared_file_names_who_was_using_it() {
    let game = Game::new("moves.short.timeline = [{ at = 12, leap = 1 }]")
        .with("characters/foe", "fps = 12");
    let [problem] = &game.try_load(Names::default()).problems[..] else { panic!() };
    assert!(problem.to_string().ends_with("^^ for character `foe` holding `stick`"), "{problem}");
}

#[test]
fn a_characters_move_may_chain_to_a_move_of_only_one_weapon() {
    let hero = "weapons = ['stick', 'spare']\nmoves.still = { chain.jump = 'short', timeline = [{ cancel = ['chain'] }] }";
    let game = Game::new("[moves.short]").with("weapons/spare", "").with("characters/hero", hero);
    assert_eq!(game.start().request_move("still").run(5).tap("jump").moves(0), ["still", "short"]);
}
