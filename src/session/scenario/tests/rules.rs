//! Scenarios that set and expect counters, statuses and items, answer choices and change level.

use crate::content::{Names, Problem};
use crate::session::scenario::failures;
use crate::sim::tests::lab::Game;
use crate::sim::tests::rules::game;

const RULES: &str = "
counters = { gold = { keep = 'run' }, heard = 0 }
[[rules]]
on = ['status_added', 'item_gained', 'counter_changed']
if = \"event.name != 'heard'\"
add = { heard = 1 }
[choices.stall]
style = 'shop'
options = [{ text = 'Hidden', if = 'gold < 0' }, { item = 'key', cost = { gold = 30 } }, { text = 'Tip', add = { gold = -1 } }]
[choices.boon]
options = [{ text = 'Wealth', add = { gold = 9 } }]
";

const ROOM: &str = "
next = 'cellar'
counters.visits = 0
areas.altar = { position = [4, 0, 4], area = [2, 2] }
things.lever = { position = [4, 0, 4], end = 'won' }
[[rules]]
on = 'level_started'
of = 'room'
if = \"level == 'room'\"
add = { visits = 10 }
[[rules]]
on = 'area_entered'
add = { visits = 1 }
";

fn game_with(scenario: &str) -> Game {
    game(&[
        ("rules/all", RULES),
        ("characters/foe", "counters.poise = { max = 5 }"),
        ("statuses/hexed", "duration = 1\nstacks = 3"),
        ("items/key", "title = 'Iron key'"),
        ("scripts/lib", "fn fine() { 1 }\nfn broken() {\n  throw \"oops\";\n}"),
        ("levels/room", ROOM),
        ("levels/cellar", ""),
        ("scenarios/case", scenario),
    ])
}

fn problems(head: &str, input: &str, expect: &str) -> Vec<Problem> {
    let scenario = format!("{head}\nai = false\ninput = [{input}]\nexpect = [{expect}]");
    let content = game_with(&scenario).load();
    failures(&content, &content.scenarios.0[0])
}

fn said(head: &str, input: &str, expect: &str) -> String {
    let messages = problems(head, input, expect).into_iter().map(|failure| failure.message);
    messages.collect::<Vec<_>>().join("\n")
}

#[test]
fn actions_apply_to_their_fighter_and_expectations_say_what_they_found() {
    let input = "{ at = 5, set = { gold = 50 }, give = 'key' }, \
        { at = 5, fighter = 1, add = { poise = -2 }, add_status = { hexed = 2 }, damage = 10 }";
    let cases = [
        // The rules hear of these four changes, and of the level's own to `visits`.
        ("has = { gold = 50, key = 1, heard = 5 }", ""),
        ("at = 4, has = { gold = 0 }", ""),
        ("at = 5, fighter = 1, health = 990, has = { poise = [2, 3] }, stacks = { hexed = 2 }", ""),
        ("fighter = 1, stacks = { hexed = 0 }, that = 'gold == 50 && fine() == 1'", ""),
        ("event = 'counter_changed', name = 'poise', fighter = 1, amount = -2", ""),
        (
            "at = 5, has = { gold = 49, key = [2, 9] }",
            "on tick 5, fighter 0 had gold = 50, key = 1",
        ),
        ("at = 5, has = { poise = 3 }", "on tick 5, fighter 0 had no counter `poise`"),
        (
            "fighter = 1, from = 5, to = 99, stacks = { hexed = 2 }",
            "on tick 65, fighter 1 had 0 stacks of hexed",
        ),
        (
            "at = 9, that = \"gold > 9 && has_status('hexed')\"",
            "on tick 9, this was false, with gold = 50, has_status(hexed) = false",
        ),
        (
            "event = 'item_gained', name = 'key', count = 0",
            "there were 1 of these, not 0: item_gained on tick 5 (fighter 0, name key, amount 1)",
        ),
    ];
    for (expect, failure) in cases {
        assert_eq!(said("", input, &format!("{{ {expect} }}")), failure, "{expect}");
    }
}

#[test]
fn a_choice_is_answered_by_place_text_or_item() {
    let cases = [
        ("choose = 1", 20, ""),
        ("choose = 'key'", 20, ""),
        ("choose = 'Iron key'", 20, ""),
        ("choose = 'Tip'", 49, ""),
        ("choose = 'Hidden', refused = true", 50, ""),
        ("set = { gold = 2 }, choose = 1, refused = true", 2, ""),
        ("choose = 1, refused = true", 50, "on tick 5, `stall` would have taken this answer"),
        (
            "choose = 'Tpi', refused = true",
            50,
            "on tick 5, `stall` has no such option, shown or hidden",
        ),
        ("to = 8, every = 1, choose = 'Tip'", 47, ""),
        ("leave = true }, { at = 6, choose = 1", 50, "no choice was open on tick 6"),
        ("choose = 'Hidden'", 50, "on tick 5, `stall` offered only `key`, `Tip`"),
        (
            "set = { gold = 2 }, choose = 1",
            2,
            "on tick 5, `stall` had this option, but fighter 0 could not pay for it",
        ),
        (
            "leave = true }, { at = 6, offer = 'boon', leave = true",
            50,
            "on tick 6, `boon` could not be left",
        ),
    ];
    for (answer, gold, failure) in cases {
        let input = format!("{{ set = {{ gold = 50 }}, offer = 'stall' }}, {{ at = 5, {answer} }}");
        assert_eq!(said("", &input, &format!("{{ has = {{ gold = {gold} }} }}")), failure);
    }
}

#[test]
fn a_levels_rules_areas_and_things_work_and_its_next_is_followed_on_request() {
    let input = "{ set = { gold = 7 }, teleport = { position = [4, 0, 4] } }, { at = 9, press = 'interact' }";
    let before = "{ at = 8, has = { visits = 11 } }, { event = 'used', name = 'lever' }";
    let after = "{ event = 'level_started', name = 'cellar' }, { that = \"level == 'cellar' && gold == 7\" }";
    for head in ["", "fighters = []"] {
        assert_eq!(said(head, input, &format!("{before}, {{ event = 'won' }}")), "");
        assert_eq!(
            said(&format!("{head}\nfollow_next = true"), input, &format!("{before}, {after}")),
            ""
        );
    }
    // The actions of every tick happen, even of the one on which the level changes.
    let input = "{ go_to = 'cellar' }, { to = 101, every = 1, add = { gold = 1 } }, { at = 120, press = 'primary' }";
    let expect =
        "{ that = \"level == 'cellar'\", has = { gold = 100 } }, { event = 'hit', fighter = 1 }";
    assert_eq!(said("", input, expect), "");
}

#[test]
fn a_failed_rule_fails_the_scenario_at_its_own_line_unless_it_is_expected() {
    let input = "{ at = 3, every = 1, run = 'broken' }";
    let found = problems("", input, "{ moves = [] }");
    let [failure] = &found[..] else { panic!("{found:?}") };
    let line = failure.location.as_ref().map(|place| place.line);
    assert_eq!((&*failure.file, line), ("data/scripts/lib.rhai", Some(3)));
    assert_eq!(failure.message, "on tick 3, oops");
    assert_eq!(said("", input, "{ event = 'rule_failed', name = 'data/scripts/lib.rhai' }"), "");
    assert_eq!(said("", "", "{ at = 2, that = 'broken()' }"), "on tick 2, this failed: oops");
}

#[test]
fn a_slip_is_reported_at_its_line_and_leaves_the_game_playable() {
    let slips = [
        ("{ set = { glod = 1 } }", "{ moves = [] }", 3, "did you mean `gold`?"),
        ("{ signal = 'ring' }", "{ moves = [] }", 3, "signal that anything sends"),
        ("{ run = 'brokn' }", "{ moves = [] }", 3, "did you mean `broken`?"),
        ("{ if = 'gold > 1', press = 'jump' }", "{ moves = [] }", 3, "entry of their own"),
        ("{ choose = 1, leave = true }", "{ moves = [] }", 3, "just one of"),
        ("", "{ has = { kye = 0 } }", 4, "did you mean `key`?"),
        ("", "{ has = { key = [2, 1] } }", 4, "[least, most]"),
        ("", "{ stacks = { hexd = 0 } }", 4, "did you mean `hexed`?"),
        ("", "{ that = \"level != 'celar'\" }", 4, "did you mean `cellar`?"),
        ("", "{ that = 'gold = 1' }", 4, "compare with `==`"),
        ("", "{ event = 'offered', name = 'stal', count = 0 }", 4, "did you mean `stall`?"),
        ("", "{ event = 'death', name = 'foe' }", 4, "has no `name`"),
    ];
    for (input, expect, line, remedy) in slips {
        let found = problems("", input, expect);
        assert!(found[0].message.contains(remedy), "{input} {expect}: {found:?}");
        assert_eq!(found[0].location.as_ref().map(|place| place.line), Some(line));
    }
}

#[test]
fn a_scenario_leaves_the_game_as_it_is() {
    let traits = |input: &str| {
        let loaded = game_with(&format!("input = [{input}]\nexpect = [{{ moves = [] }}]"))
            .try_load(Names::default());
        let content = loaded.content.unwrap();
        assert!(content.scenarios.0[0].scenario.is_ok());
        let (book, kind) = (&content.rulebook, crate::content::rulebook::NameKind::Faction);
        let names = (book.vocabulary.all::<()>(kind).count(), book.acted_on::<()>(kind).count());
        (content.hash(), names, book.needs.checkpoints, loaded.problems.len())
    };
    assert_eq!(traits("{ faction = 'rebels', checkpoint = true, say = '雪' }"), traits(""));
}

#[test]
fn a_scenario_can_go_on_after_a_death() {
    let input = "{ at = 2, add = { gold = 5 } }, { at = 3, damage = 9999 }";
    let expect = "{ event = 'lost', count = 1 }, { has = { gold = 0 } }, { that = 'alive' }";
    assert_eq!(problems("ticks = 400\nretry = true", input, expect), []);
    assert_eq!(problems("ticks = 400", input, expect).len(), 2);
}

#[test]
fn a_retry_from_a_checkpoint_can_be_expected() {
    let input = "{ at = 2, checkpoint = true }, { at = 9, damage = 9999 }";
    let expect = "{ event = 'lost' }, { event = 'level_resumed', name = 'room', at = 10 }, { event = 'level_resumed', count = 1 }";
    assert_eq!(said("ticks = 30\nretry = true", input, expect), "");
}

#[test]
fn a_failure_quotes_text_and_a_notice_has_its_numbers() {
    let input = "{ set = { gold = 7 }, banner = { title = '{gold} gold', line = 'Well done' } }";
    for (expect, failure) in [
        ("event = 'notice', name = '7 gold'", ""),
        (
            "event = 'notice', name = 'Gold'",
            "this never happened; instead there was notice on tick 1 (text \"7 gold\")",
        ),
        ("at = 2, that = \"move == 'cut'\"", "on tick 2, this was false, with move = \"\""),
        ("health = 1", "instead, fighter 0 had 1000 health, and had not been hit"),
    ] {
        assert_eq!(said("", input, &format!("{{ {expect} }}")), failure);
    }
}

#[test]
fn a_failure_gives_a_point_as_its_numbers() {
    let said = said("", "", "{ at = 2, that = 'distance_to(point(1, 2, 3)) > 99' }");
    assert!(said.contains("distance_to([1, 2, 3]) = "), "{said}");
}
