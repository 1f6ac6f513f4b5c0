//! Whole games, with their files as people and accidents leave them.

#[cfg(unix)]
mod confinement;
mod damage;
mod fuzzing;
mod limits;
mod media;
pub mod mutation;
mod reloading;
mod saved_forms;

use super::Names;
use crate::sim::tests::lab::Game;

const SCRIPT: &str = "FxInfo\nLifeSpan 20\nCondition\nEvent\nPart étincelle.part\nEnd\nEnd\nEnd\n";
const STICK: &str = r#"
[moves.swing]
input = "primary"
timeline = [{ from = 2, to = 6, strike.mult = 2.0, fx = "coups/sec.fx" }, { at = 1, sound = "tap" }]
[moves.stride]
input = "secondary"
root_motion = true
"#;

/// What seeded and long tests multiply their work by.
pub fn rounds() -> u64 {
    std::env::var("QUILLON_ROUNDS").map_or(1, |own| own.parse().unwrap())
}

/// Two stick figures who fight, with a file of each kind.
fn small_game() -> Game {
    let fights = "ai = { sight = 20.0, leash = 50.0, attacks = [{ move = \"swing\" }] }";
    let game = Game::new(STICK).with_foes(&[[0.0, 1.2]]);
    let game = game.with("characters/hero", fights).with("characters/foe", fights);
    game.write("assets/bruits d'épée/tap.wav", media::wav());
    game.write("assets/fx/glow.png", media::picture(image::ImageFormat::Png));
    game.write("data/sounds.toml", "[tap]\nfiles = [\"bruits d'épée/tap.wav\"]\nvolume = 1.0\n");
    game.write("data/fx/coups/sec.fx", SCRIPT);
    game.write("data/fx/étincelle.part", "Burst 5\nTextureName fx/../glow.png\n");
    game.write("data/game.toml", game.read("data/game.toml") + "icon = 'fx/glow.png'\n");
    game
}

/// The first line of each problem.
fn complaints(game: &Game) -> String {
    let problems = game.try_load(Names::default()).problems;
    problems.iter().map(|own| own.to_string().lines().next().unwrap().to_owned() + "\n").collect()
}

#[track_caller]
fn assert_says(game: &Game, expected: &str) {
    let said = complaints(game);
    assert!(said.contains(expected), "no \"{expected}\" in:\n{said}");
}
