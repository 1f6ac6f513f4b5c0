//! Whole fights: determinism, snapshots, crowds and player slots.

mod brawls;
mod coop;
mod crowds;
mod duel;
mod joining;
mod players;
mod rounds;
mod sieges;
mod snapshots;
