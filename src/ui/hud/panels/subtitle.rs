//! A spoken line, under the name of its speaker.

use egui::{Align2, Rect, vec2};

use crate::ui::canvas::{Canvas, TextSpan, TextStyle};

const SPEAKER_HEIGHT: f32 = 17.0;

pub fn draw(canvas: &Canvas, area: Rect, speaker: &str, spans: &[TextSpan]) {
    let (colors, padding) = (canvas.colors, vec2(24.0, 3.0));
    let heading = vec2(0.0, if speaker.is_empty() { 0.0 } else { SPEAKER_HEIGHT });
    let room = area.size() - 2.0 * padding - heading;
    let block = canvas.text_block(spans, TextStyle::body(19.0, colors.text), room);
    let style = TextStyle::heading(13.0, colors.accent).shrink_to_fit(room.x);
    let width = block.size.x.max(canvas.measure_text(speaker, style).x) + 150.0;
    let size = vec2(width.min(area.width()), block.size.y + heading.y + 2.0 * padding.y);
    let panel = Align2::CENTER_BOTTOM.anchor_size(area.center_bottom(), size);
    canvas.fading_panel(panel, [64.0; 2], colors.panel.gamma_multiply(0.85));
    let top = panel.center_top() + vec2(0.0, padding.y);
    canvas.styled_text(top + vec2(0.0, 2.0), Align2::CENTER_TOP, speaker, style);
    block.draw(canvas, top + heading, Align2::CENTER_TOP);
}
