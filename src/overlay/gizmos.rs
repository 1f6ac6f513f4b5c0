//! Lines over the picture that show what the fight really tests.

use std::f32::consts::PI;

use egui::{Align2, Color32};
use glam::Vec3;

use crate::anim::{Figure, Hook, HookRef};
use crate::scene::Camera;
use crate::sim::{Posed, Seen, Sim, hurt_capsules};
use crate::ui::Canvas;

/// Metres from the camera beyond which a fighter gets none.
const RANGE: f32 = 30.0;
const ZONE_COLORS: [Color32; 4] =
    [Color32::YELLOW, Color32::LIGHT_GREEN, Color32::LIGHT_BLUE, Color32::ORANGE];

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Gizmos {
    pub volumes: bool,
    pub tracers: bool,
    pub hooks: bool,
    pub capsules: bool,
    pub navmesh: bool,
}

impl Default for Gizmos {
    fn default() -> Self {
        Self { volumes: true, tracers: true, hooks: false, capsules: false, navmesh: false }
    }
}

struct Pen<'a> {
    canvas: &'a Canvas,
    eye: Vec3,
}

impl Gizmos {
    pub fn switches(&mut self, ui: &mut egui::Ui) {
        let Self { volumes, tracers, hooks, capsules, navmesh } = self;
        let switches = [
            (volumes, "Hurt volumes"),
            (tracers, "Tracers"),
            (hooks, "Hooks"),
            (capsules, "Bodies"),
            (navmesh, "Navmesh"),
        ];
        for (is_on, label) in switches {
            ui.checkbox(is_on, label);
        }
    }

    pub fn draw(&self, canvas: &Canvas, camera: &Camera, sim: &Sim, alpha: f32) {
        let pen = Pen { canvas, eye: camera.position };
        for outline in self
            .navmesh
            .then(|| sim.level().terrain.navmesh())
            .flatten()
            .into_iter()
            .flat_map(|mesh| mesh.outlines())
        {
            pen.path(outline.iter().chain(outline.first()).copied(), 1.0, Color32::CYAN);
        }
        for seen in
            sim.roster().iter().filter(|seen| seen.body.now.position.distance(pen.eye) < RANGE)
        {
            let posed = seen.pose(alpha);
            if self.volumes && seen.vitals.is_alive() {
                for (volume, capsule) in
                    seen.character.volumes.iter().zip(hurt_capsules(&seen, &posed))
                {
                    let color = volume
                        .zone
                        .map_or(Color32::WHITE, |zone| ZONE_COLORS[zone % ZONE_COLORS.len()]);
                    let color =
                        color.gamma_multiply(if seen.is_invulnerable() { 0.15 } else { 0.6 });
                    pen.capsule([capsule.segment.a, capsule.segment.b], capsule.radius, color);
                }
            }
            if self.capsules {
                let (feet, radius) = (seen.body.position_at(alpha), seen.character.body.radius.0);
                pen.capsule(
                    [radius, seen.height() - radius].map(|y| feet + Vec3::Y * y),
                    radius,
                    Color32::GRAY,
                );
            }
            if self.hooks {
                pen.hooks(&seen, &posed);
            }
        }
        sim.each_projectile(|flying| {
            let (position, rotation) =
                (flying.positions[0].lerp(flying.positions[1], alpha), flying.rotations[1]);
            if self.tracers && position.distance(pen.eye) < RANGE {
                pen.capsule(flying.positions, flying.own.radius, Color32::RED);
                if let Some(area) = flying.own.area {
                    let (from, span) = area.shape.placed(position, rotation);
                    pen.capsule([from, from + span], area.radius, Color32::MAGENTA);
                }
            }
        });
        for blade in sim.report().blades.iter().filter(|_| self.tracers) {
            pen.capsule([blade.base, blade.tip()], blade.width, Color32::RED);
        }
    }
}

impl Pen<'_> {
    fn path(&self, points: impl Iterator<Item = Vec3>, width: f32, color: Color32) {
        if let Some(points) =
            points.map(|point| self.canvas.project(point)).collect::<Option<Vec<_>>>()
        {
            self.canvas.line(points, width, color);
        }
    }

    /// Its outline, as the camera sees it.
    fn capsule(&self, [a, b]: [Vec3; 2], radius: f32, color: Color32) {
        let view = (a.midpoint(b) - self.eye).normalize_or(Vec3::Z);
        let along =
            (b - a).reject_from_normalized(view).normalize_or(view.any_orthonormal_vector());
        let across = view.cross(along);
        let cap = |centre: Vec3, start: f32| {
            let angles = (0..=8).map(move |step| start + PI * step as f32 / 8.0);
            angles.map(move |angle| centre + (across * angle.cos() + along * angle.sin()) * radius)
        };
        self.path(cap(b, 0.0).chain(cap(a, PI)).chain([b + across * radius]), 1.3, color);
    }

    /// Every joint is a hook, but only declared ones and those of hangers are named: the rest would be a blur.
    fn hooks(&self, seen: &Seen, posed: &Posed) {
        let figure = &seen.stance.rig.figure;
        for piece in 0..figure.piece_count() {
            let joints = figure.skeleton(piece).names().iter().enumerate().map(|(joint, name)| {
                (
                    if piece == Figure::BODY { "" } else { name },
                    HookRef { piece, hook: Hook::on(Some(joint)) },
                )
            });
            for (name, hook) in joints.chain(figure.declared_hooks(piece)) {
                let frame = figure.hook_world(&posed.figure, hook);
                let origin = Vec3::from(frame.translation);
                for (axis, color) in [
                    (Vec3::X, Color32::RED),
                    (Vec3::Y, Color32::GREEN),
                    (Vec3::Z, Color32::LIGHT_BLUE),
                ] {
                    self.path(
                        [origin, origin + frame.transform_vector3(axis).normalize_or_zero() * 0.08]
                            .into_iter(),
                        1.5,
                        color,
                    );
                }
                if let Some(at) = self.canvas.project(origin) {
                    self.canvas.text(at, Align2::LEFT_BOTTOM, name, 12.0, Color32::WHITE);
                }
            }
        }
    }
}
