//! A replay repeats its fight, or names the tick at which it does not.

use std::sync::Arc;

use crate::content::Content;
use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::game::expect_valid;
use crate::sim::tests::lab::{DEMO, Game};
use crate::sim::tests::levels::level;
use crate::sim::{Intent, Setup};

pub fn recording(content: &Arc<Content>, source: InputSource) -> Session {
    let mut session = Session::new(content.clone(), Setup::of(content.start), source).unwrap();
    session.hash_check.is_recording = true;
    session
}

fn walk(session: &mut Session, ticks: u32) {
    (0..ticks).for_each(|_| session.step([Intent { movement: [0, 40], ..Intent::default() }]));
}

pub fn play_back(text: &str, content: Arc<Content>) -> Session {
    let replay = Replay::parse(text).unwrap();
    let mut session = Session::playing(content, &replay).unwrap();
    let ticks = session.replay_length().unwrap();
    (0..ticks).for_each(|_| session.step([]));
    session
}

fn reload(session: &mut Session, game: &Game) -> bool {
    session.reload(expect_valid(game.try_load(session.sim.content().names.clone()))).unwrap()
}

#[test]
fn a_long_replay_is_small_and_matches_to_its_last_tick() {
    let story = DEMO.find("level", &DEMO.levels, "story").unwrap();
    let mut session = Session::new(DEMO.clone(), Setup::of(story), InputSource::Bot).unwrap();
    session.hash_check.is_recording = true;
    (0..3601).for_each(|_| session.step([]));
    let text = Replay::of(&session).to_json();
    assert!(text.len() < 12_000, "a minute takes {} bytes", text.len());
    let again = play_back(&text, DEMO.clone());
    assert_eq!((again.hash_check.matched_until, again.hash_check.differs_at), (3601, None));
    assert_eq!(again.recorded(), session.recorded());
}

#[test]
fn playback_names_the_first_hash_that_differs() {
    let game = level("");
    let mut session = recording(&game.load(), InputSource::Person);
    walk(&mut session, 200);
    let text = Replay::of(&session).to_json();
    let swerve = r#"{"ticks":130,"movement":[0,40],"view":[0,0]},{"ticks":70,"movement":[9,40]"#;
    let edited = text.replace(r#"{"ticks":200,"movement":[0,40]"#, swerve);
    let message = play_back(&edited, game.load()).hash_check.difference().unwrap();
    assert!(message.contains("at tick 180, and last matched it at tick 120"), "{message}");
}

#[test]
fn a_fight_that_ends_too_soon_differs_on_that_tick() {
    let mut session = recording(&level("").load(), InputSource::Person);
    walk(&mut session, 50);
    let shorter = level("[[steps]]\nwhen.after = 0.5\nend = 'lost'").load();
    assert_eq!(play_back(&Replay::of(&session).to_json(), shorter).hash_check.differs_at, Some(30));
}

#[test]
fn a_recording_made_across_an_edit_repeats_or_says_so() {
    for (file, edit, differs_at) in
        [("weapons/aaa", "", None), ("characters/hero", "health = 7", Some(60))]
    {
        let game = level("");
        let mut session = recording(&game.load(), InputSource::Person);
        walk(&mut session, 100);
        let game = game.with(file, edit);
        assert!(!reload(&mut session, &game));
        walk(&mut session, 100);
        // A fresh load numbers the names otherwise than the reload did.
        let audit = play_back(&Replay::of(&session).to_json(), game.load()).hash_check;
        assert_eq!(audit.differs_at, differs_at, "{file}");
        assert!(audit.difference().is_none_or(|message| message.contains("edited while")));
    }
}

#[test]
fn a_recording_of_a_retry_starts_from_the_checkpoints_world() {
    let game = level(
        "fighters = [{ character = 'foe', position = [0, 0, 1], count = 3, area = [1, 1] }]
        [[steps]]\nwhen.after = 1\nname = 'camp'\ncheckpoint = {}",
    );
    let mut session = recording(&game.load(), InputSource::Person);
    walk(&mut session, 90);
    session.retry().unwrap();
    walk(&mut session, 70);
    let audit = play_back(&Replay::of(&session).to_json(), game.load()).hash_check;
    assert_eq!((audit.matched_until, audit.differs_at), (70, None));
}

#[test]
fn a_replay_refuses_too_many_players_and_inputs_of_unequal_length() {
    let content = Game::new("").load();
    let setup = Setup { player_count: 2, ..Setup::of(content.start) };
    let mut session = Session::new(content.clone(), setup, InputSource::Person).unwrap();
    (0..5).for_each(|_| session.step([]));
    let file: serde_json::Value = serde_json::from_str(&Replay::of(&session).to_json()).unwrap();
    let open = |other_inputs: Vec<serde_json::Value>| {
        let mut file = file.clone();
        file["other_inputs"] = other_inputs.into();
        let session = Session::playing(content.clone(), &Replay::parse(&file.to_string())?)?;
        Ok::<_, String>(session.sim.players().len())
    };
    assert_eq!(open(vec![file["input"].clone(); 7]), Ok(8));
    assert!(open(vec![file["input"].clone(); 8]).unwrap_err().contains("more than 8 players"));
    assert!(open(vec![serde_json::json!([])]).unwrap_err().contains("differ in length"));
}

#[test]
fn a_replay_spawns_nobody_beyond_ten_kilometres() {
    let content = Game::new("").load();
    let mut session = recording(&content, InputSource::Person);
    session.step([]);
    let mut file: serde_json::Value =
        serde_json::from_str(&Replay::of(&session).to_json()).unwrap();
    for (distance, fighters) in [(9_999, 2), (10_000, 1)] {
        file["input"][0]["command"] = serde_json::json!({ "spawn": {
            "character": "foe", "position": [distance, 0, 0], "ally": true, "thinks": false
        }});
        let played = play_back(&file.to_string(), content.clone());
        assert_eq!(played.sim.fighters().order().len(), fighters, "{distance} m");
    }
}
