//! A level's files as the editor sees them: what they place, and which file holds each thing.

mod changes;
mod entry;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};
use xxhash_rust::xxh3::xxh3_64;

pub use changes::LevelEdit;
pub use entry::{EntryKind, LevelEntry, rounded};

use super::EditHistory;
use super::history::is_read_only;
use super::patch::{merge, value_at};
use super::toml_file::{KeyPath, PathSegment, TomlFile, child_path};
use crate::content::files::{TextFile, fold_name, write_new};
use crate::content::loader::ADDITIVE_LISTS;
use crate::content::{Content, Files};

const NEW_LEVEL: &str = "player = { position = [0, 0, 0] }

[[pieces]] # The floor.
box = [12, 0.5, 12]
position = [0, -0.5, 0]
";

pub struct LevelSheet {
    /// The level's own file, and then each file that it extends.
    sources: Vec<Source>,
    pub entries: Vec<LevelEntry>,
    indices: BTreeMap<KeyPath, usize>,
}

struct Source {
    file: TomlFile,
    /// Without the keys that the files which extend it unset.
    data: Value,
    /// As in [`Content::files`].
    hash: u64,
}

impl LevelSheet {
    pub fn open(files: &Files, level: &str) -> Result<Self, String> {
        let source = |file: TomlFile| {
            let needs_fixing =
                |error: &str| format!("`{}` must be fixed first: {error}", file.path);
            let text =
                TextFile::decode_data(&file.bytes).map_err(|error| needs_fixing(&error))?.text;
            let mut data = text.parse::<Table>().map_err(|error| needs_fixing(error.message()))?;
            remove_hidden(&mut data, &[], &file);
            Ok(Source { data: data.into(), hash: xxh3_64(text.as_bytes()), file })
        };
        let sources = TomlFile::read_extends_chain(files, "levels", level)?.into_iter().map(source);
        let sources: Vec<Source> = sources.collect::<Result<_, String>>()?;
        let entries = LevelEntry::all_in(&merged(&sources));
        let indices = entries.iter().map(|entry| entry.path.clone()).zip(0..).collect();
        Ok(Self { sources, entries, indices })
    }

    /// Writes a level that has only a floor and the player's start.
    pub fn create(files: &Files, name: &str) -> Result<(), String> {
        if !files.is_editable() {
            return Err(EditHistory::BUILT_IN.into());
        }
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
        if !is_plain || !name.starts_with(char::is_alphanumeric) {
            return Err(
                "Name the level with letters, digits, `_` and `-`, and start with a letter".into(),
            );
        }
        let path = format!("data/levels/{name}.toml");
        if files.read(&path).is_ok() {
            return Err(format!("{path} already exists; choose another name"));
        }
        let written = match files.on_disk("data/levels") {
            Some(folder) => write_new(&folder.join(format!("{name}.toml")), NEW_LEVEL.as_bytes()),
            None => files.write(&path, NEW_LEVEL.as_bytes()),
        };
        written.map_err(|error| format!("{path} cannot be saved: {error}"))
    }

    /// Whether the files are still as they were read.
    pub fn is_current(&self, files: &Files) -> bool {
        let is_current =
            |file: &TomlFile| files.read(&file.path).is_ok_and(|now| *now == *file.bytes);
        self.sources.iter().all(|source| is_current(&source.file))
    }

    /// Whether `content` was loaded from this very text.
    pub fn is_loaded_in(&self, content: &Content) -> bool {
        self.sources.iter().all(|Source { file, hash, .. }| {
            let mut loaded = content.files.iter();
            loaded.any(|(path, other)| other == hash && fold_name(path) == fold_name(&file.path))
        })
    }

    /// Why the level's own file cannot be saved, if it cannot.
    pub fn obstacle(&self, files: &Files) -> Option<String> {
        let path = &self.sources[0].file.path;
        match files.is_editable() {
            false => Some(EditHistory::BUILT_IN.into()),
            true => is_read_only(files, path)
                .then(|| format!("{path} is read-only. Make it writable to edit the level.")),
        }
    }

    pub fn index_of(&self, path: &[PathSegment]) -> Option<usize> {
        self.indices.get(path).copied()
    }

    pub fn entry(&self, path: &[PathSegment]) -> Option<&LevelEntry> {
        self.entries.get(self.index_of(path)?)
    }

    pub fn marker(&self, name: &str) -> Option<&LevelEntry> {
        self.entry(&["markers".into(), name.into()])
    }

    /// The extended file that holds an entry or its position, unless the level's own file does.
    pub fn inherited_from(&self, entry: &LevelEntry) -> Option<&str> {
        let (holder, _) =
            self.locate(&child_path(&entry.path, "position")).or(self.locate(&entry.path))?;
        (holder > 0).then(|| self.sources[holder].file.path.as_str())
    }

    /// A level can only add to the pieces and lights that it inherits.
    pub fn can_override(entry: &LevelEntry) -> bool {
        !is_additive(&entry.path)
    }

    /// The path of the item at `index` in one file's top-level list.
    pub fn path_of(&self, file: &str, list: &str, index: usize) -> Option<KeyPath> {
        let source = self
            .sources
            .iter()
            .position(|source| fold_name(&source.file.path) == fold_name(file))?;
        let list = [PathSegment::from(list)];
        let bases = self.sources[source + 1..].iter().filter(|_| is_additive(&list));
        Some(child_path(
            &list,
            PathSegment::Index(index + bases.map(|base| base.length(&list)).sum::<usize>()),
        ))
    }

    /// Gives new entries the paths that they will have once they are added: at the end of their
    /// lists, or under names that are not taken.
    pub fn assign_paths(&self, entries: &mut [LevelEntry]) {
        let (mut lengths, mut taken) = (BTreeMap::new(), BTreeSet::new());
        for entry in entries {
            let Some(last) = entry.path.pop() else { continue };
            let last = match last {
                PathSegment::Index(_) => {
                    let length =
                        lengths.entry(entry.path.clone()).or_insert(self.length(&entry.path));
                    *length += 1;
                    PathSegment::Index(*length - 1)
                }
                PathSegment::Name(name) => {
                    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
                    let stem = stem.strip_suffix('_').unwrap_or(&name);
                    let mut names = std::iter::once(name.clone())
                        .chain((2..).map(|number: usize| format!("{stem}_{number}")));
                    let is_free = |name: &String| {
                        let path = child_path(&entry.path, name.as_str());
                        self.locate(&path).is_none() && taken.insert(path)
                    };
                    PathSegment::Name(names.find(is_free).unwrap_or_default())
                }
            };
            entry.path.push(last);
        }
    }

    fn length(&self, list: &[PathSegment]) -> usize {
        match is_additive(list) {
            true => self.sources.iter().map(|source| source.length(list)).sum(),
            false => self.locate(list).map_or(0, |(holder, _)| self.sources[holder].length(list)),
        }
    }

    /// The index of the source whose value at `path` is in use, and the path in that source.
    fn locate(&self, path: &[PathSegment]) -> Option<(usize, KeyPath)> {
        let (&[_, PathSegment::Index(mut index), ..], true) = (path, is_additive(path)) else {
            let holds = |source: &Source| value_at(&source.data, outside_lists(path)).is_some();
            return Some((self.sources.iter().position(holds)?, path.into()));
        };
        for (holder, source) in self.sources.iter().enumerate().rev() {
            match index.checked_sub(source.length(&path[..1])) {
                Some(later) => index = later,
                None => {
                    return Some((
                        holder,
                        [&path[..1], &[PathSegment::Index(index)], &path[2..]].concat(),
                    ));
                }
            }
        }
        None
    }
}

impl Source {
    fn length(&self, list: &[PathSegment]) -> usize {
        value_at(&self.data, list).and_then(Value::as_array).map_or(0, Vec::len)
    }
}

fn remove_hidden(table: &mut Table, path: &[PathSegment], file: &TomlFile) {
    table.retain(|key, value| {
        let path = child_path(path, key);
        if let Value::Table(inner) = value {
            remove_hidden(inner, &path, file);
        }
        !file.is_hidden(&path)
    });
}

/// Whether a path leads to or into a list that adds to the one that it inherits.
fn is_additive(path: &[PathSegment]) -> bool {
    path.first()
        .and_then(PathSegment::name)
        .is_some_and(|key| ADDITIVE_LISTS.contains(&("levels", key)))
}

/// The part of a path that leads to the first list on it.
fn outside_lists(path: &[PathSegment]) -> &[PathSegment] {
    &path[..path.iter().take_while(|key| key.name().is_some()).count()]
}

/// The level's data after `extends`: tables merge key by key, additive lists are joined, and
/// anything else is replaced.
fn merged(sources: &[Source]) -> Value {
    let mut all = Value::Table(Table::new());
    sources.iter().rev().for_each(|source| merge(&mut all, &source.data));
    for (key, list) in all.as_table_mut().into_iter().flatten() {
        if is_additive(&[key.as_str().into()]) {
            let lists = sources.iter().rev().filter_map(|source| source.data.get(key)?.as_array());
            *list = Value::Array(lists.flatten().cloned().collect());
        }
    }
    all
}
