//! The marker on the lock-on target.

use std::f32::consts::FRAC_PI_2;

use egui::{Color32, Pos2, Rect, Vec2};

use crate::ui::Canvas;

/// Draws four brackets, which close in on the target as `pulse` falls from 1 to 0.
pub fn draw(canvas: &Canvas, centre: Pos2, pulse: f32, is_exposed: bool, color: Color32) {
    let colors = canvas.colors;
    let color = if is_exposed { colors.danger } else { color };
    let radius = 19.0 + 26.0 * pulse * pulse;
    canvas.faded(0.7).soft_shadow(Rect::from_center_size(centre, Vec2::splat(64.0)));
    for (outline, color) in [(1.2, colors.panel), (0.0, color)] {
        for direction in (0..4).map(|quarter| Vec2::angled(FRAC_PI_2 * quarter as f32)) {
            let (tip, arm) = (centre + direction * radius, 6.0 + outline * 0.7);
            let corner = [
                tip + (direction.rot90() - direction) * arm,
                tip,
                tip - (direction.rot90() + direction) * arm,
            ];
            canvas.line(corner, 2.6 + 2.0 * outline, color);
        }
        canvas.pip(centre, if is_exposed { 8.0 } else { 4.0 } + outline * 1.4, color);
    }
}
