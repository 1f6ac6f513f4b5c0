//! The objective marker. It is clamped to the edge of the screen while the goal is out of view.

use egui::{Align2, Pos2, Rect, Vec2, vec2};
use glam::Vec3;

use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::layout::HudLayout;

/// Half the size of the marker, including its arrow and its distance label.
const HALF_SIZE: Vec2 = vec2(36.0, 36.0);
/// The marker has faded out within this many metres, where the player can see the goal itself.
const ARRIVAL_RADIUS: f32 = 2.5;
/// Metres above the goal, so that the marker does not seem to sit on the viewer's back.
const HEIGHT_OFFSET: f32 = 2.2;

pub struct MarkerPlacement {
    pub pos: Pos2,
    /// The direction to the goal, unless the marker is directly over it.
    pub arrow: Option<Vec2>,
}

pub fn place_marker(
    canvas: &Canvas,
    layout: &HudLayout,
    goal: Vec3,
    viewer: Vec3,
) -> MarkerPlacement {
    let (safe_area, centre) =
        (canvas.rect().shrink2(HALF_SIZE + Vec2::splat(8.0)), canvas.rect().center());
    let is_free = |pos: &Pos2| !layout.overlaps(Rect::from_center_size(*pos, HALF_SIZE * 2.0));
    let projected = canvas.project(goal);
    if let Some(pos) = projected.filter(|pos| safe_area.contains(*pos) && is_free(pos)) {
        return MarkerPlacement { pos, arrow: None };
    }
    let direction = projected.map_or_else(
        || canvas.top_down_direction(goal - viewer),
        |pos| (pos - centre).normalized(),
    );
    let edge_distance = (safe_area.size() / 2.0 / direction.abs()).min_elem();
    let edge_distance =
        projected.map_or(edge_distance, |pos| edge_distance.min(pos.distance(centre)));
    let mut inwards = (0..(edge_distance / 2.0) as u32)
        .map(|step| centre + direction * (edge_distance - 2.0 * step as f32));
    MarkerPlacement { pos: inwards.find(is_free).unwrap_or(centre), arrow: Some(direction) }
}

pub fn draw(canvas: &Canvas, layout: &HudLayout, goal: Vec3, viewer: Vec3) {
    let MarkerPlacement { pos, arrow } =
        place_marker(canvas, layout, goal + Vec3::Y * HEIGHT_OFFSET, viewer);
    let metres = goal.distance(viewer);
    let (canvas, colors) =
        (&canvas.faded((metres / ARRIVAL_RADIUS - 1.0).clamp(0.0, 1.0)), canvas.colors);
    for (radius, color) in [
        (12.5, colors.panel),
        (10.5, colors.accent),
        (7.5, colors.opaque_panel),
        (4.0, colors.text),
    ] {
        canvas.pip(pos, radius, color);
    }
    if let Some(direction) = arrow {
        for (outline, color) in [(1.5, colors.panel), (0.0, colors.accent)] {
            let (base, side) =
                (pos + direction * (16.0 - outline), direction.rot90() * (7.0 + outline * 1.8));
            canvas.polygon(
                [base + side, pos + direction * (26.0 + outline * 1.8), base - side],
                color,
            );
        }
    }
    let label_offset = if arrow.is_some_and(|direction| direction.y > 0.3) { -24.0 } else { 24.0 };
    let style =
        TextStyle::body(14.0, colors.text).outlined().shrink_to_fit(HALF_SIZE.x * 2.0 - 4.0);
    let distance = canvas.interface.words.distance.with(metres.round());
    canvas.styled_text(pos + vec2(0.0, label_offset), Align2::CENTER_CENTER, &distance, style);
}
