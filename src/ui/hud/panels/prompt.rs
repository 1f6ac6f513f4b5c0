//! A level's prompt, such as a tutorial hint.

use egui::{Align2, Rect, vec2};

use crate::ui::canvas::{Canvas, TextSpan, TextStyle};

pub fn draw(canvas: &Canvas, area: Rect, spans: &[TextSpan]) {
    let (colors, padding) = (canvas.colors, vec2(24.0, 5.0));
    let max_size = area.size() - 2.0 * padding;
    let style = canvas.fit_rich_text(spans, TextStyle::body(19.0, colors.text), max_size);
    // Use the narrowest width that adds no line, so that the last line is not left with one word.
    let full_size = canvas.measure_rich_text(spans, style, max_size.x);
    let mut widths = (6..10).map(|tenths| full_size.x * tenths as f32 / 10.0);
    let adds_no_line =
        |width: &f32| canvas.measure_rich_text(spans, style, *width).y <= full_size.y;
    let is_multiline = full_size.y > 2.0 * style.size;
    let width = is_multiline.then(|| widths.find(adds_no_line)).flatten().unwrap_or(max_size.x);
    let size = canvas.measure_rich_text(spans, style, width) + 2.0 * padding;
    let size = vec2((size.x + 120.0).min(area.width()), size.y);
    let panel = Align2::CENTER_BOTTOM.anchor_size(area.center_bottom(), size);
    canvas.fading_panel(panel, [56.0; 2], colors.panel);
    for edge in [panel.top()..=panel.top() + 1.0, panel.bottom() - 1.0..=panel.bottom()] {
        let edge = Rect::from_x_y_ranges(panel.x_range(), edge);
        canvas.fading_panel(edge, [size.x * 0.45; 2], colors.accent.gamma_multiply(0.8));
    }
    canvas.rich_text(panel.center(), Align2::CENTER_CENTER, spans, style, width);
}
