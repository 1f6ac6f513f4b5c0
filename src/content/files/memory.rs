//! A game that is held in memory, as in a browser, and the archives in which it arrives.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::file_map::FileMap;

/// Clones share their files, as two paths to one folder do.
#[derive(Clone, Debug, Default)]
pub struct MemoryFolder(Arc<RwLock<Contents>>);

#[derive(Debug, Default)]
pub(super) struct Contents {
    pub files: FileMap,
    revision: u64,
    is_arriving: bool,
}

#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page fills one"))]
impl MemoryFolder {
    pub(super) fn contents(&self) -> RwLockReadGuard<'_, Contents> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// It grows with every change.
    pub fn revision(&self) -> u64 {
        self.contents().revision
    }

    /// Whether the files that only later levels need are still to come.
    pub fn is_arriving(&self) -> bool {
        self.contents().is_arriving
    }

    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let mut contents = self.0.write().unwrap_or_else(PoisonError::into_inner);
        contents.revision += 1;
        contents.files.set(path, Some(bytes))
    }

    /// Adds the files of an [`archive`].
    pub fn unpack(&self, archive: &[u8], is_last: bool) -> Result<(), String> {
        let files: Vec<(&str, &[u8])> = postcard::from_bytes(archive)
            .map_err(|_| "the game's files are damaged; pack and upload it again")?;
        files.into_iter().try_for_each(|(path, bytes)| self.write(path, bytes))?;
        let mut contents = self.0.write().unwrap_or_else(PoisonError::into_inner);
        (contents.revision, contents.is_arriving) = (contents.revision + 1, !is_last);
        Ok(())
    }
}

/// Joins files into one. A host may refuse many files, or hide those whose names start with `_`.
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub fn archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    postcard::to_extend(files, Vec::new()).expect("text and bytes can always be written")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Files;

    #[test]
    fn archives_fill_a_folder_that_reads_and_writes_like_one_on_disk() {
        let folder = MemoryFolder::default();
        let files = Files::Memory(folder.clone());
        folder.unpack(&archive(&[("data/levels/_Base.toml", b"one")]), false).unwrap();
        assert!(folder.is_arriving());
        folder.unpack(&archive(&[("assets/a.glb", b"two")]), true).unwrap();
        assert!(!folder.is_arriving());
        assert_eq!(files.list(""), ["assets", "data"]);
        let revision = folder.revision();
        files.write("Data\\Levels/_base.toml", b"new").unwrap();
        assert!(folder.revision() > revision);
        assert_eq!(files.walk("data"), ["data/levels/_Base.toml"]);
        assert_eq!(&*files.read("data/levels/_base.toml").unwrap(), b"new");
        assert!(files.read("data").unwrap_err().contains("is a folder"));
        assert!(files.read("assets/b.glb").unwrap_err().contains("`assets/a.glb`"));
    }

    #[test]
    fn an_archive_that_is_cut_short_or_leaves_the_game_is_refused() {
        let whole = archive(&[("data/game.toml", b"format = 1")]);
        for length in 0..whole.len() {
            assert!(MemoryFolder::default().unpack(&whole[..length], true).is_err(), "{length}");
        }
        assert!(MemoryFolder::default().unpack(&archive(&[("../a", b"")]), true).is_err());
    }
}
