//! Intents, and how their buttons become buffered moves.

pub mod controls;
pub mod history;
pub mod intent;
