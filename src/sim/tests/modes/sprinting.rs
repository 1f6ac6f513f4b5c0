//! Sprinting, and what all modes share: `if`, `cost`, events and reloading.

use super::{FLOOR, game, melee, problem};

#[test]
fn a_sprint_lasts_while_its_button_is_held() {
    let mut lab = game("modes.sprint.speed = 9", FLOOR, "").start();
    assert_eq!(lab.hold("sprint").run(5).mode(0), "", "it is standing still");
    assert!((lab.push(1.0).run(30).speed() - 9.0).abs() < 0.01);
    assert!((lab.hold("").run(30).speed() - 5.0).abs() < 0.01);
    assert_eq!(lab.mode_events(0), "+sprint -sprint");
}

#[test]
fn a_tap_sprints_until_a_stop_or_the_next_press() {
    let mut lab = game("modes.sprint = true", FLOOR, "").start();
    assert!((lab.push(1.0).tap("sprint").run(40).speed() - 8.0).abs() < 0.01);
    assert_eq!(lab.tap("sprint").run(2).mode(0), "");
    assert_eq!(lab.tap("sprint").run(20).mode(0), "sprint");
    assert_eq!(lab.push(0.0).run(1).push(1.0).run(5).mode(0), "");
}

#[test]
fn a_sprint_goes_on_through_a_jump_but_not_an_attack_or_a_flinch() {
    let mut lab = game("modes.sprint = true", FLOOR, "").start();
    lab.push(1.0).tap("sprint").run(20).tap("jump").run(60);
    assert_eq!((lab.moves(0), lab.mode_events(0)), (vec!["jump"], "+sprint".into()));
    assert_eq!(lab.tap("primary").mode(0), "");
    assert_eq!(lab.run(60).tap("sprint").run(5).mode(0), "sprint");
    assert_eq!(lab.queue_hit(0, melee()).run(1).mode(0), "");
}

#[test]
fn a_cost_is_paid_each_second_and_running_out_ends_the_mode() {
    for (hero, level) in [("counters.fuel = 20", ""), ("", "counters.fuel = 20")] {
        let mut lab = game(&format!("{hero}\nmodes.sprint.cost.fuel = 10"), FLOOR, level).start();
        assert!((lab.push(1.0).hold("sprint").run(61).count(0, "fuel") - 10.0).abs() < 0.01);
        assert_eq!((lab.run(65).mode(0), lab.count(0, "fuel")), ("", 0.0));
        assert_eq!(lab.add(0, "fuel", 9.0).run(5).mode(0), "", "it takes a second's worth");
        assert_eq!(lab.add(0, "fuel", 1.0).run(1).mode(0), "sprint");
        assert_eq!(lab.ticks_of("counter_changed").len(), 2);
    }
}

#[test]
fn rules_hear_modes_and_conditions_read_them() {
    let hero = "counters = { starts = 0, ends = 0 }
        modes.sprint.if = 'ends < 2'
        rules = [
            { on = 'mode_started', of = 'sprint', add.starts = 1 },
            { on = 'mode_ended', add.ends = 1 },
        ]
        moves.charge = { clip = 'short', input = 'secondary', if = \"movement_mode == 'sprint'\" }";
    let mut lab = game(hero, FLOOR, "").start();
    assert!(lab.push(1.0).tap("secondary").run(30).moves(0).is_empty());
    for _ in 0..3 {
        lab.tap("sprint").run(5).tap("secondary").run(50);
    }
    assert_eq!(lab.moves(0), ["charge"; 2]);
    assert_eq!([lab.count(0, "starts"), lab.count(0, "ends")], [2.0; 2]);
}

#[test]
fn a_reload_gives_a_mode_and_takes_it_away() {
    let has_component =
        |lab: &super::Lab| lab.sim.inspect(lab.id_of(0)).iter().any(|(name, _)| *name == "modes");
    let mut lab = game("", FLOOR, "").start();
    assert!(!has_component(lab.push(1.0).hold("sprint").run(5)));
    assert_eq!(lab.reload(&game("modes.sprint = true", FLOOR, "")).run(1).mode(0), "sprint");
    lab.reload(&game("modes.sprint = false", FLOOR, "")).run(1);
    assert!(!has_component(&lab) && lab.mode_events(0) == "+sprint -sprint");
}

#[test]
fn mistakes_are_reported_with_their_line() {
    for (line, words) in [
        ("modes.sprint.button = 'sprnt'", "did you mean `sprint`?"),
        ("modes.sprint.button = 'lock_on'", "only chooses targets"),
        ("modes.sprint.cost = -1", "use a number of 0 or more"),
        ("modes.fly.cost.stamna = 1", "did you mean `stamina`?"),
        ("modes.ladder.clip = 'stil'", "did you mean `still`?"),
        ("modes.ladder.rise = 0", "above 0"),
        ("modes.ledge.if = 'helth > 0'", "did you mean `health`?"),
        ("rules = [{ on = 'mode_ended', of = 'lader', heal = 1 }]", "did you mean `ladder`?"),
        ("rules = [{ if = \"movement_mode == 'fli'\", heal = 1 }]", "did you mean `fly`?"),
    ] {
        let found = problem(&game(line, FLOOR, ""));
        assert!(found.contains("hero.toml:3:") && found.contains(words), "{line}\n{found}");
    }
    let unbound = game("modes.sprint = true", FLOOR, "");
    unbound.write("data/input.toml", "");
    assert!(problem(&unbound).contains("add `sprint` to the `[new_buttons]`"));
}

#[test]
fn an_enemy_sprints_without_starting_a_move_that_shares_the_button() {
    let rest = "player.position = [0, 0, 18]
        steps = [{ spawn = [{ character = 'foe', position = [0, 0, -18] }] }]";
    let foe = "modes.sprint.button = 'jump'
        ai = { sight = 60, leash = 99, attacks = [{ move = 'cut' }] }";
    let mut lab = game("", FLOOR, rest).with("characters/foe", foe).start();
    assert_eq!(lab.run(300).mode_events(1), "+sprint -sprint");
    assert!(!lab.moves(1).contains(&"jump"));
}

#[test]
fn a_fixed_body_is_warned_of_modes_unless_it_had_them_before_it_was_fixed() {
    for line in ["modes.fly = true", "modes.sprint.speed = 9", "ai.follow = true"] {
        let fixed = "body.fixed = true";
        for (parent, own, place) in [
            ("", format!("{line}\n{fixed}"), Some("foe.toml:2:")),
            (fixed, line.into(), Some("foe.toml:2:")),
            (line, fixed.into(), None),
        ] {
            let game = game("", FLOOR, "").with("characters/_parent", parent);
            game.write("data/characters/foe.toml", format!("extends = '_parent'\n{own}"));
            let found = problem(&game);
            let is_warned = |place| found.contains(place) && found.contains("never moves");
            assert!(place.map_or(found.is_empty(), is_warned), "{own}\n{found}");
        }
    }
}
