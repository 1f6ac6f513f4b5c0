//! What every part of a load shares: the files, the names, the problems found so far, and the
//! assets decoded by earlier loads.

use std::any::Any;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::data::{self, Name, Sources, Tree};
use super::files::{decode_text, normalise};
use super::{Files, Id, Image, Model, Names, Problem, unknown_name};

/// Decoded assets, kept between loads so that saving one file does not decode them all again.
#[derive(Clone, Default)]
pub struct AssetCache(BTreeMap<String, Cached>);

#[derive(Clone)]
struct Cached {
    asset: Arc<dyn Any + Send + Sync>,
    /// Every file that was read to make it, with its hash, or none if it was missing.
    files: Vec<(String, Option<u64>)>,
}

pub struct Loader<'a> {
    pub files: &'a Files,
    pub names: Names,
    pub problems: Vec<Problem>,
    /// Every file read, with its hash.
    pub hashes: BTreeMap<String, u64>,
    sources: Sources,
    earlier: &'a mut AssetCache,
    current: AssetCache,
    reads: Vec<(String, Option<u64>)>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a Files, names: Names, cache: &'a mut AssetCache) -> Self {
        Self {
            files,
            names,
            problems: Vec::new(),
            hashes: BTreeMap::new(),
            sources: Sources::default(),
            earlier: cache,
            current: AssetCache::default(),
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

    pub fn bytes(&mut self, path: &str) -> Result<Cow<'static, [u8]>, String> {
        let path = normalise(path)?;
        let bytes = self.files.read(&path);
        let hash = bytes.as_ref().ok().map(|bytes| xxh3_64(bytes));
        self.hashes.extend(hash.map(|hash| (path.clone(), hash)));
        self.reads.push((path, hash));
        bytes
    }

    pub fn text(&mut self, path: &str) -> Result<String, String> {
        decode_text(&self.bytes(path)?)
    }

    /// Decodes the file at `path`, unless it and all the files that it led to are unchanged.
    pub fn asset<T: Any + Send + Sync>(
        &mut self,
        path: &str,
        decode: impl FnOnce(&mut Self, &[u8]) -> Result<T, String>,
    ) -> Result<Arc<T>, String> {
        let typed = |cached: &Cached| cached.asset.clone().downcast().ok();
        if let Some(asset) = self.current.0.get(path).and_then(typed) {
            return Ok(asset);
        }
        if let Some(cached) = self.earlier.0.get(path).cloned()
            && let Some(asset) = typed(&cached)
            && cached
                .files
                .iter()
                .all(|(file, hash)| self.bytes(file).ok().map(|bytes| xxh3_64(&bytes)) == *hash)
        {
            self.current.0.insert(path.into(), cached);
            return Ok(asset);
        }
        let first_read = self.reads.len();
        let bytes = self.bytes(path)?;
        let asset = Arc::new(decode(self, &bytes).map_err(|error| format!("`{path}`: {error}"))?);
        let files = self.reads[first_read..].to_vec();
        self.current.0.insert(path.into(), Cached { asset: asset.clone(), files });
        Ok(asset)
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
        let cached = self.current.0.get(key).or(self.earlier.0.get(key));
        let cached = cached.and_then(|cached| cached.asset.clone().downcast().ok());
        let asset = cached.map_or_else(|| make().map(Arc::new), Ok)?;
        self.current.0.insert(key.into(), Cached { asset: asset.clone(), files: Vec::new() });
        Ok(asset)
    }

    /// An error to keep, for something that is found only after the load.
    pub fn problem(&self, span: Range<usize>, message: impl Into<String>) -> Problem {
        self.sources.problem(span, message)
    }

    pub fn error(&mut self, span: Range<usize>, message: impl Into<String>) {
        self.problems.push(self.sources.problem(span, message));
    }

    pub fn warn(&mut self, span: Range<usize>, message: impl Into<String>) {
        let problem = self.sources.problem(span, message);
        self.problems.push(Problem { severity: super::Severity::Warning, ..problem });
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
        self.refer(kind, name, &self.whole_things_in(folder))
    }

    /// `data/NAME.toml`.
    pub fn single<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let path = format!("data/{name}.toml");
        let text = self.toml_text(&path)?;
        let tree = self.sources.parse(&path, &text, &mut self.problems)?;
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
            return self.sources.read(tree, &mut self.problems);
        };
        let Some(name) =
            parent.get_ref().as_str().map(|name| Name::new(parent.span(), name.into()))
        else {
            self.error(parent.span(), "`extends` takes one name in quotes");
            return None;
        };
        self.choose("file to extend", &name, &self.things_in(folder))?;
        let is_cycle = chain.contains(name.get_ref());
        chain.push(name.into_inner());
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
