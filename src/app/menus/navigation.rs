//! Turns presses and the pointer into menu navigation, and repeats a held direction.

use egui::Pos2;

use crate::app::input::devices::InputDevices;
use crate::ui::menu::MenuInput;

/// The seconds before a held direction first repeats, and the seconds between repeats.
const REPEAT_DELAY: f32 = 0.38;
const REPEAT_INTERVAL: f32 = 0.08;

struct HeldDirection {
    control: String,
    input: MenuInput,
    seconds_until_repeat: f32,
}

#[derive(Default)]
pub struct MenuNavigation {
    /// The pointer's position, in fractions of the window's size.
    pub pointer: Pos2,
    held: Option<HeldDirection>,
}

impl MenuNavigation {
    pub fn press(&mut self, control: &str) -> Option<MenuInput> {
        if control == "mouse_left" {
            return Some(MenuInput::Click(self.pointer));
        }
        let input = MenuInput::from_control(control)?;
        let repeats =
            matches!(input, MenuInput::Up | MenuInput::Down | MenuInput::Left | MenuInput::Right);
        self.held = repeats.then(|| HeldDirection {
            control: control.into(),
            input,
            seconds_until_repeat: REPEAT_DELAY,
        });
        Some(input)
    }

    pub fn repeat(&mut self, seconds: f32, devices: &InputDevices) -> Option<MenuInput> {
        self.held.take_if(|held| !devices.is_down(&held.control));
        let HeldDirection { input, seconds_until_repeat, .. } = self.held.as_mut()?;
        // One slow frame must not turn a tap into a hold.
        *seconds_until_repeat -= seconds.min(REPEAT_INTERVAL);
        (*seconds_until_repeat <= 0.0).then(|| {
            *seconds_until_repeat += REPEAT_INTERVAL;
            *input
        })
    }

    pub fn is_holding(&self, devices: &InputDevices) -> bool {
        self.held.is_some() || devices.is_down("mouse_left")
    }
}
