//! Which files a game's rules come from, so that two machines can compare theirs.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::content::Content;

/// How many files a refusal names.
const MAX_NAMED: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub title: String,
    /// Each file's hash, by its folded path.
    files: BTreeMap<String, u64>,
    /// A snapshot holds names by number, so both machines must number them alike.
    pub names_hash: u64,
}

impl Manifest {
    pub fn of(content: &Content) -> Self {
        let mut names = Xxh3::new();
        for name in content.names.texts() {
            names.update(name.as_bytes());
            names.update(&[0]);
        }
        let (title, files) = (content.title.clone(), content.fight_files());
        Self { title, files, names_hash: names.digest() }
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// The paths that only one of the two has, or whose files differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> BTreeSet<&'a str> {
        let paths = self.files.keys().chain(other.files.keys()).map(String::as_str);
        paths.filter(|&path| self.files.get(path) != other.files.get(path)).collect()
    }

    /// Why `guest` cannot join, unless it differs only in files that the host has edited during
    /// this match, and will send.
    pub fn refusal(&self, guest: &Self, is_edited: impl Fn(&str) -> bool) -> Option<String> {
        let mut paths = self.differences(guest);
        paths.retain(|&path| !is_edited(path));
        if paths.is_empty() {
            return None;
        }
        if guest.title != self.title {
            return Some(format!("the host plays “{}”, and not “{}”", self.title, guest.title));
        }
        let describe = |path: &&str| match (self.has(path), guest.has(path)) {
            (true, true) => format!("`{path}` differs"),
            (true, false) => format!("only the host has `{path}`"),
            (false, _) => format!("the host lacks `{path}`"),
        };
        let mut named: Vec<String> = paths.iter().take(MAX_NAMED).map(describe).collect();
        named
            .extend((paths.len() > MAX_NAMED).then(|| format!("{} more", paths.len() - MAX_NAMED)));
        Some(format!("the host plays by other rules: {}; get the host's copy", named.join(", ")))
    }
}
