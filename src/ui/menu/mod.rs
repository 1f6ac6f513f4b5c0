//! Menus: pages of rows, a cursor that any device can move, and the code that draws them.

mod catalogue;
mod cursor;
mod input;
mod layouts;
mod offer_page;
mod offers;
mod page;
mod players;
mod results;
mod rows;

use egui::{Align2, Pos2, Rect, pos2, vec2};

pub use cursor::{HitTarget, MenuCursor, MenuEvent};
pub use input::MenuInput;
pub use offer_page::offer_page;
pub use page::{
    InputToken, OfferHeading, Page, PageLayout, PlayerCard, RangeValue, ResultLine, ResultsCard,
    Row, RowValue,
};

use super::canvas::TextStyle;
use super::{Canvas, ControlScheme};

/// The height of the footer, which holds the input hints.
const FOOTER_HEIGHT: f32 = 46.0;
/// How long a page takes to fade in.
const FADE_IN_SECONDS: f32 = 0.18;

/// Draws one page for one frame.
struct PagePainter<'a> {
    canvas: Canvas,
    page: &'a Page,
    cursor: &'a mut MenuCursor,
    /// Seconds since the page opened.
    age: f32,
    controls: ControlScheme<'a>,
}

/// Draws a page, and records its clickable areas in `cursor`. `age` is in seconds since it opened.
pub fn draw(
    canvas: &Canvas,
    page: &Page,
    cursor: &mut MenuCursor,
    age: f32,
    controls: ControlScheme,
) {
    cursor.hit_areas.clear();
    let mut painter = PagePainter { canvas: canvas.clone(), page, cursor, age, controls };
    match &page.layout {
        PageLayout::Title | PageLayout::Column => painter.draw_column_page(),
        PageLayout::Table => painter.draw_table_page(),
        PageLayout::Inventory { empty } => painter.draw_inventory_page(empty),
        PageLayout::Offer(heading) => painter.draw_offer_page(heading),
        PageLayout::Players { cards, vacancies, join } => {
            painter.draw_players_page(cards, *vacancies, join)
        }
        PageLayout::Dialog => painter.draw_dialog_page(),
        PageLayout::Banner => painter.draw_banner_page(),
        PageLayout::Results(card) => painter.draw_results_page(card),
    }
    painter.draw_hints();
}

impl PagePainter<'_> {
    /// A cubic ease-out from 0 to 1, which begins `start` seconds after the page opens.
    fn ease_out(&self, start: f32, seconds: f32) -> f32 {
        1.0 - (1.0 - ((self.age - start) / seconds).clamp(0.0, 1.0)).powi(3)
    }

    /// Darkens the scene. Whatever is drawn afterwards fades in.
    fn dim_scene(&mut self, opacity: f32) {
        let canvas = &self.canvas;
        canvas.rounded_rect(
            canvas.rect().expand(2.0),
            0.0,
            canvas.colors.opaque_panel.gamma_multiply(opacity),
        );
        self.canvas = canvas.faded(self.ease_out(0.0, FADE_IN_SECONDS));
    }

    fn add_hit_area(&mut self, area: Rect, target: HitTarget) {
        let [min, max] = [area.min, area.max].map(|pos| self.canvas.to_window(pos));
        self.cursor.hit_areas.push((Rect::from_min_max(min, max), target));
    }

    /// Draws a clickable icon for a menu input, and returns its bounds.
    fn draw_input_hint(&mut self, pos: Pos2, anchor: Align2, input: MenuInput) -> Rect {
        let icon = input
            .hint_binding(self.controls.is_on_pad)
            .map(|binding| self.canvas.input_icon(pos, anchor, &binding, 22.0));
        let area = icon.unwrap_or(Rect::from_pos(pos));
        self.add_hit_area(area.expand(6.0), HitTarget::Input(input));
        area
    }

    fn draw_hints(&mut self) {
        if matches!(self.page.layout, PageLayout::Title) {
            let width = 120.0 * (self.page.hints.len().max(1) + 1) as f32;
            let backdrop = Rect::from_min_size(
                (self.canvas.size - vec2(width, FOOTER_HEIGHT - 3.0)).to_pos2(),
                vec2(width + 2.0, 36.0),
            );
            self.canvas.fading_panel(backdrop, [130.0, 0.0], self.canvas.colors.panel);
        }
        let mut pos = (self.canvas.size - vec2(32.0, FOOTER_HEIGHT / 2.0 + 2.0)).to_pos2();
        for (input, label) in self.page.hints.iter().rev() {
            let style = TextStyle::body(16.0, self.canvas.colors.text).shrink_to_fit(150.0);
            let label_bounds = self.canvas.styled_text(pos, Align2::RIGHT_CENTER, label, style);
            self.add_hit_area(label_bounds.expand(6.0), HitTarget::Input(*input));
            let icon = self.draw_input_hint(
                pos2(label_bounds.left() - 8.0, pos.y),
                Align2::RIGHT_CENTER,
                *input,
            );
            pos.x = icon.left() - 24.0;
        }
    }
}
