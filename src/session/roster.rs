//! Players join and leave a session, and its slots change hands.

use super::controller::Controller;
use super::{InputSource, Session};
use crate::sim::{Command, Intent, MAX_PLAYERS, Seat};

impl Session {
    /// Fills a slot on the next tick that can take a command for it.
    pub fn join(&mut self, slot: usize, seat: Seat, source: InputSource) {
        self.set_source(slot, source);
        self.send_join(slot, seat);
    }

    pub fn leave(&mut self, slot: usize) {
        self.send_command(slot, Command::Leave { slot: slot as u8 });
    }

    /// Gives a slot's controls to someone else, who starts with no button down.
    pub fn set_source(&mut self, slot: usize, source: InputSource) {
        if let Some(controller) = self.controller(slot) {
            controller.hand_over(source);
        }
    }

    pub fn source(&self, slot: usize) -> Option<&InputSource> {
        self.controllers.get(slot).map(|controller| &controller.source)
    }

    #[cfg(feature = "client")]
    pub fn has_waiting_command(&self, slot: usize) -> bool {
        self.controllers.get(slot).is_some_and(|controller| !controller.waiting.is_empty())
    }

    /// Whether a slot is filled, or will be once its waiting commands have been sent.
    pub fn is_taken(&self, slot: usize) -> bool {
        let mut waiting = self.controllers.get(slot).into_iter().flat_map(|it| &it.waiting);
        match waiting.rfind(|command| command.changes_roster()) {
            Some(command) => matches!(**command, Command::Join { .. }),
            None => self.sim.setup().is_filled(slot),
        }
    }

    /// By slot, the intents of the tick that has just run, with their commands. Given to
    /// [`Sim::step`](crate::sim::Sim::step), they run that tick again.
    pub fn last_intents(&self) -> impl Iterator<Item = &Intent> {
        let tick = self.played().checked_sub(1);
        self.controllers.iter().filter_map(move |controller| controller.recorded.get(tick?))
    }

    fn send_join(&mut self, slot: usize, Seat { character, team }: Seat) {
        self.send_command(slot, Command::Join { slot: slot as u8, character, team });
    }

    /// `None` beyond the last slot that a fight can have.
    pub(super) fn controller(&mut self, slot: usize) -> Option<&mut Controller> {
        (slot < MAX_PLAYERS).then(|| self.add_slots(slot + 1))?;
        self.controllers.get_mut(slot)
    }

    /// Makes sure of this many controllers. A new one has been idle so far.
    pub(super) fn add_slots(&mut self, count: usize) {
        while self.controllers.len() < count {
            let mut controller = Controller::new(InputSource::Person);
            controller.recorded.resize(self.recorded().len(), Intent::default());
            self.controllers.push(controller);
        }
    }

    /// After a restart, nobody who had joined or was about to is left out. A recording has its own
    /// commands for that.
    pub(super) fn keep_joins_of(&mut self, previous: Self) {
        let setup = previous.sim.setup();
        for (slot, controller) in previous.controllers.into_iter().enumerate() {
            let is_recorded = matches!(controller.source, InputSource::Replay(_));
            if !is_recorded && setup.is_filled(slot) && !self.first.is_filled(slot) {
                self.send_join(slot, setup.seat(slot));
            }
            let waiting = controller.waiting.into_iter().filter(|command| command.changes_roster());
            self.controllers[slot].waiting.extend(waiting);
        }
    }
}
