//! A level's banner: a large title with a line of text below it.

use egui::{Align2, Rect, vec2};

use crate::ui::canvas::{Canvas, TextStyle};

/// How long the divider takes to reach its full width.
const DIVIDER_GROW_TICKS: f32 = 40.0;

pub fn draw(canvas: &Canvas, area: Rect, title: &str, subtitle: &str, age: u32) {
    let (colors, width) = (canvas.colors, area.width() - 16.0);
    let styles = [TextStyle::heading(34.0, colors.text), TextStyle::body(17.0, colors.text)];
    let [title_style, subtitle_style] = styles.map(|style| style.shrink_to_fit(width));
    let widest = canvas
        .measure_text(title, title_style)
        .x
        .max(canvas.measure_text(subtitle, subtitle_style).x);
    let size = vec2(
        (widest + 320.0).min(area.width()),
        area.height() - 20.0 * f32::from(subtitle.is_empty()),
    );
    let panel = Align2::CENTER_TOP.anchor_size(area.center_top(), size);
    canvas.fading_panel(panel, [(size.x * 0.35).min(200.0); 2], colors.panel.gamma_multiply(0.75));
    let below = |depth: f32| area.center_top() + vec2(0.0, depth);
    canvas.styled_text(below(24.0), Align2::CENTER_CENTER, title, title_style);
    let progress = (age as f32 / DIVIDER_GROW_TICKS).min(1.0);
    canvas.divider(
        below(47.0),
        (widest + 120.0).min(width) * progress * (2.0 - progress),
        colors.accent,
    );
    canvas.styled_text(below(63.0), Align2::CENTER_CENTER, subtitle, subtitle_style);
}
