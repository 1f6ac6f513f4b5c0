//! What several panels draw alike.

use egui::{Color32, Ui};

use crate::sim::{FighterRef, Sim};

/// A bar that is `share` full, with its text on it.
pub fn gauge(ui: &mut Ui, share: f32, color: Color32, text: String) {
    let bar = egui::ProgressBar::new(if share.is_finite() { share } else { 0.0 });
    let text = egui::RichText::new(text).color(Color32::WHITE);
    let bar = bar.fill(color.gamma_multiply(0.45)).corner_radius(2).desired_height(15.0);
    ui.add(bar.text(text));
}

pub fn section(ui: &mut Ui, title: &str, body: impl FnOnce(&mut Ui)) {
    egui::CollapsingHeader::new(title).default_open(true).show(ui, body);
}

pub fn search_box(ui: &mut Ui, text: &mut String, hint: &str) {
    let width = ui.available_width().min(220.0);
    let field = ui.add(egui::TextEdit::singleline(text).hint_text(hint).desired_width(width));
    field.ctx.accesskit_node_builder(field.id, |node| node.set_label(hint));
}

/// Whether `text` has every word of `search`, in any letter case.
pub fn is_found(text: &str, search: &str) -> bool {
    let has = |word: &str| match word.is_ascii() {
        // This way needs no copy, and thousands of rows are searched for each picture.
        true => {
            text.as_bytes().windows(word.len()).any(|own| own.eq_ignore_ascii_case(word.as_bytes()))
        }
        false => text.to_lowercase().contains(&word.to_lowercase()),
    };
    search.split_whitespace().all(has)
}

/// A list that fills the panel, and lays out only the rows that show.
pub fn rows(ui: &mut Ui, count: usize, sticks_to_end: bool, mut row: impl FnMut(&mut Ui, usize)) {
    let height = ui.spacing().interact_size.y;
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = egui::ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0);
    area.stick_to_bottom(sticks_to_end).show_rows(ui, height, count, |ui, range| {
        range.for_each(|index| drop(ui.horizontal(|ui| row(ui, index))));
    });
}

pub fn title(sim: &Sim, seen: &FighterRef) -> String {
    format!("{} {}", sim.content().name(seen.identity.character), seen.id.serial)
}
