//! The row of skills, the cast bar, and why a cast was refused.

use egui::{Align2, Color32, Pos2, Rect, pos2, vec2};

use super::canvas::{AZURE, BLOOD, GOLD, INK, MUTED, PARCHMENT};
use super::{Canvas, Controls};
use crate::anim::time::TICKS_PER_SECOND;
use crate::content::Skill;
use crate::sim::{Limit, Message, Refusal, Seen, Sim, What};

const SLOT: f32 = 50.0;
const PITCH: f32 = 60.0;
/// Ticks for which a notice shows.
const NOTICE_LIFE: u32 = 100;

#[derive(Default)]
pub struct SkillBar {
    /// With the tick that it came on.
    notice: Option<(String, u32)>,
}

impl SkillBar {
    pub fn tick(&mut self, sim: &Sim) {
        let (content, me) = (sim.content(), sim.player());
        let refusal = |skill, reason| Some(explain(content.skill(skill)?, reason));
        let local = sim.report().events.iter().filter_map(|event| match event.what {
            What::Refused { skill, reason } if event.who == me => refusal(skill, reason),
            // A throw that falls short is part of play, so only the log has it.
            What::LimitReached(Limit::Reach(_)) => None,
            What::LimitReached(limit) => Some(limit.explain(content)),
            _ => None,
        });
        let told = sim.inbox(me).filter_map(|message| match *message {
            Message::CastRejected { skill, reason, .. } => refusal(skill, reason),
            Message::CastInterrupted { caster, .. } if caster == me.serial => {
                Some("Interrupted".into())
            }
            _ => None,
        });
        self.notice.take_if(|(_, tick)| sim.tick() - *tick > NOTICE_LIFE);
        if let Some(text) = local.chain(told).last() {
            self.notice = Some((text, sim.tick()));
        }
    }

    #[cfg(test)]
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(text, _)| text.as_str())
    }

    pub fn draw(&self, canvas: &Canvas, sim: &Sim, player: &Seen, controls: Controls) {
        let moves = player.stance.moves.iter();
        let slots: Vec<_> =
            moves.filter_map(|(_, own)| own.skill.as_deref().zip(own.inputs.first())).collect();
        let middle = pos2(canvas.size.x / 2.0, canvas.size.y - 56.0);
        for (index, (skill, input)) in slots.iter().enumerate() {
            let centre = pos2(24.0 + SLOT / 2.0 + PITCH * index as f32, middle.y);
            draw_slot(canvas, centre, skill, player);
            if let Some(binding) = controls.of(input.trigger()) {
                canvas.cap(centre + vec2(0.0, SLOT / 2.0 + 4.0), Align2::CENTER_TOP, binding, 18.0);
            }
        }
        let skill = player.caster.cast.as_ref().and_then(|cast| sim.content().skill(cast.skill));
        if let Some((skill, progress)) = skill.zip(player.caster.progress(sim.tick())) {
            let bar = Rect::from_center_size(middle - vec2(0.0, 44.0), vec2(240.0, 8.0));
            canvas.bar(bar, &[(progress, GOLD)]);
            canvas.heading(
                bar.center_top() - vec2(0.0, 5.0),
                Align2::CENTER_BOTTOM,
                &skill.title,
                13.0,
                PARCHMENT,
            );
        }
        if let Some((text, tick)) = &self.notice {
            let left =
                (4.0 - 4.0 * (sim.tick() - tick) as f32 / NOTICE_LIFE as f32).clamp(0.0, 1.0);
            canvas.panel_behind(INK.gamma_multiply(left * 0.8), || {
                let color = BLOOD.lerp_to_gamma(PARCHMENT, 0.55).gamma_multiply(left);
                canvas.text(middle - vec2(0.0, 98.0), Align2::CENTER_BOTTOM, text, 17.0, color)
            });
        }
    }
}

fn draw_slot(canvas: &Canvas, centre: Pos2, skill: &Skill, player: &Seen) {
    let (slot, caster) = (Rect::from_center_size(centre, vec2(SLOT, SLOT)), player.caster);
    let is_casting = caster.cast.as_ref().is_some_and(|cast| cast.skill == skill.id);
    let rim = if is_casting {
        GOLD
    } else {
        MUTED.gamma_multiply(if caster.can_cast(skill) { 0.6 } else { 0.2 })
    };
    canvas.panel(slot.expand(1.5), rim);
    canvas.panel(slot, Color32::from_rgb(16, 20, 34));
    let tint = if caster.mana < skill.mana { AZURE.gamma_multiply(0.55) } else { Color32::WHITE };
    match &skill.icon {
        Some(icon) => canvas.picture(slot.shrink(2.0), icon, tint),
        None => drop(canvas.heading(
            centre,
            Align2::CENTER_CENTER,
            &skill.title.chars().take(2).collect::<String>(),
            20.0,
            tint,
        )),
    }
    let left = caster.cooldown_left(skill);
    if left > 0 {
        canvas.panel(
            slot.with_min_y(slot.bottom() - SLOT * left as f32 / skill.cooldown as f32),
            INK,
        );
        canvas.text(
            centre,
            Align2::CENTER_CENTER,
            &left.div_ceil(TICKS_PER_SECOND).to_string(),
            22.0,
            PARCHMENT,
        );
    }
}

fn explain(skill: &Skill, reason: Refusal) -> String {
    let why = match reason {
        Refusal::UnknownSkill => "you do not know it",
        Refusal::Busy => "you are busy",
        Refusal::Cooldown => "not ready yet",
        Refusal::BadTarget => "it needs a target",
        Refusal::Forbidden => "you may not attack them",
        Refusal::OutOfRange => "too far away",
        Refusal::NoMana => "not enough mana",
    };
    format!("{}: {why}", skill.title)
}
