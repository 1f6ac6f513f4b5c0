//! The tables of `data/game.toml`.

pub mod camera;
pub mod difficulty;
pub mod identity;
pub mod rules;
pub mod style;
