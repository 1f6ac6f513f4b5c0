//! What only a fight with several players needs: who is in it, helping one another up, and rounds.

pub mod balance;
pub mod joining;
mod placement;
pub mod reviving;
pub mod roster;
pub mod rounds;
