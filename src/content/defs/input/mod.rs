//! Buttons, what they are bound to, and the notation in which moves ask for them.

mod bindings;
mod buttons;
mod notation;
mod pattern;

pub use bindings::{Binding, Bindings, InputData, OTHER_ACTIONS};
pub use buttons::{ButtonNames, Buttons};
pub use pattern::{Pattern, Rank, Stage, Test};
