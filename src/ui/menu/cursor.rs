//! The focus on a menu page, and how menu inputs change it.

use egui::{Pos2, Rect};

use super::{MenuInput, Page, PageLayout, RowValue};
use crate::content::rulebook::ChoiceStyle;

/// Something on a page that can be hovered over or clicked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitTarget {
    Tab(usize),
    /// A row, a column, and the input that a click there sends.
    Row(usize, usize, Option<MenuInput>),
    /// The slider in this row.
    Slider(usize),
    Input(MenuInput),
}

/// The result of a menu input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuEvent {
    Moved,
    Chosen,
    Cleared,
    /// The focused row's number has been set to this value.
    Set(u32),
    Back,
}

#[derive(Default)]
pub struct MenuCursor {
    pub tab: usize,
    pub row: usize,
    pub column: usize,
    first_visible_row: usize,
    visible_rows: usize,
    /// The clickable areas as last drawn, normalised to the window. Later ones are on top.
    pub hit_areas: Vec<(Rect, HitTarget)>,
    /// The slider that the last click was on.
    dragged_slider: Option<Rect>,
}

impl MenuCursor {
    pub fn handle_input(&mut self, input: MenuInput, page: &Page) -> Option<MenuEvent> {
        let row_count = page.rows.len().max(1);
        self.row = self.row.min(row_count - 1);
        let before = (self.tab, self.row, self.column);
        let cycle = |index: usize, count: usize, is_forward: bool| {
            (index + if is_forward { 1 } else { count.max(1) - 1 }) % count.max(1)
        };
        let is_inventory = matches!(page.layout, PageLayout::Inventory { .. });
        let style =
            if let PageLayout::Offer(offer) = &page.layout { Some(offer.style) } else { None };
        match (input, page.rows.get(self.row).map(|row| &row.value)) {
            (MenuInput::Left | MenuInput::Right, _) if style == Some(ChoiceStyle::Cards) => {
                self.row = cycle(self.row, row_count, input == MenuInput::Right)
            }
            (MenuInput::Left | MenuInput::Right, _) if is_inventory => {
                self.open_tab(cycle(self.tab, page.tabs.len(), input == MenuInput::Right));
            }
            (MenuInput::Clear, Some(_)) if is_inventory => return Some(MenuEvent::Cleared),
            (MenuInput::Accept, None) if style == Some(ChoiceStyle::Dialogue) => {
                return Some(MenuEvent::Chosen);
            }
            (MenuInput::Up | MenuInput::Down, _) => {
                self.row = cycle(self.row, row_count, input == MenuInput::Down)
            }
            (
                MenuInput::Left | MenuInput::Right | MenuInput::Accept,
                Some(RowValue::Range(number)),
            ) => {
                let value = number.stepped(input != MenuInput::Left);
                let has_changed =
                    value != number.value && !(number.is_slider && input == MenuInput::Accept);
                return has_changed.then_some(MenuEvent::Set(value));
            }
            (MenuInput::Left | MenuInput::Right, Some(RowValue::Bindings(cells))) => {
                self.column = cycle(self.column, cells.len(), input == MenuInput::Right);
            }
            (MenuInput::Left | MenuInput::Right, Some(RowValue::Input(_)))
            | (MenuInput::PreviousTab | MenuInput::NextTab, _) => {
                let is_forward = matches!(input, MenuInput::Right | MenuInput::NextTab);
                self.open_tab(cycle(self.tab, page.tabs.len(), is_forward));
            }
            (MenuInput::Accept, Some(_)) => return Some(MenuEvent::Chosen),
            (MenuInput::Clear, Some(RowValue::Bindings(_))) => return Some(MenuEvent::Cleared),
            (MenuInput::Back, _) => return Some(MenuEvent::Back),
            (MenuInput::Scroll(delta), _) => {
                let (first, visible) = (self.first_visible_row, self.visible_rows.max(1));
                let first =
                    first.saturating_add_signed(delta).min(row_count.saturating_sub(visible));
                self.first_visible_row = first;
                self.row = self.row.clamp(first, first + visible - 1);
            }
            (MenuInput::Hover(pos), _) => match self.target_at(pos)?.1 {
                HitTarget::Row(row, column, _) => (self.row, self.column) = (row, column),
                HitTarget::Slider(row) => self.row = row,
                HitTarget::Tab(_) | HitTarget::Input(_) => {}
            },
            (MenuInput::Click(pos), _) => return self.click(pos, page),
            (MenuInput::Drag(pos), Some(RowValue::Range(number))) => {
                let slider = self.dragged_slider?;
                let value =
                    number.value_at(((pos.x - slider.left()) / slider.width()).clamp(0.0, 1.0));
                return (value != number.value).then_some(MenuEvent::Set(value));
            }
            _ => {}
        }
        ((self.tab, self.row, self.column) != before).then_some(MenuEvent::Moved)
    }

    /// The input of the hint that a click is on. Any other input is returned as it is.
    pub fn resolve_click(&self, input: MenuInput) -> MenuInput {
        match input {
            MenuInput::Click(pos)
                if let Some((_, HitTarget::Input(hinted))) = self.target_at(pos) =>
            {
                hinted
            }
            _ => input,
        }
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

    fn click(&mut self, pos: Pos2, page: &Page) -> Option<MenuEvent> {
        self.dragged_slider = None;
        let (area, target) = self.target_at(pos)?;
        let moved = self.handle_input(MenuInput::Hover(pos), page);
        match target {
            HitTarget::Tab(tab) => self.open_tab(tab).then_some(MenuEvent::Moved),
            HitTarget::Row(.., None) => moved,
            HitTarget::Row(.., Some(input)) | HitTarget::Input(input) => {
                self.handle_input(input, page)
            }
            HitTarget::Slider(_) => {
                self.dragged_slider = Some(area);
                self.handle_input(MenuInput::Drag(pos), page)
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

    fn target_at(&self, pos: Pos2) -> Option<(Rect, HitTarget)> {
        self.hit_areas.iter().rfind(|(area, _)| area.contains(pos)).copied()
    }
}
