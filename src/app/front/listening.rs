//! Waits for the control that the player wants an action to have.

use crate::app::devices::Change;
use crate::app::rebinding::Slot;
use crate::content::input::Binding;

/// Seconds after which it gives up, for someone who has only the mouse to cancel with.
pub const PATIENCE: f32 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Listening {
    pub action: String,
    pub slot: Slot,
    /// It is the answer if it comes up again, and a modifier if another goes down first.
    held: Option<String>,
}

pub enum Heard {
    Nothing,
    Cancel,
    /// No binding can name it.
    Unusable,
    Control(Binding),
}

impl Listening {
    pub fn new(action: String, slot: Slot) -> Self {
        Self { action, slot, held: None }
    }

    pub fn hear(&mut self, Change { control, is_down, .. }: &Change) -> Heard {
        let bind = |modifier| Heard::Control(Binding { control: control.clone(), modifier });
        let is_other_device = Binding::is_pad_control(control) != (self.slot == Slot::Pad);
        match control.as_str() {
            _ if !is_down && self.held.as_ref() == Some(control) => bind(None),
            _ if !is_down => Heard::Nothing,
            "escape" | "pad_start" => Heard::Cancel,
            _ if is_other_device => Heard::Cancel,
            _ if Binding::parse(control).is_err() => Heard::Unusable,
            _ if self.held.is_some() || control.contains("_stick_") => bind(self.held.take()),
            _ => {
                self.held = Some(control.clone());
                Heard::Nothing
            }
        }
    }
}
