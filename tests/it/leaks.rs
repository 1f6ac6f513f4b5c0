//! Neither a model nor a file's name can bring a private file into a game or its pack.

use std::path::Path;

use serde_json::{Value, json};

use crate::game::Game;

const SECRET: &str = "a private password that must never be shipped";
const TRIANGLE: [f32; 9] = [-0.5, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 1.8, 0.0];

fn write(game: &Game, file: &str, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(game.path(file).parent().unwrap()).unwrap();
    std::fs::write(game.path(file), bytes).unwrap();
}

/// A triangle whose positions are in the file at `uri`.
fn model(uri: &str) -> Value {
    json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": uri, "byteLength": 36 }],
    })
}

fn textured(mut model: Value, image: &str) -> Value {
    model["meshes"][0]["primitives"][0]["material"] = 0.into();
    model["materials"] = json!([{ "emissiveTexture": { "index": 0 } }]);
    model["textures"] = json!([{ "source": 0 }]);
    model["images"] = json!([{ "uri": image }]);
    model
}

/// Writes a model in `folder` that refers to the secret as a buffer and as an image, and has it
/// after its positions too.
fn write_leaky_model(game: &Game, folder: &str) {
    write(
        game,
        &format!("{folder}/mesh.bin"),
        [bytemuck::bytes_of(&TRIANGLE), SECRET.as_bytes()].concat(),
    );
    write(game, &format!("{folder}/stray.txt"), SECRET);
    write(game, &format!("{folder}/skin.png"), SECRET);
    write(game, "private.txt", SECRET);
    let mut hero = textured(model("mesh.bin"), "skin.png");
    let outside = "../".repeat(folder.split('/').count()) + "private.txt";
    for (index, uri) in [(1, "stray.txt"), (2, &outside)] {
        hero["buffers"].as_array_mut().unwrap().push(json!({ "uri": uri, "byteLength": 9 }));
        hero["bufferViews"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "buffer": index, "byteLength": 9 }));
    }
    write(game, &format!("{folder}/hero.gltf"), hero.to_string());
}

fn contains_secret(path: &Path) -> bool {
    match path.read_dir() {
        Ok(entries) => entries.flatten().any(|entry| contains_secret(&entry.path())),
        Err(_) => String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains(SECRET),
    }
}

#[test]
fn import_writes_one_glb_of_used_data_and_lists_what_it_read() {
    let game = Game::starter();
    write_leaky_model(&game, "download");
    let report = game.json("import download/hero.gltf --name h");
    let read = ["hero.gltf", "mesh.bin", "skin.png"]
        .map(|name| game.path("download").join(name).canonicalize().unwrap());
    assert_eq!(report["read"], json!(read));
    let written = ["data/characters/h.toml", "data/weapons/h.toml", "assets/models/h.glb"];
    assert_eq!(report["written"], json!(written));
    assert!(report["missing"].to_string().contains("`skin.png` is left out"), "{report}");
    assert!(!contains_secret(&game.path("assets")));
}

#[cfg(unix)]
#[test]
fn a_file_outside_the_models_folder_is_read_only_when_allowed() {
    let game = Game::starter();
    write(&game, "shared/mesh.bin", bytemuck::bytes_of(&TRIANGLE));
    write(&game, "download/mesh.bin", bytemuck::bytes_of(&TRIANGLE));
    game.copy_in(&game.path("assets/fx/puff.png"), "shared/skin.png");
    std::os::unix::fs::symlink("../shared", game.path("download/folder")).unwrap();
    std::os::unix::fs::symlink("../shared/mesh.bin", game.path("download/link.bin")).unwrap();
    let full = game.path("shared/mesh.bin").display().to_string();
    let uris = [
        "../shared/mesh.bin",
        "..\\shared\\mesh.bin",
        "%2e%2e%2fshared%2Fmesh.bin",
        "folder/mesh.bin",
        "link.bin",
        &full,
        &format!("file://{full}"),
    ];
    for uri in uris {
        write(&game, "download/hero.gltf", model(uri).to_string());
        for command in [
            "model download/hero.gltf",
            "import download/hero.gltf --name h",
            "import assets/models/revenant.glb --name h --clips download/hero.gltf",
        ] {
            let stderr = game.fails(command, 1);
            assert!(stderr.contains("--allow-folder"), "{command}, {uri}: {stderr}");
        }
        game.json("model download/hero.gltf --allow-folder shared");
    }
    let hero = textured(model("MESH.bin"), "../shared/skin.png");
    write(&game, "download/hero.gltf", hero.to_string());
    assert!(
        game.json("model download/hero.gltf")["warnings"].to_string().contains("--allow-folder")
    );
    assert!(game.fails("import download/hero.gltf --name h", 1).contains("--allow-folder"));
    game.json("import download/hero.gltf --name h --allow-folder shared");
    let (glb, image) = ["assets/models/h.glb", "shared/skin.png"]
        .map(|file| std::fs::read(game.path(file)).unwrap())
        .into();
    assert!(glb.windows(image.len()).any(|bytes| bytes == image));
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_without_waiting_for_it() {
    let game = Game::starter();
    write(&game, "download/hero.gltf", model("pipe").to_string());
    let status = std::process::Command::new("mkfifo").arg(game.path("download/pipe")).status();
    assert!(status.unwrap().success());
    assert!(game.fails("import download/hero.gltf --name h", 1).contains("not a file"));
}

#[test]
fn a_model_in_a_game_may_use_the_games_assets() {
    let game = Game::starter();
    write(&game, "assets/shared/mesh.bin", bytemuck::bytes_of(&TRIANGLE));
    write(&game, "assets/models/a.gltf", model("../shared/mesh.bin").to_string());
    assert_eq!(game.json("model assets/models/a.gltf")["bounds"]["max"][0], 0.5);
}

#[cfg(feature = "client")]
#[test]
fn pack_ships_no_stray_data_or_false_notice_and_lists_every_file() {
    let game = Game::starter();
    write_leaky_model(&game, "assets/models/old");
    game.write("data/characters/old.toml", "model = 'models/old/hero.gltf'");
    write(&game, "assets/tidy/mesh.bin", bytemuck::bytes_of(&TRIANGLE));
    write(&game, "assets/tidy/a.gltf", model("mesh.bin").to_string());
    game.write("data/characters/tidy.toml", "model = 'tidy/a.gltf'");
    for file in ["assets/roofline_ideas.txt", "steam_license_keys.txt", "assets/heroflame/a.txt"] {
        write(&game, file, SECRET);
    }
    game.write("LICENSE-MIT", "MIT");
    let elsewhere = Game::with_demo_files(&[]);
    elsewhere.write("private.txt", SECRET);
    #[cfg(unix)]
    std::os::unix::fs::symlink(elsewhere.path("private.txt"), game.path("assets/CREDITS.md"))
        .unwrap();

    let run = game.command("pack out").assert().success();
    let listing = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(!contains_secret(&game.path("out/packed_game")));
    for line in ["LICENSE-MIT (notice)", "old/hero.gltf (without its unused data)", "tidy/mesh.bin"]
    {
        assert!(listing.contains(line), "{listing}");
    }
    fn count_files(path: &Path) -> usize {
        path.read_dir().map_or(1, |all| all.flatten().map(|entry| count_files(&entry.path())).sum())
    }
    let listed = listing.lines().filter(|line| line.starts_with("  "));
    assert_eq!(listed.count(), count_files(&game.path("out")));
    assert_eq!(game.path("out/packed_game/assets/models/old").read_dir().unwrap().count(), 1);
    assert_eq!(game.read("out/packed_game/assets/tidy/a.gltf"), game.read("assets/tidy/a.gltf"));
    let fight = "sim --player old --bot --ticks 100";
    assert_eq!(
        game.json(&format!("{fight} --game out/packed_game"))["state_hash"],
        game.json(fight)["state_hash"]
    );
}
