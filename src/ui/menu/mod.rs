//! Menus: pages of rows, a cursor that any device moves, and how they are drawn.

mod card;
mod cursor;
mod layouts;
mod nav;
mod page;
mod rows;

use egui::{Align2, Pos2, Rect, pos2, vec2};

pub use cursor::{Cursor, Outcome, Spot};
pub use nav::Nav;
pub use page::{Card, Dial, Layout, Page, Row, Tally, Token, Value};

use super::Canvas;
use super::canvas::Pen;

/// The height kept for the hints along the foot.
const FOOT: f32 = 46.0;
/// Seconds that a page takes to appear.
const FADE: f32 = 0.18;

/// One drawing of a page.
struct Brush<'a> {
    canvas: Canvas,
    page: &'a Page,
    cursor: &'a mut Cursor,
    /// Seconds since the page opened.
    age: f32,
    is_on_pad: bool,
}

/// Leaves in `cursor` where everything was drawn, for the pointer to find.
pub fn draw(canvas: &Canvas, page: &Page, cursor: &mut Cursor, age: f32, is_on_pad: bool) {
    cursor.spots.clear();
    let mut brush = Brush { canvas: canvas.clone(), page, cursor, age, is_on_pad };
    match &page.layout {
        Layout::Title | Layout::Column => brush.column(),
        Layout::Sheet => brush.sheet(),
        Layout::Dialog => brush.dialog(),
        Layout::Banner => brush.banner(),
        Layout::Results(card) => brush.results(card),
    }
    brush.hints();
}

impl Brush<'_> {
    /// From 0 to 1, slowing as it ends, over `seconds` from `start`.
    fn eased(&self, start: f32, seconds: f32) -> f32 {
        1.0 - (1.0 - ((self.age - start) / seconds).clamp(0.0, 1.0)).powi(3)
    }

    /// Darkens the fight. What is drawn after it fades in.
    fn dim(&mut self, opacity: f32) {
        let canvas = &self.canvas;
        canvas.rounded(canvas.rect().expand(2.0), 0.0, canvas.colors.solid.gamma_multiply(opacity));
        self.canvas = canvas.faded(self.eased(0.0, FADE));
    }

    fn spot(&mut self, area: Rect, spot: Spot) {
        let share = |at: Pos2| (at.to_vec2() / self.canvas.size).to_pos2();
        self.cursor.spots.push((Rect::from_min_max(share(area.min), share(area.max)), spot));
    }

    /// A control that can also be clicked. Returns the space that it took.
    fn control(&mut self, at: Pos2, anchor: Align2, nav: Nav) -> Rect {
        let cap = nav.cap(self.is_on_pad).map(|cap| self.canvas.cap(at, anchor, &cap, 22.0));
        let area = cap.unwrap_or(Rect::from_pos(at));
        self.spot(area.expand(6.0), Spot::Control(nav));
        area
    }

    fn hints(&mut self) {
        if matches!(self.page.layout, Layout::Title) {
            let shade = Rect::from_min_size(
                (self.canvas.size - vec2(240.0, FOOT - 3.0)).to_pos2(),
                vec2(242.0, 36.0),
            );
            self.canvas.band(shade, [130.0, 0.0], self.canvas.colors.panel);
        }
        let mut at = (self.canvas.size - vec2(32.0, FOOT / 2.0 + 2.0)).to_pos2();
        for (nav, label) in self.page.hints.iter().rev() {
            let pen = Pen::body(16.0, self.canvas.colors.text).within(150.0);
            let words = self.canvas.write(at, Align2::RIGHT_CENTER, label, pen);
            self.spot(words.expand(6.0), Spot::Control(*nav));
            let cap = self.control(pos2(words.left() - 8.0, at.y), Align2::RIGHT_CENTER, *nav);
            at.x = cap.left() - 24.0;
        }
    }
}
