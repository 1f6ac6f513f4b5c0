//! A boss's name, health bar and pain gauge.

use egui::{Align, Align2, Rect, pos2, vec2};

use crate::sim::{FighterId, FighterRef, Fighters};
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::health_trail::HealthDisplay;
use crate::ui::hud::parts::{Part, PartStack};

/// How long a dead boss's bar stays, so that the player sees it drain.
const LINGER_TICKS: u32 = 90;
/// There is room for one on each side of its name.
pub const MAX_ICON_ROWS: usize = 2;

pub struct BossBar<'a> {
    pub title: &'a str,
    pub health: HealthDisplay,
    /// The health fractions at which its later phases start.
    pub phases: Vec<f32>,
    /// Its fullest pain gauge, from 0 to 1.
    pub pain: f32,
    /// Its rows of icons. They stand beside its name, so that the bar stays still as they come and go.
    pub icons: Vec<Part<'a>>,
}

/// The lock-on target if that is a boss, and otherwise the first boss that has joined the fight.
pub fn choose_boss<'a>(
    fighters: &'a Fighters,
    bosses: &[FighterId],
    viewer: &FighterRef,
    tick: u32,
) -> Option<FighterRef<'a>> {
    let bosses = bosses.iter().filter_map(|&id| fighters.get(id)).filter(|boss| {
        let distance = boss.body.now.position.distance(viewer.body.now.position);
        let is_engaged = boss.identity.arrived.is_some()
            || boss.vitals.fraction() < 1.0
            || distance < boss.character.behaviour.sight;
        let is_shown =
            boss.vitals.is_alive() || tick.saturating_sub(boss.vitals.damaged_at) < LINGER_TICKS;
        boss.is_hostile_to(viewer) && is_engaged && is_shown
    });
    bosses.min_by_key(|boss| (!boss.vitals.is_alive(), viewer.lock.target != Some(boss.id)))
}

impl<'a> BossBar<'a> {
    pub fn new(boss: &FighterRef<'a>, health: HealthDisplay, icons: Vec<Part<'a>>) -> Self {
        let gauged_zones = boss.character.zones.iter().filter(|zone| zone.threshold > 0.0);
        Self {
            title: &boss.character.title,
            health,
            icons,
            phases: boss.character.behaviour.thresholds().collect(),
            pain: gauged_zones
                .map(|zone| boss.pain.gauge(zone) / zone.threshold)
                .fold(0.0, f32::max),
        }
    }

    pub fn draw(self, canvas: &Canvas, area: Rect) {
        let (colors, area) = (canvas.colors, area.shrink2(vec2(14.0, 0.0)));
        let width = area.width() * if self.icons.is_empty() { 0.0 } else { 0.28 };
        // The first row is on the right, and a second on the left.
        for (part, align) in self.icons.into_iter().zip([Align::Max, Align::Min]) {
            let stack = PartStack { parts: vec![part], width };
            let row = area.with_max_y(area.top() + 20.0);
            stack.draw_scaled(canvas, row, align, (row.height() / stack.row_height()).min(1.0));
        }
        let style = TextStyle::heading(17.0, colors.text).outlined();
        let style = style.shrink_to_fit(area.width() - 2.0 * width);
        canvas.styled_text(
            area.center_top() + vec2(0.0, 9.0),
            Align2::CENTER_CENTER,
            canvas.tr(self.title),
            style,
        );
        let bar = Rect::from_min_size(area.min + vec2(0.0, 24.0), vec2(area.width(), 11.0));
        canvas.bar_frame(bar, colors.accent);
        canvas.bar(bar, &self.health.fills(canvas, colors.danger));
        for &fraction in &self.phases {
            let pos = pos2(bar.left() + bar.width() * fraction, bar.center().y);
            canvas.pip(pos, 8.5, colors.opaque_panel);
            canvas.pip(
                pos,
                5.5,
                if self.health.current < fraction { colors.muted } else { colors.accent },
            );
        }
        if self.pain > 0.0 {
            let centre = bar.center_bottom() + vec2(0.0, 8.0);
            canvas.bar(
                Rect::from_center_size(centre, vec2(bar.width() * 0.28, 3.0)),
                &[(self.pain, colors.accent)],
            );
        }
    }
}
