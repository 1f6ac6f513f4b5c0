//! Paired moves.

use glam::Vec3;

use crate::content::Names;
use crate::content::damage::{Damage, PainMode};
use crate::sim::tests::lab::{Game, Lab, assert_near};
use crate::sim::tests::rules::game;
use crate::sim::{Command, Grip};

/// The hand is 0.6 m along the arm, at the height of a victim's core.
const BODY: &str = "
ai.enabled = false
hooks.hand = { joint = 'arm', offset = [0, 0, 0.6] }
moves.held = { clip = 'still', held_at = 'core' }
moves.pain = { clip = 'short' }
moves.death = { clip = 'short' }
moves.break_free = { clip = 'short' }
moves.launched = { clip = 'still', until_landing = true }
";

/// `keys` are those of the paired move `throw`, which lasts one second.
fn with_throw(keys: &str, foe: &str) -> Game {
    let throw = format!(
        "{BODY}[moves.throw]\nclip = 'still'\ninput = 'secondary'\npair = {{ victim = 'held', hook = 'hand' }}\n{keys}"
    );
    game(&[("characters/hero", &throw), ("characters/foe", &format!("{foe}\n{BODY}"))])
}

fn grips(lab: &Lab) -> [Grip; 2] {
    [0, 1].map(|fighter| lab.with_fighter(fighter, |found| found.grip()))
}

fn is_paired(lab: &Lab) -> bool {
    matches!(grips(lab), [Grip::Holding, Grip::Held { .. }])
}

fn thrown(game: &Game, ticks: u32) -> Lab {
    let mut lab = game.start();
    lab.tap("secondary").run(ticks);
    lab
}

#[test]
fn the_victim_is_brought_to_the_hook_and_plays_in_step() {
    let lab = thrown(&with_throw("speed = 0.5", ""), 20);
    assert!(is_paired(&lab));
    assert_eq!(lab.ticks_of("grab"), [0]);
    assert_near(lab.position(1), [0.0, 0.0, 0.6], 1e-3);
    let frames =
        [0, 1].map(|fighter| lab.with_fighter(fighter, |it| it.playing().unwrap().frame()));
    assert_eq!(frames, [5.0; 2]);
}

#[test]
fn a_strike_seizes_whoever_it_hits() {
    let grab = "[moves.grab]\nclip = 'swing'\ninput = 'jump'\ntimeline = [{ to = 8, strike = { amount = 0, grab = 'throw' } }]";
    let mut lab = with_throw(grab, "").start();
    lab.tap("jump").run(20);
    assert!(is_paired(&lab));
    assert_eq!(lab.moves(0), ["grab", "throw"]);
}

#[test]
fn it_does_not_start_without_a_victim_that_it_can_seize() {
    for (keys, foe, distance) in [
        ("", "", 2.0),
        ("if = 'other.staggered'", "", 1.0),
        ("", "scale = 1.6", 1.0),
        ("", "body.fixed = true", 1.0),
        ("", "statuses = ['slippery']", 1.0),
    ] {
        let game = with_throw(keys, foe);
        game.write("data/statuses/slippery.toml", "forbids = 'held'");
        let mut lab = game.start();
        lab.place(1, [0.0, 0.0, distance]).tap("secondary").run(20);
        assert_eq!(lab.moves(0), [""; 0], "{keys} {foe}");
    }
}

#[test]
fn a_hit_in_the_hold_shares_its_hit_stop_and_a_release_throws() {
    let timeline = "timeline = [{ at = 5, hit = { amount = 7, hit_stop = 10 } }, { at = 13, release = { direction = 90 }, hit = { amount = 0, push = 8, launch = 4 } }]";
    let mut lab = thrown(&with_throw(timeline, ""), 15);
    assert!(is_paired(&lab));
    assert!([0, 1].iter().all(|&it| lab.with_fighter(it, |found| found.clock.is_stopped)));
    lab.run(80);
    assert_eq!(lab.hits(), [(10, 1, 7), (40, 1, 0)]);
    assert_eq!((lab.moves(1), lab.ticks_of("released")), (vec!["held", "launched"], vec![40]));
    assert!(
        lab.position(1).x > 2.0 && (lab.position(1).z - 0.6).abs() < 0.01,
        "{}",
        lab.position(1)
    );
}

#[test]
fn a_backward_throw_passes_the_thrower() {
    let timeline = "timeline = [{ at = 13, release = { direction = 180 }, hit = { amount = 0, push = 8, launch = 4 } }]";
    let lab = thrown(&with_throw(timeline, ""), 95);
    assert!(lab.position(1).z < -1.4 && lab.position(0).length() < 0.01, "{}", lab.position(1));
}

#[test]
fn whatever_interrupts_either_fighter_frees_both() {
    let stagger = Damage { amount: 1.0, pain: PainMode::Force, ..Damage::default() };
    type Interruption<'a> = &'a dyn Fn(&mut Lab, u32);
    let interruptions: [Interruption; 4] = [
        &|lab, fighter| _ = lab.queue_hit(fighter, stagger).run(1),
        &|lab, fighter| _ = lab.command(Command::Hurt { fighter, amount: 5000 }),
        &|lab, fighter| _ = lab.command(Command::StartMove { fighter, action: lab.id("pain") }),
        &|lab, fighter| {
            _ = lab.command(Command::Teleport { fighter, position: Vec3::X * 0.5, yaw: None })
        },
    ];
    let game = with_throw("", "");
    for (index, interrupt) in interruptions.iter().enumerate() {
        for fighter in 0..2 {
            let mut lab = thrown(&game, 20);
            interrupt(&mut lab, fighter);
            assert_eq!(grips(&lab), [Grip::None; 2], "{index} on {fighter}");
            assert!(lab.current_move(0) != "throw" && lab.current_move(1) != "held");
        }
    }
    let mut lab = thrown(&game, 20);
    assert_eq!(lab.command(Command::Remove(1)).current_move(0), "");
}

#[test]
fn a_reload_that_removes_either_move_frees_both() {
    for (file, text) in [("characters/hero", BODY), ("characters/foe", "")] {
        let game = with_throw("", "");
        let mut lab = thrown(&game, 20);
        lab.reload(&game.with(file, text)).run(1);
        assert_eq!(grips(&lab), [Grip::None; 2]);
    }
}

#[test]
fn a_victim_that_is_killed_in_the_hold_falls_when_it_is_let_go() {
    let timeline = "timeline = [{ at = 5, hit = { amount = 5000 } }, { at = 13, release = true, hit = { push = 8 } }]";
    let mut lab = thrown(&with_throw(timeline, ""), 20);
    assert!(is_paired(&lab) && lab.ticks_of("death") == [10]);
    lab.run(60);
    assert_eq!(lab.starts(1), [(0, "held"), (30, "death")]);
    assert!(lab.position(1).z > 1.4);
}

#[test]
fn a_paired_move_hands_its_victim_on_to_the_next() {
    let next =
        "then = 'slam'\n[moves.slam]\nclip = 'still'\npair = { victim = 'held', hook = 'hand' }";
    let mut lab = thrown(&with_throw(next, ""), 90);
    assert!(is_paired(&lab) && lab.current_move(0) == "slam");
    assert_eq!(lab.run(60).ticks_of("released").len(), 1);
}

#[test]
fn only_presses_inside_the_window_break_a_hold() {
    let throw = format!(
        "{BODY}[moves.throw]\nclip = 'still'\npair = {{ victim = 'held', hook = 'hand' }}\ntimeline = [{{ from = 9, escape = 3 }}]"
    );
    let game = game(&[("characters/hero", BODY), ("characters/foe", &throw)]);
    for (wait, escapes) in [(1, 0), (22, 1)] {
        let mut lab = game.start();
        lab.command(Command::StartMove { fighter: 1, action: lab.id("throw") }).run(wait);
        (0..3).for_each(|_| _ = lab.tap("primary").run(2));
        assert_eq!(lab.run(10).ticks_of("escaped").len(), escapes);
        assert_eq!(lab.current_move(0), ["held", "break_free"][escapes]);
    }
}

#[test]
fn against_a_wall_the_holder_gives_way() {
    let game = with_throw("", "");
    let mut lab = game.start();
    lab.place(0, [0.0, 0.0, -9.5]).place(1, [0.0, 0.0, -9.84]);
    lab.fighter_mut(0).body.now.yaw = std::f32::consts::PI;
    lab.tap("secondary").run(30);
    assert!(is_paired(&lab));
    assert_near(lab.position(1), [0.0, 0.0, -9.85], 0.02);
    assert_near(lab.position(0), [0.0, 0.0, -9.25], 0.02);
}

#[test]
fn a_much_shorter_victim_is_lifted_and_a_taller_one_stays_on_the_ground() {
    for (scale, height) in [(0.4, 0.24), (0.9, 0.0), (1.4, 0.0)] {
        let lab = thrown(&with_throw("", &format!("scale = {scale}")), 30);
        assert_near(lab.position(1), [0.0, height, 0.6], 0.01);
    }
}

#[test]
fn rules_hear_both_sides() {
    let rules = "counters = { seized = 0, seizing = 0 }\n[[rules]]\non = 'grab'\nif = 'held && other.holding'\nadd.seized = 'max_health'\n[[rules]]\non = 'grab_dealt'\nof = 'throw'\nif = 'is_player'\nadd.seizing = 1";
    let game = with_throw("", "health = 70");
    game.write("data/rules/grabs.toml", rules);
    let lab = thrown(&game, 5);
    assert_eq!([lab.count(0, "seized"), lab.count(0, "seizing")], [70.0, 1.0]);
}

#[test]
fn mistakes_are_reported_at_load() {
    for (keys, expected) in [
        ("timeline = [{ at = 5, hit = { push = 3 } }]", "add `release = true`"),
        ("timeline = [{ at = 5, release = true }, { at = 9, hit = {} }]", "no victim to act on"),
        ("timeline = [{ at = 5, escape = 2 }]", "belongs to a window"),
        ("until_landing = true", "as long as its clip"),
        (
            "[moves.solo]\nclip = 'still'\ntimeline = [{ at = 5, release = true }]",
            "give the move a `pair`",
        ),
        ("[moves.solo]\nclip = 'still'\npair = { victim = 'hold', hook = 'hand' }", "`held`"),
        (
            "[moves.solo]\nclip = 'still'\ntimeline = [{ strike = { grab = 'pain' } }]",
            "seizes nobody",
        ),
    ] {
        let problems = with_throw(keys, "").try_load(Names::default()).problems;
        assert!(problems.iter().any(|it| it.message.contains(expected)), "{keys}: {problems:?}");
    }
}

#[test]
fn an_ai_escapes_if_it_struggles_fast_enough() {
    for (rate, escapes) in [(0, 0), (2, 0), (8, 1)] {
        let game = with_throw("timeline = [{ escape = 4 }]", "");
        let foe = BODY.replace("ai.enabled = false", &format!("ai.struggle = {rate}"));
        assert_eq!(
            thrown(&game.with("characters/foe", &foe), 70).ticks_of("escaped").len(),
            escapes
        );
    }
}

#[test]
fn a_stun_ends_a_hold_that_a_hit_began() {
    let grab = "[moves.grab]\nclip = 'swing'\ninput = 'jump'\ntimeline = [{ to = 8, strike = { grab = 'throw' } }]";
    let game = with_throw(grab, "");
    game.write("data/statuses/stunned.toml", "forbids = 'any'");
    let mut lab = game.start();
    assert!(is_paired(lab.tap("jump").run(20)));
    assert_eq!(grips(lab.add_status(0, "stunned")), [Grip::None; 2]);
}

#[test]
fn a_distant_victim_is_pulled_in_unless_a_wall_is_in_the_way() {
    let hook = "[[rules]]\nafter = 0.1\ntarget = \"tagged('foe')\"\ndamage = { amount = 1, grab = 'throw' }";
    for (z, is_pulled) in [(3.0, true), (-13.0, false)] {
        let mut lab = with_throw(hook, "").start();
        lab.place(0, [0.0, 0.0, -5.0]).place(1, [0.0, 0.0, z]).run(30);
        assert_eq!(is_paired(&lab), is_pulled);
        assert_near(lab.position(0), [0.0, 0.0, -5.0], 1e-3);
    }
}
