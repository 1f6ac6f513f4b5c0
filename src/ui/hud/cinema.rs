//! The letterbox of a camera shot, and the curtain between levels.

use egui::{Align2, Color32, pos2};

use crate::content::input::Binding;
use crate::ui::canvas::{Canvas, Pen, Piece};

/// The share of the picture's height that each bar covers.
const BAR: f32 = 0.11;

/// `closed` runs from 0 to 1.
pub fn draw_letterbox(canvas: &Canvas, closed: f32, skip: Option<&Binding>) {
    let (whole, depth) = (canvas.rect().expand(2.0), canvas.size.y * BAR * closed * (2.0 - closed));
    canvas.rounded(whole.with_max_y(depth), 0.0, Color32::BLACK);
    canvas.rounded(whole.with_min_y(canvas.size.y - depth), 0.0, Color32::BLACK);
    if let Some(skip) = skip {
        let word = &canvas.interface.words.skip;
        let pieces = [Piece::Cap(skip), Piece::Text(" "), Piece::Text(word)];
        let at = pos2(canvas.size.x - 32.0, canvas.size.y * (1.0 + BAR / 2.0) - depth);
        let pen = Pen::body(16.0, canvas.colors.muted);
        canvas.sentence(at, Align2::RIGHT_CENTER, &pieces, pen, canvas.size.x - 64.0);
    }
}

pub fn draw_curtain(canvas: &Canvas, opacity: f32) {
    if opacity > 0.0 {
        canvas.faded(opacity).rounded(canvas.rect().expand(2.0), 0.0, Color32::BLACK);
    }
}
