//! The cast bar. When a cast is refused, the reason is shown in its place.

use egui::{Align2, Rect, vec2};

use crate::content::Skill;
use crate::content::interface::HudText;
use crate::sim::{EventKind, FighterId, FighterRef, Limit, Message, Refusal, Sim};
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::caption::Caption;
use crate::ui::hud::easing::fade_out;
use crate::ui::hud::messages_about;

const REFUSAL_TICKS: u32 = 100;

#[derive(Default)]
pub struct CastBar {
    refusal: Option<RefusalText>,
}

struct RefusalText {
    text: Caption,
    /// In ticks.
    age: u32,
}

impl CastBar {
    pub fn tick(&mut self, sim: &Sim, viewer: FighterId) {
        let content = sim.content();
        let words = &content.interface.words;
        let describe = |skill, reason| Some(explain(content.skill(skill)?, reason, words));
        let refusals = sim.report().events.iter().filter_map(|event| match event.kind {
            EventKind::Refused { skill, reason } if event.fighter == viewer => {
                describe(skill, reason)
            }
            // A throw that cannot reach its target is normal play, so it is only logged.
            EventKind::LimitReached(Limit::Reach(_)) => None,
            EventKind::LimitReached(limit) => Some(Caption::new(limit.explain(content))),
            _ => None,
        });
        let failures = messages_about(sim, viewer).filter_map(|message| match *message {
            Message::CastRejected { skill, reason, .. } => describe(skill, reason),
            Message::CastInterrupted { .. } => Some(Caption::new(&words.interrupted)),
            _ => None,
        });
        let older = self.refusal.take().map(|older| RefusalText { age: older.age + 1, ..older });
        let newer = refusals.chain(failures).last().map(|text| RefusalText { text, age: 0 });
        self.refusal = newer.or(older).filter(|refusal| refusal.age < REFUSAL_TICKS);
    }

    #[cfg(test)]
    pub fn refusal(&self) -> Option<String> {
        self.refusal.as_ref().map(|refusal| refusal.text.translated(&Default::default()))
    }

    pub fn draw(&self, canvas: &Canvas, area: Rect, sim: &Sim, viewer: &FighterRef) {
        let skill = viewer.caster.cast.as_ref().and_then(|cast| sim.content().skill(cast.skill));
        match (skill.zip(viewer.caster.progress(sim.tick())), &self.refusal) {
            (Some((skill, progress)), _) => {
                draw_bar(canvas, area, canvas.tr(&skill.title), progress)
            }
            (None, Some(RefusalText { text, age })) => {
                let text = text.translated(&canvas.interface);
                draw_refusal(&canvas.faded(fade_out(*age, REFUSAL_TICKS)), area, &text)
            }
            (None, None) => {}
        }
    }
}

pub fn draw_bar(canvas: &Canvas, area: Rect, title: &str, progress: f32) {
    let size = vec2((area.width() - 12.0).min(200.0), 5.0);
    let bar = Rect::from_center_size(area.center_bottom() - vec2(0.0, 6.0), size);
    canvas.bar(bar, &[(progress, canvas.colors.accent)]);
    let style =
        TextStyle::heading(14.0, canvas.colors.text).outlined().shrink_to_fit(area.width() - 4.0);
    canvas.styled_text(bar.center_top() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, title, style);
}

pub fn draw_refusal(canvas: &Canvas, area: Rect, text: &str) {
    let color = canvas.colors.danger.lerp_to_gamma(canvas.colors.text, 0.6);
    let (mut style, max_width) = (TextStyle::body(16.0, color), area.width() - 8.0);
    // A limit's message is long and ends with the fix, so it is wrapped instead of truncated.
    style = match canvas.measure_text(text, style).x > max_width * 1.4 {
        true => TextStyle::body(12.0, color).wrapped(max_width).with_max_lines(2),
        false => style.shrink_to_fit(max_width),
    };
    let size = (canvas.measure_text(text, style) + vec2(90.0, 8.0)).min(area.size());
    canvas.fading_panel(
        Rect::from_center_size(area.center(), size),
        [45.0; 2],
        canvas.colors.panel,
    );
    canvas.styled_text(area.center(), Align2::CENTER_CENTER, text, style);
}

fn explain(skill: &Skill, reason: Refusal, words: &HudText) -> Caption {
    let template = match reason {
        Refusal::UnknownSkill => &words.unknown_skill,
        Refusal::Busy => &words.busy,
        Refusal::Cooldown => &words.not_ready,
        Refusal::BadTarget => &words.no_target,
        Refusal::Forbidden => &words.forbidden,
        Refusal::OutOfRange => &words.too_far,
        Refusal::NoMana => &words.no_mana,
    };
    Caption::filled(template, &skill.title)
}
