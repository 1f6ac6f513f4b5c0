//! Turns presses and the pointer into moves through a menu, and repeats a direction that is held.

use egui::Pos2;

use crate::app::devices::Devices;
use crate::ui::menu::Nav;

/// Seconds for which a direction is held before it repeats, and between repeats.
const REPEAT_AFTER: f32 = 0.38;
const REPEAT_EVERY: f32 = 0.08;

#[derive(Default)]
pub struct Steering {
    /// In shares of the window.
    pub pointer: Pos2,
    /// The direction that was last pressed, and the seconds until it repeats.
    held: Option<(String, Nav, f32)>,
}

impl Steering {
    pub fn press(&mut self, control: &str) -> Option<Nav> {
        if control == "mouse_left" {
            return Some(Nav::Click(self.pointer));
        }
        let nav = Nav::of(control)?;
        let repeats = matches!(nav, Nav::Up | Nav::Down | Nav::Left | Nav::Right);
        self.held = repeats.then(|| (control.into(), nav, REPEAT_AFTER));
        Some(nav)
    }

    pub fn repeat(&mut self, seconds: f32, devices: &Devices) -> Option<Nav> {
        self.held.take_if(|(control, ..)| !devices.is_down(control));
        let (_, nav, wait) = self.held.as_mut()?;
        // One slow frame must not turn a tap into a hold.
        *wait -= seconds.min(REPEAT_EVERY);
        (*wait <= 0.0).then(|| {
            *wait += REPEAT_EVERY;
            *nav
        })
    }

    pub fn is_holding(&self, devices: &Devices) -> bool {
        self.held.is_some() || devices.is_down("mouse_left")
    }
}
