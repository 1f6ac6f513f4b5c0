//! The screens that consist of a short list of choices.

use super::rebind_capture::RebindCapture;
use super::results::{format_thousands, format_time};
use super::{Menu, MenuContext, MenuRequest, MenuScreen, NetworkRole, RowAction, settings_screen};
use crate::app::input::rebinding::BindingSlot;
use crate::app::storage::progress::SavedCheckpoint;
use crate::content::menus::TitleEntry;
use crate::content::{Id, Level};
use crate::platform::IS_BROWSER;
use crate::sim::Setup;
use crate::ui::menu::{PageLayout, Row, RowValue};

/// The number of "Continue" rows. Older runs appear as newer ones are finished.
const MAX_CONTINUES: usize = 3;

pub fn title(context: &MenuContext) -> Menu {
    let (content, text) = (context.content(), context.text());
    let mut menu = Menu::new(PageLayout::Title, context.tr(&content.title));
    menu.page.subtitle = match context.user.role {
        NetworkRole::Host { guests } => text.hosting.replace("{}", &guests.to_string()),
        _ => text.subtitle.clone(),
    };
    if context.user.awaits_files {
        return menu;
    }
    for checkpoint in context.profile.progress.checkpoints().take(MAX_CONTINUES) {
        let row = Row::new(&text.continue_game);
        match checkpoint.resume(content) {
            Some((setup, run)) => {
                let time = format_time(setup.score.ticks);
                let note = format!("{}  {time}", context.tr(&setup.difficulty_in(content).title));
                let row = row.about(&text.continue_about).with_value(RowValue::Note(note));
                menu.add(row, RowAction::Send(MenuRequest::Continue { setup, run: run.into() }));
            }
            None => menu.add(row.about(&text.continue_lost), RowAction::Disabled),
        }
    }
    let (title, about) = (content.menus.text.play.clone(), String::new());
    let default_entries =
        [TitleEntry { level: content.start, title, about, asks_difficulty: true }];
    let entries = if content.menus.title_entries.is_empty() {
        &default_entries[..]
    } else {
        &content.menus.title_entries
    };
    for TitleEntry { level, title, about, asks_difficulty } in entries {
        let action = match *asks_difficulty && content.difficulties.len() > 1 {
            true => RowAction::Open(MenuScreen::Difficulty(*level)),
            false if checkpoint_to_overwrite(context, *level).is_some() => {
                RowAction::Open(MenuScreen::Replace(*level))
            }
            false => {
                RowAction::Send(MenuRequest::Start { setup: Setup::of(*level), overwritten: None })
            }
        };
        let row = Row::new(context.tr(title)).about(context.tr(about));
        menu.add(row.with_value(best(context, *level, None)), action);
    }
    menu.add(
        Row::new(&text.settings).about(&text.settings_about),
        RowAction::Open(MenuScreen::Settings),
    );
    add_online(&mut menu, context, false);
    add_quit(&mut menu, context, leave_action(true));
    menu
}

pub fn difficulty(context: &MenuContext, level: Id<Level>) -> Menu {
    let (content, text) = (context.content(), context.text());
    let mut menu = Menu::new(PageLayout::Column, &text.difficulty);
    let saved = checkpoint_to_overwrite(context, level);
    if saved.is_some() {
        menu.page.subtitle.clone_from(&text.replaces_checkpoint);
    }
    for (id, difficulty) in content.difficulties.iter() {
        let row = Row::new(context.tr(&difficulty.title)).about(context.tr(&difficulty.about));
        let setup = Setup { difficulty: Some(id), ..Setup::of(level) };
        let best = best(context, level, Some(content.name(id)));
        menu.add(
            row.with_value(best),
            RowAction::Send(MenuRequest::Start { setup, overwritten: saved.clone() }),
        );
    }
    menu
}

pub fn replace(context: &MenuContext, level: Id<Level>) -> Menu {
    let (text, overwritten) = (context.text(), checkpoint_to_overwrite(context, level));
    let start = MenuRequest::Start { setup: Setup::of(level), overwritten };
    confirmation(context, &text.replace_question, &text.replaces_checkpoint, RowAction::Send(start))
}

/// The checkpoint that a new game in this level would replace.
fn checkpoint_to_overwrite(
    context: &MenuContext,
    level: Id<Level>,
) -> Option<Box<SavedCheckpoint>> {
    let saved = context.profile.progress.checkpoint.as_ref();
    saved.filter(|_| context.content().level(level).can_save_checkpoint()).cloned().map(Box::new)
}

pub fn pause(context: &MenuContext) -> Menu {
    let text = context.text();
    let mut menu = Menu::new(PageLayout::Column, &text.paused);
    menu.add(Row::new(&text.resume), RowAction::Back);
    if context.content().rulebook.items.iter().next().is_some() {
        menu.add(Row::new(&text.inventory), RowAction::Open(MenuScreen::Inventory));
    }
    menu.add(Row::new(&text.moves), RowAction::Open(MenuScreen::Moves));
    menu.add(Row::new(&text.settings), RowAction::Open(MenuScreen::Settings));
    add_retry(&mut menu, context);
    add_online(&mut menu, context, true);
    let action = |quits| match context.sim.level().practice {
        true => leave_action(quits),
        false => RowAction::Open(MenuScreen::Leave { quits }),
    };
    menu.add(Row::new(&text.to_title), action(false));
    add_quit(&mut menu, context, action(true));
    menu
}

pub fn defeat(context: &MenuContext) -> Menu {
    let text = context.text();
    let mut menu = Menu::new(PageLayout::Banner, &text.defeat);
    let is_guest = context.user.role == NetworkRole::Guest;
    menu.page.subtitle.clone_from(if is_guest { &text.host_decides } else { &text.defeat_about });
    add_retry(&mut menu, context);
    menu.add(Row::new(&text.to_title), leave_action(false));
    add_quit(&mut menu, context, leave_action(true));
    menu
}

pub fn leave(context: &MenuContext, quits: bool) -> Menu {
    let text = context.text();
    confirmation(context, &text.leave_question, &text.leave_about, leave_action(quits))
}

pub fn reset(context: &MenuContext, tab: settings_screen::SettingsTab) -> Menu {
    confirmation(context, &context.text().reset_question, "", RowAction::Reset(tab))
}

pub fn rebind(context: &MenuContext, RebindCapture { action, slot, .. }: &RebindCapture) -> Menu {
    let text = context.text();
    let mut menu = Menu::new(PageLayout::Dialog, &context.control(action));
    let prompt = if *slot == BindingSlot::Pad { &text.press_pad } else { &text.press_key };
    menu.page.subtitle = format!("{prompt}\n{}", text.press_about);
    menu
}

fn confirmation(context: &MenuContext, title: &str, about: &str, on_yes: RowAction) -> Menu {
    let mut menu = Menu::new(PageLayout::Dialog, title);
    menu.page.subtitle = about.into();
    menu.add(Row::new(&context.text().yes), on_yes);
    menu.add(Row::new(&context.text().no), RowAction::Back);
    menu
}

fn leave_action(quits: bool) -> RowAction {
    RowAction::Send(if quits { MenuRequest::Quit } else { MenuRequest::Title })
}

/// A page cannot close itself.
fn add_quit(menu: &mut Menu, context: &MenuContext, action: RowAction) {
    if !IS_BROWSER {
        menu.add(Row::new(&context.text().quit), action);
    }
}

fn add_retry(menu: &mut Menu, context: &MenuContext) {
    let (text, has_checkpoint) = (context.text(), context.sim.setup().has_checkpoint());
    let label = if has_checkpoint { &text.retry_checkpoint } else { &text.retry };
    if context.user.role != NetworkRole::Guest {
        menu.add(Row::new(label), RowAction::Send(MenuRequest::Retry));
    }
}

fn add_online(menu: &mut Menu, context: &MenuContext, is_in_fight: bool) {
    let text = context.text();
    // In a fight the only choice is to host, which a page cannot do.
    let has_choice = context.user.role != NetworkRole::Guest && !(IS_BROWSER && is_in_fight);
    if context.content().menus.offers_online && has_choice {
        let about = if is_in_fight { "" } else { &text.online_about };
        let action = RowAction::Open(MenuScreen::Online { is_in_fight });
        menu.add(Row::new(&text.online).about(about), action);
    }
}

fn best(context: &MenuContext, level: Id<Level>, difficulty: Option<&str>) -> RowValue {
    let best = context.profile.progress.best_of(context.content().name(level), difficulty);
    best.map_or(RowValue::None, |best| {
        let grade =
            best.grade.as_ref().map_or(String::new(), |grade| format!("  {}", context.tr(grade)));
        RowValue::Note(format!(
            "{} {}{grade}",
            context.text().best,
            format_thousands(best.score.style)
        ))
    })
}
