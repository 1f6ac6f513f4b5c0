//! The level editor. It changes only the level's files, and the game follows by hot reload.

mod actions;
mod brush;
mod document;
mod geometry;
mod panels;
mod placement;
mod playtest;
mod shape;
mod snapping;
mod viewport;

use egui::{Color32, SurrenderFocusOn, Ui};
use glam::Vec4;

use super::context::PanelContext;
use super::panels::files;
use super::viewport::debug_draw::DebugDraw;
use super::{DebugControls, FileStatus, Gizmos};
use crate::content::lints::navigation::Finding;
use crate::scene::Frame;
use crate::sim::{FighterId, Sim};
use brush::Brush;
use document::Document;
use panels::Panels;
use playtest::{Exit, Playtest};
use snapping::Snapping;
use viewport::Viewport;

const GHOST_TINT: Vec4 = Vec4::new(0.8, 1.0, 1.3, 0.75);
/// More models than this are previewed only by their outlines.
const MAX_GHOSTS: usize = 500;

#[derive(Default)]
pub struct LevelEditor {
    /// Whether the debugger shows the editor in place of its panels.
    pub is_on: bool,
    document: Option<Document>,
    tools: Tools,
    panels: Panels,
    viewport: Viewport,
    playtest: Playtest,
}

/// The user's choices of how to edit, which outlast a change of level.
#[derive(Default)]
struct Tools {
    snapping: Snapping,
    /// What a click adds. With none, a click selects.
    brush: Option<Brush>,
    /// The height of the work plane, on which things are added where there is no surface.
    height: f32,
}

impl LevelEditor {
    /// Whether the editor has paused the fight, and taken the camera and the input devices.
    pub fn holds_fight(&self) -> bool {
        self.playtest.is_holding()
    }

    /// Takes the fight or gives it back. Call this on every frame, before the fight advances.
    /// Returns a notice to show.
    pub fn update(
        &mut self,
        is_debugger_open: &mut bool,
        (sim, status): (&Sim, FileStatus),
        viewer: FighterId,
        controls: &mut DebugControls,
    ) -> Option<&'static str> {
        if self.is_on && *is_debugger_open {
            self.playtest.hold(sim, viewer, controls);
        } else if self.holds_fight() {
            self.playtest.exit.get_or_insert(Exit::Resume);
        }
        self.playtest.exit.take_if(|exit| *exit == Exit::Play && !status.errors.is_empty());
        let exit = self.playtest.exit?;
        if let Some(document) = &mut self.document {
            self.viewport.cancel(document);
            document.refresh(sim);
            // Wait for the last edit to load, so that what is played is what was built.
            if !document.is_loaded && status.is_watching && status.errors.is_empty() {
                return None;
            }
        }
        *is_debugger_open &= !self.is_on;
        self.playtest.release(exit, sim, self.document.as_ref(), controls)
    }

    /// Fills `root` with the editor's panels and its viewport.
    pub fn show(
        &mut self,
        root: &mut Ui,
        gizmos: &mut Gizmos,
        findings: &[Finding],
        context: &mut PanelContext,
    ) {
        // What has been typed must be saved before a drag begins, and not only at a click.
        root.ctx().options_mut(|options| {
            options.input_options.surrender_focus_on = SurrenderFocusOn::Presses
        });
        root.visuals_mut().error_fg_color = Color32::LIGHT_RED;
        let sim = context.sim();
        let level = sim.content().name(sim.setup().level);
        let mut failure = None;
        if self.document.as_ref().is_none_or(|document| document.level != level) {
            let opened = Document::open(context.files, level, sim);
            self.document = opened.map_err(|error| failure = Some(error)).ok();
            (self.viewport, self.tools.height) =
                (Viewport::default(), sim.level().player.position.y);
        }
        let Self { is_on, document, tools, panels, viewport, playtest } = self;
        if let Some(document) = document.as_mut().filter(|_| !viewport.is_dragging()) {
            document.refresh(sim);
            playtest.note_footing(sim, document);
        }
        panels::bar(egui::Panel::top("level_bar"), root, |ui| {
            playtest.show_buttons(ui, context);
            *is_on &= !ui.button("Close editor").clicked();
            ui.separator();
            panels.levels.show(ui, context);
            super::toolbar::show_draw_menu(ui, gizmos);
            if let Some(document) = document {
                ui.separator();
                panels::show_tools(ui, document, tools);
            }
        });
        let Some(document) = document else {
            let error = failure.unwrap_or_default();
            return panels::bar(egui::Panel::top("failure"), root, |ui| {
                ui.colored_label(ui.visuals().error_fg_color, error);
            });
        };
        panels::bar(egui::Panel::bottom("status"), root, |ui| {
            panels::show_findings(ui, findings, gizmos);
            panels::show_status(ui, document, tools, playtest.is_stranded(), context.file_status);
        });
        panels.show_sides(root, document, tools, context);
        files::show_alert(root, context.file_status.errors);
        viewport.show(root, document, tools, context);
    }

    /// Draws icons, outlines and handles over the scene.
    pub fn draw_gizmos(&self, debug: &DebugDraw) {
        if let Some(document) = &self.document {
            self.viewport.draw(debug, document, &self.tools);
        }
    }

    /// Adds the models of whatever is being placed or dragged, or is saved but not loaded yet.
    pub fn add_ghosts(&self, frame: &mut Frame) {
        let Some(document) = &self.document else { return };
        let ghosts = document.unloaded().chain(self.viewport.preview());
        let parts = ghosts
            .flat_map(|(_, placed)| placed.shape.parts.iter().map(move |part| (placed, part)));
        for (placed, part) in parts.take(MAX_GHOSTS) {
            frame.add_at_rest(&part.model, placed.frame() * part.transform).tint = GHOST_TINT;
        }
    }
}
