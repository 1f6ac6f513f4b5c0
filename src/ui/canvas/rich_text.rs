//! Rich text: words with input icons among them.

use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use super::line_breaks::{Run, unbreakable_runs};
use super::{Canvas, TextStyle};
use crate::content::input::Binding;

// These three are multiples of the font size.
const ICON_HEIGHT: f32 = 1.4;
const LINE_HEIGHT: f32 = 1.6;
/// The margin on each side of an icon.
const ICON_MARGIN: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextSpan<'a> {
    Text(&'a str),
    Icon(&'a Binding),
}

#[derive(Default)]
pub(super) struct WrappedLine<'a> {
    /// Each span, with its offset from the start of the line.
    spans: Vec<(f32, TextSpan<'a>)>,
    width: f32,
}

impl Canvas {
    /// Draws text that is wrapped at `width` and aligned by `anchor`. Returns its bounds.
    pub fn rich_text(
        &self,
        pos: Pos2,
        anchor: Align2,
        spans: &[TextSpan],
        style: TextStyle,
        width: f32,
    ) -> Rect {
        self.draw_lines(
            pos,
            anchor,
            &self.break_lines(spans, style, width),
            style,
            width,
            LINE_HEIGHT,
        )
    }

    /// `spacing` is the line height, as a multiple of the font size.
    pub(super) fn draw_lines(
        &self,
        pos: Pos2,
        anchor: Align2,
        lines: &[WrappedLine],
        style: TextStyle,
        width: f32,
        spacing: f32,
    ) -> Rect {
        let bounds = anchor.anchor_size(pos, total_size(lines, style, spacing));
        for (row, line) in lines.iter().enumerate() {
            let left = bounds.left() + (bounds.width() - line.width) * anchor.x().to_factor();
            let middle = bounds.top() + (row as f32 + 0.5) * style.size * spacing;
            for &(start, span) in &line.spans {
                let pos = pos2(left + start, middle);
                match span {
                    TextSpan::Text(word) => {
                        self.styled_text(pos, Align2::LEFT_CENTER, word, style.shrink_to_fit(width))
                    }
                    TextSpan::Icon(binding) => {
                        let pos = pos + vec2(style.size * ICON_MARGIN, 0.0);
                        self.input_icon(pos, Align2::LEFT_CENTER, binding, style.size * ICON_HEIGHT)
                    }
                };
            }
        }
        bounds
    }

    /// The size that [`Self::rich_text`] would draw.
    pub fn measure_rich_text(&self, spans: &[TextSpan], style: TextStyle, width: f32) -> Vec2 {
        total_size(&self.break_lines(spans, style, width), style, LINE_HEIGHT)
    }

    /// Shrinks the style until the text fits in `max_size`, but not much below half its size.
    pub fn fit_rich_text(
        &self,
        spans: &[TextSpan],
        mut style: TextStyle,
        max_size: Vec2,
    ) -> TextStyle {
        let min_font_size = style.size / 2.0;
        let fits = |size: Vec2| size.x <= max_size.x && size.y <= max_size.y;
        while style.size > min_font_size && !fits(self.measure_rich_text(spans, style, max_size.x))
        {
            style.size *= 0.92;
        }
        style
    }

    pub(super) fn break_lines<'a>(
        &self,
        spans: &[TextSpan<'a>],
        style: TextStyle,
        width: f32,
    ) -> Vec<WrappedLine<'a>> {
        let width_of = |span: &TextSpan| match span {
            TextSpan::Text(word) => self.measure_text(word, style.shrink_to_fit(width)).x,
            TextSpan::Icon(binding) => {
                self.input_icon_width(binding, style.size * ICON_HEIGHT)
                    + 2.0 * style.size * ICON_MARGIN
            }
        };
        let space = self.measure_text("n n", style).x - self.measure_text("nn", style).x;
        let (mut lines, mut line) = (Vec::new(), WrappedLine::default());
        for Run { follows_space, spans: run } in unbreakable_runs(spans) {
            let space = if follows_space { space } else { 0.0 };
            if !line.spans.is_empty() {
                match line.width + space + run.iter().map(width_of).sum::<f32>() > width {
                    true => lines.push(std::mem::take(&mut line)),
                    false => line.width += space,
                }
            }
            for span in run {
                line.spans.push((line.width, span));
                line.width += width_of(&span);
            }
        }
        lines.push(line);
        lines
    }
}

pub(super) fn total_size(lines: &[WrappedLine], style: TextStyle, spacing: f32) -> Vec2 {
    let width = lines.iter().map(|line| line.width).fold(0.0, f32::max);
    vec2(width, lines.len() as f32 * style.size * spacing)
}
