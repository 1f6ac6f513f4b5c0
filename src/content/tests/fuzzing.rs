//! The target of `scripts/fuzz`. An input's first byte picks a kind of file, and the rest is the file.

use std::sync::Arc;

use super::corruption::{play_replay, play_with, recording};
use super::small_game;
use crate::content::{AssetCache, Content, Files};
use crate::session::net::tests::corruption::MessageTarget;
use crate::sim::tests::lab::Game;

const REPLAY: &str = "replay.json";
/// This kind is no file, but what a host or a client is sent.
const MESSAGE: &str = "message";
/// Each file of the small game, with the prefix or suffix of the demo files that can replace it.
const KINDS: [(&str, &str); 18] = [
    ("data/fx/coups/sec.fx", ".fx"),
    ("data/fx/étincelle.part", ".part"),
    ("data/weapons/stick.toml", "data/weapons/"),
    ("data/characters/foe.toml", "data/characters/"),
    ("data/levels/room.toml", "data/levels/_"),
    ("data/projectiles/dart.toml", "data/projectiles/"),
    ("data/skills/spark.toml", "data/skills/"),
    ("data/scenarios/bout.toml", "data/scenarios/"),
    ("data/input.toml", "data/input.toml"),
    ("data/menus.toml", "data/menus.toml"),
    ("data/interface.toml", "data/interface.toml"),
    ("assets/rig.gltf", "assets/fx/orb.glb"),
    (REPLAY, REPLAY),
    ("data/rules/curse.toml", "data/rules/"),
    ("data/statuses/cursed.toml", "data/statuses/"),
    ("data/items/charm.toml", "data/items/"),
    ("data/scripts/muster.rhai", ".rhai"),
    (MESSAGE, MESSAGE),
];

struct FuzzTarget {
    game: Game,
    content: Arc<Content>,
    cache: AssetCache,
    network: MessageTarget,
}

impl FuzzTarget {
    fn new() -> Self {
        let game = small_game();
        game.write(REPLAY, recording(&game.load()).to_string());
        Self {
            content: game.load(),
            game,
            cache: AssetCache::default(),
            network: MessageTarget::new(),
        }
    }

    fn seeds(&self) -> Vec<Vec<u8>> {
        let demo = [Files::Demo.walk("data"), Files::Demo.walk("assets")].concat();
        let of_kind = |(kind, (small_game_path, pattern)): (u8, (&str, &str))| {
            let others =
                demo.iter().filter(|path| path.starts_with(pattern) || path.ends_with(pattern));
            let files = others.map(|path| Files::Demo.read(path));
            let files = files.chain([self.game.files().read(small_game_path)]).flatten();
            let messages = (pattern == MESSAGE).then(|| self.network.seeds()).into_iter().flatten();
            files
                .chain(messages.map(Into::into))
                .map(|bytes| [&[kind], &*bytes].concat())
                .collect::<Vec<_>>()
        };
        (0..).zip(KINDS).flat_map(of_kind).collect()
    }

    /// Returns whether the file was accepted.
    fn feed(&mut self, input: &[u8]) -> bool {
        let Some((&kind, bytes)) = input.split_first() else { return false };
        match KINDS[usize::from(kind) % KINDS.len()].0 {
            REPLAY => play_replay(&self.content, bytes),
            MESSAGE => self.network.feed(&[bytes.into()]) > 0,
            path => play_with(&self.game, &mut self.cache, path, bytes),
        }
    }
}

#[test]
fn the_fuzzer_starts_from_files_of_every_kind_and_many_of_them_play() {
    let mut target = FuzzTarget::new();
    let seeds = target.seeds();
    assert!((0..KINDS.len() as u8).all(|kind| seeds.iter().any(|seed| seed[0] == kind)));
    let accepted = seeds.iter().filter(|seed| target.feed(seed)).count();
    assert!(accepted >= 20 && accepted < seeds.len(), "{accepted} of {}", seeds.len());
}

/// `QUILLON_FUZZ` holds libFuzzer's arguments, of which the first is the folder of inputs.
#[cfg(fuzzing)]
#[test]
#[allow(unsafe_code)]
fn fuzz() {
    use std::cell::RefCell;
    use std::ffi::{CString, c_char, c_int};

    type Feed = extern "C" fn(*const u8, usize) -> c_int;
    unsafe extern "C" {
        fn LLVMFuzzerRunDriver(count: &mut c_int, words: &mut *const *const c_char, f: Feed);
    }
    thread_local!(static TARGET: RefCell<FuzzTarget> = RefCell::new(FuzzTarget::new()));
    // A panic cannot leave this function, so it aborts, and libFuzzer keeps the input.
    extern "C" fn feed(bytes: *const u8, length: usize) -> c_int {
        // SAFETY: libFuzzer keeps `length` bytes valid for the duration of the call.
        let input = unsafe { std::slice::from_raw_parts(bytes, length) };
        TARGET.with_borrow_mut(|target| target.feed(input));
        0
    }

    let arguments = std::env::var("QUILLON_FUZZ").unwrap();
    let folder = std::path::Path::new(arguments.split(' ').next().unwrap());
    if folder.is_dir() {
        for (number, seed) in TARGET.with_borrow(FuzzTarget::seeds).iter().enumerate() {
            std::fs::write(folder.join(format!("seed-{number}")), seed).unwrap();
        }
    }
    let words = ["fuzz"].into_iter().chain(arguments.split_whitespace());
    let words: Vec<CString> = words.map(|word| CString::new(word).unwrap()).collect();
    let words: Vec<*const c_char> = words.iter().map(|word| word.as_ptr()).collect();
    // SAFETY: the words outlive the call.
    unsafe { LLVMFuzzerRunDriver(&mut (words.len() as c_int), &mut words.as_ptr(), feed) };
}
