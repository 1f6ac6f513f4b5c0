//! The cast bar, and in its place why a cast was refused.

use egui::{Align2, Rect, vec2};

use crate::content::Skill;
use crate::content::interface::Words;
use crate::sim::{EventKind, FighterRef, Limit, Message, Refusal, Sim};
use crate::ui::canvas::{Canvas, Pen};

/// Ticks for which a refusal shows.
const LIFE: u32 = 100;

#[derive(Default)]
pub struct Casting {
    /// With its age in ticks.
    refusal: Option<(String, u32)>,
}

impl Casting {
    pub fn tick(&mut self, sim: &Sim) {
        let (content, me) = (sim.content(), sim.player());
        let words = &content.interface.words;
        let refusal = |skill, reason| Some(explain(content.skill(skill)?, reason, words));
        let local = sim.report().events.iter().filter_map(|event| match event.kind {
            EventKind::Refused { skill, reason } if event.fighter == me => refusal(skill, reason),
            // A throw that falls short is part of play, so only the log has it.
            EventKind::LimitReached(Limit::Reach(_)) => None,
            EventKind::LimitReached(limit) => Some(limit.explain(content)),
            _ => None,
        });
        let told = sim.inbox(me).filter_map(|message| match *message {
            Message::CastRejected { skill, reason, .. } => refusal(skill, reason),
            Message::CastInterrupted { caster, .. } if caster == me.serial => {
                Some(words.interrupted.clone())
            }
            _ => None,
        });
        let older = self.refusal.take().map(|(text, age)| (text, age + 1));
        let newer = local.chain(told).last().map(|text| (text, 0));
        self.refusal = newer.or(older).filter(|(_, age)| *age < LIFE);
    }

    #[cfg(test)]
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_ref().map(|(text, _)| text.as_str())
    }

    pub fn draw(&self, canvas: &Canvas, place: Rect, sim: &Sim, player: &FighterRef) {
        let skill = player.caster.cast.as_ref().and_then(|cast| sim.content().skill(cast.skill));
        match (skill.zip(player.caster.progress(sim.tick())), &self.refusal) {
            (Some((skill, progress)), _) => draw_bar(canvas, place, &skill.title, progress),
            (None, Some((text, age))) => {
                draw_refusal(&canvas.faded(super::fade_out(*age, LIFE)), place, text)
            }
            (None, None) => {}
        }
    }
}

pub fn draw_bar(canvas: &Canvas, place: Rect, title: &str, progress: f32) {
    let size = vec2((place.width() - 12.0).min(200.0), 5.0);
    let bar = Rect::from_center_size(place.center_bottom() - vec2(0.0, 6.0), size);
    canvas.bar(bar, &[(progress, canvas.colors.accent)]);
    let pen = Pen::heading(14.0, canvas.colors.text).outlined().within(place.width() - 4.0);
    canvas.write(bar.center_top() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, title, pen);
}

pub fn draw_refusal(canvas: &Canvas, place: Rect, text: &str) {
    let color = canvas.colors.danger.lerp_to_gamma(canvas.colors.text, 0.6);
    let (mut pen, room) = (Pen::body(16.0, color), place.width() - 8.0);
    // A limit's message is long, and its remedy comes last.
    pen = match canvas.measure(text, pen).x > room * 1.4 {
        true => Pen::body(12.0, color).wrapped(room).in_lines(2),
        false => pen.within(room),
    };
    let size = (canvas.measure(text, pen) + vec2(90.0, 8.0)).min(place.size());
    canvas.band(Rect::from_center_size(place.center(), size), [45.0; 2], canvas.colors.panel);
    canvas.write(place.center(), Align2::CENTER_CENTER, text, pen);
}

fn explain(skill: &Skill, reason: Refusal, words: &Words) -> String {
    let template = match reason {
        Refusal::UnknownSkill => &words.unknown_skill,
        Refusal::Busy => &words.busy,
        Refusal::Cooldown => &words.not_ready,
        Refusal::BadTarget => &words.no_target,
        Refusal::Forbidden => &words.forbidden,
        Refusal::OutOfRange => &words.too_far,
        Refusal::NoMana => &words.no_mana,
    };
    template.with(&skill.title)
}
