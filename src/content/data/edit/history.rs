//! Saves edits, with undo and redo. A file that was changed by something else is never overwritten.

use super::{EditableNumber, LevelEdit, LevelSheet, MoveSheet, RigEdit, RigSheet};
use crate::content::Files;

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
    undo_stack: Vec<Step>,
    redo_stack: Vec<Step>,
}

/// The changes that one edit makes, each to a different file. They are all written, or none is.
struct Step(Vec<FileChange>);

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
        self.commit(files, Step(sheet.change(numbers)?.into_iter().collect()))
    }

    /// Saves edits to a level as one step. Returns `None` if they change nothing.
    pub fn save_level(
        &mut self,
        files: &Files,
        sheet: &LevelSheet,
        edits: &[LevelEdit],
    ) -> Result<Option<String>, String> {
        self.commit(files, Step(sheet.changes(edits)?))
    }

    /// Saves one field of a hook, a hurtbox or an attachment. Returns `None` if it has not changed.
    pub fn save_rig(
        &mut self,
        files: &Files,
        sheet: &RigSheet,
        edit: RigEdit,
    ) -> Result<Option<String>, String> {
        self.commit(files, Step(sheet.change(edit)?.into_iter().collect()))
    }

    fn commit(&mut self, files: &Files, step: Step) -> Result<Option<String>, String> {
        if step.0.is_empty() {
            return Ok(None);
        }
        step.write(files)?;
        let report = format!("Saved {}", step.paths());
        self.redo_stack.clear();
        self.undo_stack.push(step.reversed());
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

/// Applies the last step on one stack, and pushes its reverse on the other. Returns its files'
/// paths.
fn apply_last(files: &Files, from: &mut Vec<Step>, to: &mut Vec<Step>) -> Result<String, String> {
    let step = from.pop().ok_or("There is no edit left")?;
    let paths = step.paths();
    if let Err(error) = step.write(files) {
        match step.0.iter().find(|change| change.is_stale(files)) {
            // This file's changes can no longer be applied, and would block those of other files.
            Some(stale) => from.retain(|other| other.0.iter().all(|any| any.path != stale.path)),
            None => from.push(step),
        }
        return Err(error);
    }
    to.push(step.reversed());
    Ok(paths)
}

impl Step {
    fn paths(&self) -> String {
        self.0.iter().map(|change| change.path.as_str()).collect::<Vec<_>>().join(" and ")
    }

    fn reversed(self) -> Self {
        let reversed =
            |FileChange { path, before, after }| FileChange { path, before: after, after: before };
        Self(self.0.into_iter().map(reversed).collect())
    }

    fn write(&self, files: &Files) -> Result<(), String> {
        self.0.iter().try_for_each(|change| change.check(files))?;
        for (index, change) in self.0.iter().enumerate() {
            if let Err(error) = files.write(&change.path, &change.after) {
                for written in &self.0[..index] {
                    files.write(&written.path, &written.before).ok();
                }
                return Err(format!("{} cannot be saved: {error}", change.path));
            }
        }
        Ok(())
    }
}

impl FileChange {
    fn is_stale(&self, files: &Files) -> bool {
        !files.read(&self.path).is_ok_and(|current| *current == *self.before)
    }

    /// Fails if the file must not be written.
    fn check(&self, files: &Files) -> Result<(), String> {
        let path = &self.path;
        if !files.is_editable() {
            return Err(EditHistory::BUILT_IN.into());
        }
        if self.is_stale(files) {
            return Err(format!("{path} was changed elsewhere, so it was not overwritten"));
        }
        // An atomic write replaces the file by renaming, which would bypass its read-only flag.
        if is_read_only(files, path) {
            return Err(format!("{path} is read-only, so it was not changed"));
        }
        Ok(())
    }
}

pub(super) fn is_read_only(files: &Files, path: &str) -> bool {
    let metadata = files.on_disk(path).and_then(|path| path.metadata().ok());
    metadata.is_some_and(|metadata| metadata.permissions().readonly())
}
