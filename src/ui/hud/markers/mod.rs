//! The parts of the HUD that follow something in the world.

pub mod alerts;
pub mod attack_warnings;
pub mod damage_numbers;
pub mod goal;
pub mod health_bars;
pub mod lock_on;
pub mod players;
pub mod reticle;
pub mod use_prompt;
