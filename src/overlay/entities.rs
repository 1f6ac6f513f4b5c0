//! Every fighter and projectile, to search and pick from.

use egui::Ui;

use super::panel::{Bench, Panel};
use super::widgets::{is_found, rows, search_box, title};

#[derive(Default)]
pub struct Entities {
    search: String,
}

impl Panel for Entities {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        search_box(ui, &mut self.search, "Search entities");
        let sim = bench.sim();
        let (roster, content) = (sim.roster(), sim.content());
        let has_search = !self.search.trim().is_empty();
        let doing = |seen: &crate::sim::Seen| {
            seen.playing().map_or("", |own| content.name(own.active.action))
        };
        let is_wanted = |seen: &_| {
            !has_search || is_found(&format!("{} {}", title(sim, seen), doing(seen)), &self.search)
        };
        let fighters: Vec<_> = roster.iter().filter(is_wanted).collect();
        // There may be a hundred thousand, so they are searched by kind.
        let kinds = content.projectiles.iter().map(|(kind, _)| kind);
        let kinds: Vec<_> =
            kinds.filter(|&kind| is_found(content.name(kind), &self.search)).collect();
        let mut projectiles = Vec::new();
        sim.each_projectile(|own| {
            projectiles.extend(kinds.contains(&own.kind).then_some((own.which, own.kind)))
        });
        projectiles.sort_unstable_by_key(|(which, _)| which.serial);

        ui.weak(format!("Fighters: {}. Projectiles: {}.", fighters.len(), projectiles.len()));
        let chosen =
            bench.selected.filter(|&who| roster.get(who).is_some()).unwrap_or(sim.player());
        rows(ui, fighters.len() + projectiles.len(), false, |ui, row| match fighters.get(row) {
            Some(seen) => {
                let is_chosen = seen.who == chosen && bench.pointed.projectile.is_none();
                if ui.selectable_label(is_chosen, title(sim, seen)).clicked() {
                    bench.select(seen.who);
                }
                ui.weak(format!(
                    "{}/{}  {}",
                    seen.vitals.health,
                    seen.vitals.full_health,
                    doing(seen)
                ));
            }
            None => {
                let (which, kind) = projectiles[row - fighters.len()];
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
