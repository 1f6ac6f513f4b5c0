//! Fights, checked tick by tick.

mod ai;
mod combat;
pub mod game;
pub mod lab;
pub mod levels;
mod loading;
mod modes;
mod moves;
mod projectiles;
pub mod rules;
mod stealth;
mod world;
