//! Tests that load whole games from unusual, corrupted and oversized files.

pub mod corruption;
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

const RULES: &str = r#"counters.gold = { max = 99, rate = 2.5, start = 1 }
stats.luck = 2
[[rules]]
on = "hit_dealt"
if = "hit.amount > 5 && chance(0.9)"
target = "other"
add_status = { cursed = 2 }
do = [{ delay = 0.1, give = "charm" }, { one_of = [{ weight = 3, leap = 4 }, { knock_back = 2.0 }] }]
[[rules]]
every = 0.25
run = "muster(2)"
[choices.shop]
options = [{ item = "charm", cost.gold = "1 + luck" }]
"#;
const STATUS: &str = "duration = 0.5\nstacks = 3\nover_time = { amount = 1.5, interval = 0.1 }
modifiers = { walk_speed.multiply = 0.5, action_speed.add = 0.25, gravity.multiply = 'health_fraction' }
rules = [{ on = 'full', damage = { percent = 5, push = 3 }, remove_status = 'cursed' }]\n";
const FUNCTIONS: &str = r#"// Summons a few, café style.
fn muster(count) {
    for i in 0..count {
        let made = spawn("foe", self.position + towards(i * 90, 2.5));
        if made.distance > 1 { made.teleport(ahead(3), 180) } else { despawn(made) }
    }
    game.gold += pick([1, 2]);
    if gold > 5 { offer("shop") }
}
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
    game.write("data/rules/curse.toml", RULES);
    game.write("data/statuses/cursed.toml", STATUS);
    game.write("data/items/charm.toml", "max = 2\nstatus.modifiers.max_health.add = 50\n");
    game.write("data/scripts/muster.rhai", FUNCTIONS);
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
