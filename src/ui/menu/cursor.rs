//! Where the player is on a page, and what the menu's controls do there.

use egui::{Pos2, Rect};

use super::{Nav, Page, Value};

/// Something on a page that can be pointed at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Tab(usize),
    /// A row and its column. A click does what the control would.
    Row(usize, usize, Option<Nav>),
    Bar(usize),
    Control(Nav),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Moved,
    Chosen,
    Cleared,
    /// The dial under the cursor has been turned to this.
    Set(u32),
    Back,
}

#[derive(Default)]
pub struct Cursor {
    pub tab: usize,
    pub row: usize,
    pub column: usize,
    /// The first row on show, and how many fit.
    pub(super) window: (usize, usize),
    /// As last drawn, in shares of the window. Later ones lie on top.
    pub spots: Vec<(Rect, Spot)>,
    /// The bar that the last click was on.
    dragged: Option<Rect>,
}

impl Cursor {
    pub fn act(&mut self, nav: Nav, page: &Page) -> Option<Outcome> {
        let rows = page.rows.len().max(1);
        self.row = self.row.min(rows - 1);
        let before = (self.tab, self.row, self.column);
        let round = |at: usize, count: usize, is_on: bool| {
            (at + if is_on { 1 } else { count.max(1) - 1 }) % count.max(1)
        };
        match (nav, page.rows.get(self.row).map(|row| &row.value)) {
            (Nav::Up | Nav::Down, _) => self.row = round(self.row, rows, nav == Nav::Down),
            (Nav::Left | Nav::Right | Nav::Accept, Some(Value::Dial(dial))) => {
                let to = dial.stepped(nav != Nav::Left);
                let is_turned = to != dial.at && !(dial.is_bar && nav == Nav::Accept);
                return is_turned.then_some(Outcome::Set(to));
            }
            (Nav::Left | Nav::Right, Some(Value::Cells(cells))) => {
                self.column = round(self.column, cells.len(), nav == Nav::Right);
            }
            (Nav::Left | Nav::Right, Some(Value::Input(_)))
            | (Nav::TabBefore | Nav::TabAfter, _) => {
                let is_on = matches!(nav, Nav::Right | Nav::TabAfter);
                self.open_tab(round(self.tab, page.tabs.len(), is_on));
            }
            (Nav::Accept, Some(_)) => return Some(Outcome::Chosen),
            (Nav::Clear, Some(Value::Cells(_))) => return Some(Outcome::Cleared),
            (Nav::Back, _) => return Some(Outcome::Back),
            (Nav::Scroll(by), _) => {
                let (first, shown) = (self.window.0, self.window.1.max(1));
                let first = first.saturating_add_signed(by).min(rows.saturating_sub(shown));
                (self.window.0, self.row) = (first, self.row.clamp(first, first + shown - 1));
            }
            (Nav::Hover(at), _) => match self.spot_at(at)?.1 {
                Spot::Row(row, column, _) => (self.row, self.column) = (row, column),
                Spot::Bar(row) => self.row = row,
                Spot::Tab(_) | Spot::Control(_) => {}
            },
            (Nav::Click(at), _) => return self.click(at, page),
            (Nav::Drag(at), Some(Value::Dial(dial))) => {
                let bar = self.dragged?;
                let to = dial.at_share(((at.x - bar.left()) / bar.width()).clamp(0.0, 1.0));
                return (to != dial.at).then_some(Outcome::Set(to));
            }
            _ => {}
        }
        ((self.tab, self.row, self.column) != before).then_some(Outcome::Moved)
    }

    /// Scrolls so that the cursor is among the `room` rows on show, and returns those.
    pub(super) fn show(&mut self, rows: usize, room: usize) -> std::ops::Range<usize> {
        let shown = room.min(rows).max(1);
        self.row = self.row.min(rows.saturating_sub(1));
        let first = self.window.0.clamp((self.row + 1).saturating_sub(shown), self.row);
        self.window = (first.min(rows.saturating_sub(shown)), shown);
        self.window.0..(self.window.0 + shown).min(rows)
    }

    fn click(&mut self, at: Pos2, page: &Page) -> Option<Outcome> {
        self.dragged = None;
        let (area, spot) = self.spot_at(at)?;
        let moved = self.act(Nav::Hover(at), page);
        match spot {
            Spot::Tab(tab) => self.open_tab(tab).then_some(Outcome::Moved),
            Spot::Row(.., None) => moved,
            Spot::Row(.., Some(nav)) | Spot::Control(nav) => self.act(nav, page),
            Spot::Bar(_) => {
                self.dragged = Some(area);
                self.act(Nav::Drag(at), page)
            }
        }
    }

    /// Returns whether it was another.
    fn open_tab(&mut self, tab: usize) -> bool {
        let is_new = tab != self.tab;
        if is_new {
            *self = Self { tab, ..Self::default() };
        }
        is_new
    }

    fn spot_at(&self, at: Pos2) -> Option<(Rect, Spot)> {
        self.spots.iter().rfind(|(area, _)| area.contains(at)).copied()
    }
}
