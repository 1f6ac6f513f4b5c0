mod cookbook;
mod rules;
mod sync;

use super::failures;
use crate::content::Names;
use crate::sim::tests::lab::{DEMO, Game};

#[test]
fn the_demos_scenarios_pass() {
    assert!(DEMO.scenarios.0.len() > 10);
    let failures = DEMO.scenarios.0.iter().flat_map(|listed| failures(&DEMO, listed));
    let failures: Vec<String> = failures.map(|failure| failure.to_string()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The hero and a foe a metre off each have `cut`, which lands for 25 on its sixth tick.
fn game(scenario: &str) -> Game {
    let cut = "moves.cut = { clip = 'short', input = 'primary', timeline = [{ from = 3, to = 5, strike = true }] }";
    let game = Game::new(cut);
    let foe = "fighters = [{ character = 'foe', position = [0, 0, 1], yaw = 180 }]";
    game.write("data/scenarios/case.toml", format!("{foe}\n{scenario}"));
    game
}

fn said(input: &str, expect: &str) -> String {
    let content = game(&format!("input = [{input}]\nexpect = [{expect}]")).load();
    let failures = failures(&content, &content.scenarios.0[0]);
    failures.into_iter().map(|failure| failure.message).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_expectation_holds_when_it_is_true_and_says_what_happened_when_it_is_not() {
    let cases = [
        ("moves = ['cut']", "moves = []", "fighter 0 started cut on tick 10"),
        ("from = 11, moves = []", "from = 11, moves = ['cut']", "started nothing"),
        ("event = 'hit', amount = 25", "event = 'hit', amount = 26", "amount 25, zone body"),
        ("event = 'hit', move = 'cut', at = 15", "event = 'hit', to = 15", "hit on tick 15"),
        ("event = 'hit', attacker = 0", "event = 'hit', fighter = 0", "(fighter 1,"),
        ("event = 'hit', count = 1", "event = 'hit', count = 0", "there were 1 of these, not 0"),
        ("event = 'death', count = 0", "event = 'death'", "no `death` at all"),
        (
            "fighter = 1, health = 975",
            "fighter = 1, health_below = 975",
            "had 975 health, after hit",
        ),
        (
            "fighter = 1, at = 14, health = 1000",
            "fighter = 1, at = 15, health_above = 975",
            "had 975",
        ),
        (
            "event = 'move_started' }, { event = 'hit'",
            "event = 'hit' }, { event = 'move_started'",
            "did not happen after hit",
        ),
        ("fighter = 1, moves = []", "fighter = 2, moves = []", "there was no fighter 2"),
    ];
    let press = "{ at = 10, press = 'primary' }";
    for (truth, falsehood, instead) in cases {
        assert_eq!(said(press, &format!("{{ {truth} }}")), "", "{truth}");
        let failure = said(press, &format!("{{ {falsehood} }}"));
        assert!(failure.contains(instead), "{falsehood}: {failure}");
    }
}

#[test]
fn input_repeats_holds_and_goes_to_any_fighter() {
    let cases = [
        ("{ from = 1, to = 102, every = 50, press = 'primary' }", "{ event = 'hit', count = 3 }"),
        ("{ from = 1, to = 101, every = 50, move = 'cut' }", "{ event = 'hit', count = 2 }"),
        (
            "{ to = 60, hold = 'backward' }, { at = 90, move = 'cut' }",
            "{ moves = ['cut'] }, { event = 'hit', count = 0 }",
        ),
        ("{ fighter = 1, press = 'primary' }", "{ health = 975 }, { moves = [] }"),
        ("{ press = 'lock_on' }", "{ event = 'locked_on' }"),
    ];
    for (input, expect) in cases {
        assert_eq!(said(input, expect), "", "{input}");
    }
}

#[test]
fn an_evasion_is_expected_by_its_attacker_and_move() {
    let failure_count = |expect: &str| {
        let input = "{ at = 10, press = 'primary' }, { at = 8, fighter = 1, press = 'secondary' }";
        let dodge = "moves.hop = { clip = 'still', input = 'secondary', timeline = [{ invulnerable = true }] }";
        let scenario = format!("input = [{input}]\nexpect = [{{ event = 'evaded', {expect} }}]");
        let content = game(&scenario).with("characters/foe", dodge).load();
        failures(&content, &content.scenarios.0[0]).len()
    };
    let expectations =
        ["fighter = 1, attacker = 0, move = 'cut', count = 1", "attacker = 1", "move = 'hop'"];
    assert_eq!(expectations.map(failure_count), [0, 1, 1]);
}

#[test]
fn a_slip_fails_its_scenario_and_leaves_the_game_playable() {
    let slips = [
        ("{ press = 'primry' }", "{ moves = [] }", "did you mean `primary`?"),
        ("{ press = 'primary', hold = 'jump' }", "{ moves = [] }", "just one of"),
        ("{ at = 9, to = 9, hold = 'jump' }", "{ moves = [] }", "must be later"),
        ("{ every = 2, press = 'primary' }", "{ moves = [] }", "raise `every`"),
        ("{ fighter = 7, press = 'primary' }", "{ moves = [] }", "no fighter 7"),
        ("", "{ event = 'hti', count = 0 }", "did you mean `hit`?"),
        ("", "{ event = 'hit', move = 'cutt', count = 0 }", "did you mean `cut`?"),
        ("", "{ event = 'hit', zone = 'bdy', count = 0 }", "did you mean `body`?"),
        ("", "{ event = 'death', amount = 1, count = 0 }", "has no `amount`"),
        ("", "{ health = 1000, count = 0 }", "describe an `event`"),
        ("", "{ fighter = 1 }", "just one of"),
        ("", "", "cannot fail"),
    ];
    for (input, expect, remedy) in slips {
        let failure = said(input, expect);
        assert!(failure.contains(remedy), "{input} {expect}: {failure}");
    }
    let loaded = game("ticks = 5\nexpect = [{ at = 6, health = 1000 }]").try_load(Names::default());
    assert!(loaded.content.is_some() && loaded.problems[0].message.contains("raise `ticks`"));
    assert!(game("expect = [{ helth = 1 }]").try_load(Names::default()).content.is_none());
}
