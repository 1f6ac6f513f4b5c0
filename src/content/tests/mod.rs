//! Tests that load whole games from unusual, corrupted and oversized files.

mod corruption;
mod file_variants;
mod fuzzing;
mod inheritance;
mod limits;
pub mod media;
mod memory;
pub mod mutation;
mod reloading;
#[cfg(unix)]
mod sandbox;

use serde_json::json;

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

/// The factor by which randomised and long tests multiply their work.
pub fn rounds() -> u64 {
    std::env::var("QUILLON_ROUNDS").map_or(1, |value| value.parse().unwrap())
}

/// Two stick figures who fight, with a file of each kind.
fn small_game() -> Game {
    let fights = "ai = { sight = 20.0, leash = 50.0, attacks = [{ move = \"swing\" }] }";
    let game = Game::new(STICK).with_foes(&[[0.0, 1.2]]);
    let game = game.with("characters/hero", fights).with("characters/foe", fights);
    game.write("assets/bruits d'épée/tap.wav", media::wav());
    game.write("assets/fx/glow.png", media::encoded_image(image::ImageFormat::Png));
    game.write("data/sounds.toml", "[tap]\nfiles = [\"bruits d'épée/tap.wav\"]\nvolume = 1.0\n");
    game.write("data/fx/coups/sec.fx", SCRIPT);
    game.write("data/fx/étincelle.part", "Burst 5\nTextureName fx/../glow.png\n");
    game.write("data/game.toml", game.read("data/game.toml") + "icon = 'fx/glow.png'\n");
    game
}

/// A `.gltf` file's text, with a material whose base colour map is at `uri`.
pub fn textured(model: &str, uri: &str) -> String {
    let mut json: serde_json::Value = serde_json::from_str(model).unwrap();
    json["images"] = json!([{ "uri": uri }]);
    json["textures"] = json!([{ "source": 0 }]);
    json["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    json.to_string()
}

/// The first line of each problem.
fn problem_lines(game: &Game) -> String {
    let problems = game.try_load(Names::default()).problems;
    problems
        .iter()
        .map(|problem| problem.to_string().lines().next().unwrap().to_owned() + "\n")
        .collect()
}

#[track_caller]
fn assert_reports(game: &Game, expected: &str) {
    let reported = problem_lines(game);
    assert!(reported.contains(expected), "no \"{expected}\" in:\n{reported}");
}
