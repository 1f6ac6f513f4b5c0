//! A boss's name and bar.

use egui::{Align2, Rect, pos2, vec2};

use super::wounds::Health;
use crate::sim::{FighterId, FighterRef, Fighters};
use crate::ui::canvas::{Canvas, Pen};

/// Ticks for which a dead boss's bar stays, to be seen to empty.
const LINGER: u32 = 90;

pub struct BossBar<'a> {
    pub title: &'a str,
    pub health: Health,
    /// The shares of health at which its later phases start.
    pub phases: Vec<f32>,
    /// How near pain has brought it to being felled, from 0 to 1.
    pub pain: f32,
}

/// The locked target if that is a boss, and otherwise the first boss that is in the fight.
pub fn find<'a>(
    (fighters, bosses): (&'a Fighters, &[FighterId]),
    player: &FighterRef,
    tick: u32,
) -> Option<FighterRef<'a>> {
    let bosses = bosses.iter().filter_map(|&who| fighters.get(who)).filter(|own| {
        let distance = own.body.now.position.distance(player.body.now.position);
        let is_roused = own.identity.arrived.is_some()
            || own.vitals.fraction() < 1.0
            || distance < own.character.behaviour.sight;
        let lasts = own.vitals.is_alive() || tick.saturating_sub(own.vitals.damaged_at) < LINGER;
        own.is_hostile_to(player) && is_roused && lasts
    });
    bosses.min_by_key(|own| (!own.vitals.is_alive(), player.lock.target != Some(own.id)))
}

impl<'a> BossBar<'a> {
    pub fn of(boss: &FighterRef<'a>, health: Health) -> Self {
        let gauged = boss.character.zones.iter().filter(|zone| zone.threshold > 0.0);
        Self {
            title: &boss.character.title,
            health,
            phases: boss.character.behaviour.thresholds().collect(),
            pain: gauged.map(|zone| boss.pain.gauge(zone) / zone.threshold).fold(0.0, f32::max),
        }
    }

    pub fn draw(&self, canvas: &Canvas, place: Rect) {
        let (colors, place) = (canvas.colors, place.shrink2(vec2(14.0, 0.0)));
        let pen = Pen::heading(17.0, colors.text).outlined().within(place.width());
        canvas.write(place.center_top() + vec2(0.0, 9.0), Align2::CENTER_CENTER, self.title, pen);
        let bar = Rect::from_min_size(place.min + vec2(0.0, 24.0), vec2(place.width(), 11.0));
        canvas.frame(bar, colors.accent);
        canvas.bar(bar, &self.health.fills(canvas, colors.danger));
        for &share in &self.phases {
            let at = pos2(bar.left() + bar.width() * share, bar.center().y);
            canvas.pip(at, 8.5, colors.solid);
            canvas.pip(at, 5.5, if self.health.now < share { colors.muted } else { colors.accent });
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
