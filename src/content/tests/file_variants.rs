//! Files as people save them give the clean game, or a message that names the cause.

use super::{assert_says, complaints, small_game};
use crate::content::{AssetCache, Content, Files, Names};
use crate::session::{InputSource, Session};
use crate::sim::Setup;
use crate::sim::tests::lab::Game;

/// The hash of the files, and of a short fight.
fn outcome(files: &Files) -> (u64, u64) {
    let loaded = Content::load(files, Names::default(), &mut AssetCache::default());
    assert_eq!(loaded.problems, []);
    let content = loaded.content.unwrap();
    let (hash, setup) = (content.hash(), Setup::of(content.start));
    let mut session = Session::new(content.into(), setup, InputSource::Bot).unwrap();
    (0..150).for_each(|_| session.step(session.idle_intent()));
    assert!(session.sim.score().damage > 0);
    (hash, session.sim.state_hash())
}

fn resaved(save: impl Fn(String) -> Vec<u8>) -> (u64, u64) {
    let game = small_game();
    game.files().walk("data").iter().for_each(|path| game.write(path, save(game.read(path))));
    outcome(&game.files())
}

fn renamed(rename: impl Fn(&str) -> String) -> (u64, u64) {
    let (clean, game) = (small_game().files_and_bytes(), Game(tempfile::tempdir().unwrap()));
    clean.into_iter().for_each(|(path, bytes)| game.write(&rename(&path), bytes));
    outcome(&game.files())
}

impl Game {
    fn files_and_bytes(&self) -> Vec<(String, Vec<u8>)> {
        let paths = ["assets", "data"].into_iter().flat_map(|top| self.files().walk(top));
        paths.map(|path| (path.clone(), self.files().read(&path).unwrap().into())).collect()
    }
}

#[test]
fn no_encoding_or_line_ending_changes_the_game_or_dates_a_replay() {
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 =
        |text, unit: fn(u16) -> [u8; 2]| windows(text).encode_utf16().flat_map(unit).collect();
    let forms = [
        resaved(|text| windows(text).into()),
        resaved(|text| text.replace('\n', "\r").into()),
        resaved(|text| utf16(text, u16::to_le_bytes)),
        resaved(|text| utf16(text, u16::to_be_bytes)),
    ];
    assert_eq!(forms, [outcome(&small_game().files()); 4]);
}

#[test]
fn tabs_whole_numbers_and_the_spelling_of_paths_do_not_change_the_fight() {
    let swaps: [&[(&str, &str)]; 5] = [
        &[(" = ", "\t=\t"), ("\n", "\t\n\t"), ("Burst ", "Burst\t")],
        &[(".0", "")],
        &[("fx/", "fx\\"), ("coups/", "coups\\\\"), ("épée/", "épée\\\\")],
        &[("rig.", "RIG."), ("épée/tap", "ÉPÉE/Tap"), ("sec.fx", "Sec.FX"), ("_base", "_Base")],
        &[("épée", "e\u{301}pe\u{301}e"), ("étincelle", "E\u{301}tincelle"), ("'foe'", "'Foe'")],
    ];
    let (_, clean) = outcome(&small_game().files());
    for swaps in swaps {
        let swap =
            |text| swaps.iter().fold(text, |text: String, (old, new)| text.replace(old, new));
        assert_eq!(resaved(|text| swap(text).into()).1, clean, "{swaps:?}");
    }
}

#[test]
fn a_files_name_may_be_stored_in_any_case_and_with_its_accents_apart() {
    let forms = [renamed(str::to_uppercase), renamed(|path| path.replace('é', "e\u{301}"))];
    assert_eq!(forms, [outcome(&small_game().files()); 2]);
}

#[test]
fn what_editors_leave_behind_is_passed_over() {
    let game = small_game();
    let clean = (outcome(&game.files()), game.files().walk("data"));
    let droppings = "foe.toml~ .foe.toml.swp #foe.toml# .#foe.toml ._foe.toml ~$foe.toml foe.toml.BAK \
        foe.toml.orig foe.toml___jb_tmp___ 4913 Thumbs.db .DS_Store .sec.fx __MACOSX/foe.fx";
    for name in droppings.split(' ') {
        game.write(&format!("data/characters/{name}"), b"\xff\0");
        game.write(&format!("data/fx/{name}"), b"\xff\0");
    }
    assert_eq!((outcome(&game.files()), game.files().walk("data")), clean);
}

#[cfg(unix)]
#[test]
fn a_game_may_lie_behind_a_link_and_hold_links_to_its_own_files() {
    use std::os::unix::fs::symlink;
    let (game, desk) = (small_game(), tempfile::tempdir().unwrap());
    let clean = outcome(&game.files());
    let (root, link) = (game.0.path(), desk.path().join("mon jeu préféré"));
    std::fs::rename(root.join("assets"), root.join("art")).unwrap();
    symlink("art", root.join("assets")).and_then(|()| symlink(root, &link)).unwrap();
    // This is how Emacs locks a file.
    symlink("someone@somewhere", root.join("data/characters/.#foe.toml")).unwrap();
    assert_eq!(outcome(&Files::Folder(link)), clean);
}

#[test]
fn an_ambiguous_form_is_named() {
    let (stick, part) = ("data/weapons/stick.toml", "data/fx/étincelle.part");
    let slips: [(_, &[u8], _); 13] = [
        (stick, b"damage.amount = 1,5", "decimal comma"),
        (stick, b"damage = { amount = 1,5 }", "decimal comma"),
        (stick, b"offset = [0,5, 1, 2]", "decimal comma"),
        (stick, "title = „Stock“".as_bytes(), "curly quotes"),
        (stick, "title = \"Stick”".as_bytes(), "curly quotes"),
        (stick, "offset = [−1, 0, 0]".as_bytes(), "a dash for a minus sign"),
        (stick, br#"model = "models\stick.glb""#, "write / in place of each \\"),
        (stick, b"title = '\xE9p\xE9e'", "save it as UTF-8"),
        (stick, b"#\0\n\0", "save it as UTF-8"),
        (part, b"Drag 0,5", "error: data/fx/étincelle.part:1:6: `Drag`: `0,5` may have a decimal"),
        (part, b"StartSize 0,5", "warning: data/fx/étincelle.part:1:11: `StartSize`: `0,5` may"),
        (part, "TextureName “glow.png”".as_bytes(), "curly quotes"),
        ("data/sounds.toml", br#"tap.files = ["bruits\tap.wav"]"#, "write / in place of each \\"),
    ];
    for (path, text, cause) in slips {
        let game = small_game();
        game.write(path, text);
        assert_says(&game, cause);
    }
    let game = small_game();
    game.write(part, "InitialVelocity 1,0,0\nStartSize 1, 2");
    assert_eq!(complaints(&game), "");
}

/// Elsewhere they would be one file.
#[cfg(target_os = "linux")]
#[test]
fn two_files_that_differ_only_in_case_are_refused() {
    for twin in ["assets/Rig.gltf", "data/characters/Foe.toml", "data/Levels/x.toml"] {
        let game = small_game();
        game.write(twin, "");
        assert_says(&game, "differ only in letter case");
        assert!(game.try_load(Names::default()).content.is_none());
    }
}

#[test]
fn a_file_of_another_kind_is_called_what_it_is() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
    let cases = [
        ("rig.gltf", pointer, "a Git LFS pointer"),
        ("fx/glow.png", pointer, "a Git LFS pointer"),
        ("bruits d'épée/tap.wav", pointer, "a Git LFS pointer"),
        ("rig.gltf", "Kaydara FBX Binary  \0", "an FBX file"),
        ("rig.gltf", "; FBX 7.4.0 project file", "an FBX file"),
    ];
    for (path, bytes, kind) in cases {
        let game = small_game();
        game.write(&format!("assets/{path}"), bytes);
        assert_says(&game, &format!("`assets/{path}`: this is {kind}"));
    }
}
