//! Where a game's files come from: a folder, memory, or one of the games inside the binary.

mod disk;
mod embedded;
mod file_map;
mod finder;
mod memory;
mod notices;
pub mod outputs;
mod patch;
mod paths;
mod text;

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use disk::{MAX_FILE_BYTES, read_limited, refuse_lfs_pointer, write_atomically, write_new};
pub use embedded::Template;
pub use finder::FileFinder;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use memory::{MemoryFolder, archive};
pub use notices::find_notices;
pub use outputs::{OutputGuard, write_error};
pub use patch::Patch;
pub use paths::{fold_name, is_editor_temp_file, normalise};
pub use text::{TextFile, decode_text};

/// A game's files. Paths are relative to the game's folder and cannot leave it. Matching ignores
/// letter case and the kind of slash, so that a game made on one system opens on the others.
#[derive(Clone, Debug)]
pub enum Files {
    Folder(PathBuf),
    #[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code))]
    Memory(MemoryFolder),
    Demo,
    /// A template, overlaid on the demo. Any of the demo's files can be read, but listings include
    /// only the demo's data files that the template borrows.
    Template(Template),
    /// One of the others, with edits that are held in memory.
    Patched(Arc<Patch>),
}

impl Files {
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Memory(_) | Self::Demo | Self::Template(_) => None,
            Self::Patched(patch) => patch.base.folder(),
        }
    }

    pub fn memory(&self) -> Option<&MemoryFolder> {
        if let Self::Memory(folder) = self.unpatched() { Some(folder) } else { None }
    }

    /// A game that is built into the program is not.
    pub fn is_editable(&self) -> bool {
        self.folder().is_some() || self.memory().is_some()
    }

    /// Replaces a file that exists. In memory it can also add one.
    pub fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let stored = FileFinder::new(self).locate(path);
        match (self.folder(), self.memory()) {
            (Some(folder), _) => {
                write_atomically(&folder.join(stored.map_err(io::Error::other)?), bytes)
            }
            (_, Some(memory)) => {
                memory.write(stored.as_deref().unwrap_or(path), bytes).map_err(io::Error::other)
            }
            _ => Err(io::ErrorKind::ReadOnlyFilesystem.into()),
        }
    }

    fn patch(&self) -> Option<&Patch> {
        if let Self::Patched(patch) = self { Some(patch) } else { None }
    }

    fn unpatched(&self) -> &Self {
        self.patch().map_or(self, |patch| &patch.base)
    }

    /// Reads a file. The error says what is wrong with the path, and suggests the closest match.
    pub fn read(&self, path: &str) -> Result<Cow<'static, [u8]>, String> {
        FileFinder::new(self).read(path).map(|(_, bytes)| bytes)
    }

    /// A file's path on disk. Returns `None` for a missing file or an embedded game.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        let stored = FileFinder::new(self).locate(path).ok()?;
        let is_patched = self.patch().is_some_and(|patch| patch.edits.covers(&stored));
        self.folder().filter(|_| !is_patched).map(|folder| folder.join(stored))
    }

    /// The sorted names in a folder, without editors' temporary files. A missing folder is empty.
    pub fn list(&self, folder: &str) -> Vec<String> {
        FileFinder::new(self).list(folder)
    }

    /// The path of every file in a folder, recursively.
    pub fn walk(&self, folder: &str) -> Vec<String> {
        FileFinder::new(self).walk(folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_ignore_case_and_slash_style_and_cannot_escape() {
        let folder = Files::Folder(env!("CARGO_MANIFEST_DIR").into());
        for files in [Files::Demo, folder] {
            assert_eq!(
                files.read("Data\\fx\\..\\GAME.toml"),
                Ok(include_bytes!("../../../data/game.toml")[..].into())
            );
            assert!(
                files
                    .read("data/gaem.toml")
                    .unwrap_err()
                    .ends_with("did you mean `data/game.toml`?")
            );
            assert!(files.read("data/../../x").unwrap_err().contains("leaves the game's folder"));
            assert!(files.read("data").is_err());
        }
    }
}
