//! The effects that are running, as a tree of their nodes.

use egui::Ui;

use super::gizmos::MAX_DRAWN;
use super::panel::{Bench, Panel};
use super::widgets::{is_found, search_box};
use crate::fx::Branch;

/// A script can chain nodes without end, so those deeper than this start folded.
const OPEN_DEPTH: usize = 6;

#[derive(Default)]
pub struct EffectTree {
    search: String,
}

impl Panel for EffectTree {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let effects = bench.scene.effects();
        let counts = effects.counts();
        search_box(ui, &mut self.search, "Search effects");
        ui.weak(format!(
            "{} effects, {} nodes, up to {} particles",
            counts.effects, counts.nodes, counts.particles
        ));
        let lost = counts.dropped;
        if lost != Default::default() {
            let text = format!(
                "Over budget: {} effects, {} nodes and {} particles were dropped",
                lost.effects, lost.nodes, lost.particles
            );
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
        let mut found = effects.outline().filter(|effect| is_found(&effect.name, &self.search));
        found.by_ref().take(MAX_DRAWN).for_each(|effect| show_branch(ui, &effect, 0));
        if found.next().is_some() {
            ui.weak("There are more. Search for them.");
        }
    }
}

fn show_branch(ui: &mut Ui, branch: &Branch, depth: usize) {
    let starts_open = (1..OPEN_DEPTH).contains(&depth);
    let text = match branch.notes.is_empty() {
        true => branch.name.clone(),
        false => format!("{} ({})", branch.name, branch.notes.join(", ")),
    };
    let response = if branch.branches.is_empty() {
        ui.label(text)
    } else {
        let header =
            egui::CollapsingHeader::new(text).id_salt(branch.serial).default_open(starts_open);
        let below =
            |ui: &mut Ui| branch.branches.iter().for_each(|own| show_branch(ui, own, depth + 1));
        header.show(ui, below).header_response
    };
    response.on_hover_text(format!("At {:.2}", branch.position));
}
