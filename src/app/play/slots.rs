//! Everything that the people at this machine do to the session: they join it, leave it, send it
//! their menus' commands, and step it. Each has one method here.

use smallvec::SmallVec;

use super::Gameplay;
use super::network::Network;
use crate::session::InputSource;
use crate::session::net::SeatRequest;
use crate::sim::{Command, Intent, MAX_PLAYERS};

/// By slot. It is `None` for a slot that nobody at this machine has.
pub type LocalIntents = [Option<Intent>; MAX_PLAYERS];

impl Gameplay {
    /// Gives a slot to a person who has none: that of a bot or of an idle player, or else a new one.
    /// They stay without one if the fight is full.
    pub fn join(&mut self, number: usize) {
        let (unattended, empty) = (self.unattended_slot(), self.empty_slots().next());
        let Some(person) = self.people.get_mut(number).filter(|it| it.slot.is_none()) else {
            return;
        };
        if let Network::Guest(visit) = &mut self.network {
            self.is_spectating = false;
            return visit.sit(number, SeatRequest::of(person.seat, self.session.sim.content()));
        }
        person.slot = unattended.or(empty);
        match (unattended, empty) {
            (Some(slot), _) => self.session.set_source(slot, InputSource::Person),
            (None, Some(slot)) => self.session.join(slot, person.seat, InputSource::Person),
            (None, None) => {}
        }
        person.reset_camera(&self.session.sim);
    }

    /// Takes a person out of the fight, and frees their device.
    pub fn leave(&mut self, number: usize) {
        match (&mut self.network, self.people.get(number).and_then(|person| person.slot)) {
            (Network::Guest(visit), _) => visit.client.stand(number),
            (_, Some(slot)) => self.session.leave(slot),
            (_, None) => {}
        }
        self.people.remove(number);
    }

    /// A guest's people give up their slots, and stay to join the host's next fight.
    pub fn stand_all(&mut self) {
        let Network::Guest(visit) = &mut self.network else { return };
        let has_joined = visit.client.has_joined();
        for person in self.people.all_mut().iter_mut().filter(|_| has_joined) {
            person.slot = None;
            visit.client.stand(person.number);
        }
        self.people.set_gathering(false);
    }

    /// Sends a command from the menus of the person in `slot`, or from the debugger.
    pub fn send_command(&mut self, slot: usize, command: Command) {
        match &mut self.network {
            Network::Guest(visit) => visit.send_command(slot, command),
            _ => self.session.send_command(slot, command),
        }
    }

    /// Whether a command of this slot's has not been carried out yet.
    pub fn is_command_waiting(&self, slot: usize) -> bool {
        match &self.network {
            Network::Guest(visit) => visit.is_command_waiting(slot),
            _ => self.session.has_waiting_command(slot),
        }
    }

    pub fn join_all(&mut self) {
        let waiting = self.people.all().iter().filter(|person| person.slot.is_none());
        for number in waiting.map(|person| person.number).collect::<Vec<_>>() {
            self.join(number);
        }
    }

    /// A slot that is in play, and that no person has.
    pub fn unattended_slot(&self) -> Option<usize> {
        let is_attended = |slot| self.people.all().iter().any(|person| person.slot == Some(slot));
        (0..MAX_PLAYERS).find(|&slot| {
            self.session.is_taken(slot) && !is_attended(slot) && !self.network.is_remote(slot)
        })
    }

    /// In the order in which newcomers get them.
    pub fn empty_slots(&self) -> impl Iterator<Item = usize> {
        (0..MAX_PLAYERS).filter(|&slot| !self.session.is_taken(slot))
    }

    /// Runs one tick of the session.
    pub(super) fn step_session(&mut self, intents: LocalIntents) {
        if let Network::Host(hosting) = &mut self.network
            && hosting.parked.is_none()
        {
            // Somebody who has only just joined has a slot, but no fighter to give an intent for.
            let slots = self.people.all().iter().filter_map(|person| person.slot);
            let local = slots.map(|slot| (slot, intents[slot].clone().unwrap_or_default()));
            return hosting.host.step(&mut self.session, &Vec::from_iter(local));
        }
        let sim = &self.session.sim;
        let idle = |slot: usize| sim.players().get(slot).map(|it| sim.idle_intent(it.fighter));
        let intents: SmallVec<[Intent; MAX_PLAYERS]> = (intents.into_iter().enumerate())
            .map(|(slot, intent)| intent.or_else(|| idle(slot)).unwrap_or_default())
            .collect();
        if self.takes_snapshots {
            self.rewind.step(&mut self.session, intents);
        } else {
            self.session.step(intents);
        }
    }

    /// Whether the people's devices play the fight, and not a bot or a replay.
    pub fn is_played_by_people(&self) -> bool {
        !self.people.all().is_empty() && !self.is_spectating && self.session.is_played_by_person()
    }

    /// Gives the people the slots that a fight has begun with, in order.
    pub(super) fn seat_people(&mut self) {
        let mut slots = self.session.sim.present_slots();
        self.people.renumber();
        self.people.all_mut().iter_mut().for_each(|person| person.slot = slots.next());
        self.watched = None;
    }

    /// Somebody who only watches moves on to the next player, or back to the previous one.
    pub fn watch_next(&mut self, is_forward: bool) {
        let sim = &self.session.sim;
        let slots: Vec<usize> = sim.present_slots().collect();
        let current = sim.slot_of(self.scene.viewers(sim)[0]);
        let index = slots.iter().position(|&slot| Some(slot) == current).unwrap_or(0);
        let step = if is_forward { 1 } else { slots.len().saturating_sub(1) };
        self.watched = slots.get((index + step) % slots.len().max(1)).copied();
    }

    /// Tells the scene whom to show the fight to.
    pub(super) fn update_viewers(&mut self) {
        if self.is_played_by_people() {
            self.watched = None;
        }
        self.scene.slots.clear();
        match self.watched {
            Some(slot) => self.scene.slots.push(slot),
            None => self.scene.slots.extend(self.people.all().iter().filter_map(|it| it.slot)),
        }
    }
}
