//! Finds the entry or the surface that is under the pointer.

use egui::Pos2;
use glam::Vec3;

use super::Pointer;
use crate::content::edit::{EntryKind, KeyPath};
use crate::overlay::editor::brush::Brush;
use crate::overlay::editor::document::Document;
use crate::overlay::editor::geometry::cast_ray;
use crate::overlay::editor::shape::Placed;

/// A click may miss an icon, or an outline, by this many points.
const ICON_TOLERANCE: f32 = 11.0;
const OUTLINE_TOLERANCE: f32 = 5.0;
/// A piece may lie this many metres behind the nearest surface, which is usually its own.
const SURFACE_TOLERANCE: f32 = 0.05;
/// A piece that is added this many metres or less from a height on the grid takes that height,
/// because a kit's floor tiles stand a little proud of theirs.
const MAX_SINK: f32 = 0.11;

/// The entry under `at`, and the point at which it is grabbed. Icons come first, because they are
/// drawn over everything.
pub fn entry_at(at: Pos2, pointer: &Pointer, document: &Document) -> Option<(KeyPath, Vec3)> {
    let (view, ray) = (&pointer.view, pointer.view.ray(at));
    let icon_miss = |placed: &Placed| {
        let top = placed.origin + Vec3::Y * placed.icon_height;
        let outline = view.distance_to(at, &placed.footprint()) / OUTLINE_TOLERANCE;
        (view.distance_to(at, &[placed.origin, top]) / ICON_TOLERANCE).min(outline)
    };
    let icons = document.entries().filter(|(_, placed)| !placed.is_solid);
    let icons = icons.map(|(entry, placed)| (icon_miss(placed), entry, placed.origin));
    let icon = icons.filter(|icon| icon.0 < 1.0).min_by(|a, b| a.0.total_cmp(&b.0));

    let nearest = icon.or_else(|| {
        let surface = cast_ray(pointer.sim, ray.origin, ray.dir).filter(|_| document.is_loaded);
        let limit = surface.map_or(f32::MAX, |distance| distance + SURFACE_TOLERANCE);
        let solids = document.entries().filter(|(_, placed)| placed.is_solid);
        let hits = solids.filter_map(|(entry, placed)| {
            let distance = placed.cast_ray(&ray).filter(|&distance| distance < limit)?;
            Some((distance, entry, ray.point_at(distance)))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    });
    nearest.map(|(_, entry, point)| (entry.path.clone(), point))
}

/// Where the brush adds its entry: on the surface under `at`, at the foot of a wall, or else on the
/// work plane.
pub fn point_for_brush(at: Pos2, pointer: &Pointer, brush: &Brush, height: f32) -> Option<Vec3> {
    let (ray, snapping) = (pointer.view.ray(at), pointer.snapping);
    let hit = cast_ray(pointer.sim, ray.origin, ray.dir).filter(|_| brush.is_on_surfaces);
    let Some(distance) = hit else {
        return pointer.view.on_plane(at, height).map(|point| snapping.horizontal(point));
    };
    let near = ray.point_at(distance - SURFACE_TOLERANCE);
    let below = cast_ray(pointer.sim, near, Vec3::NEG_Y).map_or(height, |drop| near.y - drop);
    let point = snapping.horizontal(ray.point_at(distance).with_y(below));
    let on_grid = snapping.distance(below);
    Some(match brush.entry.kind {
        EntryKind::Piece if (on_grid - below).abs() <= MAX_SINK => point.with_y(on_grid),
        EntryKind::Piece => point,
        // Snapping may have moved it up a slope, or onto another stair.
        _ => point.with_y(ground_near(pointer, point).unwrap_or(below)),
    })
}

/// The height of the ground at most a storey below `point`, or a fighter's height above it.
pub fn ground_near(pointer: &Pointer, point: Vec3) -> Option<f32> {
    let drop = cast_ray(pointer.sim, point + Vec3::Y * 1.8, Vec3::NEG_Y)?;
    (drop < 6.0).then_some(point.y + 1.8 - drop)
}
