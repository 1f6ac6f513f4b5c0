//! The number and health of each other player, over its head or at the edge of the view.

use egui::{Align2, Rect, vec2};
use glam::Vec3;

use super::goal::{MarkerPlacement, place_marker};
use crate::sim::{FighterId, FighterRef, Outcome, Sim};
use crate::ui::Canvas;
use crate::ui::canvas::TextStyle;
use crate::ui::hud::health_trail::HealthTrails;
use crate::ui::hud::layout::HudLayout;
use crate::ui::hud::panels::cast_bar;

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
        let fallen = sim.fallen().find(|fallen| fallen.slot == slot);
        match fallen.and_then(|fallen| fallen.progress) {
            Some(progress) => canvas.bar(bar, &[(progress, canvas.colors.text)]),
            None => canvas.bar(bar, &trails.health(&fighter).fills(canvas, color)),
        }
        if fallen.is_some_and(|fallen| sim.can_revive(viewer.id, &fallen)) {
            let style = TextStyle::body(14.0, canvas.colors.text).outlined().shrink_to_fit(90.0);
            let word = &canvas.interface.words.help_up;
            canvas.styled_text(pos + vec2(0.0, 15.0), Align2::CENTER_CENTER, word, style);
        }
        let badge = pos - vec2(0.0, BADGE_RADIUS + 7.0);
        canvas.player_badge(badge, BADGE_RADIUS, slot);
        if let Some(direction) = arrow {
            let (base, side) = (pos + direction * 31.0, direction.rot90() * 7.0);
            canvas.polygon([base + side, base + direction * 10.0, base - side], color);
        }
    }
}

/// Shows a fallen viewer how far it has been helped up, while there is somebody who could do so.
pub fn draw_own_revival(canvas: &Canvas, area: Rect, sim: &Sim, viewer: FighterId) {
    let fallen = sim.fallen().find(|fallen| fallen.fighter == viewer);
    let has_helper = |fallen: &_| sim.players().iter().any(|it| sim.can_revive(it.fighter, fallen));
    let progress = fallen.filter(has_helper).and_then(|fallen| fallen.progress);
    if let Some(progress) = progress.filter(|_| sim.outcome() == Outcome::Running) {
        cast_bar::draw_bar(canvas, area, &canvas.interface.words.fallen, progress);
    }
}
