//! Banners, notices, and what is wrong with the game's files.

use egui::{Align2, Color32, Rect, pos2, vec2};

use super::Canvas;
use super::canvas::{GOLD, INK, MUTED, PARCHMENT};
use crate::content::Problem;

const MOST_PROBLEMS: usize = 5;

/// `shown` fades it in, from 0 to 1.
pub fn draw_banner(canvas: &Canvas, title: &str, hint: &str, shown: f32) {
    let centre = pos2(canvas.size.x / 2.0, canvas.size.y * 0.27);
    let band = Rect::from_center_size(centre + vec2(0.0, 12.0), vec2(canvas.size.x + 20.0, 136.0));
    canvas.panel(band, INK.gamma_multiply(0.75 * shown));
    canvas.heading(
        centre - vec2(0.0, 6.0),
        Align2::CENTER_CENTER,
        title,
        52.0,
        PARCHMENT.gamma_multiply(shown),
    );
    let rule = centre + vec2(0.0, 32.0);
    canvas.line(
        [rule - vec2(190.0 * shown, 0.0), rule + vec2(190.0 * shown, 0.0)],
        1.2,
        GOLD.gamma_multiply(shown),
    );
    canvas.diamond(rule, 5.0, GOLD.gamma_multiply(shown));
    canvas.text(
        centre + vec2(0.0, 56.0),
        Align2::CENTER_CENTER,
        hint,
        18.0,
        MUTED.gamma_multiply(shown),
    );
}

pub fn draw_notice(canvas: &Canvas, text: &str) {
    let at = pos2(canvas.size.x / 2.0, canvas.size.y - 50.0);
    canvas.panel_behind(INK, || canvas.text(at, Align2::CENTER_BOTTOM, text, 16.0, PARCHMENT));
}

/// `outlook` says what happens until they are mended.
pub fn draw_problems(canvas: &Canvas, problems: &[Problem], outlook: &str) {
    canvas.panel_behind(Color32::from_rgba_premultiplied(46, 8, 10, 228), || {
        let mut taken = canvas.text(pos2(40.0, 116.0), Align2::LEFT_TOP, outlook, 18.0, GOLD);
        let more = problems.len().checked_sub(MOST_PROBLEMS).filter(|&more| more > 0);
        let more = more.map(|more| format!("and {more} more; `quillon check` lists them all"));
        for text in problems.iter().take(MOST_PROBLEMS).map(Problem::to_string).chain(more) {
            taken |= canvas.code(taken.left_bottom() + vec2(0.0, 10.0), &text, 14.0, PARCHMENT);
        }
        taken
    });
}
