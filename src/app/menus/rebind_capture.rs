//! Captures the control that the player presses to rebind an action.

use crate::app::input::devices::ControlChange;
use crate::app::input::rebinding::BindingSlot;
use crate::content::input::Binding;

/// Capture times out, so that a player who has only a mouse can cancel it.
pub const TIMEOUT_SECONDS: f32 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub struct RebindCapture {
    pub action: String,
    pub slot: BindingSlot,
    /// This control becomes the binding if it is released, or the modifier if another is pressed
    /// first.
    held: Option<String>,
}

pub enum CaptureResult {
    Waiting,
    Cancel,
    /// The control has no name that a binding can use.
    Unusable,
    Control(Binding),
}

impl RebindCapture {
    pub fn new(action: String, slot: BindingSlot) -> Self {
        Self { action, slot, held: None }
    }

    pub fn handle(
        &mut self,
        ControlChange { control, is_down, .. }: &ControlChange,
    ) -> CaptureResult {
        let bind =
            |modifier| CaptureResult::Control(Binding { control: control.clone(), modifier });
        let is_other_device = Binding::is_pad_control(control) != (self.slot == BindingSlot::Pad);
        match control.as_str() {
            _ if !is_down && self.held.as_ref() == Some(control) => bind(None),
            _ if !is_down => CaptureResult::Waiting,
            "escape" | "pad_start" => CaptureResult::Cancel,
            _ if is_other_device => CaptureResult::Cancel,
            _ if Binding::parse(control).is_err() => CaptureResult::Unusable,
            _ if self.held.is_some() || control.contains("_stick_") => bind(self.held.take()),
            _ => {
                self.held = Some(control.clone());
                CaptureResult::Waiting
            }
        }
    }
}
