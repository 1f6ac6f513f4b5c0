//! Reads the pads through their filters, and follows the keyboard's layout.

use winit::keyboard::{Key, KeyCode};

use super::Shell;
use crate::app::input::gamepads::PadEvent;
use crate::app::input::layout;

impl Shell {
    /// Call this on every frame, with the seconds since the last one and all the events in them.
    pub fn read_pads(&mut self, seconds: f32, events: impl IntoIterator<Item = PadEvent>) {
        self.twin_pads.age(seconds);
        for event in events {
            let Some(event) = self.triggers.filter(event) else { continue };
            let people = self.live.play.as_ref().map_or(&[][..], |play| play.people.all());
            let is_in_use = |pad| people.iter().any(|person| person.input.has_pad(pad));
            for event in self.twin_pads.filter(event, is_in_use) {
                self.pad_event(event.pad, event.kind);
            }
        }
        for event in self.twin_pads.take_unmatched() {
            self.pad_event(event.pad, event.kind);
        }
    }

    /// Call this when the window opens, and whenever the player comes back to it.
    pub fn read_keyboard_layout(&mut self) {
        if let Some(active) = layout::system_layouts().into_iter().next() {
            self.profile.hardware.key_labels = active;
        }
    }

    /// `press` is a key, and what it types with no modifier.
    pub fn learn_key(&mut self, press: (KeyCode, Key)) {
        layout::learn(&mut self.profile.hardware.key_labels, press, layout::system_layouts);
    }
}
