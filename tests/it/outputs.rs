//! No command overwrites its own input, another of its outputs or a file of the game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::game::Game;

fn snapshot(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    match path.read_dir().ok().filter(|_| !path.is_symlink()) {
        Some(entries) => entries.flatten().flat_map(|entry| snapshot(&entry.path())).collect(),
        None => [(path.into(), std::fs::read(path).unwrap_or_default())].into(),
    }
}

#[track_caller]
fn assert_refused(game: &Game, reason: &str, commands: &[&str]) {
    let before = snapshot(&game.path(""));
    for command in commands {
        let stderr = game.fails(command, 1);
        assert!(stderr.contains(reason), "{command}: {stderr}");
        assert!(snapshot(&game.path("")) == before, "{command} changed a file");
    }
}

#[test]
fn a_run_overwrites_no_input_output_or_file_of_the_game() {
    let game = Game::starter();
    game.json("sim --bot --ticks 20 --record r");
    game.write("LICENSE", "MIT");
    std::fs::hard_link(game.path("r"), game.path("twin")).unwrap();
    std::fs::hard_link(game.path("data/input.toml"), game.path("input")).unwrap();
    game.copy_in(&game.path("assets/models/revenant.glb"), "art/foe.glb");
    game.write("data/characters/foe.toml", "model = '../art/foe.glb'");
    let commands = [
        "sim --replay r --record r --ticks 10",
        "sim --replay r --events data/../r",
        "sim --replay r --record twin",
        "sim --record new --events ./new",
        "sim --events fresh --record data/game.toml",
        "sim --record data/GAME.toml",
        "sim --events data/levels/extra.toml",
        "sim --events input",
        "test --events data/scenarios/parry.toml",
        "sim --events art/foe.glb",
        "sim --events LICENSE",
        "sim --events schemas/game.json",
        "sim --events .taplo.toml",
    ];
    assert_refused(&game, "would overwrite", &commands);
}

#[test]
fn another_games_files_are_protected_too() {
    let home = Game::with_demo_files(&[]);
    home.command("new other").assert().success();
    assert_refused(&home, "a file of the game", &["sim --record other/data/game.toml"]);
}

#[test]
fn an_earlier_output_can_be_written_again() {
    let game = Game::starter();
    for ticks in [10, 20] {
        game.json(&format!("sim --bot --ticks {ticks} --record r.json --events e.jsonl"));
        assert_eq!(game.json("sim --replay r.json")["ticks"], ticks);
        game.command("schema --write").assert().success();
    }
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_resolved_and_streams_are_allowed() {
    let game = Game::starter();
    let link = |target, name| std::os::unix::fs::symlink(target, game.path(name)).unwrap();
    link("data", "folder");
    link("data/game.toml", "file");
    link("absent", "dangling");
    link("cycle/cycle", "cycle");
    std::fs::remove_file(game.path("schemas/game.json")).unwrap();
    link("../data/game.toml", "schemas/game.json");
    let commands = [
        "sim --record file",
        "sim --events folder/game.toml",
        "sim --record absent --events dangling",
        "schema --write",
    ];
    assert_refused(&game, "would overwrite", &commands);
    assert_refused(&game, "cannot write", &["sim --record cycle"]);
    let run = game.command("sim --bot --ticks 200 --events /dev/stdout").assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("\"move_started\""));
}

#[cfg(feature = "client")]
#[test]
fn an_image_overwrites_no_texture() {
    let game = Game::starter();
    game.copy_in(&game.path("assets/fx/puff.png"), "loose/skin.png");
    game.write("loose/a.gltf", r#"{"asset":{"version":"2.0"},"images":[{"uri":"skin.png"}]}"#);
    game.write("loose/a.part", "System\nTextureName skin.png\nEnd\n");
    game.write("loose/a.fx", "FxInfo\nCondition\nEvent\nPart a.part\nEnd\nEnd\nEnd\n");
    let commands = [
        "play --record data/game.toml",
        "capture --out assets/fx/puff.png",
        "capture --out a.png --events a.png",
        "model assets/models/revenant.glb --out assets/fx/puff.png",
        "model loose/a.gltf --out loose/skin.png",
        "fx slam.fx --out assets/fx/puff.png",
        "fx loose/a.fx --out loose/skin.png",
    ];
    assert_refused(&game, "would overwrite", &commands);
}

#[cfg(feature = "client")]
#[test]
fn a_new_folder_must_not_exist_under_any_spelling_or_lie_in_the_games_content() {
    let game = Game::starter();
    assert_refused(&game, "already there", &["pack absent/..", "new absent/.."]);
    assert_refused(&game, "among a game's own files", &["pack assets/out", "new data/fx/inner"]);
}

#[test]
fn games_with_one_title_do_not_share_a_save_folder() {
    let home = Game::with_demo_files(&[]);
    let save_folder = |(parent, option): (&str, &str)| {
        home.command(&format!("new {parent}/mygame {option}")).assert().success();
        let game: toml::Table =
            home.read(&format!("{parent}/mygame/data/game.toml")).parse().unwrap();
        game["save_folder"].as_str().unwrap().to_owned()
    };
    let games = [("a", ""), ("b", ""), ("c", "--demo"), ("d", "--demo")];
    assert_eq!(std::collections::BTreeSet::from(games.map(save_folder)).len(), 4);
}
