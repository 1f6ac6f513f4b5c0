//! Notices, and what is wrong with the game's files.

use egui::{Align2, Color32, pos2, vec2};

use super::Canvas;
use super::canvas::Pen;
use crate::content::Problem;

const MAX_PROBLEMS: usize = 5;

pub fn draw_notice(canvas: &Canvas, text: &str) {
    let at = pos2(canvas.size.x - 34.0, canvas.size.y * 0.36);
    let pen = Pen::body(15.0, canvas.colors.text).wrapped(canvas.size.x * 0.42);
    canvas.panel_behind(canvas.colors.solid, || canvas.write(at, Align2::RIGHT_TOP, text, pen));
}

/// `outlook` says what happens until they are mended. The colours are fixed, as the game's own may
/// be what is wrong.
pub fn draw_problems(canvas: &Canvas, problems: &[Problem], outlook: &str) {
    canvas.panel_behind(Color32::from_rgba_premultiplied(46, 8, 10, 228), || {
        let mut taken =
            canvas.text(pos2(40.0, 116.0), Align2::LEFT_TOP, outlook, 18.0, Color32::GOLD);
        let more = problems.len().checked_sub(MAX_PROBLEMS).filter(|&more| more > 0);
        let more = more.map(|more| format!("and {more} more; `quillon check` lists them all"));
        for text in problems.iter().take(MAX_PROBLEMS).map(Problem::to_string).chain(more) {
            let at = taken.left_bottom() + vec2(0.0, 10.0);
            taken |= canvas.code(at, &text, 14.0, Color32::WHITE);
        }
        taken
    });
}
