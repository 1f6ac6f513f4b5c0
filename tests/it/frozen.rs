//! A game made under each format still works. The files in `tests/frozen` are never edited.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::game::Game;

pub fn frozen_game() -> Game {
    let game = Game::of_parts(&[]);
    game.lay(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/1/game"), ".");
    game
}

/// Every key, and every word that a key may be given, by the keys that lead to it.
fn gather(whole: &Value, schema: &Value, path: &str, words: &mut BTreeSet<String>) {
    const DEEPEST: usize = 8;
    let each = |key: &str| schema[key].as_array().into_iter().flatten();
    let choices = each("enum").chain(schema.get("const"));
    words.extend(choices.map(|choice| format!("{path} = {choice}")));
    let named = schema["$ref"].as_str().and_then(|name| whole.pointer(&name[1..]));
    let items = ["items", "additionalProperties"].into_iter().filter_map(|key| schema.get(key));
    for inner in ["anyOf", "oneOf", "allOf"].into_iter().flat_map(each).chain(named).chain(items) {
        gather(whole, inner, path, words);
    }
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        let path = format!("{path}.{key}");
        if path.matches('.').count() < DEEPEST {
            gather(whole, inner, &path, words);
        }
        words.insert(path);
    }
}

#[test]
fn the_game_passes_its_own_scenarios_and_its_replay_needs_no_warning() {
    let game = frozen_game();
    game.command("test").assert().success();
    game.lay(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/1/replay.json"), "old.json");
    game.command("sim --replay old.json").assert().success().stderr("");
}

#[test]
fn no_key_or_choice_of_any_data_file_has_gone() {
    let game = frozen_game();
    let words = || {
        let mut words = BTreeSet::new();
        for file in game.path("schemas").read_dir().unwrap().flatten() {
            let schema = std::fs::read_to_string(file.path()).unwrap().parse().unwrap();
            gather(&schema, &schema, file.file_name().to_str().unwrap(), &mut words);
        }
        words
    };
    let then = words();
    assert!(then.contains("weapon.json.moves.timeline.strike.launch"), "{then:?}");
    std::fs::remove_dir_all(game.path("schemas")).unwrap();
    game.command("schema --write").assert().success();
    assert_eq!(then.difference(&words()).collect::<Vec<_>>(), [""; 0]);
}
