//! The character select: a card for each person, side by side.

use egui::{Align2, Rect, Vec2, pos2, vec2};

use super::layouts::faint;
use super::{HitTarget, MenuInput, PagePainter, PlayerCard};
use crate::ui::canvas::TextStyle;

const CARD_SIZE: Vec2 = vec2(250.0, 290.0);
const GAP: f32 = 16.0;

impl PagePainter<'_> {
    pub(super) fn draw_players_page(&mut self, cards: &[PlayerCard], vacancies: usize, join: &str) {
        self.dim_scene(0.8);
        let (size, colors) = (self.canvas.size, self.canvas.colors);
        let count = (cards.len() + vacancies).max(1) as f32;
        let stride = ((size.x - 48.0) / count).min(CARD_SIZE.x + GAP);
        let top = (size.y - CARD_SIZE.y) / 2.0 + 12.0;
        let style = TextStyle::heading(36.0, colors.text).shrink_to_fit(size.x * 0.7);
        let heading = pos2(size.x / 2.0, top * 0.55);
        self.canvas.styled_text(heading, Align2::CENTER_CENTER, &self.page.title, style);
        self.canvas.divider(heading + vec2(0.0, 28.0), 360.0, colors.accent);
        for index in 0..cards.len() + vacancies {
            let left = (size.x - stride * count + GAP) / 2.0 + stride * index as f32;
            let area = Rect::from_min_size(pos2(left, top), vec2(stride - GAP, CARD_SIZE.y));
            match cards.get(index) {
                Some(card) => self.draw_player_card(area, card),
                None => self.draw_vacancy(area, join),
            }
        }
    }

    fn draw_player_card(&mut self, area: Rect, card: &PlayerCard) {
        let (canvas, colors) = (self.canvas.clone(), self.canvas.colors);
        let color = colors.player(card.slot);
        canvas.panel(area.expand(if card.is_ready { 3.0 } else { 1.0 }), color);
        canvas.panel(area, colors.opaque_panel);
        let at = |depth: f32| area.center_top() + vec2(0.0, depth);
        canvas.player_badge(at(52.0), 26.0, card.slot);
        let rows = [
            (
                &card.character,
                124.0,
                [(MenuInput::Left, Vec2::LEFT), (MenuInput::Right, Vec2::RIGHT)],
            ),
            (&card.team, 176.0, [(MenuInput::Up, Vec2::UP), (MenuInput::Down, Vec2::DOWN)]),
        ];
        for ((text, depth, arrows), can_change) in rows.into_iter().zip(card.can_change) {
            let style = TextStyle::heading(19.0, colors.text).shrink_to_fit(area.width() - 56.0);
            canvas.styled_text(at(depth), Align2::CENTER_CENTER, text, style);
            for ((input, direction), side) in
                arrows.into_iter().zip([-1.0, 1.0]).filter(|_| can_change)
            {
                let centre = at(depth) + vec2(side * (area.width() / 2.0 - 16.0), 0.0);
                let (base, across) = (centre - direction * 4.0, direction.rot90() * 7.0);
                canvas.polygon([base + across, centre + direction * 6.0, base - across], color);
                // The mouse goes with the keyboard.
                if !card.is_on_pad {
                    let target = Rect::from_center_size(centre, Vec2::splat(32.0));
                    self.add_hit_area(target, HitTarget::Input(input));
                }
            }
        }
        let style = TextStyle::heading(20.0, if card.is_ready { color } else { colors.muted });
        match MenuInput::Accept.hint_binding(card.is_on_pad).filter(|_| card.status.is_empty()) {
            Some(binding) => canvas.input_icon(at(246.0), Align2::CENTER_CENTER, &binding, 26.0),
            None => {
                let style = style.shrink_to_fit(area.width() - 20.0);
                canvas.styled_text(at(246.0), Align2::CENTER_CENTER, &card.status, style)
            }
        };
    }

    fn draw_vacancy(&self, area: Rect, join: &str) {
        let (canvas, colors) = (&self.canvas, self.canvas.colors);
        canvas.panel(area.expand(1.0), faint(colors.muted));
        canvas.panel(area, colors.opaque_panel);
        let style = TextStyle::heading(20.0, colors.muted).shrink_to_fit(area.width() - 20.0);
        canvas.styled_text(area.center() - vec2(0.0, 40.0), Align2::CENTER_CENTER, join, style);
        for (is_on_pad, depth) in [(true, 4.0), (false, 44.0)] {
            if let Some(binding) = MenuInput::Accept.hint_binding(is_on_pad) {
                canvas.input_icon(
                    area.center() + vec2(0.0, depth),
                    Align2::CENTER_CENTER,
                    &binding,
                    26.0,
                );
            }
        }
    }
}
