//! The screens that are a short list of choices.

use super::listening::Listening;
use super::results::{clock, grouped};
use super::{Action, Facts, Menu, Request, Screen, options};
use crate::app::progress::Checkpoint;
use crate::app::rebinding::Slot;
use crate::content::menus::Offer;
use crate::content::{Id, Level};
use crate::sim::Setup;
use crate::ui::menu::{Layout, Row, Value};

/// Rows for runs to go on with. Older ones come into view as these are finished.
const MAX_CONTINUES: usize = 3;

pub fn title(facts: &Facts) -> Menu {
    let (content, text) = (facts.content(), facts.text());
    let mut menu = Menu::new(Layout::Title, &content.title);
    menu.page.subtitle.clone_from(&text.subtitle);
    for checkpoint in facts.profile.progress.checkpoints().take(MAX_CONTINUES) {
        let row = Row::new(&text.continue_game);
        match checkpoint.resume(content) {
            Some((setup, run)) => {
                let time = clock(setup.score.ticks);
                let note = format!("{}  {time}", setup.difficulty_in(content).title);
                let row = row.about(&text.continue_about).with(Value::Note(note));
                menu.add(row, Action::Ask(Request::Continue(setup, run.into())));
            }
            None => menu.add(row.about(&text.continue_lost), Action::Refuse),
        }
    }
    let (title, about) = (text.play.clone(), String::new());
    let usual = [Offer { level: content.start, title, about, asks_difficulty: true }];
    let offers = if content.menus.offers.is_empty() { &usual[..] } else { &content.menus.offers };
    for Offer { level, title, about, asks_difficulty } in offers {
        let action = match *asks_difficulty && content.difficulties.len() > 1 {
            true => Action::Open(Screen::Difficulty(*level)),
            false if at_stake(facts, *level).is_some() => Action::Open(Screen::Replace(*level)),
            false => Action::Ask(Request::Start(Setup::of(*level), None)),
        };
        menu.add(Row::new(title).about(about).with(best(facts, *level, None)), action);
    }
    menu.add(Row::new(&text.settings).about(&text.settings_about), Action::Open(Screen::Settings));
    menu.add(Row::new(&text.quit), Action::Ask(Request::Quit));
    menu
}

pub fn difficulty(facts: &Facts, level: Id<Level>) -> Menu {
    let (content, text) = (facts.content(), facts.text());
    let mut menu = Menu::new(Layout::Column, &text.difficulty);
    let saved = at_stake(facts, level);
    if saved.is_some() {
        menu.page.subtitle.clone_from(&text.replaces_checkpoint);
    }
    for (id, own) in content.difficulties.iter() {
        let row = Row::new(&own.title).about(&own.about);
        let setup = Setup { difficulty: Some(id), ..Setup::of(level) };
        let best = best(facts, level, Some(content.name(id)));
        menu.add(row.with(best), Action::Ask(Request::Start(setup, saved.clone())));
    }
    menu
}

pub fn replace(facts: &Facts, level: Id<Level>) -> Menu {
    let (text, start) = (facts.text(), Request::Start(Setup::of(level), at_stake(facts, level)));
    question(facts, (&text.replace_question, &text.replaces_checkpoint), Action::Ask(start))
}

/// The checkpoint that a new game in this level would replace.
fn at_stake(facts: &Facts, level: Id<Level>) -> Option<Box<Checkpoint>> {
    let saved = facts.profile.progress.checkpoint.as_ref();
    saved.filter(|_| facts.content().level(level).keeps_progress()).cloned().map(Box::new)
}

pub fn pause(facts: &Facts) -> Menu {
    let text = facts.text();
    let mut menu = Menu::new(Layout::Column, &text.paused);
    menu.add(Row::new(&text.resume), Action::Back);
    menu.add(Row::new(&text.moves), Action::Open(Screen::Moves));
    menu.add(Row::new(&text.settings), Action::Open(Screen::Settings));
    menu.add(retry(facts), Action::Ask(Request::Retry));
    for (label, quits) in [(&text.to_title, false), (&text.quit, true)] {
        let action = match facts.sim.level().practice {
            true => departure(quits),
            false => Action::Open(Screen::Leave { quits }),
        };
        menu.add(Row::new(label), action);
    }
    menu
}

pub fn defeat(facts: &Facts) -> Menu {
    let text = facts.text();
    let mut menu = Menu::new(Layout::Banner, &text.defeat);
    menu.page.subtitle.clone_from(&text.defeat_about);
    menu.add(retry(facts), Action::Ask(Request::Retry));
    menu.add(Row::new(&text.to_title), departure(false));
    menu.add(Row::new(&text.quit), departure(true));
    menu
}

pub fn leave(facts: &Facts, quits: bool) -> Menu {
    let text = facts.text();
    question(facts, (&text.leave_question, &text.leave_about), departure(quits))
}

pub fn reset(facts: &Facts, tab: options::Tab) -> Menu {
    question(facts, (&facts.text().reset_question, ""), Action::Reset(tab))
}

pub fn listening(facts: &Facts, Listening { action, slot, .. }: &Listening) -> Menu {
    let text = facts.text();
    let mut menu = Menu::new(Layout::Dialog, &facts.content().menus.control(action));
    let ask = if *slot == Slot::Pad { &text.press_pad } else { &text.press_key };
    menu.page.subtitle = format!("{ask}\n{}", text.press_about);
    menu
}

fn question(facts: &Facts, (title, about): (&str, &str), on_yes: Action) -> Menu {
    let mut menu = Menu::new(Layout::Dialog, title);
    menu.page.subtitle = about.into();
    menu.add(Row::new(&facts.text().yes), on_yes);
    menu.add(Row::new(&facts.text().no), Action::Back);
    menu
}

fn departure(quits: bool) -> Action {
    Action::Ask(if quits { Request::Quit } else { Request::Title })
}

fn retry(facts: &Facts) -> Row {
    let text = facts.text();
    Row::new(facts.sim.setup().checkpoint.map_or(&text.retry, |_| &text.retry_checkpoint))
}

fn best(facts: &Facts, level: Id<Level>, difficulty: Option<&str>) -> Value {
    let best = facts.profile.progress.best_of(facts.content().name(level), difficulty);
    best.map_or(Value::None, |best| {
        let grade = best.grade.as_ref().map_or(String::new(), |grade| format!("  {grade}"));
        Value::Note(format!("{} {}{grade}", facts.text().best, grouped(best.score.style)))
    })
}
