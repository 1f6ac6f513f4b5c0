//! The viewer's health, stamina, mana and weapon.

use egui::{Align2, Color32, Rect, pos2, vec2};

use crate::content::input::Binding;
use crate::sim::FighterRef;
use crate::ui::ControlScheme;
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::health_trail::HealthDisplay;

const EMBLEM_SIZE: f32 = 68.0;
const MAX_WEAPON_PIPS: usize = 8;

pub struct VitalsPanel<'a> {
    pub health: HealthDisplay,
    pub stamina: f32,
    /// `None` if the fighter has no skills to spend mana on.
    pub mana: Option<f32>,
    pub weapon: &'a str,
    /// For each usable weapon, whether it is the equipped one.
    pub weapon_slots: Vec<bool>,
    /// The control that switches weapons.
    pub switch: Option<&'a Binding>,
}

impl<'a> VitalsPanel<'a> {
    pub fn new(
        viewer: &FighterRef<'a>,
        health: HealthDisplay,
        controls: ControlScheme<'a>,
    ) -> Self {
        let FighterRef { character, moveset, identity, .. } = *viewer;
        let mut moves = moveset.moves.iter().map(|(_, definition)| definition);
        let has_skills = moves
            .clone()
            .filter_map(|definition| definition.skill.as_ref())
            .any(|skill| !identity.locked.contains(&skill.id.cast()));
        let switch = moves.find(|definition| definition.switches_weapon());
        let weapons = character.movesets().filter_map(|moveset| moveset.weapon);
        let weapons = weapons.filter(|weapon| !identity.locked.contains(&weapon.cast()));
        Self {
            health,
            stamina: viewer.counters.stamina().fraction(),
            mana: has_skills.then(|| viewer.counters.mana().fraction()),
            weapon: &moveset.title,
            weapon_slots: weapons.map(|weapon| Some(weapon) == moveset.weapon).collect(),
            switch: switch
                .and_then(|definition| controls.binding_for(definition.inputs.first()?.trigger())),
        }
    }

    pub fn draw(&self, canvas: &Canvas, area: Rect) {
        let (colors, mut left) = (canvas.colors, area.left() + 8.0);
        if let Some(emblem) = &canvas.interface.emblem {
            canvas.image(
                Rect::from_min_size(area.min, vec2(EMBLEM_SIZE, EMBLEM_SIZE)),
                emblem,
                Color32::WHITE,
            );
            left += EMBLEM_SIZE;
        }
        let length = area.right() - 14.0 - left;
        let mut top = area.top() + 10.0;
        let mut next_bar = |length_fraction: f32, height: f32| {
            top += height + 6.0;
            Rect::from_min_size(
                pos2(left, top - height - 6.0),
                vec2(length * length_fraction, height),
            )
        };
        let health = next_bar(1.0, 13.0);
        canvas.bar_frame(health, colors.accent);
        canvas.bar(health, &self.health.fills(canvas, colors.health));
        canvas
            .bar(next_bar(0.76, 6.0).translate(vec2(-2.0, 1.0)), &[(self.stamina, colors.stamina)]);
        if let Some(mana) = self.mana {
            canvas.bar(next_bar(0.62, 6.0).translate(vec2(-2.0, 0.0)), &[(mana, colors.mana)]);
        }
        self.draw_weapon(canvas, Rect::from_min_size(pos2(left - 2.0, top), vec2(length, 20.0)));
    }

    fn draw_weapon(&self, canvas: &Canvas, mut row: Rect) {
        let pips = if self.weapon_slots.len() > 1 {
            self.weapon_slots.len().min(MAX_WEAPON_PIPS)
        } else {
            0
        };
        if let Some(switch) = self.switch.filter(|_| pips > 0) {
            let height = canvas.input_icon_height_to_fit(switch, 18.0, 60.0);
            row.min.x =
                canvas.input_icon(row.left_center(), Align2::LEFT_CENTER, switch, height).right()
                    + 7.0;
        }
        let style = TextStyle::heading(14.0, canvas.colors.text).outlined();
        let style = style.shrink_to_fit(row.width() - 11.0 * pips as f32);
        let title = canvas.styled_text(
            row.left_center(),
            Align2::LEFT_CENTER,
            canvas.tr(self.weapon),
            style,
        );
        for (index, &is_equipped) in self.weapon_slots.iter().take(pips).enumerate() {
            let pos = pos2(title.right() + 10.0 + 11.0 * index as f32, row.center().y);
            canvas.pip(pos, 5.0, canvas.colors.panel);
            canvas.pip(
                pos,
                if is_equipped { 3.8 } else { 2.2 },
                match is_equipped {
                    true => canvas.colors.accent,
                    false => canvas.colors.muted,
                },
            );
        }
    }
}
