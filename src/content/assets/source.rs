//! Where the encoded bytes of an image or a sound wait until they are needed.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use symphonia::core::io::MediaSource;
use xxhash_rust::xxh3::xxh3_64;

/// Anything larger is left on disk, and read again when it is needed.
pub const MAX_KEPT_BYTES: usize = 128 << 10;

pub enum Source {
    Memory(Arc<[u8]>),
    Disk { path: PathBuf, offset: u64, length: usize, hash: u64 },
}

impl Source {
    /// `locate` gives the file that holds these bytes and their offset in it, if there is one.
    pub fn new(bytes: &[u8], locate: impl FnOnce() -> Option<(PathBuf, u64)>) -> Self {
        match (bytes.len() > MAX_KEPT_BYTES).then(locate).flatten() {
            Some((path, offset)) => {
                Self::Disk { path, offset, length: bytes.len(), hash: xxh3_64(bytes) }
            }
            None => Self::Memory(bytes.into()),
        }
    }

    pub fn resident_bytes(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk { .. } => 0,
        }
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>, String> {
        match self {
            Self::Memory(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Disk { path, offset, length, hash } => {
                let mut bytes = vec![0; *length];
                let read = open_at(path, *offset).and_then(|mut file| file.read_exact(&mut bytes));
                read.map_err(unreadable)?;
                match xxh3_64(&bytes) == *hash {
                    true => Ok(bytes.into()),
                    false => Err(unreadable(io::Error::other("it has changed"))),
                }
            }
        }
    }

    /// Reads the bytes a little at a time. Only a whole file can be streamed.
    pub fn stream(&self) -> Result<Box<dyn MediaSource>, String> {
        Ok(match self {
            Self::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Self::Disk { path, .. } => Box::new(open_at(path, 0).map_err(unreadable)?),
        })
    }
}

fn open_at(path: &Path, offset: u64) -> io::Result<File> {
    // Opening a pipe that has taken the file's place would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    Ok(file)
}

fn unreadable(error: io::Error) -> String {
    format!("it can no longer be read as it was loaded ({error}); put it back, or start again")
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Memory(bytes) => write!(f, "{} bytes", bytes.len()),
            Self::Disk { path, offset, .. } => write!(f, "{} at {offset}", path.display()),
        }
    }
}
