//! The debugger that F1 opens. It reads the game, and changes it only through a [`Transport`].

mod docks;
mod gizmos;
mod inspector;
mod layout;
mod panel;
mod profile;
mod rewind;
mod timeline;
mod toolbar;
mod transport;

pub use gizmos::Gizmos;
pub use layout::Layout;
pub use panel::Bench;
pub use transport::Transport;

use crate::sim::{Sim, Who};
use docks::Docks;
use layout::Side::{Bottom, Left, Right};
use panel::Tab;

/// Every panel, with its title and its usual place.
fn tabs() -> Vec<Tab> {
    vec![
        Tab::of::<inspector::Entities>("Entities", Left.open()),
        Tab::of::<inspector::Inspector>("Inspector", Right.open()),
        Tab::of::<profile::Profile>("Profile", Right.shut()),
        Tab::of::<rewind::Scrubber>("Rewind", Bottom.shut()),
        Tab::of::<timeline::Timeline>("Timeline", Bottom.shut()),
    ]
}

pub struct Debugger {
    pub is_open: bool,
    docks: Docks,
    selected: Option<Who>,
}

impl Default for Debugger {
    fn default() -> Self {
        Self { is_open: false, docks: Docks::new(tabs()), selected: None }
    }
}

impl Debugger {
    /// Call it after every step of the fight.
    pub fn tick(&mut self, sim: &Sim) {
        self.docks.tabs.iter_mut().for_each(|tab| tab.panel.tick(sim));
    }

    pub fn draw(&mut self, context: &egui::Context, layout: &mut Layout, mut bench: Bench) {
        let id = egui::Id::unique("debugger");
        // The HUD is on this layer too, so it must be drawn first.
        let layer = egui::LayerId::background();
        let builder = egui::UiBuilder::new().layer_id(layer).max_rect(context.content_rect());
        let mut root = egui::Ui::new(context.clone(), id, builder);
        bench.selected = self.selected;
        egui::Panel::top("toolbar").frame(docks::frame(&root)).show(&mut root, |ui| {
            ui.horizontal_wrapped(|ui| toolbar::show(ui, layout, &mut bench));
        });
        self.docks.show(&mut root, layout, &mut bench);
        self.selected = bench.selected;
    }
}
