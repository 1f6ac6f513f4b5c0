//! Fights, checked tick by tick.

mod armies;
mod attack_kinds;
mod blades;
mod brains;
mod checkpoints;
mod defence;
mod duel;
pub mod game;
mod inputs;
pub mod lab;
pub mod levels;
mod loading;
mod movement;
mod players;
mod projectiles;
mod rigs;
mod skills;
mod snapshots;
mod timelines;
mod winnable;
