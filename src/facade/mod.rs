//! All that a Rust program sees. Whatever is `pub` here is promised for good.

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
