//! The demo and the templates, which are embedded in the binary.

use std::fmt;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::Files;

/// A page downloads its own game, so its runtime carries none.
macro_rules! embed {
    ($name:ident, $path:tt) => {
        #[cfg(not(target_family = "wasm"))]
        static $name: Dir = include_dir!($path);
        #[cfg(target_family = "wasm")]
        static $name: Dir = Dir::new("", &[]);
    };
}

embed!(DEMO_DATA, "$CARGO_MANIFEST_DIR/data");
embed!(DEMO_ASSETS, "$CARGO_MANIFEST_DIR/assets");
embed!(TEMPLATES, "$CARGO_MANIFEST_DIR/templates");

/// A game that `quillon new` can write. Each folder of `templates/` is one, with its own `data/`
/// and a `borrowed.txt` that lists the demo's data files that it shares.
#[derive(Clone, Copy)]
pub struct Template(&'static Dir<'static>);

impl Template {
    pub fn all() -> impl Iterator<Item = Self> {
        TEMPLATES.dirs().map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|template| template.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.0.path().to_str().unwrap_or_default()
    }

    /// Whether a path appears in the template's folder listings.
    pub(super) fn lists(self, path: &Path) -> bool {
        let borrowed = self.0.get_file(self.0.path().join("borrowed.txt"));
        let borrowed = borrowed.and_then(|file| file.contents_utf8()).unwrap_or_default();
        !path.starts_with("data")
            || self.0.contains(self.0.path().join(path))
            || borrowed.lines().any(|line| Path::new(line).starts_with(path))
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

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
            |(layer, inner)| if inner == layer.path() { Some(layer) } else { layer.get_dir(inner) },
        )
        .flat_map(Dir::entries)
        .filter_map(|entry| Some((entry.path().file_name()?.to_str()?, entry.as_dir().is_some())))
        .collect()
}

/// The embedded folders to search for a path, in priority order, each with the path inside it.
fn layers(files: &Files, path: &str) -> impl Iterator<Item = (&'static Dir<'static>, PathBuf)> {
    let (top, inner) = path.split_once('/').unwrap_or((path, ""));
    let own = match (files, top) {
        (Files::Template(Template(folder)), "data") => Some((*folder, folder.path().join(path))),
        _ => None,
    };
    let demo = match top {
        "data" => Some(&DEMO_DATA),
        "assets" => Some(&DEMO_ASSETS),
        _ => None,
    };
    own.into_iter().chain(demo.map(|layer| (layer, inner.into())))
}
