//! The names that players see for keys and buttons.

use super::Binding;
use super::bindings::known_controls;

/// The controls that are shown by name. The others are shown as icons.
pub fn labelled_controls() -> impl Iterator<Item = String> {
    const ICON_ENDINGS: [&str; 9] =
        ["up", "down", "left", "right", "middle", "north", "south", "east", "west"];
    let has_icon = |control: &str| {
        control.rsplit_once('_').is_some_and(|(device, ending)| {
            ["arrow", "mouse", "wheel", "pad", "left_stick", "right_stick"].contains(&device)
                && ICON_ENDINGS.contains(&ending)
        })
    };
    known_controls().chain(["escape".into()]).filter(move |control| !has_icon(control))
}

/// The label that most keyboards and pads print on a control, as a source text. Its note tells a
/// key such as Select from the same word in a menu.
pub fn control_label(control: &str) -> String {
    let label = match control {
        "shift_left" => "Shift",
        "shift_right" => "R Shift",
        "control_left" => "Ctrl",
        "control_right" => "R Ctrl",
        "alt_left" => "Alt",
        "alt_right" => "R Alt",
        "escape" => "Esc",
        "backquote" => "`",
        "minus" => "-",
        "equal" => "=",
        "bracket_left" => "[",
        "bracket_right" => "]",
        "backslash" => "\\",
        "semicolon" => ";",
        "quote" => "'",
        "comma" => ",",
        "period" => ".",
        "slash" => "/",
        "numpad_add" => "Num +",
        "numpad_subtract" => "Num -",
        "numpad_multiply" => "Num *",
        "numpad_divide" => "Num /",
        "numpad_decimal" => "Num .",
        _ => {
            let binding = Binding { control: control.into(), modifier: None };
            &binding.to_string().replace("Numpad ", "Num ").replace("Numpad", "Num ")
        }
    };
    format!("{label}##key")
}
