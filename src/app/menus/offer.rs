//! The screen on which the player answers dialogue, cards or a shop. It is open for as long as the
//! simulation has an offer for them. Each person has a stack that holds nothing else.

use super::{Menu, MenuContext, MenuScreen, MenuStack, OpenScreen, RowAction};
use crate::app::input::devices::{ControlChange, Shortcut};
use crate::app::storage::profile::Profile;
use crate::content::Id;
use crate::content::rulebook::Choice;
use crate::sim::{Command, FighterId, Sim};
use crate::ui::menu::{MenuInput, PageLayout, offer_page};

/// The seconds for which an offer that interrupts the fight ignores the fighter's buttons.
const OPENING_GUARD: f32 = 0.5;
/// A press that it ignores keeps it guarded for this long, so that mashing never gets through.
const MASHING_GUARD: f32 = 0.35;
/// The seconds for which new options ignore the fighter's buttons, so that a double press of the
/// one that turns the lines does not also reply.
const OPTIONS_GUARD: f32 = 0.25;

#[derive(Clone, Debug, PartialEq)]
pub struct OfferScreen {
    /// The choice and the tick on which it was opened.
    offer: (Id<Choice>, u32),
    line: usize,
    /// The screen's age until which the fighter's buttons do not answer.
    guarded_until: f32,
    /// Whether the player may still be fighting.
    is_interrupting: bool,
}

impl OfferScreen {
    pub fn menu(&self, context: &MenuContext) -> Menu {
        let (fighter, bindings) = (context.fighter(), context.bindings());
        let Some(offer) = context.sim.offer(fighter) else {
            return Menu::new(PageLayout::Column, "");
        };
        let page = offer_page(&offer, self.line, &context.wording(&bindings), context.text());
        let actions =
            offer.options.iter().take(page.rows.len()).map(|offered| match offered.can_pay {
                true => RowAction::Command(choose(fighter, Some(offered.index))),
                false => RowAction::Disabled,
            });
        Menu { actions: actions.collect(), page }
    }
}

fn choose(fighter: FighterId, option: Option<u16>) -> Command {
    Command::Choose { fighter: fighter.serial, option }
}

impl MenuStack {
    /// Opens, changes or closes the offer's screen, to match the simulation. `can_answer` is false
    /// while a bot or a replay has the controls.
    pub fn follow_offer(&mut self, sim: &Sim, can_answer: bool) {
        let wanted = sim.offer(self.user.fighter(sim)).filter(|_| can_answer);
        let wanted = wanted.map(|offer| (offer.id, offer.opened));
        let shown = match self.root() {
            Some(MenuScreen::Offer(screen)) => Some(screen.offer),
            _ => None,
        };
        if wanted == shown {
            return;
        }
        let is_interrupting = shown.is_none();
        let screen = wanted.map(|offer| {
            let guarded_until = if is_interrupting { OPENING_GUARD } else { OPTIONS_GUARD };
            let screen = OfferScreen { offer, line: 0, guarded_until, is_interrupting };
            OpenScreen { fades_in: is_interrupting, ..OpenScreen::new(MenuScreen::Offer(screen)) }
        });
        self.stack = screen.into_iter().collect();
        self.on_screen_changed();
    }

    /// Handles a press on the offer. Returns a shortcut that opens a menu over it.
    pub fn press_on_offer(
        &mut self,
        change: &ControlChange,
        sim: &Sim,
        profile: &mut Profile,
    ) -> Option<Shortcut> {
        change.is_down.then_some(())?;
        let can_leave = sim.offer(self.user.fighter(sim))?.can_leave;
        let bindings = profile.settings.of(self.user.number).bindings(&sim.content().bindings);
        // The button that starts a conversation also carries it on.
        let mut interact = bindings.actions().filter(|(name, _)| name == "interact");
        let interacts =
            interact.any(|(_, bound)| bound.iter().any(|it| it.control == change.control));
        let input =
            self.navigation.press(&change.control).or(interacts.then_some(MenuInput::Accept));
        let OpenScreen { screen: MenuScreen::Offer(screen), age, .. } = self.stack.last_mut()?
        else {
            return None;
        };
        let is_guarded = change.is_for_fighter && *age < screen.guarded_until;
        let answers =
            matches!(input, Some(MenuInput::Accept | MenuInput::Back | MenuInput::Click(_)));
        if is_guarded && screen.is_interrupting && (answers || input.is_none()) {
            screen.guarded_until = screen.guarded_until.max(*age + MASHING_GUARD);
        }
        match (input.filter(|&input| input != MenuInput::Back || can_leave), change.shortcut) {
            _ if is_guarded && answers => {}
            (Some(input), _) => _ = self.navigate(input, sim, profile),
            (_, shortcut) => return shortcut.filter(|&shortcut| shortcut != Shortcut::Retry),
        }
        None
    }

    /// Shows the offer's next line or, after the last, leaves it.
    pub(super) fn turn_line(&mut self, sim: &Sim) -> Option<()> {
        let lines = sim.offer(self.user.fighter(sim))?.choice.lines.len();
        let OpenScreen { screen: MenuScreen::Offer(screen), age, .. } = self.stack.last_mut()?
        else {
            return None;
        };
        if screen.line + 1 >= lines {
            self.leave_offer(sim);
            return Some(());
        }
        (screen.line, screen.is_interrupting) = (screen.line + 1, false);
        screen.guarded_until = if screen.line + 1 == lines { *age + OPTIONS_GUARD } else { 0.0 };
        self.sounds.extend(sim.content().menus.sounds.moved);
        Some(())
    }

    pub(super) fn leave_offer(&mut self, sim: &Sim) {
        self.sounds.extend(sim.content().menus.sounds.back);
        self.command = Some(choose(self.user.fighter(sim), None));
    }
}
