//! Plays a dungeon of two storeys, which the files beside this one make from a third party's kit.

use std::path::Path;

use rayon::prelude::*;
use serde_json::Value;

use crate::game::Game;

const FULL_STAIRS: &str = include_str!("full_stairs.toml");
const LOW_STAIRS: &str = include_str!("low_stairs.toml");
const ENEMIES: u64 = 8;

fn dungeon(stairs: &str, step: Option<f32>) -> Game {
    let (game, corpus) = (Game::demo(), std::env::var_os("QUILLON_CORPUS").unwrap());
    game.copy_in(&Path::new(&corpus).join("imports/kit"), "assets/kit");
    game.write("data/levels/dungeon.toml", include_str!("dungeon.toml"));
    game.write("data/levels/_torch.toml", include_str!("_torch.toml"));
    game.write("data/levels/_stairs.toml", stairs);
    game.write("data/pickups/key.toml", "fx = 'level/tome.fx'");
    if let Some(step) = step {
        game.edit("data/characters/_humanoid.toml", "[body]", &format!("[body]\nstep = {step}"));
    }
    game
}

fn assert_the_bot_wins(game: &Game) {
    assert_eq!(game.json("check")["problems"], Value::Array(Vec::new()));
    (1..=3).into_par_iter().for_each(|seed| {
        let report = game.json(&format!("sim --level dungeon --bot --seed {seed} --ticks 9000"));
        let kills = &report["score"]["kills"];
        assert!(report["outcome"] == "won" && *kills == ENEMIES, "seed {seed}: {report}");
    });
}

/// With one flight at a time, an enemy walks down to the hall, and another walks up to the gallery.
fn assert_each_kind_of_stairs_is_used(game: &Game, stairs: &str) {
    let (hall, gallery) = ("[0, 0.05, 11]", "[0, 4.05, -1]");
    for (name, player, enemy) in [("down", hall, gallery), ("up", gallery, hall)] {
        // An enemy that a step spawns need not see the player first.
        let level = format!(
            "extends = 'dungeon'\nplayer.position = {player}\nfighters = []
            steps = [{{ spawn = [{{ character = 'husk', position = {enemy} }}] }}]"
        );
        game.write(&format!("data/levels/{name}.toml"), &level);
        let scenario = format!(
            "level = '{name}'\nticks = 1200
            expect = [{{ event = 'hit', fighter = 0, attacker = 1 }}]"
        );
        game.write(&format!("data/scenarios/dungeon_{name}.toml"), &scenario);
    }
    for left_out in ["[7,", "[-7.8,"] {
        let kept: Vec<_> = stairs.lines().filter(|line| !line.contains(left_out)).collect();
        game.write("data/levels/_stairs.toml", &kept.join("\n"));
        assert_eq!(game.json("test dungeon")["passed"], 2);
    }
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn a_raised_step_climbs_the_kits_stairs_at_full_size() {
    let game = dungeon(FULL_STAIRS, Some(0.55));
    assert_the_bot_wins(&game);
    assert_each_kind_of_stairs_is_used(&game, FULL_STAIRS);
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn the_default_step_climbs_the_kits_stairs_at_half_height() {
    let game = dungeon(LOW_STAIRS, None);
    assert_the_bot_wins(&game);
    assert_each_kind_of_stairs_is_used(&game, LOW_STAIRS);
}
