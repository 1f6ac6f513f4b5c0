//! The reticle of a weapon with sights. Its ring is as wide as a shot may stray.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::Vec2;

use crate::sim::{FighterRef, Sim};
use crate::ui::Canvas;

pub fn draw(canvas: &Canvas, sim: &Sim, player: &FighterRef) {
    let sight = sim.aim_context().through_sights(player);
    // Unless it is drawn to a foe, it marks the camera's own line, which is ahead of the tick's.
    let is_drawn =
        player.lock.target.is_some() || player.controls.intent.assist && sight.target.is_some();
    let centre =
        canvas.project(sight.point).filter(|_| is_drawn).unwrap_or((canvas.size / 2.0).to_pos2());
    let radius = (sight.point.distance(player.chest()) * player.spread().tan().abs()).min(1e3);
    let radius = canvas.size_of(radius, sight.point).clamp(7.0, 300.0);
    let colors = canvas.colors;
    let color = if sight.target.is_some() {
        colors.danger.lerp_to_gamma(colors.text, 0.2)
    } else {
        colors.text
    };
    for (width, color) in [(5.5, colors.panel), (2.6, color)] {
        let ring = (0..=48).map(|step| centre + Vec2::angled(TAU * step as f32 / 48.0) * radius);
        canvas.line(ring, width * 0.6, color.gamma_multiply(0.7));
        for way in (0..4).map(|quarter| Vec2::angled(FRAC_PI_2 * quarter as f32)) {
            canvas.line([centre + way * radius, centre + way * (radius + 12.0)], width, color);
        }
        canvas.pip(centre, width * 0.5 + 1.6, color);
    }
}
