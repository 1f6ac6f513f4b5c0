//! Decodes assets, and caches them between loads.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::Loader;
use crate::content::data::Name;
use crate::content::files::{fold_name, normalise, refuse_lfs_pointer};
use crate::content::{Image, Model, Problem};

/// Decoded assets, kept between loads so that saving one file does not decode them all again.
#[derive(Clone, Default)]
pub struct AssetCache(BTreeMap<AssetKey, CachedAsset>);

/// The key includes the type because one file can be decoded in two ways, such as an icon and a
/// sprite.
pub(super) type AssetKey = (TypeId, String);

#[derive(Clone)]
struct CachedAsset {
    asset: Arc<dyn Any + Send + Sync>,
    /// Every file that was read to make the asset, with its hash, or `None` if it was missing.
    files: Vec<(String, Option<u64>)>,
}

impl Loader<'_> {
    /// Keeps the assets for the next load. If this load was valid, assets that it did not use are
    /// dropped.
    pub fn update_cache(&mut self, is_valid: bool) {
        if is_valid {
            self.previous_assets.0.clear();
        }
        self.previous_assets.0.append(&mut self.current_assets.0);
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
        let key = (TypeId::of::<T>(), fold_name(&normalise(path)?));
        if let Some(error) = self.failures.get(&key) {
            return Err(error.clone());
        }
        if let Some(asset) = self.cached(&key) {
            return Ok(asset);
        }
        let first_read = self.read_log.len();
        let decoded = self
            .bytes(path)
            .and_then(|bytes| decode(self, &bytes).map_err(|error| format!("`{path}`: {error}")));
        let remember = |error: &String| drop(self.failures.insert(key.clone(), error.clone()));
        let asset = Arc::new(decoded.inspect_err(remember)?);
        let files = self.read_log[first_read..].to_vec();
        self.current_assets.0.insert(key, CachedAsset { asset: asset.clone(), files });
        Ok(asset)
    }

    fn cached<T: Any + Send + Sync>(&mut self, key: &AssetKey) -> Option<Arc<T>> {
        if !self.current_assets.0.contains_key(key) {
            let (cached, first_read) =
                (self.previous_assets.0.get(key)?.clone(), self.read_log.len());
            cached.files.iter().for_each(|(file, _)| drop(self.bytes(file)));
            if self.read_log[first_read..] != cached.files {
                return None;
            }
            self.current_assets.0.insert(key.clone(), cached);
        }
        self.current_assets.0.get(key)?.asset.clone().downcast().ok()
    }

    /// Loads a glTF file under `assets/`.
    pub fn model(&mut self, name: &str) -> Result<Arc<Model>, String> {
        let path = format!("assets/{name}");
        let model = self.asset(&path, |loader, bytes| {
            Model::parse(bytes, &mut |relative| loader.bytes(&format!("{path}/../{relative}")))
        })?;
        self.problems.extend(model.warnings.iter().map(|warning| Problem::warning(&path, warning)));
        Ok(model)
    }

    /// Loads the model that a data file names, and reports any error at that name.
    pub fn named_model(&mut self, name: &Name) -> Option<Arc<Model>> {
        let model = self.model(name.get_ref());
        self.report(name, model)
    }

    /// Loads the image under `assets/` that a data file names, and reports any error at that name.
    pub fn named_image(&mut self, name: &Name) -> Option<Arc<Image>> {
        let image =
            self.asset(&format!("assets/{}", name.get_ref()), |_, bytes| Image::decode(bytes));
        self.report(name, image)
    }

    /// Caches a value that is slow to compute from other assets. `key` must change whenever they
    /// do.
    pub fn derived_asset<T: Any + Send + Sync>(
        &mut self,
        key: &str,
        make: impl FnOnce() -> Result<T, String>,
    ) -> Result<Arc<T>, String> {
        let key = (TypeId::of::<T>(), key.to_owned());
        let asset = self.cached(&key).map_or_else(|| make().map(Arc::new), Ok)?;
        self.current_assets.0.insert(key, CachedAsset { asset: asset.clone(), files: Vec::new() });
        Ok(asset)
    }
}
