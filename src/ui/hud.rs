//! Health, stamina, mana, the foes' bars and the lock-on mark.

use std::collections::BTreeMap;

use egui::{Align2, Color32, Rect, pos2, vec2};
use glam::Vec3;

use super::canvas::{AZURE, BLOOD, GOLD, INK, PARCHMENT, VERDIGRIS};
use super::numbers::Numbers;
use super::skills::SkillBar;
use super::{Canvas, Controls};
use super::{practice, reticle};
use crate::sim::{Seen, Sim, Who};

/// Ticks for which lost health stays on show, and the share of a bar that it then drains each tick.
const WOUND_HOLD: u32 = 35;
const WOUND_DRAIN: f32 = 0.012;
/// Metres within which a foe's bar shows.
const BAR_RANGE: f32 = 14.0;

#[derive(Default)]
pub struct Hud {
    /// The share of health that each wounded fighter's bar is still draining from.
    wounds: BTreeMap<Who, f32>,
    pub numbers: Numbers,
    pub skills: SkillBar,
}

impl Hud {
    pub fn tick(&mut self, sim: &Sim) {
        let drained = |seen: Seen| {
            let drain =
                if sim.tick() - seen.vitals.wounded_at > WOUND_HOLD { WOUND_DRAIN } else { 0.0 };
            let shown = self.wounds.get(&seen.who).unwrap_or(&1.0) - drain;
            Some((seen.who, shown.max(seen.vitals.share()))).filter(|(_, shown)| *shown < 1.0)
        };
        self.wounds = sim.roster().iter().filter_map(drained).collect();
        self.numbers.tick(sim);
        self.skills.tick(sim);
    }

    pub fn draw(&self, canvas: &Canvas, sim: &Sim, alpha: f32, controls: Controls) {
        let roster = sim.roster();
        let Some(player) = roster.get(sim.player()) else { return };
        let is_shown = |other: &Seen| {
            other.who != player.who
                && other.vitals.is_alive()
                && other.body.now.position.distance(player.body.now.position) < BAR_RANGE
                && !sim.level().terrain.solid.is_between(player.chest(), other.chest())
        };
        for other in roster.iter().filter(is_shown) {
            self.draw_other(canvas, &other, &player, (sim.tick(), alpha));
        }
        self.draw_player(canvas, &player);
        self.numbers.draw(canvas, sim, alpha);
        self.skills.draw(canvas, sim, &player, controls);
        if player.stance.has_sights && player.vitals.is_alive() {
            reticle::draw(canvas, sim, &player);
        }
        if sim.level().practice {
            practice::draw_history(canvas, sim, &player);
            practice::draw_moves(canvas, sim, &player);
        }
    }

    fn health(&self, seen: &Seen, color: Color32) -> [(f32, Color32); 2] {
        [(*self.wounds.get(&seen.who).unwrap_or(&1.0), PARCHMENT), (seen.vitals.share(), color)]
    }

    fn draw_player(&self, canvas: &Canvas, player: &Seen) {
        let emblem = pos2(46.0, 48.0);
        canvas.bar(
            Rect::from_min_size(pos2(72.0, 33.0), vec2(300.0, 14.0)),
            &self.health(player, BLOOD),
        );
        let stamina = player.vitals.stamina / player.character.stamina.max.0;
        canvas
            .bar(Rect::from_min_size(pos2(70.0, 54.0), vec2(220.0, 7.0)), &[(stamina, VERDIGRIS)]);
        let mut title = pos2(74.0, 69.0);
        if player.stance.moves.iter().any(|(_, own)| own.skill.is_some()) {
            let mana = player.caster.mana / player.character.mana.max.0;
            canvas.bar(Rect::from_min_size(pos2(62.0, 68.0), vec2(190.0, 7.0)), &[(mana, AZURE)]);
            title += vec2(-10.0, 14.0);
        }
        canvas.diamond(emblem, 27.0, GOLD);
        canvas.diamond(emblem, 24.5, Color32::from_rgb(16, 20, 34));
        let stroke = |from: (f32, f32), to: (f32, f32), width| {
            canvas.line([emblem + from.into(), emblem + to.into()], width, PARCHMENT);
        };
        canvas.polygon(
            [(0.0, 17.0), (-2.2, 12.0), (-2.2, -6.0), (2.2, -6.0), (2.2, 12.0)]
                .map(|at| emblem + at.into()),
            PARCHMENT,
        );
        stroke((-8.0, -6.0), (8.0, -6.0), 2.2);
        stroke((0.0, -6.0), (0.0, -15.0), 2.2);
        canvas.heading(title, Align2::LEFT_TOP, &player.stance.title, 13.0, PARCHMENT);
    }

    fn draw_other(&self, canvas: &Canvas, other: &Seen, player: &Seen, (tick, alpha): (u32, f32)) {
        let above = |share: f32| {
            canvas.project(other.body.position_at(alpha) + Vec3::Y * other.height() * share)
        };
        if let Some(head) = above(1.2) {
            let color = if other.is_hostile_to(player) { BLOOD } else { VERDIGRIS };
            canvas.bar(Rect::from_center_size(head, vec2(110.0, 6.0)), &self.health(other, color));
            if let Some(progress) = other.caster.progress(tick) {
                canvas.bar(
                    Rect::from_center_size(head + vec2(0.0, 11.0), vec2(80.0, 4.0)),
                    &[(progress, GOLD)],
                );
            }
            canvas.heading(
                head - vec2(0.0, 7.0),
                Align2::CENTER_BOTTOM,
                &other.character.title,
                12.0,
                PARCHMENT,
            );
        }
        if let Some(chest) = above(0.65).filter(|_| player.lock.target == Some(other.who)) {
            canvas.diamond(chest, 8.0, INK);
            canvas.diamond(chest, 5.5, if other.is_exposed() { BLOOD } else { GOLD });
        }
    }
}
