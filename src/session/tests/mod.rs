//! Whole runs: the bot, replays and rewinding.

mod replays;
mod rewinding;
mod story;
