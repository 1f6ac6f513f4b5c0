//! The menu screens, and the page that each one builds.

use super::offer::OfferScreen;
use super::rebind_capture::RebindCapture;
use super::{
    MenuRequest, NetworkRole, inventory, move_list, online, pages, results, settings_screen,
};
use crate::app::storage::profile::Profile;
use crate::app::storage::settings::Settings;
use crate::content::input::Bindings;
use crate::content::languages::Language;
use crate::content::menus::MenuText;
use crate::content::{Content, Id, Level};
use crate::scene::viewers;
use crate::sim::{Command, FighterId, Setup, Sim};
use crate::ui::menu::{MenuCursor, MenuInput, Page, PageLayout, Row};
use crate::ui::{ControlScheme, Wording};

/// It opens the character select, on screens that have no tabs.
pub const PLAYERS_INPUT: MenuInput = MenuInput::PreviousTab;

#[derive(Clone, Debug, PartialEq)]
pub enum MenuScreen {
    Title,
    Difficulty(Id<Level>),
    /// Asks for confirmation before a new game overwrites the checkpoint.
    Replace(Id<Level>),
    Pause,
    Moves,
    Inventory,
    Offer(OfferScreen),
    Settings,
    Rebind(RebindCapture),
    Reset(settings_screen::SettingsTab),
    /// Asks for confirmation before leaving a fight.
    Leave {
        quits: bool,
    },
    Online {
        is_in_fight: bool,
    },
    /// A guest waits for the host's fight.
    Waiting {
        is_connected: bool,
    },
    /// Its words are already translated.
    Message {
        title: String,
        about: String,
    },
    Defeat,
    /// `first` is the setup that the run began with.
    Results {
        first: Setup,
        is_record: bool,
    },
}

/// What choosing a row does.
pub enum RowAction {
    Nothing,
    /// The row is disabled, and its description says why.
    Disabled,
    Back,
    Open(MenuScreen),
    Send(MenuRequest),
    /// Gives a command to the fight, as part of the player's input.
    Command(Command),
    /// A command for Accept, and another for Clear.
    Commands(Command, Command),
    SetValue(settings_screen::SetValue),
    /// The row's value is an index into the game's languages.
    SetLanguage,
    Rebind(String),
    Reset(settings_screen::SettingsTab),
}

/// A page, and an action for each of its rows.
pub struct Menu {
    pub page: Page,
    pub actions: Vec<RowAction>,
}

/// The person whose settings, moves, items and choices the menus show.
#[derive(Clone, Copy, Default)]
pub struct MenuUser {
    pub number: usize,
    pub slot: Option<usize>,
    pub role: NetworkRole,
    /// The title screen has no rows until the whole game has been downloaded.
    pub awaits_files: bool,
}

impl MenuUser {
    pub fn fighter(self, sim: &Sim) -> FighterId {
        viewers(sim, self.slot)[0]
    }
}

/// The state that pages are built from.
pub struct MenuContext<'a> {
    pub sim: &'a Sim,
    pub profile: &'a Profile,
    pub user: MenuUser,
    pub is_on_pad: bool,
}

pub struct OpenScreen {
    pub screen: MenuScreen,
    pub cursor: MenuCursor,
    /// Seconds since it opened.
    pub age: f32,
    /// A screen that carries on from one like it does not.
    pub fades_in: bool,
}

impl MenuScreen {
    pub fn leads_to_players(&self, content: &Content) -> bool {
        matches!(self, Self::Title | Self::Pause) && content.local_players > 1
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Difficulty(_) => "difficulty",
            Self::Replace(_) => "replace",
            Self::Pause => "pause",
            Self::Moves => "moves",
            Self::Inventory => "inventory",
            Self::Offer(_) => "offer",
            Self::Settings => "settings",
            Self::Rebind(_) => "rebind",
            Self::Reset(_) => "reset",
            Self::Leave { .. } => "leave",
            Self::Online { .. } => "online",
            Self::Waiting { .. } => "waiting",
            Self::Message { .. } => "message",
            Self::Defeat => "defeat",
            Self::Results { .. } => "results",
        }
    }
}

impl OpenScreen {
    pub fn new(screen: MenuScreen) -> Self {
        Self { screen, cursor: MenuCursor::default(), age: 0.0, fades_in: true }
    }

    pub fn menu(&self, context: &MenuContext) -> Menu {
        let mut menu = match &self.screen {
            MenuScreen::Title => pages::title(context),
            MenuScreen::Difficulty(level) => pages::difficulty(context, *level),
            MenuScreen::Replace(level) => pages::replace(context, *level),
            MenuScreen::Pause => pages::pause(context),
            MenuScreen::Moves => move_list::menu(context, self.cursor.tab),
            MenuScreen::Inventory => {
                return inventory::menu(context, self.cursor.tab, self.cursor.row);
            }
            MenuScreen::Offer(offer) => return offer.menu(context),
            MenuScreen::Settings => settings_screen::menu(context, self.cursor.tab),
            MenuScreen::Rebind(capture) => return pages::rebind(context, capture),
            MenuScreen::Reset(tab) => pages::reset(context, *tab),
            MenuScreen::Leave { quits } => pages::leave(context, *quits),
            MenuScreen::Online { is_in_fight } => online::menu(context, *is_in_fight),
            MenuScreen::Waiting { is_connected } => online::waiting(context, *is_connected),
            MenuScreen::Message { title, about } => online::message(context, title, about),
            MenuScreen::Defeat => pages::defeat(context),
            MenuScreen::Results { first, is_record } => results::menu(context, first, *is_record),
        };
        let text = context.text();
        let mut hints = match menu.actions.get(self.cursor.row) {
            Some(RowAction::Rebind(_)) => {
                vec![(MenuInput::Accept, &text.change), (MenuInput::Clear, &text.clear)]
            }
            Some(RowAction::Nothing | RowAction::SetValue(_) | RowAction::SetLanguage) | None => {
                Vec::new()
            }
            Some(_) => vec![(MenuInput::Accept, &text.select)],
        };
        if self.screen.leads_to_players(context.content()) && !context.user.awaits_files {
            hints.insert(0, (PLAYERS_INPUT, &text.players));
        }
        if !matches!(
            self.screen,
            MenuScreen::Title
                | MenuScreen::Waiting { .. }
                | MenuScreen::Defeat
                | MenuScreen::Results { .. }
        ) {
            hints.push((MenuInput::Back, &text.back));
        }
        menu.page.hints = hints.into_iter().map(|(input, label)| (input, label.clone())).collect();
        menu
    }
}

impl Menu {
    pub fn new(layout: PageLayout, title: &str) -> Self {
        Self { page: Page { layout, title: title.into(), ..Page::default() }, actions: Vec::new() }
    }

    pub fn add(&mut self, row: Row, action: RowAction) {
        self.page.rows.push(row);
        self.actions.push(action);
    }
}

impl<'a> MenuContext<'a> {
    pub fn content(&self) -> &'a Content {
        self.sim.content()
    }

    pub fn language(&self) -> &'a Language {
        self.profile.language(self.content())
    }

    /// Already translated.
    pub fn text(&self) -> &'a MenuText {
        &self.language().menu_text
    }

    /// Translates a text from the game's files.
    pub fn tr<'text>(&self, source: &'text str) -> &'text str
    where
        'a: 'text,
    {
        self.language().interface.tr(source)
    }

    /// The label of a bindable action.
    pub fn control(&self, action: &str) -> String {
        self.tr(&self.content().menus.control(action)).into()
    }

    /// `bindings` are those of [`Self::bindings`].
    pub fn wording<'b>(&'b self, bindings: &'b Bindings) -> Wording<'b> {
        Wording {
            sim: self.sim,
            interface: &self.language().interface,
            key_labels: &self.profile.hardware.key_labels,
            controls: ControlScheme { bindings, is_on_pad: self.is_on_pad },
            viewer: self.fighter(),
        }
    }

    pub fn fighter(&self) -> FighterId {
        self.user.fighter(self.sim)
    }

    pub fn settings(&self) -> Settings {
        self.profile.settings.of(self.user.number)
    }

    pub fn bindings(&self) -> Bindings {
        self.settings().bindings(&self.content().bindings)
    }
}
