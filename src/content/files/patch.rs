//! Edits that are laid over a game's files in memory, such as those that a host sends to its guests.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Files, fold_name, normalise};

#[derive(Clone, Debug)]
pub struct Patch {
    pub(super) base: Files,
    /// By folded path. A file that has been removed has no bytes.
    files: BTreeMap<String, PatchedFile>,
}

#[derive(Clone, Debug)]
struct PatchedFile {
    path: String,
    bytes: Option<Arc<[u8]>>,
}

impl Patch {
    pub fn over(base: Files) -> Self {
        Self { base, files: BTreeMap::new() }
    }

    /// Adds or replaces a file or, with no bytes, removes it.
    pub fn set(&mut self, path: &str, bytes: Option<&[u8]>) -> Result<(), String> {
        let path = normalise(path)?;
        self.files.insert(fold_name(&path), PatchedFile { path, bytes: bytes.map(Arc::from) });
        Ok(())
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        let size =
            |file: &PatchedFile| file.path.len() + file.bytes.as_ref().map_or(0, |it| it.len());
        self.files.values().map(size).sum()
    }

    /// Whether the patch replaces or removes this file.
    pub(super) fn covers(&self, path: &str) -> bool {
        self.files.contains_key(&fold_name(path))
    }

    pub(super) fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.files.get(&fold_name(path))?.bytes.as_deref()
    }

    /// The names that it puts in a folder, each with whether it is a folder.
    pub(super) fn entries(&self, folder: &str) -> impl Iterator<Item = (&str, bool)> {
        let prefix = if folder.is_empty() { String::new() } else { fold_name(folder) + "/" };
        let (depth, from) = (prefix.matches('/').count(), self.files.range(prefix.clone()..));
        let inside = from.take_while(move |(folded, _)| folded.starts_with(&prefix));
        inside.filter(|(_, file)| file.bytes.is_some()).filter_map(move |(_, file)| {
            let mut parts = file.path.split('/').skip(depth);
            Some((parts.next()?, parts.next().is_some()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_adds_replaces_and_removes_files_and_cannot_leave_the_game() {
        for base in [Files::Demo, Files::Folder(env!("CARGO_MANIFEST_DIR").into())] {
            let mut patch = Patch::over(base.clone());
            patch.set("Data/GAME.toml", Some(b"new")).unwrap();
            patch.set("data/more/Extra.toml", Some(b"extra")).unwrap();
            patch.set("data/input.toml", None).unwrap();
            assert!(patch.set("../outside", Some(b"")).is_err());
            let files = Files::Patched(Arc::new(patch));
            assert_eq!(&*files.read("data/game.toml").unwrap(), b"new");
            assert_eq!(files.walk("data/more"), ["data/more/Extra.toml"]);
            assert!(files.read("data/input.toml").is_err());
            assert_eq!(files.read("data/menus.toml"), base.read("data/menus.toml"));
            assert_eq!(files.on_disk("data/game.toml"), None);
            assert_eq!(files.on_disk("data/menus.toml"), base.on_disk("data/menus.toml"));
        }
    }
}
