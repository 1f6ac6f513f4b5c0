//! Gives guests their player slots, and keeps the fight's roster in step with them.

use super::Notice;
use super::guest::{Guest, Seated};
use crate::session::net::MAX_SEATS;
use crate::session::net::link::Channel;
use crate::session::net::wire::ToClient;
use crate::session::{InputSource, Session};
use crate::sim::{Intent, MAX_PLAYERS, RoundPhase, Seat};

pub struct Seating {
    capacity: usize,
    /// By slot, the identity of the guest who last had it.
    last_holders: [Option<u64>; MAX_PLAYERS],
    /// By slot, whether the bot gets it back when its guest leaves.
    was_bot: [bool; MAX_PLAYERS],
}

impl Seating {
    pub fn new(capacity: usize) -> Self {
        let (last_holders, was_bot) = Default::default();
        Self { capacity: capacity.min(MAX_PLAYERS), last_holders, was_bot }
    }

    /// Seats one of the people of the guest at `index`, and tells the guest. `None` if it is full.
    pub fn sit(
        &mut self,
        guests: &mut [Guest],
        (index, seat): (usize, usize),
        choice: Seat,
        session: &mut Session,
        notices: &mut Vec<Notice>,
    ) -> Option<()> {
        if guests[index].seats[seat].is_some() {
            return Some(());
        }
        let slot = self.free_slot(guests, guests[index].identity, session);
        let guest = &mut guests[index];
        let answer = ToClient::Seated { seat: seat as u8, slot: slot.map(|slot| slot as u8) };
        guest.connection.send(Channel::Stream, &answer);
        let slot = slot?;
        guest.seats[seat] = Some(Seated { slot, choice, input: None });
        (guest.was_seated[seat], self.last_holders[slot]) = (true, Some(guest.identity));
        self.was_bot[slot] = false;
        self.take_slot(slot, choice, session);
        notices.push(Notice::Joined(slot));
        Some(())
    }

    /// Those that are empty or the bot's.
    pub fn free_slots(&self, guests: &[Guest], session: &Session) -> impl Iterator<Item = usize> {
        (0..self.capacity).filter(move |&slot| {
            (!session.is_taken(slot) || is_bot(session, slot))
                && !guests.iter().flat_map(Guest::slots).any(|held| held == slot)
        })
    }

    /// Its own former slot comes first, then one that no other guest has left, and among those the bot's.
    fn free_slot(&self, guests: &[Guest], identity: u64, session: &Session) -> Option<usize> {
        self.free_slots(guests, session).min_by_key(|&slot| {
            let holder = self.last_holders[slot];
            (holder != Some(identity), holder.is_some(), !is_bot(session, slot))
        })
    }

    /// It does nothing if a person has the slot already.
    fn take_slot(&mut self, slot: usize, choice: Seat, session: &mut Session) {
        if is_bot(session, slot) {
            self.was_bot[slot] = true;
            session.set_source(slot, InputSource::Person);
            // The fighter must leave to come back as the guest has chosen.
            if choice != Seat::default() && may_leave_briefly(session) {
                session.leave(slot);
                session.join(slot, choice, InputSource::Person);
            }
        }
        if !session.is_taken(slot) {
            self.was_bot[slot] = false;
            session.join(slot, choice, InputSource::Person);
        }
    }

    pub fn stand(
        &mut self,
        guest: &mut Guest,
        seat: usize,
        session: &mut Session,
        notices: &mut Vec<Notice>,
    ) {
        let Some(Seated { slot, .. }) = guest.seats[seat].take() else { return };
        match self.was_bot[slot] {
            true => session.set_source(slot, InputSource::Bot),
            false => session.leave(slot),
        }
        notices.push(Notice::Left(slot));
    }

    /// A new fight may lack the guests' slots, or have given them to the bot or to local people.
    pub fn keep_seats(
        &mut self,
        guests: &mut [Guest],
        session: &mut Session,
        local: &[(usize, Intent)],
        notices: &mut Vec<Notice>,
    ) {
        for place in (0..guests.len()).flat_map(|index| (0..MAX_SEATS).map(move |it| (index, it))) {
            let seated = &mut guests[place.0].seats[place.1];
            let Some(Seated { slot, choice, .. }) = *seated else { continue };
            if local.iter().any(|(own, _)| *own == slot) {
                *seated = None;
                self.sit(guests, place, choice, session, notices);
            } else {
                self.take_slot(slot, choice, session);
            }
        }
    }
}

fn is_bot(session: &Session, slot: usize) -> bool {
    session.is_taken(slot) && matches!(session.source(slot), Some(InputSource::Bot))
}

/// Once a match's first round has begun, a side that is empty for one tick has lost.
fn may_leave_briefly(session: &Session) -> bool {
    session.sim.round().is_none_or(|round| {
        round.number == 1 && round.countdown.map_or(round.phase == RoundPhase::Waiting, |it| it > 2)
    })
}
