//! A game made under each format still works. The files in `tests/frozen` are never edited.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::game::Game;

pub fn frozen_game() -> Game {
    let game = Game::with_demo_files(&[]);
    game.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/1/game"), ".");
    game
}

/// The game of format 1, with the files of a later folder laid over it.
pub fn frozen_game_with(folder: &str) -> Game {
    let game = frozen_game();
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
    game.copy_in(&frozen.join(folder).join("game"), ".");
    game
}

/// Collects the dotted path of every key in a schema, and every value that an enum key accepts.
fn collect_keys(root: &Value, schema: &Value, path: &str, keys: &mut BTreeSet<String>) {
    const MAX_DEPTH: usize = 8;
    let each = |key: &str| schema[key].as_array().into_iter().flatten();
    let choices = each("enum").chain(schema.get("const"));
    keys.extend(choices.map(|choice| format!("{path} = {choice}")));
    let referenced = schema["$ref"].as_str().and_then(|name| root.pointer(&name[1..]));
    let items = ["items", "additionalProperties"].into_iter().filter_map(|key| schema.get(key));
    for inner in
        ["anyOf", "oneOf", "allOf"].into_iter().flat_map(each).chain(referenced).chain(items)
    {
        collect_keys(root, inner, path, keys);
    }
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        let path = format!("{path}.{key}");
        if path.matches('.').count() < MAX_DEPTH {
            collect_keys(root, inner, &path, keys);
        }
        keys.insert(path);
    }
}

#[test]
fn the_game_passes_its_own_scenarios_and_its_replay_needs_no_warning() {
    let game = frozen_game();
    game.command("test").assert().success();
    game.copy_in(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/1/replay.json"),
        "old.json",
    );
    game.command("sim --replay old.json").assert().success().stderr("");
}

#[test]
fn no_key_or_enum_value_has_been_removed_from_a_data_file() {
    let game = frozen_game();
    let keys = || {
        let mut keys = BTreeSet::new();
        for file in game.path("schemas").read_dir().unwrap().flatten() {
            let schema = std::fs::read_to_string(file.path()).unwrap().parse().unwrap();
            collect_keys(&schema, &schema, file.file_name().to_str().unwrap(), &mut keys);
        }
        keys
    };
    let frozen_keys = keys();
    assert!(frozen_keys.contains("weapon.json.moves.timeline.strike.launch"), "{frozen_keys:?}");
    std::fs::remove_dir_all(game.path("schemas")).unwrap();
    game.command("schema --write").assert().success();
    assert_eq!(frozen_keys.difference(&keys()).collect::<Vec<_>>(), [""; 0]);
}
