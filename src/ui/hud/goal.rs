//! The mark on the place to go, which waits at the picture's edge while that is out of view.

use egui::{Align2, Pos2, Rect, Vec2, vec2};
use glam::Vec3;

use super::layout::Layout;
use crate::ui::canvas::{Canvas, Pen};

/// Half the size of the mark with its arrow and its distance.
const REACH: Vec2 = vec2(36.0, 36.0);
/// Metres within which the mark fades, as the player can see the place itself.
const ARRIVED: f32 = 2.5;
/// Metres above the place, so that the player's own back does not seem to wear the mark.
const LIFT: f32 = 2.2;

/// Where the mark goes and, if that is not over the goal, the way that it points.
pub fn place(canvas: &Canvas, layout: &Layout, goal: Vec3, player: Vec3) -> (Pos2, Option<Vec2>) {
    let (inside, centre) =
        (canvas.rect().shrink2(REACH + Vec2::splat(8.0)), canvas.rect().center());
    let is_free = |at: &Pos2| !layout.covers(Rect::from_center_size(*at, REACH * 2.0));
    let seen = canvas.project(goal);
    if let Some(at) = seen.filter(|at| inside.contains(*at) && is_free(at)) {
        return (at, None);
    }
    let way = seen.map_or_else(|| canvas.way_of(goal - player), |at| (at - centre).normalized());
    let edge = (inside.size() / 2.0 / way.abs()).min_elem();
    let edge = seen.map_or(edge, |at| edge.min(at.distance(centre)));
    let mut inwards =
        (0..(edge / 2.0) as u32).map(|step| centre + way * (edge - 2.0 * step as f32));
    (inwards.find(is_free).unwrap_or(centre), Some(way))
}

pub fn draw(canvas: &Canvas, layout: &Layout, goal: Vec3, player: Vec3) {
    let (at, way) = place(canvas, layout, goal + Vec3::Y * LIFT, player);
    let metres = goal.distance(player);
    let (canvas, colors) = (&canvas.faded((metres / ARRIVED - 1.0).clamp(0.0, 1.0)), canvas.colors);
    for (radius, color) in
        [(12.5, colors.panel), (10.5, colors.accent), (7.5, colors.solid), (4.0, colors.text)]
    {
        canvas.pip(at, radius, color);
    }
    if let Some(way) = way {
        for (edge, color) in [(1.5, colors.panel), (0.0, colors.accent)] {
            let (foot, side) = (at + way * (16.0 - edge), way.rot90() * (7.0 + edge * 1.8));
            canvas.polygon([foot + side, at + way * (26.0 + edge * 1.8), foot - side], color);
        }
    }
    let below = if way.is_some_and(|way| way.y > 0.3) { -24.0 } else { 24.0 };
    let pen = Pen::body(14.0, colors.text).outlined().within(REACH.x * 2.0 - 4.0);
    let distance = canvas.interface.words.distance.with(metres.round());
    canvas.write(at + vec2(0.0, below), Align2::CENTER_CENTER, &distance, pen);
}
