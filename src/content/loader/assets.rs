//! Decodes assets, and caches them between loads.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::Loader;
use super::budget::Charge;
use super::media::Unverified;
use crate::content::data::Name;
use crate::content::files::{fold_name, normalise, refuse_lfs_pointer};
use crate::content::model::{ModelHeader, ModelPath};
use crate::content::{Footprint, Model, Problem};

/// Decoded assets, kept between loads so that saving one file does not decode them all again.
#[derive(Clone, Default)]
pub struct AssetCache {
    assets: BTreeMap<AssetKey, CachedAsset>,
    /// Whether a load also decodes each image and sound that is not cached, to find any damage.
    pub verifies: bool,
}

impl AssetCache {
    /// An empty cache, with which a load finds every damaged image and sound.
    pub fn verifying() -> Self {
        Self { verifies: true, ..Self::default() }
    }
}

/// The key includes the type because one file can be decoded in two ways, such as an icon and a
/// sprite.
pub(super) type AssetKey = (TypeId, String);

#[derive(Clone)]
struct CachedAsset {
    asset: Arc<dyn Any + Send + Sync>,
    /// Every file that was read to make the asset, with its hash, or `None` if it was missing.
    files: Vec<(String, Option<u64>)>,
    /// What it adds to the size of each game that uses it.
    charges: Vec<Charge>,
}

impl Loader<'_> {
    /// Ends a load, and returns whether it was valid. The assets are kept for the next load, except
    /// for those that a valid load did not use.
    pub fn finish(&mut self) -> bool {
        if let Some(refusal) = self.budget.refusal() {
            // Assets were skipped, so other problems may be only a result of that.
            self.problems = vec![refusal];
        } else if self.previous_assets.verifies {
            self.verify_media();
        }
        let is_valid = !self.problems.iter().any(Problem::is_error);
        if is_valid {
            self.previous_assets.assets.clear();
        }
        self.previous_assets.assets.append(&mut self.current_assets.assets);
        is_valid
    }

    /// Every asset of one type that this load has used.
    pub fn assets<T: Any + Send + Sync>(&self) -> Vec<Arc<T>> {
        let all = self.current_assets.assets.values();
        all.filter_map(|cached| cached.asset.clone().downcast().ok()).collect()
    }

    /// Makes the next load read this file afresh.
    pub(super) fn forget_asset(&mut self, path: &str) {
        let folded = fold_name(&normalise(path).unwrap_or_default());
        self.current_assets.assets.retain(|(_, path), _| *path != folded);
    }

    /// Counts something that is made from `file` towards the game's size, once for each `part`.
    pub fn charge(&mut self, file: &str, part: &str, footprint: Footprint) -> Result<(), String> {
        self.budget.charge(Charge { file: file.into(), part: part.into(), footprint })
    }

    fn bytes(&mut self, path: &str) -> Result<Cow<'static, [u8]>, String> {
        let found = self.files.read(path);
        let hash = found.as_ref().ok().map(|(_, bytes)| xxh3_64(bytes));
        self.read_log.push((path.into(), hash));
        let (stored_path, bytes) = found?;
        self.hashes.extend(hash.map(|hash| (stored_path.clone(), hash)));
        refuse_lfs_pointer(&bytes).map_err(|error| format!("`{stored_path}`: {error}"))?;
        Ok(bytes)
    }

    /// Decodes the file at `path`, or reuses the cached asset if none of the files it came from has
    /// changed.
    pub fn asset<T: Any + Send + Sync>(
        &mut self,
        path: &str,
        decode: impl FnOnce(&mut Self, &[u8]) -> Result<T, String>,
    ) -> Result<Arc<T>, String> {
        self.shared_asset(path, |loader, bytes| decode(loader, bytes).map(Arc::new))
    }

    /// As [`Self::asset`], for an asset that is already shared when it has been decoded.
    pub(super) fn shared_asset<T: Any + Send + Sync>(
        &mut self,
        path: &str,
        decode: impl FnOnce(&mut Self, &[u8]) -> Result<Arc<T>, String>,
    ) -> Result<Arc<T>, String> {
        let key = (TypeId::of::<T>(), fold_name(&normalise(path)?));
        if let Some(error) = self.failures.get(&key) {
            return Err(error.clone());
        }
        if let Some(asset) = self.cached(&key) {
            return Ok(asset);
        }
        let (first_read, first_charge) = (self.read_log.len(), self.budget.log.len());
        let decoded = self
            .bytes(path)
            .and_then(|bytes| decode(self, &bytes).map_err(|error| format!("`{path}`: {error}")));
        let remember = |error: &String| drop(self.failures.insert(key.clone(), error.clone()));
        let asset = decoded.inspect_err(remember)?;
        let files = self.read_log[first_read..].to_vec();
        let charges = self.budget.log[first_charge..].to_vec();
        self.current_assets
            .assets
            .insert(key, CachedAsset { asset: asset.clone(), files, charges });
        Ok(asset)
    }

    fn cached<T: Any + Send + Sync>(&mut self, key: &AssetKey) -> Option<Arc<T>> {
        if !self.current_assets.assets.contains_key(key) {
            let (cached, first_read) =
                (self.previous_assets.assets.get(key)?.clone(), self.read_log.len());
            cached.files.iter().for_each(|(file, _)| drop(self.bytes(file)));
            if self.read_log[first_read..] != cached.files {
                return None;
            }
            // It is in memory already, so going over the limit can wait for the end of the load.
            cached.charges.iter().for_each(|charge| drop(self.budget.charge(charge.clone())));
            self.current_assets.assets.insert(key.clone(), cached);
        }
        self.current_assets.assets.get(key)?.asset.clone().downcast().ok()
    }

    /// Loads a glTF file under `assets/`.
    pub fn model(&mut self, name: &str) -> Result<Arc<Model>, String> {
        let path = format!("assets/{name}");
        let model = self.asset(&path, |loader, bytes| loader.decode_model(&path, bytes))?;
        self.problems.extend(model.warnings.iter().map(|warning| Problem::warning(&path, warning)));
        Ok(model)
    }

    fn decode_model(&mut self, path: &str, bytes: &[u8]) -> Result<Model, String> {
        let header = ModelHeader::read(bytes)?;
        let admitted = self.budget.charge(Charge::of_file(path, header.footprint()));
        let place = ModelPath { files: self.files.root(), path };
        let read_external = &mut |relative: &str| self.bytes(&format!("{path}/../{relative}"));
        if let Err(refusal) = admitted {
            // Its images may make it one of the largest files, which the refusal names.
            for image in header.images(read_external, place) {
                self.budget.charge(Charge::of_pixels(&image)).ok();
            }
            return Err(refusal);
        }
        let model = header.decode(read_external, Some(place))?;
        let kept = model.images().map(|image| image.footprint().resident).sum();
        let mut outcome = self.charge(path, "encoded images", Footprint::resident(kept));
        for image in model.images() {
            outcome = self.budget.charge(Charge::of_pixels(&image));
            self.unverified.push(Unverified::Texture(image, path.into()));
        }
        outcome.map(|()| model)
    }

    /// Loads the model that a data file names, and reports any error at that name.
    pub fn named_model(&mut self, name: &Name) -> Option<Arc<Model>> {
        let model = self.model(name.get_ref());
        self.report(name, model)
    }

    /// Caches a value that is slow to compute from other assets. `key` must change whenever they
    /// do.
    pub fn derived_asset<T: Any + Send + Sync>(
        &mut self,
        key: &str,
        make: impl FnOnce() -> Result<T, String>,
    ) -> Result<Arc<T>, String> {
        let key = (TypeId::of::<T>(), key.to_owned());
        self.budget.check()?;
        let asset = self.cached(&key).map_or_else(|| make().map(Arc::new), Ok)?;
        let (files, charges) = Default::default();
        self.current_assets
            .assets
            .insert(key, CachedAsset { asset: asset.clone(), files, charges });
        Ok(asset)
    }
}
