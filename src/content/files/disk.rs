//! Reads and writes whole files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

pub const MAX_FILE_BYTES: u64 = 256_000_000;
/// Windows refuses a rename while a virus scanner or an indexer has either file open.
const RENAME_RETRIES: u32 = if cfg!(windows) { 5 } else { 0 };
const RETRY_PAUSE: Duration = Duration::from_millis(20);

/// Reads a whole file. Fails without reading if it is too large, or is a device or a pipe, which
/// might never end.
pub fn read_limited(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        metadata if !metadata.is_file() => Err(io::Error::other("it is not a file")),
        metadata if metadata.len() > max_bytes => {
            Err(io::Error::other(format!("it is over the limit of {} MB", max_bytes / 1_000_000)))
        }
        _ => fs::read(path),
    }
}

/// A clone made without Git LFS has a few lines of text in place of each large file.
pub fn refuse_lfs_pointer(bytes: &[u8]) -> Result<(), &'static str> {
    match bytes.starts_with(b"version https://git-lfs") {
        true => Err("this is a Git LFS pointer, not the file itself; run `git lfs pull`"),
        false => Ok(()),
    }
}

/// Creates a file and any missing folders. Fails if the file already exists.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(bytes)
}

/// Writes a file atomically, so that a crash leaves either the old contents or the new.
/// A symlink is written through, and an existing file keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe or a device has no contents to lose, and must not be replaced by a file.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // Loading and watching ignore this suffix. `File::create_new` gives a new file the usual
    // permissions, whereas `tempfile_in` would let only its owner read it.
    let mut temporary =
        tempfile::Builder::new().suffix(".tmp").make_in(folder, |name| File::create_new(name))?;
    let file = temporary.as_file_mut();
    if let Ok(existing) = path.metadata() {
        file.set_permissions(existing.permissions()).ok();
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    // If the rename fails, dropping this deletes the temporary file.
    let mut temporary = temporary.into_temp_path();
    retry(RENAME_RETRIES, || fs::rename(&temporary, &path))?;
    temporary.disable_cleanup(true);
    Ok(())
}

fn retry(retries: u32, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for _ in 0..retries {
        if attempt().is_ok() {
            return Ok(());
        }
        std::thread::sleep(RETRY_PAUSE);
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_attempt_is_retried_a_limited_number_of_times() {
        let run = |failures: u32| {
            let mut attempts = 0;
            let result = retry(2, || {
                attempts += 1;
                if attempts > failures { Ok(()) } else { Err(io::Error::other("held")) }
            });
            (result.is_ok(), attempts)
        };
        assert_eq!([0, 2, 9].map(run), [(true, 1), (true, 3), (false, 3)]);
    }

    #[test]
    fn an_atomic_write_creates_folders_and_leaves_no_temporary_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saves/progress.toml");
        for contents in [b"old", b"new"] {
            write_atomically(&path, contents).unwrap();
            assert_eq!(fs::read(&path).unwrap(), contents);
        }
        assert_eq!(folder.path().join("saves").read_dir().unwrap().count(), 1);
    }

    #[test]
    fn an_atomic_write_gives_a_new_file_the_usual_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [atomic, plain] = ["atomic", "plain"].map(|name| folder.path().join(name));
        write_atomically(&atomic, b"").and_then(|()| fs::write(&plain, b"")).unwrap();
        let permissions = |path: &Path| path.metadata().unwrap().permissions();
        assert_eq!(permissions(&atomic), permissions(&plain));
    }
}
