//! Play across a network. The host runs the fight and decides each tick's input. Clients are sent
//! that input, run the same fight, and predict the ticks that they have not heard of yet.
//!
//! The host counts *turns*: one for each tick that it runs. Unlike a fight's ticks, turns never
//! start again, so input stays in order across a retry or a new fight.

#[cfg(target_family = "wasm")]
mod browser;
mod client;
mod connection;
mod host;
mod invite;
mod link;
mod manifest;
mod pending_input;
#[cfg(not(target_family = "wasm"))]
pub mod quic;
#[cfg(test)]
pub mod tests;
mod wire;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use client::{Client, ClientOptions, ClientStatistics, Milestone};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use connection::Conditions;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use host::{Host, HostOptions, Notice};
pub use invite::Invite;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use link::{Link, Listener, Traffic};
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use transport::{connect, listen};
pub use wire::SeatRequest;

#[cfg(target_family = "wasm")]
use self::browser as transport;
#[cfg(not(target_family = "wasm"))]
use self::quic as transport;
use crate::math::time::TICKS_PER_SECOND;
use crate::sim::Sim;

/// How many people can play at one client.
pub const MAX_SEATS: usize = 4;
/// How many turns the host keeps, for a client that has missed them.
const HISTORY_TURNS: u32 = 60 * TICKS_PER_SECOND;
/// Turns between state hashes.
const HASH_INTERVAL: u32 = TICKS_PER_SECOND;
/// How many turns ahead of the host a client's input may be.
const MAX_LEAD: u32 = 2 * TICKS_PER_SECOND;

pub const FULL: &str = "the match is full";

/// Two programs play the same fight only if they were built from the same source.
const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (build ", env!("SOURCE_HASH"), ")");

/// The number by which a host knows a player who returns, even after the program was closed. It
/// is different for each invite.
pub fn own_identity(invite: &Invite) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((invite.secret, transport::owner()))
}

/// A snapshot's bytes do not hold the systems of a Rust program.
pub fn refuse_own_systems(sim: &Sim) -> Result<(), String> {
    match sim.extensions().is_empty() {
        true => Ok(()),
        false => {
            Err("a game with systems written in Rust cannot be played across a network".into())
        }
    }
}

/// Text from another machine, made fit for a terminal or a menu.
fn printable(text: &str) -> String {
    const MAX_LETTERS: usize = 400;
    text.chars().filter(|letter| !letter.is_control()).take(MAX_LETTERS).collect()
}
