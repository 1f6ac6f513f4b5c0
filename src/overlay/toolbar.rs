//! The strip along the top: time, and what is drawn over the fight.

use egui::Ui;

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
    ui.monospace(format!("tick {:<6}", bench.sim().tick()));
    ui.separator();
    layout.gizmos.switches(ui);
}
