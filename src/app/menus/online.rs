//! The screens for hosting a match and for joining one.

use super::{Menu, MenuContext, MenuRequest, RowAction};
use crate::platform::IS_BROWSER;
use crate::ui::menu::{PageLayout, Row};

/// This machine's part in a match.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum NetworkRole {
    #[default]
    Offline,
    Host {
        guests: usize,
    },
    Guest,
}

#[derive(Clone, Copy)]
pub enum OnlineRequest {
    Host,
    CopyInvite,
    StopHosting,
    /// With the invite that is on the clipboard.
    Join {
        is_spectator: bool,
    },
}

pub fn menu(context: &MenuContext, is_in_fight: bool) -> Menu {
    let text = context.text();
    let mut menu = Menu::new(PageLayout::Column, &text.online);
    let mut add = |label: &str, about: &str, request| {
        menu.add(Row::new(label).about(about), RowAction::Send(MenuRequest::Online(request)));
    };
    if let NetworkRole::Host { guests } = context.user.role {
        add(&text.copy_invite, &text.copy_invite_about, OnlineRequest::CopyInvite);
        add(&text.stop_hosting, &text.stop_hosting_about, OnlineRequest::StopHosting);
        menu.page.subtitle = text.hosting.replace("{}", &guests.to_string());
        return menu;
    }
    if !IS_BROWSER {
        add(&text.host, &text.host_about, OnlineRequest::Host);
    }
    if !is_in_fight {
        add(&text.join, &text.join_about, OnlineRequest::Join { is_spectator: false });
        add(&text.watch, &text.join_about, OnlineRequest::Join { is_spectator: true });
    }
    menu
}

/// What a guest sees until the host's fight runs.
pub fn waiting(context: &MenuContext, is_connected: bool) -> Menu {
    let text = context.text();
    let title = if is_connected { &text.waiting_for_host } else { &text.connecting };
    let mut menu = Menu::new(PageLayout::Dialog, title);
    menu.add(Row::new(&text.to_title), RowAction::Send(MenuRequest::Title));
    menu
}

pub fn message(context: &MenuContext, title: &str, about: &str) -> Menu {
    let mut menu = Menu::new(PageLayout::Dialog, title);
    menu.page.subtitle = about.into();
    menu.add(Row::new(&context.text().ok), RowAction::Back);
    menu
}
