//! Checks that files of every stored format still load without loss. The samples in `tests/frozen`
//! are never edited.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use crate::app::storage::profile::{Profile, SaveFolders};
use crate::content::{Content, Files};
use crate::session::tests::commands::id;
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
    let load = crate::session::launch::load_uncached(&Files::Folder(frozen("1/game")));
    assert_eq!(load.problems, []);
    Arc::new(load.content.unwrap())
}

/// Later versions may add keys, but must keep every existing one.
#[track_caller]
fn assert_keeps(current: &Value, original: &Value, place: &str) {
    match (current, original) {
        (_, Value::Object(original)) => {
            let entries = original.iter().filter(|(key, _)| *key != "format");
            entries.for_each(|(key, original)| {
                assert_keeps(&current[key], original, &format!("{place}.{key}"))
            });
        }
        (Value::Array(current), Value::Array(original)) if current.len() == original.len() => {
            current
                .iter()
                .zip(original)
                .for_each(|(current, original)| assert_keeps(current, original, place));
        }
        _ => assert_eq!(current, original, "{place}"),
    }
}

/// The game of format 1, plus the files that the samples in a later folder need.
fn game_with(folder: &str) -> Arc<Content> {
    let game = Game(tempfile::tempdir().unwrap());
    for files in ["1", folder].map(|folder| Files::Folder(frozen(folder).join("game"))) {
        for path in [files.walk("data"), files.walk("assets")].concat() {
            game.write(&path, files.read(&path).unwrap());
        }
    }
    game.load()
}

/// Opens copies of the files, because a file that failed to load would be renamed.
fn open(files: &[&str]) -> Profile {
    let home = tempfile::tempdir().unwrap();
    for file in files.iter().map(|file| frozen(file)) {
        std::fs::copy(&file, home.path().join(file.file_name().unwrap())).unwrap();
    }
    let folders = SaveFolders { settings: home.path().into(), progress: home.path().into() };
    let profile = Profile::open(Some(folders));
    assert_eq!(profile.messages, [""; 0]);
    profile
}

#[track_caller]
fn assert_round_trips(value: &impl Serialize, file: &str) {
    let current = toml::from_str(&toml::to_string(value).unwrap()).unwrap();
    assert_keeps(&current, &toml::from_str(&read(file)).unwrap(), file);
}

#[test]
fn settings_the_layout_and_a_save_load_without_loss() {
    let profile = open(&["1/settings.toml", "1/overlay.toml", "1/progress.toml"]);
    assert_round_trips(&profile.settings, "1/settings.toml");
    assert_round_trips(&profile.layout, "1/overlay.toml");
    assert_round_trips(&profile.progress, "1/progress.toml");
    let (setup, _) = profile.progress.checkpoint.unwrap().resume(&game()).unwrap();
    assert!(setup.checkpoint.is_some() && setup.score.kills == 1);
    let sim = Sim::new(game(), setup).unwrap();
    assert_eq!((sim.progress().waits[2].runs, sim.foes_left()), (1, 1));
}

#[test]
fn settings_of_format_1_are_the_first_persons_and_those_of_format_2_have_the_others_too() {
    let old = open(&["1/settings.toml"]).settings;
    assert_eq!([0, 1].map(|number| old.of(number).game.rumble), [40, 100]);
    assert_eq!((old.of(1).controls.len(), old.of(1).sound.music), (0, 30));
    let new = open(&["2/settings.toml"]).settings;
    assert_round_trips(&new, "2/settings.toml");
    assert_eq!([0, 1, 2].map(|number| new.of(number).game.rumble), [40, 100, 10]);
    assert_eq!(new.of(2).controls["jump"], ["pad_east"]);
}

#[test]
fn a_save_of_format_2_loads_without_loss_and_restores_its_world() {
    let profile = open(&["2/progress.toml"]);
    assert_round_trips(&profile.progress, "2/progress.toml");
    let (checkpoint, game) = (profile.progress.checkpoint.unwrap(), game_with("2"));
    let sim = Sim::new(game.clone(), checkpoint.resume(&game).unwrap().0).unwrap();
    assert_eq!((sim.foes_left(), sim.progress().pickups.len()), (2, 1));
    assert_eq!(sim.setup().save_point(&game), checkpoint.place);
}

#[test]
fn a_replay_of_format_2_loads_without_loss() {
    let (game, text) = (game_with("2"), read("2/replay.json"));
    let replay = Replay::parse(&text).unwrap();
    let (setup, inputs) = replay.resolve(&game).unwrap();
    assert!(setup.checkpoint.is_some() && !setup.world.is_empty());
    let presses: usize = inputs[0].iter().map(|intent| intent.edges.len()).sum();
    assert_eq!((inputs[0].len(), presses), (1200, 24));
    assert_eq!(replay.expectation(&game).unwrap().hashes.len(), 20);
}

fn counts<const N: usize>(session: &Session, names: [&str; N]) -> [f32; N] {
    names.map(|name| session.sim.count_of(session.sim.first_player(), id(session, name)))
}

#[test]
fn a_save_of_format_3_and_its_profile_load_without_loss_and_restore_their_holdings() {
    let mut profile = open(&["3/progress.toml", "3/profile.toml"]);
    assert_round_trips(&profile.progress, "3/progress.toml");
    let (checkpoint, game) = (profile.progress.checkpoint.unwrap(), game_with("3"));
    let setup = checkpoint.resume(&game).unwrap().0;
    assert!(setup.has_checkpoint() && setup.checkpoint.is_none());
    assert_eq!(setup.save_point(&game), checkpoint.place);
    let mut session = Session::new(game, setup, InputSource::Person).unwrap();
    profile.kept.give_to(&mut session).unwrap();
    assert_eq!(counts(&session, ["gold", "potion", "ring"]), [12.0, 2.0, 2.0]);
    assert_eq!(counts(&session, ["fame", "oaths", "relic"]), [1.0, 2.0, 1.0]);
    let fighters = session.sim.fighters();
    let player = fighters.get(session.sim.first_player()).unwrap();
    assert_eq!(player.statuses.stacks(id(&session, "hardy")), 2);
    let stored: Value = toml::from_str(&read("3/profile.toml")).unwrap();
    assert_keeps(&serde_json::json!(session.sim.profile()), &stored["kept"], "profile.toml");
}

#[test]
fn a_replay_of_format_4_loads_without_loss_and_its_players_come_and_go() {
    let text = read("4/replay.json");
    let mut session = Session::playing(game_with("1"), &Replay::parse(&text).unwrap()).unwrap();
    let present = [0, 40, 30, 50].map(|ticks| {
        (0..ticks).for_each(|_| session.step([]));
        session.sim.present_slots().collect::<Vec<_>>()
    });
    assert_eq!(present, [vec![1], vec![0, 1], vec![0], vec![0, 2]]);
    let [current, mut original] =
        [Replay::of(&session).to_json(), text].map(|json| json.parse::<Value>().unwrap());
    original.as_object_mut().unwrap().retain(|key, _| !key.contains("hash"));
    assert_keeps(&current, &original, "replay.json");
}

#[test]
fn a_replay_of_format_3_loads_without_loss_and_plays_its_commands() {
    let text = read("3/replay.json");
    let mut session = Session::playing(game_with("3"), &Replay::parse(&text).unwrap()).unwrap();
    assert_eq!(counts(&session, ["fame", "relic", "gold"]), [1.0, 1.0, 30.0]);
    (0..session.replay_length().unwrap()).for_each(|_| session.step([]));
    assert_eq!(counts(&session, ["gold", "potion", "ring"]), [13.0, 2.0, 2.0]);
    let [current, mut original] =
        [Replay::of(&session).to_json(), text].map(|json| json.parse::<Value>().unwrap());
    // The hashes may change from one version to the next.
    original.as_object_mut().unwrap().retain(|key, _| !key.contains("hash"));
    assert_keeps(&current, &original, "replay.json");
}

#[test]
fn a_replay_of_format_1_loads_without_loss_and_plays() {
    let (game, text) = (game(), read("1/replay.json"));
    let (setup, inputs) = Replay::parse(&text).unwrap().resolve(&game).unwrap();
    let (ticks, mut hits) = (inputs[0].len(), 0);
    let mut session =
        Session::new(game, setup, InputSource::Replay(inputs[0].as_slice().into())).unwrap();
    for _ in 0..ticks {
        session.step([]);
        let events = session.sim.report().events.iter();
        hits += events.filter(|event| matches!(event.kind, EventKind::Hit(_))).count();
    }
    assert!(hits > 0);
    let [current, mut original] =
        [Replay::of(&session).to_json(), text].map(|json| json.parse::<Value>().unwrap());
    // Format 1 identified a trigger by its index. It is now identified by its condition.
    assert_eq!(
        original.as_object_mut().unwrap().remove("triggered").unwrap(),
        serde_json::json!([0])
    );
    let trigger = &current["world"]["triggers"][0];
    assert_eq!((&trigger["id"]["at"], &trigger["runs"]), (&"after 60".into(), &1.into()));
    assert_keeps(&current, &original, "replay.json");
}
