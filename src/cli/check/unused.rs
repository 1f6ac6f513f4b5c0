//! Finds files in a game's folder that the game never uses.

use std::collections::{BTreeSet, HashSet};

use crate::content::files::{FileFinder, TextFile, fold_name};
use crate::content::{Content, Files, Problem};

/// Other files under `assets/`, such as a .blend file or a licence, are not meant for the game.
const ASSET_EXTENSIONS: [&str; 15] = [
    "glb", "gltf", "bin", "png", "jpg", "jpeg", "webp", "ktx2", "ogg", "wav", "flac", "mp3", "ttf",
    "otf", "toml",
];
/// All other files under `data/` are assumed to be meant for the game.
const NOTE_EXTENSIONS: [&str; 3] = ["md", "txt", "json"];

pub fn files(files: &Files, content: &Content) -> Vec<Problem> {
    let read: BTreeSet<String> = content.files.keys().map(|path| path.to_lowercase()).collect();
    let assets =
        files.walk("assets").into_iter().filter(|path| has_extension(path, &ASSET_EXTENSIONS));
    let data = files.walk("data").into_iter().filter(|path| !has_extension(path, &NOTE_EXTENSIONS));
    let unread = assets.chain(data).filter(|path| !read.contains(&path.to_lowercase()));
    let message = "nothing in the game uses this file; name it where it is needed, or delete it";
    unread
        .chain(unplayed_effects(files, content))
        .map(|path| Problem::warning(&path, message))
        .collect()
}

/// Every effect is loaded, so an effect counts as used only if a file names it outside a comment.
fn unplayed_effects(files: &Files, content: &Content) -> Vec<String> {
    let worn = content.characters.iter().filter_map(|(_, character)| character.persistent_fx);
    // An empty one keeps its character from inheriting another.
    let named = content
        .characters
        .iter()
        .filter_map(|(id, _)| content.names.find(&format!("characters/{}.fx", content.name(id))));
    let worn: HashSet<_> = worn.chain(named).collect();
    let paths = content.scripts.iter().filter(|(id, _)| !worn.contains(id));
    let paths = paths.map(|(id, _)| content.name(id));
    let file_name = |path: &str| fold_name(path.rsplit('/').next().unwrap_or(path));
    let mut unreferenced: HashSet<String> = paths.clone().map(file_name).collect();
    let longest = unreferenced.iter().map(String::len).max().unwrap_or(0);
    // Sharing one finder means that each folder is listed only once.
    let finder = FileFinder::new(files);
    for path in content
        .files
        .keys()
        .filter(|path| has_extension(path, &["toml", "fx", "part", "bhvr", "rhai"]))
    {
        let Ok((_, bytes)) = finder.read(path) else { continue };
        let text = fold_name(&TextFile::decode(&bytes).text);
        for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
            possible_names(line, longest).for_each(|name| _ = unreferenced.remove(name));
        }
    }
    let paths = paths.filter(|path| unreferenced.contains(&file_name(path)));
    paths.map(|path| format!("data/fx/{path}")).collect()
}

/// Every substring of up to `longest` bytes that starts a word and ends in `.fx`. Names may contain
/// spaces.
fn possible_names(line: &str, longest: usize) -> impl Iterator<Item = &str> {
    let starts_word = move |&start: &usize| {
        line.get(..start)
            .is_some_and(|before| !before.ends_with(|c: char| c.is_alphanumeric() || c == '_'))
    };
    line.match_indices(".fx").flat_map(move |(dot, extension)| {
        let end = dot + extension.len();
        (end.saturating_sub(longest)..=dot).filter(starts_word).map(move |start| &line[start..end])
    })
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| {
        extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
    })
}
