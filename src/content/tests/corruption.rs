//! Randomly corrupted files must be accepted or rejected, and never cause a panic or a NaN in the
//! world. The same tests for scripts and fonts are next to the code that plays and draws them.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use fastrand::Rng;
use image::ImageFormat;
use serde_json::{Value, json};

use super::mutation::{corrupt_bytes, corrupt_json, corrupt_text};
use super::{media, rounds, small_game};
use crate::content::files::decode_text;
use crate::content::fx::Sprite;
use crate::content::{AssetCache, Content, Files, Image, Names, Samples};
use crate::scene::{CameraAngles, Scene};
use crate::session::{InputSource, Replay, Session};
use crate::sim::Setup;
use crate::sim::tests::lab::Game;

/// Runs `is_accepted` with each seed, and checks that some corruptions are accepted and some
/// rejected.
#[track_caller]
pub fn try_seeds(seeds: u64, mut is_accepted: impl FnMut(&mut Rng) -> bool) {
    let (seeds, mut panicked): (Range<u64>, _) = (0..seeds * rounds(), Vec::new());
    let accepted = seeds.clone().filter(|&seed| {
        let result = catch_unwind(AssertUnwindSafe(|| is_accepted(&mut Rng::with_seed(seed))));
        result.inspect_err(|_| panicked.push(seed)).unwrap_or(false)
    });
    let accepted = accepted.count() as u64;
    assert!(panicked.is_empty(), "these seeds panic: {panicked:?}");
    assert!(
        (seeds.end / 20..seeds.end * 19 / 20).contains(&accepted),
        "{accepted} of {seeds:?} were accepted"
    );
}

fn fight(content: Arc<Content>, setup: Setup, source: InputSource) -> Option<Session> {
    let (mut session, mut scene) = (Session::new(content, setup, source).ok()?, Scene::default());
    for _ in 0..60 {
        session.step([]);
        scene.tick(&session.sim);
        assert!(session.sim.fighters().iter().all(|fighter| fighter.body.now.position.is_finite()));
    }
    let frame = scene.frame(&session.sim, 0.5, CameraAngles::default());
    assert!(
        frame.camera.matrix().is_finite() && frame.joints.iter().all(|joint| joint.is_finite())
    );
    Some(session)
}

/// Corrupts one of `paths` at a time, and plays the game whenever it loads.
fn try_game(seeds: u64, paths: &[&str], corrupt: fn(&str, &mut Rng) -> Vec<u8>) {
    let (game, mut cache) = (small_game(), AssetCache::default());
    try_seeds(seeds, |random| {
        let path = random.choice(paths).unwrap();
        play_with(&game, &mut cache, path, &corrupt(&game.read(path), random))
    });
}

/// Temporarily replaces one file with `bytes`, and returns whether the game could be played.
pub fn play_with(game: &Game, cache: &mut AssetCache, path: &str, bytes: &[u8]) -> bool {
    let original = game.files().read(path);
    game.write(path, bytes);
    let loaded = Content::load(&game.files(), Names::default(), cache);
    match original {
        Ok(original) => game.write(path, original),
        Err(_) => std::fs::remove_file(game.0.path().join(path)).unwrap(),
    }
    let has_error =
        loaded.problems.iter().any(|problem| problem.to_string().starts_with("error: "));
    assert_eq!(loaded.content.is_none(), has_error);
    loaded.content.is_some_and(|content| {
        let setup = Setup::of(content.start);
        fight(content.into(), setup, InputSource::Bot).is_some()
    })
}

pub fn play_replay(content: &Arc<Content>, bytes: &[u8]) -> bool {
    let replay = decode_text(bytes).and_then(|text| Replay::parse(&text));
    replay.and_then(|replay| replay.resolve(content)).is_ok_and(|(setup, inputs)| {
        fight(content.clone(), setup, InputSource::Replay(inputs[0].as_slice().into())).is_some()
    })
}

#[test]
fn a_corrupted_image_is_rejected_or_makes_a_sprite() {
    let files = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].map(media::encoded_image);
    try_seeds(600, |random| {
        let mut bytes = random.choice(&files).unwrap().clone();
        corrupt_bytes(&mut bytes, random);
        let image = Image::open(&bytes, Default::default(), || None).and_then(|image| {
            let sprite = Sprite::new(image.into());
            assert_eq!(sprite.mip_levels().last().unwrap().len(), 4);
            Ok((sprite.image.decode()?.into_rgba8(), sprite.image))
        });
        let image = image.inspect_err(|error| assert!(error.contains("save it again as")));
        image.is_ok_and(|(pixels, image)| {
            assert_eq!(pixels.len() as u32, 4 * image.width * image.height);
            true
        })
    });
}

#[test]
fn a_corrupted_sound_is_rejected_or_is_in_range() {
    let demo =
        Files::Demo.walk("assets/sounds").into_iter().flat_map(|path| Files::Demo.read(&path));
    let ogg = demo.filter(|bytes| bytes.starts_with(b"OggS")).min_by_key(|bytes| bytes.len());
    let files = [media::wav(), media::mp3(), media::flac(2), ogg.unwrap().into()];
    assert!(files.iter().all(|file| Samples::decode(file).is_ok()));
    try_seeds(800, |random| {
        let mut bytes = random.choice(&files).unwrap().clone();
        corrupt_bytes(&mut bytes, random);
        media::fix_ogg_checksums(&mut bytes);
        let samples = Samples::decode(&bytes).inspect_err(|error| assert!(error.contains("; ")));
        samples.is_ok_and(|samples| {
            assert!(samples.rate > 0 && samples.frame(samples.frames() - 1).is_finite());
            assert!(samples.values.iter().all(|value| value.abs() <= 2.0));
            true
        })
    });
}

#[test]
fn a_corrupted_data_file_is_rejected_or_plays() {
    let paths = small_game().files().walk("data");
    try_game(300, &paths.iter().map(String::as_str).collect::<Vec<_>>(), corrupt_text);
}

#[test]
fn a_corrupted_character_or_level_model_is_rejected_or_plays() {
    try_game(150, &["assets/rig.gltf", "assets/rig.gltf", "assets/room.gltf"], |text, random| {
        let mut tree: Value = serde_json::from_str(text).unwrap();
        if random.bool() {
            corrupt_json(&mut tree, random);
        } else {
            let node = random.choice(tree["nodes"].as_array_mut().unwrap()).unwrap();
            let key = random.choice(["scale", "translation"]).unwrap();
            let extreme = random.choice([0.0, -1.0, 1e-30, 1e-9, 1e4, 1e9]).unwrap();
            node[key] = json!([(); 3].map(|()| if random.bool() { extreme } else { 1.0 }));
        }
        tree.to_string().into()
    });
}

pub fn recording(content: &Arc<Content>) -> Value {
    let session = fight(content.clone(), Setup::of(content.start), InputSource::Bot).unwrap();
    serde_json::from_str(&Replay::of(&session).to_json()).unwrap()
}

#[test]
fn a_corrupted_replay_is_rejected_or_plays() {
    let game = small_game();
    game.write(
        "data/levels/room.toml",
        game.read("data/levels/room.toml")
            + "\n[[steps]]\nwave = true\nspawn = [{ character = 'foe' }]",
    );
    let content = game.load();
    let mut valid = recording(&content);
    let spawn = json!({ "character": "foe", "position": [1, 0, 1], "ally": true, "thinks": true });
    valid["input"][0]["command"] = json!({ "spawn": spawn });
    valid["input"][1]["command"] = json!({ "remove": 1 });
    valid["triggered"] = json!([0]);
    let text = format!("{valid:#}");
    try_seeds(500, |random| play_replay(&content, &corrupt_text(&text, random)));
}

#[test]
fn a_replay_over_a_limit_or_from_other_files_is_reported() {
    let content = small_game().load();
    let valid = recording(&content);
    let error = |changes: &[(&str, Value)]| {
        let mut tree = valid.clone();
        changes.iter().for_each(|(path, value)| *tree.pointer_mut(path).unwrap() = value.clone());
        Replay::parse(&tree.to_string()).unwrap().resolve(&content).map(drop).unwrap_err()
    };
    let busy = json!({ "ticks": 1_000_000, "buttons": vec!["+jump"; 6], "movement": [0, 0], "view": [0, 0] });
    assert!(error(&[("/input/0", busy)]).contains("more than 5000000 presses"));
    assert!(error(&[("/input/0/ticks", u32::MAX.into())]).contains("longer than a day"));
    assert!(error(&[("/score/wave", u32::MAX.into())]).contains("wave"));
    let other_game = [("/level", "moon".into()), ("/content_hash", "0".into())];
    assert!(error(&other_game).contains("made with other game files"));
    assert!(!error(&other_game[..1]).contains("other game files"));
}

#[test]
fn corrupted_rules_and_scripts() {
    let paths = [
        "data/rules/curse.toml",
        "data/statuses/cursed.toml",
        "data/items/charm.toml",
        "data/scripts/muster.rhai",
    ];
    try_game(400, &paths, corrupt_text);
}
