//! The player's health, stamina, mana and weapon.

use egui::{Align2, Color32, Rect, pos2, vec2};

use super::wounds::Health;
use crate::content::input::Binding;
use crate::sim::FighterRef;
use crate::ui::Controls;
use crate::ui::canvas::{Canvas, Pen};

/// The share of health under which the edges of the picture redden.
const LOW_HEALTH: f32 = 0.3;
const EMBLEM: f32 = 68.0;
const MAX_PIPS: usize = 8;

pub struct Vitals<'a> {
    pub health: Health,
    pub stamina: f32,
    /// None for a fighter with no skill to spend it on.
    pub mana: Option<f32>,
    pub weapon: &'a str,
    /// For each weapon that it may use, whether that is the one in hand.
    pub rack: Vec<bool>,
    pub switch: Option<&'a Binding>,
}

impl<'a> Vitals<'a> {
    pub fn of(player: &FighterRef<'a>, health: Health, controls: Controls<'a>) -> Self {
        let FighterRef { character, moveset, identity: fighter, .. } = *player;
        let mut moves = moveset.moves.iter().map(|(_, own)| own);
        let casts = moves.clone().any(|own| own.skill.is_some() && !fighter.is_locked_out_of(own));
        let switch = moves.find(|own| own.switches_weapon());
        let weapons = character.movesets().filter_map(|own| own.weapon);
        let weapons = weapons.filter(|weapon| !fighter.locked.contains(&weapon.cast()));
        Self {
            health,
            stamina: player.vitals.stamina / character.stamina.max.0,
            mana: casts.then(|| player.caster.mana / character.mana.max.0),
            weapon: &moveset.title,
            rack: weapons.map(|weapon| Some(weapon) == moveset.weapon).collect(),
            switch: switch.and_then(|own| controls.of(own.inputs.first()?.trigger())),
        }
    }

    pub fn draw(&self, canvas: &Canvas, place: Rect) {
        let (colors, mut left) = (canvas.colors, place.left() + 8.0);
        if let Some(emblem) = &canvas.interface.emblem {
            canvas.picture(
                Rect::from_min_size(place.min, vec2(EMBLEM, EMBLEM)),
                emblem,
                Color32::WHITE,
            );
            left += EMBLEM;
        }
        let length = place.right() - 14.0 - left;
        let mut top = place.top() + 10.0;
        let mut bar = |share_of_length: f32, height: f32| {
            top += height + 6.0;
            Rect::from_min_size(
                pos2(left, top - height - 6.0),
                vec2(length * share_of_length, height),
            )
        };
        let health = bar(1.0, 13.0);
        canvas.frame(health, colors.accent);
        canvas.bar(health, &self.health.fills(canvas, colors.health));
        canvas.bar(bar(0.76, 6.0).translate(vec2(-2.0, 1.0)), &[(self.stamina, colors.stamina)]);
        if let Some(mana) = self.mana {
            canvas.bar(bar(0.62, 6.0).translate(vec2(-2.0, 0.0)), &[(mana, colors.mana)]);
        }
        self.draw_weapon(canvas, Rect::from_min_size(pos2(left - 2.0, top), vec2(length, 20.0)));
    }

    fn draw_weapon(&self, canvas: &Canvas, mut row: Rect) {
        let pips = if self.rack.len() > 1 { self.rack.len().min(MAX_PIPS) } else { 0 };
        if let Some(switch) = self.switch.filter(|_| pips > 0) {
            let height = canvas.cap_height_within(switch, 18.0, 60.0);
            row.min.x =
                canvas.cap(row.left_center(), Align2::LEFT_CENTER, switch, height).right() + 7.0;
        }
        let pen = Pen::heading(14.0, canvas.colors.text).outlined();
        let pen = pen.within(row.width() - 11.0 * pips as f32);
        let title = canvas.write(row.left_center(), Align2::LEFT_CENTER, self.weapon, pen);
        for (index, &is_held) in self.rack.iter().take(pips).enumerate() {
            let at = pos2(title.right() + 10.0 + 11.0 * index as f32, row.center().y);
            canvas.pip(at, 5.0, canvas.colors.panel);
            canvas.pip(
                at,
                if is_held { 3.8 } else { 2.2 },
                match is_held {
                    true => canvas.colors.accent,
                    false => canvas.colors.muted,
                },
            );
        }
    }
}

/// It holds steady, so that it is no flash.
pub fn draw_low_health(canvas: &Canvas, health: Health) {
    let lack = 1.0 - health.now / LOW_HEALTH;
    if lack <= 0.0 {
        return;
    }
    let color = canvas.colors.danger.lerp_to_gamma(Color32::BLACK, 0.4);
    let color = color.gamma_multiply(0.3 + 0.3 * lack.min(1.0));
    let (centre, reach) = (canvas.rect().center(), canvas.size / 2.0);
    let ways = (0..=48).map(|step| egui::Vec2::angled(std::f32::consts::TAU * step as f32 / 48.0));
    canvas.blend(ways.map(|way| {
        [(centre + way * reach * 0.85, Color32::TRANSPARENT), (centre + way * reach * 1.43, color)]
    }));
}
