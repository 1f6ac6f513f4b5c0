//! `quillon pack`, and what the program says on a machine that lacks something.

use assert_cmd::Command;
use serde_json::Value;

use crate::game::Game;

#[test]
fn a_pack_plays_its_own_game_from_anywhere_under_its_own_name() {
    let (game, other) = (Game::starter(), Game::starter());
    game.edit("data/game.toml", "title = \"", "title = \"Tin Épée\"\n# ");
    game.edit("data/weapons/longsword.toml", "amount = 14", "amount = 15");
    let licences = [
        "LICENSE",
        "LICENSES/CC-BY-4.0",
        "assets/models/Knight_credits.txt",
        "assets/licences/a.md",
    ];
    let drafts = ["assets/notice_board.blend", "notes.txt"];
    for file in licences.iter().chain(&drafts) {
        game.write(file, "Copyright 2026. Licensed under CC BY 4.0.");
    }
    game.command("pack out/tin").assert().success();
    let program = game.path(&format!("out/tin/Tin-Épée{}", std::env::consts::EXE_SUFFIX));
    let fight = "sim --bot --ticks 400";
    let mut packed = Command::new(program);
    packed.args(fight.split(' ')).arg("--json").current_dir(other.path(""));
    let packed: Value = serde_json::from_slice(&packed.output().unwrap().stdout).unwrap();
    assert_eq!(packed["state_hash"], game.json(fight)["state_hash"]);
    assert_ne!(packed["state_hash"], other.json(fight)["state_hash"]);

    let has = |file| game.path(&format!("out/tin/packed_game/{file}")).exists();
    assert_eq!((licences.map(has), drafts.map(has)), ([true; 4], [false; 2]));
    let notices = game.read("out/tin/NOTICES.txt");
    assert!(notices.contains("\nwgpu ") && notices.contains("Mozilla Public License"));
    assert!(game.fails("pack out/tin", 1).contains("already there"));
}

#[test]
fn a_pack_credits_the_models_that_it_ships_and_no_others() {
    let game = Game::starter();
    let original = std::fs::read(game.path("assets/models/knight.glb")).unwrap();
    let long = "Modelled by a studio, under CC BY 4.0.".repeat(20);
    for (name, copyright) in [("knight", long.as_str()), ("spare", "Unused")] {
        let mut glb = gltf::Glb::from_slice(&original).unwrap();
        let mut json: Value = serde_json::from_slice(&glb.json).unwrap();
        json["asset"]["copyright"] = copyright.into();
        glb.json = json.to_string().into_bytes().into();
        let path = game.path(&format!("assets/models/{name}.glb"));
        std::fs::write(path, glb.to_vec().unwrap()).unwrap();
    }
    let run = game.command("pack out").assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stdout).contains("CREDITS.txt"));
    let credits = game.read("out/CREDITS.txt");
    assert!(credits.contains(&format!("models/knight.glb\n  {long}\n")), "{credits}");
    assert!(!credits.contains("Unused"), "{credits}");
}

#[cfg(not(windows))]
#[test]
fn a_missing_runtime_or_one_for_another_system_is_explained() {
    let game = Game::starter();
    let mut command = game.command("pack out --target windows");
    let run = command.env("QUILLON_RUNTIMES", game.path("runtimes")).assert().code(1);
    let stderr = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(stderr.contains("`scripts/runtime windows`"), "{stderr}");
    assert!(stderr.contains("runtimes/windows/quillon.exe"), "{stderr}");

    // This also shows that the linker has kept the marker.
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_quillon"), game.path("own")).unwrap();
    let stderr = game.fails("pack out --target windows --runtime own", 1);
    assert!(stderr.contains(&format!("is a runtime for {}", std::env::consts::OS)), "{stderr}");
    assert!(!game.path("out").exists());
}

#[test]
fn a_broken_game_is_not_packed() {
    let game = Game::starter();
    game.append("data/game.toml", "\n[");
    assert!(game.fails("pack out", 1).contains("does not load"));
    assert!(!game.path("out").exists());
}

#[test]
fn a_game_with_a_damaged_image_or_model_in_an_effect_is_not_packed() {
    let game = Game::starter();
    game.write("assets/fx/puff.png", "cut");
    game.write("assets/fx/shard.glb", "cut");
    game.write("data/fx/glint.fx", "FxInfo\nCondition\nEvent\nGeom shard\nEnd\nEnd\nEnd\n");
    let stderr = game.fails("pack out", 1);
    let is_error =
        |file| stderr.lines().any(|line| line.starts_with("error") && line.contains(file));
    assert!(is_error("puff.png") && is_error("shard.glb"), "{stderr}");
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_no_adapter_and_a_full_disk_are_each_explained() {
    let game = Game::starter();
    let assert_fails_with = |arguments: &str, expected: &str| {
        let mut command = game.command(arguments);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("HOME", game.path("home"));
        command
            .env("VK_DRIVER_FILES", game.path("none"))
            .env("VK_ICD_FILENAMES", game.path("none"));
        let run = command.assert().code(1);
        let stderr = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(stderr.contains(expected), "{arguments}: {stderr}");
    };
    assert_fails_with("play", "there is no display");
    assert_fails_with("capture --out shot.png", "there is no graphics adapter");
    for file in ["full.json", "full.wav"] {
        std::os::unix::fs::symlink("/dev/full", game.path(file)).unwrap();
    }
    assert_fails_with("sim --bot --ticks 99 --record full.json", "`full.json`: No space left");
    assert_fails_with("sim --bot --ticks 99 --events full.json", "`full.json`: No space left");
    assert_fails_with("capture --ticks 9 --out full.wav", "No space left");
}
