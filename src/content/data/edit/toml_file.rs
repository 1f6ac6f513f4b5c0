//! One TOML file, as it was when it was read.

use std::collections::BTreeSet;

use toml_edit::{Document, Item};

use crate::content::Files;
use crate::content::data::inheritance::split_key;
use crate::content::files::TextFile;

/// One segment of a path through a file's tables and lists.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PathSegment {
    Name(String),
    Index(usize),
}

pub type KeyPath = Vec<PathSegment>;

impl PathSegment {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Index(_) => None,
        }
    }
}

pub fn child_path(keys: &[PathSegment], last: impl Into<PathSegment>) -> KeyPath {
    keys.iter().cloned().chain([last.into()]).collect()
}

impl From<&str> for PathSegment {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

pub struct TomlFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub file: TextFile,
    pub document: Document<String>,
    /// The inherited keys that it leaves out.
    unset: BTreeSet<KeyPath>,
    /// The keys that the files which extend it leave out.
    hidden: BTreeSet<KeyPath>,
}

impl TomlFile {
    /// Reads `data/FOLDER/NAME.toml`, and then each file that it `extends`.
    pub fn read_extends_chain(
        files: &Files,
        folder: &str,
        name: &str,
    ) -> Result<Vec<Self>, String> {
        let (mut chain, mut next) = (Vec::<Self>::new(), Some(name.to_owned()));
        while let Some(name) = next {
            let path = format!("data/{folder}/{name}.toml");
            if chain.iter().any(|source| source.path == path) {
                return Err(format!("`extends` forms a cycle at `{path}`; remove one"));
            }
            let bytes = files.read(&path)?.into_owned();
            let needs_fixing = |error| format!("`{path}` must be fixed first: {error}");
            // Saving would turn bytes that could not be decoded into U+FFFD.
            let file = TextFile::decode(&bytes).well_formed().map_err(needs_fixing)?;
            let document = parse(&file.text).map_err(needs_fixing)?;
            next = document.get("extends").and_then(Item::as_str).map(str::to_owned);
            let unset = unset_keys(&document).into_iter().map(|(_, key)| key).collect();
            let hidden = chain.last().map(|child| &child.hidden | &child.unset).unwrap_or_default();
            chain.push(Self { path, bytes, file, document, unset, hidden });
        }
        Ok(chain)
    }

    /// The value at `keys`, unless a file that extends this one unsets it.
    pub fn get(&self, keys: &[PathSegment]) -> Option<&Item> {
        find(&self.document, keys).filter(|_| !self.is_hidden(keys))
    }

    /// Whether a file that extends this one unsets `keys`, or a table that holds it.
    pub fn is_hidden(&self, keys: &[PathSegment]) -> bool {
        is_within(keys, &self.hidden)
    }

    /// Whether this file unsets `keys`, or a table that holds it.
    pub fn unsets(&self, keys: &[PathSegment]) -> bool {
        is_within(keys, &self.unset)
    }
}

/// Whether `keys` is one of `paths`, or leads through one.
pub fn is_within(keys: &[PathSegment], paths: &BTreeSet<KeyPath>) -> bool {
    (1..=keys.len()).any(|depth| paths.contains(&keys[..depth]))
}

/// Where each key of a file's `unset` is written, and the path that it names.
pub fn unset_keys(document: &Document<String>) -> Vec<(KeyPath, KeyPath)> {
    let list = [PathSegment::from("unset")];
    let places = match find(document, &list).and_then(Item::as_array) {
        Some(keys) => (0..keys.len()).map(|at| child_path(&list, PathSegment::Index(at))).collect(),
        None => vec![list.to_vec()],
    };
    let read = |place: KeyPath| {
        let names = split_key(find(document, &place)?.as_str()?)?;
        Some((place, names.into_iter().map(PathSegment::Name).collect()))
    };
    places.into_iter().filter_map(read).collect()
}

pub fn parse(text: &str) -> Result<Document<String>, String> {
    Document::parse(text.to_owned()).map_err(|error| error.message().into())
}

pub fn find<'a>(document: &'a Document<String>, keys: &[PathSegment]) -> Option<&'a Item> {
    keys.iter().try_fold(document.as_item(), |item, key| match key {
        PathSegment::Name(name) => item.get(name),
        PathSegment::Index(index) => item.get(index),
    })
}

pub fn number(item: &Item) -> Option<f64> {
    item.as_float().or(item.as_integer().map(|integer| integer as f64))
}
