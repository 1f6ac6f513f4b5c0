//! The viewer's emblem and weapon, and the HUD parts that go with them, such as its health.

use egui::{Align, Align2, Color32, Rect, Vec2, pos2, vec2};

use crate::content::Interface;
use crate::content::input::Binding;
use crate::content::interface::PartPlace;
use crate::sim::FighterRef;
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::parts::{PartReader, PartStack};

const EMBLEM_SIZE: f32 = 68.0;
const MAX_WEAPON_PIPS: usize = 8;
/// The weapon's row has this `order` among the parts.
const WEAPON_ORDER: i32 = 150;
const WEAPON_HEIGHT: f32 = 20.0;
const TOP_PADDING: f32 = 10.0;
const RIGHT_PADDING: f32 = 14.0;

pub struct VitalsPanel<'a> {
    /// The parts above the weapon's row, and those below it.
    pub stacks: [PartStack<'a>; 2],
    pub weapon: &'a str,
    /// For each usable weapon, whether it is the equipped one.
    pub weapon_slots: Vec<bool>,
    /// The control that switches weapons.
    pub switch: Option<&'a Binding>,
}

fn left_padding(interface: &Interface) -> f32 {
    8.0 + interface.emblem.as_ref().map_or(0.0, |_| EMBLEM_SIZE)
}

impl<'a> VitalsPanel<'a> {
    pub fn new(viewer: &FighterRef<'a>, reader: PartReader<'a>, width: f32) -> Self {
        let FighterRef { character, moveset, identity, .. } = *viewer;
        let mut moves = moveset.moves.iter().map(|(_, definition)| definition);
        let switch = moves.find(|definition| definition.switches_weapon());
        let weapons = character.movesets().filter_map(|moveset| moveset.weapon);
        let weapons = weapons.filter(|weapon| !identity.locked.contains(&weapon.cast()));
        let parts = reader.read(PartPlace::Vitals, viewer).into_iter();
        let (above, below) = parts.partition(|part| part.definition.order <= WEAPON_ORDER);
        let width = width - left_padding(reader.wording.interface) - RIGHT_PADDING;
        Self {
            stacks: [above, below].map(|parts| PartStack { parts, width }),
            weapon: &moveset.title,
            weapon_slots: weapons.map(|weapon| Some(weapon) == moveset.weapon).collect(),
            switch: switch.and_then(|definition| {
                reader.wording.controls.binding_for(definition.inputs.first()?.trigger())
            }),
        }
    }

    pub fn height(&self) -> f32 {
        TOP_PADDING + self.weapon_height() + self.stacks.iter().map(PartStack::height).sum::<f32>()
    }

    /// With the gap below it. A fighter with no weapon to name has no such row.
    fn weapon_height(&self) -> f32 {
        if self.weapon.is_empty() && self.weapon_slots.len() < 2 {
            0.0
        } else {
            WEAPON_HEIGHT + 4.0
        }
    }

    pub fn draw(&self, canvas: &Canvas, area: Rect) {
        if let Some(emblem) = &canvas.interface.emblem {
            let rect = Rect::from_min_size(area.min, Vec2::splat(EMBLEM_SIZE));
            canvas.image(rect, emblem, Color32::WHITE);
        }
        let [above, below] = &self.stacks;
        let corner = area.min + vec2(left_padding(&canvas.interface), TOP_PADDING);
        let column = Rect::from_min_max(corner, area.max - vec2(RIGHT_PADDING, 0.0));
        let upper = column.with_max_y(column.bottom() - self.weapon_height());
        let scale = PartStack::scale_to_fit(above.height() + below.height(), upper.height());
        let top = above.draw_scaled(canvas, upper, Align::Min, scale).min(upper.bottom());
        let row = Rect::from_min_size(pos2(corner.x - 2.0, top), vec2(above.width, WEAPON_HEIGHT));
        self.draw_weapon(canvas, row);
        below.draw_scaled(canvas, column.with_min_y(top + self.weapon_height()), Align::Min, scale);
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
