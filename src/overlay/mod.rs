//! The debugger that F1 opens. It reads the fight, and can only pause it, step it and go back.

mod gizmos;
mod inspector;

pub use gizmos::Gizmos;

use crate::render::Stats;
use crate::scene::Scene;
use crate::sim::{Sim, Who};

#[derive(Default)]
pub struct Debugger {
    pub is_open: bool,
    pub gizmos: Gizmos,
    selected: Option<Who>,
    filter: String,
}

/// What the debugger may do to the game's time.
#[derive(Default)]
pub struct Transport {
    pub is_paused: bool,
    /// Ticks to run although paused.
    pub steps: u32,
    /// Remember this moment.
    pub marks: bool,
    /// Return to the moment that was marked.
    pub goes_back: bool,
}

impl Debugger {
    pub fn draw(
        &mut self,
        context: &egui::Context,
        (sim, scene): (&Sim, &Scene),
        stats: &Stats,
        transport: &mut Transport,
    ) {
        let window = egui::Window::new("Debugger")
            .default_pos([16.0, 110.0])
            .default_size([340.0, 520.0])
            .vscroll(true);
        window.show(context, |ui| {
            ui.horizontal(|ui| {
                ui.toggle_value(&mut transport.is_paused, "Pause");
                for (label, ticks) in [("Step", 1), ("Step 10", 10)] {
                    if ui.button(label).clicked() {
                        (transport.is_paused, transport.steps) = (true, ticks);
                    }
                }
                transport.marks |= ui.button("Mark").clicked();
                transport.goes_back |= ui.button("Back to mark").clicked();
                ui.monospace(format!("tick {}", sim.tick()));
            });
            ui.horizontal_wrapped(|ui| {
                let Gizmos { volumes, tracers, hooks, capsules, navmesh } = &mut self.gizmos;
                let switches = [
                    (volumes, "Hurt volumes"),
                    (tracers, "Tracers"),
                    (hooks, "Hooks"),
                    (capsules, "Bodies"),
                    (navmesh, "Navmesh"),
                ];
                for (is_on, label) in switches {
                    ui.checkbox(is_on, label);
                }
            });
            ui.separator();
            inspector::draw_list(ui, sim, &mut self.filter, &mut self.selected);
            ui.separator();
            let roster = sim.roster();
            if let Some(seen) =
                self.selected.and_then(|who| roster.get(who)).or(roster.get(sim.player()))
            {
                inspector::draw_fighter(ui, sim, &seen);
            }
            ui.collapsing("Costs", |ui| {
                ui.label(format!(
                    "{}: {} draws, {} triangles",
                    stats.adapter, stats.draws, stats.triangles
                ));
                let Stats { effect_draws, dispatches, models, .. } = stats;
                ui.label(format!("{models} models; {} effects in {effect_draws} draws and {dispatches} dispatches", scene.effects().live()));
                ui.label(format!("{} lights", stats.lights));
                let systems = sim.report().timings.iter().map(|timing| ("CPU", timing));
                for (unit, (name, time)) in systems.chain(stats.timings.iter().map(|timing| ("GPU", timing))) {
                    ui.monospace(format!("{unit} {name:<12}{:>7.3} ms", time.as_secs_f64() * 1e3));
                }
            });
        });
    }
}
