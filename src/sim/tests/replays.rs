//! A replay repeats its fight, or names the tick at which it does not.

use std::sync::Arc;

use super::game::sound;
use super::lab::{DEMO, Game};
use super::levels::level;
use crate::content::Content;
use crate::sim::{Bout, Intent, Pilot, Replay, Setup};

fn recording(content: &Arc<Content>, pilot: Pilot) -> Bout {
    let mut bout = Bout::new(content.clone(), Setup::of(content.start), pilot).unwrap();
    bout.audit.is_recording = true;
    bout
}

fn walk(bout: &mut Bout, ticks: u32) {
    (0..ticks).for_each(|_| bout.step(Intent { movement: [0, 40], ..Intent::default() }));
}

fn play_back(text: &str, content: Arc<Content>) -> Bout {
    let replay = Replay::parse(text).unwrap();
    let (setup, intents) = replay.resolve(&content).unwrap();
    let (ticks, expectation) = (intents.len(), replay.expectation(&content).unwrap());
    let mut bout = Bout::new(content, setup, Pilot::Replay(intents.into())).unwrap();
    bout.audit.expectation = Some(expectation.into());
    (0..ticks).for_each(|_| bout.step(bout.hands_off()));
    bout
}

fn reload(bout: &mut Bout, game: &Game) -> bool {
    bout.reload(sound(game.try_load(bout.sim.content().names.clone()))).unwrap()
}

#[test]
fn a_long_replay_is_small_and_matches_to_its_last_tick() {
    let story = DEMO.find("level", &DEMO.levels, "story").unwrap();
    let mut bout = Bout::new(DEMO.clone(), Setup::of(story), Pilot::Bot).unwrap();
    bout.audit.is_recording = true;
    (0..3601).for_each(|_| bout.step(bout.hands_off()));
    let text = Replay::of(&bout).to_json();
    assert!(text.len() < 12_000, "a minute takes {} bytes", text.len());
    let again = play_back(&text, DEMO.clone());
    assert_eq!((again.audit.matched_until, again.audit.differs_at), (3601, None));
    assert_eq!(again.recorded(), bout.recorded());
}

#[test]
fn playback_names_the_first_hash_that_differs() {
    let game = level("");
    let mut bout = recording(&game.load(), Pilot::Person);
    walk(&mut bout, 200);
    let text = Replay::of(&bout).to_json();
    let swerve = r#"{"ticks":130,"movement":[0,40],"view":[0,0]},{"ticks":70,"movement":[9,40]"#;
    let edited = text.replace(r#"{"ticks":200,"movement":[0,40]"#, swerve);
    let message = play_back(&edited, game.load()).audit.difference().unwrap();
    assert!(message.contains("at tick 180, and last matched it at tick 120"), "{message}");
}

#[test]
fn a_fight_that_ends_too_soon_differs_on_that_tick() {
    let mut bout = recording(&level("").load(), Pilot::Person);
    walk(&mut bout, 50);
    let shorter = level("[[steps]]\nwhen.after = 0.5\nend = 'lost'").load();
    assert_eq!(play_back(&Replay::of(&bout).to_json(), shorter).audit.differs_at, Some(30));
}

#[test]
fn a_recording_made_across_an_edit_repeats_or_says_so() {
    for (file, edit, differs_at) in
        [("weapons/aaa", "", None), ("characters/hero", "health = 7", Some(60))]
    {
        let game = level("");
        let mut bout = recording(&game.load(), Pilot::Person);
        walk(&mut bout, 100);
        let game = game.with(file, edit);
        assert!(!reload(&mut bout, &game));
        walk(&mut bout, 100);
        // A fresh load numbers the names otherwise than the reload did.
        let audit = play_back(&Replay::of(&bout).to_json(), game.load()).audit;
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
    let mut bout = recording(&game.load(), Pilot::Person);
    walk(&mut bout, 90);
    bout.retry().unwrap();
    walk(&mut bout, 70);
    let audit = play_back(&Replay::of(&bout).to_json(), game.load()).audit;
    assert_eq!((audit.matched_until, audit.differs_at), (70, None));
}
