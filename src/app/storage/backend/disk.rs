//! A player's files in the system's standard folders.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::content::files::read_limited;
pub use crate::content::files::write_atomically as write;

/// A checkpoint of the largest crowd that a level can hold takes about 6 MB.
const MAX_BYTES: u64 = 64_000_000;
/// Waiting is limited, so that a copy which hangs while holding the lock cannot block the others.
const LOCK_ATTEMPTS: u32 = 100;
const LOCK_RETRY_DELAY: Duration = Duration::from_millis(10);

/// The folders for a game's settings and for its progress.
pub fn folders(name: &str) -> Option<[PathBuf; 2]> {
    let folders = directories::ProjectDirs::from_path(name.into())?;
    Some([folders.config_dir().into(), folders.data_dir().into()])
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_limited(path, MAX_BYTES)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Stops other copies from writing until the returned file is dropped. It locks a separate file,
/// because each write replaces the data file.
pub fn lock(path: &Path) -> Option<File> {
    fs::create_dir_all(path.parent()?).ok()?;
    let file = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path.with_extension("lock"))
        .ok()?;
    for _ in 0..LOCK_ATTEMPTS {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_RETRY_DELAY),
            locked => return locked.ok().and(Some(file)),
        }
    }
    None
}
