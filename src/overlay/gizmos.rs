//! Lines over the picture that show what the fight really tests.

use egui::Color32;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::pen::Pen;
use crate::anim::{Figure, Hook, HookRef};
use crate::fx::{Branch, Effects};
use crate::scene::Camera;
use crate::sim::{FighterRef, Posed, Sim, hurt_capsules};
use crate::ui::Canvas;

/// Of fighters, projectiles and effects each. A horde's would be a blur, and a slow one.
pub const MAX_DRAWN: usize = 200;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gizmos {
    pub volumes: bool,
    pub blades: bool,
    pub projectiles: bool,
    pub skeletons: bool,
    pub hooks: bool,
    pub bodies: bool,
    pub grid: bool,
    pub navmesh: bool,
    pub plot: bool,
    pub effects: bool,
}

impl Default for Gizmos {
    fn default() -> Self {
        Self {
            volumes: true,
            blades: true,
            projectiles: true,
            skeletons: false,
            hooks: false,
            bodies: false,
            grid: false,
            navmesh: false,
            plot: false,
            effects: false,
        }
    }
}

pub fn zone_color(zone: Option<usize>) -> Color32 {
    use Color32 as C;
    const COLORS: [C; 6] =
        [C::YELLOW, C::LIGHT_GREEN, C::LIGHT_BLUE, C::ORANGE, C::MAGENTA, C::CYAN];
    zone.map_or(C::WHITE, |zone| COLORS[zone % COLORS.len()])
}

impl Gizmos {
    pub fn switches(&mut self, ui: &mut egui::Ui) {
        let switches = [
            (&mut self.volumes, "Hurt volumes"),
            (&mut self.blades, "Swept blades"),
            (&mut self.projectiles, "Projectile paths"),
            (&mut self.skeletons, "Skeletons"),
            (&mut self.hooks, "Hooks"),
            (&mut self.bodies, "Bodies"),
            (&mut self.grid, "Grid"),
            (&mut self.navmesh, "Navmesh"),
            (&mut self.plot, "Gates and triggers"),
            (&mut self.effects, "Effect nodes"),
        ];
        for (is_on, label) in switches {
            ui.checkbox(is_on, label);
        }
    }

    /// All that the fight's state alone can show.
    pub fn draw(&self, canvas: &Canvas, camera: &Camera, sim: &Sim, alpha: f32) {
        let pen = Pen::new(canvas, camera);
        if let Some(navmesh) = self.navmesh.then(|| sim.level().terrain.navmesh()).flatten() {
            for outline in navmesh.outlines() {
                pen.outline(outline.iter().copied(), 1.0, Color32::CYAN);
            }
        }
        if self.grid {
            draw_grid(&pen, sim);
        }
        if self.plot {
            draw_plot(&pen, sim);
        }
        let fighters = sim.fighters();
        for seen in fighters.iter().filter(|seen| pen.reaches(seen.chest())).take(MAX_DRAWN) {
            self.draw_fighter(&pen, &seen, alpha);
        }
        if self.projectiles {
            draw_projectiles(&pen, sim, alpha);
        }
        for blade in sim.report().blades.iter().filter(|_| self.blades) {
            pen.capsule([blade.base, blade.tip()], blade.width, Color32::RED);
        }
    }

    pub(super) fn draw_effects(&self, pen: &Pen, effects: &Effects) {
        if self.effects {
            for effect in effects.outline().filter(|own| pen.reaches(own.position)).take(MAX_DRAWN)
            {
                pen.label(effect.position, &effect.name, Color32::from_rgb(255, 170, 255));
                draw_branch(pen, &effect);
            }
        }
    }

    fn draw_fighter(&self, pen: &Pen, seen: &FighterRef, alpha: f32) {
        if self.bodies {
            let (feet, radius) = (seen.body.position_at(alpha), seen.character.body.radius.0);
            let ends = [radius, seen.height() - radius].map(|y| feet + Vec3::Y * y);
            pen.capsule(ends, radius, Color32::GRAY);
        }
        if !(self.volumes || self.skeletons || self.hooks) {
            return;
        }
        let posed = seen.pose(alpha);
        if self.volumes && seen.vitals.is_alive() {
            let opacity = if seen.is_invulnerable() { 0.15 } else { 0.6 };
            for (volume, capsule) in seen.character.volumes.iter().zip(hurt_capsules(seen, &posed))
            {
                let color = zone_color(volume.zone).gamma_multiply(opacity);
                pen.capsule([capsule.segment.a, capsule.segment.b], capsule.radius, color);
            }
        }
        if self.skeletons {
            draw_skeleton(pen, seen, &posed);
        }
        if self.hooks {
            draw_hooks(pen, seen, &posed);
        }
    }
}

fn draw_skeleton(pen: &Pen, seen: &FighterRef, posed: &Posed) {
    let figure = &seen.moveset.rig.figure;
    let (skeleton, joints) =
        (figure.skeleton(Figure::BODY), figure.joints(&posed.figure, Figure::BODY));
    for (joint, frame) in joints.iter().enumerate() {
        pen.dot(frame.translation.into(), 1.8, Color32::WHITE);
        if let Some(parent) = skeleton.parent(joint).and_then(|parent| joints.get(parent)) {
            pen.path(&[parent.translation.into(), frame.translation.into()], 1.3, Color32::WHITE);
        }
    }
}

/// Every joint is a hook, but only declared ones and those of hangers are named: the rest would be a blur.
fn draw_hooks(pen: &Pen, seen: &FighterRef, posed: &Posed) {
    let figure = &seen.moveset.rig.figure;
    for piece in 0..figure.piece_count() {
        let joints = figure.skeleton(piece).names().iter().enumerate().map(|(joint, name)| {
            (
                if piece == Figure::BODY { "" } else { name },
                HookRef { piece, hook: Hook::on(Some(joint)) },
            )
        });
        for (name, hook) in joints.chain(figure.declared_hooks(piece)) {
            let frame = figure.hook_world(&posed.figure, hook);
            pen.axes(&frame);
            pen.label(frame.translation.into(), name, Color32::WHITE);
        }
    }
}

fn draw_projectiles(pen: &Pen, sim: &Sim, alpha: f32) {
    let mut drawn = 0;
    sim.each_projectile(|flying| {
        let position = flying.positions[0].lerp(flying.positions[1], alpha);
        if drawn < MAX_DRAWN && pen.reaches(position) {
            drawn += 1;
            pen.capsule(flying.positions, flying.definition.radius, Color32::RED);
            if let Some(area) = flying.definition.area {
                let (from, span) = area.shape.placed(position, flying.rotations[1]);
                pen.capsule([from, from + span], area.radius, Color32::MAGENTA);
            }
        }
    });
}

/// It has no height of its own, so it lies at the player's feet.
fn draw_grid(pen: &Pen, sim: &Sim) {
    let height = sim.fighters().get(sim.player()).map_or(0.0, |player| player.body.now.position.y);
    for ([least, most], count) in sim.grid().cells() {
        let middle = least.midpoint(most);
        let centre = Vec3::new(middle.x, height, middle.y);
        if pen.reaches(centre) {
            let (width, opacity) = if count > 0 { (2.0, 1.0) } else { (1.0, 0.35) };
            pen.plot(centre, most - least, width, Color32::LIGHT_GREEN.gamma_multiply(opacity));
            if count > 0 {
                pen.label(centre, &count.to_string(), Color32::LIGHT_GREEN);
            }
        }
    }
}

fn draw_plot(pen: &Pen, sim: &Sim) {
    let (level, progress) = (sim.level(), sim.progress());
    for (gate, latch) in level.gates.iter().zip(&progress.gates) {
        let (color, state) = match latch.is_shut {
            true => (Color32::LIGHT_RED, "gate, shut"),
            false => (Color32::LIGHT_GREEN, "gate, open"),
        };
        let at = |[x, y]: [f32; 2]| {
            gate.frame.transform_point3(Vec3::new(x * gate.size.x, y * gate.size.y, 0.0))
        };
        pen.outline([[-0.5, 0.0], [-0.5, 1.0], [0.5, 1.0], [0.5, 0.0]].map(at), 2.0, color);
        pen.label(at([0.0, 0.5]), state, color);
    }
    for (index, (beat, watch)) in level.plot.iter().zip(&progress.waits).enumerate() {
        let Some(area) = beat.when.reach else { continue };
        let color = if beat.is_watching(progress.steps_run, watch.runs) {
            Color32::GOLD
        } else {
            Color32::GRAY
        };
        let name = beat.name.map_or("", |name| sim.content().name(name));
        pen.plot(area.centre, area.size, 2.0, color);
        pen.label(area.centre, &format!("{} {name}", level.step_label(index)), color);
    }
}

fn draw_branch(pen: &Pen, parent: &Branch) {
    for branch in &parent.branches {
        pen.path(&[parent.position, branch.position], 1.0, Color32::MAGENTA.gamma_multiply(0.5));
        pen.dot(branch.position, 3.0, Color32::MAGENTA);
        draw_branch(pen, branch);
    }
}
