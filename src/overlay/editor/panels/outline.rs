//! A list of everything that the level places.

use egui::Ui;

use crate::overlay::context::PanelContext;
use crate::overlay::editor::document::Document;
use crate::overlay::editor::{Tools, actions};
use crate::overlay::widgets::{matches_search, search_box, virtual_list};

#[derive(Default)]
pub struct Outline {
    search: String,
}

impl Outline {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        tools: &mut Tools,
        context: &mut PanelContext,
    ) {
        search_box(ui, &mut self.search, "Search the level");
        let entries = document.sheet.entries.iter();
        let found: Vec<_> = entries
            .filter(|entry| self.search.is_empty() || matches_search(&entry.label(), &self.search))
            .collect();
        let mut clicked = None;
        virtual_list(ui, found.len(), false, |ui, row| {
            let (entry, is_selected) = (found[row], document.selection.contains(&found[row].path));
            let row = ui.selectable_label(is_selected, entry.label());
            if row.clicked() {
                clicked = Some((entry.path.clone(), row.double_clicked()));
            }
        });
        let Some((path, is_double)) = clicked else { return };
        tools.brush = None;
        document
            .select(Some(path), ui.input(|input| input.modifiers.shift || input.modifiers.command));
        if let Some(camera) = context.controls.free_camera.as_mut().filter(|_| is_double) {
            actions::look_at_selection(document, camera);
        }
    }
}
