//! The state shared by a whole load: the files, the names, the problems found so far, and the
//! assets decoded by earlier loads.

mod assets;
mod budget;
mod definitions;
mod media;
mod reporting;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64;

pub use assets::AssetCache;
#[cfg(feature = "client")]
pub use definitions::ADDITIVE_LISTS;

use super::data::{Name, SourceMap};
use super::files::{FileFinder, TextFile};
use super::{Files, Names, Problem};
use assets::AssetKey;
use budget::Budget;
use media::Unverified;

pub struct Loader<'a> {
    pub files: FileFinder<'a>,
    pub names: Names,
    pub problems: Vec<Problem>,
    /// Every file read, with its hash.
    pub hashes: BTreeMap<String, u64>,
    /// Every text file read, by path.
    pub texts: BTreeMap<String, String>,
    pub sources: SourceMap,
    /// For each folder of `data/` that has been referred to, its definition names by folded name.
    definitions: HashMap<String, BTreeMap<String, String>>,
    /// See [`Self::ancestry`].
    ancestry: HashMap<String, Vec<String>>,
    /// The files read by an effect script that is outside the game.
    pub external_files: Vec<PathBuf>,
    /// The images and sounds that [`Self::verify_media`] has yet to decode.
    pub unverified: Vec<Unverified>,
    budget: Budget,
    previous_assets: &'a mut AssetCache,
    current_assets: AssetCache,
    /// Decoding errors are cached too, because many characters may use the same broken model.
    failures: BTreeMap<AssetKey, String>,
    /// Each asset file read so far, with its hash, or `None` if it was missing.
    read_log: Vec<(String, Option<u64>)>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a Files, names: Names, cache: &'a mut AssetCache) -> Self {
        Self {
            files: FileFinder::new(files),
            names,
            problems: Vec::new(),
            hashes: BTreeMap::new(),
            texts: BTreeMap::new(),
            external_files: Vec::new(),
            sources: SourceMap::default(),
            definitions: HashMap::new(),
            ancestry: HashMap::new(),
            unverified: Vec::new(),
            budget: Budget::default(),
            previous_assets: cache,
            current_assets: AssetCache::default(),
            failures: BTreeMap::new(),
            read_log: Vec::new(),
        }
    }

    /// Reports paths in `data/` that cannot be resolved, which a listing would silently skip.
    pub fn check_paths(&mut self) {
        for path in self.files.walk("data") {
            let error = self.files.locate(&path).err();
            self.problems.extend(error.map(|error| Problem::error(&path, error)));
        }
    }

    /// Reads a text file. The decoded text is hashed, so encoding and line endings do not affect
    /// replays.
    pub fn text(&mut self, path: &str) -> Result<String, String> {
        let (stored_path, bytes) = self.files.read(path)?;
        let text = self.decode(&stored_path, &bytes)?;
        self.hashes.insert(stored_path.clone(), xxh3_64(text.as_bytes()));
        self.texts.insert(stored_path, text.clone());
        Ok(text)
    }

    /// Notes a text that players read, so that it is offered for translation and its glyphs are
    /// checked against the body font.
    pub fn shown_text(&mut self, text: &Name) -> String {
        self.sources.shown_texts.push(text.clone());
        text.get_ref().clone()
    }

    /// As [`Self::shown_text`], for the heading font.
    pub fn shown_heading(&mut self, text: &Name) -> String {
        self.sources.shown_headings.push(text.clone());
        text.get_ref().clone()
    }

    /// Decodes a text file. Malformed bytes are only a warning, because they are harmless in a
    /// comment.
    pub fn decode(&mut self, path: &str, bytes: &[u8]) -> Result<String, String> {
        let TextFile { text, malformed_at, .. } = TextFile::decode_data(bytes)?;
        let message =
            "this file is not Unicode, so letters such as this one are lost; save it as UTF-8";
        let warning = |at| Problem::warning(path, message).at(&text, at..at);
        self.problems.extend(malformed_at.map(warning));
        Ok(text)
    }
}
