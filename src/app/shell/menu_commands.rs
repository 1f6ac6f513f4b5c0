//! Passes the menus' commands to the fight, and keeps the menus up to date with it.

use super::Shell;
use crate::app::menus::MenuStack;
use crate::sim::Command;

/// What the menus have asked of the fight in this frame.
#[derive(Default)]
pub(super) struct SentCommands {
    pub is_any: bool,
    /// The main menus' command, and whether it was sent.
    main: Option<(Command, bool)>,
}

impl Shell {
    pub(super) fn advance_menus(&mut self, seconds: f32) {
        self.update_menu_users();
        if let Some(select) = &mut self.select {
            return select.age += seconds;
        }
        let Some(play) = &self.live.play else { return };
        let (sim, profile) = (&play.session.sim, &mut self.profile);
        self.menus.advance(seconds, play.people.input(self.menu_operator), sim, profile);
        for person in play.people.all().iter().filter(|_| !self.menus.is_open()) {
            self.offers[person.number].advance(seconds, &person.input, sim, profile);
        }
    }

    pub(super) fn send_menu_commands(&mut self) -> SentCommands {
        let Some(play) = &mut self.live.play else { return SentCommands::default() };
        let has_controls = play.is_played_by_people() && !play.is_debugger_driving();
        let mut is_any = false;
        let mut send = |menus: &mut MenuStack| {
            let command = menus.command.take()?;
            let slot = play.people.get(menus.user.number).and_then(|person| person.slot);
            let Some(slot) = slot.filter(|_| has_controls) else { return Some((command, false)) };
            // An answer that waited behind another could reach an offer that the player has not seen.
            (!play.is_command_waiting(slot)).then(|| {
                play.send_command(slot, command.clone());
                is_any = true;
                (command, true)
            })
        };
        let main = send(&mut self.menus);
        self.offers.iter_mut().for_each(|offer| drop(send(offer)));
        SentCommands { is_any, main }
    }

    /// Call this after the frame's ticks.
    pub(super) fn follow_fight_in_menus(&mut self, sent: SentCommands) {
        let Some(play) = &self.live.play else { return };
        let sim = &play.session.sim;
        if let Some((command, was_given)) = sent.main {
            self.menus.show_result(&command, (was_given, self.is_paused()), sim, &self.profile);
        }
        let has_controls = play.is_played_by_people() && !play.is_debugger_driving();
        for (number, offer) in self.offers.iter_mut().enumerate() {
            let has_fighter = play.people.get(number).is_some_and(|it| it.fighter(sim).is_some());
            if offer.is_open() || !self.menus.is_open() {
                offer.follow_offer(sim, has_controls && has_fighter && self.run.is_some());
            }
        }
    }
}
