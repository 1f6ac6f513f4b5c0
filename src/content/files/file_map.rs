//! Files in memory, by path.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{fold_name, normalise};

/// The keys are folded paths.
#[derive(Clone, Debug, Default)]
pub struct FileMap(BTreeMap<String, Entry>);

#[derive(Clone, Debug)]
struct Entry {
    path: String,
    /// A file that has been removed has none.
    bytes: Option<Arc<[u8]>>,
}

impl FileMap {
    /// Adds or replaces a file or, with no bytes, marks it as removed.
    pub fn set(&mut self, path: &str, bytes: Option<&[u8]>) -> Result<(), String> {
        let path = normalise(path)?;
        self.0.insert(fold_name(&path), Entry { path, bytes: bytes.map(Arc::from) });
        Ok(())
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        let size = |file: &Entry| file.path.len() + file.bytes.as_ref().map_or(0, |it| it.len());
        self.0.values().map(size).sum()
    }

    /// Whether it holds this file, or has marked it as removed.
    pub(super) fn covers(&self, path: &str) -> bool {
        self.0.contains_key(&fold_name(path))
    }

    pub(super) fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.0.get(&fold_name(path))?.bytes.as_deref()
    }

    /// The names in a folder, each with whether it is a folder. A folder is named once for each file in it.
    pub(super) fn entries(&self, folder: &str) -> impl Iterator<Item = (&str, bool)> {
        let prefix = if folder.is_empty() { String::new() } else { fold_name(folder) + "/" };
        let (depth, from) = (prefix.matches('/').count(), self.0.range(prefix.clone()..));
        let inside = from.take_while(move |(folded, _)| folded.starts_with(&prefix));
        inside.filter(|(_, file)| file.bytes.is_some()).filter_map(move |(_, file)| {
            let mut parts = file.path.split('/').skip(depth);
            Some((parts.next()?, parts.next().is_some()))
        })
    }
}
