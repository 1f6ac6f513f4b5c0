//! Which folder is being watched, and what is wrong with its files.

use egui::{RichText, Ui};

use super::panel::{Bench, Panel};
use crate::content::Problem;

const COPY_OF_DEMO: &str = "quillon new DIR --demo";
const MAX_SHOWN: usize = 100;

/// How the game's files stand.
#[derive(Clone, Copy, Default)]
pub struct Watching<'a> {
    pub is_on: bool,
    /// Of the latest load.
    pub errors: &'a [Problem],
    pub warnings: &'a [Problem],
    /// Such as what has just been reloaded.
    pub notice: Option<&'a str>,
}

#[derive(Default)]
pub struct FileReport;

impl Panel for FileReport {
    fn ui(&mut self, ui: &mut Ui, bench: &mut Bench) {
        ui.monospace(source(bench));
        let Watching { errors, warnings, .. } = bench.watching;
        let (shader, in_play) = (&bench.stats.shader_problem, bench.scene.effects().warnings());
        let problems: Vec<_> = errors.iter().chain(shader).chain(warnings).chain(in_play).collect();
        if problems.is_empty() {
            ui.weak("Nothing is wrong with the files.");
        }
        for problem in problems.iter().take(MAX_SHOWN) {
            ui.separator();
            show_problem(ui, problem);
        }
        if problems.len() > MAX_SHOWN {
            ui.weak("`quillon check` lists the rest.");
        }
    }
}

pub fn source(bench: &Bench) -> String {
    let Some(folder) = bench.files.folder() else {
        return format!("The built-in demo. For a copy to edit: {COPY_OF_DEMO}");
    };
    let folder = std::path::absolute(folder).unwrap_or(folder.into());
    match bench.watching.is_on {
        true => format!("Watching {}", folder.display()),
        false => format!("Cannot watch {}, so saves will not show", folder.display()),
    }
}

/// The first error, over the picture, whichever panels are open.
pub fn show_alert(ui: &mut Ui, errors: &[Problem]) {
    let Some(first) = errors.first() else { return };
    let frame = super::docks::frame(ui).fill(egui::Color32::from_rgb(46, 8, 10));
    egui::Panel::top("alert").frame(frame).show(ui, |ui| {
        let count = errors.len();
        ui.strong(format!("The game plays on with the last files that loaded. Error 1 of {count}; Files lists them."));
        show_problem(ui, first);
    });
}

/// In a corner of the picture, where it hides no panel.
pub fn show_notice(root: &Ui, notice: Option<&str>) {
    let (Some(notice), room) = (notice, root.available_rect_before_wrap().shrink(8.0)) else {
        return;
    };
    let area = egui::Area::new(egui::Id::unique("notice")).interactable(false);
    area.pivot(egui::Align2::LEFT_BOTTOM).fixed_pos(room.left_bottom()).show(root.ctx(), |ui| {
        ui.set_max_width(room.width().max(1.0));
        super::docks::frame(ui).show(ui, |ui| ui.strong(notice));
    });
}

fn show_problem(ui: &mut Ui, problem: &Problem) {
    let color =
        if problem.is_error() { egui::Color32::LIGHT_RED } else { ui.visuals().warn_fg_color };
    ui.label(RichText::new(problem.to_string()).monospace().color(color));
}
