//! The wave and the score of an endless level.

use egui::{Align2, Rect, pos2, vec2};

use crate::ui::canvas::{Canvas, Pen};

pub struct Tally {
    pub wave: u32,
    pub score: u32,
}

impl Tally {
    pub fn draw(&self, canvas: &Canvas, place: Rect) {
        let (colors, words) = (canvas.colors, &canvas.interface.words);
        let (right, width) = (place.right() - 8.0, place.width() - 12.0);
        let pen = Pen::heading(21.0, colors.accent).outlined().within(width);
        let at = pos2(right, place.top() + 16.0);
        canvas.write(at, Align2::RIGHT_CENTER, &words.wave.with(self.wave.max(1)), pen);
        let pen = Pen::body(17.0, colors.text).outlined().within(width);
        canvas.write(
            at + vec2(0.0, 26.0),
            Align2::RIGHT_CENTER,
            &words.score.with(self.score),
            pen,
        );
    }
}
