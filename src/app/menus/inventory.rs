//! The inventory: the player's items, which can be used and worn here, and their statuses.

use super::{Menu, MenuContext, MenuScreen, MenuStack, RowAction};
use crate::app::storage::profile::Profile;
use crate::content::rulebook::Trigger;
use crate::math::time::TICKS_PER_SECOND;
use crate::sim::{Command, EventKind, FighterRef, Sim};
use crate::ui::Wording;
use crate::ui::menu::{MenuInput, PageLayout, Row};

pub fn menu(context: &MenuContext, tab: usize, focused_row: usize) -> Menu {
    let (text, bindings, fighters) = (context.text(), context.bindings(), context.sim.fighters());
    let empty = if tab == 1 { &text.no_statuses } else { &text.no_items };
    let mut menu = Menu::new(PageLayout::Inventory { empty: empty.clone() }, &text.inventory);
    menu.page.tabs = vec![text.items.clone(), text.statuses.clone()];
    let can_drop = context.content().rulebook.items.iter().any(|(_, item)| item.pickup.is_some());
    menu.page.tabs.extend(can_drop.then(|| text.drop.clone()));
    let wording = context.wording(&bindings);
    match fighters.get(wording.viewer) {
        Some(player) if tab == 0 => add_items(&mut menu, context, &wording, &player, focused_row),
        Some(player) if tab == 1 => add_statuses(&mut menu, context, &wording, &player),
        Some(player) => add_drops(&mut menu, context, &wording, &player),
        None => {}
    }
    menu.page.hints.push((MenuInput::Back, text.back.clone()));
    menu
}

fn add_items(
    menu: &mut Menu,
    context: &MenuContext,
    wording: &Wording,
    player: &FighterRef,
    focused_row: usize,
) {
    let (text, fighter) = (context.text(), player.id.serial);
    for held in player.inventory.all() {
        let Some(item) = context.content().rulebook.items.get(held.item) else { continue };
        let using = Command::UseItem { fighter, item: held.item };
        let wearing = Command::Wear { fighter, item: held.item, is_worn: !held.is_worn };
        let wear_label = if held.is_worn { &text.take_off } else { &text.wear };
        let using = item.can_be_used().then_some((using, &text.use_item));
        let choices: Vec<_> =
            using.into_iter().chain(item.slot.as_ref().map(|_| (wearing, wear_label))).collect();
        if menu.actions.len() == focused_row {
            let hints = [MenuInput::Accept, MenuInput::Clear].into_iter().zip(&choices);
            menu.page.hints =
                hints.map(|(input, (_, label))| (input, String::clone(label))).collect();
        }
        let action = match &choices[..] {
            [] => RowAction::Nothing,
            [(only, _)] => RowAction::Command(only.clone()),
            [(first, _), (second, _), ..] => RowAction::Commands(first.clone(), second.clone()),
        };
        let count = (held.count > 1).then(|| format!("×{}", held.count));
        let notes: Vec<_> =
            held.is_worn.then(|| text.worn.clone()).into_iter().chain(count).collect();
        let row = Row { icon: item.icon.clone(), ..Row::new(&wording.plain(&item.title)) };
        menu.add(row.about(&wording.plain(&item.about)).with_note(notes.join("   ")), action);
    }
}

fn add_drops(menu: &mut Menu, context: &MenuContext, wording: &Wording, player: &FighterRef) {
    for held in player.inventory.all() {
        let item = context.content().rulebook.items.get(held.item);
        let Some(item) = item.filter(|item| item.pickup.is_some()) else { continue };
        let row = Row { icon: item.icon.clone(), ..Row::new(&wording.plain(&item.title)) };
        let row = row.about(&wording.plain(&item.about)).with_note(format!("×{}", held.count));
        let command = Command::DropItem { fighter: player.id.serial, item: held.item };
        menu.add(row, RowAction::Command(command));
        menu.page.hints = vec![(MenuInput::Accept, context.text().drop.clone())];
    }
}

/// A status with neither an icon nor an `about` is the game's own bookkeeping, and is left out.
fn add_statuses(menu: &mut Menu, context: &MenuContext, wording: &Wording, player: &FighterRef) {
    let (book, now) = (&context.content().rulebook, context.sim.rule_state().now);
    for id in player.statuses.distinct().map(|active| active.status) {
        let status = book.statuses.get(id).filter(|it| it.icon.is_some() || !it.about.is_empty());
        let Some(status) = status else { continue };
        let seconds = player.statuses.time_left(id, now).map(|ticks| {
            context.text().seconds.replace("{}", &ticks.div_ceil(TICKS_PER_SECOND).to_string())
        });
        let stacks = Some(player.statuses.stacks(id)).filter(|&stacks| stacks > 1);
        let notes: Vec<_> = seconds.into_iter().chain(stacks.map(|it| format!("×{it}"))).collect();
        let row = Row { icon: status.icon.clone(), ..Row::new(&wording.plain(&status.title)) };
        let row = row.about(&wording.plain(&status.about)).with_note(notes.join("   "));
        menu.add(row, RowAction::Nothing);
    }
}

impl MenuStack {
    /// Call this after the tick that carried out a command of the paused menus, or at once if the
    /// player may not give it. In a fight that goes on behind the menus, it is taken to have worked.
    pub fn show_result(
        &mut self,
        command: &Command,
        (was_given, is_paused): (bool, bool),
        sim: &Sim,
        profile: &Profile,
    ) {
        if !matches!(self.stack.last().map(|open| &open.screen), Some(MenuScreen::Inventory)) {
            return;
        }
        let content = sim.content();
        let (has_worked, starts_move) = match *command {
            Command::UseItem { item, .. } => (
                !is_paused || sim.report().events.iter().any(|event| {
                    matches!(&event.kind, EventKind::Rule(it) if it.trigger == Trigger::ItemUsed && it.name == item.cast())
                }),
                content.rulebook.items.get(item).is_some_and(|item| item.action.is_some()),
            ),
            _ => (true, false),
        };
        let has_new_offer =
            sim.offer(self.user.fighter(sim)).is_some_and(|it| it.opened == sim.tick());
        if !(was_given && has_worked) {
            self.sounds.clear();
            self.sounds.extend(content.menus.sounds.refuse);
            self.status_text = Some(profile.language(content).menu_text.cannot_use.clone());
        } else if starts_move || has_new_offer {
            self.show(None);
        }
    }
}
