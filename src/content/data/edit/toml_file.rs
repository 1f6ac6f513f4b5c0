//! One TOML file, as it was when it was read.

use toml_edit::{Document, Item};

use crate::content::Files;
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
            chain.push(Self { path, bytes, file, document });
        }
        Ok(chain)
    }

    pub fn get(&self, keys: &[PathSegment]) -> Option<&Item> {
        find(&self.document, keys)
    }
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
