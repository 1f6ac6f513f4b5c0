//! The level that is being edited: its entries, the selection, the edit in progress, and undo.

use std::collections::{BTreeMap, BTreeSet};

use super::geometry::Geometry;
use super::shape::Placed;
use crate::content::Files;
use crate::content::edit::{EditHistory, KeyPath, LevelEdit, LevelEntry, LevelSheet};
use crate::sim::Sim;

pub struct Document {
    pub level: String,
    pub sheet: LevelSheet,
    pub geometry: Geometry,
    pub selection: BTreeSet<KeyPath>,
    /// The result of the last save, undo or redo.
    pub report: Option<Result<String, String>>,
    /// Why nothing can be edited, if nothing can.
    pub obstacle: Option<String>,
    /// Whether the game is running on the files as they are now.
    pub is_loaded: bool,
    pub history: EditHistory,
    /// Entries as an unfinished drag has them, by their indices in the sheet.
    draft: BTreeMap<usize, (LevelEntry, Placed)>,
    files: Files,
}

impl Document {
    pub fn open(files: &Files, level: &str, sim: &Sim) -> Result<Self, String> {
        let sheet = LevelSheet::open(files, level)?;
        Ok(Self {
            level: level.into(),
            geometry: Geometry::new(&sheet, sim),
            obstacle: sheet.obstacle(files),
            sheet,
            selection: BTreeSet::new(),
            report: None,
            is_loaded: false,
            history: EditHistory::default(),
            draft: BTreeMap::new(),
            files: files.clone(),
        })
    }

    /// Follows the files and the loaded level. An unfinished edit keeps the text that it began on,
    /// so that saving it cannot overwrite a change made elsewhere.
    pub fn refresh(&mut self, sim: &Sim) {
        if !self.draft.is_empty() {
            return;
        }
        let is_readable = self.sheet.is_current(&self.files) || self.read_again();
        if is_readable {
            self.obstacle = self.sheet.obstacle(&self.files);
        }
        self.is_loaded = is_readable && self.sheet.is_loaded_in(sim.content());
        if self.is_loaded {
            self.geometry.follow(&self.sheet, sim, &self.files);
        }
    }

    fn read_again(&mut self) -> bool {
        let sheet = LevelSheet::open(&self.files, &self.level);
        let Ok(sheet) = sheet.map_err(|error| self.obstacle = Some(error)) else { return false };
        // Once a list has grown or shrunk, an index may mean another entry.
        if sheet.entries.len() != self.sheet.entries.len() {
            self.selection.clear();
        }
        self.selection.retain(|path| sheet.entry(path).is_some());
        self.geometry.place_all(&sheet);
        self.draft.clear();
        (self.sheet, self.is_loaded) = (sheet, false);
        true
    }

    /// Every entry, as the draft has it.
    pub fn entries(&self) -> impl Iterator<Item = (&LevelEntry, &Placed)> {
        (0..self.sheet.entries.len()).map(|index| self.drafted(index))
    }

    fn drafted(&self, index: usize) -> (&LevelEntry, &Placed) {
        self.draft.get(&index).map_or(self.saved(index), |(entry, placed)| (entry, placed))
    }

    fn saved(&self, index: usize) -> (&LevelEntry, &Placed) {
        (&self.sheet.entries[index], &self.geometry.placed[index])
    }

    fn selected_indices(&self) -> impl Iterator<Item = usize> {
        self.selection.iter().filter_map(|path| self.sheet.index_of(path))
    }

    /// The selection, as the draft has it.
    pub fn selected(&self) -> impl Iterator<Item = (&LevelEntry, &Placed)> {
        self.selected_indices().map(|index| self.drafted(index))
    }

    /// The selection, as it is saved.
    pub fn originals(&self) -> Vec<(&LevelEntry, &Placed)> {
        self.selected_indices().map(|index| self.saved(index)).collect()
    }

    /// The entries that the game does not show yet as they are now.
    pub fn unloaded(&self) -> impl Iterator<Item = (&LevelEntry, &Placed)> {
        self.entries().filter(|(_, placed)| !placed.is_loaded)
    }

    /// Selects only `path` or, if `toggles`, adds it to the selection or takes it out.
    pub fn select(&mut self, path: Option<KeyPath>, toggles: bool) {
        if !toggles {
            self.selection.clear();
        }
        if let Some(path) = path.filter(|path| !self.selection.remove(path)) {
            self.selection.insert(path);
        }
    }

    /// Shows edited copies of entries in place of the saved ones, until they are saved or dropped.
    pub fn set_draft(&mut self, entries: Vec<LevelEntry>) {
        let entries = if self.obstacle.is_some() { Vec::new() } else { entries };
        let placed = self.geometry.place_together(&entries, &self.sheet);
        let indexed = entries.into_iter().zip(placed).filter_map(|(entry, placed)| {
            Some((self.sheet.index_of(&entry.path)?, (entry, placed)))
        });
        self.draft = indexed.collect();
    }

    pub fn save_draft(&mut self) {
        let draft = std::mem::take(&mut self.draft).into_values();
        let edits: Vec<_> = draft.map(|(entry, _)| LevelEdit::Change(entry)).collect();
        if !edits.is_empty() {
            self.save(&edits);
        }
    }

    /// Saves new entries, and selects them.
    pub fn add(&mut self, mut entries: Vec<LevelEntry>) {
        self.sheet.assign_paths(&mut entries);
        let paths = entries.iter().map(|entry| entry.path.clone()).collect();
        if self.save(&entries.into_iter().map(LevelEdit::Add).collect::<Vec<_>>()) {
            self.selection = paths;
        }
    }

    /// Saves the edits as one step of the history. Returns whether a file changed.
    pub fn save(&mut self, edits: &[LevelEdit]) -> bool {
        let report = match self.obstacle.clone() {
            Some(obstacle) => Some(Err(obstacle)),
            None => self.history.save_level(&self.files, &self.sheet, edits).transpose(),
        };
        report.is_some_and(|report| self.finish(report))
    }

    pub fn undo(&mut self) {
        let report = self.history.undo(&self.files);
        self.finish(report);
    }

    pub fn redo(&mut self) {
        let report = self.history.redo(&self.files);
        self.finish(report);
    }

    fn finish(&mut self, report: Result<String, String>) -> bool {
        self.report.insert(report).is_ok() && self.read_again()
    }
}
