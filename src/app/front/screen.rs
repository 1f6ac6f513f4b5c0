//! The screens, and the menu that each of them makes.

use super::listening::Listening;
use super::{Request, move_list, options, pages, results};
use crate::app::profile::Profile;
use crate::content::input::Bindings;
use crate::content::menus::Text;
use crate::content::{Content, Id, Level};
use crate::sim::{Setup, Sim};
use crate::ui::menu::{Cursor, Layout, Nav, Page, Row};

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Title,
    Difficulty(Id<Level>),
    /// Asks before a new game replaces the checkpoint.
    Replace(Id<Level>),
    Pause,
    Moves,
    Settings,
    Listening(Listening),
    Reset(options::Tab),
    /// Asks before a fight is left.
    Leave {
        quits: bool,
    },
    Defeat,
    /// `first` is what the run began from.
    Results {
        first: Setup,
        is_record: bool,
    },
}

/// What a row does.
pub enum Action {
    Nothing,
    /// It cannot be chosen, and its row says why.
    Refuse,
    Back,
    Open(Screen),
    Ask(Request),
    Turn(options::Turn),
    Rebind(String),
    Reset(options::Tab),
}

/// A page, and an action for each of its rows.
pub struct Menu {
    pub page: Page,
    pub actions: Vec<Action>,
}

/// What pages are made from.
pub struct Facts<'a> {
    pub sim: &'a Sim,
    pub profile: &'a Profile,
    pub is_on_pad: bool,
}

pub struct Open {
    pub screen: Screen,
    pub cursor: Cursor,
    /// Seconds since it opened.
    pub age: f32,
}

impl Screen {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Difficulty(_) => "difficulty",
            Self::Replace(_) => "replace",
            Self::Pause => "pause",
            Self::Moves => "moves",
            Self::Settings => "settings",
            Self::Listening(_) => "rebind",
            Self::Reset(_) => "reset",
            Self::Leave { .. } => "leave",
            Self::Defeat => "defeat",
            Self::Results { .. } => "results",
        }
    }
}

impl Open {
    pub fn new(screen: Screen) -> Self {
        Self { screen, cursor: Cursor::default(), age: 0.0 }
    }

    pub fn menu(&self, facts: &Facts) -> Menu {
        let mut menu = match &self.screen {
            Screen::Title => pages::title(facts),
            Screen::Difficulty(level) => pages::difficulty(facts, *level),
            Screen::Replace(level) => pages::replace(facts, *level),
            Screen::Pause => pages::pause(facts),
            Screen::Moves => move_list::menu(facts, self.cursor.tab),
            Screen::Settings => options::menu(facts, self.cursor.tab),
            Screen::Listening(listening) => return pages::listening(facts, listening),
            Screen::Reset(tab) => pages::reset(facts, *tab),
            Screen::Leave { quits } => pages::leave(facts, *quits),
            Screen::Defeat => pages::defeat(facts),
            Screen::Results { first, is_record } => results::menu(facts, first, *is_record),
        };
        let text = facts.text();
        let mut hints = match menu.actions.get(self.cursor.row) {
            Some(Action::Rebind(_)) => vec![(Nav::Accept, &text.change), (Nav::Clear, &text.clear)],
            Some(Action::Nothing | Action::Turn(_)) | None => Vec::new(),
            Some(_) => vec![(Nav::Accept, &text.select)],
        };
        if !matches!(self.screen, Screen::Title | Screen::Defeat | Screen::Results { .. }) {
            hints.push((Nav::Back, &text.back));
        }
        menu.page.hints = hints.into_iter().map(|(nav, label)| (nav, label.clone())).collect();
        menu
    }
}

impl Menu {
    pub fn new(layout: Layout, title: &str) -> Self {
        Self { page: Page { layout, title: title.into(), ..Page::default() }, actions: Vec::new() }
    }

    pub fn add(&mut self, row: Row, action: Action) {
        self.page.rows.push(row);
        self.actions.push(action);
    }
}

impl<'a> Facts<'a> {
    pub fn content(&self) -> &'a Content {
        self.sim.content()
    }

    pub fn text(&self) -> &'a Text {
        &self.content().menus.text
    }

    pub fn bindings(&self) -> Bindings {
        self.profile.settings.bindings(&self.content().bindings)
    }
}
