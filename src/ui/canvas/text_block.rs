//! Text that is fitted into a box: it wraps, then shrinks, and at last loses its final lines.

use egui::{Align, Align2, Pos2, Rect, Vec2};

use super::rich_text::{WrappedLine, total_size};
use super::{Canvas, TextSpan, TextStyle};

/// The line height, as a multiple of the font size. It just clears an input icon.
const SPACING: f32 = 1.4;
const SHRINK_STEPS: [f32; 6] = [1.0, 0.92, 0.84, 0.76, 0.68, 0.6];

pub struct TextBlock<'a> {
    pub size: Vec2,
    lines: Vec<WrappedLine<'a>>,
    style: TextStyle,
    width: f32,
}

impl TextBlock<'_> {
    pub fn draw(&self, canvas: &Canvas, pos: Pos2, anchor: Align2) -> Rect {
        canvas.draw_lines(pos, anchor, &self.lines, self.style, self.width, SPACING)
    }
}

impl Canvas {
    pub fn text_block<'a>(
        &self,
        spans: &[TextSpan<'a>],
        mut style: TextStyle,
        room: Vec2,
    ) -> TextBlock<'a> {
        let (full_size, mut lines) = (style.size, Vec::new());
        for step in SHRINK_STEPS {
            style.size = full_size * step;
            lines = self.break_lines(spans, style, room.x);
            let (count, capacity) = (lines.len(), (room.y / (style.size * SPACING)) as usize);
            lines.truncate(capacity);
            if count <= capacity {
                break;
            }
        }
        TextBlock { size: total_size(&lines, style, SPACING), lines, style, width: room.x }
    }

    /// Draws plain text from the top of an area, and returns its bounds.
    pub fn paragraph(&self, area: Rect, align: Align, text: &str, style: TextStyle) -> Rect {
        let (block, anchor) = (
            self.text_block(&[TextSpan::Text(text)], style, area.size()),
            Align2([align, Align::Min]),
        );
        block.draw(self, anchor.pos_in_rect(&area), anchor)
    }
}
