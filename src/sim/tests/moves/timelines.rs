//! How moves start, run, give way and end.

use std::f32::consts::FRAC_PI_2;

use crate::content::damage::Damage;
use crate::math;
use crate::sim::EventKind;
use crate::sim::tests::lab::{Game, Lab, assert_near};

#[test]
fn root_motion_is_turned_by_the_facing() {
    let mut lab = Game::new("[moves.stride]").start();
    lab.fighter_mut(0).body.now.yaw = FRAC_PI_2;
    assert_near(lab.request_move("stride").run(40).position(0), [1.2, 0.0, 0.0], 1e-4);
}

#[test]
fn four_quarter_turns_close_a_square_at_any_speed() {
    for speed in [0.7, 1.0, 3.0] {
        let mut lab = Game::new(&format!("moves.quarter.speed = {speed}")).start();
        assert_near(lab.request_move("quarter").run(60).position(0), [0.0, 0.0, 2.0], 1e-3);
        for _ in 0..3 {
            lab.request_move("quarter").run(60);
        }
        assert_near(lab.position(0), [0.0; 3], 1e-3);
    }
}

#[test]
fn a_span_is_retimed_and_its_travel_scaled_with_its_events() {
    let timeline =
        "[{ to = 7, speed = 0.5 }, { from = 7, travel = 3 }, { at = 10, strike = true }]";
    let mut lab = Game::new(&format!("moves.stride = {{ face = 'ahead', timeline = {timeline} }}"))
        .with_foes(&[[0.0, 2.9]])
        .start();
    assert_near(lab.request_move("stride").run(31).position(0), [0.0, 0.0, 0.6], 1e-4);
    assert_near(lab.run(30).position(0), [0.0, 0.0, 2.4], 1e-4);
    assert_eq!((lab.hits(), lab.ticks_of("move_ended")), (vec![(38, 1, 25)], vec![46]));
}

#[test]
fn gravity_is_scaled_within_a_move_only() {
    let moves = "moves.drift = { clip = 'still', when = 'air', gravity = 0.5, timeline = [{ at = 15, gravity = 0 }] }";
    let mut lab = Game::new(moves).with_rules("gravity = 9.8").start();
    lab.place(0, [0.0, 50.0, 0.0]).fighter_mut(0).body.is_grounded = false;
    let fall = |lab: &mut Lab| lab.with_fighter(0, |hero| hero.body.velocity.y);
    assert!((fall(lab.request_move("drift").run(30)) + 2.45).abs() < 1e-4);
    assert!((50.0 - lab.position(0).y - 0.63292).abs() < 1e-4);
    assert_eq!(fall(lab.run_to(61)), 0.0);
    assert!((fall(lab.run(6)) + 0.98).abs() < 1e-4);
}

#[test]
fn a_move_locks_steering_and_other_moves_except_in_a_window() {
    let moves = "moves.other = { clip = 'short', input = 'primary' }
        moves.pose = { clip = 'still', timeline = [{ from = 13, walk = 1, turn = 900 }] }";
    let mut lab = Game::new(moves).start();
    lab.intent.movement = [127, 0];
    lab.request_move("pose").run(5).tap("primary").run_to(30);
    assert_eq!((lab.position(0).x, lab.with_fighter(0, |hero| hero.body.now.yaw)), (0.0, 0.0));
    assert!(lab.run(20).position(0).x < -0.5);
    assert!((lab.with_fighter(0, |hero| hero.body.now.yaw) + FRAC_PI_2).abs() < 1e-3);
    assert_eq!(lab.moves(0), ["pose"]);
}

#[test]
fn an_upper_body_move_leaves_the_legs_until_it_overrides_them() {
    let mut lab = Game::new(
        "moves.wave = { upper_body = true, timeline = [{ at = 7, override_legs = true }] }",
    )
    .start();
    lab.intent.movement = [0, 127];
    let speed = |lab: &mut Lab| lab.with_fighter(0, |hero| hero.body.velocity.z);
    assert_eq!(speed(lab.run(20).request_move("wave").run(14)), 5.0);
    assert_eq!(speed(lab.run(12)), 0.0);
}

const RECKLESS: &str = "
    moves.cut = { clip = 'still', face = 'ahead', timeline = [{ from = 2, strike = true, invulnerable = true, cancel = ['dodge'] }] }
    moves.dodge = { clip = 'short', input = 'dodge' }
    moves.pain.clip = 'short'
    moves.death.clip = 'short'";

#[test]
fn no_interruption_leaves_a_window_open_and_each_is_reported_once() {
    let game = Game::new(RECKLESS).with_foes(&[[20.0, 20.0]]);
    let (content, without) =
        (game.load(), Game::new("moves.pain.clip = 'short'").with_foes(&[[20.0, 20.0]]));
    let without = std::sync::Arc::new(without.try_load(content.names.clone()).content.unwrap());
    for tick in 1..60 {
        for way in ["dodge", "pain", "death", "reload"] {
            let mut lab = Lab::new(content.clone(), "room");
            lab.request_move("cut").run(tick);
            match way {
                "dodge" => drop(lab.hold("dodge")),
                "pain" => drop(lab.queue_hit(0, Damage { amount: 1.0, ..Damage::default() })),
                "death" => drop(lab.queue_hit(0, Damage { amount: 1e4, ..Damage::default() })),
                _ => {
                    lab.sim.reload(without.clone());
                    lab.log
                        .extend(lab.sim.report().events.iter().map(|event| (tick, event.clone())));
                }
            }
            lab.run(3).place(1, [0.0, 0.0, 1.0]);
            assert!(!lab.with_fighter(0, |hero| hero.is_invulnerable()), "{way} on tick {tick}");
            assert_eq!(
                lab.run(80).victims().iter().filter(|&&victim| victim == 1).count(),
                0,
                "{way} on tick {tick}"
            );
            let cut = content.names.find("cut").unwrap();
            let ends = lab.log.iter().filter(
                |(_, event)| matches!(event.kind, EventKind::MoveEnded { action, .. } if action == cut),
            );
            assert_eq!(ends.count(), 1, "{way} on tick {tick}");
        }
    }
}

#[test]
fn a_swing_goes_with_a_fighter_that_is_despawned() {
    let content = Game::new(RECKLESS).with_foes(&[[0.0, 5.0]]).load();
    for tick in 1..60 {
        let mut lab = Lab::new(content.clone(), "room");
        lab.force_move(1, "cut").run(tick).despawn(1);
        lab.place(0, [0.0, 0.0, 4.0]).run(5);
        assert_eq!((lab.hits(), lab.sim.report().blades.len()), (vec![], 0));
    }
}

#[test]
fn the_buffer_does_not_age_in_hit_stop() {
    for (hit_stop, expected) in [(12, vec![(0, "cut"), (17, "next")]), (0, vec![(0, "cut")])] {
        let moves = format!(
            "moves.next.clip = 'short'
            [moves.cut]
            clip = 'still'
            chain = {{ primary = 'next' }}
            timeline = [{{ strike.hit_stop = {hit_stop} }}, {{ from = {}, cancel = ['chain'] }}]",
            // Without the stop, the window opens as long after the press as it does with it.
            if hit_stop > 0 { 3.0 } else { 7.8 }
        );
        let mut lab =
            Game::new(&moves).with_rules("input_buffer = 6").with_foes(&[[0.0, 1.0]]).start();
        assert_eq!(lab.request_move("cut").run(1).tap("primary").run(100).starts(0), expected);
    }
}

#[test]
fn a_press_waits_eight_ticks_by_default() {
    for (pressed, starts) in [(28, 2), (27, 1)] {
        let mut lab = Game::new("moves.short.input = 'primary'").start();
        assert_eq!(
            lab.tap("primary").run_to(pressed).tap("primary").run(60).starts(0).len(),
            starts
        );
    }
}

#[test]
fn a_cancel_window_can_wait_on_a_hit_a_block_or_a_miss() {
    for condition in ["hit", "block", "miss"] {
        let moves = format!(
            "moves.out = {{ clip = 'short', input = 'dodge' }}
            moves.shield = {{ clip = 'still', timeline = [{{ guard = true }}] }}
            moves.cut = {{ clip = 'still', timeline = [{{ strike = true }}, {{ from = 3, cancel = ['out'], on = '{condition}' }}] }}"
        );
        let game = Game::new(&moves).with_foes(&[[0.0, 1.0]]);
        for outcome in ["hit", "block", "miss"] {
            let mut lab = game.start();
            match outcome {
                "block" => drop(lab.force_move(1, "shield")),
                "miss" => drop(lab.place(1, [9.0, 0.0, 9.0])),
                _ => {}
            }
            lab.request_move("cut").run(10).tap("dodge");
            assert_eq!(
                lab.current_move(0) == "out",
                outcome == condition,
                "{outcome} under {condition}"
            );
        }
    }
}

#[test]
fn costs_are_paid_and_cooldowns_count_from_the_end() {
    let mut lab = Game::new("moves.dash = { cost = 40, cooldown = 0.5 }")
        .with("characters/hero", "stamina.regen = 0")
        .start();
    for _ in 0..200 {
        lab.request_move("dash").run(1);
    }
    assert_eq!(lab.starts(0), [(0, "dash"), (49, "dash")]);
    assert_eq!(lab.with_fighter(0, |hero| hero.counters.stamina().value), 20.0);
}

#[test]
fn an_attack_bends_towards_its_target_within_its_limits() {
    let moves = "moves.stride = { aim = { angle = 40, distance = 1, stretch = 0.5, stop = 0.8 }, timeline = [{ from = 13, strike = true }] }";
    let travel = |degrees: f32, distance: f32| {
        let (x, z) = math::sin_cos(degrees.to_radians());
        let mut lab = Game::new(moves).with_foes(&[[x * distance, z * distance]]).start();
        lab.request_move("stride").run(40);
        (
            lab.with_fighter(0, |hero| hero.body.now.yaw.to_degrees().round()),
            (lab.position(0).length() * 10.0).round() / 10.0,
        )
    };
    assert_eq!(travel(30.0, 2.55), (30.0, 1.4));
    assert_eq!(travel(-30.0, 4.0), (-30.0, 1.7));
    assert_eq!(travel(0.0, 1.85), (0.0, 0.7));
    assert_eq!(travel(0.0, 1.25), (0.0, 0.3));
    assert_eq!(travel(50.0, 2.55), (0.0, 1.2));
}

#[test]
fn firing_slows_the_walk_until_half_a_second_after_the_shot() {
    let stick = "firing_walk_speed = 0.7
        moves.fire = { clip = 'dash', upper_body = true, timeline = [{ at = 3, shoot = true }] }";
    let mut lab = Game::new(stick).with("characters/hero", "movement.acceleration = 1000").start();
    lab.intent.movement = [0, 127];
    lab.run(5).request_move("fire");
    let speeds: Vec<f32> =
        (0..37).map(|_| lab.run(1).with_fighter(0, |hero| hero.body.velocity.z)).collect();
    assert_eq!(speeds, [vec![3.5; 35], vec![5.0; 2]].concat());
}

#[test]
fn a_reload_changes_living_fighters_and_keeps_their_place_and_share_of_health() {
    let moves = |amount| {
        format!(
            "damage.amount = {amount}\nmoves.cut = {{ clip = 'still', timeline = [{{ from = 13, strike = true }}] }}"
        )
    };
    let game = Game::new(&moves(250)).with_foes(&[[0.0, 1.0]]);
    let mut lab = game.start();
    lab.request_move("cut").run(70).request_move("cut").run(10);
    lab.reload(&game.with("weapons/stick", &moves(7)).with("characters/foe", "health = 100"))
        .run(30);
    assert_eq!(lab.hits(), [(30, 1, 250), (100, 1, 7)]);
    assert_eq!(lab.with_fighter(1, |foe| (foe.vitals.health, foe.body.now.position.z)), (68, 1.0));
}

#[test]
fn a_root_that_lifts_raises_the_body_with_gravity_on_top() {
    for (keys, height) in [
        ("", 0.0),
        ("root_lift = true\ngravity = 0", 2.0),
        ("root_lift = true\ngravity = 0.5", 2.0 - 0.63292),
    ] {
        let mut lab =
            Game::new(&format!("[moves.rise]\n{keys}")).with_rules("gravity = 9.8").start();
        assert_near(lab.request_move("rise").run(31).position(0), [0.0, height, 0.0], 1e-3);
        assert_near(lab.run(90).position(0), [0.0; 3], 1e-4);
    }
}

#[test]
fn a_move_that_waits_for_its_landing_leaps_first() {
    let mut lab =
        Game::new("moves.dash = { until_landing = true, timeline = [{ at = 4, leap = 7 }] }")
            .start();
    assert!(lab.request_move("dash").run(25).position(0).y > 1.0);
    assert_eq!(
        (lab.run(15).current_move(0), lab.run(15).current_move(0)),
        ("dash".into(), String::new())
    );
}

#[test]
fn a_cancel_on_the_tick_of_a_shot_does_not_lose_it() {
    let moves = "moves.dash.input = 'dodge'\nmoves.short.timeline = [{ at = 5, shoot = true }, { from = 5, cancel = ['any'] }]";
    let mut lab = Game::new(moves).start();
    lab.request_move("short").run(7).tap("dodge").run(9);
    assert_eq!((lab.ticks_of("shot"), lab.starts(0)), (vec![10], vec![(0, "short"), (11, "dash")]));
}

#[test]
fn the_sequel_of_a_combo_is_still_a_combo() {
    let moves = "moves.dash = { input = 'jump, jump', then = 'still' }\nmoves.still.timeline = [{ strike = true }]
        moves.short.input = 'dodge, dodge'";
    let mut lab = Game::new(moves).start();
    lab.play(&[(0, "jump"), (2, ""), (4, "jump"), (6, ""), (30, "dodge"), (32, ""), (34, "dodge")])
        .run(60);
    assert_eq!((lab.moves(0), lab.ticks_of("combo")), (vec!["dash", "still"], vec![4]));
}

#[test]
fn a_held_move_fires_each_of_its_instants_once_a_lap_at_any_speed() {
    for speed in [0.37, 1.0, 2.5, 40.0] {
        let timeline =
            "[{ at = 1, shoot = true }, { at = 8, shoot = true }, { at = 15, shoot = true }]";
        let mut lab = Game::new(&format!(
            "moves.short = {{ input = 'hold guard', speed = {speed}, timeline = {timeline} }}"
        ))
        .start();
        let entry = |(_, event): &(u32, crate::sim::Event)| match event.kind {
            EventKind::Shot { entry, .. } => Some(entry),
            _ => None,
        };
        let fired: Vec<usize> = lab.hold("guard").run(1000).log.iter().filter_map(entry).collect();
        assert!(
            fired.len() >= 30 && fired.iter().enumerate().all(|(count, entry)| *entry == count % 3),
            "{fired:?}"
        );
    }
}
