//! What the host knows of one client: the input that it has sent, and the turns that it still needs.

use std::collections::VecDeque;
use std::time::Duration;

use super::history::History;
use crate::session::net::connection::Connection;
use crate::session::net::link::{Channel, MAX_DATAGRAM_BYTES};
use crate::session::net::manifest::Manifest;
use crate::session::net::pending_input::PendingInput;
use crate::session::net::wire::{
    ClientUpdate, Echo, HostUpdate, MAX_CLIENT_TURNS, OWN_FIGHTER, SlotInput, ToClient, Turn,
    TurnRun,
};
use crate::session::net::{HISTORY_TURNS, MAX_LEAD, MAX_SEATS, SeatRequest};
use crate::sim::{Intent, Seat, Sim};

/// After this many turns with no input, a player lets go of everything.
const SILENT_TURNS: u32 = 60;
/// More waiting presses and commands than anyone makes while their connection stalls.
const MAX_BACKLOG: usize = 1024;
/// An update repeats this many of the newest turns, less those that are acknowledged.
const REPEATED_TURNS: u32 = 6;
/// Updates are spaced to average this many bytes a tick, with their headers: 72 kbit/s.
const BYTES_PER_TICK: isize = 150;
/// Of IP, UDP and QUIC.
const HEADER_BYTES: isize = 60;
/// However large the updates are, every turn is sent twice.
const MAX_TICKS_BETWEEN_UPDATES: u32 = REPEATED_TURNS / 2;
/// Turns that were lost every time are sent again this often, in up to this many datagrams.
const TICKS_BETWEEN_REPAIRS: u32 = 4;
const MAX_REPAIR_DATAGRAMS: usize = 4;
const MAX_RUN_BYTES: usize = MAX_DATAGRAM_BYTES - 40;

pub const MALFORMED: &str = "it sent a message that the host cannot read";
pub const FLOOD: &str = "it sent too much too quickly";

pub enum Handshake {
    AwaitsVersion,
    AwaitsHello,
    /// Its hello, which asks for these seats, is yet to be answered.
    AwaitsAnswer(Vec<(usize, SeatRequest)>),
    Member,
}

pub struct Seated {
    pub slot: usize,
    pub choice: Seat,
    /// `None` until its first input.
    pub input: Option<PendingInput>,
}

pub struct Guest {
    pub connection: Connection,
    pub handshake: Handshake,
    pub identity: u64,
    pub is_spectator: bool,
    /// Its files, with the edits that it has been sent.
    pub manifest: Manifest,
    pub seats: [Option<Seated>; MAX_SEATS],
    /// Input may still be on its way for a seat that has been given up.
    pub was_seated: [bool; MAX_SEATS],
    /// Whether it must have the state before the next turn, or has only asked for it.
    pub is_state_due: bool,
    pub has_asked_for_state: bool,
    pub states_sent: u32,
    /// Whether it was last told that the host is in its menus.
    pub knows_of_menus: bool,
    pub last_state_at: Duration,
    /// How much more it may send before it counts as a flood, and when that was worked out.
    pub allowance: (f32, Duration),
    /// How many bytes had arrived from it when they last grew, and when that was.
    pub last_heard: (u64, Duration),
    /// Its latest update, without the input.
    pub report: ClientUpdate,
    upcoming: VecDeque<(u32, Turn)>,
    input_received: u32,
    silent_turns: u32,
    echo: Option<Echo>,
    /// It has these turns, or will have them from the stream.
    delivered: u32,
    byte_credit: isize,
    ticks_since_update: u32,
    ticks_since_repair: u32,
}

impl Guest {
    pub fn new(connection: Connection) -> Self {
        Self {
            connection,
            handshake: Handshake::AwaitsVersion,
            identity: 0,
            is_spectator: false,
            manifest: Manifest::default(),
            seats: Default::default(),
            was_seated: [false; MAX_SEATS],
            is_state_due: false,
            has_asked_for_state: false,
            states_sent: 0,
            knows_of_menus: false,
            last_state_at: Duration::ZERO,
            allowance: (f32::INFINITY, Duration::ZERO),
            last_heard: (0, Duration::ZERO),
            report: ClientUpdate::default(),
            upcoming: VecDeque::new(),
            input_received: 0,
            silent_turns: 0,
            echo: None,
            delivered: 0,
            byte_credit: 0,
            ticks_since_update: 0,
            ticks_since_repair: 0,
        }
    }

    pub fn is_member(&self) -> bool {
        matches!(self.handshake, Handshake::Member)
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().flatten().map(|seated| seated.slot)
    }

    /// Whether it needs turns that the host has forgotten.
    pub fn is_left_behind(&self, history: &History) -> bool {
        self.states_sent > 0 && self.delivered < history.forgotten()
    }

    /// The error is why the guest must be dropped.
    pub fn read_update(&mut self, mut update: ClientUpdate, newest: u32) -> Result<(), String> {
        let turns = std::mem::take(&mut update.input).unpack(MAX_CLIENT_TURNS);
        for (number, turn) in turns.map_err(|_| MALFORMED)? {
            if number > newest + MAX_LEAD {
                return Err("it sent input for a tick far in the future".into());
            }
            self.check_rights(&turn)?;
            if number > self.input_received {
                self.input_received = number;
                self.upcoming.push_back((number, turn));
            }
        }
        let mut pending = self.seats.iter().flatten().flat_map(|seated| &seated.input);
        if pending.any(|input| input.backlog() > MAX_BACKLOG) {
            return Err(FLOOD.into());
        }
        if update.clock > self.report.clock {
            self.echo = Some(Echo { clock: update.clock, turn: newest + 1 });
            self.delivered = self.delivered.max(update.received.min(newest));
            self.report = update;
        }
        Ok(())
    }

    fn check_rights(&self, turn: &Turn) -> Result<(), &'static str> {
        for (seat, input) in turn.iter().enumerate() {
            if self.was_seated.get(seat) != Some(&true) && *input != SlotInput::default() {
                return Err("it sent input for a player who is not its own");
            }
            let command = input.command.as_deref();
            if command.is_some_and(|it| it.for_player(OWN_FIGHTER).as_ref() != Some(it)) {
                return Err("it sent a command that only the host may give");
            }
        }
        Ok(())
    }

    /// Each of its slots with its intent. Input that has come late counts for this turn.
    pub fn take_intents(&mut self, turn: u32, sim: &Sim) -> Vec<(usize, Intent)> {
        self.silent_turns += 1;
        while let Some((_, inputs)) = self.upcoming.pop_front_if(|(number, _)| *number <= turn) {
            self.silent_turns = 0;
            for (seated, input) in self.seats.iter_mut().zip(&inputs) {
                let has_begun = |it: &&mut Seated| it.input.is_some() || *input != <_>::default();
                if let Some(seated) = seated.as_mut().filter(has_begun) {
                    seated.input.get_or_insert_default().add(input);
                }
            }
        }
        let is_silent = self.silent_turns == SILENT_TURNS;
        let take = |Seated { slot, input, .. }: &mut Seated| {
            let (pending, player) = (input.as_mut()?, sim.players().get(*slot)?);
            if is_silent {
                pending.let_go();
            }
            Some((*slot, pending.take().for_player(player.fighter.serial).intent(sim.content())))
        };
        self.seats.iter_mut().flatten().filter_map(take).collect()
    }

    pub fn send_update(&mut self, history: &History) {
        self.byte_credit = (self.byte_credit + BYTES_PER_TICK).min(BYTES_PER_TICK);
        self.ticks_since_update += 1;
        self.ticks_since_repair += 1;
        if self.byte_credit > 0 || self.ticks_since_update >= MAX_TICKS_BETWEEN_UPDATES {
            let after = self.delivered.max(history.newest().saturating_sub(REPEATED_TURNS));
            let (turns, _) = history.pack(after, REPEATED_TURNS, MAX_RUN_BYTES);
            let size = self.send_turns(Channel::Datagram, turns) as isize + HEADER_BYTES;
            (self.byte_credit, self.ticks_since_update) = (self.byte_credit.max(0) - size, 0);
        }
        let ClientUpdate { received, missing, .. } = self.report;
        let (mut after, last) = (self.delivered, received.saturating_add(missing));
        if self.ticks_since_repair < TICKS_BETWEEN_REPAIRS {
            return;
        }
        for _ in 0..MAX_REPAIR_DATAGRAMS {
            let (turns, count) = history.pack(after, last.saturating_sub(after), MAX_RUN_BYTES);
            if count == 0 {
                break;
            }
            self.send_turns(Channel::Datagram, turns);
            (after, self.ticks_since_repair) = (after + count, 0);
        }
    }

    /// Puts every turn that it may lack on the stream, ahead of whatever is sent there next.
    pub fn flush(&mut self, history: &History) {
        if self.states_sent > 0 {
            let (turns, _) = history.pack(self.delivered, HISTORY_TURNS, usize::MAX);
            self.send_turns(Channel::Stream, turns);
        }
        self.delivered = history.newest();
    }

    fn send_turns(&mut self, channel: Channel, turns: TurnRun) -> usize {
        let Self { states_sent: states, echo, input_received, .. } = *self;
        let update = HostUpdate { states, echo, input_received, turns };
        self.connection.send(channel, &ToClient::Update(update))
    }
}
