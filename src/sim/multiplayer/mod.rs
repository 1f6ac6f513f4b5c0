//! What only a fight with several players needs: who is in it, and how they come and go.

pub mod joining;
mod placement;
pub mod roster;
