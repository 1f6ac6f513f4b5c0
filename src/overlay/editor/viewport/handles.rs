//! The handles on the selection: arrows that move it, a ring that turns it, and squares that resize
//! it.

use std::f32::consts::TAU;

use egui::Pos2;
use glam::Vec3;

use super::view::View;
use crate::math::yaw_direction;
use crate::overlay::editor::document::Document;
use crate::overlay::editor::{Tools, actions, placement};

/// Lengths on the screen, in points.
const ARROW_LENGTH: f32 = 95.0;
const RING_RADIUS: f32 = 55.0;
const TOLERANCE: f32 = 7.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    /// Moves along this axis of the world.
    Arrow(usize),
    Ring,
    /// Moves one face of the entry. `side` is 1 or -1 along its own `axis`.
    Face {
        axis: usize,
        side: f32,
    },
}

pub struct Handles {
    pub pivot: Vec3,
    /// Each handle, and the path that draws it.
    pub paths: Vec<(Handle, Vec<Vec3>)>,
}

impl Handles {
    pub fn of(document: &Document, tools: &Tools, view: &View) -> Option<Self> {
        let selected: Vec<_> = document.selected().collect();
        if selected.is_empty() || tools.brush.is_some() || document.obstacle.is_some() {
            return None;
        }
        let (pivot, mut paths) = (actions::pivot(&selected, tools.snapping), Vec::new());
        let scale = view.metres_per_point(pivot);
        if let [(entry, placed)] = selected[..]
            && let Some(size) = placement::size(entry).filter(|_| placed.is_resizable)
        {
            // The bottom has no handle, because it is where the entry stands.
            for (axis, side) in [(0, 1.0), (0, -1.0), (1, 1.0), (2, 1.0), (2, -1.0)] {
                let centre = (Vec3::Y + Vec3::AXES[axis] * side) * size / 2.0;
                let path = vec![placed.frame().transform_point3(centre); 2];
                paths.extend((size[axis] > 0.0).then_some((Handle::Face { axis, side }, path)));
            }
        }
        for (axis, direction) in Vec3::AXES.into_iter().enumerate() {
            // A level arrow points towards the camera. Pointing away, it would hide behind Y.
            let is_away = axis != 1 && direction.dot(view.camera.position - pivot) < 0.0;
            let direction = if is_away { -direction } else { direction };
            // The middle is left free, for dragging the entry itself.
            let path = [0.25, 1.0].map(|part| pivot + direction * ARROW_LENGTH * part * scale);
            paths.push((Handle::Arrow(axis), path.into()));
        }
        if selected.len() > 1 || placement::has_yaw(selected[0].0) {
            let around = (0..=32).map(|step| yaw_direction(step as f32 * TAU / 32.0));
            paths.push((
                Handle::Ring,
                around.map(|out| pivot + out * RING_RADIUS * scale).collect(),
            ));
        }
        Some(Self { pivot, paths })
    }

    /// The nearest handle that is within reach. A face's is smallest, so it comes first.
    pub fn at(&self, view: &View, at: Pos2) -> Option<Handle> {
        let near = self.paths.iter().map(|(handle, path)| (*handle, view.distance_to(at, path)));
        let rank = |&(handle, distance): &(Handle, f32)| match handle {
            Handle::Face { .. } => distance - TOLERANCE,
            _ => distance,
        };
        let near = near.filter(|(_, distance)| *distance < TOLERANCE);
        near.min_by(|a, b| rank(a).total_cmp(&rank(b))).map(|(handle, _)| handle)
    }
}
