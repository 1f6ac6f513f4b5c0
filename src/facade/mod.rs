//! The public Rust API. Everything that is `pub` here must stay compatible in later versions.

mod error;
mod fight;
mod game;
mod system;
mod world;

pub use error::Error;
pub use fight::Fight;
pub use game::{Game, Start};
pub use system::{Commands, System};
pub use world::{Event, Fighter, FighterId, Outcome, World};
