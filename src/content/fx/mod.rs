//! Compiles effect scripts.

use super::{Cues, Id, Loader, Table};

#[derive(Debug)]
pub struct Script;

/// Every effect under `data/fx`, for other files to refer to.
#[derive(Default)]
pub struct Scripts {
    pub table: Table<Script>,
}

impl Scripts {
    pub fn load(_loader: &mut Loader, _cues: &Cues) -> Self {
        Self::default()
    }

    /// `path` is relative to `data/fx`.
    pub fn find(&self, loader: &mut Loader, path: &str) -> Result<Id<Script>, String> {
        Ok(loader.names.intern(path))
    }
}
