//! Finds files by going through folders' listings, so that no path can name anything outside them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::names::composed;
use super::{Files, LARGEST_FILE, embedded, fold, is_editor_dropping, normalise, read_whole};
use crate::content::unknown_name;

const DEEPEST_FOLDER: usize = 10;

/// Lists each folder once, and so is kept for no longer than one load.
pub struct Finder<'a> {
    files: &'a Files,
    listings: RefCell<HashMap<String, Rc<[Entry]>>>,
}

struct Entry {
    /// As it is stored.
    name: String,
    folded: String,
    is_folder: bool,
    /// Where it ends up, if it is a link.
    target: Option<PathBuf>,
}

impl<'a> Finder<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, listings: RefCell::default() }
    }

    /// The file's own spelling of the path, and its bytes.
    pub fn read(&self, path: &str) -> Result<(String, Cow<'static, [u8]>), String> {
        let path = self.locate(path)?;
        let bytes = match self.files.folder() {
            Some(folder) => read_whole(&folder.join(&path), LARGEST_FILE)
                .map_err(|error| format!("cannot read `{path}`: {error}"))?
                .into(),
            None => embedded::contents(self.files, &path)
                .ok_or_else(|| format!("`{path}` is a folder"))?
                .into(),
        };
        Ok((composed(&path), bytes))
    }

    /// As [`Files::list`].
    pub fn list(&self, folder: &str) -> Vec<String> {
        let Ok(folder) = self.locate(folder) else { return Vec::new() };
        let entries = self.entries(&folder);
        let listed = entries.iter().filter(|entry| self.lists(&folder, entry));
        listed.map(|entry| composed(&entry.name)).collect()
    }

    /// As [`Files::walk`]. A folder that cannot be entered counts as a file.
    pub fn walk(&self, folder: &str) -> Vec<String> {
        let mut paths = Vec::new();
        self.gather(folder, &mut HashSet::new(), &mut paths);
        paths
    }

    fn gather(&self, folder: &str, followed: &mut HashSet<PathBuf>, paths: &mut Vec<String>) {
        let Ok(stored) = self.locate(folder) else { return };
        for entry in self.entries(&stored).iter().filter(|entry| self.lists(&stored, entry)) {
            let path = format!("{folder}/{}", composed(&entry.name));
            if !entry.is_folder || self.locate(&path).is_err() {
                paths.push(path);
                continue;
            }
            // Links can make a folder hold itself, many times over.
            let is_fresh = entry.target.as_ref().is_none_or(|target| {
                self.real(&stored).is_some_and(|here| !here.starts_with(target))
                    && followed.insert(target.clone())
            });
            if is_fresh && path.matches('/').count() < DEEPEST_FOLDER {
                self.gather(&path, followed, paths);
            }
        }
    }

    /// The path as it is stored.
    pub fn locate(&self, written: &str) -> Result<String, String> {
        let path = normalise(written)?;
        let mut found = String::new();
        for wanted in path.split_terminator('/') {
            let (entries, folded) = (self.entries(&found), fold(wanted));
            found.extend((!found.is_empty()).then_some('/'));
            let first = entries.partition_point(|entry| entry.folded < folded);
            let mut alike = entries[first..].iter().take_while(|entry| entry.folded == folded);
            let entry = alike.next().ok_or_else(|| missing(written, &path, &found, &entries))?;
            if let Some(twin) = alike.next() {
                return Err(format!(
                    "`{found}{}` and `{found}{}` differ only in letter case or in how an accent is stored, and some systems cannot hold both; rename or delete one",
                    entry.name, twin.name
                ));
            }
            found += &entry.name;
            if let Some(target) = &entry.target
                && self.real("").is_none_or(|root| !target.starts_with(root))
            {
                return Err(format!(
                    "`{found}` is a link that leaves the game's folder; put a copy in its place"
                ));
            }
        }
        Ok(found)
    }

    fn real(&self, stored: &str) -> Option<PathBuf> {
        self.files.folder()?.join(stored).canonicalize().ok()
    }

    fn lists(&self, folder: &str, entry: &Entry) -> bool {
        !is_editor_dropping(&entry.name)
            && (!matches!(self.files, Files::Starter)
                || embedded::starter_lists(&Path::new(folder).join(&entry.name)))
    }

    /// In the order of their folded names, so that the case of a name never changes a fight.
    fn entries(&self, folder: &str) -> Rc<[Entry]> {
        let list = || {
            let mut entries = match self.files.folder() {
                Some(root) => stored_entries(&root.join(folder)),
                None => embedded::entries(self.files, folder)
                    .into_iter()
                    .map(|(name, is_folder)| Entry::new(name, is_folder, None))
                    .collect(),
            };
            entries.sort_by(|a, b| (&a.folded, &a.name).cmp(&(&b.folded, &b.name)));
            entries.dedup_by(|a, b| a.name == b.name);
            entries.into()
        };
        self.listings.borrow_mut().entry(folder.into()).or_insert_with(list).clone()
    }
}

impl Entry {
    fn new(name: &str, is_folder: bool, target: Option<PathBuf>) -> Self {
        Self { name: name.into(), folded: fold(name), is_folder, target }
    }
}

/// A link that leads nowhere is left out.
fn stored_entries(folder: &Path) -> Vec<Entry> {
    let read = |entry: std::fs::DirEntry| {
        let kind = entry.file_type().ok()?;
        let target = kind.is_symlink().then(|| entry.path().canonicalize()).transpose().ok()?;
        let is_folder = target.as_deref().map_or(kind.is_dir(), Path::is_dir);
        Some(Entry::new(entry.file_name().to_str()?, is_folder, target))
    };
    folder.read_dir().into_iter().flatten().flatten().filter_map(read).collect()
}

/// `found` is the part of `path` that exists, and `entries` are what it holds.
fn missing(written: &str, path: &str, found: &str, entries: &[Entry]) -> String {
    // What was written has been joined to the folder that it should start from.
    if ["//", "/\\", ":/", ":\\", "/~/"].iter().any(|sign| written.contains(sign)) {
        let remedy = "a full path cannot be used, so copy the file into the game";
        return format!("no file `{path}`; {remedy}");
    }
    // In double quotes, TOML reads the `\t` of `sounds\tap.ogg` as a tab.
    if path.contains(char::is_control) {
        return format!(
            "no file `{}`; in a path, write / in place of each \\",
            path.escape_debug()
        );
    }
    let is_last = path.matches('/').count() == found.matches('/').count();
    let names = entries.iter().map(|entry| &entry.name).filter(|name| !is_editor_dropping(name));
    let choices: Vec<_> = names.map(|name| format!("{found}{name}")).collect();
    match is_last && !choices.is_empty() {
        true => unknown_name("file", path, choices),
        false => format!("no file `{path}`"),
    }
}
