//! Resolves paths through folder listings, so that no path can refer to anything outside the game.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::paths::to_nfc;
use super::{
    Files, MAX_FILE_BYTES, embedded, fold_name, is_editor_temp_file, normalise, read_limited,
};
use crate::content::unknown_name;

const MAX_FOLDER_DEPTH: usize = 10;

/// Resolves and reads a game's paths. It caches folder listings, so keep it for one load at most.
pub struct FileFinder<'a> {
    files: &'a Files,
    listings: RefCell<HashMap<String, Rc<[FolderEntry]>>>,
}

struct FolderEntry {
    /// The name as it is spelt on disk.
    name: String,
    folded: String,
    is_folder: bool,
    /// The canonical target, if this is a symlink.
    target: Option<PathBuf>,
}

impl<'a> FileFinder<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, listings: RefCell::default() }
    }

    pub fn root(&self) -> &'a Files {
        self.files
    }

    /// Returns the path as the file system spells it, and the file's bytes.
    pub fn read(&self, path: &str) -> Result<(String, Cow<'static, [u8]>), String> {
        let path = self.locate(path)?;
        if let Some(bytes) = self.files.patch().and_then(|patch| patch.edits.bytes(&path)) {
            return Ok((to_nfc(&path), bytes.to_vec().into()));
        }
        let bytes = match (self.files.folder(), self.files.memory()) {
            (Some(folder), _) => read_limited(&folder.join(&path), MAX_FILE_BYTES)
                .map(|bytes| Some(bytes.into()))
                .map_err(|error| format!("cannot read `{path}`: {error}"))?,
            (_, Some(memory)) => memory.contents().files.bytes(&path).map(|it| it.to_vec().into()),
            _ => embedded::contents(self.files.unpatched(), &path).map(Cow::from),
        };
        Ok((to_nfc(&path), bytes.ok_or_else(|| format!("`{path}` is a folder"))?))
    }

    /// As [`Files::list`].
    pub fn list(&self, folder: &str) -> Vec<String> {
        let Ok(folder) = self.locate(folder) else { return Vec::new() };
        let entries = self.entries(&folder);
        let listed = entries.iter().filter(|entry| self.is_listed(&folder, entry));
        listed.map(|entry| to_nfc(&entry.name)).collect()
    }

    /// As [`Files::walk`]. A folder that cannot be entered counts as a file.
    pub fn walk(&self, folder: &str) -> Vec<String> {
        let mut paths = Vec::new();
        self.collect_paths(folder, &mut HashSet::new(), &mut paths);
        paths
    }

    fn collect_paths(
        &self,
        folder: &str,
        followed: &mut HashSet<PathBuf>,
        paths: &mut Vec<String>,
    ) {
        let Ok(stored) = self.locate(folder) else { return };
        for entry in self.entries(&stored).iter().filter(|entry| self.is_listed(&stored, entry)) {
            let path = format!("{folder}/{}", to_nfc(&entry.name));
            if !entry.is_folder || self.locate(&path).is_err() {
                paths.push(path);
                continue;
            }
            // Symlinks can form cycles, so follow each target once and never into an ancestor.
            let is_unvisited = entry.target.as_ref().is_none_or(|target| {
                self.canonical_path(&stored).is_some_and(|here| !here.starts_with(target))
                    && followed.insert(target.clone())
            });
            if is_unvisited && path.matches('/').count() < MAX_FOLDER_DEPTH {
                self.collect_paths(&path, followed, paths);
            }
        }
    }

    /// Resolves a path from a data file to its spelling on disk.
    pub fn locate(&self, written: &str) -> Result<String, String> {
        let path = normalise(written)?;
        let mut found = String::new();
        for component in path.split_terminator('/') {
            let (entries, folded) = (self.entries(&found), fold_name(component));
            found.extend((!found.is_empty()).then_some('/'));
            let first = entries.partition_point(|entry| entry.folded < folded);
            let mut matches = entries[first..].iter().take_while(|entry| entry.folded == folded);
            let entry = matches
                .next()
                .ok_or_else(|| not_found_message(written, &path, &found, &entries))?;
            if let Some(duplicate) = matches.next() {
                return Err(format!(
                    "`{found}{}` and `{found}{}` differ only in letter case or in how an accent is stored, and some systems cannot hold both; rename or delete one",
                    entry.name, duplicate.name
                ));
            }
            found += &entry.name;
            if let Some(target) = &entry.target
                && self.canonical_path("").is_none_or(|root| !target.starts_with(root))
            {
                return Err(format!(
                    "`{found}` is a link that leaves the game's folder; put a copy in its place"
                ));
            }
        }
        Ok(found)
    }

    fn canonical_path(&self, stored: &str) -> Option<PathBuf> {
        self.files.folder()?.join(stored).canonicalize().ok()
    }

    fn is_listed(&self, folder: &str, entry: &FolderEntry) -> bool {
        !is_editor_temp_file(&entry.name)
            && match self.files.unpatched() {
                Files::Template(template) => template.lists(&Path::new(folder).join(&entry.name)),
                _ => true,
            }
    }

    /// A folder's entries, sorted by folded name so that letter case never affects the simulation.
    fn entries(&self, folder: &str) -> Rc<[FolderEntry]> {
        let list = || {
            let entry = |(name, is_folder): (&str, bool)| FolderEntry::new(name, is_folder, None);
            let mut entries = match (self.files.folder(), self.files.memory()) {
                (Some(root), _) => disk_entries(&root.join(folder)),
                (_, Some(memory)) => memory.contents().files.entries(folder).map(entry).collect(),
                _ => embedded::entries(self.files.unpatched(), folder)
                    .into_iter()
                    .map(entry)
                    .collect(),
            };
            if let Some(patch) = self.files.patch() {
                entries.retain(|entry| {
                    !patch.edits.covers(format!("{folder}/{}", entry.name).trim_start_matches('/'))
                });
                let mut known: HashSet<_> = entries.iter().map(|it| it.folded.clone()).collect();
                let added =
                    patch.edits.entries(folder).filter(|(name, _)| known.insert(fold_name(name)));
                entries.extend(added.map(entry));
            }
            entries.sort_by(|a, b| (&a.folded, &a.name).cmp(&(&b.folded, &b.name)));
            entries.dedup_by(|a, b| a.name == b.name);
            entries.into()
        };
        self.listings.borrow_mut().entry(folder.into()).or_insert_with(list).clone()
    }
}

impl FolderEntry {
    fn new(name: &str, is_folder: bool, target: Option<PathBuf>) -> Self {
        Self { name: name.into(), folded: fold_name(name), is_folder, target }
    }
}

/// Broken symlinks are skipped.
fn disk_entries(folder: &Path) -> Vec<FolderEntry> {
    let read = |entry: std::fs::DirEntry| {
        let kind = entry.file_type().ok()?;
        let target = kind.is_symlink().then(|| entry.path().canonicalize()).transpose().ok()?;
        let is_folder = target.as_deref().map_or(kind.is_dir(), Path::is_dir);
        Some(FolderEntry::new(entry.file_name().to_str()?, is_folder, target))
    };
    folder.read_dir().into_iter().flatten().flatten().filter_map(read).collect()
}

/// `found` is the part of `path` that exists, and `entries` are what it holds.
fn not_found_message(written: &str, path: &str, found: &str, entries: &[FolderEntry]) -> String {
    // An absolute path shows up as one of these markers, because it has been appended to a folder.
    if ["//", "/\\", ":/", ":\\", "/~/"].iter().any(|marker| written.contains(marker)) {
        let fix = "a full path cannot be used, so copy the file into the game";
        return format!("no file `{path}`; {fix}");
    }
    // In double quotes, TOML reads the `\t` of `sounds\tap.ogg` as a tab.
    if path.contains(char::is_control) {
        return format!(
            "no file `{}`; in a path, write / in place of each \\",
            path.escape_debug()
        );
    }
    let is_last = path.matches('/').count() == found.matches('/').count();
    let names = entries.iter().map(|entry| &entry.name).filter(|name| !is_editor_temp_file(name));
    let choices: Vec<_> = names.map(|name| format!("{found}{name}")).collect();
    match is_last && !choices.is_empty() {
        true => unknown_name("file", path, choices),
        false => format!("no file `{path}`"),
    }
}
