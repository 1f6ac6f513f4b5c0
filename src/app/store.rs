//! One versioned file of the player's, which several running copies of a game may share.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::content::files::{decode_text, read_whole, replace};
use crate::content::lookalike;

/// A checkpoint of the largest crowd that a level can hold takes about 6 MB.
const MAX_BYTES: u64 = 64_000_000;
/// A copy that has stopped while it held the lock must not stop the others for long.
const LOCK_ATTEMPTS: u32 = 100;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

pub trait Stored: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// Every format from 1 up to this one can be read.
    const FORMAT: u32;

    /// `theirs`, with what has changed from `base` to `ours`. By default, key by key.
    fn merge(base: &Self, ours: &Self, theirs: Self) -> Self {
        let [base, changed, theirs] = [base, ours, &theirs].map(|all| Table::try_from(all).ok());
        let merged = || merge_tables(&base?, &changed?, theirs?).try_into().ok();
        merged().unwrap_or_else(|| ours.clone())
    }
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// The default one keeps nothing.
#[derive(Default)]
pub struct Store<T> {
    /// `None` if writing there could destroy something.
    path: Option<PathBuf>,
    /// The value as it was when this copy last read or wrote the file.
    base: T,
    /// A value that could not be written. It is not tried again until it changes.
    refused: Option<T>,
}

impl<T: Stored> Store<T> {
    /// A file that cannot be used is set aside, `messages` says so, and the value is the default.
    pub fn open(path: PathBuf, messages: &mut Vec<String>) -> (Self, T) {
        let mut store = Self { path: Some(path), base: T::default(), refused: None };
        let value = store.read(messages).unwrap_or_default();
        store.base.clone_from(&value);
        (store, value)
    }

    /// Writes what has changed in `value`, and keeps what other copies have written meanwhile.
    /// Returns all that the file then holds. Of several failures in a row, `messages` gets the first.
    pub fn save(&mut self, value: &T, messages: &mut Vec<String>) -> Option<T> {
        if value == self.refused.as_ref().unwrap_or(&self.base) {
            return None;
        }
        let _lock = lock(self.path.as_ref()?);
        let theirs = self.read(messages);
        let merged =
            theirs.map_or_else(|| value.clone(), |theirs| T::merge(&self.base, value, theirs));
        let path = self.path.as_ref()?;
        let text = toml::to_string(&merged).map_err(io::Error::other);
        match text
            .and_then(|text| replace(path, format!("format = {}\n{text}", T::FORMAT).as_bytes()))
        {
            Ok(()) => {
                (self.base, self.refused) = (value.clone(), None);
                Some(merged)
            }
            Err(error) => {
                if self.refused.replace(value.clone()).is_none() {
                    let path = path.display();
                    messages.push(format!("{path} cannot be saved ({error}). Play goes on."));
                }
                None
            }
        }
    }

    /// As [`Self::save`], and `value` takes in what the other copies have written.
    pub fn synchronise(&mut self, value: &mut T, messages: &mut Vec<String>) {
        if let Some(merged) = self.save(value, messages) {
            self.base.clone_from(&merged);
            *value = merged;
        }
    }

    fn read(&mut self, messages: &mut Vec<String>) -> Option<T> {
        let path = self.path.as_ref()?;
        let fault = match parse(path) {
            Ok(value) => return value,
            Err(fault) => fault,
        };
        let (shown, moved) = (path.display().to_string(), set_aside(path));
        messages.push(match &moved {
            Ok(name) => format!("{shown} {fault}, so it was set aside as {name}."),
            Err(error) => format!("{shown} {fault}, and cannot be moved ({error}); it is left as it is, and changes will not be saved."),
        });
        self.path.take_if(|_| moved.is_err());
        None
    }
}

fn merge_tables(base: &Table, ours: &Table, mut theirs: Table) -> Table {
    theirs.retain(|key, _| ours.contains_key(key) || !base.contains_key(key));
    for (key, value) in ours.iter().filter(|&(key, value)| base.get(key) != Some(value)) {
        let merged = match (base.get(key), value, theirs.remove(key)) {
            (Some(Value::Table(base)), Value::Table(ours), Some(Value::Table(theirs))) => {
                Value::Table(merge_tables(base, ours, theirs))
            }
            _ => value.clone(),
        };
        theirs.insert(key.clone(), merged);
    }
    theirs
}

/// Keeps other copies from writing between this one's read and its write, until it is dropped.
/// The file itself cannot be locked, because each write replaces it.
fn lock(path: &Path) -> Option<File> {
    fs::create_dir_all(path.parent()?).ok()?;
    let file = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path.with_extension("lock"))
        .ok()?;
    for _ in 0..LOCK_ATTEMPTS {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            locked => return locked.ok().and(Some(file)),
        }
    }
    None
}

/// `None` if there is no file. The error finishes a sentence that starts with the file's name.
fn parse<T: Stored>(path: &Path) -> Result<Option<T>, String> {
    let bytes = match read_whole(path, MAX_BYTES) {
        Err(error) if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) => {
            return Ok(None);
        }
        read => read.map_err(|error| format!("cannot be read ({error})"))?,
    };
    let text = decode_text(&bytes).map_err(|error| format!("is damaged ({error})"))?;
    let damaged = |error: toml::de::Error| {
        let start = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let above = text[..start].matches('\n').count();
        let hint = text.lines().nth(above).and_then(lookalike).unwrap_or_default();
        format!("is damaged (line {}: {}{hint})", above + 1, error.message())
    };
    let value: T = match toml::from_str(&text).map_err(damaged)? {
        Version { format: 0 } => return Err("is damaged (there is no format 0)".into()),
        Version { format } if format > T::FORMAT => return Err("is from a newer version".into()),
        Version { .. } => toml::from_str(&text).map_err(damaged)?,
    };
    // A NaN equals nothing, so the value would seem to have changed on every frame.
    match value == value.clone() {
        true => Ok(Some(value)),
        false => Err("is damaged (it holds `nan` in place of a number)".into()),
    }
}

/// Returns the new name, which nothing else had.
fn set_aside(path: &Path) -> io::Result<String> {
    let mut places =
        (1..u32::MAX).map(|number| path.with_extension(format!("aside-{number}.toml")));
    let place = places.find(|place| !place.exists()).ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &place)?;
    Ok(place.file_name().unwrap_or_default().to_string_lossy().into())
}
