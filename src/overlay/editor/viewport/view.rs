//! Converts between the window's points and the world.

use egui::{Pos2, Rect, vec2};
use glam::Vec3;
use parry3d::query::Ray;

use crate::overlay::viewport::picking::{MAX_DISTANCE, pointer_ray};
use crate::scene::Camera;

#[derive(Clone, Copy)]
pub struct View {
    pub camera: Camera,
    pub window: Rect,
}

impl View {
    pub fn ray(&self, at: Pos2) -> Ray {
        pointer_ray(&self.camera, self.window, at)
    }

    /// Returns `None` for a point behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let local = self.camera.rotation.inverse() * (point - self.camera.position);
        (local.z > self.camera.near)
            .then(|| self.window.center() - vec2(local.x, local.y) / self.metres_per_point(point))
    }

    /// The length in the world that covers one point of the window, at the depth of `point`.
    pub fn metres_per_point(&self, point: Vec3) -> f32 {
        let depth = (point - self.camera.position).dot(self.camera.rotation * Vec3::Z);
        depth * (self.camera.field_of_view / 2.0).tan() * 2.0 / self.window.height().max(1.0)
    }

    /// The point under `at` on the horizontal plane at `height`.
    pub fn on_plane(&self, at: Pos2, height: f32) -> Option<Vec3> {
        let ray = self.ray(at);
        let distance = (height - ray.origin.y) / ray.dir.y;
        (0.0..MAX_DISTANCE).contains(&distance).then(|| ray.point_at(distance).with_y(height))
    }

    /// How many metres along a line the point nearest to `at` lies. Returns `None` if the line is
    /// seen end on.
    pub fn along(&self, at: Pos2, start: Vec3, direction: Vec3) -> Option<f32> {
        let ray = self.ray(at);
        let across = direction.reject_from_normalized(ray.dir);
        let distance = (ray.origin - start).dot(across) / across.length_squared();
        (across.length() > 0.03 && distance.abs() < MAX_DISTANCE).then_some(distance)
    }

    /// How many points `at` is from a path through the world.
    pub fn distance_to(&self, at: Pos2, path: &[Vec3]) -> f32 {
        let to_segment = |[a, b]: &[Vec3; 2]| {
            let (a, b) = (self.project(*a)?, self.project(*b)?);
            let fraction = (at - a).dot(b - a) / (b - a).length_sq().max(1e-6);
            Some(at.distance(a.lerp(b, fraction.clamp(0.0, 1.0))))
        };
        path.array_windows().filter_map(to_segment).fold(f32::MAX, f32::min)
    }
}
