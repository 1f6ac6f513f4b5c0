//! Lets guests in, reads what they send, and drops those who break the rules.

use std::time::Duration;

use super::guest::{FLOOD, Guest, Handshake, MALFORMED};
use super::{Host, Notice};
use crate::math::FloatOps;
use crate::session::Session;
use crate::session::net::connection::Connection;
use crate::session::net::link::{Channel, Packet};
use crate::session::net::wire::{self, ToClient, ToHost};
use crate::session::net::{FULL, MAX_SEATS, VERSION, printable};
use crate::sim::MAX_PLAYERS;

const MAX_SPECTATORS: usize = 8;
/// How many guests may have connected and not yet been answered.
pub const MAX_ARRIVING: usize = 8;
/// How long a guest has to say hello.
const HELLO_TIMEOUT: Duration = Duration::from_secs(15);
/// A newcomer may be a player whose last connection has not timed out yet. So it waits while a
/// guest has been quiet for the first time, and that guest is dropped after the second.
const QUIET: Duration = Duration::from_millis(300);
const GONE: Duration = Duration::from_secs(2);
/// A client sends 60 updates a second, which cost 1 each. It may save up for a stall.
const ALLOWANCE_PER_SECOND: f32 = 240.0;
const MAX_ALLOWANCE: f32 = 1200.0;
const REQUEST_COST: f32 = 20.0;
const BYTES_PER_COST: f32 = 2000.0;

/// Why a guest goes.
enum Departure {
    Disconnected,
    Refused(String),
}

impl<T: Into<String>> From<T> for Departure {
    fn from(reason: T) -> Self {
        Self::Refused(reason.into())
    }
}

impl Host {
    pub(super) fn accept_guests(&mut self) {
        while self.guests.iter().filter(|guest| !guest.is_member()).count() < MAX_ARRIVING
            && let Some(link) = self.listener.accept()
        {
            self.connections_made += 1;
            self.guests.push(Guest::new(Connection::new(link, self.connections_made)));
        }
    }

    pub(super) fn read_messages(&mut self, session: &mut Session) {
        self.keep_guests(session, |host, index, session| {
            let guest = &mut host.guests[index];
            guest.connection.conditions = host.conditions;
            let packets = guest.connection.poll().map_err(|_| Departure::Disconnected)?;
            let (now, bytes) = (guest.connection.age(), guest.connection.traffic().bytes_received);
            if bytes != guest.last_heard.0 {
                guest.last_heard = (bytes, now);
            }
            let (left, since) = guest.allowance;
            let earned = (now - since).as_secs_f32() * ALLOWANCE_PER_SECOND;
            guest.allowance = (MAX_ALLOWANCE.at_most(left + earned), now);
            packets.into_iter().try_for_each(|packet| host.read(index, packet, session))?;
            match &host.guests[index] {
                guest if !guest.is_member() && now > HELLO_TIMEOUT => {
                    Err("it took too long to join".into())
                }
                guest if guest.is_left_behind(&host.history) => {
                    Err("it fell a minute behind the fight".into())
                }
                _ => Ok(()),
            }
        });
    }

    fn read(&mut self, index: usize, packet: Packet, session: &mut Session) -> Result<(), String> {
        let guest = &mut self.guests[index];
        let message = wire::decode::<ToHost>(&packet.bytes).map_err(|_| MALFORMED)?;
        let cost = if matches!(message, ToHost::Update(_)) { 1.0 } else { REQUEST_COST };
        guest.allowance.0 -= cost + packet.bytes.len() as f32 / BYTES_PER_COST;
        if guest.allowance.0 < 0.0 {
            return Err(FLOOD.into());
        }
        let seat_index = |seat: u8| Some(seat.into()).filter(|&it| it < MAX_SEATS).ok_or(MALFORMED);
        match (&guest.handshake, message) {
            (Handshake::AwaitsVersion, ToHost::Version(version)) if version == VERSION => {
                guest.handshake = Handshake::AwaitsHello;
            }
            (Handshake::AwaitsVersion, ToHost::Version(version)) => {
                return Err(format!(
                    "the host runs Quillon {VERSION}, and the guest runs {version}; use the same one"
                ));
            }
            (
                Handshake::AwaitsHello,
                ToHost::Hello { identity, manifest, is_spectator, first_seats },
            ) => {
                let is_edited = |path: &str| self.edited.contains_key(path);
                self.manifest.refusal(&manifest, is_edited).map_or(Ok(()), Err)?;
                (guest.identity, guest.manifest) = (identity, manifest);
                guest.is_spectator = is_spectator;
                let seats = first_seats.into_iter().enumerate();
                let seats = seats.filter_map(|(seat, request)| Some((seat, request?)));
                guest.handshake = Handshake::AwaitsAnswer(seats.collect());
            }
            (Handshake::Member, ToHost::Update(update)) => {
                guest.read_update(update, self.history.newest())?;
            }
            (Handshake::Member, ToHost::Sit(seat, request)) => {
                let (seat, content) = (seat_index(seat)?, session.sim.content());
                let choice = request.resolve(content);
                self.seating.sit(
                    &mut self.guests,
                    (index, seat),
                    choice,
                    session,
                    &mut self.notices,
                );
            }
            (Handshake::Member, ToHost::Stand(seat)) => {
                self.seating.stand(guest, seat_index(seat)?, session, &mut self.notices);
            }
            (Handshake::Member, ToHost::NeedState { differs_at }) => {
                let is_news = !std::mem::replace(&mut guest.has_asked_for_state, true);
                self.notices.extend(differs_at.filter(|_| is_news).map(Notice::Desync));
            }
            _ => return Err(MALFORMED.into()),
        }
        Ok(())
    }

    pub(super) fn answer_hellos(&mut self, session: &mut Session) {
        if !self.guests.iter().any(|guest| matches!(guest.handshake, Handshake::AwaitsAnswer(_))) {
            return;
        }
        let silence = |guest: &Guest| match guest.slots().next() {
            Some(_) => guest.connection.age() - guest.last_heard.1,
            None => Duration::ZERO,
        };
        self.keep_guests(session, |host, index, _| match silence(&host.guests[index]) < GONE {
            true => Ok(()),
            false => Err(Departure::Disconnected),
        });
        let is_someone_quiet = self.guests.iter().any(|guest| silence(guest) >= QUIET);
        if !is_someone_quiet {
            self.keep_guests(session, Self::answer_hello);
        }
    }

    fn answer_hello(&mut self, index: usize, session: &mut Session) -> Result<(), Departure> {
        let Self { seating, guests, notices, .. } = self;
        let Handshake::AwaitsAnswer(requests) = &guests[index].handshake else { return Ok(()) };
        let (requests, members) = (requests.clone(), guests.iter().filter(|it| it.is_member()));
        if members.clone().count() >= MAX_PLAYERS + MAX_SPECTATORS
            || seating.free_slots(guests, session).count() < requests.len()
        {
            return Err(FULL.into());
        }
        if guests[index].is_spectator
            && members.filter(|it| it.is_spectator).count() >= MAX_SPECTATORS
        {
            return Err("the match has no room for another spectator".into());
        }
        notices.extend(requests.is_empty().then_some(Notice::Connected));
        for (seat, request) in requests {
            let choice = request.resolve(session.sim.content());
            seating.sit(guests, (index, seat), choice, session, notices);
        }
        (guests[index].handshake, guests[index].is_state_due) = (Handshake::Member, true);
        Ok(())
    }

    /// Calls `check` with each guest's index, and removes those for whom it fails.
    fn keep_guests(
        &mut self,
        session: &mut Session,
        mut check: impl FnMut(&mut Self, usize, &mut Session) -> Result<(), Departure>,
    ) {
        let mut index = 0;
        while index < self.guests.len() {
            let Err(departure) = check(self, index, session) else {
                index += 1;
                continue;
            };
            let mut guest = self.guests.remove(index);
            if let Departure::Refused(reason) = departure {
                let reason = printable(&reason);
                guest.connection.send(Channel::Stream, &ToClient::Refused(reason.clone()));
                self.notices.push(Notice::Refused(reason));
            }
            for seat in 0..MAX_SEATS {
                self.seating.stand(&mut guest, seat, session, &mut self.notices);
            }
        }
    }
}
