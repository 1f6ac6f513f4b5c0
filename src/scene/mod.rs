//! Turns the fight's state and events into a [`Frame`]. It needs no GPU and never changes the fight.

mod frame;

pub use frame::{Camera, Frame, Instance};
