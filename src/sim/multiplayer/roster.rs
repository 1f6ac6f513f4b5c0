//! Which slots are filled, and the character and the team that each has chosen.

use serde::{Deserialize, Serialize};

use crate::content::{Character, Id};
use crate::sim::{MAX_PLAYERS, Setup};

/// What a player has chosen. `None`, or a choice that the level does not offer, is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// One of [`Content::playable`](crate::content::Content::playable).
    pub character: Option<Id<Character>>,
    /// An index into [`Level::teams`](crate::content::Level::teams).
    pub team: Option<u8>,
}

/// By slot. By default every slot of the fight is filled, and has chosen nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// A player who has left keeps its seat, to come back to.
    pub(in crate::sim) seats: [Seat; MAX_PLAYERS],
    pub(in crate::sim) is_absent: [bool; MAX_PLAYERS],
}

impl Setup {
    /// With a slot for each entry, which is empty if the entry is `None`. There is always one slot.
    pub fn with_roster(self, seats: &[Option<Seat>]) -> Self {
        let (mut roster, seats) =
            (Roster::default(), if seats.is_empty() { &[None] } else { seats });
        for (slot, seat) in seats.iter().enumerate().take(MAX_PLAYERS) {
            (roster.seats[slot], roster.is_absent[slot]) =
                (seat.unwrap_or_default(), seat.is_none());
        }
        Self { roster, player_count: seats.len(), ..self }
    }

    /// The reverse of [`Self::with_roster`].
    pub fn seats(&self) -> Vec<Option<Seat>> {
        (0..self.player_count).map(|slot| self.is_filled(slot).then(|| self.seat(slot))).collect()
    }

    /// With the players of another fight, as they are now.
    pub fn with_players_of(self, other: &Self) -> Self {
        Self { roster: other.roster, player_count: other.player_count, ..self }
    }

    pub fn seat(&self, slot: usize) -> Seat {
        self.roster.seats.get(slot).copied().unwrap_or_default()
    }

    pub fn is_filled(&self, slot: usize) -> bool {
        slot < self.player_count && self.roster.is_absent.get(slot) == Some(&false)
    }
}
