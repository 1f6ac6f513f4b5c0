//! What every part of a load shares: the files, the names, the problems found so far, and the
//! assets decoded by earlier loads.

use std::any::{Any, TypeId};
use std::borrow::{Borrow, Cow};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::data::{self, Name, Sources, Tree};
use super::files::{Finder, TextFile, fold, normalise, refuse_lfs_pointer};
use super::{Files, Id, Image, Model, Names, Problem, unknown_name};

const LONGEST_LINEAGE: usize = 32;
/// Finding a column in a long line takes time, so any more problems than these on such lines only
/// name their file.
const MAX_PLACED_PROBLEMS: usize = 2_000;
const LONG_LINE_BYTES: usize = 1_000;

/// Decoded assets, kept between loads so that saving one file does not decode them all again.
#[derive(Clone, Default)]
pub struct AssetCache(BTreeMap<Key, Cached>);

/// One file can be decoded in two ways: as an icon and as a sprite.
type Key = (TypeId, String);

#[derive(Clone)]
struct Cached {
    asset: Arc<dyn Any + Send + Sync>,
    /// Every file that was read to make it, with its hash, or none if it was missing.
    files: Vec<(String, Option<u64>)>,
}

pub struct Loader<'a> {
    pub files: Finder<'a>,
    pub names: Names,
    pub problems: Vec<Problem>,
    /// Every file read, with its hash.
    pub hashes: BTreeMap<String, u64>,
    pub sources: Sources,
    /// For each folder of `data/` that has been referred to, its things by their folded names.
    things: HashMap<String, BTreeMap<String, String>>,
    /// The files that an effect script from outside the game has read.
    pub outside_files: Vec<PathBuf>,
    earlier: &'a mut AssetCache,
    current: AssetCache,
    /// Many characters may name the same broken model.
    failures: BTreeMap<Key, String>,
    reads: Vec<(String, Option<u64>)>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a Files, names: Names, cache: &'a mut AssetCache) -> Self {
        Self {
            files: Finder::new(files),
            names,
            problems: Vec::new(),
            hashes: BTreeMap::new(),
            outside_files: Vec::new(),
            sources: Sources::default(),
            things: HashMap::new(),
            earlier: cache,
            current: AssetCache::default(),
            failures: BTreeMap::new(),
            reads: Vec::new(),
        }
    }

    /// Hands the assets on to the next load. After a sound load, unused ones are let go.
    pub fn keep_assets(&mut self, is_sound: bool) {
        if is_sound {
            self.earlier.0.clear();
        }
        self.earlier.0.append(&mut self.current.0);
    }

    /// Reports what in `data/` cannot be reached, which a listing would pass over in silence.
    pub fn check_paths(&mut self) {
        for path in self.files.walk("data") {
            let error = self.files.locate(&path).err();
            self.problems.extend(error.map(|error| Problem::error(&path, error)));
        }
    }

    fn bytes(&mut self, path: &str) -> Result<Cow<'static, [u8]>, String> {
        let found = self.files.read(path);
        let hash = found.as_ref().ok().map(|(_, bytes)| xxh3_64(bytes));
        self.reads.push((path.into(), hash));
        let (own_path, bytes) = found?;
        self.hashes.extend(hash.map(|hash| (own_path.clone(), hash)));
        refuse_lfs_pointer(&bytes).map_err(|error| format!("`{own_path}`: {error}"))?;
        Ok(bytes)
    }

    /// Its hash is that of the text, so that a replay does not mind how the file was saved.
    pub fn text(&mut self, path: &str) -> Result<String, String> {
        let (own_path, bytes) = self.files.read(path)?;
        let text = self.decode(&own_path, &bytes)?;
        self.hashes.insert(own_path, xxh3_64(text.as_bytes()));
        Ok(text)
    }

    /// Bytes that are not Unicode only warn, since in a comment they do no harm.
    pub fn decode(&mut self, path: &str, bytes: &[u8]) -> Result<String, String> {
        let TextFile { text, malformed_at, .. } = TextFile::decode_data(bytes)?;
        let message =
            "this file is not Unicode, so letters such as this one are lost; save it as UTF-8";
        let warning = |at| Problem::warning(path, message).at(&text, at..at);
        self.problems.extend(malformed_at.map(warning));
        Ok(text)
    }

    /// Decodes the file at `path`, unless it and all the files that it led to are unchanged.
    pub fn asset<T: Any + Send + Sync>(
        &mut self,
        path: &str,
        decode: impl FnOnce(&mut Self, &[u8]) -> Result<T, String>,
    ) -> Result<Arc<T>, String> {
        let key = (TypeId::of::<T>(), fold(&normalise(path)?));
        if let Some(error) = self.failures.get(&key) {
            return Err(error.clone());
        }
        if let Some(asset) = self.cached(&key) {
            return Ok(asset);
        }
        let first_read = self.reads.len();
        let decoded = self
            .bytes(path)
            .and_then(|bytes| decode(self, &bytes).map_err(|error| format!("`{path}`: {error}")));
        let remember = |error: &String| drop(self.failures.insert(key.clone(), error.clone()));
        let asset = Arc::new(decoded.inspect_err(remember)?);
        let files = self.reads[first_read..].to_vec();
        self.current.0.insert(key, Cached { asset: asset.clone(), files });
        Ok(asset)
    }

    fn cached<T: Any + Send + Sync>(&mut self, key: &Key) -> Option<Arc<T>> {
        if !self.current.0.contains_key(key) {
            let (cached, first_read) = (self.earlier.0.get(key)?.clone(), self.reads.len());
            cached.files.iter().for_each(|(file, _)| drop(self.bytes(file)));
            if self.reads[first_read..] != cached.files {
                return None;
            }
            self.current.0.insert(key.clone(), cached);
        }
        self.current.0.get(key)?.asset.clone().downcast().ok()
    }

    /// A glTF file under `assets/`.
    pub fn model(&mut self, name: &str) -> Result<Arc<Model>, String> {
        let path = format!("assets/{name}");
        let model = self.asset(&path, |loader, bytes| {
            Model::parse(bytes, &mut |beside| loader.bytes(&format!("{path}/../{beside}")))
        })?;
        self.problems.extend(model.warnings.iter().map(|warning| Problem::warning(&path, warning)));
        Ok(model)
    }

    /// The model that a data file names, with any failure reported there.
    pub fn named_model(&mut self, name: &Name) -> Option<Arc<Model>> {
        let model = self.model(name.get_ref());
        self.report(name, model)
    }

    /// The picture under `assets/` that a data file names, with any failure reported there.
    pub fn named_image(&mut self, name: &Name) -> Option<Arc<Image>> {
        let image =
            self.asset(&format!("assets/{}", name.get_ref()), |_, bytes| Image::decode(bytes));
        self.report(name, image)
    }

    /// Something slow to work out from other assets. `key` must change whenever they do.
    pub fn derived<T: Any + Send + Sync>(
        &mut self,
        key: &str,
        make: impl FnOnce() -> Result<T, String>,
    ) -> Result<Arc<T>, String> {
        let key = (TypeId::of::<T>(), key.to_owned());
        let asset = self.cached(&key).map_or_else(|| make().map(Arc::new), Ok)?;
        self.current.0.insert(key, Cached { asset: asset.clone(), files: Vec::new() });
        Ok(asset)
    }

    /// An error to keep, for something that is found only after the load.
    pub fn problem(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        let is_short = self.sources.line_length(&span) < LONG_LINE_BYTES;
        match is_short || self.problems.len() < MAX_PLACED_PROBLEMS {
            true => self.sources.problem(span, message),
            false => Problem::error(self.sources.origin(&span).0, message),
        }
    }

    pub fn error(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.problems.push(self.problem(span, message));
    }

    pub fn warn(&mut self, span: Range<usize>, message: impl Into<String>) {
        let problem = self.problem(span, message);
        self.problems.push(Problem { severity: super::Severity::Warning, ..problem });
    }

    /// Where to report a problem with some keys of a table, which `extends` may have merged from
    /// several files. `table` is the span of the table's name or value.
    pub fn locate(&self, table: Range<usize>, keys: &[impl AsRef<str>]) -> Range<usize> {
        self.sources.outline.locate(table, keys)
    }

    /// Reports an error in a table at the key that its message quotes.
    pub fn error_in(&mut self, table: Range<usize>, message: impl Into<String>) {
        let message = message.into();
        self.error(self.locate(table, &data::quoted_words(&message)), message);
    }

    /// Warns of some keys of `data/FOLDER/NAME.toml`, in whichever file wrote them.
    pub fn warn_of_keys(&mut self, folder: &str, name: &str, keys: &[&str], message: &str) {
        let document = self.sources.outline.document(&format!("{folder}/{name}"));
        if let Some(span) = document.map(|document| document.locate(keys)) {
            self.warn(span, message);
        }
    }

    /// Names `user` in each problem from the `first` on that is not in its `own_file` and has none.
    pub fn blame(&mut self, first: usize, own_file: &str, user: &str) {
        for problem in self.problems.iter_mut().skip(first) {
            if problem.users.is_empty() && problem.file != own_file && problem.place.is_some() {
                problem.users.push(user.into());
            }
        }
    }

    /// Reports a failure at the name that led to it.
    pub fn report<T>(&mut self, name: &Name, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.error(name.span(), message)).ok()
    }

    /// The place of `name` among `known`, or an error that names the nearest.
    pub fn choose(&mut self, kind: &str, name: &Name, known: &[impl AsRef<str>]) -> Option<usize> {
        let index = known.iter().position(|known| known.as_ref() == name.get_ref());
        self.report(name, index.ok_or_else(|| unknown_name(kind, name.get_ref(), known)))
    }

    /// The id of `name`, if it is among `known`.
    pub fn refer<T>(
        &mut self,
        kind: &str,
        name: &Name,
        known: &[impl AsRef<str>],
    ) -> Option<Id<T>> {
        self.choose(kind, name, known).map(|_| self.names.intern(name.get_ref()))
    }

    /// As [`Self::refer`], for a set that may be large.
    pub fn refer_among<T>(
        &mut self,
        kind: &str,
        name: &Name,
        known: &BTreeSet<impl Borrow<str> + AsRef<str> + Ord>,
    ) -> Option<Id<T>> {
        let text = name.get_ref().as_str();
        let id = known.contains(text).then(|| self.names.intern(text));
        self.report(name, id.ok_or_else(|| unknown_name(kind, text, known)))
    }

    /// The names of the things in a folder of `data/`: its TOML files, without their ending.
    pub fn things_in(&self, folder: &str) -> Vec<String> {
        let stem = |file: &String| {
            let (stem, ending) = file.rsplit_once('.')?;
            ending.eq_ignore_ascii_case("toml").then(|| stem.to_owned())
        };
        self.files.list(&format!("data/{folder}")).iter().filter_map(stem).collect()
    }

    /// Leaves out the files whose names start with `_`: they are only there to be extended.
    pub fn whole_things_in(&self, folder: &str) -> Vec<String> {
        self.things_in(folder).into_iter().filter(|name| !name.starts_with('_')).collect()
    }

    /// The id of `name`, if a folder of `data/` has such a thing.
    pub fn refer_in<T>(&mut self, folder: &str, kind: &str, name: &Name) -> Option<Id<T>> {
        let found = self.file_in(folder, kind, name, |file| !file.starts_with('_'))?;
        Some(self.names.intern(&found))
    }

    /// A thing's name is a file's, and is as forgiving.
    fn file_in(
        &mut self,
        folder: &str,
        kind: &str,
        name: &Name,
        is_allowed: fn(&&String) -> bool,
    ) -> Option<String> {
        if !self.things.contains_key(folder) {
            let things = self.things_in(folder).into_iter().map(|thing| (fold(&thing), thing));
            self.things.insert(folder.into(), things.collect());
        }
        let things = self.things.get(folder)?;
        let found = things.get(&fold(name.get_ref())).filter(is_allowed).cloned();
        let unknown = || unknown_name(kind, name.get_ref(), things.values().filter(is_allowed));
        let found = found.ok_or_else(unknown);
        self.report(name, found)
    }

    /// Whether the game has `data/NAME.toml`, for a file that it need not have.
    pub fn has(&self, name: &str) -> bool {
        let (folder, stem) = name.rsplit_once('/').unwrap_or(("", name));
        self.things_in(folder).iter().any(|own| own.eq_ignore_ascii_case(stem))
    }

    /// `data/NAME.toml`.
    pub fn single<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let path = format!("data/{name}.toml");
        let text = self.toml_text(&path)?;
        let tree = self.sources.parse(&path, &text, &mut self.problems)?;
        self.sources.outline.add_document(name, &tree);
        self.sources.read(tree, &mut self.problems)
    }

    /// `data/FOLDER/NAME.toml`, laid over whatever it `extends`.
    pub fn thing<T: DeserializeOwned>(&mut self, folder: &str, name: &str) -> Option<T> {
        self.extend(folder, vec![name.to_owned()], None)
    }

    fn extend<T: DeserializeOwned>(
        &mut self,
        folder: &str,
        mut chain: Vec<String>,
        child: Option<Tree>,
    ) -> Option<T> {
        let path = format!("data/{folder}/{}.toml", chain.last()?);
        let text = self.toml_text(&path)?;
        let mut tree = self.sources.parse(&path, &text, &mut self.problems)?;
        let parent = tree.get_mut().remove("extends");
        if let Some(child) = child {
            let (span, mut table) = (child.span(), tree.into_inner());
            data::merge(&mut table, child.into_inner());
            tree = Tree::new(span, table);
        }
        let Some(parent) = parent else {
            self.sources.outline.add_document(&format!("{folder}/{}", chain.first()?), &tree);
            return self.sources.read(tree, &mut self.problems);
        };
        let Some(name) =
            parent.get_ref().as_str().map(|name| Name::new(parent.span(), name.into()))
        else {
            self.error(parent.span(), "`extends` takes one name in quotes");
            return None;
        };
        let name = self.file_in(folder, "file to extend", &name, |_| true)?;
        let is_cycle = chain.contains(&name);
        chain.push(name);
        if chain.len() > LONGEST_LINEAGE {
            let message = format!("`extends` goes over {LONGEST_LINEAGE} files deep; merge some");
            self.error(parent.span(), message);
            return None;
        }
        if is_cycle {
            self.error(
                parent.span(),
                format!("`extends` goes in a circle ({}); remove one", chain.join(" -> ")),
            );
            return None;
        }
        self.extend(folder, chain, Some(tree))
    }

    fn toml_text(&mut self, path: &str) -> Option<String> {
        // An editor that truncates before it writes shows us an empty file for a moment.
        let filled = |text: String| match text.trim().is_empty() {
            true => Err("the file is empty; finish it or delete it".to_owned()),
            false => Ok(text),
        };
        self.text(path)
            .and_then(filled)
            .map_err(|error| self.problems.push(Problem::error(path, error)))
            .ok()
    }
}
