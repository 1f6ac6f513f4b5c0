//! Ladders and ledges, as a player uses them.

use glam::Vec3;

use super::{FLOOR, LADDER, TOWER, game, melee, problem};
use crate::content::damage::Damage;
use crate::sim::Command;
use crate::sim::tests::lab::{Game, Lab, assert_near};

fn tower(hero: &str, rest: &str) -> Game {
    game(&format!("modes.ladder = true\n{hero}"), &format!("{FLOOR}, {TOWER}"), rest)
}

/// The hero is 1.8 m up the ladder, with the stick let go.
fn on_ladder(rest: &str) -> Lab {
    let mut lab = tower("", &format!("{LADDER}\n{rest}")).start();
    lab.push(1.0).until_mode("ladder").run(59).push(0.0);
    lab
}

/// The hero runs at a wall whose face is at z = 3, and jumps.
fn jump_at(hero: &str, pieces: &str, rest: &str) -> Lab {
    let hero = format!("modes.ledge = true\n{hero}");
    let mut lab = game(&hero, &format!("{FLOOR}, {pieces}"), rest).start();
    lab.push(1.0).run(45).tap("jump");
    lab
}

fn wall(height: f32) -> String {
    format!("{{ box = [6, {height}, 16], position = [0, 0, 11] }}")
}

#[test]
fn a_body_of_any_size_climbs_a_ladder_and_comes_down_again() {
    for scale in [0.5, 1.0, 2.0, 3.0] {
        let mut lab = tower(&format!("scale = {scale}"), LADDER).start();
        let top = lab.push(1.0).until_mode("ladder").until_mode("").position(0);
        assert!((top.y - 5.0).abs() < 1e-3 && top.z > 3.0, "{scale}: {top}");
        let foot = lab.run(5).push(-1.0).until_mode("ladder").until_mode("").position(0);
        assert!(foot.y.abs() < 1e-4 && foot.z < 2.9, "{scale}: {foot}");
        assert!(lab.ticks_of("land").is_empty(), "{scale}: it fell");
        assert_eq!(lab.mode_events(0), "+ladder -ladder +ladder -ladder");
    }
}

#[test]
fn a_climber_keeps_its_speed_stays_put_and_cannot_attack() {
    let mut lab = on_ladder("");
    assert_near(lab.tap("primary").run(60).position(0), [0.0, 1.8, 2.47], 0.01);
    assert!(lab.moves(0).is_empty());
}

#[test]
fn a_ladder_is_left_by_a_jump_a_crouch_a_hit_death_or_a_teleport() {
    let ways: [fn(&mut Lab) -> &mut Lab; 7] = [
        |lab| lab.tap("jump"),
        |lab| lab.tap("crouch"),
        |lab| lab.queue_hit(0, melee()),
        |lab| lab.queue_hit(0, Damage { amount: 9999.0, ..melee() }),
        |lab| lab.command(Command::KnockBack { fighter: 0, velocity: Vec3::NEG_Z * 3.0 }),
        |lab| lab.command(Command::Leap { fighter: 0, speed: 3.0 }),
        |lab| lab.command(Command::Teleport { fighter: 0, position: Vec3::X, yaw: None }),
    ];
    for (index, leave) in ways.into_iter().enumerate() {
        let mut lab = on_ladder("");
        assert_eq!(leave(&mut lab).run(1).mode(0), "", "way {index}");
        assert!(lab.run(90).position(0).y.abs() < 1e-4, "way {index}");
        assert_eq!(lab.mode_events(0), "+ladder -ladder", "way {index}");
    }
}

#[test]
fn a_climber_waits_under_a_shut_hatch() {
    let hatch = "movers.hatch = { box = [2, 0.2, 2], position = [0, 5.5, 2], path = [{ position = [3, 0, 0] }] }
        triggers = [{ when.after = 6, open = 'hatch' }]";
    let mut lab = on_ladder(hatch);
    assert!(lab.push(1.0).run_to(350).position(0).y < 3.71 && lab.mode(0) == "ladder");
    assert!(lab.until_mode("").position(0).y > 4.999);
}

#[test]
fn a_reload_that_moves_or_removes_a_ladder_drops_its_climber() {
    for rest in ["", &LADDER.replace("[0, 0, 2.9]", "[2.5, 0, 2.9]")] {
        let mut lab = on_ladder("");
        assert_near(lab.reload(&tower("", rest)).run(60).position(0), [0.0, 0.0, 2.47], 0.01);
    }
}

#[test]
fn a_prefab_brings_its_ladder_but_only_upright() {
    let placing = |keys: &str| {
        let game =
            game("modes.ladder = true", &format!("{FLOOR}, {{ prefab = '_tower', {keys} }}"), "");
        let turned = "pieces = [{ box = [6, 2.5, 6], position = [6, 0, 0] }]
            ladders = [{ position = [2.9, 0, 0], yaw = -90, height = 2.5 }]";
        game.write("data/levels/_tower.toml", turned);
        game
    };
    let mut lab = placing("yaw = -90, scale = [1, 2, 1]").start();
    assert!((lab.push(1.0).until_mode("ladder").until_mode("").position(0).y - 5.0).abs() < 1e-3);
    assert!(problem(&placing("rotation = [20, 0, 0]")).contains("must stand upright"));
    assert!(problem(&placing("grid.rows = 2001")).contains("at most 2000 ladders"));
    assert!(problem(&tower("", "ladders = [{ height = 1000000 }]")).contains("at most 100 m"));
}

#[test]
fn a_ledge_is_grabbed_only_if_it_is_too_high_to_jump_onto_and_low_enough_to_reach() {
    for (height, events, ends_at) in
        [(1.2, "", 1.2), (1.9, "+ledge -ledge", 1.9), (3.1, "+ledge -ledge", 3.1), (3.3, "", 0.0)]
    {
        let mut lab = jump_at("", &wall(height), "");
        assert!((lab.run(150).position(0).y - ends_at).abs() < 1e-3, "{height}");
        assert_eq!(lab.mode_events(0), events, "{height}");
    }
}

#[test]
fn a_fighter_hangs_until_the_stick_says_up_or_down() {
    for (stick, ends_at) in [(0.0, 1.0), (1.0, 3.0), (-1.0, 0.0)] {
        let mut lab = jump_at("", &wall(3.0), "");
        assert_near(lab.until_mode("ledge").push(0.0).run(200).position(0), [0.0, 1.0, 2.57], 0.01);
        assert!((lab.push(stick).run(90).position(0).y - ends_at).abs() < 1e-3, "{stick}");
    }
}

#[test]
fn no_ledge_is_grabbed_where_the_body_would_not_fit() {
    let beside = |piece: &str| format!("{}, {piece}", wall(3.0));
    for pieces in [
        beside("{ box = [6, 1, 6], position = [0, 4.2, 6] }"),
        beside("{ box = [6, 4, 6], position = [0, 3, 6] }"),
        beside("{ box = [6, 4, 6], position = [0, 3, 6.2] }"),
        beside("{ box = [6, 0.1, 2], position = [0, 3.6, 2] }"),
        beside(
            "{ box = [1, 4, 2], position = [0.8, 3, 4] }, { box = [1, 4, 2], position = [-0.8, 3, 4] }",
        ),
    ] {
        assert_eq!(jump_at("", &pieces, "").run(90).mode_events(0), "", "{pieces}");
    }
    let lift = "movers.lift = { box = [6, 3, 6], position = [0, 0, 6], path = [{ position = [0, 1, 0] }] }";
    assert_eq!(jump_at("", FLOOR, lift).run(90).mode_events(0), "");
}

#[test]
fn a_thin_wall_a_slab_and_a_slanting_block_can_all_be_climbed() {
    for piece in [
        "{ box = [6, 3, 0.2], position = [0, 0, 3.1] }",
        "{ box = [6, 0.1, 6], position = [0, 2.9, 8.3] }",
        "{ box = [12, 3, 6], position = [0, 0, 6.5], yaw = 25 }",
    ] {
        let mut lab = jump_at("", piece, "");
        let top = lab.until_mode("ledge").until_mode("").push(0.0).run(30).position(0);
        assert!((top.y - 3.0).abs() < 1e-3, "{piece}: {top}");
    }
}

#[test]
fn a_climb_follows_its_fighters_time() {
    let mut lab = tower("stats.time_scale = 0.5", LADDER).start();
    let height = lab.push(1.0).until_mode("ladder").run(59).position(0).y;
    assert!((height - 0.9).abs() < 0.01, "{height}");
}
