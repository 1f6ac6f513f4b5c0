//! The focus on a menu page, and how menu inputs change it.

use egui::{Pos2, Rect};

use super::{Nav, Page, Value};

/// Something on a page that can be hovered over or clicked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Tab(usize),
    /// A row, a column, and the input that a click there sends.
    Row(usize, usize, Option<Nav>),
    /// The slider in this row.
    Bar(usize),
    Control(Nav),
}

/// The result of a menu input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Moved,
    Chosen,
    Cleared,
    /// The focused row's number has been set to this value.
    Set(u32),
    Back,
}

#[derive(Default)]
pub struct Cursor {
    pub tab: usize,
    pub row: usize,
    pub column: usize,
    first_visible_row: usize,
    visible_rows: usize,
    /// The clickable areas as last drawn, normalised to the window. Later ones are on top.
    pub spots: Vec<(Rect, Spot)>,
    /// The slider that the last click was on.
    dragged_slider: Option<Rect>,
}

impl Cursor {
    pub fn act(&mut self, input: Nav, page: &Page) -> Option<Outcome> {
        let row_count = page.rows.len().max(1);
        self.row = self.row.min(row_count - 1);
        let before = (self.tab, self.row, self.column);
        let cycle = |index: usize, count: usize, is_forward: bool| {
            (index + if is_forward { 1 } else { count.max(1) - 1 }) % count.max(1)
        };
        match (input, page.rows.get(self.row).map(|row| &row.value)) {
            (Nav::Up | Nav::Down, _) => self.row = cycle(self.row, row_count, input == Nav::Down),
            (Nav::Left | Nav::Right | Nav::Accept, Some(Value::Dial(number))) => {
                let value = number.stepped(input != Nav::Left);
                let has_changed = value != number.at && !(number.is_bar && input == Nav::Accept);
                return has_changed.then_some(Outcome::Set(value));
            }
            (Nav::Left | Nav::Right, Some(Value::Cells(cells))) => {
                self.column = cycle(self.column, cells.len(), input == Nav::Right);
            }
            (Nav::Left | Nav::Right, Some(Value::Input(_)))
            | (Nav::PreviousTab | Nav::NextTab, _) => {
                let is_forward = matches!(input, Nav::Right | Nav::NextTab);
                self.open_tab(cycle(self.tab, page.tabs.len(), is_forward));
            }
            (Nav::Accept, Some(_)) => return Some(Outcome::Chosen),
            (Nav::Clear, Some(Value::Cells(_))) => return Some(Outcome::Cleared),
            (Nav::Back, _) => return Some(Outcome::Back),
            (Nav::Scroll(delta), _) => {
                let (first, visible) = (self.first_visible_row, self.visible_rows.max(1));
                let first =
                    first.saturating_add_signed(delta).min(row_count.saturating_sub(visible));
                self.first_visible_row = first;
                self.row = self.row.clamp(first, first + visible - 1);
            }
            (Nav::Hover(pos), _) => match self.target_at(pos)?.1 {
                Spot::Row(row, column, _) => (self.row, self.column) = (row, column),
                Spot::Bar(row) => self.row = row,
                Spot::Tab(_) | Spot::Control(_) => {}
            },
            (Nav::Click(pos), _) => return self.click(pos, page),
            (Nav::Drag(pos), Some(Value::Dial(number))) => {
                let slider = self.dragged_slider?;
                let value =
                    number.value_at(((pos.x - slider.left()) / slider.width()).clamp(0.0, 1.0));
                return (value != number.at).then_some(Outcome::Set(value));
            }
            _ => {}
        }
        ((self.tab, self.row, self.column) != before).then_some(Outcome::Moved)
    }

    /// Scrolls the focused row into view, given room for `capacity` rows. Returns the visible rows.
    pub(super) fn scroll_into_view(
        &mut self,
        row_count: usize,
        capacity: usize,
    ) -> std::ops::Range<usize> {
        let visible = capacity.min(row_count).max(1);
        self.row = self.row.min(row_count.saturating_sub(1));
        let first = self.first_visible_row.clamp((self.row + 1).saturating_sub(visible), self.row);
        self.first_visible_row = first.min(row_count.saturating_sub(visible));
        self.visible_rows = visible;
        self.first_visible_row..(self.first_visible_row + visible).min(row_count)
    }

    fn click(&mut self, pos: Pos2, page: &Page) -> Option<Outcome> {
        self.dragged_slider = None;
        let (area, target) = self.target_at(pos)?;
        let moved = self.act(Nav::Hover(pos), page);
        match target {
            Spot::Tab(tab) => self.open_tab(tab).then_some(Outcome::Moved),
            Spot::Row(.., None) => moved,
            Spot::Row(.., Some(input)) | Spot::Control(input) => self.act(input, page),
            Spot::Bar(_) => {
                self.dragged_slider = Some(area);
                self.act(Nav::Drag(pos), page)
            }
        }
    }

    /// Returns whether the tab changed.
    fn open_tab(&mut self, tab: usize) -> bool {
        let is_new = tab != self.tab;
        if is_new {
            *self = Self { tab, ..Self::default() };
        }
        is_new
    }

    fn target_at(&self, pos: Pos2) -> Option<(Rect, Spot)> {
        self.spots.iter().rfind(|(area, _)| area.contains(pos)).copied()
    }
}
