//! Draws world-space lines, shapes and labels over the scene.

use std::f32::consts::PI;

use egui::{Align2, Color32};
use glam::{Affine3A, Vec3};

use crate::scene::Camera;
use crate::ui::Canvas;

/// Small details are not drawn beyond this many metres from the camera.
const RANGE: f32 = 40.0;
/// Lines are clipped at this many metres in front of the camera.
const NEAR_PLANE: f32 = 0.1;

pub struct DebugDraw<'a> {
    canvas: &'a Canvas,
    eye: Vec3,
    forward: Vec3,
}

impl<'a> DebugDraw<'a> {
    pub fn new(canvas: &'a Canvas, camera: &Camera) -> Self {
        Self { canvas, eye: camera.position, forward: camera.rotation * Vec3::Z }
    }

    pub fn is_in_range(&self, point: Vec3) -> bool {
        point.distance(self.eye) < RANGE
    }

    pub fn path(&self, points: &[Vec3], width: f32, color: Color32) {
        let depth = |point: Vec3| (point - self.eye).dot(self.forward) - NEAR_PLANE;
        let draw = |points: &[Vec3]| {
            self.canvas.line(
                points.iter().filter_map(|&point| self.canvas.project(point)),
                width,
                color,
            );
        };
        if points.iter().all(|&point| depth(point) >= 0.0) {
            return draw(points);
        }
        for (&a, &b) in points.iter().zip(&points[1..]) {
            let clipped = a.lerp(b, depth(a) / (depth(a) - depth(b)));
            match (depth(a) >= 0.0, depth(b) >= 0.0) {
                (true, true) => draw(&[a, b]),
                (true, false) => draw(&[a, clipped]),
                (false, true) => draw(&[clipped, b]),
                (false, false) => {}
            }
        }
    }

    pub fn arrow(&self, from: Vec3, to: Vec3, color: Color32) {
        let back = (from - to).normalize_or_zero() * 0.2;
        let side = back.cross(to - self.eye).normalize_or_zero() * 0.08;
        self.path(&[from, to], 1.5, color);
        self.path(&[to + back + side, to, to + back - side], 1.5, color);
    }

    pub fn outline(&self, corners: impl IntoIterator<Item = Vec3>, width: f32, color: Color32) {
        let mut corners: Vec<_> = corners.into_iter().collect();
        corners.extend(corners.first().copied());
        self.path(&corners, width, color);
    }

    /// A horizontal rectangle that measures `size` metres along X and Z.
    pub fn horizontal_rect(&self, centre: Vec3, size: glam::Vec2, width: f32, color: Color32) {
        let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]];
        self.outline(
            corners.map(|[x, z]| centre + Vec3::new(x * size.x, 0.0, z * size.y)),
            width,
            color,
        );
    }

    pub fn ring(&self, centre: Vec3, radius: f32, color: Color32) {
        let around = (0..24).map(|step| crate::math::yaw_direction(step as f32 * PI / 12.0));
        self.outline(around.map(|direction| centre + direction * radius), 2.0, color);
    }

    /// Draws the capsule's silhouette as seen from the camera.
    pub fn capsule(&self, [a, b]: [Vec3; 2], radius: f32, color: Color32) {
        let view = (a.midpoint(b) - self.eye).normalize_or(Vec3::Z);
        let along =
            (b - a).reject_from_normalized(view).normalize_or(view.any_orthonormal_vector());
        let across = view.cross(along);
        let cap = |centre: Vec3, start: f32| {
            let angles = (0..=8).map(move |step| start + PI * step as f32 / 8.0);
            angles.map(move |angle| centre + (across * angle.cos() + along * angle.sin()) * radius)
        };
        self.outline(cap(b, 0.0).chain(cap(a, PI)), 1.3, color);
    }

    pub fn axes(&self, transform: &Affine3A) {
        let origin = Vec3::from(transform.translation);
        let axes =
            [(Vec3::X, Color32::RED), (Vec3::Y, Color32::GREEN), (Vec3::Z, Color32::LIGHT_BLUE)];
        for (axis, color) in axes {
            let tip = origin + transform.transform_vector3(axis).normalize_or_zero() * 0.08;
            self.path(&[origin, tip], 1.5, color);
        }
    }

    pub fn dot(&self, point: Vec3, radius: f32, color: Color32) {
        if let Some(pos) = self.canvas.project(point) {
            self.canvas.circle(pos, radius, color);
        }
    }

    /// A square that faces the camera. `half_side` is in canvas units.
    pub fn square(&self, point: Vec3, half_side: f32, color: Color32) {
        if let Some(pos) = self.canvas.project(point) {
            self.canvas.rounded_rect(egui::Rect::from_pos(pos).expand(half_side), 0.0, color);
        }
    }

    /// A label on a dark plate, which can be read against any scene and from any distance.
    pub fn tag(&self, point: Vec3, text: &str, color: Color32) {
        if let Some(pos) = self.canvas.project(point) {
            let draw = |color| {
                self.canvas.text(
                    pos + egui::vec2(12.0, 0.0),
                    Align2::LEFT_CENTER,
                    text,
                    12.0,
                    color,
                )
            };
            let plate = draw(Color32::TRANSPARENT).expand2(egui::vec2(3.0, 1.0));
            self.canvas.rounded_rect(plate, 3.0, Color32::from_black_alpha(190));
            draw(color);
        }
    }

    pub fn label(&self, point: Vec3, text: &str, color: Color32) {
        if let Some(pos) = self.canvas.project(point).filter(|_| self.is_in_range(point)) {
            self.canvas.text(pos + egui::vec2(4.0, 0.0), Align2::LEFT_BOTTOM, text, 12.0, color);
        }
    }
}
