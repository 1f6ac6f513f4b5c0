//! Edits that are laid over a game's files in memory, such as those that a host sends to its guests.

use super::Files;
use super::file_map::FileMap;

#[derive(Clone, Debug)]
pub struct Patch {
    pub(super) base: Files,
    pub edits: FileMap,
}

impl Patch {
    pub fn over(base: Files) -> Self {
        Self { base, edits: FileMap::default() }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn a_patch_adds_replaces_and_removes_files_and_cannot_leave_the_game() {
        for base in [Files::Demo, Files::Folder(env!("CARGO_MANIFEST_DIR").into())] {
            let mut patch = Patch::over(base.clone());
            patch.edits.set("Data/GAME.toml", Some(b"new")).unwrap();
            patch.edits.set("data/more/Extra.toml", Some(b"extra")).unwrap();
            patch.edits.set("data/input.toml", None).unwrap();
            assert!(patch.edits.set("../outside", Some(b"")).is_err());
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
