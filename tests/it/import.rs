//! `quillon import`, from a file to a fight.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::game::Game;

fn demo_asset(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(file)
}

/// A game with only a floor and a crate to hit. It has no humanoid clips, weapons, sounds or
/// effects.
pub fn bare_game() -> Game {
    let game = Game::with_demo_files(&[
        "data/input.toml",
        "assets/stress/plain.glb",
        "assets/props/crate.glb",
    ]);
    let files = [
        ("game", "format = 1\ntitle = 'Bare'\nstart = 'duel'\nplayer = 'post'"),
        ("sounds", "# None"),
        ("characters/post", "model = 'props/crate.glb'"),
        (
            "levels/duel",
            "model = 'stress/plain.glb'\nplayer.position = [0, 0, 0]\nfighters = [{ character = 'post', position = [0, 0, 4] }]",
        ),
    ];
    for (name, text) in files {
        let path = game.path(&format!("data/{name}.toml"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    game
}

/// Imports a file, and returns the lines of the report's `guessed` and `missing` lists.
fn import(game: &Game, file: &Path, options: &str) -> String {
    let mut command = game.command("import --json");
    let run = command.arg(file).args(options.split_whitespace()).assert().success();
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let lines =
        ["guessed", "missing"].into_iter().flat_map(|list| report[list].as_array().unwrap());
    lines.map(|line| line.as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

fn assert_lands_hits(game: &Game, name: &str) {
    let fight = game.json(&format!("sim --level duel --player {name} --bot --ticks 600"));
    assert!(fight["player"]["hits_dealt"].as_u64() > Some(0), "{name}: {fight}");
}

fn assert_wins_most_duels(game: &Game, name: &str) {
    let duel = |seed| format!("sim --level duel --player {name} --bot --seed {seed} --ticks 6000");
    let wins = (0..4).filter(|&seed| game.json(&duel(seed))["outcome"] == "won").count();
    assert!(wins >= 3, "{name} won {wins} of 4");
}

/// A copy of the demo's knight, with the names of its limb joints scrambled.
fn scrambled_knight(game: &Game) -> PathBuf {
    let mut bytes = std::fs::read(demo_asset("models/knight.glb")).unwrap();
    for name in ["\"upper_arm", "\"forearm", "\"hand", "\"grip", "\"thigh", "\"shin", "\"foot"] {
        while let Some(offset) =
            bytes[..20_000].windows(name.len()).position(|window| window == name.as_bytes())
        {
            bytes[offset + 1..offset + name.len()].reverse();
        }
    }
    std::fs::write(game.path("stranger.glb"), bytes).unwrap();
    game.path("stranger.glb")
}

#[test]
fn a_humanoid_with_unknown_joint_names_and_no_clips_fights_with_the_games_sword() {
    let game = Game::starter();
    let report = import(&game, &scrambled_knight(&game), "--name odd --height 1.5");
    for line in ["a humanoid, by its shape", "1.50 m tall", "weapons: longsword"] {
        assert!(report.contains(line), "{report}");
    }
    assert_lands_hits(&game, "odd");
}

#[test]
fn a_creature_gets_its_gaits_and_strike_windows_from_its_clips() {
    let game = bare_game();
    let report = import(&game, &demo_asset("models/hound.glb"), "--name dog");
    assert!(report.contains("not a humanoid") && report.contains("death: `death`"), "{report}");
    // The demo's own file has the walk at 1.5 m/s, the gallop at 7 m/s, and the bite from frame 16
    // to 21. The head shakes just as fast after that, but the body no longer lunges.
    assert!(report.contains("`walk`, 1.5 m/s") && !report.contains("is a guess"), "{report}");
    assert!(
        ["6.8", "6.9", "7.0"].iter().any(|speed| report.contains(&format!("`gallop`, {speed}")))
    );
    let weapon: toml::Table = game.read("data/weapons/dog.toml").parse().unwrap();
    let frame = |key| weapon["moves"]["bite"]["timeline"][0][key].as_integer().unwrap();
    assert!((15..=17).contains(&frame("from")) && (20..=22).contains(&frame("to")), "{report}");
    // The pounce leaves the ground on frame 19, and deals damage from frame 25.
    let pounce = weapon["moves"]["pounce"]["timeline"][0]["from"].as_integer().unwrap();
    assert!((23..=26).contains(&pounce), "{report}");
    assert_lands_hits(&game, "dog");
}

#[test]
fn a_model_with_no_skin_or_clips_still_plays() {
    let game = bare_game();
    assert!(import(&game, &demo_asset("props/keg.glb"), "--name keg").contains("it rams"));
    assert_lands_hits(&game, "keg");
}

#[test]
fn extra_clips_are_retargeted_in_a_game_that_has_none() {
    let game = bare_game();
    game.copy_in(&demo_asset("clips/humanoid.glb"), "moves.glb");
    let report = import(&game, &scrambled_knight(&game), "--name odd --clips moves.glb");
    assert!(report.contains("`run`, ") && report.contains("attack slash_1"), "{report}");
    assert_lands_hits(&game, "odd");
}

#[test]
fn imported_attacks_cancel_into_defences_and_include_a_riposte() {
    let game = Game::starter();
    game.copy_in(&demo_asset("clips/humanoid.glb"), "moves.glb");
    import(&game, &scrambled_knight(&game), "--name odd --clips moves.glb");
    let frames = game.json("frames odd");
    let moves = frames["moves"].as_array().unwrap();
    assert!(moves.iter().all(|entry| entry["cancel"] == 0), "{frames}");
    assert!(
        moves.iter().any(|entry| entry["name"] == "riposte" && entry["damage"][0] == 56),
        "{frames}"
    );
    assert_wins_most_duels(&game, "odd");
}

#[test]
fn a_model_with_a_taken_name_is_numbered_and_no_model_is_copied_twice() {
    let game = Game::starter();
    import(&game, &demo_asset("props/keg.glb"), "--name knight");
    assert!(game.read("data/characters/knight.toml").contains("\"models/knight_2.glb\""));
    import(&game, &game.path("assets/models/revenant.glb"), "--name revenant");
    assert!(game.read("data/characters/revenant.toml").contains("\"models/revenant.glb\""));
}

#[test]
fn a_refused_import_changes_nothing() {
    let game = bare_game();
    game.copy_in(&demo_asset("props/keg.glb"), "keg.glb");
    game.copy_in(&demo_asset("models/hound.glb"), "hound.glb");
    game.copy_in(&demo_asset("clips/humanoid.glb"), "moves.glb");
    std::fs::create_dir(game.path("data/weapons")).unwrap();
    std::fs::write(game.path("data/weapons/odd.toml"), "[moves.unheard_of]").unwrap();
    let before = game.read("data/characters/post.toml");
    let refusals = [
        ("keg.glb --name Post", 1, "already exists"),
        ("keg.glb --name ../up", 2, "letters, digits"),
        ("data/game.toml --name a", 1, "not a valid glTF"),
        ("moves.glb --name a", 1, "no mesh"),
        ("keg.glb --name a --clips hound.glb", 1, "another skeleton"),
        ("keg.glb --name a --weapon odd", 1, "no clip `unheard_of`"),
    ];
    for (arguments, status, reason) in refusals {
        let stderr = game.fails(&format!("import {arguments}"), status);
        assert!(stderr.contains(reason), "{stderr}");
    }
    assert_eq!(game.read("data/characters/post.toml"), before);
    assert_eq!(game.path("data/characters").read_dir().unwrap().count(), 1);
    assert!(!game.path("assets/models").exists());
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn a_third_party_wolf_stands_on_four_legs_and_keeps_its_bite() {
    let wolf = PathBuf::from(std::env::var_os("QUILLON_CORPUS").unwrap()).join("imports/Wolf.glb");
    let game = Game::starter();
    let report = import(&game, &wolf, "--name wolf");
    for line in ["a four-legged animal", "faces [0, 0, 1]", "Attack`, jaws", "Gallop`, 4."] {
        assert!(report.contains(line), "{report}");
    }
    // Each paw hangs from the root, and each ear from the neck.
    assert!(report.contains("legs 8"), "{report}");
    assert!(!game.read("data/characters/wolf.toml").contains("joint = \"Ear"));
    assert_lands_hits(&game, "wolf");
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn third_party_characters_land_hits_with_their_own_moves_and_with_the_longsword() {
    let models = PathBuf::from(std::env::var_os("QUILLON_CORPUS").unwrap()).join("models");
    let cases = [
        ("Knight.glb", "attack chop", true),
        (
            "UniversalAnimationLibrary/AnimationLibrary_Godot_Standard.gltf",
            "attack punch_jab",
            true,
        ),
        ("RobotExpressive.glb", "attack punch", true),
        ("RiggedFigure.glb", "by its shape", false),
        ("Fox.glb", "not a humanoid", false),
    ];
    for (file, guess, has_both) in cases {
        let game = Game::starter();
        let report = import(&game, &models.join(file), "--name guest");
        assert!(report.contains(guess), "{report}");
        assert_lands_hits(&game, "guest");
        if has_both {
            assert_wins_most_duels(&game, "guest");
            game.edit("data/characters/guest.toml", "[\"guest\", ", "[");
            assert_lands_hits(&game, "guest");
        }
    }
}

#[test]
fn an_imported_weapon_shield_or_kit_plays_with_the_command_that_is_printed() {
    let game = Game::starter();
    game.copy_in(&demo_asset("models/mace.glb"), "in/Old Mace.glb");
    game.copy_in(&demo_asset("models/tower_shield.glb"), "in/tower.glb");
    game.copy_in(&demo_asset("props"), "props");
    for (file, options, play) in [
        ("in/Old Mace.glb", "", "--level training --player swordsman_with_old_mace"),
        ("in/Old Mace.glb", "--name pike --class spear", "--player swordsman_with_pike"),
        ("in/Old Mace.glb", "--name pin --class dagger", "--player swordsman_with_pin"),
        ("in/tower.glb", "--as shield", "--player swordsman_with_tower"),
        ("props", "--name yard", "--level yard_preview"),
    ] {
        let run =
            game.command("import").arg(file).args(options.split_whitespace()).assert().success();
        let printed = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
        assert!(printed.ends_with(&format!("{play}`.\n")), "{printed}");
        assert_eq!(game.json(&format!("sim {play} --ticks 30"))["outcome"], "running");
    }
    assert_eq!(game.json("check")["problems"], serde_json::json!([]));
    for weapon in ["old_mace", "pike", "pin"] {
        assert_lands_hits(&game, &format!("swordsman_with_{weapon}"));
    }
}

#[test]
fn a_folder_of_one_character_and_its_clips_is_not_taken_for_a_kit() {
    let game = Game::starter();
    game.copy_in(&demo_asset("models/colossus.glb"), "Giant/body.glb");
    game.copy_in(&demo_asset("clips/humanoid.glb"), "Giant/moves.glb");
    let report = game.json("import Giant");
    assert_eq!((&report["kind"], &report["name"]), (&"character".into(), &"giant".into()));
    assert!(report["written"].to_string().contains("clips/giant/moves.glb"), "{report}");
    game.copy_in(&demo_asset("models/hound.glb"), "Giant/pet.glb");
    assert!(game.fails("import Giant --name again", 1).contains("both characters"));
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn third_party_weapons_shields_and_a_kit_come_in_the_right_way_round() {
    let corpus = PathBuf::from(std::env::var_os("QUILLON_CORPUS").unwrap());
    let game = Game::starter();
    for (file, options, guess) in [
        ("imports/fbx/sword_2handed.fbx", "", "class: greatsword"),
        ("models/weapons/sword_1handed.gltf", "", "tip points along +Y"),
        ("models/weapons/axe_1handed.gltf", "", "edge faces [-1,"),
        ("models/weapons/shield_round.gltf", "", "it faces +Z"),
        ("models/Knight.glb", "--as weapon", "the node `1H_Sword`;"),
        ("imports/kit", "", "a scale of 1,"),
    ] {
        let report = import(&game, &corpus.join(file), options);
        assert!(report.contains(guess), "{report}");
    }
    assert_lands_hits(&game, "swordsman_with_sword_2handed");
}

#[test]
fn what_cannot_be_done_with_a_file_is_explained() {
    let game = Game::starter();
    game.copy_in(&demo_asset("models/mace.glb"), "mace.glb");
    game.write("thing.obj", "v 0 0 0");
    let report = import(&game, &game.path("mace.glb"), "--as character --name tiny --height 0.2");
    for line in ["its lack of a skeleton", "rig it", "only 0.20 m tall", "shape alone; to turn it"]
    {
        assert!(report.contains(line), "{report}");
    }
    for (arguments, reason) in [
        ("mace.glb --name a --body humanoid", "it has no skeleton"),
        ("thing.obj", ".glb, .gltf, .fbx or .vrm"),
        ("mace.glb --as weapon --name maul --for tiny", "a creature cannot hold a weapon"),
    ] {
        let stderr = game.fails(&format!("import {arguments}"), 1);
        assert!(stderr.contains(reason), "{stderr}");
    }
}

#[cfg(unix)]
#[test]
fn control_characters_in_a_name_do_not_reach_the_terminal() {
    let game = Game::starter();
    game.copy_in(&demo_asset("props/keg.glb"), "a\u{7}keg.glb");
    game.write("a\u{7}cut.glb", "cut");
    for (file, name) in [("a\u{7}keg.glb", "a keg.glb"), ("a\u{7}cut.glb", "a cut.glb")] {
        let output = game.command("import").arg(file).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains(name) && !text.contains('\u{7}'), "{text:?}");
    }
}

#[test]
fn pieces_with_a_generic_name_are_named_after_their_folders() {
    let game = Game::starter();
    for file in ["Old Keg/scene.glb", "cask/source/model.glb", "scene.glb"] {
        game.copy_in(&demo_asset("props/keg.glb"), &format!("cellar/{file}"));
    }
    game.json("import cellar --as piece");
    for name in ["old_keg", "cask", "scene"] {
        assert!(game.path(&format!("assets/cellar/{name}.glb")).exists(), "{name}");
    }
}
