//! The timeline panel: one move as its file has it. Each edit is saved as it is let go.

mod draft;
mod picker;
mod tracks;

use egui::{Button, ScrollArea, Ui};

use super::panel::{Bench, Panel};
use crate::content::edit::{History, Sheet};
use crate::sim::{MovePreview, PreviewSubject};
use draft::Draft;
use picker::Picker;
use tracks::Tracks;

#[derive(Default)]
pub struct Timeline {
    picker: Picker,
    /// Read afresh for every frame, except during an edit: that is made to the text it began on.
    sheet: Option<Result<Sheet, String>>,
    draft: Draft,
    history: History,
    /// Of the last save, undo or redo.
    outcome: Option<Result<String, String>>,
}

impl Panel for Timeline {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let was_in_hand = self.draft.begin_frame();
        if !was_in_hand {
            self.picker.follow(bench);
        }
        let before = self.picker.subject;
        ui.horizontal_wrapped(|ui| {
            self.picker.show(ui, bench.sim().content());
            ui.separator();
            self.show_history(ui, bench);
        });
        let content = bench.sim().content();
        let chosen = self.picker.subject.and_then(|own| Some((own, own.definition(content)?)));
        let Some((subject, definition)) = chosen else {
            ui.label("This character has no moves.");
            return;
        };
        if !was_in_hand || before != Some(subject) {
            let PreviewSubject { character, weapon, action } = subject;
            let (weapon, action) = (weapon.map(|id| content.name(id)), content.name(action));
            self.sheet = Some(Sheet::open(bench.files, content.name(character), weapon, action));
            self.draft = Draft::default();
        }
        let sheet = match &self.sheet {
            Some(Ok(sheet)) => sheet,
            Some(Err(error)) => return drop(ui.colored_label(ui.visuals().error_fg_color, error)),
            None => return,
        };

        let mut time = bench.transport.rehearsal.map(|own| own.time);
        bench.with_fighter(|seen| {
            let playing = seen.playing().filter(|_| PreviewSubject::of(seen) == Some(subject));
            time = time.or(playing.map(|playing| playing.active.step.upto));
        });
        let can_save = bench.files.folder().is_some();
        let mut tracks = Tracks { sheet, definition, draft: &mut self.draft, can_save, time };
        let scrubbed = tracks.show_ruler(ui);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| tracks.show_lines(ui));

        let transport = &mut *bench.transport;
        if let Some(time) = scrubbed.or(transport.rehearsal.map(|own| own.time)) {
            transport.rehearsal = Some(MovePreview { subject, time });
            transport.is_paused |= scrubbed.is_some();
        }
        self.picker.is_pinned |= scrubbed.is_some() || self.draft.is_in_hand();
        if let Some(numbers) = self.draft.finished() {
            self.outcome = self.history.save(bench.files, sheet, &numbers).transpose();
        }
    }

    fn scrolls(&self) -> bool {
        false
    }
}

impl Timeline {
    fn show_history(&mut self, ui: &mut Ui, bench: &mut Bench) {
        if ui.add_enabled(self.history.can_undo(), Button::new("Undo")).clicked() {
            self.outcome = Some(self.history.undo(bench.files));
        }
        if ui.add_enabled(self.history.can_redo(), Button::new("Redo")).clicked() {
            self.outcome = Some(self.history.redo(bench.files));
        }
        if bench.transport.rehearsal.is_some() && ui.button("Back to the fight").clicked() {
            bench.transport.rehearsal = None;
        }
        match &self.outcome {
            _ if bench.files.folder().is_none() => {
                ui.colored_label(ui.visuals().warn_fg_color, History::BUILT_IN)
            }
            Some(Ok(report)) => ui.label(report),
            Some(Err(refusal)) => ui.colored_label(ui.visuals().error_fg_color, refusal),
            None => ui.weak("Edits are saved at once."),
        };
    }
}
