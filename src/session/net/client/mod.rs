//! The client: it sends its people's input, follows the host's fight, and predicts ahead of it.

mod desync;
mod host_content;
mod inbox;
mod outbox;
mod pacing;
mod prediction;
mod shown_events;
mod smoothing;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

pub use prediction::Milestone;

use super::connection::Connection;
use super::link::{Channel, Link, Packet, Traffic};
use super::manifest::Manifest;
use super::wire::{self, ClientUpdate, HostUpdate, PackedState, ToClient, ToHost};
use super::{Conditions, MAX_SEATS, SeatRequest, VERSION, printable};
use crate::content::{Content, Files, catch_panic};
use crate::math::time::TICKS_PER_SECOND;
use crate::sim::{Intent, MAX_PLAYERS, Sim};
use desync::{Desync, DesyncCheck};
use host_content::HostContent;
use inbox::Inbox;
use outbox::Outbox;
use pacing::{InputClock, Playback};
use prediction::{Observer, Prediction};

/// The host's program has hung, although its connection is alive.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(60);
/// A client that is further behind than this skips ahead, with a state from the host.
const MAX_BACKLOG: u32 = 10 * TICKS_PER_SECOND;

const MALFORMED: &str = "the host sent something that this game cannot use";

pub struct ClientOptions {
    pub files: Files,
    pub content: Arc<Content>,
    pub identity: u64,
    pub is_spectator: bool,
    /// By seat. Unless all get a slot, the client is refused. It may also ask for slots later.
    pub first_seats: Vec<SeatRequest>,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub struct ClientStatistics {
    pub traffic: Traffic,
    /// How many times a prediction was wrong.
    pub rollbacks: u32,
    pub desyncs: u32,
    /// How many of the ticks that are shown are predicted.
    pub predicted_ticks: u32,
    /// Ticks from a press until it is shown.
    pub input_delay: u32,
}

pub struct Client {
    /// The most ticks to predict. With `None`, it follows from what a tick costs on this machine.
    pub max_prediction: Option<u32>,
    connection: Connection,
    content: HostContent,
    /// By seat.
    slots: [Option<usize>; MAX_SEATS],
    /// By seat. An answer may arrive after its seat has been given up.
    is_wanted: [bool; MAX_SEATS],
    refused_seats: Vec<usize>,
    inbox: Inbox,
    outbox: Outbox,
    clock: InputClock,
    playback: Playback,
    prediction: Prediction,
    check: DesyncCheck,
    is_state_requested: bool,
    is_host_in_menus: bool,
    last_heard: Duration,
    unread: VecDeque<Packet>,
    /// The match's last turn, once the host has ended it.
    end: Option<u32>,
}

impl Client {
    pub fn new(link: Box<dyn Link>, options: ClientOptions) -> Self {
        let ClientOptions { files, content, identity, is_spectator, first_seats } = options;
        let first_seats = std::array::from_fn(|seat| first_seats.get(seat).cloned());
        let is_wanted = first_seats.each_ref().map(Option::is_some);
        let (mut connection, manifest) = (Connection::new(link, identity), Manifest::of(&content));
        connection.send(Channel::Stream, &ToHost::Version(VERSION.into()));
        connection.send(
            Channel::Stream,
            &ToHost::Hello { identity, manifest, is_spectator, first_seats },
        );
        let (slots, refused_seats, inbox, outbox, clock, playback, prediction, check) =
            Default::default();
        Self {
            max_prediction: None,
            connection,
            content: HostContent::new(files, content),
            slots,
            is_wanted,
            refused_seats,
            inbox,
            outbox,
            clock,
            playback,
            prediction,
            check,
            is_state_requested: false,
            is_host_in_menus: false,
            last_heard: Duration::ZERO,
            unread: VecDeque::new(),
            end: None,
        }
    }

    /// Whether the host's fight has arrived. Until then, [`Self::tick`] leaves its `sim` alone.
    pub fn has_joined(&self) -> bool {
        self.inbox.states_received > 0
    }

    /// Whether the host has ended the match, and its last tick has been shown.
    pub fn has_ended(&self) -> bool {
        self.end.is_some_and(|last| self.prediction.confirmed >= last)
    }

    /// Call this 60 times a second, with the seat and the intent of each person here. It may show
    /// no new tick or several. After an error the match is over, and `sim` must not be used.
    pub fn tick(
        &mut self,
        sim: &mut Sim,
        people: &[(usize, Intent)],
        mut observe: impl FnMut(Milestone, &Sim),
    ) -> Result<(), String> {
        // No check can cover every way in which a state from a stranger may be senseless.
        catch_panic(|| {
            self.read_messages(sim, &mut observe)?;
            if self.has_joined() {
                self.send_update(sim, people);
                self.play(sim, &mut observe);
            }
            Ok(())
        })
        .unwrap_or_else(|| Err(MALFORMED.into()))
    }

    fn receive(&mut self) -> Result<(), String> {
        let packets = match self.connection.poll() {
            Ok(packets) => packets,
            Err(_) if self.end.is_some() => return Ok(()),
            Err(reason) if self.has_joined() => return Err(format!("the host is gone: {reason}")),
            Err(reason) => return Err(reason),
        };
        let now = self.connection.age();
        self.last_heard = if packets.is_empty() { self.last_heard } else { now };
        if now - self.last_heard > SILENCE_TIMEOUT {
            return Err("the host has stopped answering".into());
        }
        self.unread = packets.into();
        Ok(())
    }

    fn read_messages(&mut self, sim: &mut Sim, observe: Observer) -> Result<(), String> {
        if self.unread.is_empty() {
            self.receive()?;
        }
        while let Some(packet) = self.unread.pop_front() {
            match wire::decode(&packet.bytes).map_err(|_| MALFORMED)? {
                ToClient::Refused(reason) if self.has_joined() => {
                    return Err(format!("the host dropped this guest: {}", printable(&reason)));
                }
                ToClient::Refused(reason) => return Err(printable(&reason)),
                ToClient::Seated { seat, slot } => self.take_seat(seat.into(), slot)?,
                // A state may take long to load, so the next waits for another tick.
                ToClient::State(turn, state) => return self.take_state(turn, &state, sim, observe),
                ToClient::Hash { turn, hash } => self.check.add_hash(turn, hash),
                ToClient::Update(update) => self.take_update(update)?,
                ToClient::InMenus(is_in_menus) => self.is_host_in_menus = is_in_menus,
                ToClient::End(_) if !self.has_joined() => return Err("the match is over".into()),
                ToClient::End(last) => self.end = Some(last.min(self.inbox.received)),
            }
        }
        Ok(())
    }

    fn take_seat(&mut self, seat: usize, slot: Option<u8>) -> Result<(), &'static str> {
        let slot = slot.map(usize::from);
        (seat < MAX_SEATS && slot < Some(MAX_PLAYERS)).then_some(()).ok_or(MALFORMED)?;
        self.slots[seat] = slot.filter(|_| self.is_wanted[seat]);
        if slot.is_none() && self.is_wanted[seat] && !self.refused_seats.contains(&seat) {
            self.refused_seats.push(seat);
        }
        Ok(())
    }

    fn take_update(&mut self, update: HostUpdate) -> Result<(), &'static str> {
        let HostUpdate { states, echo, input_received, turns } = update;
        echo.into_iter().for_each(|echo| self.clock.add_echo(echo));
        self.outbox.acknowledge(input_received);
        self.inbox.add(states, &turns, self.prediction.confirmed).map_err(|_| MALFORMED)
    }

    fn take_state(
        &mut self,
        turn: u32,
        state: &PackedState,
        sim: &mut Sim,
        observe: Observer,
    ) -> Result<(), String> {
        let state = state.unpack().ok().filter(|_| turn < u32::MAX / 2).ok_or(MALFORMED)?;
        let (content, keeps_names) = self.content.update(&state)?;
        let fight = Sim::from_untrusted(content, &state.snapshot).map_err(|_| MALFORMED)?;
        // The turns that lead up to it are played first, so that none of their events is missed.
        let Self { prediction, inbox, check, .. } = self;
        let is_reached = inbox.states_received > 0
            && (prediction.confirmed..=inbox.received).contains(&turn)
            && turn - prediction.confirmed < MAX_BACKLOG;
        if is_reached {
            prediction.settle(sim, turn, inbox, check, observe);
        }
        check.heal(is_reached.then_some(&*sim), &fight);
        let goes_on = is_reached && keeps_names && sim.tick() == fight.tick();
        inbox.start_at(turn);
        prediction.replace(sim, fight, turn, goes_on, observe);
        self.is_state_requested = false;
        Ok(())
    }

    fn send_update(&mut self, sim: &Sim, people: &[(usize, Intent)]) {
        let is_seated = |(seat, _): &&(usize, Intent)| self.slots[*seat].is_some();
        for (seat, intent) in people.iter().filter(is_seated) {
            self.outbox.add(*seat, intent, sim.content());
        }
        let (clock, turn) = self.clock.advance(self.outbox.last_turn(), self.inbox.newest());
        self.outbox.fill_up_to(turn, self.prediction.confirmed);
        let Inbox { states_received: states, received, .. } = self.inbox;
        let (missing, input) = (self.inbox.missing(), self.outbox.unacknowledged());
        let update = ClientUpdate { clock, states, received, missing, input };
        self.connection.send(Channel::Datagram, &ToHost::Update(update));

        let differs_at = self.check.differs_at();
        let is_far_behind = received - self.prediction.confirmed > MAX_BACKLOG;
        if (differs_at.is_some() || is_far_behind) && !self.is_state_requested {
            self.connection.send(Channel::Stream, &ToHost::NeedState { differs_at });
            self.is_state_requested = true;
        }
    }

    fn play(&mut self, sim: &mut Sim, observe: Observer) {
        let Self { prediction, inbox, outbox, check, slots, .. } = self;
        let is_predicting = slots.iter().any(Option::is_some) && self.end.is_none();
        let depth = self.max_prediction.unwrap_or_else(|| prediction.affordable_depth());
        let playable = inbox.playable(prediction.confirmed);
        if self.end.is_some_and(|last| last <= prediction.shown) {
            return prediction.settle(sim, playable, inbox, check, observe);
        }
        let (limit, input_turn) = match is_predicting {
            true => (playable + depth, Some(outbox.last_turn())),
            false => (playable, None),
        };
        let steps = self.playback.steps(prediction.shown, limit, input_turn);
        // After a new state, the ticks that were on show must be predicted again.
        for _ in 0..steps.max(prediction.is_behind_what_was_shown().into()) {
            let own = |number, confirmed| outbox.predicted(number, confirmed, slots);
            prediction.advance(sim, inbox, check, own, observe);
        }
    }

    /// Leaves `sim` as the last confirmed tick did, for when the client leaves the match.
    pub fn settle(&mut self, sim: &mut Sim) {
        let Self { prediction, inbox, check, .. } = self;
        prediction.settle(sim, prediction.confirmed, inbox, check, &mut |_, _| {});
    }

    pub fn slot(&self, seat: usize) -> Option<usize> {
        self.slots[seat]
    }

    pub fn statistics(&self) -> ClientStatistics {
        let Prediction { confirmed, shown, rollbacks, .. } = self.prediction;
        ClientStatistics {
            traffic: self.connection.traffic(),
            rollbacks,
            desyncs: self.check.count,
            predicted_ticks: shown.saturating_sub(confirmed),
            input_delay: self.outbox.last_turn().saturating_sub(shown),
        }
    }

    /// The last desync, once it has been healed.
    pub fn take_desync(&mut self) -> Option<Desync> {
        self.check.healed.take()
    }

    /// Asks for a slot for another person. Later, [`Self::slot`] has it or it is refused.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn sit(&mut self, seat: usize, request: SeatRequest) {
        self.is_wanted[seat] = true;
        self.connection.send(Channel::Stream, &ToHost::Sit(seat as u8, request));
    }

    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn stand(&mut self, seat: usize) {
        (self.slots[seat], self.is_wanted[seat]) = (None, false);
        self.connection.send(Channel::Stream, &ToHost::Stand(seat as u8));
    }

    /// Whether the host has no fight for its guests at the moment.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn is_host_in_menus(&self) -> bool {
        self.is_host_in_menus
    }

    /// Whether a command from this seat has yet to take effect in the fight that is shown.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn has_unshown_command(&self, seat: usize) -> bool {
        self.outbox.has_command_after(seat, self.prediction.shown)
    }

    /// The seats for which the match had no room.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn take_refused_seats(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.refused_seats)
    }

    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn conditions(&mut self) -> &mut Conditions {
        &mut self.connection.conditions
    }
}
