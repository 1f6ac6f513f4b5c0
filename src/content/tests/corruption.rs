//! Files damaged at random are used or refused: never a panic, and never NaN in the world.
//! Scripts and fonts have such tests beside what plays and draws them.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use fastrand::Rng;
use image::ImageFormat;
use serde_json::{Value, json};

use super::mutation::{damage_bytes, damage_json, damage_text};
use super::{media, rounds, small_game};
use crate::content::files::decode_text;
use crate::content::fx::Sprite;
use crate::content::{AssetCache, Content, Files, Image, Names, Samples};
use crate::scene::{Gaze, Scene};
use crate::session::{InputSource, Replay, Session};
use crate::sim::Setup;
use crate::sim::tests::lab::Game;

/// Runs `is_used` with each seed, and checks that some damage was borne and some refused.
#[track_caller]
fn try_seeds(seeds: u64, mut is_used: impl FnMut(&mut Rng) -> bool) {
    let (seeds, mut panicked): (Range<u64>, _) = (0..seeds * rounds(), Vec::new());
    let used = seeds.clone().filter(|&seed| {
        let outcome = catch_unwind(AssertUnwindSafe(|| is_used(&mut Rng::with_seed(seed))));
        outcome.inspect_err(|_| panicked.push(seed)).unwrap_or(false)
    });
    let used = used.count() as u64;
    assert!(panicked.is_empty(), "these seeds panic: {panicked:?}");
    assert!((seeds.end / 20..seeds.end * 19 / 20).contains(&used), "{used} of {seeds:?} were used");
}

fn fight(content: Arc<Content>, setup: Setup, source: InputSource) -> Option<Session> {
    let (mut session, mut scene) = (Session::new(content, setup, source).ok()?, Scene::default());
    for _ in 0..60 {
        session.step(session.idle_intent());
        scene.tick(&session.sim);
        assert!(session.sim.fighters().iter().all(|seen| seen.body.now.position.is_finite()));
    }
    let frame = scene.frame(&session.sim, 0.5, Gaze::default());
    assert!(frame.camera.matrix().is_finite() && frame.joints.iter().all(|own| own.is_finite()));
    Some(session)
}

/// Spoils one of `paths` at a time, and plays whatever loads.
fn try_game(seeds: u64, paths: &[&str], damage: fn(&str, &mut Rng) -> Vec<u8>) {
    let (game, mut cache) = (small_game(), AssetCache::default());
    try_seeds(seeds, |random| {
        let path = random.choice(paths).unwrap();
        play_with(&game, &mut cache, path, &damage(&game.read(path), random))
    });
}

/// Puts `bytes` in one file for a while, and returns whether the game could be played.
pub fn play_with(game: &Game, cache: &mut AssetCache, path: &str, bytes: &[u8]) -> bool {
    let sound = game.files().read(path);
    game.write(path, bytes);
    let loaded = Content::load(&game.files(), Names::default(), cache);
    match sound {
        Ok(sound) => game.write(path, sound),
        Err(_) => std::fs::remove_file(game.0.path().join(path)).unwrap(),
    }
    let says_why = loaded.problems.iter().any(|own| own.to_string().starts_with("error: "));
    assert_eq!(loaded.content.is_none(), says_why);
    loaded.content.is_some_and(|content| {
        let setup = Setup::of(content.start);
        fight(content.into(), setup, InputSource::Bot).is_some()
    })
}

pub fn play_replay(content: &Arc<Content>, bytes: &[u8]) -> bool {
    let replay = decode_text(bytes).and_then(|own| Replay::parse(&own));
    replay.and_then(|replay| replay.resolve(content)).is_ok_and(|(setup, intents)| {
        fight(content.clone(), setup, InputSource::Replay(intents.into())).is_some()
    })
}

#[test]
fn a_damaged_picture_is_refused_or_makes_a_sprite() {
    let files = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].map(media::picture);
    try_seeds(600, |random| {
        let mut bytes = random.choice(&files).unwrap().clone();
        damage_bytes(&mut bytes, random);
        let image =
            Image::decode(&bytes).inspect_err(|error| assert!(error.contains("save it again as")));
        image.is_ok_and(|image| {
            assert_eq!(image.rgba.len() as u32, 4 * image.width * image.height);
            assert_eq!(Sprite::new(image.into()).levels.last().unwrap().len(), 4);
            true
        })
    });
}

#[test]
fn a_damaged_sound_is_refused_or_is_in_range() {
    let demo = Files::Demo.walk("assets/sounds").into_iter().flat_map(|own| Files::Demo.read(&own));
    let ogg = demo.filter(|bytes| bytes.starts_with(b"OggS")).min_by_key(|bytes| bytes.len());
    let files = [media::wav(), media::mp3(), media::flac(2), ogg.unwrap().into()];
    assert!(files.iter().all(|file| Samples::decode(file).is_ok()));
    try_seeds(800, |random| {
        let mut bytes = random.choice(&files).unwrap().clone();
        damage_bytes(&mut bytes, random);
        media::reseal_ogg(&mut bytes);
        let take = Samples::decode(&bytes).inspect_err(|error| assert!(error.contains("; ")));
        take.is_ok_and(|take| {
            assert!(take.rate > 0 && take.frame(take.frames() - 1).is_finite());
            assert!(take.values.iter().all(|value| value.abs() <= 2.0));
            true
        })
    });
}

#[test]
fn a_damaged_data_file_is_refused_or_played() {
    let paths = small_game().files().walk("data");
    try_game(300, &paths.iter().map(String::as_str).collect::<Vec<_>>(), damage_text);
}

#[test]
fn a_damaged_body_or_level_is_refused_or_played() {
    try_game(150, &["assets/rig.gltf", "assets/rig.gltf", "assets/room.gltf"], |text, random| {
        let mut tree: Value = serde_json::from_str(text).unwrap();
        if random.bool() {
            damage_json(&mut tree, random);
        } else {
            let node = random.choice(tree["nodes"].as_array_mut().unwrap()).unwrap();
            let key = random.choice(["scale", "translation"]).unwrap();
            let wild = random.choice([0.0, -1.0, 1e-30, 1e-9, 1e4, 1e9]).unwrap();
            node[key] = json!([(); 3].map(|()| if random.bool() { wild } else { 1.0 }));
        }
        tree.to_string().into()
    });
}

pub fn recording(content: &Arc<Content>) -> Value {
    let session = fight(content.clone(), Setup::of(content.start), InputSource::Bot).unwrap();
    serde_json::from_str(&Replay::of(&session).to_json()).unwrap()
}

#[test]
fn a_damaged_replay_is_refused_or_played() {
    let game = small_game();
    game.write(
        "data/levels/room.toml",
        game.read("data/levels/room.toml")
            + "\n[[steps]]\nwave = true\nspawn = [{ character = 'foe' }]",
    );
    let content = game.load();
    let mut sound = recording(&content);
    let spawn = json!({ "character": "foe", "position": [1, 0, 1], "ally": true, "thinks": true });
    sound["input"][0]["command"] = json!({ "spawn": spawn });
    sound["input"][1]["command"] = json!({ "remove": 1 });
    sound["triggered"] = json!([0]);
    let text = format!("{sound:#}");
    try_seeds(500, |random| play_replay(&content, &damage_text(&text, random)));
}

#[test]
fn a_replay_past_a_limit_or_of_other_files_says_so() {
    let content = small_game().load();
    let sound = recording(&content);
    let refusal = |changes: &[(&str, Value)]| {
        let mut tree = sound.clone();
        changes.iter().for_each(|(path, own)| *tree.pointer_mut(path).unwrap() = own.clone());
        Replay::parse(&tree.to_string()).unwrap().resolve(&content).map(drop).unwrap_err()
    };
    let busy = json!({ "ticks": 1_000_000, "buttons": vec!["+jump"; 6], "movement": [0, 0], "view": [0, 0] });
    assert!(refusal(&[("/input/0", busy)]).contains("more than 5000000 presses"));
    assert!(refusal(&[("/input/0/ticks", u32::MAX.into())]).contains("longer than a day"));
    assert!(refusal(&[("/score/wave", u32::MAX.into())]).contains("wave"));
    let elsewhere = [("/level", "moon".into()), ("/content_hash", "0".into())];
    assert!(refusal(&elsewhere).contains("made with other game files"));
    assert!(!refusal(&elsewhere[..1]).contains("other game files"));
}
