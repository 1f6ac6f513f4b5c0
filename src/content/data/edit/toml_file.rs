//! One TOML file, as it was when it was read.

use toml_edit::{Document, Item};

use crate::content::Files;
use crate::content::files::TextFile;

/// One step down into a file's tables and lists.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Name(String),
    Index(usize),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

pub struct Source {
    pub path: String,
    pub bytes: Vec<u8>,
    pub file: TextFile,
    pub document: Document<String>,
}

impl Source {
    /// `data/FOLDER/NAME.toml`, and then each file that it `extends`.
    pub fn lineage(files: &Files, folder: &str, name: &str) -> Result<Vec<Self>, String> {
        let (mut lineage, mut next) = (Vec::<Self>::new(), Some(name.to_owned()));
        while let Some(name) = next {
            let path = format!("data/{folder}/{name}.toml");
            if lineage.iter().any(|source| source.path == path) {
                return Err(format!("`extends` goes in a circle at `{path}`; remove one"));
            }
            let bytes = files.read(&path)?.into_owned();
            let refusal = |error| format!("`{path}` must be mended first: {error}");
            // Saving would turn bytes that could not be decoded into U+FFFD.
            let file = TextFile::decode(&bytes).well_formed().map_err(refusal)?;
            let document = parse(&file.text).map_err(refusal)?;
            next = document.get("extends").and_then(Item::as_str).map(str::to_owned);
            lineage.push(Self { path, bytes, file, document });
        }
        Ok(lineage)
    }

    pub fn get(&self, keys: &[Key]) -> Option<&Item> {
        find(&self.document, keys)
    }
}

pub fn parse(text: &str) -> Result<Document<String>, String> {
    Document::parse(text.to_owned()).map_err(|error| error.message().into())
}

pub fn find<'a>(document: &'a Document<String>, keys: &[Key]) -> Option<&'a Item> {
    keys.iter().try_fold(document.as_item(), |item, key| match key {
        Key::Name(name) => item.get(name),
        Key::Index(index) => item.get(index),
    })
}

pub fn number(item: &Item) -> Option<f64> {
    item.as_float().or(item.as_integer().map(|whole| whole as f64))
}
