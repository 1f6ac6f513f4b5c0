//! Enemies that fly.

use super::{FLOOR, TOWER, game, melee};
use crate::content::damage::Damage;
use crate::sim::tests::lab::Lab;

const HUNTER: &str =
    "ai = { sight = 60, leash = 999, spacing = 2, pause = [2, 2], attacks = [{ move = 'cut' }] }";

/// The flier is fighter 1. A step spawns it, so it starts out hunting the hero.
fn start(flier: &str, pieces: &str, hero_at: [f32; 3], flier_at: [f32; 3]) -> Lab {
    let rest = format!(
        "player.position = {hero_at:?}\nsteps = [{{ spawn = [{{ character = 'foe', position = {flier_at:?} }}] }}]"
    );
    let game = game("", pieces, &rest);
    let mut lab = game.with("characters/foe", &format!("body.radius = 0.4\n{flier}")).start();
    lab.run(2);
    lab
}

fn hovering() -> Lab {
    let mut lab =
        start("modes.fly.height = 3\nai.enabled = false", FLOOR, [0.0; 3], [0.0, 0.0, 5.0]);
    lab.run(120);
    lab
}

#[track_caller]
fn assert_height(lab: &Lab, height: f32) {
    assert!((lab.position(1).y - height).abs() < 0.02, "{}", lab.position(1));
}

#[test]
fn a_flier_keeps_its_height_even_as_it_flinches() {
    let mut lab = hovering();
    assert_height(lab.queue_hit(1, melee()).run(30), 3.0);
    assert_eq!((lab.moves(1), lab.mode_events(1)), (vec!["pain"], "+fly".into()));
}

#[test]
fn a_flier_falls_when_knocked_down_and_stays_down_when_killed() {
    let mut lab = hovering();
    assert_height(lab.queue_hit(1, Damage { knockdown: true, ..melee() }).run(55), 0.0);
    assert_height(lab.run(150), 3.0);
    assert_height(lab.queue_hit(1, Damage { amount: 9999.0, ..melee() }).run(150), 0.0);
    assert_eq!(lab.mode_events(1), "+fly -fly +fly -fly");
}

#[test]
fn a_flier_comes_down_to_strike_and_goes_up_again() {
    let mut lab = start(&format!("modes.fly = true\n{HUNTER}"), FLOOR, [0.0; 3], [0.0, 2.5, 15.0]);
    assert_height(lab.run(60), 2.5);
    while lab.hits().is_empty() && lab.sim.tick() < 600 {
        lab.run(1);
    }
    assert!(lab.victims() == [0] && lab.position(1).y < 0.5, "{}", lab.position(1));
    assert_height(lab.run(120), 2.5);
}

#[test]
fn a_flier_finds_its_foe_across_a_gap_up_a_tower_and_through_a_door() {
    let chasm =
        "{ box = [8, 1, 8], position = [0, -1, -14] }, { box = [8, 1, 8], position = [0, -1, 14] }";
    let tower = format!("{FLOOR}, {TOWER}");
    let wall = format!(
        "{FLOOR}, {{ box = [25, 9, 0.3], position = [-7.5, 0, 0] }}, {{ box = [13.5, 9, 0.3], position = [13.25, 0, 0] }},
        {{ box = [2, 7, 0.3], position = [5.75, 2.1, 0] }}"
    );
    let cellar = format!("{FLOOR}, {{ box = [12, 1, 12], position = [0, 2.4, 8] }}");
    let fence = format!("{FLOOR}, {{ box = [40, 1.9, 0.6], position = [0, 0, 3] }}");
    for (pieces, hero_at, flier_at) in [
        (chasm, [0.0, 0.0, 14.0], [0.0, 0.0, -14.0]),
        (chasm, [0.0, 0.0, 14.0], [0.0, 6.0, 0.0]),
        (&tower, [0.0, 5.0, 7.0], [0.0, 0.0, -5.0]),
        (&tower, [0.0, 0.0, -5.0], [0.0, 5.0, 7.0]),
        (&wall, [0.0, 0.0, 6.0], [0.0, 0.0, -6.0]),
        (&fence, [0.0, 0.0, 2.25], [0.0, 2.5, 8.0]),
        (&cellar, [0.0, 0.0, 8.0], [0.0, 0.0, -12.0]),
    ] {
        let mut lab = start(&format!("modes.fly = true\n{HUNTER}"), pieces, hero_at, flier_at);
        while lab.hits().is_empty() && lab.sim.tick() < 900 {
            assert!(lab.run(1).fits(1), "{pieces}: {}", lab.position(1));
        }
        assert_eq!(lab.victims(), [0], "{pieces}: {}", lab.position(1));
    }
}

#[test]
fn a_flier_that_is_seized_stops_flying_until_it_is_free() {
    let hold = "hooks.hand = { joint = 'arm', offset = [0, 0, 0.8] }
        moves.hold = { clip = 'still', input = 'guard', pair = { hook = 'hand', victim = 'pain' } }";
    let rest = "fighters = [{ character = 'foe', position = [0, 0, 0.9] }]";
    let mut lab = game(hold, FLOOR, rest).with("characters/foe", "modes.fly.height = 0.3").start();
    assert_eq!((lab.run(30).tap("guard").run(10).mode(1), lab.ticks_of("grab").len()), ("", 1));
    assert_eq!(lab.run(150).mode(1), "fly");
}

#[test]
fn a_flier_keeps_its_height_on_patrol() {
    let rest = "fighters = [{ character = 'foe', position = [-5, 0, 9], patrol.path = [{ position = [5, 0, 9] }, { position = [-5, 0, 9] }] }]";
    let mut lab = game("", FLOOR, rest).with("characters/foe", "modes.fly = true").start();
    let mut turns = [4.5, -4.5].into_iter().peekable();
    while turns.peek().is_some() {
        let x = lab.run(1).position(1).x;
        turns.next_if(|turn| x / turn >= 1.0);
        assert!(lab.sim.tick() < 950, "{x}");
    }
    assert_height(&lab, 2.5);
}

#[test]
fn a_fliers_checkpoint_waits_for_ground_and_is_saved_on_it() {
    let mut lab = game("modes.fly.height = 4", FLOOR, "").start();
    lab.run(5).place(0, [30.0, 4.0, 0.0]).command(crate::sim::Command::Checkpoint(0));
    assert!(lab.run(10).ticks_of("checkpoint").is_empty());
    let position = lab.place(0, [6.0, 4.0, 6.0]).run(2).resume_from_save().position(0);
    assert!(position.distance([6.0, 0.0, 6.0].into()) < 0.01, "{position}");
}
