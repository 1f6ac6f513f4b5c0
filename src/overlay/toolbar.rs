//! The toolbar: time controls, the free camera and the gizmo switches.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, Ui};

use super::Gizmos;
use super::context::PanelContext;
use super::docking::DebuggerLayout;
use super::panels::files::watch_status;

/// Returns whether the user asked for the level editor.
pub fn show(ui: &mut Ui, layout: &mut DebuggerLayout, context: &mut PanelContext) -> bool {
    let controls = &mut *context.controls;
    ui.toggle_value(&mut controls.is_paused, "Pause");
    for (label, ticks) in [("Step", 1), ("Step 10", 10)] {
        if ui.button(label).clicked() {
            (controls.is_paused, controls.pending_steps) = (true, ticks);
        }
    }
    for (speed_halvings, label) in [(0, "Full speed"), (1, "1/2"), (2, "1/4"), (4, "1/16")] {
        ui.selectable_value(&mut controls.speed_halvings, speed_halvings, label);
    }
    ui.monospace(format!("tick {:<6}", context.session.sim.tick()));
    ui.separator();
    controls.wants_reset |=
        ui.button("Reset").on_hover_text("Start again from the last checkpoint").clicked();
    let mut is_free_camera = controls.free_camera.is_some();
    let hint = "Hold the right mouse button to look around, and to fly with W, A, S, D, Q and E";
    if ui.toggle_value(&mut is_free_camera, "Free camera").on_hover_text(hint).changed() {
        controls.free_camera = is_free_camera.then_some(context.camera);
    }
    show_draw_menu(ui, &mut layout.gizmos);
    if ui.button("Default layout").clicked() {
        *layout = DebuggerLayout::default();
    }
    let wants_editor = ui.button("Edit level").clicked();
    ui.separator();
    ui.add(egui::Label::new(egui::RichText::new(watch_status(context)).monospace()).truncate());
    wants_editor
}

pub fn show_draw_menu(ui: &mut Ui, gizmos: &mut Gizmos) {
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Draw").config(stays_open).ui(ui, |ui| gizmos.show_checkboxes(ui));
}
