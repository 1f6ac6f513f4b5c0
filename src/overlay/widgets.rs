//! Widgets and helpers that several panels share.

use egui::{Color32, Ui};

use crate::sim::{ActiveStatus, FighterRef, Sim};

/// A progress bar with a label on it.
pub fn gauge(ui: &mut Ui, fraction: f32, color: Color32, text: String) {
    let bar = egui::ProgressBar::new(if fraction.is_finite() { fraction } else { 0.0 });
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

/// Whether `text` contains every word of `search`, ignoring case.
pub fn matches_search(text: &str, search: &str) -> bool {
    let contains = |word: &str| match word.is_ascii() {
        // This avoids allocating, because thousands of rows are searched in each frame.
        true => text
            .as_bytes()
            .windows(word.len())
            .any(|window| window.eq_ignore_ascii_case(word.as_bytes())),
        false => text.to_lowercase().contains(&word.to_lowercase()),
    };
    search.split_whitespace().all(contains)
}

/// A list that fills the panel, and lays out only its visible rows.
pub fn virtual_list(
    ui: &mut Ui,
    count: usize,
    sticks_to_end: bool,
    mut row: impl FnMut(&mut Ui, usize),
) {
    let height = ui.spacing().interact_size.y;
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = egui::ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0);
    area.stick_to_bottom(sticks_to_end).show_rows(ui, height, count, |ui, range| {
        range.for_each(|index| drop(ui.horizontal(|ui| row(ui, index))));
    });
}

/// The fighter's character and serial number, such as `knight 0`.
pub fn fighter_label(sim: &Sim, fighter: &FighterRef) -> String {
    format!("{} {}", sim.content().name(fighter.identity.character), fighter.id.serial)
}

/// A status, with whoever added it.
pub fn status_label(sim: &Sim, active: &ActiveStatus) -> String {
    let fighters = sim.fighters();
    let source = active.source.fighter.map(|id| match fighters.get(id) {
        Some(source) => format!(", from {}", fighter_label(sim, &source)),
        None => format!(", from fighter {}", id.serial),
    });
    active.explain(sim.content(), sim.rule_state().now) + &*source.unwrap_or_default()
}
