//! The names that `input.toml` gives to keys, mouse buttons and pad buttons.

use gilrs::Button;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// `KeyW` is `w`, `Digit1` is `1` and `ShiftLeft` is `shift_left`.
pub fn key_name(code: KeyCode) -> String {
    let debug_name = format!("{code:?}");
    let stem =
        debug_name.strip_prefix("Key").or(debug_name.strip_prefix("Digit")).unwrap_or(&debug_name);
    let mut name = String::new();
    for letter in stem.chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

pub fn mouse_name(button: MouseButton) -> Option<&'static str> {
    Some(match button {
        MouseButton::Left => "mouse_left",
        MouseButton::Right => "mouse_right",
        MouseButton::Middle => "mouse_middle",
        MouseButton::Back => "mouse_back",
        MouseButton::Forward => "mouse_forward",
        MouseButton::Other(_) => return None,
    })
}

/// Other buttons, such as the logo and a touchpad, do nothing.
pub fn is_bindable(button: Button) -> bool {
    PAD_BUTTONS.iter().any(|(known, _)| *known == button)
}

pub const PAD_BUTTONS: [(Button, &str); 16] = [
    (Button::South, "pad_south"),
    (Button::East, "pad_east"),
    (Button::West, "pad_west"),
    (Button::North, "pad_north"),
    (Button::LeftTrigger, "pad_lb"),
    (Button::RightTrigger, "pad_rb"),
    (Button::LeftTrigger2, "pad_lt"),
    (Button::RightTrigger2, "pad_rt"),
    (Button::Select, "pad_select"),
    (Button::Start, "pad_start"),
    (Button::LeftThumb, "pad_l3"),
    (Button::RightThumb, "pad_r3"),
    (Button::DPadUp, "pad_up"),
    (Button::DPadDown, "pad_down"),
    (Button::DPadLeft, "pad_left"),
    (Button::DPadRight, "pad_right"),
];
