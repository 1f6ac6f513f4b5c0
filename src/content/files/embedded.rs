//! The demo and the starter template, which are embedded in the binary.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::Files;

static DEMO_DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");
static DEMO_ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
static STARTER_DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter/data");
const BORROWED: &str = include_str!("../../../starter/borrowed.txt");

pub fn contents(files: &Files, path: &str) -> Option<&'static [u8]> {
    layers(files, path).find_map(|(layer, inner)| layer.get_file(inner)).map(|file| file.contents())
}

/// Each name in a folder, and whether it is a folder too.
pub fn entries(files: &Files, folder: &str) -> Vec<(&'static str, bool)> {
    if folder.is_empty() {
        return vec![("assets", true), ("data", true)];
    }
    layers(files, folder)
        .filter_map(
            |(layer, inner)| if inner.is_empty() { Some(layer) } else { layer.get_dir(inner) },
        )
        .flat_map(Dir::entries)
        .filter_map(|entry| Some((entry.path().file_name()?.to_str()?, entry.as_dir().is_some())))
        .collect()
}

/// Whether a path appears in the starter template's folder listings.
pub fn starter_lists(path: &Path) -> bool {
    let Ok(inner) = path.strip_prefix("data") else { return true };
    STARTER_DATA.contains(inner)
        || BORROWED.lines().any(|borrowed| Path::new(borrowed).starts_with(path))
}

/// The embedded folders to search for a path, in priority order, each with the path inside it.
fn layers<'a>(
    files: &Files,
    path: &'a str,
) -> impl Iterator<Item = (&'static Dir<'static>, &'a str)> {
    let (top, inner) = path.split_once('/').unwrap_or((path, ""));
    let layers = match (files, top) {
        (Files::Starter, "data") => vec![&STARTER_DATA, &DEMO_DATA],
        (_, "data") => vec![&DEMO_DATA],
        (_, "assets") => vec![&DEMO_ASSETS],
        _ => Vec::new(),
    };
    layers.into_iter().map(move |layer| (layer, inner))
}
