//! What was stored under each format still opens, whole. The files in `tests/frozen` are never edited.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use crate::app::profile::{Folders, Profile};
use crate::content::{Content, Files};
use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::lab::Game;
use crate::sim::{EventKind, Sim};

fn frozen(inside: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(inside)
}

fn read(file: &str) -> String {
    std::fs::read_to_string(frozen(file)).unwrap()
}

fn game() -> Arc<Content> {
    let load = crate::cli::load_afresh(&Files::Folder(frozen("1/game")));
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

/// The game of format 1, with the files that format 2's samples need laid over it.
fn game_2() -> Arc<Content> {
    let game = Game(tempfile::tempdir().unwrap());
    for files in ["1/game", "2/game"].map(|folder| Files::Folder(frozen(folder))) {
        for path in [files.walk("data"), files.walk("assets")].concat() {
            game.write(&path, files.read(&path).unwrap());
        }
    }
    game.load()
}

/// From copies, since a file that did not open would be set aside.
fn open(files: &[&str]) -> Profile {
    let home = tempfile::tempdir().unwrap();
    for file in files.iter().map(|file| frozen(file)) {
        std::fs::copy(&file, home.path().join(file.file_name().unwrap())).unwrap();
    }
    let folders = Folders { settings: home.path().into(), progress: home.path().into() };
    let profile = Profile::open(Some(folders));
    assert_eq!(profile.messages, [""; 0]);
    profile
}

#[track_caller]
fn assert_whole(value: &impl Serialize, file: &str) {
    let now = toml::from_str(&toml::to_string(value).unwrap()).unwrap();
    assert_keeps(&now, &toml::from_str(&read(file)).unwrap(), file);
}

#[test]
fn settings_the_layout_and_a_save_open_whole() {
    let profile = open(&["1/settings.toml", "1/overlay.toml", "1/progress.toml"]);
    assert_whole(&profile.settings, "1/settings.toml");
    assert_whole(&profile.layout, "1/overlay.toml");
    assert_whole(&profile.progress, "1/progress.toml");
    let (setup, _) = profile.progress.checkpoint.unwrap().resume(&game()).unwrap();
    assert!(setup.checkpoint.is_some() && setup.score.kills == 1);
    let sim = Sim::new(game(), setup).unwrap();
    assert_eq!((sim.progress().waits[2].runs, sim.foes_left()), (1, 1));
}

#[test]
fn a_save_of_format_2_opens_whole_and_restores_its_world() {
    let profile = open(&["2/progress.toml"]);
    assert_whole(&profile.progress, "2/progress.toml");
    let (checkpoint, game) = (profile.progress.checkpoint.unwrap(), game_2());
    let sim = Sim::new(game.clone(), checkpoint.resume(&game).unwrap().0).unwrap();
    assert_eq!((sim.foes_left(), sim.progress().pickups.len()), (2, 1));
    assert_eq!(sim.setup().save_point(&game), checkpoint.place);
}

#[test]
fn a_replay_of_format_2_opens_whole() {
    let (game, text) = (game_2(), read("2/replay.json"));
    let replay = Replay::parse(&text).unwrap();
    let (setup, inputs) = replay.resolve(&game).unwrap();
    assert!(setup.checkpoint.is_some() && !setup.world.is_empty());
    let presses: usize = inputs[0].iter().map(|intent| intent.edges.len()).sum();
    assert_eq!((inputs[0].len(), presses), (1200, 24));
    assert_eq!(replay.expectation(&game).unwrap().hashes.len(), 20);
}

#[test]
fn a_replay_opens_whole_and_fights_in_its_game() {
    let (game, text) = (game(), read("1/replay.json"));
    let (setup, inputs) = Replay::parse(&text).unwrap().resolve(&game).unwrap();
    let (ticks, mut hits) = (inputs[0].len(), 0);
    let mut session =
        Session::new(game, setup, InputSource::Replay(inputs[0].as_slice().into())).unwrap();
    for _ in 0..ticks {
        session.step(session.idle_intent());
        let events = session.sim.report().events.iter();
        hits += events.filter(|event| matches!(event.kind, EventKind::Hit(_))).count();
    }
    assert!(hits > 0);
    let [now, mut then] =
        [Replay::of(&session).to_json(), text].map(|own| own.parse::<Value>().unwrap());
    // The trigger that format 1 knew by its number is now known by what it waits for.
    assert_eq!(then.as_object_mut().unwrap().remove("triggered").unwrap(), serde_json::json!([0]));
    let trigger = &now["world"]["triggers"][0];
    assert_eq!((&trigger["id"]["at"], &trigger["runs"]), (&"after 60".into(), &1.into()));
    assert_keeps(&now, &then, "replay.json");
}
