//! The row of skills, each with the control that casts it.

use egui::{Align2, Color32, Rect, Vec2, pos2, vec2};

use crate::content::Skill;
use crate::content::input::Binding;
use crate::math::time::TICKS_PER_SECOND;
use crate::sim::FighterRef;
use crate::ui::Controls;
use crate::ui::canvas::{Canvas, Pen};

const SLOT: f32 = 44.0;
const PITCH: f32 = 50.0;
const CAP: f32 = 20.0;
/// The room for a modifier that all the slots share.
const MODIFIER: f32 = 38.0;

pub struct SkillRow<'a>(Vec<Slot<'a>>);

struct Slot<'a> {
    skill: &'a Skill,
    binding: Option<&'a Binding>,
}

impl<'a> SkillRow<'a> {
    pub fn of(player: &FighterRef<'a>, controls: Controls<'a>) -> Self {
        let moves =
            player.moveset.moves.iter().filter(|(_, own)| !player.identity.is_locked_out_of(own));
        let casts = moves.filter_map(|(_, own)| own.skill.as_deref().zip(own.inputs.first()));
        Self(
            casts
                .map(|(skill, input)| Slot { skill, binding: controls.of(input.trigger()) })
                .collect(),
        )
    }

    pub fn width(&self) -> f32 {
        PITCH * self.0.len() as f32 + self.shared_modifier().map_or(0.0, |_| MODIFIER)
    }

    /// It is shown once, before the row, and leaves each slot room for a cap that can be read.
    fn shared_modifier(&self) -> Option<&String> {
        let mut modifiers = self.0.iter().map(|slot| slot.binding?.modifier.as_ref());
        let first = modifiers.next()??;
        modifiers.all(|other| other == Some(first)).then_some(first)
    }

    pub fn draw(&self, canvas: &Canvas, place: Rect, player: &FighterRef) {
        let squeeze = (place.width() / self.width()).min(1.0);
        let (mut left, baseline) = (place.left(), place.bottom() - CAP / 2.0);
        let cap = |centre: f32, room: f32, binding: &Binding| {
            let height = canvas.cap_height_within(binding, CAP, room * squeeze);
            canvas.cap(pos2(centre, baseline), Align2::CENTER_CENTER, binding, height);
        };
        let alone = |control: &String| Binding { control: control.clone(), modifier: None };
        let shared = self.shared_modifier();
        if let Some(modifier) = shared {
            cap(left + 15.0 * squeeze, 30.0, &alone(modifier));
            left += MODIFIER * squeeze;
            let pen = Pen::body(16.0 * squeeze, canvas.colors.text).outlined();
            canvas.write(pos2(left, baseline), Align2::CENTER_CENTER, "+", pen);
        }
        for slot in &self.0 {
            let (centre, side) = (left + PITCH * squeeze / 2.0, SLOT * squeeze);
            let middle = pos2(centre, baseline - 5.0 - side / 2.0);
            draw_slot(
                canvas,
                Rect::from_center_size(middle, Vec2::splat(side)),
                slot.skill,
                player,
            );
            match slot.binding {
                Some(binding) if shared.is_some() => cap(centre, SLOT, &alone(&binding.control)),
                Some(binding) => cap(centre, PITCH - 2.0, binding),
                None => {}
            }
            left += PITCH * squeeze;
        }
    }
}

fn draw_slot(canvas: &Canvas, slot: Rect, skill: &Skill, player: &FighterRef) {
    let (colors, caster, side) = (canvas.colors, player.caster, slot.width());
    let is_casting = caster.cast.as_ref().is_some_and(|cast| cast.skill == skill.id);
    let rim = match caster.can_cast(skill) {
        _ if is_casting => colors.text,
        true => colors.solid.lerp_to_gamma(colors.accent, 0.7),
        false => colors.solid.lerp_to_gamma(colors.muted, 0.3),
    };
    canvas.rounded(slot, side * 0.12, rim);
    let inside = slot.shrink(side * 0.03);
    canvas.rounded(inside, side * 0.1, colors.solid);
    let tint = match caster.cooldown_left(skill) {
        _ if caster.mana < skill.mana => colors.mana.gamma_multiply(0.6),
        0 => Color32::WHITE,
        _ => Color32::from_gray(120),
    };
    let middle = slot.center() - vec2(0.0, side * 0.03);
    if let Some(icon) = &skill.icon {
        canvas.picture(Rect::from_center_size(middle, inside.size() * 0.9), icon, tint);
    } else {
        let letters: String = skill.title.chars().take(2).collect();
        let pen = Pen::heading(side * 0.4, tint).within(side * 0.9);
        canvas.write(middle, Align2::CENTER_CENTER, &letters, pen);
    }
    let left = caster.cooldown_left(skill);
    if left > 0 {
        let top = inside.bottom() - inside.height() * left as f32 / skill.cooldown as f32;
        canvas.rounded(inside.with_min_y(top), side * 0.1, colors.panel.gamma_multiply(0.8));
        let pen = Pen::heading(side * 0.45, colors.text).outlined().within(side * 0.9);
        let seconds = left.div_ceil(TICKS_PER_SECOND).to_string();
        canvas.write(middle, Align2::CENTER_CENTER, &seconds, pen);
    }
}
