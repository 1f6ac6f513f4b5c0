//! Whole fights: determinism, snapshots, crowds and player slots.

mod brawls;
mod crowds;
mod duel;
mod players;
mod snapshots;
