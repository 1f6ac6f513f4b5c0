//! Whole fights: determinism, snapshots, crowds and player slots.

mod crowds;
mod duel;
mod players;
mod snapshots;
