//! Whole fights: determinism, snapshots, crowds and player slots.

mod brawls;
mod crowds;
mod duel;
mod joining;
mod players;
mod snapshots;
