//! The player data that is saved between runs.

pub mod profile;
pub mod progress;
mod save_file;
pub mod settings;
