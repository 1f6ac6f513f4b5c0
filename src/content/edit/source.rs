//! One TOML file, as it was when it was read.

use toml_edit::{Document, Item};

use crate::content::Files;
use crate::content::files::decode_text;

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
            let document = decode_text(&bytes).and_then(|text| parse(&text));
            let document =
                document.map_err(|error| format!("`{path}` must be mended first: {error}"))?;
            next = document.get("extends").and_then(Item::as_str).map(str::to_owned);
            lineage.push(Self { path, bytes, document });
        }
        Ok(lineage)
    }

    pub fn get(&self, keys: &[Key]) -> Option<&Item> {
        find(&self.document, keys)
    }

    /// The reverse of [`decode_text`], in the way that this file was saved.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let has_bare_returns = self.bytes.contains(&b'\r') && !self.document.raw().contains('\r');
        let text = if has_bare_returns { text.replace('\n', "\r") } else { text.into() };
        let marked = || format!("\u{FEFF}{text}");
        match self.bytes[..] {
            [0xFF, 0xFE, ..] => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [0xFE, 0xFF, ..] => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [0xEF, 0xBB, 0xBF, ..] => marked().into_bytes(),
            _ => text.into_bytes(),
        }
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
