//! Messages from the engine: notices, and problems in the game's files.

use egui::{Align2, Color32, pos2, vec2};

use super::Canvas;
use super::canvas::TextStyle;
use crate::content::Problem;

const MAX_PROBLEMS: usize = 5;

pub fn draw_notice(canvas: &Canvas, text: &str) {
    let pos = pos2(canvas.size.x - 34.0, canvas.size.y * 0.36);
    let style = TextStyle::body(15.0, canvas.colors.text).wrapped(canvas.size.x * 0.42);
    canvas.panel_behind(canvas.colors.opaque_panel, || {
        canvas.styled_text(pos, Align2::RIGHT_TOP, text, style)
    });
}

/// A guest's round trip and rollback depth, in a corner.
pub fn draw_connection(canvas: &Canvas, text: &str) {
    let style = TextStyle::body(13.0, canvas.colors.text).outlined();
    canvas.styled_text(pos2(canvas.size.x - 8.0, 6.0), Align2::RIGHT_TOP, text, style);
}

/// Rules and scripts that have failed during play.
pub fn draw_failures(canvas: &Canvas, failures: &[Problem]) {
    if !failures.is_empty() {
        let heading = "A rule has failed, and the game continues. Fix this and save:";
        draw_list(canvas, failures, heading, "the log has them all");
    }
}

/// `heading` says what happens until the problems are fixed. The colours are hard-coded, because
/// the game's theme may be what is broken.
pub fn draw_problems(canvas: &Canvas, problems: &[Problem], heading: &str) {
    draw_list(canvas, problems, heading, "`quillon check` lists them all");
}

fn draw_list(canvas: &Canvas, problems: &[Problem], heading: &str, rest: &str) {
    canvas.panel_behind(Color32::from_rgba_premultiplied(46, 8, 10, 228), || {
        let mut bounds =
            canvas.text(pos2(40.0, 116.0), Align2::LEFT_TOP, heading, 18.0, Color32::GOLD);
        let omitted = problems.len().checked_sub(MAX_PROBLEMS).filter(|&count| count > 0);
        let footer = omitted.map(|count| format!("and {count} more; {rest}"));
        for text in problems.iter().take(MAX_PROBLEMS).map(Problem::to_string).chain(footer) {
            let pos = bounds.left_bottom() + vec2(0.0, 10.0);
            bounds |= canvas.monospace_text(pos, &text, 14.0, Color32::WHITE);
        }
        bounds
    });
}
