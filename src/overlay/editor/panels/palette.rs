//! The palette of things to add: blocks, fixtures, and the game's characters, prefabs and models.

use egui::{ScrollArea, TextEdit, Ui};

use super::named;
use crate::content::Files;
use crate::overlay::context::PanelContext;
use crate::overlay::editor::Tools;
use crate::overlay::editor::brush::Brush;
use crate::overlay::editor::document::Document;
use crate::overlay::widgets::{matches_search, search_box, section};

/// The game's folders are listed again after this many seconds, to find new files.
const LISTING_SECONDS: f64 = 3.0;
/// A section lists at most this many names. Searching finds the rest.
const MAX_LISTED: usize = 300;

#[derive(Default)]
pub struct Palette {
    search: String,
    listed_at: Option<f64>,
    /// Paths under `assets/`.
    models: Vec<String>,
    prefabs: Vec<String>,
}

impl Palette {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        tools: &mut Tools,
        context: &PanelContext,
    ) {
        let now = ui.input(|input| input.time);
        if self.listed_at.is_none_or(|time| now - time > LISTING_SECONDS) {
            self.list(context.files);
            self.listed_at = Some(now);
        }
        show_options(ui, tools);
        let mut chosen = None;
        for brushes in [Brush::blocks(), Brush::fixtures()] {
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                for brush in brushes {
                    if offer(ui, tools, &brush.label, &brush.label) {
                        chosen = Some(brush);
                    }
                }
            });
        }
        ui.separator();
        search_box(ui, &mut self.search, "Search the palette");
        let content = context.sim().content();
        let characters = content.characters.iter().map(|(id, _)| content.name(id)).collect();
        let prefabs =
            self.prefabs.iter().map(String::as_str).filter(|name| *name != document.level);
        let sections: [(&str, &str, Vec<&str>); 3] = [
            ("Fighters", "character", characters),
            ("Prefabs", "prefab", prefabs.collect()),
            ("Models", "model", self.models.iter().map(String::as_str).collect()),
        ];
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (title, key, mut names) in sections {
                names.retain(|name| matches_search(name, &self.search));
                if !names.is_empty() {
                    section(ui, title, |ui| {
                        let name = show_names(ui, tools, &names);
                        chosen = name.map(|name| Brush::named(key, name)).or(chosen.take());
                    });
                }
            }
        });
        let Some(brush) = chosen else { return };
        let model = brush.entry.text("model");
        match model.map_or(Ok(()), |name| document.geometry.load_model(context.files, name)) {
            Ok(()) => tools.brush = Some(brush),
            Err(error) => document.report = Some(Err(error)),
        }
    }

    fn list(&mut self, files: &Files) {
        let has_extension = |path: &str, extensions: &[&str]| {
            path.rsplit_once('.')
                .is_some_and(|(_, last)| extensions.contains(&last.to_lowercase().as_str()))
        };
        let models =
            files.walk("assets").into_iter().filter(|path| has_extension(path, &["glb", "gltf"]));
        self.models = models.filter_map(|path| Some(path.split_once('/')?.1.into())).collect();
        // Any level can be a prefab, but those that are made to be one start with `_`.
        let prefabs = files.list("data/levels").into_iter();
        let prefabs =
            prefabs.filter(|name| name.starts_with('_') && has_extension(name, &["toml"]));
        self.prefabs = prefabs.filter_map(|name| Some(name.rsplit_once('.')?.0.into())).collect();
    }
}

/// Shows a brush's button, and returns whether it was clicked.
fn offer(ui: &mut Ui, tools: &Tools, label: &str, text: &str) -> bool {
    let is_chosen = tools.brush.as_ref().is_some_and(|brush| brush.label == label);
    ui.selectable_label(is_chosen, text).clicked()
}

/// Lists names under their folders. Returns the one that was clicked.
fn show_names<'a>(ui: &mut Ui, tools: &Tools, names: &[&'a str]) -> Option<&'a str> {
    let (mut clicked, mut last_folder) = (None, "");
    for &name in names.iter().take(MAX_LISTED) {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        if std::mem::replace(&mut last_folder, folder) != folder {
            ui.weak(format!("{folder}/"));
        }
        clicked = clicked.or(offer(ui, tools, name, file).then_some(name));
    }
    if names.len() > MAX_LISTED {
        ui.weak(format!("Search to find {} more.", names.len() - MAX_LISTED));
    }
    clicked
}

fn show_options(ui: &mut Ui, tools: &mut Tools) {
    ui.horizontal(|ui| {
        if ui.selectable_label(tools.brush.is_none(), "Select").on_hover_text("Esc").clicked() {
            tools.brush = None;
        }
        let Some(brush) = &mut tools.brush else { return };
        if let Some(mut name) = brush.entry.name().map(str::to_owned) {
            named(ui.add(TextEdit::singleline(&mut name).hint_text("Name")), "Name of the marker");
            brush.entry.path[1] = name.as_str().into();
        } else {
            let hint = "Add it on whatever is under the pointer, instead of on the work plane";
            ui.checkbox(&mut brush.is_on_surfaces, "On surfaces").on_hover_text(hint);
        }
    });
}
