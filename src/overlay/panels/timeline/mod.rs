//! The Timeline panel, which edits one move's timeline. Each edit is saved to its file as soon as
//! it ends.

mod move_picker;
mod pending_edit;
mod tracks;

use egui::{Button, ScrollArea, Ui};

use super::Panel;
use crate::content::edit::{EditHistory, MoveSheet};
use crate::overlay::context::PanelContext;
use crate::sim::{MovePreview, PreviewSubject};
use move_picker::MovePicker;
use pending_edit::PendingEdit;
use tracks::Tracks;

#[derive(Default)]
pub struct TimelinePanel {
    picker: MovePicker,
    /// Read again in every frame, except during an edit, which must apply to the text that it began
    /// on.
    sheet: Option<Result<MoveSheet, String>>,
    edit: PendingEdit,
    history: EditHistory,
    /// The result of the last save, undo or redo.
    last_result: Option<Result<String, String>>,
}

impl Panel for TimelinePanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let was_editing = self.edit.begin_frame();
        if !was_editing {
            self.picker.follow(context);
        }
        let previous_subject = self.picker.subject;
        ui.horizontal_wrapped(|ui| {
            self.picker.show(ui, context.sim().content());
            ui.separator();
            self.show_undo_buttons(ui, context);
        });
        let content = context.sim().content();
        let chosen =
            self.picker.subject.and_then(|subject| Some((subject, subject.definition(content)?)));
        let Some((subject, definition)) = chosen else {
            ui.label("This character has no moves.");
            return;
        };
        if !was_editing || previous_subject != Some(subject) {
            let PreviewSubject { character, weapon, action } = subject;
            let (weapon, action) = (weapon.map(|id| content.name(id)), content.name(action));
            self.sheet =
                Some(MoveSheet::open(context.files, content.name(character), weapon, action));
            self.edit = PendingEdit::default();
        }
        let sheet = match &self.sheet {
            Some(Ok(sheet)) => sheet,
            Some(Err(error)) => return drop(ui.colored_label(ui.visuals().error_fg_color, error)),
            None => return,
        };

        let mut time = context.controls.preview.map(|preview| preview.time);
        context.with_selected_fighter(|fighter| {
            let playing =
                fighter.playing().filter(|_| PreviewSubject::of(fighter) == Some(subject));
            time = time.or(playing.map(|playing| playing.active.step.upto));
        });
        let can_save = context.files.is_editable();
        let mut tracks = Tracks { sheet, definition, edit: &mut self.edit, can_save, time };
        let scrubbed = tracks.show_ruler(ui);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| tracks.show_rows(ui));

        let controls = &mut *context.controls;
        if let Some(time) = scrubbed.or(controls.preview.map(|preview| preview.time)) {
            controls.preview = Some(MovePreview { subject, time });
            controls.is_paused |= scrubbed.is_some();
        }
        self.picker.is_pinned |= scrubbed.is_some() || self.edit.is_active();
        if let Some(numbers) = self.edit.take_finished() {
            self.last_result = self.history.save(context.files, sheet, &numbers).transpose();
        }
    }

    fn needs_scroll_area(&self) -> bool {
        false
    }
}

impl TimelinePanel {
    fn show_undo_buttons(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        if ui.add_enabled(self.history.can_undo(), Button::new("Undo")).clicked() {
            self.last_result = Some(self.history.undo(context.files));
        }
        if ui.add_enabled(self.history.can_redo(), Button::new("Redo")).clicked() {
            self.last_result = Some(self.history.redo(context.files));
        }
        if context.controls.preview.is_some() && ui.button("Back to the fight").clicked() {
            context.controls.preview = None;
        }
        match &self.last_result {
            _ if !context.files.is_editable() => {
                ui.colored_label(ui.visuals().warn_fg_color, EditHistory::BUILT_IN)
            }
            Some(Ok(report)) => ui.label(report),
            Some(Err(error)) => ui.colored_label(ui.visuals().error_fg_color, error),
            None => ui.weak("Edits are saved immediately."),
        };
    }
}
