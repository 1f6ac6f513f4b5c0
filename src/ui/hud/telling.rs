//! What a level says: prompts and banners.

use egui::{Align2, Rect, vec2};

use crate::ui::canvas::{Canvas, Pen, Piece};

/// Ticks that a banner's rule takes to spread.
const SPREAD: f32 = 40.0;

pub fn draw_prompt(canvas: &Canvas, place: Rect, pieces: &[Piece]) {
    let (colors, padding) = (canvas.colors, vec2(24.0, 5.0));
    let room = place.size() - 2.0 * padding;
    let pen = canvas.fit_sentence(pieces, Pen::body(19.0, colors.text), room);
    // As narrow as it can be in so many lines, so that the last is not left with one word.
    let whole = canvas.measure_sentence(pieces, pen, room.x);
    let mut widths = (6..10).map(|tenths| whole.x * tenths as f32 / 10.0);
    let is_as_short = |width: &f32| canvas.measure_sentence(pieces, pen, *width).y <= whole.y;
    let has_lines = whole.y > 2.0 * pen.size;
    let width = has_lines.then(|| widths.find(is_as_short)).flatten().unwrap_or(room.x);
    let size = canvas.measure_sentence(pieces, pen, width) + 2.0 * padding;
    let size = vec2((size.x + 120.0).min(place.width()), size.y);
    let panel = Align2::CENTER_BOTTOM.anchor_size(place.center_bottom(), size);
    canvas.band(panel, [56.0; 2], colors.panel);
    for edge in [panel.top()..=panel.top() + 1.0, panel.bottom() - 1.0..=panel.bottom()] {
        let edge = Rect::from_x_y_ranges(panel.x_range(), edge);
        canvas.band(edge, [size.x * 0.45; 2], colors.accent.gamma_multiply(0.8));
    }
    canvas.sentence(panel.center(), Align2::CENTER_CENTER, pieces, pen, width);
}

pub fn draw_banner(canvas: &Canvas, place: Rect, [title, line]: [&str; 2], age: u32) {
    let (colors, width) = (canvas.colors, place.width() - 16.0);
    let pens = [Pen::heading(34.0, colors.text), Pen::body(17.0, colors.text)];
    let [title_pen, line_pen] = pens.map(|pen| pen.within(width));
    let widest = canvas.measure(title, title_pen).x.max(canvas.measure(line, line_pen).x);
    let size = vec2(
        (widest + 320.0).min(place.width()),
        place.height() - 20.0 * f32::from(line.is_empty()),
    );
    let panel = Align2::CENTER_TOP.anchor_size(place.center_top(), size);
    canvas.band(panel, [(size.x * 0.35).min(200.0); 2], colors.panel.gamma_multiply(0.75));
    let below = |depth: f32| place.center_top() + vec2(0.0, depth);
    canvas.write(below(24.0), Align2::CENTER_CENTER, title, title_pen);
    let spread = (age as f32 / SPREAD).min(1.0);
    canvas.rule(below(47.0), (widest + 120.0).min(width) * spread * (2.0 - spread), colors.accent);
    canvas.write(below(63.0), Align2::CENTER_CENTER, line, line_pen);
}
