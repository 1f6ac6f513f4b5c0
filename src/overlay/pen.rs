//! Draws lines of the world over the picture.

use std::f32::consts::PI;

use egui::{Align2, Color32};
use glam::{Affine3A, Vec3};

use crate::scene::Camera;
use crate::ui::Canvas;

/// Metres from the camera beyond which small things are left out.
const RANGE: f32 = 40.0;
/// Metres before the camera at which a line is cut off.
const NEAR: f32 = 0.1;

pub struct Pen<'a> {
    canvas: &'a Canvas,
    eye: Vec3,
    ahead: Vec3,
}

impl<'a> Pen<'a> {
    pub fn new(canvas: &'a Canvas, camera: &Camera) -> Self {
        Self { canvas, eye: camera.position, ahead: camera.rotation * Vec3::Z }
    }

    pub fn reaches(&self, point: Vec3) -> bool {
        point.distance(self.eye) < RANGE
    }

    pub fn path(&self, points: &[Vec3], width: f32, color: Color32) {
        let depth = |point: Vec3| (point - self.eye).dot(self.ahead) - NEAR;
        let draw = |points: &[Vec3]| {
            self.canvas.line(points.iter().filter_map(|&at| self.canvas.project(at)), width, color);
        };
        if points.iter().all(|&point| depth(point) >= 0.0) {
            return draw(points);
        }
        for (&a, &b) in points.iter().zip(&points[1..]) {
            let cut = a.lerp(b, depth(a) / (depth(a) - depth(b)));
            match (depth(a) >= 0.0, depth(b) >= 0.0) {
                (true, true) => draw(&[a, b]),
                (true, false) => draw(&[a, cut]),
                (false, true) => draw(&[cut, b]),
                (false, false) => {}
            }
        }
    }

    pub fn outline(&self, corners: impl IntoIterator<Item = Vec3>, width: f32, color: Color32) {
        let mut corners: Vec<_> = corners.into_iter().collect();
        corners.extend(corners.first().copied());
        self.path(&corners, width, color);
    }

    /// Level, at the height of `centre`, and `size` metres along X and Z.
    pub fn plot(&self, centre: Vec3, size: glam::Vec2, width: f32, color: Color32) {
        let corners = [[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]];
        self.outline(
            corners.map(|[x, z]| centre + Vec3::new(x * size.x, 0.0, z * size.y)),
            width,
            color,
        );
    }

    pub fn ring(&self, centre: Vec3, radius: f32, color: Color32) {
        let around = (0..24).map(|step| crate::math::heading(step as f32 * PI / 12.0));
        self.outline(around.map(|way| centre + way * radius), 2.0, color);
    }

    /// Its outline, as the camera sees it.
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

    pub fn axes(&self, frame: &Affine3A) {
        let origin = Vec3::from(frame.translation);
        let axes =
            [(Vec3::X, Color32::RED), (Vec3::Y, Color32::GREEN), (Vec3::Z, Color32::LIGHT_BLUE)];
        for (axis, color) in axes {
            let tip = origin + frame.transform_vector3(axis).normalize_or_zero() * 0.08;
            self.path(&[origin, tip], 1.5, color);
        }
    }

    pub fn dot(&self, point: Vec3, radius: f32, color: Color32) {
        if let Some(at) = self.canvas.project(point) {
            self.canvas.circle(at, radius, color);
        }
    }

    pub fn label(&self, point: Vec3, text: &str, color: Color32) {
        if let Some(at) = self.canvas.project(point).filter(|_| self.reaches(point)) {
            self.canvas.text(at + egui::vec2(4.0, 0.0), Align2::LEFT_BOTTOM, text, 12.0, color);
        }
    }
}
