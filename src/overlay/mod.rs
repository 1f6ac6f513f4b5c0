//! The debugger that F1 opens. It reads the game, and changes it only through [`DebugControls`].

mod context;
mod controls;
mod docking;
mod editor;
mod panels;
mod toolbar;
mod viewport;
mod widgets;

pub use context::{NetworkStatus, PanelContext};
pub use controls::{DebugControls, TickKind};
pub use docking::DebuggerLayout;
pub use panels::files::FileStatus;
pub use viewport::gizmos::Gizmos;

use egui::{Color32, TextStyle, vec2};

use crate::scene::{Camera, Frame, Scene, viewers};
use crate::sim::{FighterId, Sim};
use crate::ui::Canvas;
use context::{Picked, TickContext};
use docking::Docks;
use editor::LevelEditor;
use panels::files;
use viewport::ViewportBounds;
use viewport::debug_draw::DebugDraw;
use viewport::navmesh::NavmeshView;
use viewport::trails::Trails;

pub struct Debugger {
    pub is_open: bool,
    /// The slot of the player whom it follows by default.
    pub slot: Option<usize>,
    docks: Docks,
    editor: LevelEditor,
    selected: Option<FighterId>,
    picked: Picked,
    trails: Trails,
    navmesh: NavmeshView,
    /// The viewport's bounds when the debugger was last drawn.
    viewport_bounds: Option<ViewportBounds>,
}

impl Default for Debugger {
    fn default() -> Self {
        let (selected, picked, trails, viewport_bounds) = Default::default();
        Self {
            is_open: false,
            slot: None,
            docks: Docks::new(panels::tabs()),
            editor: LevelEditor::default(),
            selected,
            picked,
            trails,
            navmesh: NavmeshView::default(),
            viewport_bounds,
        }
    }
}

impl Debugger {
    fn viewer(&self, sim: &Sim) -> FighterId {
        viewers(sim, self.slot)[0]
    }

    /// Call this after every simulation tick.
    pub fn tick(&mut self, sim: &Sim, kind: TickKind) {
        if self.is_open {
            self.trails.tick(sim);
        }
        if kind == TickKind::Preview {
            return;
        }
        let (viewer, selected) = (self.viewer(sim), self.selected);
        for tab in &mut self.docks.tabs {
            let is_visible = self.is_open && tab.was_open;
            tab.panel.tick(&TickContext { sim, kind, is_visible, viewer, selected });
        }
        if sim.has_just_arrived() {
            (self.selected, self.picked) = Default::default();
        }
    }

    /// Whether the level editor has the fight, and so every key and button.
    pub fn is_editing(&self) -> bool {
        self.editor.holds_fight()
    }

    /// Lets the level editor take the fight or give it back. Call this on every frame, before the
    /// fight advances. Returns a notice to show.
    pub fn update_editor(
        &mut self,
        game: (&Sim, FileStatus),
        controls: &mut DebugControls,
    ) -> Option<&'static str> {
        let viewer = self.viewer(game.0);
        self.editor.update(&mut self.is_open, game, viewer, controls)
    }

    /// Adds the level editor's previews to a frame.
    pub fn add_previews(&self, frame: &mut Frame) {
        if self.is_editing() {
            self.editor.add_ghosts(frame);
        }
    }

    /// Adjusts the camera so that the panels do not hide what it is looking at.
    pub fn fit_camera(&self, camera: &mut Camera) {
        if let Some(viewport_bounds) = self.viewport_bounds.filter(|_| self.is_open) {
            viewport_bounds.fit(camera);
        }
    }

    /// Draws gizmos, trails and selection markers. Call this before drawing the HUD.
    pub fn draw_gizmos(
        &mut self,
        (canvas, camera): (&Canvas, &Camera),
        gizmos: &Gizmos,
        (sim, scene): (&Sim, &Scene),
        (alpha, is_preview): (f32, bool),
    ) {
        let debug = DebugDraw::new(canvas, camera);
        if gizmos.navmesh && !is_preview {
            let fighters = sim.fighters();
            let selected = self.selected.and_then(|id| fighters.get(id));
            if let Some(fighter) = selected.or(fighters.get(self.viewer(sim))) {
                self.navmesh.draw(&debug, camera, sim, &fighter);
            }
        }
        self.trails.draw(&debug, gizmos, sim.tick());
        gizmos.draw(canvas, camera, sim, self.viewer(sim), alpha);
        gizmos.draw_effects(&debug, scene.effects());
        if self.is_editing() {
            return self.editor.draw_gizmos(&debug);
        }
        for tab in self.docks.tabs.iter().filter(|tab| tab.was_open) {
            tab.panel.draw_gizmos(&debug, sim, alpha);
        }
        // The selection belongs to the fight, which a move preview replaces.
        if is_preview {
            return;
        }
        let fighters = sim.fighters();
        if let Some(projectile) = self.picked.projectile.and_then(|id| sim.projectile(id)) {
            let centre = projectile.positions[0].lerp(projectile.positions[1], alpha);
            debug.capsule([centre; 2], projectile.definition.radius + 0.15, Color32::WHITE);
        } else if let Some(fighter) = self.selected.and_then(|id| fighters.get(id)) {
            debug.ring(
                fighter.body.position_at(alpha),
                fighter.character.body.radius.0 + 0.15,
                Color32::WHITE,
            );
        }
        if let Some(point) = self.picked.ground {
            debug.ring(point, 0.25, Color32::GOLD);
            debug.label(point, &format!("{point:.1}"), Color32::GOLD);
        }
    }

    pub fn draw(
        &mut self,
        egui_context: &egui::Context,
        layout: &mut DebuggerLayout,
        mut context: PanelContext,
    ) {
        let id = egui::Id::unique("debugger");
        // The HUD uses this layer too, so it must be drawn before the debugger.
        let layer = egui::LayerId::background();
        let builder = egui::UiBuilder::new().layer_id(layer).max_rect(egui_context.content_rect());
        let mut root = egui::Ui::new(egui_context.clone(), id, builder);
        make_compact(root.style_mut());
        if self.editor.is_on {
            let findings = self.navmesh.findings(context.sim());
            return self.editor.show(&mut root, &mut layout.gizmos, findings, &mut context);
        }
        (context.selected, context.picked) = (self.selected, self.picked);
        egui::Panel::top("toolbar").frame(docking::panel_frame(&root)).show(&mut root, |ui| {
            self.editor.is_on = ui.horizontal(|ui| toolbar::show(ui, layout, &mut context)).inner;
        });
        self.docks.show(&mut root, layout, &mut context);
        files::show_alert(&mut root, context.file_status.errors);
        files::show_notice(&root, context.file_status.notice);
        self.viewport_bounds = Some(viewport::show(&root, &mut context));
        (self.selected, self.picked) = (context.selected, context.picked);
    }
}

/// Makes the style compact enough for the inspector and the timeline to fit a 720p window.
fn make_compact(style: &mut egui::Style) {
    style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(205);
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 2.0), vec2(5.0, 1.0));
    (spacing.interact_size.y, spacing.indent) = (16.0, 14.0);
    for (text_style, font) in &mut style.text_styles {
        font.size = font.size.min(if *text_style == TextStyle::Heading { 14.0 } else { 12.0 });
    }
}
