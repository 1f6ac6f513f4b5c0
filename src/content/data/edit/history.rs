//! Saves edits, with undo and redo. A file that was changed by something else is never overwritten.

use super::{EditableNumber, MoveSheet};
use crate::content::Files;
use crate::content::files::write_atomically;

const MAX_UNDO_STEPS: usize = 200;

/// A whole file, before and after an edit.
pub(super) struct FileChange {
    pub path: String,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

/// The undo and redo stacks. Each operation returns a message to show, whether it succeeds or
/// fails.
#[derive(Default)]
pub struct EditHistory {
    undo_stack: Vec<FileChange>,
    redo_stack: Vec<FileChange>,
}

impl EditHistory {
    pub const BUILT_IN: &str = "The built-in demo has no files to save to. `quillon new DIR --demo` writes out a copy to edit.";

    /// Saves new values for some of the sheet's numbers, which must all be in one file. Returns
    /// `None` if no value changed.
    pub fn save(
        &mut self,
        files: &Files,
        sheet: &MoveSheet,
        numbers: &[EditableNumber],
    ) -> Result<Option<String>, String> {
        let Some(change) = sheet.change(numbers)? else { return Ok(None) };
        change.write(files)?;
        let report = format!("Saved {}", change.path);
        self.redo_stack.clear();
        self.undo_stack.push(change.reversed());
        self.undo_stack.drain(..self.undo_stack.len().saturating_sub(MAX_UNDO_STEPS));
        Ok(Some(report))
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    pub fn undo(&mut self, files: &Files) -> Result<String, String> {
        Ok(format!(
            "Undid an edit of {}",
            apply_last(files, &mut self.undo_stack, &mut self.redo_stack)?
        ))
    }

    pub fn redo(&mut self, files: &Files) -> Result<String, String> {
        Ok(format!(
            "Redid an edit of {}",
            apply_last(files, &mut self.redo_stack, &mut self.undo_stack)?
        ))
    }
}

/// Applies the last change on one stack, and pushes its reverse on the other. Returns the file's
/// path.
fn apply_last(
    files: &Files,
    from: &mut Vec<FileChange>,
    to: &mut Vec<FileChange>,
) -> Result<String, String> {
    let change = from.pop().ok_or("There is no edit left")?;
    let path = change.path.clone();
    match change.write(files) {
        Ok(()) => to.push(change.reversed()),
        // This file's changes can no longer be applied, and would block those of other files.
        Err(error) if change.is_stale(files) => {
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

impl FileChange {
    fn reversed(self) -> Self {
        Self { path: self.path, before: self.after, after: self.before }
    }

    fn is_stale(&self, files: &Files) -> bool {
        !files.read(&self.path).is_ok_and(|current| *current == *self.before)
    }

    fn write(&self, files: &Files) -> Result<(), String> {
        let path = &self.path;
        files.folder().ok_or(EditHistory::BUILT_IN)?;
        let disk_path = files.on_disk(path).filter(|_| !self.is_stale(files));
        let disk_path =
            disk_path.ok_or(format!("{path} was changed elsewhere, so it was not overwritten"))?;
        // An atomic write replaces the file by renaming, which would bypass its read-only flag.
        if disk_path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(format!("{path} is read-only, so it was not changed"));
        }
        write_atomically(&disk_path, &self.after)
            .map_err(|error| format!("{path} cannot be saved: {error}"))
    }
}
