//! Buttons, their bindings, and the notation for the inputs of moves.

mod bindings;
mod buttons;
mod labels;
mod notation;
mod pattern;

pub use bindings::{Binding, Bindings, InputData};
pub use buttons::{ButtonNames, Buttons, OTHER_ACTIONS};
pub use labels::{control_label, labelled_controls};
pub use pattern::{ButtonTest, InputPattern, InputPriority, PatternStage};
