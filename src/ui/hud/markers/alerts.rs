//! The marks over foes whose alert has risen. Each fills from the bottom, and flashes when it is full.

use egui::{Align2, Pos2, Rect, Vec2, vec2};
use glam::Vec3;

use crate::content::character::AlertState;
use crate::scene::{CROWD_THRESHOLD, nearest_fighters};
use crate::sim::{Alert, FighterRef, Sim};
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::easing::{fade_out, pulse};
use crate::ui::hud::layout::HudLayout;

/// Marks are shown within this many metres of the viewer.
const RANGE: f32 = 50.0;
const MAX_MARKS: usize = 12;
/// How long a mark stays after its fighter has noticed a foe.
const LINGER_TICKS: u32 = 90;
/// A mark fades in as the alert rises to this level.
const FADE_LEVEL: f32 = 0.08;
const RADIUS: f32 = 19.0;
/// How far it is above the head, which leaves room for a health bar and its title.
const LIFT: f32 = 28.0;
const LOCKED_LIFT: f32 = 46.0;

pub struct AlertMark {
    pub centre: Pos2,
    pub alert: Alert,
    /// The way to a fighter that is out of view.
    pub direction: Option<Vec2>,
    /// Ticks since its state changed.
    age: u32,
}

/// A mark for each of the nearest foes that have `awareness`. Walls do not hide them, because a player
/// who is hiding most needs to know.
pub fn find(
    canvas: &Canvas,
    layout: &HudLayout,
    sim: &Sim,
    alpha: f32,
    viewer: &FighterRef,
) -> Vec<AlertMark> {
    let (fighters, position) = (sim.fighters(), viewer.body.now.position);
    let foes =
        nearest_fighters(sim, position, (CROWD_THRESHOLD, RANGE), Some(viewer.identity.faction));
    let foes = foes.into_iter().filter_map(|id| fighters.get(id)).filter(|foe| {
        !foe.character.behaviour.awareness.is_simple
            && !foe.identity.is_player
            && foe.vitals.is_alive()
            && foe.is_hostile_to(viewer)
            && foe.body.now.position.distance(position) < RANGE
    });
    let marks = foes.filter_map(|foe| {
        let alert = foe.alert();
        let age = foe.clock.now.saturating_sub(alert.since);
        if alert.level == 0.0 || alert.state == AlertState::Fighting && age >= LINGER_TICKS {
            return None;
        }
        let head = foe.body.position_at(alpha) + Vec3::Y * (foe.height() + 0.35);
        let lift = if viewer.lock.target == Some(foe.id) { LOCKED_LIFT } else { LIFT };
        let above = canvas.project(head).map(|head| head - vec2(0.0, lift)).filter(|&centre| {
            let bounds = Rect::from_center_size(centre, Vec2::splat(2.0 * RADIUS));
            canvas.rect().contains_rect(bounds) && !layout.overlaps(bounds)
        });
        let direction = canvas.top_down_direction(foe.body.now.position - position);
        let on_ring = canvas.rect().center() + direction * vec2(1.35, 1.0) * canvas.size.y * 0.22;
        let direction = above.is_none().then_some(direction);
        Some(AlertMark { centre: above.unwrap_or(on_ring), alert, direction, age })
    });
    marks.take(MAX_MARKS).collect()
}

impl AlertMark {
    pub fn draw(&self, canvas: &Canvas) {
        let (Alert { state, level, .. }, colors) = (self.alert, canvas.colors);
        let (opacity, color, sign) = match state {
            AlertState::Fighting => (fade_out(self.age, LINGER_TICKS), colors.danger, "!"),
            AlertState::Suspicious | AlertState::Searching => {
                let heat = (level * 2.5 - 1.5).clamp(0.0, 1.0);
                (1.0, colors.accent.lerp_to_gamma(colors.danger, heat), "?")
            }
            _ => ((level / FADE_LEVEL).min(1.0), colors.text, ""),
        };
        let swell = if sign.is_empty() { 0.0 } else { pulse(Some(0), self.age) };
        let (canvas, radius) = (&canvas.faded(opacity), RADIUS * (1.0 + 0.4 * swell * swell));
        if let Some(direction) = self.direction {
            let (base, across) =
                (self.centre + direction * (radius + 5.0), direction.rot90() * 6.0);
            canvas.polygon([base + across, base + direction * 9.0, base - across], color);
        }
        canvas.pip(self.centre, radius + 3.5, colors.panel);
        canvas.pip(self.centre, radius + 1.8, color);
        canvas.pip(self.centre, radius, colors.opaque_panel);
        canvas.pip_filled_to(self.centre, radius - 2.0, level, color);
        let style = TextStyle::heading(22.0, colors.text).outlined();
        canvas.styled_text(self.centre, Align2::CENTER_CENTER, sign, style);
    }
}
