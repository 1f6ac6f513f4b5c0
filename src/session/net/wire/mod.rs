//! The messages between a host and a client, and their bytes.

mod state;
mod turns;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use state::{EditedFile, NAME_SEPARATOR, PackedState, StateTransfer};
pub use turns::{SlotInput, Turn, TurnRun};

use super::MAX_SEATS;
use super::manifest::Manifest;
use crate::content::Content;
use crate::sim::Seat;

/// The largest message that a client may send. Its manifest is the largest that it needs to.
pub const MAX_CLIENT_MESSAGE_BYTES: usize = 2 << 20;
/// The largest that a host may send, and the largest state once it is unpacked.
pub const MAX_HOST_MESSAGE_BYTES: usize = 128 << 20;
/// The most turns in one of a client's updates.
pub const MAX_CLIENT_TURNS: u32 = 256;
/// A client's commands are for its own fighter, and give this in place of a serial.
pub const OWN_FIGHTER: u32 = 0;

/// The first variant is the same in every version.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToHost {
    Version(String),
    Hello {
        identity: u64,
        manifest: Manifest,
        is_spectator: bool,
        /// By seat. Unless all get a slot, none does. It may also ask for slots later.
        first_seats: [Option<SeatRequest>; MAX_SEATS],
    },
    /// Asks for a slot for one more person. A seat is a person's number at their client.
    Sit(u8, SeatRequest),
    Stand(u8),
    /// Asks for the host's state, after a desync or to catch up.
    NeedState {
        differs_at: Option<u32>,
    },
    Update(ClientUpdate),
}

/// The first variant is the same in every version.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToClient {
    /// The host has refused the client, or dropped it.
    Refused(String),
    /// `slot` is `None` if the match is full.
    Seated {
        seat: u8,
        slot: Option<u8>,
    },
    /// The fight as it is after this turn.
    State(u32, PackedState),
    Hash {
        turn: u32,
        hash: u64,
    },
    Update(HostUpdate),
    /// Whether the host is in its menus, choosing a fight.
    InMenus(bool),
    /// The match is over, and this was its last turn.
    End(u32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatRequest {
    pub character: Option<String>,
    pub team: Option<u8>,
}

impl SeatRequest {
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn of(Seat { character, team }: Seat, content: &Content) -> Self {
        Self { character: character.map(|id| content.name(id).into()), team }
    }

    /// The simulation gives the default in place of a choice that the level does not offer.
    pub fn resolve(&self, content: &Content) -> Seat {
        let character = self.character.as_ref().and_then(|name| content.names.find(name));
        let is_known = |&id: &_| content.characters.get(id).is_some();
        Seat { character: character.filter(is_known), team: self.team }
    }
}

/// A client sends one on every tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ClientUpdate {
    /// Its own count of ticks, which the host echoes.
    pub clock: u32,
    /// How many states it has received.
    pub states: u32,
    /// It has every turn up to this one.
    pub received: u32,
    /// How many turns it lacks between that one and the next that it has.
    pub missing: u32,
    /// Its input that the host has not acknowledged, by seat.
    pub input: TurnRun,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HostUpdate {
    /// How many states have been sent. These turns must wait for them, because a stream is slower.
    pub states: u32,
    pub echo: Option<Echo>,
    /// The last turn for which the client's input has arrived.
    pub input_received: u32,
    pub turns: TurnRun,
}

/// What the client sent at `clock` arrived just in time for `turn`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Echo {
    pub clock: u32,
    pub turn: u32,
}

/// The bytes are not a message, or break one of its limits.
#[derive(Debug, PartialEq)]
pub struct Malformed;

impl From<postcard::Error> for Malformed {
    fn from(_: postcard::Error) -> Self {
        Self
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    // Postcard refuses only a list of unknown length, and no message has one.
    postcard::to_extend(message, Vec::new()).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    match postcard::take_from_bytes(bytes)? {
        (message, []) => Ok(message),
        _ => Err(Malformed),
    }
}
