//! However an editor or a system saves the files, the game is the same or a message gives the
//! cause.

use super::{assert_reports, problem_lines, small_game};
use crate::content::{AssetCache, Content, Files, Names};
use crate::session::{InputSource, Session};
use crate::sim::Setup;
use crate::sim::tests::lab::Game;

/// The hash of the files, and of a short fight.
fn hashes(files: &Files) -> (u64, u64) {
    let loaded = Content::load(files, Names::default(), &mut AssetCache::default());
    assert_eq!(loaded.problems, []);
    let content = loaded.content.unwrap();
    let (hash, setup) = (content.hash(), Setup::of(content.start));
    let mut session = Session::new(content.into(), setup, InputSource::Bot).unwrap();
    (0..150).for_each(|_| session.step([]));
    assert!(session.sim.score().damage > 0);
    (hash, session.sim.state_hash())
}

fn resaved(save: impl Fn(String) -> Vec<u8>) -> (u64, u64) {
    let game = small_game();
    game.files().walk("data").iter().for_each(|path| game.write(path, save(game.read(path))));
    hashes(&game.files())
}

fn renamed(rename: impl Fn(&str) -> String) -> (u64, u64) {
    let (clean, game) = (small_game().files_and_bytes(), Game(tempfile::tempdir().unwrap()));
    clean.into_iter().for_each(|(path, bytes)| game.write(&rename(&path), bytes));
    hashes(&game.files())
}

impl Game {
    fn files_and_bytes(&self) -> Vec<(String, Vec<u8>)> {
        let paths = ["assets", "data"].into_iter().flat_map(|top| self.files().walk(top));
        paths.map(|path| (path.clone(), self.files().read(&path).unwrap().into())).collect()
    }
}

#[test]
fn encodings_and_line_endings_change_no_hash() {
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 =
        |text, unit: fn(u16) -> [u8; 2]| windows(text).encode_utf16().flat_map(unit).collect();
    let variants = [
        resaved(|text| windows(text).into()),
        resaved(|text| text.replace('\n', "\r").into()),
        resaved(|text| utf16(text, u16::to_le_bytes)),
        resaved(|text| utf16(text, u16::to_be_bytes)),
    ];
    assert_eq!(variants, [hashes(&small_game().files()); 4]);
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
    let (_, clean) = hashes(&small_game().files());
    for swaps in swaps {
        let swap =
            |text| swaps.iter().fold(text, |text: String, (old, new)| text.replace(old, new));
        assert_eq!(resaved(|text| swap(text).into()).1, clean, "{swaps:?}");
    }
}

#[test]
fn file_names_may_use_any_case_or_decomposed_accents() {
    let variants = [renamed(str::to_uppercase), renamed(|path| path.replace('é', "e\u{301}"))];
    assert_eq!(variants, [hashes(&small_game().files()); 2]);
}

#[test]
fn editors_temporary_files_are_ignored() {
    let game = small_game();
    let clean = (hashes(&game.files()), game.files().walk("data"));
    let temporary_files = "foe.toml~ .foe.toml.swp #foe.toml# .#foe.toml ._foe.toml ~$foe.toml foe.toml.BAK \
        foe.toml.orig foe.toml___jb_tmp___ 4913 Thumbs.db .DS_Store .sec.fx __MACOSX/foe.fx";
    for name in temporary_files.split(' ') {
        game.write(&format!("data/characters/{name}"), b"\xff\0");
        game.write(&format!("data/fx/{name}"), b"\xff\0");
    }
    assert_eq!((hashes(&game.files()), game.files().walk("data")), clean);
}

#[cfg(unix)]
#[test]
fn a_game_may_be_behind_a_symlink_and_contain_internal_symlinks() {
    use std::os::unix::fs::symlink;
    let (game, parent) = (small_game(), tempfile::tempdir().unwrap());
    let clean = hashes(&game.files());
    let (root, link) = (game.0.path(), parent.path().join("mon jeu préféré"));
    std::fs::rename(root.join("assets"), root.join("art")).unwrap();
    symlink("art", root.join("assets")).and_then(|()| symlink(root, &link)).unwrap();
    // This is how Emacs locks a file.
    symlink("someone@somewhere", root.join("data/characters/.#foe.toml")).unwrap();
    assert_eq!(hashes(&Files::Folder(link)), clean);
}

#[test]
fn a_common_typing_mistake_is_explained() {
    let (stick, part) = ("data/weapons/stick.toml", "data/fx/étincelle.part");
    let mistakes: [(_, &[u8], _); 13] = [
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
    for (path, text, cause) in mistakes {
        let game = small_game();
        game.write(path, text);
        assert_reports(&game, cause);
    }
    let game = small_game();
    game.write(part, "InitialVelocity 1,0,0\nStartSize 1, 2");
    assert_eq!(problem_lines(&game), "");
}

/// On other systems, the two names would be one file.
#[cfg(target_os = "linux")]
#[test]
fn two_files_that_differ_only_in_case_are_rejected() {
    for duplicate in ["assets/Rig.gltf", "data/characters/Foe.toml", "data/Levels/x.toml"] {
        let game = small_game();
        game.write(duplicate, "");
        assert_reports(&game, "differ only in letter case");
        assert!(game.try_load(Names::default()).content.is_none());
    }
}

#[test]
fn a_file_of_the_wrong_format_is_identified() {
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
        assert_reports(&game, &format!("`assets/{path}`: this is {kind}"));
    }
}
