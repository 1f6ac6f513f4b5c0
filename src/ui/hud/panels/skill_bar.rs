//! The skill bar, which shows each skill's icon, cooldown and control.

use egui::{Align2, Color32, Rect, Vec2, pos2, vec2};

use crate::content::Skill;
use crate::content::input::Binding;
use crate::math::time::TICKS_PER_SECOND;
use crate::sim::FighterRef;
use crate::ui::ControlScheme;
use crate::ui::canvas::{Canvas, TextStyle};

const SLOT_SIZE: f32 = 44.0;
const SLOT_STRIDE: f32 = 50.0;
const ICON_HEIGHT: f32 = 20.0;
/// The width kept for a modifier that all the slots share.
const MODIFIER_WIDTH: f32 = 38.0;

pub struct SkillBar<'a>(Vec<SkillSlot<'a>>);

struct SkillSlot<'a> {
    skill: &'a Skill,
    binding: Option<&'a Binding>,
}

impl<'a> SkillBar<'a> {
    pub fn new(viewer: &FighterRef<'a>, controls: ControlScheme<'a>) -> Self {
        let moves = viewer
            .moveset
            .moves
            .iter()
            .filter(|(id, definition)| !viewer.identity.is_locked_out_of(*id, definition));
        let casts = moves.filter_map(|(_, definition)| {
            definition.skill.as_deref().zip(definition.inputs.first())
        });
        Self(
            casts
                .map(|(skill, input)| SkillSlot {
                    skill,
                    binding: controls.binding_for(input.trigger()),
                })
                .collect(),
        )
    }

    pub fn width(&self) -> f32 {
        SLOT_STRIDE * self.0.len() as f32 + self.shared_modifier().map_or(0.0, |_| MODIFIER_WIDTH)
    }

    /// A modifier that every slot uses is shown once, before the bar, so that each slot's own input
    /// icon stays large enough to read.
    fn shared_modifier(&self) -> Option<&String> {
        let mut modifiers = self.0.iter().map(|slot| slot.binding?.modifier.as_ref());
        let first = modifiers.next()??;
        modifiers.all(|other| other == Some(first)).then_some(first)
    }

    pub fn draw(&self, canvas: &Canvas, area: Rect, viewer: &FighterRef) {
        let scale = (area.width() / self.width()).min(1.0);
        let (mut left, baseline) = (area.left(), area.bottom() - ICON_HEIGHT / 2.0);
        let draw_icon = |centre: f32, max_width: f32, binding: &Binding| {
            let height = canvas.input_icon_height_to_fit(binding, ICON_HEIGHT, max_width * scale);
            canvas.input_icon(pos2(centre, baseline), Align2::CENTER_CENTER, binding, height);
        };
        let without_modifier =
            |control: &String| Binding { control: control.clone(), modifier: None };
        let shared = self.shared_modifier();
        if let Some(modifier) = shared {
            draw_icon(left + 15.0 * scale, 30.0, &without_modifier(modifier));
            left += MODIFIER_WIDTH * scale;
            let style = TextStyle::body(16.0 * scale, canvas.colors.text).outlined();
            canvas.styled_text(pos2(left, baseline), Align2::CENTER_CENTER, "+", style);
        }
        for slot in &self.0 {
            let (centre, side) = (left + SLOT_STRIDE * scale / 2.0, SLOT_SIZE * scale);
            let middle = pos2(centre, baseline - 5.0 - side / 2.0);
            draw_slot(
                canvas,
                Rect::from_center_size(middle, Vec2::splat(side)),
                slot.skill,
                viewer,
            );
            match slot.binding {
                Some(binding) if shared.is_some() => {
                    draw_icon(centre, SLOT_SIZE, &without_modifier(&binding.control))
                }
                Some(binding) => draw_icon(centre, SLOT_STRIDE - 2.0, binding),
                None => {}
            }
            left += SLOT_STRIDE * scale;
        }
    }
}

fn draw_slot(canvas: &Canvas, slot: Rect, skill: &Skill, viewer: &FighterRef) {
    let (colors, caster, side) = (canvas.colors, viewer.caster, slot.width());
    let is_casting = caster.cast.as_ref().is_some_and(|cast| cast.skill == skill.id);
    let border_color = match viewer.can_cast(skill) {
        _ if is_casting => colors.text,
        true => colors.opaque_panel.lerp_to_gamma(colors.accent, 0.7),
        false => colors.opaque_panel.lerp_to_gamma(colors.muted, 0.3),
    };
    canvas.rounded_rect(slot, side * 0.12, border_color);
    let inside = slot.shrink(side * 0.03);
    canvas.rounded_rect(inside, side * 0.1, colors.opaque_panel);
    let tint = match viewer.skill_cooldown_left(skill) {
        _ if viewer.counters.mana().value < viewer.mana_cost(skill.mana) => {
            colors.mana.gamma_multiply(0.6)
        }
        0 => Color32::WHITE,
        _ => Color32::from_gray(120),
    };
    let middle = slot.center() - vec2(0.0, side * 0.03);
    if let Some(icon) = &skill.icon {
        canvas.image(Rect::from_center_size(middle, inside.size() * 0.9), icon, tint);
    } else {
        let initials: String = canvas.tr(&skill.title).chars().take(2).collect();
        let style = TextStyle::heading(side * 0.4, tint).shrink_to_fit(side * 0.9);
        canvas.styled_text(middle, Align2::CENTER_CENTER, &initials, style);
    }
    let cooldown_left = viewer.skill_cooldown_left(skill);
    if cooldown_left > 0 {
        let top = inside.bottom()
            - inside.height() * cooldown_left as f32
                / viewer.scaled_cooldown(skill.cooldown) as f32;
        canvas.rounded_rect(inside.with_min_y(top), side * 0.1, colors.panel.gamma_multiply(0.8));
        let style =
            TextStyle::heading(side * 0.45, colors.text).outlined().shrink_to_fit(side * 0.9);
        let seconds = cooldown_left.div_ceil(TICKS_PER_SECOND).to_string();
        canvas.styled_text(middle, Align2::CENTER_CENTER, &seconds, style);
    }
}
