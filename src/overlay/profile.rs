//! Where the time goes, by system and by GPU pass.

use egui::Ui;

use super::panel::{Bench, Panel};
use crate::render::Stats;

#[derive(Default)]
pub struct Profile;

impl Panel for Profile {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let stats = bench.stats;
        ui.label(format!(
            "{}: {} draws, {} triangles",
            stats.adapter, stats.draws, stats.triangles
        ));
        let Stats { effect_draws, dispatches, models, .. } = stats;
        ui.label(format!(
            "{models} models; {} effects in {effect_draws} draws and {dispatches} dispatches",
            bench.scene.effects().live()
        ));
        ui.label(format!("{} lights", stats.lights));
        let systems = bench.sim().report().timings.iter().map(|timing| ("CPU", timing));
        for (unit, (name, time)) in
            systems.chain(stats.timings.iter().map(|timing| ("GPU", timing)))
        {
            ui.monospace(format!("{unit} {name:<12}{:>7.3} ms", time.as_secs_f64() * 1e3));
        }
    }
}
