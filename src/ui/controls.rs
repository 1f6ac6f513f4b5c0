//! Which control to show a player for each button.

use crate::content::input::{Binding, Bindings, Buttons};

/// The bindings in force, and the device that was used last.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub bindings: &'a Bindings,
    pub is_on_pad: bool,
}

impl<'a> Controls<'a> {
    pub fn of(&self, button: Buttons) -> Option<&'a Binding> {
        let (_, bound) = self.bindings.buttons.iter().find(|(own, _)| *own == button)?;
        self.among(bound)
    }

    /// The first on the device in hand or, if it has none, on the other.
    pub fn among<'b>(&self, bound: &'b [Binding]) -> Option<&'b Binding> {
        bound.iter().find(|own| own.is_on_pad() == self.is_on_pad).or(bound.first())
    }
}
