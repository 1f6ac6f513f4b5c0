//! The wave number and the score in an endless level.

use egui::{Align2, Rect, pos2, vec2};

use crate::ui::canvas::{Canvas, TextStyle};

pub struct WaveScore {
    pub wave: u32,
    pub score: u32,
}

impl WaveScore {
    pub fn draw(&self, canvas: &Canvas, area: Rect) {
        let (colors, words) = (canvas.colors, &canvas.interface.words);
        let (right, width) = (area.right() - 8.0, area.width() - 12.0);
        let style = TextStyle::heading(21.0, colors.accent).outlined().shrink_to_fit(width);
        let pos = pos2(right, area.top() + 16.0);
        canvas.styled_text(pos, Align2::RIGHT_CENTER, &words.wave.with(self.wave.max(1)), style);
        let style = TextStyle::body(17.0, colors.text).outlined().shrink_to_fit(width);
        canvas.styled_text(
            pos + vec2(0.0, 26.0),
            Align2::RIGHT_CENTER,
            &words.score.with(self.score),
            style,
        );
    }
}
