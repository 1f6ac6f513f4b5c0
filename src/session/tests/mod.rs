//! Whole runs: the bot, replays and rewinding.

pub mod commands;
mod replays;
mod rewinding;
mod story;
