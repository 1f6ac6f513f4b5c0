//! Advances one effect. Each file except `shared` and `context` adds methods to `Effect`.
//!
//! `lifecycle` drives `movement` and `conditions`, conditions run `events`, and those use
//! `attachments` and `deaths`. The only call in the other direction is recursion: an event that
//! starts a child effect calls `Effect::start` on the child.

mod attachments;
mod conditions;
pub mod context;
mod deaths;
mod events;
mod lifecycle;
mod movement;
pub mod shared;
