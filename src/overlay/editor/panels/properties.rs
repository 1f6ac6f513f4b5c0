//! The selected entry's keys, as fields.

use egui::{Grid, TextEdit, Ui};
use glam::Vec3;
use toml::{Table, Value};

use super::{named, number_field};
use crate::content::edit::{EntryKind, LevelEdit, LevelEntry, LevelSheet, rounded};
use crate::overlay::editor::document::Document;
use crate::overlay::editor::placement;

/// The keys that have rows of their own.
const PLACEMENT_KEYS: [&str; 8] =
    ["position", "yaw", "box", "ramp", "stairs", "area", "width", "height"];

#[derive(Default)]
pub struct Properties {
    /// The field that has the keyboard, and its text.
    typed: Option<(egui::Id, String)>,
    /// Whether the document's draft comes from a field.
    has_draft: bool,
    /// Whether a field had the keyboard on the last frame.
    was_typing: bool,
}

impl Properties {
    pub fn show(&mut self, ui: &mut Ui, document: &mut Document) {
        let only = document.selected().next().filter(|_| document.selection.len() == 1);
        match only.map(|(entry, placed)| (entry.clone(), placed.yaw)) {
            Some((entry, yaw)) => {
                ui.strong(format!("Selected: {}", entry.label()));
                let can_edit = document.obstacle.is_none();
                ui.push_id(entry.path.clone(), |ui| {
                    ui.add_enabled_ui(can_edit, |ui| self.show_entry(ui, document, entry, yaw));
                });
            }
            None if document.selection.is_empty() => drop(ui.weak("Nothing is selected.")),
            None => drop(ui.strong(format!("{} selected", document.selection.len()))),
        }
        // A drag of a number or a colour is saved once, when it ends.
        let was_typing = std::mem::replace(&mut self.was_typing, ui.ctx().text_edit_focused());
        let is_finished = was_typing || !ui.input(|input| input.pointer.primary_down());
        if is_finished && std::mem::take(&mut self.has_draft) {
            document.save_draft();
        }
    }

    fn show_entry(&mut self, ui: &mut Ui, document: &mut Document, original: LevelEntry, yaw: f32) {
        let (mut entry, mut failure) = (original.clone(), None);
        Grid::new("keys").num_columns(2).show(ui, |ui| {
            show_placement(ui, &mut entry, yaw);
            let Some(table) = entry.value.as_table_mut() else { return };
            table.retain(|key, value| {
                PLACEMENT_KEYS.contains(&key) || self.show_key(ui, key, value, &mut failure)
            });
        });
        let added = self.show_additions(ui, &entry).map(|text| text.parse::<Table>());
        match added {
            Some(Ok(added)) => entry.add_keys(added),
            Some(Err(error)) => {
                failure = Some(format!("Write `key = value`, as in the file: {}", error.message()))
            }
            None => {}
        }
        if let Some(file) = document.sheet.inherited_from(&original) {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                format!("This is in {file}, so every level that extends that file changes too."),
            );
            let hint = "An entry of a list brings the whole list, which replaces the inherited one";
            if LevelSheet::can_override(&original)
                && ui.button("Copy to this level").on_hover_text(hint).clicked()
            {
                document.save(&[LevelEdit::Override(original.path.clone())]);
            }
        }
        if let Some(failure) = failure {
            document.report = Some(Err(failure));
        } else if !entry.is_same(&original) {
            document.set_draft(vec![entry]);
            self.has_draft = true;
        }
    }

    /// Returns whether to keep the key.
    fn show_key(
        &mut self,
        ui: &mut Ui,
        key: &str,
        value: &mut Value,
        failure: &mut Option<String>,
    ) -> bool {
        ui.label(key);
        let row = ui.horizontal(|ui| {
            let is_removed = named(
                ui.small_button("×").on_hover_text("Remove this key"),
                &format!("Remove {key}"),
            )
            .clicked();
            let color = value.as_str().and_then(|text| egui::Color32::from_hex(text).ok());
            match (&mut *value, color) {
                (Value::Boolean(is_on), _) => drop(named(ui.checkbox(is_on, ""), key)),
                (Value::Integer(_) | Value::Float(_), _) => show_number(ui, key, value),
                (_, Some(color)) => {
                    let mut channels = [color.r(), color.g(), color.b()];
                    if ui.color_edit_button_srgb(&mut channels).changed() {
                        let [red, green, blue] = channels;
                        *value = format!("#{red:02x}{green:02x}{blue:02x}").into();
                    }
                }
                (Value::String(text), _) => {
                    *text = self.text_field(ui, key, text.clone()).unwrap_or(text.clone());
                }
                _ => match self
                    .text_field(ui, key, value.to_string())
                    .map(|text| text.trim().parse())
                {
                    Some(Ok(parsed)) => *value = parsed,
                    Some(Err(error)) => {
                        *failure = Some(format!(
                            "`{key}` must be written as in the file: {}",
                            toml::de::Error::message(&error)
                        ))
                    }
                    None => {}
                },
            }
            is_removed
        });
        ui.end_row();
        !row.inner
    }

    /// Returns the TOML text of keys to add.
    fn show_additions(&mut self, ui: &mut Ui, entry: &LevelEntry) -> Option<String> {
        let mut added = None;
        ui.horizontal_wrapped(|ui| {
            for (key, value) in
                common_keys(entry).iter().filter(|(key, _)| entry.get(key).is_none())
            {
                if ui.small_button(format!("+ {key}")).clicked() {
                    added = Some(format!("{key} = {value}"));
                }
            }
        });
        self.text_field(ui, "key = value", String::new()).or(added)
    }

    /// Returns the new text when the field loses the keyboard, unless Escape was pressed.
    fn text_field(&mut self, ui: &mut Ui, name: &str, saved: String) -> Option<String> {
        let id = ui.make_persistent_id(name);
        let mut text =
            self.typed.take_if(|(typed, _)| *typed == id).map_or(saved.clone(), |(_, text)| text);
        let field = named(ui.add(TextEdit::singleline(&mut text).id(id).hint_text(name)), name);
        if field.has_focus() {
            self.typed = Some((id, text));
            return None;
        }
        (field.lost_focus()
            && text != saved
            && !ui.input(|input| input.key_pressed(egui::Key::Escape)))
        .then_some(text)
    }
}

/// Keys that are often wanted, each with a value to start from.
fn common_keys(entry: &LevelEntry) -> &'static [(&'static str, &'static str)] {
    const GRID: (&str, &str) = ("grid", "{ columns = 2, rows = 1 }");
    match entry.kind {
        EntryKind::Piece if placement::block_key(entry).is_some() => {
            &[("color", "'#b07050'"), ("solid", "false"), GRID]
        }
        EntryKind::Piece => &[("scale", "1"), ("solid", "false"), GRID],
        EntryKind::Fighter => &[("count", "2"), ("area", "[2, 2]"), ("faction", "'player'")],
        EntryKind::Light => {
            &[("color", "'#ffffff'"), ("intensity", "7"), ("range", "12"), ("flicker", "0.2")]
        }
        _ => &[],
    }
}

fn show_placement(ui: &mut Ui, entry: &mut LevelEntry, mut yaw: f32) {
    let mut position = placement::position(entry);
    if show_vector(ui, "position", &mut position, [true; 3], -1e6) {
        entry.set_numbers("position", position.into());
    }
    if placement::has_yaw(entry) {
        ui.label("yaw");
        if named(ui.add(number_field(&mut yaw).suffix("°")), "yaw").changed() {
            placement::set_yaw(entry, yaw);
        }
        ui.end_row();
    }
    let axes = match entry.kind {
        EntryKind::Area | EntryKind::Fighter => [true, false, true],
        EntryKind::Gate => [true, true, false],
        _ => [true; 3],
    };
    if let Some(mut size) = placement::size(entry)
        && show_vector(ui, "size", &mut size, axes, 0.01)
    {
        placement::set_size(entry, size);
    }
}

/// Returns whether it changed.
fn show_vector(ui: &mut Ui, name: &str, vector: &mut Vec3, axes: [bool; 3], least: f32) -> bool {
    let before = *vector;
    ui.label(name);
    ui.horizontal(|ui| {
        for (axis, letter) in
            ["x", "y", "z"].into_iter().enumerate().filter(|(axis, _)| axes[*axis])
        {
            let field = number_field(&mut vector[axis]).range(least..=1e6).speed(0.05);
            named(ui.add(field.prefix(format!("{letter} "))), &format!("{name} {letter}"));
        }
    });
    ui.end_row();
    *vector != before
}

fn show_number(ui: &mut Ui, key: &str, value: &mut Value) {
    let mut number =
        value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap_or_default()
            as f32;
    let speed = (number.abs() / 100.0).clamp(0.02, 100.0);
    if named(ui.add(number_field(&mut number).speed(speed)), key).changed() && number.is_finite() {
        let is_whole = matches!(key, "count" | "steps" | "from_wave");
        *value = rounded(if is_whole { number.round() } else { number }.into());
    }
}
