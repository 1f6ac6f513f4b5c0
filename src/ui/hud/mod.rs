//! The HUD. It shows the fight from the point of view of one fighter, the viewer.

mod caption;
mod common;
mod easing;
mod health_trail;
mod layout;
mod markers;
mod onlooker;
mod panels;
mod parts;
mod screen_effects;
mod shared;
#[cfg(test)]
mod tests;
mod views;

use egui::{Align, Rect, pos2, vec2};
use glam::Vec3;

pub use views::Huds;

use super::{Canvas, ControlScheme, Wording};
use crate::content::character::CharacterRole;
use crate::content::interface::PartPlace;
use crate::content::rulebook::NoticeKind;
use crate::scene::BossTracker;
use crate::sim::{CUTSCENE_SKIP_DELAY, EventKind, FighterId, FighterRef, Fighters, Message, Sim};
use common::{
    BossPanel, common_panels, draw_common_panels, draw_guides, draw_own_badge, draw_speech,
};
use easing::{fade_in_out, pulse, step_fade};
use health_trail::HealthTrails;
use layout::{CORNER_WIDTH, HudLayout, VisiblePanels};
use markers::damage_numbers::DamageNumbers;
use markers::{attack_warnings, health_bars, lock_on, players, reticle, use_prompt};
use panels::cast_bar::CastBar;
use panels::notices::Notices;
use panels::skill_bar::SkillBar;
use panels::style_meter::StyleMeter;
use panels::vitals::VitalsPanel;
use panels::{banner, boss_bar, practice, rounds};
use parts::{PartReader, PartStack};

/// How long the banner that announces a new wave is shown.
const WAVE_BANNER_TICKS: u32 = 150;
const CORNERS: [(PartPlace, Align); 3] = [
    (PartPlace::TopRight, Align::Max),
    (PartPlace::BottomLeft, Align::Min),
    (PartPlace::BottomRight, Align::Max),
];

#[derive(Default)]
pub struct Hud {
    pub damage_numbers: DamageNumbers,
    pub cast_bar: CastBar,
    /// Where the mouse aims: rightwards and upwards from the middle, in halves of the height.
    pub cursor: Option<glam::Vec2>,
    health_trails: HealthTrails,
    bosses: BossTracker,
    notices: Notices,
    /// How far the letterbox has closed, from 0 to 1.
    letterbox: f32,
    /// The opacity of the shadow behind the style meter and the score.
    score_shadow: f32,
    /// This and the next three hold the tick on which each thing last happened.
    locked_on_at: Option<u32>,
    ranked_up_at: Option<u32>,
    combo_grew_at: Option<u32>,
    wave_started_at: Option<u32>,
    combo: u32,
}

impl Hud {
    /// Call this after every simulation tick.
    pub fn tick(&mut self, sim: &Sim, viewer: FighterId) {
        if sim.has_just_arrived() {
            *self = Self::default();
        }
        let now = Some(sim.tick());
        for event in &sim.report().events {
            match event.kind {
                EventKind::LockedOn(_) if event.fighter == viewer => self.locked_on_at = now,
                EventKind::RankedUp if event.fighter == viewer => self.ranked_up_at = now,
                EventKind::Wave(_) => self.wave_started_at = now,
                _ => {}
            }
        }
        let combo = sim.style_display(viewer).combo;
        if std::mem::replace(&mut self.combo, combo) < combo {
            self.combo_grew_at = now;
        }
        self.letterbox = step_fade(self.letterbox, sim.cutscene().is_some());
        let shows_score = sim.style_display(viewer).rank.is_some() || sim.level().endless;
        self.score_shadow = step_fade(self.score_shadow, shows_score);
        self.bosses.tick(sim);
        let tracked = [health_bars::candidates(sim, viewer), self.bosses.all(sim)].concat();
        let players = sim.players().iter().map(|player| player.fighter);
        self.health_trails.tick(sim, tracked.into_iter().chain(players));
        self.damage_numbers.tick(sim, viewer);
        self.cast_bar.tick(sim, viewer);
        self.notices.tick(sim, viewer);
    }

    /// `alpha` interpolates between the previous tick and the current one.
    pub fn draw(
        &self,
        canvas: &Canvas,
        sim: &Sim,
        viewer: FighterId,
        alpha: f32,
        controls: ControlScheme,
    ) {
        let fighters = sim.fighters();
        let Some(viewer) = fighters.get(viewer) else { return };
        let (interface, key_labels) = (&*canvas.interface, &canvas.key_labels);
        let wording = Wording { sim, interface, key_labels, controls, viewer: viewer.id };
        if let Some(offer) = sim.offer(viewer.id) {
            return onlooker::draw(canvas, &offer, &wording);
        }
        let reader = PartReader { wording, trails: &self.health_trails };
        let vitals = VitalsPanel::new(&viewer, reader, HudLayout::vitals_width(canvas.size));
        let corners = CORNERS.map(|(place, _)| PartStack {
            parts: reader.read(place, &viewer),
            width: CORNER_WIDTH,
        });
        let skills = SkillBar::new(&viewer, controls);
        let boss = self.boss_panel(&fighters, reader, &viewer);
        let visible = VisiblePanels {
            skills_width: skills.width(),
            has_notices: !self.notices.is_empty(),
            is_practice: sim.level().practice,
            vitals_height: vitals.height(),
            corner_heights: corners.each_ref().map(PartStack::height),
            ..common_panels(sim, boss.as_ref())
        };
        let layout = &HudLayout::new(canvas.size, visible);
        if sim.cutscene().is_none() {
            let canvas = &canvas.faded(1.0 - self.letterbox);
            if viewer.vitals.is_alive() {
                screen_effects::draw_low_health(canvas, viewer.vitals.fraction());
                let boss = boss.as_ref().map(|boss| boss.fighter.id);
                self.draw_health_bars(canvas, layout, reader, alpha, &viewer, |it| {
                    Some(it.id) != boss
                });
                draw_guides(canvas, layout, sim, alpha, &viewer);
                self.draw_aim(canvas, layout, &wording, alpha, &viewer, false);
            }
            players::draw(canvas, layout, (sim, alpha), &self.health_trails, (&viewer, false));
            self.damage_numbers.draw(canvas, alpha);
            skills.draw(canvas, layout.skills, &viewer);
            boss.into_iter().for_each(|boss| boss.draw(canvas, layout));
            self.draw_shadows(canvas, layout);
            vitals.draw(canvas, layout.vitals);
            draw_own_badge(canvas, layout.vitals, sim, viewer.id);
            for ((stack, area), (_, align)) in corners.iter().zip(layout.corners).zip(CORNERS) {
                area.inspect(|&area| stack.draw(canvas, area, align));
            }
            self.draw_panels(canvas, layout, &wording, &viewer);
            // Warnings are drawn last, because one that points behind the viewer overlaps the prompt.
            if viewer.vitals.is_alive() {
                for warning in attack_warnings::find(canvas, sim, &viewer) {
                    warning.draw(canvas);
                }
            }
        }
        self.draw_story(canvas, layout, &wording);
    }

    /// What is shown in a cutscene too.
    fn draw_story(&self, canvas: &Canvas, layout: &HudLayout, wording: &Wording) {
        let Wording { sim, controls, .. } = *wording;
        if self.letterbox > 0.0 {
            let skip = controls.binding_by_name("jump");
            let can_skip =
                sim.cutscene().is_some_and(|cutscene| cutscene.age > CUTSCENE_SKIP_DELAY);
            screen_effects::draw_letterbox(canvas, self.letterbox, skip.filter(|_| can_skip));
        }
        // A banner and speech stay visible in a cutscene, because they are often part of it.
        self.draw_banner(canvas, layout, wording);
        layout.speech.inspect(|&area| draw_speech(canvas, area, wording));
        screen_effects::draw_fade(canvas, sim.fade());
    }

    /// Bars over those for whom `is_wanted` holds. Players have markers of their own.
    fn draw_health_bars(
        &self,
        canvas: &Canvas,
        layout: &HudLayout,
        reader: PartReader,
        alpha: f32,
        viewer: &FighterRef,
        is_wanted: impl Fn(&FighterRef) -> bool,
    ) {
        let sim = reader.wording.sim;
        let fighters = sim.fighters();
        let candidates = health_bars::candidates(sim, viewer.id);
        let others = candidates.into_iter().filter_map(|id| fighters.get(id)).filter(|other| {
            sim.slot_of(other.id).is_none()
                && other.character.role != CharacterRole::Prop
                && is_wanted(other)
        });
        for bar in health_bars::lay_out_bars(canvas, layout, reader, alpha, viewer, others) {
            bar.draw(canvas, &self.health_trails, viewer, sim.tick());
        }
    }

    /// The lock-on marker, the reticle and the prompt to use something. Under a camera that
    /// `is_shared`, the first two have the viewer's colour.
    fn draw_aim(
        &self,
        canvas: &Canvas,
        layout: &HudLayout,
        wording: &Wording,
        alpha: f32,
        viewer: &FighterRef,
        is_shared: bool,
    ) {
        let (sim, fighters) = (wording.sim, wording.sim.fighters());
        let slot = sim.slot_of(viewer.id).filter(|_| is_shared);
        let color = slot.map(|slot| canvas.colors.player(slot));
        if let Some(target) = viewer.lock.target.and_then(|target| fighters.get(target))
            && let Some(pos) =
                canvas.project(target.body.position_at(alpha) + Vec3::Y * target.height() * 0.65)
        {
            // Each slot's brackets rest at another distance, so that all show on one target.
            let rest = slot.map_or(0.0, |slot| ((slot % 4) as f32 * 0.25).sqrt());
            let pulse = pulse(self.locked_on_at, sim.tick()).max(rest);
            let color = color.unwrap_or(canvas.colors.text);
            lock_on::draw(canvas, pos, pulse, target.is_exposed(), color);
        }
        if viewer.has_reticle() {
            reticle::draw(canvas, sim, viewer, alpha, self.cursor, color);
        }
        if let Some(usable) = sim.usable(viewer.id) {
            use_prompt::draw(canvas, layout, &usable, wording);
        }
    }

    fn boss_panel<'a>(
        &self,
        fighters: &'a Fighters,
        reader: PartReader<'a>,
        viewer: &FighterRef,
    ) -> Option<BossPanel<'a>> {
        let sim = reader.wording.sim;
        let boss = boss_bar::choose_boss(fighters, &self.bosses.all(sim), viewer, sim.tick())?;
        Some(BossPanel::new(boss, reader))
    }

    fn draw_shadows(&self, canvas: &Canvas, layout: &HudLayout) {
        let scores =
            layout.wave_score.map_or(layout.style_meter, |area| area.union(layout.style_meter));
        let shadow = scores.scale_from_center(2.1).translate(vec2(40.0, 0.0));
        canvas.faded(self.score_shadow).soft_shadow(shadow);
        let margin = vec2(layout.vitals.width() * 0.2, 47.0);
        canvas.faded(0.8).soft_shadow(layout.vitals.expand2(margin));
    }

    fn draw_panels(
        &self,
        canvas: &Canvas,
        layout: &HudLayout,
        wording: &Wording,
        viewer: &FighterRef,
    ) {
        let Wording { sim, controls, .. } = *wording;
        self.draw_style_meter(canvas, layout.style_meter, sim, viewer.id);
        if let Some([history, moves]) = layout.practice {
            practice::draw_input_history(canvas, history, viewer, controls);
            practice::draw_move_list(canvas, moves, sim, viewer, controls);
        }
        if let Some(area) = layout.notices {
            self.notices.draw(canvas, area, wording);
        }
        self.cast_bar.draw(canvas, layout.cast_bar, sim, viewer);
        let middle = (canvas.size.x / 2.0).max(layout.vitals.right() + rounds::SIZE.x / 2.0);
        rounds::draw(canvas, pos2(middle, layout.vitals.top()), sim);
        players::draw_own_revival(canvas, layout.cast_bar, sim, viewer.id);
        draw_common_panels(canvas, layout, wording);
    }

    fn draw_style_meter(&self, canvas: &Canvas, area: Rect, sim: &Sim, viewer: FighterId) {
        let style_meter = StyleMeter {
            display: sim.style_display(viewer),
            rank_pulse: pulse(self.ranked_up_at, sim.tick()),
            combo_pulse: pulse(self.combo_grew_at, sim.tick()),
        };
        style_meter.draw(canvas, area);
    }

    fn draw_banner(&self, canvas: &Canvas, layout: &HudLayout, wording: &Wording) {
        let sim = wording.sim;
        let draw = |title: &str, subtitle: &str, age, lifetime| {
            let canvas = &canvas.faded(fade_in_out(age, lifetime));
            banner::draw(canvas, layout.banner, title, subtitle, age);
        };
        let wave_age = self.wave_started_at.map(|start| sim.tick().saturating_sub(start));
        if let Some(shown) = sim.notice(NoticeKind::Banner) {
            draw(
                &wording.plain(&shown.item.text),
                &wording.plain(&shown.item.detail),
                shown.age,
                shown.duration,
            );
        } else if !rounds::draw_banner(canvas, layout.banner, sim)
            && let Some(age) =
                wave_age.filter(|&age| age < WAVE_BANNER_TICKS && sim.level().endless)
        {
            draw(&canvas.interface.words.wave.with(sim.score().wave), "", age, WAVE_BANNER_TICKS);
        }
    }
}

/// The cast messages among the last tick's events that are about this fighter.
fn messages_about(sim: &Sim, fighter: FighterId) -> impl Iterator<Item = &Message> {
    sim.report().events.iter().filter_map(move |event| match &event.kind {
        EventKind::Message(addressed) if event.fighter == fighter => Some(&addressed.message),
        _ => None,
    })
}
