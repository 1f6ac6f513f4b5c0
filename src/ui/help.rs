//! The controls, as they are bound now.

use egui::{Align2, Rect, vec2};

use super::Canvas;
use super::canvas::{GOLD, INK, MUTED, PARCHMENT};
use crate::content::input::{Binding, Bindings};

/// The table if `is_open`, and otherwise one line that says how to get it.
pub fn draw_help(canvas: &Canvas, bindings: &Bindings, is_open: bool) {
    if !is_open {
        if let Some(key) = bindings.help.first() {
            let at = (canvas.size - vec2(24.0, 18.0)).to_pos2();
            canvas.text(at, Align2::RIGHT_BOTTOM, &format!("{key}  Controls"), 15.0, MUTED);
        }
        return;
    }
    let row = |name: &str, bound: &[Binding]| {
        let list = |on_pad| {
            let own = bound.iter().filter(|binding| binding.is_on_pad() == on_pad);
            own.map(Binding::to_string).collect::<Vec<_>>().join(",  ")
        };
        [name.replace('_', " "), list(false), list(true)]
    };
    let fixed = |name: &str, keys: &str| [name, keys, ""].map(String::from);
    let mut rows: Vec<_> = bindings
        .buttons
        .iter()
        .map(|(button, bound)| row(&bindings.names.describe(*button), bound))
        .collect();
    rows.push(fixed("look", "Mouse"));
    let ways = ["look left", "look right", "look up", "look down"].into_iter().zip(&bindings.look);
    rows.extend(ways.map(|(name, bound)| row(name, bound)));
    rows.extend([row("start again", &bindings.retry), row("controls", &bindings.help)]);
    rows.extend([fixed("pause, and free the mouse", "Escape"), fixed("debugger", "F1")]);

    let pitch = (600.0 / rows.len() as f32).min(20.0);
    let table = Rect::from_center_size(
        (canvas.size / 2.0).to_pos2(),
        vec2(680.0, pitch * rows.len() as f32 + 30.0),
    );
    canvas.panel(table.expand(24.0), INK);
    for (column, (title, left)) in
        [("Controls", 0.0), ("Keyboard and mouse", 230.0), ("Pad", 500.0)].into_iter().enumerate()
    {
        canvas.heading(table.min + vec2(left, 0.0), Align2::LEFT_TOP, title, 13.0, GOLD);
        for (index, row) in rows.iter().enumerate() {
            let color = if column == 0 { MUTED } else { PARCHMENT };
            canvas.text(
                table.min + vec2(left, 30.0 + pitch * index as f32),
                Align2::LEFT_TOP,
                &row[column],
                pitch * 0.78,
                color,
            );
        }
    }
}
