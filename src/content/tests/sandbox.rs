//! An untrusted game cannot read or write anything outside its folder.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use super::{assert_reports, problem_lines, small_game};
use crate::content::Names;
use crate::content::files::write_atomically;

#[test]
fn no_path_in_a_data_file_or_a_model_escapes_the_game() {
    let (game, other) = (small_game(), small_game());
    let (outside, name) = (other.0.path().display(), other.0.path().file_name().unwrap().display());
    let valid_rig: Value = serde_json::from_str(&game.read("assets/rig.gltf")).unwrap();
    let escapes = [
        (format!("../../{name}"), "leaves the game's folder"),
        (format!("..\\..\\{name}"), "leaves the game's folder"),
        (format!("{outside}"), "a full path cannot be used"),
        (format!("file://{outside}"), "a full path cannot be used"),
        ("C:\\game".into(), "a full path cannot be used"),
    ];
    for (prefix, error) in escapes {
        let path = format!("{prefix}/assets/rig.gltf");
        game.write("data/characters/foe.toml", format!("extends = '_base'\nmodel = '{path}'"));
        assert_reports(&game, error);
        game.write("data/characters/foe.toml", "extends = '_base'\nmodel = 'thief.gltf'");
        for uri in [path.replace('.', "%2E").replace('/', "%2F"), path] {
            let mut rig = valid_rig.clone();
            // Redirect a buffer that is in use, because an unused one is never read.
            rig["buffers"][0]["uri"] = json!(uri);
            game.write("assets/thief.gltf", rig.to_string());
            assert_reports(&game, error);
        }
    }
}

#[test]
fn no_symlink_escapes_the_game() {
    let other = small_game();
    for path in ["assets", "assets/rig.gltf", "data", "data/fx/coups", "data/levels/room.toml"] {
        let game = small_game();
        let link = game.0.path().join(path);
        fs::remove_file(&link).or_else(|_| fs::remove_dir_all(&link)).unwrap();
        symlink(other.0.path().join(path), &link).unwrap();
        assert_reports(&game, &format!("`{path}` is a link that leaves the game's folder"));
        assert!(game.try_load(Names::default()).content.is_none());
        assert!(game.files().on_disk(path).is_none() && game.files().list(path).is_empty());
    }
}

#[test]
fn symlink_cycles_are_not_followed() {
    let game = small_game();
    let clean = game.files().walk("data");
    for (index, target) in [".", "..", "../..", "../../.."].repeat(5).into_iter().enumerate() {
        symlink(target, game.0.path().join(format!("data/fx/coups/{index}"))).unwrap();
    }
    assert_eq!((game.files().walk("data"), problem_lines(&game)), (clean, String::new()));
}

#[test]
fn saving_does_not_write_through_a_link_named_like_a_temporary_file() {
    let (game, other) = (small_game(), small_game());
    let (path, before) = (game.0.path().join("data/game.toml"), other.read("data/game.toml"));
    for extension in ["tmp".into(), format!("{}.tmp", std::process::id())] {
        symlink(other.0.path().join("data/game.toml"), path.with_extension(extension)).unwrap();
    }
    write_atomically(&path, b"new").unwrap();
    assert_eq!([game.read("data/game.toml"), other.read("data/game.toml")], ["new", &before]);
}
