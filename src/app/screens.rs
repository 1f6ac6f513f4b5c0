//! Decides what is written over each picture.

use super::Shell;
use super::play::Play;
use crate::overlay::{Bench, Watching};
use crate::render::Stats;
use crate::scene::Camera;
use crate::ui::{self, Canvas, Controls};

pub fn draw(shell: &mut Shell, context: &egui::Context, camera: &Camera, stats: &Stats) {
    let Shell { live, front, profile, debugger, voices, darkness, .. } = shell;
    let interface = live.play.as_ref().map(|play| play.session.sim.content().interface.clone());
    let scale = profile.settings.display.scale();
    let canvas = Canvas::new(context, camera, interface.unwrap_or_default(), scale);
    if *darkness > 0.0 {
        canvas.rounded(
            canvas.rect().expand(2.0),
            0.0,
            egui::Color32::BLACK.gamma_multiply(*darkness),
        );
    }
    let notice = live.notice().map(str::to_owned);
    let (is_on, notice) = (live.is_watching(), notice.as_deref());
    let watching = Watching { is_on, errors: &live.errors, warnings: &live.warnings, notice };
    if let Some(play) = &mut live.play {
        let (alpha, sim, is_on_pad) = (play.alpha(), &play.session.sim, play.devices.is_on_pad);
        if debugger.is_open {
            let fight = (play.shown(), &play.scene);
            debugger.draw_lines(
                (&canvas, camera),
                &profile.layout.gizmos,
                fight,
                (alpha, play.is_rehearsing()),
            );
        }
        if front.is_open() {
            front.draw(&canvas, (sim, profile), is_on_pad);
        } else if !play.is_rehearsing() {
            let controls = Controls { bindings: &play.devices.bindings, is_on_pad };
            play.hud.draw(&canvas, sim, alpha, controls);
        }
        if debugger.is_open {
            let (voices, bench) = (voices.as_deref(), play.bench(stats, &live.files));
            debugger.draw(
                context,
                &mut profile.layout,
                Bench { watching, voices, camera: *camera, ..bench },
            );
        }
    }
    let canvas = canvas.in_front();
    // The debugger shows errors and notices itself, clear of its panels.
    let is_debugged = debugger.is_open && live.play.is_some();
    if !live.errors.is_empty() && !is_debugged {
        let outlook = match live.play {
            Some(_) => "The game plays on with the last files that loaded. Mend this and save:",
            None => "The game starts as soon as this is mended and saved:",
        };
        ui::draw_problems(&canvas, &live.errors, outlook);
    } else if let Some(problem) = &stats.shader_problem {
        let outlook = "The last shaders that worked stay in use. Mend this and save:";
        ui::draw_problems(&canvas, std::slice::from_ref(problem), outlook);
    } else if let Some(notice) = notice.filter(|_| !is_debugged) {
        ui::draw_notice(&canvas, notice);
    } else if !debugger.is_open && live.play.as_ref().is_some_and(Play::is_wound) {
        ui::draw_notice(&canvas, "The debugger has the fight. F1 opens it.");
    }
}
