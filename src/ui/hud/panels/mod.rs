//! The parts of the HUD that have a fixed area on the screen.

pub mod banner;
pub mod boss_bar;
pub mod cast_bar;
pub mod notices;
pub mod practice;
pub mod prompt;
pub mod rounds;
pub mod skill_bar;
pub mod style_meter;
pub mod subtitle;
pub mod vitals;
pub mod wave_score;
