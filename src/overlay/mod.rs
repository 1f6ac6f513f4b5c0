//! The debugger that F1 opens. It reads the game, and changes it only through a [`Transport`].

mod components;
mod docks;
mod effects;
mod entities;
mod events;
mod files;
mod gizmos;
mod input;
mod inspector;
mod layout;
mod panel;
mod pen;
mod profile;
mod rewind;
mod spawner;
mod timeline;
mod toolbar;
mod trails;
mod transport;
mod viewport;
mod voices;
mod widgets;

pub use files::Watching;
pub use gizmos::Gizmos;
pub use layout::Layout;
pub use panel::Bench;
pub use transport::{Pass, Transport};

use egui::{Color32, TextStyle, vec2};

use crate::scene::{Camera, Scene};
use crate::sim::{FighterId, Sim};
use crate::ui::Canvas;
use docks::Docks;
use layout::Side::{Bottom, Left, Right};
use panel::{Pointed, Tab, Tick};
use pen::Pen;
use trails::Trails;
use viewport::Opening;

/// Every panel, with its title and its usual place.
fn tabs() -> Vec<Tab> {
    vec![
        Tab::of::<entities::Entities>("Entities", Left.open()),
        Tab::of::<spawner::Spawner>("Spawn", Left.shut()),
        Tab::of::<effects::EffectTree>("Effects", Left.shut()),
        Tab::of::<voices::Voices>("Voices", Left.shut()),
        Tab::of::<inspector::Inspector>("Inspector", Right.open()),
        Tab::of::<input::Input>("Input", Right.shut()),
        Tab::of::<profile::Profile>("Profile", Right.shut()),
        Tab::of::<events::Events>("Events", Bottom.open()),
        Tab::of::<rewind::Scrubber>("Rewind", Bottom.shut()),
        Tab::of::<timeline::Timeline>("Timeline", Bottom.shut()),
        Tab::of::<files::FileReport>("Files", Bottom.shut()),
    ]
}

pub struct Debugger {
    pub is_open: bool,
    docks: Docks,
    selected: Option<FighterId>,
    pointed: Pointed,
    trails: Trails,
    /// As it was last drawn.
    opening: Option<Opening>,
}

impl Default for Debugger {
    fn default() -> Self {
        let (selected, pointed, trails, opening) = Default::default();
        Self { is_open: false, docks: Docks::new(tabs()), selected, pointed, trails, opening }
    }
}

impl Debugger {
    /// Call it after every tick.
    pub fn tick(&mut self, sim: &Sim, pass: Pass) {
        if self.is_open {
            self.trails.tick(sim);
        }
        if pass == Pass::Rehearsal {
            return;
        }
        for tab in &mut self.docks.tabs {
            let is_shown = self.is_open && tab.was_open;
            tab.panel.tick(&Tick { sim, pass, is_shown, selected: self.selected });
        }
        if sim.has_just_arrived() {
            (self.selected, self.pointed) = Default::default();
        }
    }

    /// Keeps what the camera looks at clear of the panels.
    pub fn make_room(&self, camera: &mut Camera) {
        if let Some(opening) = self.opening.filter(|_| self.is_open) {
            opening.fit(camera);
        }
    }

    /// The lines that go over the fight, and under the HUD.
    pub fn draw_lines(
        &self,
        (canvas, camera): (&Canvas, &Camera),
        gizmos: &Gizmos,
        (sim, scene): (&Sim, &Scene),
        (alpha, is_rehearsal): (f32, bool),
    ) {
        let pen = Pen::new(canvas, camera);
        self.trails.draw(&pen, gizmos, sim.tick());
        gizmos.draw(canvas, camera, sim, alpha);
        gizmos.draw_effects(&pen, scene.effects());
        // What has been picked is in the fight.
        if is_rehearsal {
            return;
        }
        let fighters = sim.fighters();
        if let Some(flying) = self.pointed.projectile.and_then(|which| sim.projectile(which)) {
            let centre = flying.positions[0].lerp(flying.positions[1], alpha);
            pen.capsule([centre; 2], flying.definition.radius + 0.15, Color32::WHITE);
        } else if let Some(seen) = self.selected.and_then(|who| fighters.get(who)) {
            pen.ring(
                seen.body.position_at(alpha),
                seen.character.body.radius.0 + 0.15,
                Color32::WHITE,
            );
        }
        if let Some(point) = self.pointed.ground {
            pen.ring(point, 0.25, Color32::GOLD);
            pen.label(point, &format!("{point:.1}"), Color32::GOLD);
        }
    }

    pub fn draw(&mut self, context: &egui::Context, layout: &mut Layout, mut bench: Bench) {
        let id = egui::Id::unique("debugger");
        // The HUD is on this layer too, so it must be drawn first.
        let layer = egui::LayerId::background();
        let builder = egui::UiBuilder::new().layer_id(layer).max_rect(context.content_rect());
        let mut root = egui::Ui::new(context.clone(), id, builder);
        tighten(root.style_mut());
        (bench.selected, bench.pointed) = (self.selected, self.pointed);
        egui::Panel::top("toolbar").frame(docks::frame(&root)).show(&mut root, |ui| {
            ui.horizontal(|ui| toolbar::show(ui, layout, &mut bench));
        });
        self.docks.show(&mut root, layout, &mut bench);
        files::show_alert(&mut root, bench.watching.errors);
        files::show_notice(&root, bench.watching.notice);
        self.opening = Some(viewport::show(&root, &mut bench));
        (self.selected, self.pointed) = (bench.selected, bench.pointed);
    }
}

/// So that a whole inspector and a whole timeline fit a window of 720 lines.
fn tighten(style: &mut egui::Style) {
    style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(205);
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 2.0), vec2(5.0, 1.0));
    (spacing.interact_size.y, spacing.indent) = (16.0, 14.0);
    for (kind, font) in &mut style.text_styles {
        font.size = font.size.min(if *kind == TextStyle::Heading { 14.0 } else { 12.0 });
    }
}
