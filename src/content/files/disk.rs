//! Reads and writes whole files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

pub const LARGEST_FILE: u64 = 256_000_000;
/// Windows refuses a rename while a virus scanner or an indexer has either file open.
const RENAME_RETRIES: u32 = if cfg!(windows) { 5 } else { 0 };
const RETRY_PAUSE: Duration = Duration::from_millis(20);

/// Refuses, unread, what is too large, and a device or a pipe, which might never end.
pub fn read_whole(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        found if !found.is_file() => Err(io::Error::other("it is not a file")),
        found if found.len() > most_bytes => {
            Err(io::Error::other(format!("it is over the limit of {} MB", most_bytes / 1_000_000)))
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

/// Writes a file that is not there yet, and any folders that it needs.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(bytes)
}

/// Writes a file whole or not at all. A link stays a link, and the file keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A pipe or a device has nothing to lose, and must not be replaced.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // Two copies of the game may be saving at once. Loading and watching pass over this ending.
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    let write = || {
        // Whatever has this name already could be a link to anywhere.
        fs::remove_file(&draft).ok();
        let mut file = File::create_new(&draft)?;
        if let Ok(old) = path.metadata() {
            file.set_permissions(old.permissions()).ok();
        }
        file.write_all(bytes)?;
        file.sync_all()
    };
    let rename = |()| retry(RENAME_RETRIES, || fs::rename(&draft, &path));
    write().and_then(rename).inspect_err(|_| drop(fs::remove_file(&draft)))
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
    fn a_file_that_is_held_for_a_moment_is_waited_for_but_not_for_ever() {
        let outcome = |refusals: u32| {
            let mut attempts = 0;
            let result = retry(2, || {
                attempts += 1;
                if attempts > refusals { Ok(()) } else { Err(io::Error::other("held")) }
            });
            (result.is_ok(), attempts)
        };
        assert_eq!([0, 2, 9].map(outcome), [(true, 1), (true, 3), (false, 3)]);
    }
}
