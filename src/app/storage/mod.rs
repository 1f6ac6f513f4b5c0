//! The player data that is saved between runs.

mod backend;
mod kept;
pub mod profile;
pub mod progress;
mod save_file;
pub mod settings;
