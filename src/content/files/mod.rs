//! Where a game's files come from: a folder, or one of the games inside the binary.

mod disk;
mod embedded;
mod finder;
mod names;
mod notices;
pub mod outputs;
mod text;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub use disk::{LARGEST_FILE, create, read_whole, refuse_lfs_pointer, replace};
pub use finder::Finder;
pub use names::{fold, is_editor_dropping, normalise};
pub use notices::notices;
pub use outputs::{Outputs, unwritable};
pub use text::{TextFile, decode_text};

/// Paths are relative to the game's folder and cannot leave it. They are matched without regard to
/// letter case or the kind of slash, so that a game made on one system opens on the others.
#[derive(Clone, Debug)]
pub enum Files {
    Folder(PathBuf),
    Demo,
    /// What `quillon new` writes, laid over the demo. It can read any of the demo's files, and
    /// lists only the data files that it borrows.
    Starter,
}

impl Files {
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) => Some(folder),
            Self::Demo | Self::Starter => None,
        }
    }

    /// The error says what is wrong with the path and names the nearest file.
    pub fn read(&self, path: &str) -> Result<Cow<'static, [u8]>, String> {
        Finder::new(self).read(path).map(|(_, bytes)| bytes)
    }

    /// Where a file is on the disk. The demo's are nowhere.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.folder()?.join(Finder::new(self).locate(path).ok()?))
    }

    /// The sorted names in a folder, leaving out editors' droppings. None if it is absent.
    pub fn list(&self, folder: &str) -> Vec<String> {
        Finder::new(self).list(folder)
    }

    /// The path of every file in a folder and the folders within it.
    pub fn walk(&self, folder: &str) -> Vec<String> {
        Finder::new(self).walk(folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_forgive_case_and_slashes_and_stay_inside() {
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
