//! What was stored under each format still opens, whole. The files in `tests/frozen` are never edited.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use crate::app::profile::{Folders, Profile};
use crate::content::{Content, Files};
use crate::sim::{Bout, Pilot, Replay, What};

fn frozen(inside: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/1").join(inside)
}

fn read(file: &str) -> String {
    std::fs::read_to_string(frozen(file)).unwrap()
}

fn game() -> Arc<Content> {
    let load = crate::cli::load_afresh(&Files::Folder(frozen("game")));
    assert_eq!(load.problems, []);
    Arc::new(load.content.unwrap())
}

/// Later versions may add keys, and must keep each one that was there.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (_, Value::Object(then)) => {
            let own = then.iter().filter(|(key, _)| *key != "format");
            own.for_each(|(key, then)| assert_keeps(&now[key], then, &format!("{place}.{key}")));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_keeps(now, then, place));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn settings_the_layout_and_a_save_open_whole() {
    fn assert_whole(value: &impl Serialize, file: &str) {
        let then = toml::from_str(&read(file)).unwrap();
        assert_keeps(&serde_json::to_value(value).unwrap(), &then, file);
    }
    // A copy, since a file that did not open would be set aside.
    let home = tempfile::tempdir().unwrap();
    for file in ["settings.toml", "overlay.toml", "progress.toml"] {
        std::fs::copy(frozen(file), home.path().join(file)).unwrap();
    }
    let folders = Folders { settings: home.path().into(), progress: home.path().into() };
    let profile = Profile::open(Some(folders));
    assert_eq!(profile.messages, [""; 0]);
    assert_whole(&profile.settings, "settings.toml");
    assert_whole(&profile.layout, "overlay.toml");
    assert_whole(&profile.progress, "progress.toml");
    let (setup, _) = profile.progress.checkpoint.unwrap().resume(&game()).unwrap();
    assert!(setup.checkpoint.is_some() && setup.score.kills == 1);
}

#[test]
fn a_replay_opens_whole_and_fights_in_its_game() {
    let (game, text) = (game(), read("replay.json"));
    let (setup, intents) = Replay::parse(&text).unwrap().resolve(&game).unwrap();
    let (ticks, mut hits) = (intents.len(), 0);
    let mut bout = Bout::new(game, setup, Pilot::Replay(intents.into())).unwrap();
    for _ in 0..ticks {
        bout.step(bout.hands_off());
        let events = bout.sim.report().events.iter();
        hits += events.filter(|event| matches!(event.what, What::Hit(_))).count();
    }
    assert!(hits > 0);
    let [now, then] = [Replay::of(&bout).to_json(), text].map(|own| own.parse::<Value>().unwrap());
    assert_keeps(&now, &then, "replay.json");
}
