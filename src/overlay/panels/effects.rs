//! The Effects panel, which shows each running effect as a tree of nodes.

use egui::Ui;

use super::Panel;
use crate::fx::DebugTreeItem;
use crate::overlay::context::PanelContext;
use crate::overlay::viewport::gizmos::MAX_DRAWN;
use crate::overlay::widgets::{matches_search, search_box};

/// A script can nest nodes without limit, so nodes at this depth or deeper start collapsed.
const OPEN_DEPTH: usize = 6;

#[derive(Default)]
pub struct EffectsPanel {
    search: String,
}

impl Panel for EffectsPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let effects = context.scene.effects();
        let counts = effects.counts();
        search_box(ui, &mut self.search, "Search effects");
        ui.weak(format!(
            "{} effects, {} nodes, up to {} particles",
            counts.effects, counts.nodes, counts.particles
        ));
        let dropped = counts.dropped;
        if dropped != Default::default() {
            let text = format!(
                "Over budget: {} effects, {} nodes and {} particles were dropped",
                dropped.effects, dropped.nodes, dropped.particles
            );
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
        let mut matching =
            effects.debug_tree().filter(|effect| matches_search(&effect.name, &self.search));
        matching.by_ref().take(MAX_DRAWN).for_each(|effect| show_node(ui, &effect, 0));
        if matching.next().is_some() {
            ui.weak("More effects are running. Use the search box to find them.");
        }
    }
}

fn show_node(ui: &mut Ui, node: &DebugTreeItem, depth: usize) {
    let starts_open = (1..OPEN_DEPTH).contains(&depth);
    let text = match node.notes.is_empty() {
        true => node.name.clone(),
        false => format!("{} ({})", node.name, node.notes.join(", ")),
    };
    let response = if node.children.is_empty() {
        ui.label(text)
    } else {
        let header =
            egui::CollapsingHeader::new(text).id_salt(node.serial).default_open(starts_open);
        let show_children =
            |ui: &mut Ui| node.children.iter().for_each(|child| show_node(ui, child, depth + 1));
        header.show(ui, show_children).header_response
    };
    response.on_hover_text(format!("At {:.2}", node.position));
}
