//! Slow motion, haste and stopped time.

use crate::sim::Command;
use crate::sim::tests::lab::{Game, Lab, assert_near};
use crate::sim::tests::rules::game;

const STRIDE: &str = "[moves.stride]\nclip = 'stride'\n";

/// The level starts with `action`, on the hero.
fn with_action(action: &str) -> Game {
    let rules = format!("[[rules]]\non = 'level_started'\n{action}");
    let bolt = "life = 1\nstraight.speed = 6\nhits = 'nobody'";
    game(&[
        ("characters/hero", STRIDE),
        ("characters/foe", STRIDE),
        ("rules/time", &rules),
        ("projectiles/bolt", bolt),
    ])
    .with_foes(&[[9.0, 0.0]])
}

/// The ticks that each fighter takes over a move of 30.
fn stride_lengths(game: &Game) -> [u32; 2] {
    let mut lab = game.start();
    lab.run(2);
    for fighter in 0..2 {
        lab.sim.execute(Command::StartMove { fighter, action: lab.id("stride") });
    }
    lab.run(200);
    assert_near(lab.position(0), [0.0, 0.0, 1.2], 1e-3);
    assert_near(lab.position(1), [9.0, 0.0, -1.2], 1e-3);
    [0, 1].map(|fighter| {
        let ends = lab.log.iter().filter(|(_, event)| event.key() == "move_ended");
        ends.filter(|(_, event)| event.fighter.serial == fighter).map(|(tick, _)| tick - 2).sum()
    })
}

#[test]
fn each_scope_changes_how_long_moves_take_but_not_how_far_they_go() {
    for (keys, expected) in [
        ("rate = 0.25", [120, 30]),
        ("rate = 2", [15, 30]),
        ("rate = 0.25, of = 'others'", [30, 120]),
        ("rate = 0.5, of = 'world'", [60, 60]),
    ] {
        let game = with_action(&format!("time_scale = {{ duration = 9, {keys} }}"));
        assert_eq!(stride_lengths(&game), expected, "{keys}");
    }
}

#[test]
fn stopped_time_ends_after_its_real_duration() {
    let game = with_action("time_scale = { rate = 0, duration = 1, of = 'world' }");
    assert_eq!(stride_lengths(&game), [89; 2]);
}

#[test]
fn a_status_slows_a_move_that_is_already_playing() {
    let game = with_action("signal = 'go'");
    game.write("data/statuses/slowed.toml", "modifiers.time_scale.multiply = 0.5");
    let mut lab = game.start();
    lab.request_move("stride").run(11).add_status(0, "slowed").run(100);
    assert_eq!(lab.ticks_of("move_ended"), [50]);
}

#[test]
fn a_slowed_leap_is_as_high() {
    let peak = |rate: f32| {
        let action = format!("leap = 7\ntime_scale = {{ rate = {rate}, duration = 9 }}");
        let mut lab = with_action(&action).start();
        (0..200)
            .map(|_| lab.run(1).position(0).y)
            .fold(0.0, |peak, y| if y > peak { y } else { peak })
    };
    assert!(peak(1.0) > 1.0 && (peak(0.2) / peak(1.0) - 1.0).abs() < 0.06);
}

#[test]
fn projectiles_fly_smoothly_and_as_far_in_the_worlds_time() {
    let path = |rate: f32| {
        let launch = "run = \"launch('bolt', point(0, 1, 2), point(0, 1, 20))\"";
        let scale = format!("time_scale = {{ rate = {rate}, duration = 9, of = 'others' }}");
        let mut lab: Lab = with_action(&format!("{launch}\n{scale}")).start();
        let mut path = Vec::new();
        for _ in 0..400 {
            lab.run(1).sim.for_each_projectile(|bolt| path.push(bolt.positions[1].z));
        }
        path
    };
    let (plain, slow) = (path(1.0), path(0.3));
    assert!((plain.last().unwrap() - slow.last().unwrap()).abs() < 0.11, "{slow:?}");
    assert!(slow[3..].windows(2).all(|pair| (pair[1] - pair[0] - 0.03).abs() < 1e-4), "{slow:?}");
}

#[test]
fn a_pool_that_hurts_on_every_tick_deals_as_much_in_slow_motion() {
    let total = |rate: f32| {
        let launch = "run = \"launch('pool', point(9, 1, 0), point(9, 1, 5))\"";
        let game = with_action(&format!(
            "{launch}\ntime_scale = {{ rate = {rate}, duration = 9, of = 'others' }}"
        ));
        let pool = "life = 1\nradius = 1\nrepetition = 'periodic'\nremove_on = ['life_expired']\ndamage = { amount = 1, crit_chance = 0 }";
        game.write("data/projectiles/pool.toml", pool);
        game.start().run(300).hits().len()
    };
    assert!(total(1.0) >= 60 && total(0.25).abs_diff(total(1.0)) <= 1);
}
