//! The panel that shows what each import guessed, missed and wrote. Like the debugger it is for the
//! game's author, so it is not translated.

use std::borrow::Cow;
use std::path::Path;

use egui::{Align2, Button, CollapsingHeader, Color32, RichText, ScrollArea, Ui, vec2};

use super::{DroppedFiles, Finished};
use crate::content::Content;
use crate::import::{AssetKind, ImportReport, Trial};

const WIDTH: f32 = 560.0;
/// A list shows at most this many lines.
const MAX_LINES: usize = 200;

enum Click {
    Try(Trial),
    /// With a kind, it is imported again as that.
    TakeBack(Option<AssetKind>),
}

impl DroppedFiles {
    /// `content` is what the game has loaded, if anything.
    pub fn draw(&mut self, context: &egui::Context, content: Option<&Content>) {
        if !self.is_open() && !self.is_hovering {
            return;
        }
        let screen = context.content_rect().size();
        let area = egui::Area::new(egui::Id::unique("imports")).order(egui::Order::Foreground);
        area.anchor(Align2::CENTER_TOP, vec2(0.0, 0.06 * screen.y)).show(context, |ui| {
            egui::Frame::window(ui.style()).inner_margin(12).show(ui, |ui| {
                ui.set_width(WIDTH.min(screen.x - 40.0).max(100.0));
                ui.visuals_mut().widgets.noninteractive.fg_stroke.color = Color32::from_gray(215);
                self.show_status(ui);
                let height = 0.75 * screen.y;
                let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                list.show(ui, |ui| self.show_finished(ui, content));
            });
        });
    }

    fn show_status(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.heading("Import");
            if let Some((path, _)) = &self.running {
                ui.spinner();
                ui.label(format!("Importing {}", file_name(path)));
            } else if self.is_hovering {
                ui.label("Drop a model or a folder to import it.");
            }
            if !self.waiting.is_empty() {
                ui.weak(format!("{} waiting", self.waiting.len()));
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if !self.waiting.is_empty() && ui.button("Skip the rest").clicked() {
                    self.waiting.clear();
                }
                if self.is_open() && !self.is_busy() && ui.button("Close").clicked() {
                    self.finished.clear();
                }
            });
        });
    }

    fn show_finished(&mut self, ui: &mut Ui, content: Option<&Content>) {
        let (mut clicked, is_busy) = (None, self.is_busy());
        for (index, entry) in self.finished.iter().enumerate().rev() {
            ui.separator();
            let click = ui.push_id(index, |ui| entry.show(ui, content, is_busy)).inner;
            clicked = clicked.or(click.map(|click| (index, click)));
        }
        match clicked {
            Some((_, Click::Try(trial))) => {
                self.wanted_trial = Some(trial);
                self.finished.clear();
            }
            Some((index, Click::TakeBack(kind))) => self.take_back(index, kind),
            None => {}
        }
    }
}

impl Finished {
    fn show(&self, ui: &mut Ui, content: Option<&Content>, is_busy: bool) -> Option<Click> {
        let (file, report) =
            (file_name(&self.path), self.outcome.as_ref().map(|(report, _)| report));
        let title = match report {
            Ok(ImportReport { kind: AssetKind::Piece, name, .. }) if self.path.is_dir() => {
                format!("{file} is the kit `{name}`")
            }
            Ok(ImportReport { kind, name, .. }) => {
                format!("{file} is the {} `{name}`", kind.name())
            }
            Err(_) => format!("{file} was not imported"),
        };
        ui.label(RichText::new(title).strong().size(15.0));
        let mut click = None;
        // Another import may be loading the game to check its own files.
        ui.add_enabled_ui(!is_busy, |ui| {
            ui.horizontal_wrapped(|ui| click = show_buttons(ui, report.ok(), content));
        });
        for error in report.err().into_iter().chain(&self.refusal) {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
        let Ok(ImportReport { guessed, missing, licence, written, .. }) = report else {
            return click;
        };
        let (plain, warning) = (ui.visuals().text_color(), ui.visuals().warn_fg_color);
        let lists = [
            ("Missing", missing, warning),
            ("Guessed", guessed, plain),
            ("Licence", licence, plain),
            ("Wrote", written, plain),
        ];
        for (heading, lines, color) in lists.into_iter().filter(|(_, lines, _)| !lines.is_empty()) {
            CollapsingHeader::new(heading).default_open(true).show(ui, |ui| {
                lines.iter().take(MAX_LINES).for_each(|line| drop(ui.colored_label(color, line)));
                if lines.len() > MAX_LINES {
                    ui.weak(format!("and {} more", lines.len() - MAX_LINES));
                }
            });
        }
        click
    }
}

fn show_buttons(
    ui: &mut Ui,
    report: Option<&ImportReport>,
    content: Option<&Content>,
) -> Option<Click> {
    let mut click = None;
    if let Some(ImportReport { trial, .. }) = report {
        let has_loaded = content.is_some_and(|content| {
            let Trial { level, player } = trial;
            level.iter().all(|name| content.find("level", &content.levels, name).is_ok())
                && player.iter().all(|name| content.find("", &content.characters, name).is_ok())
        });
        let button = ui.add_enabled(has_loaded, Button::new(RichText::new("Try it").strong()));
        if button.on_disabled_hover_text("The game has not loaded it yet.").clicked() {
            click = Some(Click::Try(trial.clone()));
        }
        if ui.button("Remove").on_hover_text("Delete the files that it wrote").clicked() {
            click = Some(Click::TakeBack(None));
        }
        ui.separator();
    }
    ui.label("Import it again as a");
    for kind in AssetKind::ALL.into_iter().filter(|kind| report.is_none_or(|it| it.kind != *kind)) {
        if ui.button(kind.name()).clicked() {
            click = Some(Click::TakeBack(Some(kind)));
        }
    }
    click
}

fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()
}
