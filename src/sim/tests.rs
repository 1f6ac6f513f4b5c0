//! Fights, checked tick by tick.

mod armies;
mod blades;
mod brains;
mod checkpoints;
mod defence;
mod duel;
mod game;
mod inputs;
pub mod lab;
mod levels;
mod loading;
mod movement;
mod projectiles;
mod replays;
mod rewinding;
mod rigs;
mod skills;
mod story;
mod timelines;
mod winnable;
