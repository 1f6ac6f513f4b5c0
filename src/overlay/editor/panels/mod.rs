//! The editor's bars and side panels.

mod levels;
mod outline;
mod palette;
mod properties;

use egui::{Button, DragValue, ScrollArea, Ui};

use super::document::Document;
use super::{Tools, actions};
use crate::content::lints::navigation::Finding;
use crate::overlay::context::PanelContext;
use crate::overlay::docking::panel_frame;
use crate::overlay::{FileStatus, Gizmos};

const MAX_LISTED_FINDINGS: usize = 12;
const SELECTION_HINT: &str = "Click to select, and drag to move. Shift adds to the selection. \
    R turns, F looks at it and T looks down. W, A, S, D, Q and E fly, and the right button looks around.";

#[derive(Default)]
pub struct Panels {
    pub levels: levels::LevelPicker,
    palette: palette::Palette,
    properties: properties::Properties,
    outline: outline::Outline,
}

impl Panels {
    pub fn show_sides(
        &mut self,
        root: &mut Ui,
        document: &mut Document,
        tools: &mut Tools,
        context: &mut PanelContext,
    ) {
        let frame = panel_frame(root);
        egui::Panel::left("palette").resizable(false).exact_size(190.0).frame(frame).show(
            root,
            |ui| {
                ui.add_enabled_ui(document.obstacle.is_none(), |ui| {
                    self.palette.show(ui, document, tools, context)
                });
            },
        );
        egui::Panel::right("selection").resizable(false).exact_size(260.0).frame(frame).show(
            root,
            |ui| {
                // Its height is fixed, so that the list does not jump when a row is clicked.
                let height = ui.available_height() * 0.45;
                let area = ScrollArea::vertical()
                    .id_salt("properties")
                    .auto_shrink(false)
                    .max_height(height);
                area.show(ui, |ui| self.properties.show(ui, document));
                ui.separator();
                self.outline.show(ui, document, tools, context);
            },
        );
    }
}

pub fn bar(panel: egui::Panel, root: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    panel.frame(panel_frame(root)).show(root, |ui| ui.horizontal_wrapped(contents));
}

/// A number field that refuses what a level could not load.
fn number_field(value: &mut f32) -> DragValue<'_> {
    DragValue::new(value)
        .clamp_existing_to_range(false)
        .range(-1e6..=1e6)
        .update_while_editing(false)
        .custom_parser(|text| text.trim().parse().ok().filter(|value: &f64| value.is_finite()))
        .custom_formatter(|value, _| ((value * 1e3).round() / 1e3 + 0.0).to_string())
}

/// Names a widget that has no text of its own, for screen readers.
fn named(response: egui::Response, name: &str) -> egui::Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

pub fn show_tools(ui: &mut Ui, document: &mut Document, tools: &mut Tools) {
    let can_change = document.obstacle.is_none() && !document.selection.is_empty();
    let mut button = |label, is_enabled, keys| {
        ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(keys).clicked()
    };
    if button("Undo", document.history.can_undo(), "Ctrl+Z") {
        document.undo();
    }
    if button("Redo", document.history.can_redo(), "Ctrl+Y") {
        document.redo();
    }
    if button("Duplicate", can_change, "Ctrl+D") {
        actions::duplicate(document, tools.snapping);
    }
    if button("Delete", can_change, "Delete") {
        actions::delete(document);
    }
    ui.separator();
    let snapping = &mut tools.snapping;
    ui.checkbox(&mut snapping.is_on, "Snap").on_hover_text("Hold Ctrl to do the opposite");
    named(
        ui.add(number_field(&mut snapping.grid).range(0.01..=100.0).speed(0.01).suffix(" m")),
        "Grid step",
    );
    named(
        ui.add(number_field(&mut snapping.angle).range(1.0..=180.0).max_decimals(0).suffix("°")),
        "Angle step",
    );
    ui.separator();
    ui.label("Work plane").on_hover_text("The height at which floors and walls are drawn");
    named(ui.add(number_field(&mut tools.height).speed(0.05).suffix(" m")), "Work plane height");
}

/// Counts what cannot be reached. Pointing at the count lists it, and a click draws it.
pub fn show_findings(ui: &mut Ui, findings: &[Finding], gizmos: &mut Gizmos) {
    if !findings.is_empty() {
        let text = egui::RichText::new(format!("{} out of reach", findings.len()));
        let toggle = ui.toggle_value(&mut gizmos.navmesh, text.color(ui.visuals().warn_fg_color));
        toggle.on_hover_ui(|ui| {
            for finding in findings.iter().take(MAX_LISTED_FINDINGS) {
                ui.label(finding.to_string());
            }
        });
        ui.separator();
    }
}

/// One line, so that the viewport keeps its size: whatever matters most.
pub fn show_status(
    ui: &mut Ui,
    document: &mut Document,
    tools: &Tools,
    is_stranded: bool,
    files: FileStatus,
) {
    let (warning, error) = (ui.visuals().warn_fg_color, ui.visuals().error_fg_color);
    match (&document.obstacle, &document.report) {
        (Some(obstacle), _) => return drop(ui.colored_label(warning, obstacle)),
        (_, Some(Err(failure))) => ui.colored_label(error, failure),
        (_, Some(Ok(_))) if !files.errors.is_empty() && document.history.can_undo() => {
            ui.colored_label(
                error,
                "That is saved, but the level no longer loads. Fix the error, or:",
            );
            if ui.button("Undo the last edit").clicked() {
                document.undo();
            }
            return;
        }
        _ if !files.is_watching => ui.colored_label(
            warning,
            "Edits are saved, but will not load until the game is run again.",
        ),
        _ if is_stranded => ui.colored_label(
            warning,
            "The level has changed where the player stands, so resuming starts it again.",
        ),
        (_, Some(Ok(report))) => ui.label(report),
        (_, None) => ui.label("Edits are saved immediately."),
    };
    if let Some(first) =
        files.warnings.iter().find(|warning| warning.file.starts_with("data/levels"))
    {
        ui.colored_label(warning, "A level has a warning.").on_hover_text(first.to_string());
    }
    ui.separator();
    let hint = tools.brush.as_ref().map_or(SELECTION_HINT.into(), |brush| {
        format!(
            "{} R turns it, Page Up and Page Down move the work plane, and Esc ends.",
            brush.hint()
        )
    });
    ui.add(egui::Label::new(egui::RichText::new(hint).weak()).truncate());
}
