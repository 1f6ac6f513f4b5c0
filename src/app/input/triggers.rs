//! Turns the travel of a pad's triggers into presses and releases.

use gilrs::ev::Code;
use gilrs::{Button, EventType};

use super::gamepads::PadEvent;

/// The fraction of its travel at which a trigger is pressed. The weight of a finger stays below it.
const PRESS: f32 = 0.3;
/// This is lower than [`PRESS`], so that a trigger does not flicker at the boundary.
const RELEASE: f32 = 0.2;

#[derive(Default)]
pub struct Triggers {
    /// They are told apart by code, because a pad may report one trigger as an axis and as a button.
    down: Vec<(usize, Code)>,
}

pub fn is_trigger(button: Button) -> bool {
    matches!(button, Button::LeftTrigger2 | Button::RightTrigger2)
}

impl Triggers {
    /// gilrs follows each of its own presses and releases with the value, even for a digital trigger.
    pub fn filter(&mut self, event: PadEvent) -> Option<PadEvent> {
        let kind = match event.kind {
            EventType::ButtonChanged(button, value, code) if is_trigger(button) => {
                let trigger = (event.pad, code);
                match self.down.contains(&trigger) {
                    false if value >= PRESS => {
                        self.down.push(trigger);
                        EventType::ButtonPressed(button, code)
                    }
                    true if value <= RELEASE => {
                        self.down.retain(|other| *other != trigger);
                        EventType::ButtonReleased(button, code)
                    }
                    _ => return None,
                }
            }
            EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _)
                if is_trigger(button) =>
            {
                return None;
            }
            EventType::Disconnected => {
                self.down.retain(|(pad, _)| *pad != event.pad);
                event.kind
            }
            other => other,
        };
        Some(PadEvent { kind, ..event })
    }
}
