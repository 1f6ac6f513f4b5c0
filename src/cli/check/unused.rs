//! Finds the files that are in a game's folder and play no part in it.

use std::collections::BTreeSet;

use crate::content::files::decode_text;
use crate::content::{Content, Files, Problem};

/// Anything else under `assets/` is the designer's own: a .blend file, or a licence.
const ASSETS: [&str; 14] = [
    "glb", "gltf", "bin", "png", "jpg", "jpeg", "webp", "ogg", "wav", "flac", "mp3", "ttf", "otf",
    "toml",
];
/// Anything else under `data/` was surely meant for the game.
const NOTES: [&str; 3] = ["md", "txt", "json"];

pub fn files(files: &Files, content: &Content) -> Vec<Problem> {
    let read: BTreeSet<String> = content.files.keys().map(|path| path.to_lowercase()).collect();
    let assets = files.walk("assets").into_iter().filter(|path| has_ending(path, &ASSETS));
    let data = files.walk("data").into_iter().filter(|path| !has_ending(path, &NOTES));
    let unread = assets.chain(data).filter(|path| !read.contains(&path.to_lowercase()));
    let message = "nothing in the game uses this file; name it where it is needed, or delete it";
    unread
        .chain(unplayed_effects(files, content))
        .map(|path| Problem::warning(&path, message))
        .collect()
}

/// Every effect is read, so one counts as used if any other file has its name outside a comment.
fn unplayed_effects(files: &Files, content: &Content) -> Vec<String> {
    let mut named = BTreeSet::new();
    for path in
        content.files.keys().filter(|path| has_ending(path, &["toml", "fx", "part", "bhvr"]))
    {
        let text = files.read(path).and_then(|bytes| decode_text(&bytes)).unwrap_or_default();
        let text = text.to_lowercase();
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        named.extend(lines.filter(|line| line.contains(".fx")).map(str::to_owned));
    }
    let worn = content.characters.iter().filter_map(|(_, character)| character.worn_fx);
    let worn: Vec<_> = worn.collect();
    let is_named = |path: &str| {
        let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
        let is_whole = |before: &str| !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        named.iter().any(|line| line.match_indices(&name).any(|(at, _)| is_whole(&line[..at])))
    };
    let paths = content.scripts.iter().filter(|(id, _)| !worn.contains(id));
    let paths = paths.map(|(id, _)| content.name(id)).filter(|path| !is_named(path));
    paths.map(|path| format!("data/fx/{path}")).collect()
}

fn has_ending(path: &str, endings: &[&str]) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, own)| endings.iter().any(|end| own.eq_ignore_ascii_case(end)))
}
