//! Remembers the files that an import wrote, so that it can be taken back.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::content::files::{MAX_FILE_BYTES, read_limited};

pub struct Receipt {
    game: PathBuf,
    /// Each file's path in the game, and its hash as it was written.
    files: Vec<(String, Option<u64>)>,
}

impl Receipt {
    pub fn of(game: &Path, written: &[String]) -> Self {
        let files = written.iter().map(|path| (path.clone(), hash(&game.join(path))));
        Self { game: game.into(), files: files.collect() }
    }

    /// Removes the files, unless any of them has been edited since.
    pub fn remove_all(&self) -> Result<(), String> {
        let present = self.files.iter().filter(|(path, _)| self.game.join(path).exists());
        if let Some((path, _)) = present.clone().find(|(it, old)| hash(&self.game.join(it)) != *old)
        {
            return Err(format!("`{path}` has been edited since, so nothing was removed"));
        }
        for (path, _) in present {
            std::fs::remove_file(self.game.join(path))
                .map_err(|error| format!("`{path}` cannot be removed: {error}"))?;
            // Only empty folders go. `assets` and `data` stay, because they are being watched.
            for folder in Path::new(path).ancestors().skip(1).filter(|it| it.iter().count() > 1) {
                std::fs::remove_dir(self.game.join(folder)).ok();
            }
        }
        Ok(())
    }
}

fn hash(file: &Path) -> Option<u64> {
    read_limited(file, MAX_FILE_BYTES).ok().map(|bytes| xxh3_64(&bytes))
}
