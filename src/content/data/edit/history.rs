//! Saves edits, and takes them back. Neither ever writes over what someone else has saved.

use super::{Number, Sheet};
use crate::content::Files;
use crate::content::files::replace;

const MAX_KEPT: usize = 200;

/// A whole file, before and after an edit.
pub(super) struct Change {
    pub path: String,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

/// Each call returns what it did, or why it did nothing, for the designer to read.
#[derive(Default)]
pub struct History {
    done: Vec<Change>,
    undone: Vec<Change>,
}

impl History {
    pub const BUILT_IN: &str = "The built-in demo has no files to save to. `quillon new DIR --demo` writes out a copy to edit.";

    /// `numbers` are the sheet's, with new values, and all of one file. It says nothing if none differs.
    pub fn save(
        &mut self,
        files: &Files,
        sheet: &Sheet,
        numbers: &[Number],
    ) -> Result<Option<String>, String> {
        let Some(change) = sheet.change(numbers)? else { return Ok(None) };
        change.write(files)?;
        let report = format!("Saved {}", change.path);
        self.undone.clear();
        self.done.push(change.reversed());
        self.done.drain(..self.done.len().saturating_sub(MAX_KEPT));
        Ok(Some(report))
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, files: &Files) -> Result<String, String> {
        Ok(format!("Undid an edit of {}", turn(files, &mut self.done, &mut self.undone)?))
    }

    pub fn redo(&mut self, files: &Files) -> Result<String, String> {
        Ok(format!("Redid an edit of {}", turn(files, &mut self.undone, &mut self.done)?))
    }
}

/// Makes the last change of one stack, and puts its reverse on the other. Returns the file's path.
fn turn(files: &Files, from: &mut Vec<Change>, to: &mut Vec<Change>) -> Result<String, String> {
    let change = from.pop().ok_or("There is no edit left")?;
    let path = change.path.clone();
    match change.write(files) {
        Ok(()) => to.push(change.reversed()),
        // These can never be made now, and would block those of other files.
        Err(error) if change.is_overtaken(files) => {
            from.retain(|other| other.path != path);
            return Err(error);
        }
        Err(error) => {
            from.push(change);
            return Err(error);
        }
    }
    Ok(path)
}

impl Change {
    fn reversed(self) -> Self {
        Self { path: self.path, before: self.after, after: self.before }
    }

    fn is_overtaken(&self, files: &Files) -> bool {
        !files.read(&self.path).is_ok_and(|now| *now == *self.before)
    }

    fn write(&self, files: &Files) -> Result<(), String> {
        let path = &self.path;
        files.folder().ok_or(History::BUILT_IN)?;
        let place = files.on_disk(path).filter(|_| !self.is_overtaken(files));
        let place = place
            .ok_or(format!("{path} was changed elsewhere meanwhile, so it is left as it is"))?;
        // Renaming over it would get round its owner's wish.
        if place.metadata().is_ok_and(|own| own.permissions().readonly()) {
            return Err(format!("{path} is read-only, so it is left as it is"));
        }
        replace(&place, &self.after).map_err(|error| format!("{path} cannot be saved: {error}"))
    }
}
