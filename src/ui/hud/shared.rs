//! The HUD under a camera that several people share. Each has a column for its own panels.

use egui::{Align, Rect, pos2, vec2};

use super::common::{common_panels, draw_common_panels, draw_guides, draw_own_badge};
use super::layout::{CORNER_WIDTH, HudLayout, VisiblePanels};
use super::markers::players;
use super::panels::skill_bar::SkillBar;
use super::panels::vitals::VitalsPanel;
use super::panels::{notices, rounds};
use super::parts::{PartReader, PartStack};
use super::{CORNERS, Hud};
use crate::sim::{FighterRef, Fighters};
use crate::ui::{Canvas, Wording};

/// A column's panels are laid out at this width, and shrink together if it has less.
const COLUMN_WIDTH: f32 = 400.0;
const MARGIN: f32 = 22.0;
const VITALS_HEIGHT: f32 = 112.0;
const SKILLS_HEIGHT: f32 = 62.0;
const MAX_CORNER_HEIGHT: f32 = 90.0;

/// One of those who share the camera.
pub struct Member<'a> {
    pub hud: &'a Hud,
    pub fighter: FighterRef<'a>,
    pub wording: Wording<'a>,
}

pub fn draw(canvas: &Canvas, fighters: &Fighters, members: &[Member], alpha: f32) {
    let living = members.iter().filter(|member| member.fighter.vitals.is_alive());
    let Some(lead) = living.clone().next().or(members.first()) else { return };
    let sim = lead.wording.sim;
    let width = (canvas.size.x / members.len() as f32).min(COLUMN_WIDTH);
    let zoom = width / COLUMN_WIDTH;
    let boss = lead.hud.boss_panel(fighters, lead.reader(), &lead.fighter);
    // The columns' panels take up the whole of the top and the bottom.
    let top = VITALS_HEIGHT * zoom;
    let visible = VisiblePanels {
        skills_width: canvas.size.x,
        vitals_height: top,
        corner_heights: [top + 100.0 * zoom, 0.0, 0.0],
        ..common_panels(sim, boss.as_ref())
    };
    let mut layout = HudLayout::new(canvas.size, visible);
    layout.vitals = layout.vitals.with_max_x(canvas.size.x);
    (layout.style_meter, layout.corners[0]) = (layout.vitals, None);
    // The timer goes between two columns, or else under them all.
    let is_middle_free = members.len() == 2 && canvas.size.x >= 2.0 * width + rounds::SIZE.x;
    let timer_top = if is_middle_free { layout.vitals.top() } else { layout.vitals.bottom() };
    if sim.round().is_some() {
        let overlap = timer_top + rounds::SIZE.y - layout.banner.top();
        layout.banner = layout.banner.translate(vec2(0.0, overlap.max(0.0)));
    }
    let layout = &layout;
    if sim.cutscene().is_none() {
        let canvas = &canvas.faded(1.0 - lead.hud.letterbox);
        let boss_id = boss.as_ref().map(|boss| boss.fighter.id);
        for member @ Member { hud, fighter, wording } in living.clone() {
            // A bar is drawn once: by whoever has locked on to its fighter, or else is nearest.
            let is_wanted = |other: &FighterRef| {
                let rank = |it: &&Member| {
                    let distance = it.fighter.body.now.position.distance(other.body.now.position);
                    (it.fighter.lock.target != Some(other.id), distance.to_bits())
                };
                let nearest = living.clone().min_by_key(rank);
                Some(other.id) != boss_id && nearest.is_some_and(|it| it.fighter.id == fighter.id)
            };
            hud.draw_health_bars(canvas, layout, member.reader(), alpha, fighter, is_wanted);
            hud.draw_aim(canvas, layout, wording, alpha, fighter, true);
        }
        draw_guides(canvas, layout, sim, alpha, &lead.fighter);
        players::draw(canvas, layout, (sim, alpha), &lead.hud.health_trails, (&lead.fighter, true));
        let numbers: Vec<_> = members.iter().map(|member| &member.hud.damage_numbers).collect();
        for (index, own) in numbers.iter().enumerate() {
            own.draw_without(canvas, alpha, &numbers[..index]);
        }
        boss.into_iter().for_each(|boss| boss.draw(canvas, layout));
        let stride = (canvas.size.x - width) / (members.len() - 1).max(1) as f32;
        for (index, member) in members.iter().enumerate() {
            let area =
                Rect::from_min_size(pos2(stride * index as f32, 0.0), vec2(width, canvas.size.y));
            member.draw_column(&canvas.zoomed(area, zoom));
        }
        rounds::draw(canvas, pos2(canvas.size.x / 2.0, timer_top), sim);
        draw_common_panels(canvas, layout, &lead.wording);
    }
    lead.hud.draw_story(canvas, layout, &lead.wording);
}

impl<'a> Member<'a> {
    fn reader(&self) -> PartReader<'a> {
        PartReader { wording: self.wording, trails: &self.hud.health_trails }
    }

    fn draw_column(&self, canvas: &Canvas) {
        let Self { hud, fighter, wording } = self;
        let safe = canvas.rect().shrink2(vec2(MARGIN, 18.0));
        let row = |top: f32, height: f32| Rect::from_x_y_ranges(safe.x_range(), top..=top + height);

        let vitals = VitalsPanel::new(fighter, self.reader(), safe.width());
        let area = row(safe.top(), vitals.height().clamp(78.0, VITALS_HEIGHT));
        canvas.faded(0.8).soft_shadow(area.expand2(vec2(area.width() * 0.2, 47.0)));
        vitals.draw(canvas, area);
        draw_own_badge(canvas, area, wording.sim, fighter.id);

        let style_meter = row(area.bottom(), 100.0).with_min_x(safe.right() - 176.0);
        hud.draw_style_meter(canvas, style_meter, wording.sim, fighter.id);
        let mut top = area.bottom() + 4.0;
        for (place, _) in CORNERS {
            let stack =
                PartStack { parts: self.reader().read(place, fighter), width: CORNER_WIDTH };
            let area = row(top, stack.height().min(MAX_CORNER_HEIGHT));
            if !stack.parts.is_empty() {
                stack.draw(canvas, area.with_max_x(safe.left() + CORNER_WIDTH), Align::Min);
            }
            top = area.bottom();
        }
        let area =
            row(top.max(style_meter.bottom()), notices::ROW_HEIGHT * notices::MAX_SHOWN as f32);
        hud.notices.draw(canvas, area.with_max_x(safe.left() + 270.0), wording);

        let skills = row(safe.bottom() - SKILLS_HEIGHT, SKILLS_HEIGHT);
        SkillBar::new(fighter, wording.controls).draw(canvas, skills, fighter);
        hud.cast_bar.draw(canvas, row(skills.top() - 38.0, 34.0), wording.sim, fighter);
    }
}
