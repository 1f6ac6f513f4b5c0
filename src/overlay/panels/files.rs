//! The Files panel, which shows the watched folder and any problems in its files.

use egui::{RichText, Ui};

use super::Panel;
use crate::content::Problem;
use crate::overlay::context::PanelContext;
use crate::overlay::docking;

const COPY_DEMO_COMMAND: &str = "quillon new DIR --demo";
const MAX_SHOWN: usize = 100;

/// The state of the file watcher and of the latest load.
#[derive(Clone, Copy, Default)]
pub struct FileStatus<'a> {
    pub is_watching: bool,
    pub errors: &'a [Problem],
    pub warnings: &'a [Problem],
    /// A brief message, such as which file has just been reloaded.
    pub notice: Option<&'a str>,
}

#[derive(Default)]
pub struct FilesPanel;

impl Panel for FilesPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.monospace(watch_status(context));
        let FileStatus { errors, warnings, .. } = context.file_status;
        let (shader, effect_warnings) =
            (&context.stats.shader_problem, context.scene.effects().warnings());
        let problems: Vec<_> =
            errors.iter().chain(shader).chain(warnings).chain(effect_warnings).collect();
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

/// Says where the game's files come from, and whether they are being watched.
pub fn watch_status(context: &PanelContext) -> String {
    if context.files.memory().is_some() {
        return "The files are in this page. Edits last until it is reloaded.".into();
    }
    let Some(folder) = context.files.folder() else {
        return format!("The built-in demo. For a copy to edit: {COPY_DEMO_COMMAND}");
    };
    let folder = std::path::absolute(folder).unwrap_or(folder.into());
    match context.file_status.is_watching {
        true => format!("Watching {}", folder.display()),
        false => format!("Cannot watch {}, so changed files will not reload", folder.display()),
    }
}

/// Shows the first error above the viewport, whichever panels are open.
pub fn show_alert(ui: &mut Ui, errors: &[Problem]) {
    let Some(first) = errors.first() else { return };
    let frame = docking::panel_frame(ui).fill(egui::Color32::from_rgb(46, 8, 10));
    egui::Panel::top("alert").frame(frame).show(ui, |ui| {
        let count = errors.len();
        ui.strong(format!(
            "The game keeps running with the last files that loaded. \
             This is error 1 of {count}; the Files panel lists them all."
        ));
        show_problem(ui, first);
    });
}

/// Shows a notice in a corner of the viewport, where it hides no panel.
pub fn show_notice(root: &Ui, notice: Option<&str>) {
    let (Some(notice), available) = (notice, root.available_rect_before_wrap().shrink(8.0)) else {
        return;
    };
    let area = egui::Area::new(egui::Id::unique("notice")).interactable(false);
    area.pivot(egui::Align2::LEFT_BOTTOM).fixed_pos(available.left_bottom()).show(
        root.ctx(),
        |ui| {
            ui.set_max_width(available.width().max(1.0));
            docking::panel_frame(ui).show(ui, |ui| ui.strong(notice));
        },
    );
}

pub fn show_problem(ui: &mut Ui, problem: &Problem) {
    let color =
        if problem.is_error() { egui::Color32::LIGHT_RED } else { ui.visuals().warn_fg_color };
    ui.label(RichText::new(problem.to_string()).monospace().color(color));
}
