//! The Entities panel: a searchable list of every fighter and projectile.

use std::collections::BTreeMap;

use egui::Ui;

use super::Panel;
use crate::overlay::context::PanelContext;
use crate::overlay::widgets::{fighter_label, matches_search, search_box, virtual_list};
use crate::sim::FighterRef;

#[derive(Default)]
pub struct EntitiesPanel {
    search: String,
}

impl Panel for EntitiesPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        search_box(ui, &mut self.search, "Search entities");
        let sim = context.sim();
        let (fighters, content) = (sim.fighters(), sim.content());
        let move_name = |fighter: &FighterRef| {
            fighter.playing().map_or("", |playing| content.name(playing.active.action))
        };
        // A crowd has few distinct characters and moves, so the search runs once for each pair. Any
        // word that neither name matches must be the fighter's serial number.
        let mut serials_by_names = BTreeMap::new();
        let is_match = |fighter: &FighterRef| {
            let (character, action) =
                (content.name(fighter.identity.character), move_name(fighter));
            let serials = serials_by_names.entry((character, action)).or_insert_with(|| {
                let names = format!("{character} {action}");
                let unmatched =
                    self.search.split_whitespace().filter(|word| !matches_search(&names, word));
                unmatched.map(|word| word.parse().ok()).collect::<Option<Vec<u32>>>()
            });
            serials
                .as_ref()
                .is_some_and(|all| all.iter().all(|&serial| serial == fighter.id.serial))
        };
        let listed: Vec<_> = fighters.iter().filter(is_match).map(|fighter| fighter.id).collect();
        // There may be 100,000 projectiles, so they are searched by kind.
        let kinds = content.projectiles.iter().map(|(kind, _)| kind);
        let kinds: Vec<_> =
            kinds.filter(|&kind| matches_search(content.name(kind), &self.search)).collect();
        let mut projectiles = Vec::new();
        sim.for_each_projectile(|projectile| {
            projectiles.extend(
                kinds.contains(&projectile.kind).then_some((projectile.id, projectile.kind)),
            )
        });
        let mut is_sorted = false;

        ui.weak(format!("Fighters: {}. Projectiles: {}.", listed.len(), projectiles.len()));
        let selected =
            context.selected.filter(|&id| fighters.get(id).is_some()).unwrap_or(context.viewer());
        virtual_list(ui, listed.len() + projectiles.len(), false, |ui, row| {
            match listed.get(row) {
                Some(&id) => {
                    let Some(fighter) = &fighters.get(id) else { return };
                    let is_selected = fighter.id == selected && context.picked.projectile.is_none();
                    if ui.selectable_label(is_selected, fighter_label(sim, fighter)).clicked() {
                        context.select(fighter.id);
                    }
                    ui.weak(format!(
                        "{}/{}  {}",
                        fighter.vitals.health,
                        fighter.vitals.full_health,
                        move_name(fighter)
                    ));
                }
                None => {
                    // Sorting is put off until a projectile is scrolled into view.
                    if !std::mem::replace(&mut is_sorted, true) {
                        projectiles.sort_unstable_by_key(|(id, _)| id.serial);
                    }
                    let (id, kind) = projectiles[row - listed.len()];
                    let name = format!("{} {}", content.name(kind), id.serial);
                    if ui.selectable_label(context.picked.projectile == Some(id), name).clicked() {
                        context.picked.projectile = Some(id);
                    }
                    ui.weak("projectile");
                }
            }
        });
    }

    fn needs_scroll_area(&self) -> bool {
        false
    }
}
