//! The number and health of each other player, over its head or at the edge of the view.

use egui::{Rect, vec2};
use glam::Vec3;

use super::goal::{MarkerPlacement, place_marker};
use crate::sim::{FighterRef, Sim};
use crate::ui::Canvas;
use crate::ui::hud::health_trail::HealthTrails;
use crate::ui::hud::layout::HudLayout;

/// In metres above the head.
const HEIGHT_OFFSET: f32 = 0.3;
const BAR_SIZE: egui::Vec2 = vec2(52.0, 5.0);
const BADGE_RADIUS: f32 = 9.0;

/// `viewer` is marked too if the camera `is_shared`, so that each person can find their fighter.
pub fn draw(
    canvas: &Canvas,
    layout: &HudLayout,
    (sim, alpha): (&Sim, f32),
    trails: &HealthTrails,
    (viewer, is_shared): (&FighterRef, bool),
) {
    let fighters = sim.fighters();
    for (slot, player) in sim.players().iter().enumerate() {
        let fighter = fighters.get(player.fighter).filter(|it| is_shared || it.id != viewer.id);
        let Some(fighter) = fighter else { continue };
        let height = fighter.height() * if fighter.vitals.is_alive() { 1.0 } else { 0.3 };
        let head = fighter.body.position_at(alpha) + Vec3::Y * (height + HEIGHT_OFFSET);
        let MarkerPlacement { pos, arrow } =
            place_marker(canvas, layout, head, viewer.body.position_at(alpha));
        let (bar, color) = (Rect::from_center_size(pos, BAR_SIZE), canvas.colors.player(slot));
        canvas.bar(bar, &trails.health(&fighter).fills(canvas, color));
        let badge = pos - vec2(0.0, BADGE_RADIUS + 7.0);
        canvas.player_badge(badge, BADGE_RADIUS, slot);
        if let Some(direction) = arrow {
            let (base, side) = (pos + direction * 31.0, direction.rot90() * 7.0);
            canvas.polygon([base + side, base + direction * 10.0, base - side], color);
        }
    }
}
