//! The parts of the HUD that a view has once, however many people share it.

use egui::{Align, Rect, vec2};

use super::easing::fade_in_out;
use super::layout::{HudLayout, VisiblePanels};
use super::markers::{alerts, goal};
use super::panels::boss_bar::{self, BossBar};
use super::panels::wave_score::WaveScore;
use super::panels::{prompt, subtitle};
use super::parts::{PartReader, PartStack};
use crate::content::interface::{PartKind, PartPlace};
use crate::content::rulebook::NoticeKind;
use crate::sim::{FighterId, FighterRef, Showing, Sim};
use crate::ui::{Canvas, Wording};

/// The width of the HUD parts under the boss bar, which is never narrower.
const BOSS_PARTS_WIDTH: f32 = 240.0;

/// The boss bar, and the HUD parts under it.
pub struct BossPanel<'a> {
    pub fighter: FighterRef<'a>,
    bar: BossBar<'a>,
    parts: PartStack<'a>,
}

impl<'a> BossPanel<'a> {
    pub fn new(fighter: FighterRef<'a>, reader: PartReader<'a>) -> Self {
        let mut parts = reader.read(PartPlace::Boss, &fighter);
        let icons = parts.extract_if(.., |part| part.definition.kind == PartKind::Icons);
        let icons = icons.take(boss_bar::MAX_ICON_ROWS).collect();
        let bar = BossBar::new(&fighter, reader.trails.health(&fighter), icons);
        Self { fighter, bar, parts: PartStack { parts, width: BOSS_PARTS_WIDTH } }
    }

    pub fn draw(self, canvas: &Canvas, layout: &HudLayout) {
        if let Some(area) = layout.boss {
            self.bar.draw(canvas, area);
        }
        layout.boss_parts.inspect(|&area| self.parts.draw(canvas, area, Align::Center));
    }
}

/// Which of them are visible.
pub fn common_panels(sim: &Sim, boss: Option<&BossPanel>) -> VisiblePanels {
    VisiblePanels {
        has_boss: boss.is_some(),
        has_wave_score: sim.level().endless,
        has_prompt: sim.notice(NoticeKind::Prompt).is_some(),
        has_speech: sim.notice(NoticeKind::Speech).is_some(),
        boss_parts_height: boss.map_or(0.0, |boss| boss.parts.height()),
        ..VisiblePanels::default()
    }
}

pub fn draw_common_panels(canvas: &Canvas, layout: &HudLayout, wording: &Wording) {
    let Wording { sim, controls, .. } = *wording;
    if let Some(area) = layout.wave_score {
        WaveScore { wave: sim.score().wave, score: sim.score().style }.draw(canvas, area);
    }
    if let Some((Showing { item: notice, age, duration: life }, area)) =
        sim.notice(NoticeKind::Prompt).zip(layout.prompt)
    {
        let phrase = controls.phrase(&wording.rich(&notice.text));
        let spans = controls.phrase_spans(&phrase, &canvas.interface.words);
        prompt::draw(&canvas.faded(fade_in_out(age, life)), area, &spans);
    }
}

/// The marks over alerted enemies, and the goal marker.
pub fn draw_guides(
    canvas: &Canvas,
    layout: &HudLayout,
    sim: &Sim,
    alpha: f32,
    viewer: &FighterRef,
) {
    for mark in alerts::find(canvas, layout, sim, alpha, viewer) {
        mark.draw(canvas);
    }
    if let Some(goal) = sim.goal(viewer.id) {
        // A goal that is straight ahead would overlap the banner, so it fades while one is shown.
        let banner = sim.notice(NoticeKind::Banner);
        let opacity = 1.0 - banner.map_or(0.0, |shown| fade_in_out(shown.age, shown.duration));
        goal::draw(&canvas.faded(opacity), layout, goal, viewer.body.position_at(alpha));
    }
}

pub fn draw_speech(canvas: &Canvas, area: Rect, wording: &Wording) {
    let Some(Showing { item, age, duration }) = wording.sim.notice(NoticeKind::Speech) else {
        return;
    };
    let phrase = wording.controls.phrase(&wording.rich(&item.text));
    let spans = wording.controls.phrase_spans(&phrase, &canvas.interface.words);
    let canvas = &canvas.faded(fade_in_out(age, duration));
    subtitle::draw(canvas, area, &wording.plain(&item.detail), &spans);
}

/// The viewer's number and colour, at the corner of its vitals. A player who is alone needs none.
pub fn draw_own_badge(canvas: &Canvas, vitals: Rect, sim: &Sim, viewer: FighterId) {
    if let Some(slot) = sim.slot_of(viewer).filter(|_| sim.present_slots().count() > 1) {
        canvas.player_badge(vitals.left_top() + vec2(-6.0, 4.0), 11.0, slot);
    }
}
