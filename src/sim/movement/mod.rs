//! Where fighters are, and how they move through the level and past each other.

pub mod body;
pub mod modes;
pub mod motion;
pub mod plane;
pub mod separation;
