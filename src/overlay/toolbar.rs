//! The strip along the top: time, the camera, and what is drawn over the fight.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, Ui};

use super::layout::Layout;
use super::panel::Bench;

pub fn show(ui: &mut Ui, layout: &mut Layout, bench: &mut Bench) {
    let transport = &mut *bench.transport;
    ui.toggle_value(&mut transport.is_paused, "Pause");
    for (label, ticks) in [("Step", 1), ("Step 10", 10)] {
        if ui.button(label).clicked() {
            (transport.is_paused, transport.steps) = (true, ticks);
        }
    }
    for (halvings, label) in [(0, "Full speed"), (1, "1/2"), (2, "1/4"), (4, "1/16")] {
        ui.selectable_value(&mut transport.halvings, halvings, label);
    }
    ui.monospace(format!("tick {:<6}", bench.session.sim.tick()));
    ui.separator();
    transport.resets |=
        ui.button("Reset").on_hover_text("Start again from the last checkpoint").clicked();
    let mut is_free = transport.camera.is_some();
    let help = "Drag with the right button to look, and meanwhile fly with W, A, S, D, Q and E";
    if ui.toggle_value(&mut is_free, "Free camera").on_hover_text(help).changed() {
        transport.camera = is_free.then_some(bench.camera);
    }
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Draw").config(stays_open).ui(ui, |ui| layout.gizmos.switches(ui));
    if ui.button("Usual layout").clicked() {
        *layout = Layout::default();
    }
    ui.separator();
    ui.add(
        egui::Label::new(egui::RichText::new(super::files::source(bench)).monospace()).truncate(),
    );
}
