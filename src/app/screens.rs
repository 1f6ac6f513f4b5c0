//! Decides what is written over each picture.

use super::live::Live;
use crate::overlay::Debugger;
use crate::render::Stats;
use crate::scene::Camera;
use crate::sim::Verdict;
use crate::ui::{self, Canvas};

/// Seconds from the last blow until the banner starts to show, and that it then takes.
const BANNER_DELAY: f32 = 0.8;
const BANNER_FADE: f32 = 0.6;

#[derive(Default)]
pub struct Screens {
    pub debugger: Debugger,
    pub shows_help: bool,
}

impl Screens {
    pub fn draw(
        &mut self,
        context: &egui::Context,
        live: &mut Live,
        camera: &Camera,
        stats: &Stats,
    ) {
        let interface = live.play.as_ref().map(|play| play.bout.sim.content().interface.clone());
        let canvas = Canvas::new(context, camera, interface.unwrap_or_default(), 1.0);
        if let Some(play) = &mut live.play {
            let (alpha, sim) = (play.alpha(), &play.bout.sim);
            if self.debugger.is_open {
                self.debugger.gizmos.draw(&canvas, camera, sim, alpha);
                self.debugger.draw(context, (sim, &play.scene), stats, &mut play.transport);
            }
            if !self.shows_help {
                play.hud.draw(
                    &canvas,
                    sim,
                    alpha,
                    ui::Controls { bindings: &sim.content().bindings, is_on_pad: false },
                );
            }
            let bindings = &sim.content().bindings;
            let again =
                bindings.retry.first().map_or(String::new(), |key| format!("{key}  Fight again"));
            let shown = ((play.since_verdict - BANNER_DELAY) / BANNER_FADE).clamp(0.0, 1.0);
            match sim.verdict() {
                _ if self.shows_help || self.debugger.is_open => {}
                _ if play.transport.is_paused => {
                    ui::draw_banner(&canvas, "Paused", "Escape  Go on", 1.0)
                }
                Verdict::Won => ui::draw_banner(&canvas, "Victory", &again, shown),
                Verdict::Lost => ui::draw_banner(&canvas, "Defeat", &again, shown),
                Verdict::Running => {}
            }
            ui::draw_help(&canvas, bindings, self.shows_help);
        }
        let canvas = canvas.in_front();
        if !live.errors.is_empty() {
            let outlook = match live.play {
                Some(_) => "The game plays on with the last files that loaded. Mend this and save:",
                None => "The game starts as soon as this is mended and saved:",
            };
            ui::draw_problems(&canvas, &live.errors, outlook);
        } else if let Some(problem) = &stats.shader_problem {
            let outlook = "The last shaders that worked stay in use. Mend this and save:";
            ui::draw_problems(&canvas, std::slice::from_ref(problem), outlook);
        } else if let Some(notice) = live.notice() {
            ui::draw_notice(&canvas, notice);
        }
    }
}
