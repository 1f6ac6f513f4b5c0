//! A versioned TOML file of player data, which several running copies of a game can share.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::backend;
use crate::content::files::decode_text;
use crate::content::syntax_hint;

pub trait SaveData: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// The format that is written. Every format from 1 up to this one can be read.
    const FORMAT: u32;

    /// A three-way merge: applies the changes from `base` to `ours` onto `theirs`. By default it
    /// works key by key.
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

/// The default value has no path, so it saves nothing.
#[derive(Default)]
pub struct SaveFile<T> {
    /// `None` if writing could destroy a file that could not be read or moved.
    path: Option<PathBuf>,
    /// The value as it was when this copy last read or wrote the file.
    base: T,
    /// A value that could not be written. Saving is not retried until the value changes.
    failed_value: Option<T>,
}

impl<T: SaveData> SaveFile<T> {
    /// Reads the file. If it is unusable, this renames it, adds a message and returns the default.
    pub fn open(path: PathBuf, messages: &mut Vec<String>) -> (Self, T) {
        let mut store = Self { path: Some(path), base: T::default(), failed_value: None };
        let value = store.read(messages).unwrap_or_default();
        store.base.clone_from(&value);
        (store, value)
    }

    /// Writes the changes in `value`, merged with whatever other copies have written since. Returns
    /// the merged value. Only the first of consecutive failures adds a message.
    pub fn save(&mut self, value: &T, messages: &mut Vec<String>) -> Option<T> {
        if !self.is_changed(value) {
            return None;
        }
        let _lock = backend::lock(self.path.as_ref()?);
        let theirs = self.read(messages);
        let merged =
            theirs.map_or_else(|| value.clone(), |theirs| T::merge(&self.base, value, theirs));
        let path = self.path.as_ref()?;
        let text = toml::to_string(&merged).map_err(io::Error::other);
        match text.and_then(|text| {
            backend::write(path, format!("format = {}\n{text}", T::FORMAT).as_bytes())
        }) {
            Ok(()) => {
                (self.base, self.failed_value) = (value.clone(), None);
                Some(merged)
            }
            Err(error) => {
                if self.failed_value.replace(value.clone()).is_none() {
                    let path = path.display();
                    messages
                        .push(format!("{path} cannot be saved ({error}). You can keep playing."));
                }
                None
            }
        }
    }

    /// Like [`Self::save`], but also updates `value` with what other copies have written.
    pub fn synchronise(&mut self, value: &mut T, messages: &mut Vec<String>) {
        if let Some(merged) = self.save(value, messages) {
            self.base.clone_from(&merged);
            *value = merged;
        }
    }

    /// Whether [`Self::save`] would try to write this value.
    pub fn is_changed(&self, value: &T) -> bool {
        value != self.failed_value.as_ref().unwrap_or(&self.base)
    }

    /// Takes what other copies have written, unless `value` has changes that are not saved.
    pub fn refresh(&mut self, value: &mut T, messages: &mut Vec<String>) {
        if *value == self.base
            && let Some(theirs) = self.read(messages)
        {
            self.base.clone_from(&theirs);
            *value = theirs;
        }
    }

    fn read(&mut self, messages: &mut Vec<String>) -> Option<T> {
        let path = self.path.as_ref()?;
        let problem = match parse(path) {
            Ok(value) => return value,
            Err(problem) => problem,
        };
        let (display_path, moved) = (path.display().to_string(), move_aside(path));
        messages.push(match &moved {
            Ok(name) => format!("{display_path} {problem}, so it was set aside as {name}."),
            Err(error) => format!("{display_path} {problem}, and cannot be moved ({error}); it is left as it is, and changes will not be saved."),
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

/// Returns `None` if there is no file. An error completes a sentence that starts with the file's
/// name.
fn parse<T: SaveData>(path: &Path) -> Result<Option<T>, String> {
    let bytes = match backend::read(path) {
        Err(error) if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) => {
            return Ok(None);
        }
        read => read.map_err(|error| format!("cannot be read ({error})"))?,
    };
    let text = decode_text(&bytes).map_err(|error| format!("is damaged ({error})"))?;
    let damaged = |error: toml::de::Error| {
        let start = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let lines_before = text[..start].matches('\n').count();
        let hint = text.lines().nth(lines_before).and_then(syntax_hint).unwrap_or_default();
        format!("is damaged (line {}: {}{hint})", lines_before + 1, error.message())
    };
    let value: T = match toml::from_str(&text).map_err(damaged)? {
        Version { format: 0 } => return Err("is damaged (there is no format 0)".into()),
        Version { format } if format > T::FORMAT => return Err("is from a newer version".into()),
        Version { .. } => toml::from_str(&text).map_err(damaged)?,
    };
    // NaN is not equal to itself, so the value would appear to change on every frame.
    match value == value.clone() {
        true => Ok(Some(value)),
        false => Err("is damaged (it holds `nan` in place of a number)".into()),
    }
}

/// Renames the file to an unused name, and returns that name.
fn move_aside(path: &Path) -> io::Result<String> {
    let mut candidates =
        (1..u32::MAX).map(|number| path.with_extension(format!("aside-{number}.toml")));
    let new_path =
        candidates.find(|new_path| !backend::exists(new_path)).ok_or(ErrorKind::AlreadyExists)?;
    backend::rename(path, &new_path)?;
    Ok(new_path.file_name().unwrap_or_default().to_string_lossy().into())
}
