//! Mistakes in patrols, senses and the rules that use them, and extreme values that are no mistake.

use super::game;
use crate::content::Names;
use crate::sim::tests::lab::Game;

#[track_caller]
fn assert_reported(game: Game, place: &str, words: &str) {
    let loaded = game.try_load(Names::default());
    let problems: Vec<String> = loaded.problems.iter().map(ToString::to_string).collect();
    let is_right = |problem: &String| problem.contains(place) && problem.contains(words);
    assert!(loaded.content.is_none() && problems.iter().any(is_right), "{words}: {problems:#?}");
}

#[test]
fn a_mistake_in_a_start_or_a_rule_is_reported_with_its_line() {
    let start = |keys: &str| format!("fighters = [{{ character = 'foe', {keys} }}]");
    for (line, words) in [
        (start("patrol.path = []"), "has 0 points"),
        (start(&format!("patrol.path = [{}]", "{},".repeat(257))), "has 257 points"),
        (start("patrol.path = ['gate']"), "no marker `gate`"),
        (start("patrol.path = [{ position = [99, 0, 0] }]"), "no ground under"),
        (start("patrol.path = [{ move = 'pear' }]"), "did you mean `peer`?"),
        (start("patrol.path = [{ move = 'peer' }, {}]"), "add a `wait`"),
        (start("patrol = { path = [{}], speed = 0 }"), "out of range"),
        (start("patrol = { path = [{}], repeat = 'lop' }"), "`loop`"),
        (start("follows = 9"), "no such player"),
        ("other_players = [{ follows = 1 }]".into(), "remove `follows`"),
        ("rules = [{ after = 1, noise = 0 }]".into(), "a radius above 0"),
        ("rules = [{ on = 'alert_changed', of = 'serching', heal = 1 }]".into(), "`searching`?"),
        ("rules = [{ if = \"alert_state == 'unawar'\", heal = 1 }]".into(), "`unaware`?"),
    ] {
        assert_reported(game("", &line), "room.toml:3:", words);
    }
    assert_reported(game("enabled = false", &start("follows = 1")), "room.toml:3:", "never walks");
    for (ai, words) in [
        ("awareness.look_move = 'pear'", "did you mean `peer`?"),
        ("awareness = { call = 0, call_move = 'shout' }", "it calls nobody"),
        ("awareness.hearing.runing = 3", "did you mean `running`?"),
        ("awareness.suspicion = 2", "from 0 to 1"),
        ("follow.if = 'helth > 0'", "`health`"),
    ] {
        assert_reported(game(ai, ""), "foe.toml:5:", words);
    }
}

#[test]
fn extreme_values_leave_everybody_in_the_level() {
    for value in ["0", "0.0001", "1000000"] {
        let keys =
            ["notice", "near", "memory", "search", "search_radius", "call", "hearing.running"];
        let positive = if value == "0" { "0.0001" } else { value };
        let ai = keys.map(|key| format!("awareness.{key} = {value}\n")).concat()
            + format!("awareness.speed = {positive}\nawareness.forget = {positive}").as_str();
        let level = format!(
            "fighters = [
            {{ character = 'foe', position = [0, 0, 6], patrol = {{ path = [{{}}, {{}}], wait = {value} }} }},
            {{ character = 'foe', position = [20, 0, 20] }},
            {{ character = 'friend', position = [2, 0, 0], faction = 'player' }}]
            rules = [{{ every = 1, run = 'noise(1e30, point(9000, 50, 0)); noise(-1, self)' }}]"
        );
        let follow =
            format!("ai.follow = {{ distance = {positive}, range = {value}, catch_up = {value} }}");
        let mut lab = game(&ai, &level).with("characters/friend", &follow).start();
        lab.intent.movement = [0, 40];
        lab.run(300);
        assert_eq!(lab.failures(), [""; 0]);
        for fighter in 1..=3 {
            assert!(lab.position(fighter).length() < 45.0, "{value}: {}", lab.position(fighter));
            assert!((0.0..=1.0).contains(&lab.alert_level(fighter)));
        }
    }
}
