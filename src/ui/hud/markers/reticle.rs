//! The reticle of a weapon with sights, or of a player who aims under a fixed camera. The
//! ring's radius shows the weapon's spread.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Color32, Vec2};

use crate::sim::{FighterRef, Sim};
use crate::ui::Canvas;

/// Under a fixed camera, the reticle of a player who points at nothing is this many metres ahead.
const FIXED_DISTANCE: f32 = 4.0;

/// `shared` is the viewer's colour, if it shares the camera with others.
pub fn draw(
    canvas: &Canvas,
    sim: &Sim,
    viewer: &FighterRef,
    alpha: f32,
    cursor: Option<glam::Vec2>,
    shared: Option<Color32>,
) {
    let aim = sim.aim_context().through_sights(viewer);
    // Unless lock-on or aim assist has snapped it to a target, the reticle stays at the centre of
    // the screen, because the camera is more up to date than the last tick's aim.
    let is_snapped =
        viewer.lock.target.is_some() || viewer.controls.intent.assist && aim.target.is_some();
    let (middle, chest) = ((canvas.size / 2.0).to_pos2(), viewer.chest());
    let is_fixed = shared.is_some() || sim.camera_of(viewer.id).1.is_fixed();
    let point = match is_fixed && !is_snapped {
        true => {
            let ahead = || viewer.aim_direction() * FIXED_DISTANCE;
            let between_ticks = viewer.body.position_at(alpha) - viewer.body.now.position;
            chest + between_ticks + viewer.aim_offset().unwrap_or_else(ahead)
        }
        false => aim.point,
    };
    let cursor = cursor.map(|at| middle + Vec2::new(at.x, -at.y) * canvas.size.y / 2.0);
    let projected = canvas.project(point).filter(|_| is_snapped || is_fixed);
    let centre = cursor.or(projected).unwrap_or(middle);
    let radius = (point.distance(chest) * viewer.spread().tan().abs()).min(1e3);
    let radius = canvas.projected_size(radius, point).clamp(7.0, 300.0);
    let colors = canvas.colors;
    let color = if aim.target.is_some() {
        colors.danger.lerp_to_gamma(colors.text, 0.2)
    } else {
        colors.text
    };
    let color = shared.unwrap_or(color);
    for (width, color) in [(5.5, colors.panel), (2.6, color)] {
        let ring = (0..=48).map(|step| centre + Vec2::angled(TAU * step as f32 / 48.0) * radius);
        canvas.line(ring, width * 0.6, color.gamma_multiply(0.7));
        for direction in (0..4).map(|quarter| Vec2::angled(FRAC_PI_2 * quarter as f32)) {
            canvas.line(
                [centre + direction * radius, centre + direction * (radius + 12.0)],
                width,
                color,
            );
        }
        canvas.pip(centre, width * 0.5 + 1.6, color);
    }
}
