//! Every fighter and projectile, to search and pick from.

use std::collections::BTreeMap;

use egui::Ui;

use super::panel::{Bench, Panel};
use super::widgets::{is_found, rows, search_box, title};
use crate::sim::FighterRef;

#[derive(Default)]
pub struct Entities {
    search: String,
}

impl Panel for Entities {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        search_box(ui, &mut self.search, "Search entities");
        let sim = bench.sim();
        let (fighters, content) = (sim.fighters(), sim.content());
        let doing =
            |seen: &FighterRef| seen.playing().map_or("", |own| content.name(own.active.action));
        // A horde has few characters and moves, so each pair of those is searched once.
        let mut numbers_left = BTreeMap::new();
        let is_wanted = |seen: &FighterRef| {
            let (character, action) = (content.name(seen.identity.character), doing(seen));
            let numbers = numbers_left.entry((character, action)).or_insert_with(|| {
                let names = format!("{character} {action}");
                let left = self.search.split_whitespace().filter(|word| !is_found(&names, word));
                left.map(|word| word.parse().ok()).collect::<Option<Vec<u32>>>()
            });
            numbers.as_ref().is_some_and(|all| all.iter().all(|&own| own == seen.id.serial))
        };
        let listed: Vec<_> = fighters.iter().filter(is_wanted).map(|seen| seen.id).collect();
        // There may be a hundred thousand, so they are searched by kind.
        let kinds = content.projectiles.iter().map(|(kind, _)| kind);
        let kinds: Vec<_> =
            kinds.filter(|&kind| is_found(content.name(kind), &self.search)).collect();
        let mut projectiles = Vec::new();
        sim.each_projectile(|own| {
            projectiles.extend(kinds.contains(&own.kind).then_some((own.id, own.kind)))
        });
        let mut is_sorted = false;

        ui.weak(format!("Fighters: {}. Projectiles: {}.", listed.len(), projectiles.len()));
        let chosen =
            bench.selected.filter(|&who| fighters.get(who).is_some()).unwrap_or(sim.player());
        rows(ui, listed.len() + projectiles.len(), false, |ui, row| match listed.get(row) {
            Some(&who) => {
                let Some(seen) = &fighters.get(who) else { return };
                let is_chosen = seen.id == chosen && bench.pointed.projectile.is_none();
                if ui.selectable_label(is_chosen, title(sim, seen)).clicked() {
                    bench.select(seen.id);
                }
                ui.weak(format!(
                    "{}/{}  {}",
                    seen.vitals.health,
                    seen.vitals.full_health,
                    doing(seen)
                ));
            }
            None => {
                // Not until one of them is scrolled into view.
                if !std::mem::replace(&mut is_sorted, true) {
                    projectiles.sort_unstable_by_key(|(which, _)| which.serial);
                }
                let (which, kind) = projectiles[row - listed.len()];
                let name = format!("{} {}", content.name(kind), which.serial);
                if ui.selectable_label(bench.pointed.projectile == Some(which), name).clicked() {
                    bench.pointed.projectile = Some(which);
                }
                ui.weak("projectile");
            }
        });
    }

    fn scrolls(&self) -> bool {
        false
    }
}
