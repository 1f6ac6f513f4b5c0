//! Draws the editor's icons, outlines, grid and handles over the scene.

use egui::{Color32, Rect};
use glam::Vec3;

use super::gesture::Gesture;
use super::handles::{Handle, Handles};
use super::{View, Viewport};
use crate::content::edit::{EntryKind, LevelEntry};
use crate::math::yaw_direction;
use crate::overlay::editor::document::Document;
use crate::overlay::editor::shape::Placed;
use crate::overlay::editor::{Tools, placement};
use crate::overlay::viewport::debug_draw::DebugDraw;

const SELECTED: Color32 = Color32::from_rgb(255, 170, 40);
const UNLOADED: Color32 = Color32::from_rgb(130, 200, 255);
const AXIS_COLORS: [Color32; 3] = [
    Color32::from_rgb(255, 80, 80),
    Color32::from_rgb(90, 230, 90),
    Color32::from_rgb(90, 150, 255),
];
/// The grid is drawn this many cells to each side of where the user is working.
const GRID_REACH: i32 = 10;
/// At most this many entries are outlined, and only this many icons are labelled.
const MAX_OUTLINES: usize = 2_000;
const MAX_LABELS: usize = 40;

impl Viewport {
    pub fn draw(&self, debug: &DebugDraw, document: &Document, tools: &Tools) {
        let Some(view) = &self.view else { return };
        let icons = || document.entries().filter(|(_, placed)| !placed.is_solid);
        let has_labels = icons().count() <= MAX_LABELS;
        for (entry, placed) in icons().take(MAX_OUTLINES) {
            draw_entry(debug, entry, placed, color_of(entry.kind));
            if has_labels && !document.selection.contains(&entry.path) {
                debug.tag(
                    placed.origin + Vec3::Y * placed.icon_height,
                    &entry.label(),
                    color_of(entry.kind),
                );
            }
        }
        let unloaded = document.unloaded().filter(|(_, placed)| placed.is_solid);
        for (entry, placed) in unloaded.chain(self.preview()).take(MAX_OUTLINES) {
            draw_entry(debug, entry, placed, UNLOADED);
        }
        for (entry, placed) in document.selected().take(MAX_OUTLINES) {
            draw_entry(debug, entry, placed, SELECTED);
        }
        let dragged = document.selected().next().filter(|_| self.is_dragging());
        match (&self.gesture, self.preview().or(dragged)) {
            (Some(Gesture::Marquee { corners, .. }), _) => {
                draw_marquee(debug, view, Rect::from_points(corners))
            }
            (_, Some((entry, placed))) => {
                // A floor is lined up by its top.
                let top = placed.origin + Vec3::Y * placed.shape.bounds.max.y;
                let anchor = if (top.y - tools.height).abs() < 0.01 { top } else { placed.origin };
                draw_grid(debug, tools.snapping.horizontal(anchor), tools);
                debug.tag(top, &measurements(entry, placed), Color32::WHITE);
            }
            _ => {}
        }
        if let Some(handles) = Handles::of(document, tools, view) {
            self.draw_handles(debug, &handles);
        }
    }

    fn draw_handles(&self, debug: &DebugDraw, handles: &Handles) {
        debug.dot(handles.pivot, 3.0, Color32::WHITE);
        for (handle, path) in handles.paths.iter().rev() {
            let color = match *handle {
                _ if self.hot == Some(*handle) => Color32::WHITE,
                _ if self.is_dragging() => continue,
                Handle::Arrow(axis) | Handle::Face { axis, .. } => AXIS_COLORS[axis],
                Handle::Ring => Color32::YELLOW,
            };
            match handle {
                Handle::Arrow(axis) => {
                    debug.path(path, 3.0, color);
                    debug.dot(path[1], 5.0, color);
                    debug.label(path[1], ["X", "Y", "Z"][*axis], color);
                }
                Handle::Ring => stroke(debug, path, color),
                Handle::Face { .. } => {
                    debug.square(path[0], 6.0, Color32::BLACK);
                    debug.square(path[0], 4.5, color);
                }
            }
        }
    }
}

/// A line with a dark edge, which shows against pale blocks too.
fn stroke(debug: &DebugDraw, path: &[Vec3], color: Color32) {
    debug.path(path, 4.0, Color32::from_black_alpha(130));
    debug.path(path, 2.0, color);
}

fn color_of(kind: EntryKind) -> Color32 {
    match kind {
        EntryKind::Player => Color32::LIGHT_GREEN,
        EntryKind::Fighter => Color32::LIGHT_RED,
        EntryKind::Light => Color32::LIGHT_YELLOW,
        EntryKind::Area | EntryKind::Pickup | EntryKind::Thing => Color32::GOLD,
        _ => Color32::from_rgb(220, 160, 255),
    }
}

fn draw_entry(debug: &DebugDraw, entry: &LevelEntry, placed: &Placed, color: Color32) {
    let bottom = placed.footprint();
    stroke(debug, &bottom, color);
    let rise = Vec3::Y * placed.shape.bounds.size().y;
    if placed.is_solid || entry.kind == EntryKind::Gate {
        // A slope is drawn as a wedge, to show which way it rises.
        let is_slope = placed.is_resizable && matches!(entry.shape_key(), Some("ramp" | "stairs"));
        let is_low = |corner: usize| is_slope && !matches!(corner, 1 | 2);
        let top: [Vec3; 5] = std::array::from_fn(|corner| {
            bottom[corner] + if is_low(corner) { Vec3::ZERO } else { rise }
        });
        stroke(debug, &top, color);
        (0..4).for_each(|corner| stroke(debug, &[bottom[corner], top[corner]], color));
    }
    if !placed.is_solid {
        let top = placed.origin + Vec3::Y * placed.icon_height;
        stroke(debug, &[placed.origin, top], color);
        debug.dot(top, 7.0, Color32::BLACK);
        debug.dot(top, 5.5, color);
    }
    if !placed.is_solid && placement::has_yaw(entry) {
        let ahead = |turn: f32, length| {
            placed.origin + yaw_direction(placed.yaw.to_radians() + turn) * length
        };
        stroke(
            debug,
            &[ahead(0.5, 0.5), ahead(0.0, 0.9), ahead(-0.5, 0.5), ahead(0.5, 0.5)],
            color,
        );
    }
}

fn measurements(entry: &LevelEntry, placed: &Placed) -> String {
    let short = |number: f32| ((number * 100.0).round() / 100.0 + 0.0).to_string();
    let mut text = placed.origin.to_array().map(short).join(", ");
    if let Some(size) = placement::size(entry) {
        let sides = size.to_array().into_iter().filter(|&side| side > 0.0).map(short);
        text += &format!("   {} m", sides.collect::<Vec<_>>().join(" × "));
    }
    if placed.yaw != 0.0 {
        text += &format!("   {}°", short(placed.yaw));
    }
    text
}

fn draw_grid(debug: &DebugDraw, centre: Vec3, tools: &Tools) {
    let lines = (-GRID_REACH..=GRID_REACH).filter(|_| tools.snapping.is_on);
    for (line, [along, across]) in
        lines.flat_map(|line| [(line, [Vec3::X, Vec3::Z]), (line, [Vec3::Z, Vec3::X])])
    {
        let half = along * ((GRID_REACH.pow(2) - line.pow(2)) as f32).sqrt() * tools.snapping.grid;
        let middle = centre + across * line as f32 * tools.snapping.grid;
        debug.path(
            &[middle - half, middle + half],
            1.0,
            Color32::from_rgba_unmultiplied(60, 140, 255, 110),
        );
    }
}

fn draw_marquee(debug: &DebugDraw, view: &View, area: Rect) {
    let corners = [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom()];
    debug.outline(corners.map(|corner| view.ray(corner).point_at(1.0)), 1.5, SELECTED);
}
