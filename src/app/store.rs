//! One versioned file of the player's, which is replaced whole or not at all.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::content::files::{LARGEST_FILE, data_text, read_whole, replace};
use crate::content::lookalike;

const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// The default one keeps nothing.
#[derive(Default)]
pub struct Store {
    /// `None` if writing there could destroy something.
    path: Option<PathBuf>,
    is_failing: bool,
}

impl Store {
    /// A file that cannot be used is set aside, `messages` says so, and the value is the default.
    pub fn open<T: DeserializeOwned + Default>(
        path: PathBuf,
        messages: &mut Vec<String>,
    ) -> (Self, T) {
        let fault = match read(&path) {
            Ok(value) => return (Self { path: Some(path), is_failing: false }, value),
            Err(fault) => fault,
        };
        let (shown, moved) = (path.display().to_string(), set_aside(&path));
        messages.push(match &moved {
            Ok(name) => format!("{shown} {fault}, so it was set aside as {name}."),
            Err(error) => format!("{shown} {fault}, and cannot be moved ({error}); it is left as it is, and changes will not be saved."),
        });
        (Self { path: moved.is_ok().then_some(path), is_failing: false }, T::default())
    }

    /// Of several failures in a row, `messages` gets only the first.
    pub fn save(&mut self, value: &impl Serialize, messages: &mut Vec<String>) {
        let Some(path) = &self.path else { return };
        let text = toml::to_string(value).map_err(io::Error::other);
        let written =
            text.and_then(|text| replace(path, format!("format = {FORMAT}\n{text}").as_bytes()));
        if !std::mem::replace(&mut self.is_failing, written.is_err())
            && let Err(error) = written
        {
            messages.push(format!("{} cannot be saved ({error}). Play goes on.", path.display()));
        }
    }
}

/// The error finishes a sentence that starts with the file's name.
fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T, String> {
    let bytes = match read_whole(path, LARGEST_FILE) {
        Err(error) if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) => {
            return Ok(T::default());
        }
        read => read.map_err(|error| format!("cannot be read ({error})"))?,
    };
    let text = data_text(&bytes).map_err(|error| format!("is damaged ({error})"))?;
    let damaged = |error: toml::de::Error| {
        let start = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let above = text[..start].matches('\n').count();
        let hint = text.lines().nth(above).and_then(lookalike).unwrap_or_default();
        format!("is damaged (line {}: {}{hint})", above + 1, error.message())
    };
    match toml::from_str(&text).map_err(damaged)? {
        Version { format: FORMAT } => toml::from_str(&text).map_err(damaged),
        Version { format } if format > FORMAT => Err("is from a newer version".into()),
        Version { format } => Err(format!("is damaged (there is no format {format})")),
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
