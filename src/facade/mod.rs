//! The public Rust API. Everything that is `pub` here must stay compatible in later versions.

mod commands;
mod error;
mod fight;
mod game;
mod holdings;
mod system;
mod world;

pub use commands::Commands;
pub use error::{Error, ErrorKind};
pub use fight::Fight;
pub use game::{Game, Start};
pub use holdings::{Counter, Item, Offer, OfferOption, Status, Variable};
pub use system::System;
pub use world::{Event, Fighter, FighterId, Outcome, World};
